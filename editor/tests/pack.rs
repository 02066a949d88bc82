//! Skins, and the way from a project to a pack and back.

use crate::atlas::{aseprite, files, save, sprite};
use crate::common::{Scratch, repo};
use tankyard::analysis::starter;
use tankyard::edit::workspace::Workspace;
use tankyard::files::export::{self, Plan};
use tankyard::files::project::Manifest;
use tankyard::graphics::art::Art;
use tankyard_runtime::{Level, Overrides, Pack, Sprite};

/// A project in `p` with one level and the skin `p/skin`.
pub fn skinned_project() -> Scratch {
    let dir = Scratch::new();
    dir.write("p/a.ron", starter::map().to_ron());
    dir.write("p/pack.ron", r#"Project(format: 1, name: "P", art: "skin", rules: (clock_time: 7), levels: ["a.ron"])"#);
    save(&dir, "p/skin/brick.png", &sprite(32, 32, 1));
    dir
}

fn frames(art: &Art, of: Sprite) -> Vec<(image::RgbaImage, u32)> {
    art.frames(of).iter().map(|(picture, ms)| (picture.to_image(), *ms)).collect()
}

#[test]
fn the_built_in_art_has_every_sprite_and_no_stray_file() {
    let art = Art::builtin();
    assert_eq!(art.problems, [""; 0]);
    assert!(Sprite::ALL.iter().all(|&sprite| !art.table.find(sprite.name()).is_empty()));
    assert_eq!(frames(&art, Sprite::Water)[3], (image::open(repo("assets/water_3.png")).unwrap().into_rgba8(), 240));
    assert_eq!(tankyard::graphics::art::icon().dimensions(), (32, 32));
}

#[test]
fn a_skin_replaces_whole_animations_by_name() {
    let dir = Scratch::new();
    save(&dir, "tiles/Water.png", &sprite(32, 32, 1));
    save(&dir, "shield_10.png", &sprite(32, 32, 3));
    save(&dir, "shield_9.png", &sprite(32, 32, 2));
    dir.write("steel.aseprite", aseprite(&[30, 500], &[]));
    let art = Art::load(Some(&dir.path(""))).unwrap();
    assert_eq!(art.problems, [""; 0]);
    assert_eq!(frames(&art, Sprite::Water), [(sprite(32, 32, 1), 240)]);
    assert_eq!(frames(&art, Sprite::Shield), [(sprite(32, 32, 2), 60), (sprite(32, 32, 3), 60)]);
    assert_eq!(art.table.find("steel").iter().map(|&(_, ms)| ms).collect::<Vec<_>>(), [30, 500]);
    assert_eq!(Sprite::ALL.iter().filter(|&&sprite| art.is_skinned(sprite)).count(), 3);
}

#[test]
fn a_wrong_name_or_size_is_reported_and_a_half_written_file_is_an_error() {
    let dir = Scratch::new();
    save(&dir, "bricks.png", &sprite(32, 32, 1));
    save(&dir, "enemy_armor_0.png", &sprite(32, 32, 1));
    save(&dir, "water_0.png", &sprite(32, 32, 1));
    save(&dir, "water_1.png", &sprite(64, 32, 1));
    let art = Art::load(Some(&dir.path(""))).unwrap();
    let wanted = [
        "bricks.png: no sprite is called bricks; the nearest is brick",
        "enemy_armor_0.png: no sprite is called enemy_armor; the nearest is enemy_armour",
        "water_1.png: it is 64x32 and must be 32x32, so the built-in water stays",
    ];
    assert_eq!(art.problems, wanted);
    assert_eq!(art.pages, Art::builtin().pages);

    dir.write("ice.png", &std::fs::read(repo("assets/ice.png")).unwrap()[..100]);
    assert!(Art::load(Some(&dir.path(""))).is_err());
}

#[test]
fn the_default_art_written_out_is_a_skin_that_changes_nothing() {
    let dir = Scratch::new();
    dir.ok(&["art", "skin"]);
    let art = Art::load(Some(&dir.path("skin"))).unwrap();
    assert!(art.problems.is_empty() && art.pages == Art::builtin().pages);
    assert_eq!(files(&dir, "skin").len(), art.table.frames.len());
    dir.write("skin/ice.png", "mine");
    assert!(dir.fails(1, &["art", "skin"]).contains("ice.png already exists"));
    assert_eq!(dir.read("skin/ice.png"), "mine");
}

#[test]
fn only_frames_that_were_changed_are_missed_when_one_file_replaces_them() {
    let dir = Scratch::new();
    dir.ok(&["art", "skin"]);
    save(&dir, "skin/water.png", &sprite(32, 32, 1));
    save(&dir, "skin/water_2.png", &sprite(32, 32, 2));
    let art = Art::load(Some(&dir.path("skin"))).unwrap();
    assert_eq!(art.problems, ["water_2.png: not used, because water.png replaces it"]);
}

#[test]
fn the_tileset_shows_the_skin() {
    let dir = skinned_project();
    dir.ok(&["art", "tiled", "--tileset", "--skin", "p/skin"]);
    assert!(dir.read("tiled/tankyard-tiles.tsx").contains(r#"<image source="tankyard-tiles.png""#));
    let picture = image::open(dir.path("tiled/tankyard-tiles.png")).unwrap();
    assert_eq!(picture.crop_imm(2 * 34 + 1, 1, 32, 32).into_rgba8(), sprite(32, 32, 1));
}

#[test]
fn a_pack_holds_the_atlas_that_the_editor_draws_from() {
    let dir = skinned_project();
    dir.ok(&["pack", "p", "-o", "p.tankpack"]);
    let pack = Pack::open(dir.path("p.tankpack")).unwrap();
    let art = Art::load(Some(&dir.path("p/skin"))).unwrap();
    assert_eq!((&pack.atlas, &Art::from_pack(&pack).unwrap().pages), (&art.table, &art.pages));
    assert_eq!((&pack.levels[0].map, pack.levels[0].rules.clock_time), (&starter::map(), 7));

    dir.ok(&["pack", "p/a.ron", "-o", "a.tankpack"]);
    let alone = Pack::open(dir.path("a.tankpack")).unwrap();
    assert_eq!((alone.levels, alone.pages), (pack.levels, pack.pages));
}

#[test]
fn unpacking_and_packing_again_gives_the_same_bytes() {
    let dir = skinned_project();
    dir.write("p/skin/water.aseprite", aseprite(&[30, 500, 70], &[]));
    dir.ok(&["pack", "p", "-o", "out/p.tankpack"]);
    dir.ok(&["unpack", "out/p.tankpack", "-o", "q"]);
    dir.ok(&["pack", "q", "-o", "out/q.tankpack"]);
    let packs = files(&dir, "out");
    assert!(packs["p.tankpack"] == packs["q.tankpack"]);

    dir.write("r/pack.ron", "mine");
    assert!(dir.fails(1, &["unpack", "out/p.tankpack", "-o", "r"]).contains("already exists"));
    assert!(files(&dir, "r").keys().eq(["pack.ron"]));
}

#[test]
fn unpacking_or_opening_a_pack_keeps_rules_whose_defaults_have_changed() {
    let mut level = Level::new("a.ron", starter::map(), &Overrides::default());
    level.rules.helmet_time += 1;
    let pack = Plan::new(&Manifest::default(), vec![level.clone()], &Art::builtin()).into_pack().unwrap();
    let dir = Scratch::new();
    assert_eq!(export::unpack(&pack, &dir.path("p")).unwrap().levels().remove(0).unwrap().rules, level.rules);
    let (opened, _) = Workspace::open(&dir.write("a.tankpack", pack.to_bytes().unwrap()), &Default::default()).unwrap();
    assert_eq!(opened.level().rules, level.rules);
}

#[test]
fn an_error_in_a_level_stops_the_export_and_keeps_the_old_pack() {
    let mut map = starter::map();
    map.spawns.retain(|spawn| spawn.kind != tankyard_runtime::SpawnKind::Player);
    let level = Level::new("a.ron", map.clone(), &Overrides::default());
    let plan = Plan::new(&Manifest::default(), vec![level], &Art::builtin());
    assert_eq!(plan.contents().iter().map(|(name, _)| name).collect::<Vec<_>>(), ["a.ron", "atlas.png"]);
    assert!(plan.blockers().count() > 0 && plan.into_pack().is_err());

    let dir = skinned_project();
    dir.write("p.tankpack", "old");
    for broken in [map.to_ron(), "Map(".to_owned()] {
        dir.write("p/a.ron", broken);
        assert!(dir.fails(1, &["pack", "p", "-o", "p.tankpack"]).contains("a.ron"));
        assert_eq!(dir.read("p.tankpack"), "old");
    }
}

#[test]
fn a_pack_never_replaces_a_map() {
    let dir = skinned_project();
    assert!(dir.fails(1, &["pack", "p", "-o", "p/a.ron"]).contains("it is not a pack"));
}
