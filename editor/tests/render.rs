//! Pictures of maps and films of replays.

use crate::atlas::sprite;
use crate::common::{Scratch, repo};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage, imageops};
use std::io::Cursor;
use tankyard::analysis::starter;
use tankyard::base::progress::SILENT;
use tankyard::graphics::art::Art;
use tankyard::graphics::render::{self, GifOptions};
use tankyard_runtime::{Draw, Game, Input, Map, Point, Replay, Scene, Setup, Sprite};

fn asset(name: &str) -> RgbaImage {
    image::open(repo(&format!("assets/{name}.png"))).unwrap().into_rgba8()
}

fn tile(picture: &RgbaImage, x: u32, y: u32) -> RgbaImage {
    imageops::crop_imm(picture, x * 32, y * 32, 32, 32).to_image()
}

fn small_map() -> Map {
    let text = r#"Map(format: 1, tiles: ["@#..", "....", "~...", "...."], spawns: [(kind: Player, at: (1, 3))])"#;
    Map::from_ron(text).unwrap()
}

#[test]
fn tiles_are_copied_and_sprites_turn_clockwise() {
    let mut scene = Scene::of_map(&small_map());
    let mut turned = |sprite, x, angle| {
        let mut draw = Draw::new(9, sprite, Point::new(x * 32, 32));
        draw.angle = angle;
        scene.above.push(draw);
    };
    turned(Sprite::Brick, 0, 90);
    turned(Sprite::Brick, 1, 270);
    turned(Sprite::Ice, 3, 45);
    let picture = render::picture(&scene, &Art::builtin(), 1.0);
    assert_eq!([tile(&picture, 0, 0), tile(&picture, 0, 2)], [asset("steel"), asset("water_0")]);
    assert_eq!(tile(&picture, 0, 1), imageops::rotate90(&asset("brick")));
    assert_eq!(tile(&picture, 1, 1), imageops::rotate270(&asset("brick")));
    // A diamond leaves its own corners and reaches into the tile above.
    assert_eq!(picture[(96, 32)], asset("grass")[(0, 0)]);
    assert!(asset("ice").pixels().any(|&pixel| pixel == picture[(112, 27)]));
}

#[test]
fn the_png_is_the_picture_at_any_scale() {
    let (scene, art) = (Scene::of_map(&starter::map()), Art::builtin());
    for (scale, side) in [(0.001, 1), (0.3, 154), (1.0, 512), (1.5, 768)] {
        let png = image::load_from_memory(&render::png(&scene, &art, scale).unwrap()).unwrap().into_rgba8();
        assert!(png.dimensions() == (side, side) && png == render::picture(&scene, &art, scale), "{scale}");
    }
    let [one, two] = [1.0, 2.0].map(|scale| render::picture(&Scene::of_map(&small_map()), &art, scale));
    assert!(two.enumerate_pixels().all(|(x, y, pixel)| *pixel == one[(x / 2, y / 2)]));
    assert!(render::png(&scene, &art, 100.0).unwrap_err().to_string().contains("limit of 32768"));
}

#[test]
fn a_map_is_drawn_with_the_art_of_its_project_or_pack() {
    let dir = crate::pack::skinned_project();
    dir.ok(&["pack", "p", "-o", "p.tankpack"]);
    for path in ["p/a.ron", "p", "p.tankpack"] {
        dir.ok(&["render", path, "-o", "a.png"]);
        assert_eq!(tile(&image::open(dir.path("a.png")).unwrap().into_rgba8(), 1, 1), sprite(32, 32, 1));
    }
    dir.fails(2, &["render", "p/a.ron", "-o", "a.gif"]);
    dir.fails(2, &["render", "p/a.ron", "-o", "a.png", "--scale", "0"]);
    assert!(dir.fails(1, &["render", "p", "-o", "a.png", "--level", "2"]).contains("no level 2"));
}

/// A second of driving and shooting, and the picture at each tick.
fn recording(setup: Setup, played: &Setup) -> (Replay, Vec<RgbaImage>) {
    let (mut game, mut replay, mut scene) = (Game::new(played), Replay::new(setup), Scene::default());
    let mut pictures = Vec::new();
    for tick in 0..=60 {
        game.scene(&mut scene);
        pictures.push(render::picture(&scene, &Art::builtin(), 1.0));
        if tick < 60 {
            replay.record(&mut game, &[if tick < 20 { Input::FIRE } else { Input::RIGHT }], &[]);
        }
    }
    (replay, pictures)
}

#[test]
fn a_film_shows_the_exact_picture_at_the_right_time() {
    let setup = Setup::new(small_map());
    let (replay, pictures) = recording(setup.clone(), &setup);
    for fps in [20, 30] {
        let gif = render::gif(&replay, &Art::builtin(), &GifOptions { fps, ..GifOptions::default() }, SILENT).unwrap();
        let mut ms = 0;
        for frame in GifDecoder::new(Cursor::new(&gif)).unwrap().into_frames().map(Result::unwrap) {
            assert!(*frame.buffer() == pictures[(ms * 60u32).div_ceil(1000) as usize], "{fps} at {ms} ms");
            ms += frame.delay().numer_denom_ms().0;
        }
        assert!((1000..=1050).contains(&ms), "{ms}");
        assert!(gif.len() < 30_000, "{}", gif.len());
    }
}

#[test]
fn a_film_of_any_mode_and_scale_misses_no_change() {
    let art = Art::builtin();
    for (file, scale) in [("campaign/03-two-bridges", 0.3), ("arcade/space-belt", 1.0), ("arcade/snake-pit", 0.55)] {
        let setup = Setup::new(tankyard::base::store::read_map(&repo(&format!("maps/{file}.ron"))).unwrap());
        let (mut game, mut replay, mut scene) = (Game::new(&setup), Replay::new(setup), Scene::default());
        let mut pictures = Vec::new();
        for tick in 1..=240 {
            replay.record(&mut game, &[Input::FIRE | Input::LEFT], &[]);
            if tick >= 204 && tick % 12 == 0 {
                game.scene(&mut scene);
                pictures.push(render::picture(&scene, &art, scale));
            }
        }
        let gif = render::gif(&replay, &art, &GifOptions { scale, fps: 5, from: 204, to: Some(240) }, SILENT).unwrap();
        let frames = GifDecoder::new(Cursor::new(&gif)).unwrap().into_frames().collect_frames().unwrap();
        assert_eq!(frames.len(), 4, "{file}");
        // A full palette rounds colours, but always in the same way, so a pixel left stale shows.
        let mut rounded = std::collections::HashMap::new();
        for (frame, picture) in frames.iter().zip(&pictures) {
            let mut pixels = picture.pixels().zip(frame.buffer().pixels());
            assert!(pixels.all(|(drawn, shown)| *rounded.entry(drawn).or_insert(shown) == shown), "{file}");
        }
    }
}

#[test]
fn a_replay_that_diverges_is_not_filmed() {
    let (dir, setup) = (Scratch::new(), Setup::new(small_map()));
    dir.write("good.tankreplay", recording(setup.clone(), &setup).0.to_bytes().unwrap());
    dir.write("bad.tankreplay", recording(Setup::new(starter::map()), &setup).0.to_bytes().unwrap());
    dir.ok(&["render", "good.tankreplay", "-o", "good.gif", "--from", "50", "--scale", "0.5"]);
    assert_eq!(image::image_dimensions(dir.path("good.gif")).unwrap(), (64, 64));
    assert!(dir.fails(1, &["render", "bad.tankreplay", "-o", "bad.gif"]).contains("differs from its recording"));
    assert!(!dir.path("bad.gif").exists());
}
