//! What an Aseprite frame shows.

use super::aseprite_file::*;
use super::*;

/// A file of one frame.
fn still(size: (u16, u16), layers: &[Layer], rest: &[Chunk]) -> File {
    File::rgba(size, [layers.iter().map(|layer| layer.chunk()).chain(rest.iter().cloned()).collect()])
}

fn pixels(file: &File) -> Vec<[u8; 4]> {
    frames(&file.bytes())[0].pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn cels_are_cut_at_every_edge_of_the_canvas() {
    let places = [
        ((-1, -1), "b./.."),
        ((1, 1), "../.r"),
        ((-2, 0), "../.."),
        ((2, 0), "../.."),
        ((i16::MIN, i16::MAX), "../.."),
    ];
    for (at, wanted) in places {
        assert_eq!(shown(&still((2, 2), &[LAYER], &[Cel { at, ..on(0) }.text("rg/gb")]).bytes()), [wanted]);
    }
}

#[test]
fn hidden_layers_hidden_groups_and_reference_layers_are_left_out() {
    let layers = [
        Layer { flags: 1 | 2 | 4 | 16 | 32, ..LAYER },
        Layer { flags: 0, ..GROUP },
        Layer { depth: 1, ..GROUP },
        Layer { depth: 2, ..LAYER },
        Layer { flags: 1 | 64, ..LAYER },
        Layer { flags: 0, mode: 99, ..LAYER },
        LAYER,
    ];
    let cels = [on(0).text("rr"), on(3).text("gg"), on(4).text("gg"), on(5).text("gg"), on(6).text(".b")];
    assert_eq!(shown(&still((2, 1), &layers, &cels).bytes()), ["rb"]);
}

#[test]
fn a_z_index_counts_groups_and_hidden_layers_and_never_goes_behind_the_background() {
    let layers = [BACKGROUND, LAYER, Layer { flags: 0, ..LAYER }, GROUP, MEMBER];
    for (z_index, wanted) in [(0, "bb"), (-2, "bb"), (-3, "gb"), (-9, "gb")] {
        let cels = [on(0).text("rr"), on(1).text("g."), Cel { z_index, ..on(4) }.text("bb")];
        assert_eq!(shown(&still((2, 1), &layers, &cels).bytes()), [wanted], "{z_index}");
    }
}

#[test]
fn a_linked_cel_has_its_own_place_and_z_index() {
    let first = vec![LAYER.chunk(), LAYER.chunk(), on(0).text("rr"), on(1).text("g")];
    let second = vec![Cel { z_index: 1, ..on(0) }.linked(0), on(1).linked(0)];
    let third = vec![Cel { at: (1, 0), ..on(1) }.linked(1)];
    assert_eq!(shown(&File::rgba((2, 1), [first, second, third, Vec::new()]).bytes()), ["gr", "rr", ".g", ".."]);
}

#[test]
fn a_layers_opacity_counts_only_if_the_header_says_so_and_never_on_the_background() {
    let alpha = |flags, layer| {
        let file = still((1, 1), &[Layer { opacity: 128, ..layer }], &[Cel { opacity: 128, ..on(0) }.text("r")]);
        pixels(&File { flags, ..file })[0][3]
    };
    assert_eq!([alpha(1, LAYER), alpha(0, LAYER), alpha(1, BACKGROUND)], [64, 128, 128]);
}

#[test]
fn a_group_is_drawn_apart_only_if_the_header_says_so() {
    let cels = [on(0).text(".r"), on(2).text("gg"), on(3).text("bb")];
    let drawn = |flags, group, top| pixels(&File { flags, ..still((2, 1), &[LAYER, group, MEMBER, top], &cels) });
    let faint = Layer { opacity: 128, ..GROUP };
    assert_eq!(drawn(1, faint, MEMBER), [BLUE, BLUE]);
    assert_eq!(drawn(3, faint, MEMBER), [[0, 0, 255, 128], [127, 0, 128, 255]]);
    let (adding_group, adding) = (Layer { mode: 16, ..GROUP }, Layer { mode: 16, ..MEMBER });
    assert_eq!(drawn(1, adding_group, adding), [[0, 255, 255, 255]; 2]);
    assert_eq!(drawn(3, adding_group, adding), [[0, 255, 255, 255], [255; 4]]);

    let cels = [on(0).text("r"), Cel { z_index: -5, ..on(2) }.text("g")];
    let moved_back = |flags| shown(&File { flags, ..still((1, 1), &[LAYER, GROUP, MEMBER], &cels) }.bytes());
    assert_eq!([moved_back(1), moved_back(3)], [["r"], ["g"]]);
}

/// The values are those of the asefile crate, which is tested against Aseprite's own exports.
#[test]
fn every_blend_mode_rounds_as_aseprite_does() {
    const WANTED: [[[u8; 4]; 2]; 19] = [
        [[60, 170, 110, 255], [196, 68, 150, 224]],
        [[47, 60, 13, 255], [62, 54, 142, 224]],
        [[213, 200, 127, 255], [197, 136, 218, 224]],
        [[171, 120, 26, 255], [73, 80, 211, 224]],
        [[60, 90, 30, 255], [62, 68, 150, 224]],
        [[200, 170, 110, 255], [196, 122, 211, 224]],
        [[255, 255, 53, 255], [205, 143, 226, 224]],
        [[21, 7, 0, 255], [53, 37, 196, 224]],
        [[94, 145, 26, 255], [188, 71, 211, 224]],
        [[177, 110, 26, 255], [85, 100, 211, 224]],
        [[140, 80, 80, 255], [184, 92, 132, 224]],
        [[166, 140, 114, 255], [186, 121, 148, 224]],
        [[7, 177, 84, 255], [203, 63, 149, 224]],
        [[170, 99, 60, 255], [67, 121, 204, 224]],
        [[46, 156, 96, 255], [195, 67, 149, 224]],
        [[213, 104, 43, 255], [62, 122, 211, 224]],
        [[255, 255, 140, 255], [205, 153, 226, 224]],
        [[140, 0, 0, 255], [50, 92, 132, 224]],
        [[255, 135, 70, 255], [62, 192, 226, 224]],
    ];
    let below = on(0).pixels((3, 1), &[200, 90, 30, 255, 20, 140, 230, 150, 0, 0, 0, 0]);
    let above = on(1).pixels((3, 1), &[60, 170, 110, 255, 240, 50, 130, 180, 1, 2, 3, 200]);
    for (wanted, mode) in WANTED.into_iter().zip(0..) {
        let file = still((3, 1), &[LAYER, Layer { mode, ..LAYER }], &[below.clone(), above.clone()]);
        assert_eq!(pixels(&file), [wanted[0], wanted[1], [1, 2, 3, 200]], "mode {mode}");
    }
}

#[test]
fn grey_pixels_keep_their_alpha() {
    let file = File { bits: 16, ..still((2, 1), &[LAYER], &[on(0).pixels((2, 1), &[9, 255, 200, 40])]) };
    assert_eq!(pixels(&file), [[9, 9, 9, 255], [200, 200, 200, 40]]);
}

#[test]
fn the_transparent_index_is_a_colour_on_a_visible_background_alone() {
    for (bottom, wanted) in [(LAYER, "r.b"), (BACKGROUND, "rgb"), (Layer { flags: 8, ..LAYER }, "..b")] {
        let rest =
            [palette(3, 0, &[RED, GREEN, BLUE]), on(0).pixels((3, 1), &[0, 1, 1]), on(1).pixels((3, 1), &[1, 1, 2])];
        assert_eq!(
            shown(&File { bits: 8, transparent: 1, ..still((3, 1), &[bottom, LAYER], &rest) }.bytes()),
            [wanted]
        );
    }
}

#[test]
fn a_frame_may_change_some_of_the_palette() {
    let first = vec![palette(300, 0, &[RED; 300]), LAYER.chunk(), on(0).pixels((3, 1), &[1, 2, 255])];
    let changes = [palette(300, 2, &[GREEN]), palette(300, 280, &[BLUE]), palette(3, 1, &[BLUE])];
    let frames = [first].into_iter().chain(changes.map(|change| vec![change, on(0).linked(0)]));
    assert_eq!(shown(&File { bits: 8, ..File::rgba((3, 1), frames) }.bytes()), ["rrr", "rgr", "rgr", "bg."]);
}

#[test]
fn old_palettes_are_read_unless_there_is_a_new_one() {
    let old = |kind, full| [words(&[kind, 2]), vec![1, 1, full, 0, 0], vec![1, 1, 0, 0, full]].concat();
    let read = |palettes: &[Chunk]| {
        let rest = [palettes, &[on(0).pixels((2, 1), &[1, 3])]].concat();
        shown(&File { bits: 8, ..still((2, 1), &[LAYER], &rest) }.bytes())
    };
    assert_eq!([read(&[old(0x04, 255)]), read(&[old(0x11, 63)])], [["rb"], ["rb"]]);
    let new = palette(4, 0, &[GREEN; 4]);
    assert_eq!([read(&[new.clone(), old(0x04, 255)]), read(&[old(0x04, 255), new])], [["gg"], ["gg"]]);
}

#[test]
fn tiles_of_any_number_size_flip_and_are_cut_at_the_edge() {
    for bits in [8, 16, 32] {
        let [x, y, diagonal] = [1, 2, 3].map(|place| 1 | 1 << (bits - place));
        let cel = Cel { at: (-1, 0), ..on(0) }.tiles(bits, &[1, x, y, diagonal, diagonal | x, 0, 9, 1]);
        let file = still((14, 2), &[TILEMAP], &[tileset(2 | 4, 2, "../../rg/b."), cel]);
        assert_eq!(shown(&file.bytes()), ["ggrb.rbbr....r/..brgg..g....b"]);
    }
}

#[test]
fn early_tilemaps_draw_tile_zero() {
    let file = still((3, 1), &[TILEMAP], &[tileset(2, 1, "r/g"), on(0).tiles(32, &[0, u32::MAX, 1])]);
    assert_eq!(shown(&file.bytes()), ["r.g"]);
}

#[test]
fn chunks_and_fields_that_change_no_pixel_are_passed_over() {
    let with_uuid = [LAYER.chunk(), vec![7; 16]].concat();
    let others =
        [0x2006, 0x2007, 0x2008, 0x2016, 0x2017, 0x2020, 0x2021, 0x7777].map(|kind| words(&[kind, 0xffff, 0xffff]));
    let chunks = [&[with_uuid, tileset(1, 1, "r"), on(0).text("g")], &others[..]].concat();
    assert_eq!(shown(&File { flags: 1 | 4, ..File::rgba((1, 1), [chunks]) }.bytes()), ["g"]);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_frame_and_layer() {
    let mut damaged = on(0).text("rgb");
    *damaged.last_mut().unwrap() ^= 1;
    let cases = [
        (LAYER, vec![damaged], r#"frame 1: the layer "Paint": its pixels are damaged"#),
        (LAYER, vec![on(0).pixels((9, 9), &RED)], "its pixels are damaged"),
        (LAYER, vec![on(1).text("r")], "frame 1: a cel is on a layer that is missing"),
        (LAYER, vec![on(0).linked(0)], "linked to one that is missing"),
        (LAYER, vec![on(0).of_kind(9, &[])], "unknown kind 9"),
        (MEMBER, vec![], "in a group that is missing"),
        (Layer { mode: 19, ..LAYER }, vec![], "unknown kind or blend mode"),
        (TILEMAP, vec![on(0).tiles(32, &[1])], "its tileset is missing"),
        (TILEMAP, vec![tileset(1, 1, "r"), on(0).tiles(32, &[1])], r#""Ground" are not in this file"#),
    ];
    for (layer, rest, wanted) in cases {
        let refusal = refusal(&still((3, 1), &[layer], &rest).bytes());
        assert!(refusal.contains(wanted), "{refusal}");
    }
    assert!(refusal(&File { bits: 8, ..still((1, 1), &[LAYER], &[]) }.bytes()).contains("has no palette"));
}

#[test]
fn a_small_file_that_links_to_endless_work_is_refused() {
    let first = vec![LAYER.chunk(), on(0).pixels((16_000, 16_000), &[])];
    let frames = [first].into_iter().chain(std::iter::repeat_n(vec![on(0).linked(0)], 20));
    assert!(refusal(&File::rgba((1, 1), frames).bytes()).contains("its layers are over the limit"));
}
