use super::tiled::{layer, packed_layer, tmx};
use super::*;
use crate::common::Scratch;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn input_past_a_limit_is_refused_by_that_limit() {
    let tmj = |content: &str| {
        format!(r#"{{"width": 4, "height": 4, "tilewidth": 32, "tileheight": 32, "layers": {content}}}"#)
    };
    let far = r#"<layer><data encoding="csv"><chunk width="1" height="1" x="0" y="0">2</chunk>
        <chunk width="1" height="1" x="100000" y="0">2</chunk></data></layer>"#;
    let long_line = r#"<objectgroup><object type="ice"><polyline points="0,0 1e12,0 0,0"/></object></objectgroup>"#;
    let mut cases = vec![
        (tmx("").replace("width=\"4\"", "width=\"100000\""), "256x256 tiles"),
        (tmj("[]").replace("4,", "100000,"), "256x256 tiles"),
        (super::ldtk::sample().replace("Wid\":4", "Wid\":100000"), "256x256 tiles"),
        (tmx(far).replace("<map", "<map infinite=\"1\""), "256x256 tiles"),
        (format!("{}\n", "0,".repeat(100_000)).repeat(4), "256x256 tiles"),
        (format!("{}\n", ".".repeat(100_000)).repeat(4), "256x256 tiles"),
        (format!("{}\n", ".".repeat(300)).repeat(4), "256x256"),
        ("0,0,0,0\n".repeat(100_000), "512"),
        (format!("[{}]", "[0,0,0,0],".repeat(100_000)), "256x256 tiles"),
        (tmx(r#"<layer width="100000" height="100000"/>"#), "cells in all layers"),
        (tmx(&"<group>".repeat(100_000)), "64 levels of nesting"),
        (tmj(&"[".repeat(100_000)), "64 levels of nesting"),
        (tmx(long_line), "quarters covered"),
        ("[".repeat(100_000), "64 levels of nesting"),
    ];
    cases.extend(["zlib", "gzip", "zstd"].map(|name| (tmx(&packed_layer(name, &vec![0; 1 << 18])), "the 16 cells")));
    for (text, limit) in cases {
        let error = refusal(&text);
        assert!(error.contains("limit") && error.contains(limit), "{error}");
    }
}

/// A valid file of each kind.
static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let dir = Scratch::new();
    let written = formats::Format::writable().map(|format| {
        let path = dir.path(&format!("a.{}", format.extension()));
        formats::write(&dir.guard(), &path, &pasted(FULL), None, None).unwrap();
        std::fs::read(path).unwrap()
    });
    let content = layer(r#"offsetx="32""#, &[1, 2, 4, 6]) + &packed_layer("zstd", &[0; 64]);
    let chunk = r#"<layer><data encoding="csv"><chunk x="-1" y="0" width="1" height="1">2</chunk></data></layer>
        <objectgroup><object gid="5" x="1" y="1" width="1" height="1" rotation="1"/></objectgroup>"#;
    let texts = [
        tmx(&content),
        tmx(chunk).replace("<map", "<map infinite=\"1\""),
        super::ldtk::sample(),
        super::ogmo::sample(),
        tmx(r#"<objectgroup><object type="ice" x="1" width="9" height="9" rotation="1"><ellipse/></object>
            <object type="ice" y="1"><polyline points="1,1 9,9"/></object>
            <object type="ice"><polygon points="1,1 99,9 9,99"/></object></objectgroup>"#),
        r#"{"tileSize": 2, "width": 8, "height": 8, "walls": [{"x": 1, "y": 1, "w": 1, "h": 1}], "hero": {"x": 1, "y": 1}}"#.to_owned(),
        r#"{"map": ["X Bf R E", "X X X X", "T3 X X X", "X X X B00ff"], "bots": ["1*fast"]}"#.to_owned(),
    ];
    let mut samples: Vec<_> = written.chain(texts.map(String::into_bytes)).collect();
    image::RgbaImage::new(4, 4).save(dir.path("a.png")).unwrap();
    samples.push(std::fs::read(dir.path("a.png")).unwrap());
    samples
});

fn gives_a_map_or_an_error(bytes: &[u8], cell: Option<Cell>) {
    let dir = Scratch::new();
    match formats::read(&dir.write("map", bytes), &options("", cell)) {
        Ok(imported) => {
            for map in imported.maps {
                assert_eq!(Map::from_ron(&map.to_ron()), Ok(map));
            }
        }
        Err(error) => assert!(format!("{error:#}").contains("map")),
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_bytes_give_a_map_or_an_error(
        bytes in prop_oneof![any::<Vec<u8>>(), "[-\\[\\]{},;\t\n\"'`/*.#a0-9 é]{0,80}".prop_map(String::into_bytes)],
    ) {
        gives_a_map_or_an_error(&bytes, None);
    }

    #[test]
    fn any_damage_to_a_valid_file_gives_a_map_or_an_error(
        sample: prop::sample::Index,
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), any::<bool>(), ".{0,2}|[\\[\\],\n\"<>]|-?(0|1|4294967295|2147483647|1e308|18446744073709551615)"),
            1..4,
        ),
        quarters: bool,
    ) {
        let mut bytes = sample.get(&SAMPLES).clone();
        for (place, on_digit, new) in edits {
            // Sizes and positions are where arithmetic can overflow.
            let places: Vec<_> = (0..bytes.len()).filter(|&at| !on_digit || bytes[at].is_ascii_digit()).collect();
            if !places.is_empty() {
                let at = *place.get(&places);
                bytes.splice(at..=at, new.bytes());
            }
        }
        gives_a_map_or_an_error(&bytes, quarters.then_some(Cell::Quarter));
    }
}
