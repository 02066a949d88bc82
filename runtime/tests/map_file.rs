//! The map file: what it holds, what it refuses, and how it is saved.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::time::{Duration, Instant};
use tankyard_runtime::{EnemyKind, Facing, Map, Mode, Point, Rect, Rules, Spawn, SpawnKind, Terrain, Tile, Wave};

const SAMPLE: &str = include_str!("samples/format-1.ron");
const SMALLEST: &str = r#"Map(format: 1, tiles: ["....", "....", "....", "...."])"#;

fn sample() -> Map {
    Map::from_ron(SAMPLE).unwrap()
}

fn edited(from: &str, to: &str) -> String {
    assert!(SAMPLE.contains(from), "{from}");
    SAMPLE.replacen(from, to, 1)
}

/// The lines that only `after` has.
fn new_lines(before: &Map, after: &Map) -> Vec<String> {
    let before = before.to_ron();
    after
        .to_ron()
        .lines()
        .filter(|line| !before.lines().any(|old| old == *line))
        .map(|line| line.trim().into())
        .collect()
}

#[test]
fn the_stored_sample_of_format_1_reads_as_it_was_written() {
    let map = sample();
    assert_eq!([&*map.name, &map.author, &map.notes], ["First light", "Tankyard", "Two \"lines\",\nand é."]);
    assert_eq!((map.mode, map.terrain.width(), map.terrain.height()), (Mode::Versus, 6, 4));
    assert_eq!(map.terrain.quarters(4, 3), [Tile::Steel, Tile::Water, Tile::Forest, Tile::Ice]);
    let seats: Vec<_> = map.spawns_of(SpawnKind::Player).map(|spawn| (spawn.tiles(), spawn.facing)).collect();
    assert_eq!(seats, [((5.0, 3.0), Facing::Left), ((0.0, 1.5), Facing::Up)]);
    assert_eq!(map.spawns[3], Spawn::new(SpawnKind::Base, Point::new(5, 6)));
    assert_eq!(map.waves, [Wave { tank: EnemyKind::Basic, count: 18 }, Wave { tank: EnemyKind::Armour, count: 2 }]);
    assert_eq!(map.rules.iter().collect::<Vec<_>>(), [("lives", 5)]);
    assert_eq!(map.to_ron(), SAMPLE);
}

#[test]
fn each_character_is_its_tile_and_number() {
    let tiles = (0..6).map(|x| sample().terrain.quarters(x, 0)[0]).map(|tile| (tile.info().name, tile as u8));
    assert!(tiles.eq(["grass", "ice", "brick", "water", "steel", "forest"].into_iter().zip(0..)));
}

#[test]
fn only_format_and_tiles_are_required() {
    assert_eq!(Map::from_ron(SMALLEST).unwrap(), Map::new(Terrain::new(4, 4).unwrap()));
    assert_eq!(Map::from_ron(SMALLEST).unwrap().mode, Mode::Defend);
    assert!(Map::from_ron(&SMALLEST.replace("format: 1,", "")).unwrap_err().message.contains("`format`"));
    assert!(Map::from_ron("Map(format: 1)").unwrap_err().message.contains("`tiles`"));
}

#[test]
fn sizes_run_from_4x4_to_256x256() {
    let read = |width, height| {
        Map::from_ron(&format!("Map(format: 1, tiles: {:?})", vec![".".repeat(width); height]))
            .map_err(|error| error.message)
    };
    assert_eq!(read(256, 4).unwrap().terrain.width(), 256);
    assert_eq!(read(4, 256).unwrap().terrain.height(), 256);
    for (width, height) in [(3, 4), (4, 3), (257, 4), (4, 257), (0, 0), (100_000, 4)] {
        assert_eq!(
            read(width, height).unwrap_err(),
            format!("the map is {width}x{height} tiles, and must be from 4x4 to 256x256")
        );
    }
}

#[test]
fn a_fault_has_its_line_column_and_cause() {
    let cases = [
        (r#"".-#~@%""#, r#"".-#~@""#, "9:9", "this row is too short: it has 5 tiles, and the others have 6"),
        (r#"".+..+.""#, r#"".+..+..""#, "12:9", "too long"),
        (r#"".-#~@%""#, r#"".-#é@%""#, "9:13", "unknown character 'é'"),
        (r#"".-#~@%""#, r#"/* é */ ".-#x@%""#, "9:21", "unknown character 'x'"),
        (r#"".-#~@%""#, r#"".-+~@%""#, "9:12", "the '+' at (2, 0) has no entry in `split`"),
        (r#"".+..+.""#, r#"".+....""#, "16:9", "`split` lists (4, 3), but `tiles` has no '+' there"),
        ("(4, 3)", "(1, 3)", "16:9", "twice"),
        ("(4, 3)", "(4.5, 3)", "16:9", "whole number"),
        ("@~%-", "@~%", "16:9", "four characters"),
        ("@~%-", "@~%+", "16:9", "unknown character '+'"),
        ("(5, 3)", "(5.5, 3)", "19:9", "the player spawn at (5.5, 3) is off the map"),
        ("(2.5, 1)", "(-1, 1)", "20:9", "off the map"),
        ("(2.5, 1)", "(2.25, 1)", "20:9", "whole or half tile"),
        ("(2.5, 1)", "(NaN, 1)", "20:9", "whole or half tile"),
        ("author", "auther", "5:5", "`auther`"),
        ("facing: Left", "fasing: Left", "19:36", "`fasing`"),
        ("count: 2", "cuont: 2", "26:24", "`cuont`"),
        ("lives", "lifes", "28:13", "`lifes`"),
        ("lives: 5", "lives: 0", "28:21", "from 1 to 99"),
        ("Versus", "Chess", "7:11", "`Chess`"),
        ("format: 1,", "format: 0,", "3:5", "formats count from 1"),
        ("light\",", "light\"", "5:5", "comma"),
    ];
    let wrong = cases.into_iter().filter_map(|(from, to, place, cause)| {
        let error = Map::from_ron(&edited(from, to)).unwrap_err().to_string();
        (!error.starts_with(&format!("{place}: ")) || !error.contains(cause)).then(|| format!("{to}: {error}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_file_that_is_no_map_at_all_is_told_why() {
    assert_eq!(Map::from_ron(" \n").unwrap_err().message, "the file is empty");
    assert!(Map::from_ron(&SAMPLE.replace('\n', "\r")).unwrap_err().message.contains("line endings"));
}

#[test]
fn a_newer_format_is_refused_before_any_other_fault() {
    let newer = edited("format: 1,", "format: 2,");
    let others = [newer.replace("Versus", "Snake"), "Map(layers: [(a: 1)], format: 7, ???".to_owned()];
    for text in others.iter().chain([&newer]) {
        let error = Map::from_ron(text).unwrap_err();
        assert!(error.newer_format && error.message.contains("upgrade"), "{error}");
    }
}

#[test]
fn a_bom_crlf_and_other_letter_case_read_the_same() {
    let text =
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n").replace("Player", "player").replace("Armour", "armor"));
    assert_eq!(Map::from_ron(&text).unwrap(), sample());
}

#[test]
fn one_painted_tile_changes_one_row_and_at_most_one_split_line() {
    let before = Map::from_ron(SMALLEST).unwrap();
    let mut after = before.clone();
    after.terrain.fill(Rect::new(2, 2, 2, 2), Tile::Water);
    assert_eq!(new_lines(&before, &after), ["\".~..\","]);
    after.terrain.set(Point::new(3, 3), Tile::Brick);
    assert_eq!(new_lines(&before, &after), ["\".+..\",", "(1, 1): \"~~~#\","]);
}

#[test]
fn a_save_is_canonical_and_puts_comments_at_the_top() {
    let typed =
        "Map(tiles: [\"+...\", // one\n\"....\",\"....\", /* two /* nested */ */ \"....\"], name: r#\"a \" // b\"#,
        split: {(0, 0): \"####\"}, notes: \"/* c \\\" */\", format: 1) // three";
    let saved = Map::from_ron(typed).unwrap().to_ron();
    assert!(saved.starts_with("// one\n/* two /* nested */ */\n// three\nMap(\n    format: 1,\n"), "{saved}");
    assert!(saved.contains("\"#...\"") && !saved.contains('+') && !saved.contains("Some"), "{saved}");
    assert_eq!(Map::from_ron(&saved).unwrap().to_ron(), saved);
}

#[test]
fn time_grows_no_faster_than_the_file() {
    let mut largest = Map::new(Terrain::new(256, 256).unwrap());
    for at in largest.terrain.bounds().points().filter(|at| at.x % 2 == 0) {
        largest.terrain.set(at, Tile::Brick);
    }
    largest.spawns = vec![Spawn::new(SpawnKind::Enemy, Point::new(1, 1)); Map::MAX_SPAWNS];
    largest.notes = "a\n".repeat(500_000);
    let text = largest.to_ron();
    let texts = [
        (text.replace("(255, 255)", "(255, 256)"), false),
        (text, true),
        (format!("Map(a: {}", "(".repeat(1 << 20)), false),
        (format!("Map(a: [{}], format: 1)", "(1, (b: 2.5)),".repeat(1 << 16)), false),
        (format!("{}{SMALLEST}", "/**/".repeat(1 << 18)), true),
        (" ".repeat(Map::MAX_BYTES + 1), false),
    ];
    for (index, (text, valid)) in texts.iter().enumerate() {
        let start = Instant::now();
        assert_eq!(Map::from_ron(text).is_ok(), *valid, "text {index}");
        // Far above the linear time on a busy machine, and far below a quadratic one.
        assert!(start.elapsed() < Duration::from_secs(10), "text {index} took {:?}", start.elapsed());
    }
}

prop_compose! {
    fn any_map()(width in 4..9usize, height in 4..9usize)(
        tiles in prop::collection::vec(select(Tile::ALL), 4 * width * height),
        spawns in prop::collection::vec(
            (select(SpawnKind::ALL), 0..2 * width as i32 - 1, 0..2 * height as i32 - 1, select(&Facing::ALL[..])), 0..6),
        waves in prop::collection::vec((select(EnemyKind::ALL), any::<u16>()), 0..4),
        rules in prop::collection::vec(select(Rules::ALL), 0..3),
        texts in prop::array::uniform3("(?s)(.|[\"\\\\/*r#\n]){0,12}"),
        mode in select(Mode::ALL),
        size in Just((width, height)),
    ) -> Map {
        let mut map = Map::new(Terrain::new(size.0, size.1).unwrap());
        for (at, tile) in map.terrain.bounds().points().zip(tiles) { map.terrain.set(at, tile); }
        map.spawns.extend(spawns.into_iter().map(|(kind, x, y, facing)| Spawn { kind, at: Point::new(x, y), facing }));
        map.waves.extend(waves.into_iter().map(|(tank, count)| Wave { tank, count }));
        for rule in &rules { map.rules.set(rule.name, rule.max.into()).unwrap(); }
        [map.name, map.author, map.notes] = texts;
        map.mode = mode;
        map
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn save_then_load_gives_the_same_map(map in any_map()) {
        prop_assert_eq!(Map::from_ron(&map.to_ron()), Ok(map));
    }

    #[test]
    fn any_text_gives_a_map_that_saves_or_an_error_with_a_place(
        edits in prop::collection::vec((0..SAMPLE.len(), 0..4usize, "(?s).{0,2}|[-+#\"(),:/*0-9 \n]{0,3}|//|/\\*\\*/"), 1..3),
    ) {
        let mut text = SAMPLE.to_owned();
        for (at, length, new) in edits {
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + length), &new);
        }
        match Map::from_ron(&text) {
            Ok(map) => prop_assert_eq!(Map::from_ron(&map.to_ron()), Ok(map)),
            Err(error) => prop_assert!((1..=text.lines().count() + 1).contains(&error.line) && error.column > 0),
        }
    }
}

#[test]
fn a_rule_is_set_read_and_removed_in_any_case() {
    let mut rules = tankyard_runtime::Overrides::default();
    rules.set("Lives", 5).unwrap();
    assert_eq!(rules.get("LIVES"), Some(5));
    rules.remove("Lives");
    assert!(rules.is_empty());
}
