//! What each setting promises.

use super::*;
use proptest::prelude::*;
use tankyard::base::progress::SILENT;
use tankyard::graphics::atlas::{Atlas, Effort, Output, Picture, Settings, Sprites};
use tankyard::graphics::threads::Threads;

fn sprites(pictures: &[RgbaImage]) -> Sprites {
    let source = |(index, picture): (usize, &RgbaImage)| {
        Source::new(format!("s{}_{}.png", index / 3, index % 3), vec![(Picture::new(picture), 0)])
    };
    Sprites::new(pictures.iter().enumerate().map(source).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_settings_give_every_sprite_back_and_keep_them_apart(
        shapes in prop::collection::vec((1..20u32, 1..20u32, 0..5i64, 0..5i64), 1..30),
        (padding, extrude, max_size) in (0..4u32, 0..3u32, 32..130u32),
        (trim, rotate, pot) in any::<(bool, bool, bool)>(),
    ) {
        let pictures: Vec<_> = shapes.iter().zip(0..).map(|(&(w, h, x, y), seed)| on_canvas(&sprite(w, h, seed), 24, x, y)).collect();
        let settings = Settings { padding, extrude, max_size, trim, rotate, pot, ..Settings::default() };
        let dir = Scratch::new();
        for (name, bytes) in Output::new(&Atlas::pack(&sprites(&pictures), &settings, SILENT).unwrap(), SILENT).files {
            dir.write(&name, bytes);
        }
        let packed = Packed::read(&dir, ".");
        for (index, picture) in pictures.iter().enumerate() {
            prop_assert_eq!(&packed.rebuild(&format!("s{}_{}.png", index / 3, index % 3)), picture);
        }
        for (table, page) in &packed.0 {
            let sides = [page.width(), page.height()];
            prop_assert!(sides.iter().all(|&side| side <= max_size && (!pot || side.is_power_of_two())));
            let places: Vec<_> = table["frames"].as_object().unwrap().keys().map(|key| packed.place(key)).collect();
            let before = |a: &[u32; 4], b: &[u32; 4]| (0..2).any(|axis| a[axis] + a[axis + 2] + 2 * extrude + padding <= b[axis]);
            for (index, a) in places.iter().enumerate() {
                prop_assert!(places[..index].iter().all(|b| before(a, b) || before(b, a)));
            }
        }
    }
}

#[test]
fn an_animation_stays_on_one_page_or_is_reported() {
    let pictures: Vec<_> =
        (0..24).map(|seed| sprite(10 + u32::from(seed) % 3 * 4, 8 + u32::from(seed) % 5 * 3, seed)).collect();
    let pack =
        |max_size| Atlas::pack(&sprites(&pictures), &Settings { max_size, ..Settings::default() }, SILENT).unwrap();
    let Atlas { table, warnings, .. } = pack(64);
    assert!(table.pages.len() > 2 && warnings.is_empty() && table.animations.len() == 8);
    for steps in table.animations.values() {
        assert!(steps.iter().all(|(key, _)| table.frames[key].page == table.frames[&steps[0].0].page));
    }
    assert!(pack(24).warnings[0].contains("s0 do not fit one page"));
}

#[test]
fn the_calling_thread_alone_packs_the_same_bytes_as_the_pool() {
    let sprites = sprites(&Vec::from_fn(20, |index| sprite(5 + index as u32, 9, index as u8)));
    let settings = Settings { max_size: 48, bleed: true, ..Settings::default() };
    let output = |threads| Output::new(&Atlas::pack_on(threads, &sprites, &settings, SILENT).unwrap(), SILENT);
    assert!(output(Threads::Current) == output(Threads::Pool));
}

#[test]
fn equal_squares_leave_no_gap() {
    let pictures: Vec<_> = (0..36).map(|seed| sprite(16, 16, seed)).collect();
    let atlas = Atlas::pack(&sprites(&pictures), &Settings { padding: 0, extrude: 0, ..Settings::default() }, SILENT);
    assert_eq!(atlas.unwrap().occupancy(), 1.0);
}

#[test]
fn the_best_effort_keeps_every_pixel_in_each_colour_type() {
    let few = |x: u32, y: u32| Rgba([(x / 9 % 4 * 60) as u8, (y / 7 % 4 * 60) as u8, 9, 200]);
    let grey = |x: u32, y: u32| Rgba([x as u8, x as u8, x as u8, y as u8 | 1]);
    let many = |x: u32, y: u32| Rgba([x as u8, (x * y / 64) as u8, y as u8, 255]);
    for (paint, colour_type) in [(few as fn(u32, u32) -> Rgba<u8>, 3), (grey, 4), (many, 6)] {
        // Tall enough for several bands.
        let picture = RgbaImage::from_fn(300, 1000, paint);
        let settings = Settings { effort: Effort::Best, ..Settings::default() };
        let atlas = Atlas::pack(&sprites(&[picture]), &settings, SILENT).unwrap();
        let (_, png) = &Output::new(&atlas, SILENT).files[0];
        assert_eq!(png[25], colour_type);
        assert!(image::load_from_memory(png).unwrap().into_rgba8() == atlas.page(0));
    }
}

#[test]
fn bleed_colours_clear_pixels_and_shows_nothing_new() {
    let dir = Scratch::new();
    save(&dir, "in/a.png", &on_canvas(&sprite(1, 1, 200), 12, 2, 2));
    let bled = pack(&dir, &["--bleed", "--no-trim"]).rebuild("a.png");
    assert_eq!([bled[(2, 2)].0, bled[(3, 3)].0, bled[(11, 11)].0], [[0, 0, 200, 255], [0, 0, 200, 0], [0; 4]]);
}

#[test]
fn phaser_gets_one_file_and_no_rotation() {
    let dir = Scratch::new();
    for seed in 0..3 {
        save(&dir, &format!("in/{seed}.png"), &sprite(18, 28, seed));
    }
    let ran = dir.run(&["atlas", "in", "-o", "out", "--format", "phaser", "--rotate", "--max-size", "32"]);
    assert!(ran.err.contains("none is rotated"));
    let table: Value = serde_json::from_str(&dir.read("out/atlas.json")).unwrap();
    assert_eq!(table["textures"][2]["image"], "atlas-2.png");
    assert_eq!(table["textures"][2]["frames"][0]["rotated"], false);
    assert_eq!(files(&dir, "out").len(), 4);
}
