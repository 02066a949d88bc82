//! Frame times, tags and pivots of Aseprite files.

use super::aseprite_file::*;
use super::*;

/// Four 4x2 frames, with `chunks` in the first.
fn four_frames(chunks: &[Chunk]) -> File {
    let first = [&[LAYER.chunk(), on(0).text(".rg./....")], chunks].concat();
    File::rgba((4, 2), [first, vec![on(0).text("g")], vec![on(0).text("b")], vec![on(0).linked(0)]])
}

#[test]
fn a_frame_without_a_time_takes_the_headers() {
    let mut file = four_frames(&[]);
    file.frames[1].0 = 0;
    let times: Vec<_> = decode(&file.bytes()).unwrap().frames.iter().map(|(_, ms)| *ms).collect();
    assert_eq!(times, [100, File::DEFAULT_MS.into(), 100, 100]);
}

#[test]
fn a_tag_plays_as_often_as_it_says() {
    let cases: [(_, &[usize]); 8] = [
        ((1, 2, 0, 2), &[1, 2, 1, 2]),
        ((1, 2, 1, 1), &[2, 1]),
        ((0, 2, 2, 0), &[0, 1, 2, 1]),
        ((0, 2, 2, 1), &[0, 1, 2]),
        ((0, 2, 2, 2), &[0, 1, 2, 1, 0]),
        ((0, 2, 3, 3), &[2, 1, 0, 1, 2, 1, 0]),
        ((1, 1, 2, 0), &[1]),
        ((2, 9, 0, 0), &[2, 3]),
    ];
    for ((first, last, direction, repeats), wanted) in cases {
        let file = four_frames(&[tags(&[("run", first, last, direction, repeats), ("gone", 7, 8, 0, 0)])]);
        assert_eq!(decode(&file.bytes()).unwrap().tags, [("run".to_owned(), wanted.to_vec())]);
    }
    assert!(refusal(&four_frames(&[tags(&[("long", 0, 3, 0, u16::MAX); 5])]).bytes()).contains("its tags play more"));
}

#[test]
fn only_a_frame_with_a_pivot_gets_an_anchor() {
    let dir = Scratch::new();
    let no_pivot = slice(0, &[&[0, 0, 0, 4, 2]]);
    // It appears on frame 1, is hidden on frame 2, and then has its pivot outside the canvas.
    let keys: [&[i32]; 3] =
        [&[1, 1, 0, 2, 2, 0, 0, 1, 1, 2, 1], &[2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], &[3, 0, 0, 1, 1, 0, 0, 1, 1, -1, 2]];
    let later = slice(2, &[&[3, 0, 0, 1, 1, 0, 0]]);
    dir.write("in/a.aseprite", four_frames(&[no_pivot, slice(1 | 2, &keys), later]).bytes());
    save(&dir, "in/b.png", &sprite(3, 3, 1));

    let packed = pack(&dir, &[]);
    let anchors: Vec<_> = packed.keys().iter().map(|key| packed.frame(key).0.get("anchor").cloned()).collect();
    let anchor = |x: f64, y: f64| Some(serde_json::json!({ "x": x, "y": y }));
    assert_eq!(anchors, [None, anchor(0.75, 0.5), None, anchor(-0.25, 1.0), None]);

    dir.ok(&["atlas", "in", "-o", "out", "--format", "phaser"]);
    let table: Value = serde_json::from_str(&dir.read("out/atlas.json")).unwrap();
    assert!(
        table["textures"][0]["frames"].as_array().unwrap().iter().map(|frame| frame.get("anchor").cloned()).eq(anchors)
    );
}
