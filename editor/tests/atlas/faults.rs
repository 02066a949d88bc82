//! Faults that other packers have shipped. Odd PNGs are in `inputs`.

use super::*;
use tankyard::base::progress::SILENT;
use tankyard::graphics::atlas::{self, Effort, Settings};

#[test]
fn a_blank_sprite_survives_trimming() {
    let dir = Scratch::new();
    save(&dir, "in/blank.png", &RgbaImage::from_pixel(9, 5, Rgba([255, 0, 0, 0])));
    assert_eq!(pack(&dir, &[]).rebuild("blank.png"), RgbaImage::new(9, 5));
}

#[test]
fn a_canvas_larger_than_the_page_fits_once_trimmed() {
    let (dir, canvas) = (Scratch::new(), on_canvas(&sprite(10, 12, 1), 200, 150, 7));
    save(&dir, "in/a.png", &canvas);
    assert_eq!(pack(&dir, &["--max-size", "16"]).rebuild("a.png"), canvas);
}

#[test]
fn an_oversize_sprite_is_named_and_leaves_the_output_as_it_was() {
    let dir = Scratch::new();
    save(&dir, "in/exact.png", &sprite(30, 30, 1));
    pack(&dir, &["--max-size", "32"]);
    let before = files(&dir, "out");
    save(&dir, "in/wide.png", &sprite(31, 4, 2));
    for out in ["out", "new"] {
        assert!(dir.fails(1, &["atlas", "in", "-o", out, "--max-size", "32"]).contains("wide.png is 31x4"));
    }
    assert_eq!(files(&dir, "out"), before);
    assert!(!dir.path("new").exists());
}

#[test]
fn extrusion_repeats_the_trimmed_edge_and_its_corners() {
    let (dir, part) = (Scratch::new(), sprite(3, 4, 1));
    save(&dir, "in/a.png", &on_canvas(&part, 16, 5, 6));
    let wanted = RgbaImage::from_fn(7, 8, |x, y| part[(x.clamp(2, 4) - 2, y.clamp(2, 5) - 2)]);
    assert_eq!(pack(&dir, &["--extrude", "2"]).0[0].1, wanted);
}

#[test]
fn names_stay_apart_and_stay_text() {
    let dir = Scratch::new();
    let mut keys = vec!["a.png", "a.bmp", "sub/a.png", "é ü/B.PNG"];
    keys.extend(cfg!(unix).then_some("say \"hi\" \\.png"));
    for (key, seed) in keys.iter().zip(1..) {
        save(&dir, &format!("in/{key}"), &sprite(4, 4, seed));
    }
    let packed = pack(&dir, &[]);
    for (key, seed) in keys.iter().zip(1..) {
        assert_eq!(packed.rebuild(key), sprite(4, 4, seed));
    }
    dir.ok(&["atlas", "in", "-o", "out", "--format", "ron"]);
    let table = tankyard_runtime::FrameTable::from_ron(&dir.read("out/atlas.ron")).unwrap();
    assert!(keys.iter().all(|key| table.frames.contains_key(*key)));
}

#[test]
fn the_bytes_depend_on_neither_directory_order_nor_threads() {
    let build = |seeds: Vec<u8>, threads, effort| {
        let dir = Scratch::new();
        for seed in seeds {
            let side = |step| 5 + u32::from(seed) * step % 23;
            save(&dir, &format!("in/s{seed}.png"), &sprite(side(7), side(5), seed % 16));
        }
        let settings = Settings { max_size: 96, rotate: true, effort, ..Settings::default() };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (_, output) = pool.install(|| atlas::build(&dir.path("in"), &dir.path("out"), &settings, SILENT)).unwrap();
        output.write(&dir.guard(), &dir.path("out")).unwrap();
        files(&dir, "out")
    };
    for effort in [Effort::Fast, Effort::Best] {
        let one = build((0..30).collect(), 1, effort);
        assert!(one.len() > 2 && one == build((0..30).rev().collect(), 5, effort));
    }
}

#[test]
fn frame_2_comes_before_frame_10() {
    let dir = Scratch::new();
    for (key, seed) in ["walk_10", "walk_2", "walk_03", "run/1", "run/0", "lone7"].into_iter().zip(1..) {
        save(&dir, &format!("in/{key}.png"), &sprite(2, 2, seed));
    }
    let packed = pack(&dir, &[]);
    assert_eq!(packed.animation("walk"), ["walk_2.png", "walk_03.png", "walk_10.png"]);
    assert_eq!(packed.animation("run"), ["run/0.png", "run/1.png"]);
    assert!(packed.animation("lone").is_empty());
}

#[test]
fn a_lone_pixel_is_packed() {
    let dir = Scratch::new();
    save(&dir, "in/dot.png", &sprite(1, 1, 9));
    for options in [&[][..], &["--pot", "--effort", "best"], &["--extrude", "0", "--padding", "0", "--max-size", "1"]] {
        assert_eq!(pack(&dir, options).rebuild("dot.png"), sprite(1, 1, 9));
    }
}

#[test]
fn a_second_run_never_packs_its_own_output() {
    let dir = Scratch::new();
    save(&dir, "in/a.png", &sprite(4, 4, 1));
    for out in ["in/out", "in/out", "in", "in"] {
        dir.ok(&["atlas", "in", "-o", out]);
        assert_eq!(Packed::read(&dir, out).keys(), ["a.png"]);
    }
}

#[test]
fn pages_with_a_palette_are_known_to_the_next_run() {
    let dir = Scratch::new();
    for seed in 0..3 {
        // 255 colours and the clear one fill the palette.
        save(&dir, &format!("in/{seed}s.png"), &sprite(15, 17, seed));
    }
    for _ in 0..2 {
        dir.ok(&["atlas", "in", "-o", "in", "--effort", "best", "--max-size", "20"]);
        assert_eq!(Packed::read(&dir, "in").keys().len(), 3);
    }
    assert_eq!(files(&dir, "in")["atlas-2.png"][25], png::ColorType::Indexed as u8);
    dir.ok(&["atlas", "in", "-o", "in", "--effort", "best"]);
    assert!(files(&dir, "in").keys().eq(["0s.png", "1s.png", "2s.png", "atlas.json", "atlas.png"]));
    assert!(!dir.path(Scratch::HOME).exists(), "no page was taken for someone else's");
}

#[test]
fn a_sprite_called_atlas_is_packed_and_never_replaced() {
    let dir = Scratch::new();
    save(&dir, "in/atlas.png", &sprite(4, 4, 1));
    assert_eq!(pack(&dir, &[]).keys(), ["atlas.png"]);
    assert!(dir.fails(1, &["atlas", "in", "-o", "in"]).contains("one of the sprites"));
}

#[test]
fn a_duplicate_follows_its_original_to_any_page() {
    let dir = Scratch::new();
    for (name, seed) in ["a", "b", "c"].into_iter().zip(1..) {
        save(&dir, &format!("in/{name}.png"), &sprite(20, 20, seed));
        save(&dir, &format!("in/z{name}.png"), &on_canvas(&sprite(20, 20, seed), 30, 3, 4));
    }
    let packed = pack(&dir, &["--max-size", "32"]);
    assert_eq!(packed.0.len(), 3);
    for (key, seed) in ["za.png", "zb.png", "zc.png"].into_iter().zip(1..) {
        assert_eq!(packed.rebuild(key), on_canvas(&sprite(20, 20, seed), 30, 3, 4));
    }
    assert!(packed.0[1..].iter().all(|(table, _)| table["meta"].get("related_multi_packs").is_none()));
}

#[test]
fn a_run_removes_its_own_stale_files_and_no_others() {
    let dir = Scratch::new();
    for seed in 0..3 {
        save(&dir, &format!("in/{seed}.png"), &sprite(20, 20, seed));
    }
    pack(&dir, &["--max-size", "32"]);
    dir.write("out/atlas-3.png", "mine");
    dir.write("out/atlas-3.json", "{}");
    for (format, table) in [("ron", "atlas.ron"), ("phaser", "atlas.json"), ("json", "atlas.json")] {
        dir.ok(&["atlas", "in", "-o", "out", "--format", format, "--max-size", "32"]);
        dir.ok(&["atlas", "in", "-o", "out", "--format", format]);
        let mut wanted = ["atlas-3.json", "atlas-3.png", "atlas.png", table];
        wanted.sort_unstable();
        assert!(files(&dir, "out").keys().eq(wanted), "{format}");
    }
}

#[test]
fn a_write_that_fails_leaves_the_previous_output_whole() {
    let dir = Scratch::new();
    save(&dir, "in/a.png", &sprite(20, 20, 1));
    pack(&dir, &[]);
    let before = files(&dir, "out");
    save(&dir, "in/0.png", &sprite(21, 21, 2));
    std::fs::create_dir(dir.path("out/atlas-1.json")).unwrap();
    assert!(dir.fails(1, &["atlas", "in", "-o", "out", "--max-size", "32"]).contains("atlas-1.json"));
    assert_eq!(files(&dir, "out"), before);
}

#[test]
#[cfg(unix)]
fn more_pages_than_a_process_may_keep_open_are_written() {
    let dir = Scratch::new();
    for seed in 0..70 {
        save(&dir, &format!("in/{seed}s.png"), &sprite(20, 20, seed));
    }
    let script = r#"ulimit -n 64 && exec "$0" atlas in -o out --max-size 32"#;
    let mut shell = std::process::Command::new("sh");
    let ran = shell.args(["-c", script, env!("CARGO_BIN_EXE_tankyard")]).current_dir(dir.path("")).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    assert_eq!(files(&dir, "out").len(), 140);
}
