//! Tankyard's own formats.

use std::io::{Cursor, Write};
use std::path::{Component, Path};
use tankyard::graphics::art::Art;
use tankyard::edit::document::Clip;
use tankyard::files::formats::Legend;
use tankyard::play::net::Link;
use tankyard::play::playtest::Script;
use tankyard::files::project::Manifest;
use tankyard::edit::settings::Settings;
use tankyard::edit::workspace::recovery::{Autosave, Orphan};
use tankyard_runtime::{Draw, FrameTable, Game, Input, Map, Pack, Point, Replay, Scene, Setup, Sheet, Sprite};

fn play(setup: &Setup) -> Scene {
    let (mut game, mut scene) = (Game::new(setup), Scene::default());
    (0..70).for_each(|tick| _ = game.step(&[Input(tick / 8 * 5); 4]));
    game.scene(&mut scene);
    scene
}

pub fn map(text: &str) {
    if let Ok(map) = Map::from_ron(text) {
        crate::round_trip(&map);
        play(&Setup::new(map));
    }
}

/// A zip of the parts of `data`, each `NAME\nCONTENT`. Mutating a real zip would only ever break its checksums.
fn zipped(data: &[u8]) -> Option<Vec<u8>> {
    let stored = zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for part in crate::parts(data) {
        let Some(line) = part.iter().position(|&byte| byte == b'\n') else { continue };
        zip.start_file(str::from_utf8(&part[..line]).ok()?, stored).ok()?;
        zip.write_all(&part[line + 1..]).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

pub fn archive(data: &[u8]) {
    let Some(bytes) = zipped(data) else { return };
    if let Ok(pack) = Pack::from_bytes(&bytes) {
        let scene = play(&pack.levels[0].setup());
        if pack.atlas.pages.iter().all(|page| page.size.0.max(page.size.1) <= 256) {
            Art::from_pack(&pack).iter().for_each(|art| crate::paint(&scene, art));
        }
    }
    if let Ok(replay) = Replay::from_bytes(&bytes) {
        let mut game = Game::new(replay.setup());
        (0..replay.ticks().min(200)).for_each(|_| _ = replay.advance(&mut game));
    }
}

pub fn small_texts(text: &str) {
    if let Ok(manifest) = Manifest::from_ron(text) {
        assert_eq!(Manifest::from_ron(&manifest.to_ron()), Ok(manifest));
    }
    if let Some(clip) = Clip::from_text(text) {
        assert_eq!(Clip::from_text(&clip.to_text()), Some(clip));
    }
    if let Ok(legend) = text.parse::<Legend>() {
        assert_eq!(legend.to_string().parse(), Ok(legend));
    }
    if let Ok(link) = text.parse::<Link>() {
        assert_eq!(link.to_string().parse(), Ok(link));
    }
    if let Ok(script) = Script::parse(text) {
        script.inputs().take(script.ticks().min(100) as usize).for_each(drop);
    }
    if let Ok(table) = FrameTable::from_ron(text)
        && table.validate().is_ok()
    {
        let sheet = Sheet::new(&table);
        Sprite::ALL.iter().for_each(|&sprite| _ = sheet.quad(&Draw::new(0, sprite, Point::default())));
        assert_eq!(FrameTable::from_ron(&table.to_ron()), Ok(table));
    }
}

/// Settings and recovery copies, which are read from a folder.
pub fn editor_files(text: &str) {
    let folder = Path::new("home");
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join("settings.ron"), text).unwrap();
    let settings = Settings::load(folder);
    if settings != Settings::default() {
        settings.save(Path::new("saved")).unwrap();
        assert_eq!(Settings::load(Path::new("saved")), settings);
    }
    // Restoring opens the files that a copy names, which must be in the scratch folder.
    let is_here = |path: &Path| path.components().all(|part| matches!(part, Component::Normal(_)));
    for orphan in Orphan::find(folder).into_iter().flatten() {
        if orphan.home().path().is_none_or(is_here)
            && orphan.levels().all(|file| is_here(Path::new(file)))
            && let Ok(workspace) = orphan.open().map(|work| Autosave::new("restored".into(), drop).take_over(work))
        {
            crate::round_trip(workspace.map());
            let _ = std::fs::remove_dir_all("restored");
        }
    }
}
