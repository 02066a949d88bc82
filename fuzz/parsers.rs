//! Feeds any bytes to the parser that `PARSER` names. Each must give a value or an error, and what
//! it gives must be usable. `fuzz/run` starts it in a scratch folder.

#![no_main]

mod imports;
mod network;
mod stored;

use std::sync::LazyLock;
use tankyard::graphics::art::Art;
use tankyard_runtime::{Map, Scene};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER names a parser"));

/// The parts of `data` between lines of `====`.
fn parts(data: &[u8]) -> impl Iterator<Item = &[u8]> {
    const BETWEEN: &[u8] = b"\n====\n";
    let mut rest = Some(data);
    std::iter::from_fn(move || {
        let data = rest?;
        let end = data.windows(BETWEEN.len()).position(|window| window == BETWEEN).unwrap_or(data.len());
        rest = data.get(end + BETWEEN.len()..);
        Some(&data[..end])
    })
}

fn round_trip(map: &Map) {
    assert_eq!(Map::from_ron(&map.to_ron()).as_ref(), Ok(map));
}

/// Paints `scene`, unless that would take longer than the parsing.
fn paint(scene: &Scene, art: &Art) {
    if scene.bounds().w * scene.bounds().h <= 128 * 128 && scene.sprites.len() + scene.above.len() < 100 {
        tankyard::graphics::render::picture(scene, art, 1.0);
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    match (PARSER.as_str(), str::from_utf8(data)) {
        ("archives", _) => stored::archive(data),
        ("pictures", _) => imports::picture(data),
        ("client", _) => network::client(data),
        (_, Err(_)) => {}
        ("map", Ok(text)) => stored::map(text),
        ("editor", Ok(text)) => stored::editor_files(text),
        ("texts", Ok(text)) => stored::small_texts(text),
        ("grids" | "tiled" | "ldtk", Ok(text)) => imports::text(text),
        ("server", Ok(text)) => network::server(text),
        (other, _) => panic!("there is no parser called {other}"),
    }
});
