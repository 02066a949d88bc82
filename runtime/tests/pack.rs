//! Packs load as they were stored, and bad ones are refused by cause.

use proptest::prelude::*;
use std::io::{Cursor, Read, Write};
use tankyard_runtime::{
    AtlasError, Draw, Game, LoadError, MAX_ENTRIES, Pack, Phase, Point, Rect, Replay, Sheet, Sprite, is_safe_name,
};
use zip::write::SimpleFileOptions;

/// Written by the first release. Never make it again: it proves that old packs still load.
const SAMPLE: &[u8] = include_bytes!("data/format-1.tankpack");

type Entries = Vec<(String, Vec<u8>)>;

/// The sample, zipped again after `edit`.
fn rezipped(edit: impl FnOnce(&mut Entries)) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(SAMPLE)).unwrap();
    let mut entries = Entries::new();
    for index in 0..old.len() {
        let (mut entry, mut data) = (old.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut data).unwrap();
        entries.push((entry.name().to_owned(), data));
    }
    edit(&mut entries);
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, data) in entries {
        new.start_file(name, SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored)).unwrap();
        new.write_all(&data).unwrap();
    }
    new.finish().unwrap().into_inner()
}

fn replaced(entry: &str, old: &str, new: &str) -> Vec<u8> {
    rezipped(|entries| {
        let (_, data) = entries.iter_mut().find(|(name, _)| name == entry).unwrap();
        let text = String::from_utf8(data.clone()).unwrap();
        assert!(text.contains(old));
        *data = text.replacen(old, new, 1).into_bytes();
    })
}

fn refusal(bytes: &[u8]) -> String {
    Pack::from_bytes(bytes).unwrap_err().to_string()
}

fn sample() -> Pack {
    Pack::from_bytes(SAMPLE).unwrap()
}

#[test]
fn a_pack_of_format_1_loads_with_its_order_rules_and_art() {
    let pack = sample();
    assert_eq!((pack.name.as_str(), pack.author.as_str()), ("Sample", "Tankyard"));
    let levels: Vec<_> = pack.levels.iter().map(|l| (&*l.file, l.rules.clock_time, l.rules.helmet_time)).collect();
    assert_eq!(levels, [("second.ron", 420, 300), ("first.ron", 420, 600)]);
    assert_eq!(pack.atlas.find("water").iter().map(|&(_, ms)| ms).collect::<Vec<_>>(), [240; 4]);
    assert!(pack.sheet().frame(Sprite::PickupLife, Phase::Step(0)).is_some());
    assert_eq!(Game::new(&pack.levels[0].setup()).ground().bounds(), Rect::new(0, 0, 32, 32));
}

#[test]
fn storing_gives_the_same_pack_and_the_same_bytes() {
    let bytes = sample().to_bytes().unwrap();
    let again = Pack::from_bytes(&bytes).unwrap();
    assert_eq!(again, sample());
    assert_eq!(again.to_bytes().unwrap(), bytes);
    assert_eq!(Pack::from_bytes(&rezipped(|entries| entries.reverse())).unwrap(), again);
}

#[test]
fn a_truncated_pack_is_refused_at_any_length() {
    for length in (0..SAMPLE.len()).step_by(97).chain([SAMPLE.len() - 1]) {
        assert!(refusal(&SAMPLE[..length]).contains("cut short"), "{length}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_flipped_bit_is_refused_or_changes_nothing(at in 0..SAMPLE.len(), bit in 0..8) {
        let mut bytes = SAMPLE.to_vec();
        bytes[at] ^= 1u8 << bit;
        prop_assert!(Pack::from_bytes(&bytes).ok().is_none_or(|pack| pack == sample()));
    }
}

#[test]
fn names_that_leave_the_folder_are_refused() {
    for name in ["../a", "/a", "a/../../b", "..\\a", "C:/a", "a/.. /b", "a//b", "a\nb"] {
        let error = Pack::from_bytes(&rezipped(|entries| entries.push((name.to_owned(), Vec::new()))));
        assert!(matches!(&error, Err(LoadError::UnsafeName(own)) if own == name), "{name}");
    }
    assert!(["a.ron", "world 1/é..ron", "..a"].into_iter().all(is_safe_name));
    assert!(refusal(&replaced("pack.ron", "first.ron", "../atlas.ron")).contains("is missing"));
}

#[test]
fn a_pack_past_a_limit_is_refused_by_its_name() {
    let crowded = rezipped(|entries| entries.extend((0..MAX_ENTRIES).map(|index| (index.to_string(), Vec::new()))));
    assert!(refusal(&crowded).contains("limit of 20000 entries"));

    let declaring = |size: u32| {
        let mut bytes = SAMPLE.to_vec();
        let directory = bytes.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        refusal(&bytes)
    };
    assert!(declaring(600 << 20).contains("limit of 512 MiB"));
    assert!(declaring(10).contains("damaged"), "a false size gets nothing past the limit");

    let mut pack = sample();
    pack.atlas.pages[0].size = (16_385, 4096);
    assert!(pack.to_bytes().unwrap_err().to_string().contains("limit of 16384 pixels a side"));
    pack.atlas.pages[0].size = (16_384, 16_384);
    pack.atlas.pages.push(pack.atlas.pages[0].clone());
    assert!(pack.to_bytes().unwrap_err().to_string().contains("limit of 268435456 pixels"));
}

#[test]
fn parts_that_do_not_belong_together_are_refused() {
    let without = |entry: &str| refusal(&rezipped(|entries| entries.retain(|(name, _)| name != entry)));
    for entry in ["pack.ron", "atlas.ron", "atlas.png", "levels/first.ron"] {
        assert_eq!(without(entry), format!("{entry:?} is missing from the file"));
    }
    let taller = rezipped(|entries| entries.last_mut().unwrap().1[20] = 1);
    assert!(refusal(&taller).contains("not a PNG of the size"));
    assert!(refusal(&replaced("pack.ron", "format: 1", "format: 2")).contains("upgrade"));
    assert!(refusal(&replaced("pack.ron", "rules: 1", "rules: 9")).contains("has no rules"));
    assert!(refusal(&replaced("levels/first.ron", "~", "?")).starts_with("levels/first.ron:"));
    assert!(refusal(&replaced("atlas.ron", "page: 0", "page: 1")).contains("outside its page"));

    let mut table = sample().atlas;
    table.frames.remove("water_2.png");
    assert_eq!(table.validate(), Err(AtlasError::BrokenAnimation("water".to_owned())));
}

#[test]
fn a_sheet_follows_the_frame_times() {
    let mut table = sample().atlas;
    table.animations.get_mut("water").unwrap()[1].1 = 1000;
    let sheet = Sheet::new(&table);
    let shows = |phase, index| sheet.frame(Sprite::Water, phase) == Some(&table.frames[&format!("water_{index}.png")]);
    for (ms, index) in [(0, 0), (239, 0), (240, 1), (1239, 1), (1240, 2), (1719, 3), (1720, 0)] {
        assert!(shows(Phase::Clock(ms), index), "{ms}");
    }
    assert!(shows(Phase::Step(6), 2) && shows(Phase::Progress(63), 0) && shows(Phase::Progress(255), 3));
}

#[test]
fn a_quad_crops_a_trimmed_frame_whether_or_not_it_is_rotated() {
    let mut table = sample().atlas;
    let mut draw = Draw::new(0, Sprite::Brick, Point::new(64, 32));
    draw.crop = Rect::new(0, 0, 16, 16);
    for (rotated, source) in [(false, Rect::new(100, 50, 12, 6)), (true, Rect::new(104, 50, 6, 12))] {
        let frame = table.frames.get_mut("brick.png").unwrap();
        (frame.at, frame.offset, frame.size, frame.rotated) = ((100, 50), (4, 10), (20, 10), rotated);
        let quad = Sheet::new(&table).quad(&draw).unwrap();
        assert_eq!((quad.source, quad.target), (source, Rect::new(68, 42, 12, 6)));
    }
    draw.crop = Rect::new(0, 0, 8, 8);
    assert_eq!(Sheet::new(&table).quad(&draw), None);
}

#[test]
fn packs_and_replays_leave_out_the_comments_typed_in_a_map() {
    let mut pack = Pack::from_bytes(SAMPLE).unwrap();
    let clean = (pack.to_bytes().unwrap(), Replay::new(pack.levels[0].setup()).to_bytes().unwrap());
    pack.levels[0].map.comments.push("// Ask Bo for the password.".into());
    assert!(clean == (pack.to_bytes().unwrap(), Replay::new(pack.levels[0].setup()).to_bytes().unwrap()));
    assert_eq!(Pack::from_bytes(&clean.0).unwrap().levels[0].map.comments, [""; 0]);
}
