//! Feeds any bytes to the parser that `PARSER` names. Each must give a value or an error, and what
//! it gives must be usable. `fuzz/run` starts it.

#![no_main]

use std::io::{Cursor, Write};
use std::sync::LazyLock;
use tankyard::document::Clip;
use tankyard::formats::{self, Options, Unresolved};
use tankyard::playtest::Script;
use tankyard::project::Manifest;
use tankyard_runtime::{Game, Input, Map, Pack, Replay, Scene, Setup};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER names a parser"));

fn round_trip(map: &Map) {
    assert_eq!(Map::from_ron(&map.to_ron()).as_ref(), Ok(map));
}

fn play(setup: &Setup) -> Scene {
    let (mut game, mut scene) = (Game::new(setup), Scene::default());
    (0..70).for_each(|tick| _ = game.step(&[Input(tick / 8 * 5); 4]));
    game.scene(&mut scene);
    scene
}

/// A zip of the entries in `data`, each `NAME\nCONTENT` and apart by `\n====\n`. Mutating a real
/// zip would only ever break its checksums.
fn zipped(mut data: &[u8]) -> Option<Vec<u8>> {
    const BETWEEN: &[u8] = b"\n====\n";
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    while let Some(line) = data.iter().position(|&byte| byte == b'\n') {
        zip.start_file(str::from_utf8(&data[..line]).ok()?, zip::write::SimpleFileOptions::DEFAULT).ok()?;
        data = &data[line + 1..];
        let end = data.windows(BETWEEN.len()).position(|window| window == BETWEEN).unwrap_or(data.len());
        zip.write_all(&data[..end]).ok()?;
        data = data.get(end + BETWEEN.len()..).unwrap_or_default();
    }
    Some(zip.finish().ok()?.into_inner())
}

fn archives(data: &[u8]) {
    let Some(bytes) = zipped(data) else { return };
    if let Ok(pack) = Pack::from_bytes(&bytes) {
        let (scene, sheet) = (play(&pack.levels[0].setup()), pack.sheet());
        scene.draw(scene.bounds(), |draw| _ = sheet.quad(&draw));
    }
    if let Ok(replay) = Replay::from_bytes(&bytes) {
        let mut game = Game::new(replay.setup());
        (0..replay.ticks().min(200)).for_each(|_| _ = replay.advance(&mut game));
    }
}

fn import(text: &str) {
    let options = Options::default();
    match formats::read_text(text, &options) {
        Ok(imported) => imported.maps.iter().for_each(round_trip),
        Err(error) => _ = error.downcast_ref::<Unresolved>().map(|unresolved| unresolved.preview(&options)),
    }
}

fn small_texts(text: &str) {
    if let Ok(manifest) = Manifest::from_ron(text) {
        assert_eq!(Manifest::from_ron(&manifest.to_ron()), Ok(manifest));
    }
    if let Some(clip) = Clip::from_text(text) {
        assert_eq!(Clip::from_text(&clip.to_text()), Some(clip));
    }
    let _ = (Script::parse(text), text.parse::<formats::Legend>());
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    match (PARSER.as_str(), str::from_utf8(data)) {
        ("archives", _) => archives(data),
        (_, Err(_)) => {}
        ("map", Ok(text)) => Map::from_ron(text).iter().for_each(|map| {
            round_trip(map);
            play(&Setup::new(map.clone()));
        }),
        ("grids" | "tiled" | "ldtk", Ok(text)) => import(text),
        ("texts", Ok(text)) => small_texts(text),
        (other, _) => panic!("there is no parser called {other}"),
    }
});
