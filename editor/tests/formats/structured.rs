//! Files with more structure than a grid are understood or refused.

use super::*;

const ROWS: &str = "[[0,1,2,3],[0,0,0,0],[0,0,0,0],[0,0,0,4]]";
const TILES: &str = ".-#~ .... .... ...@";

#[test]
fn an_unknown_format_is_refused_though_it_holds_rows_of_numbers() {
    let lines = "0,1,2,3,\n0,0,0,0,\n0,0,0,0,\n0,0,0,4";
    let cases = [
        (format!(r#"{{"layers": [{{"name": "a", "tiles": {ROWS}}}]}}"#), "1:12: `layers` holds layers"),
        (format!(r#"{{"camera": {{"zoom": 2}}, "matrix": {ROWS}}}"#), "its `matrix` may not be a map"),
        (format!("{{\"width\": 5, \"height\": 7, \"data\": [\n{lines}]}}"), "it holds no map"),
        (format!("<level>\n<grid>\n{lines}\n</grid>\n</level>"), "it holds a \"level\", not a Tiled map"),
        (format!("return {{\n  width = 4,\n  data = {{\n{lines}\n  }}\n}}"), "1:1: this looks like a setting"),
        (format!("version=1\n[header]\nwidth=4\nheight=8\ndata=\n{lines},\n{lines}"), "1:1: this looks like a setting"),
        ("name: one\nsize: 4\ntiles: |\n  .-#~\n  ....\n  ....\n  ...@".to_owned(), "1:1: this looks like a setting"),
        ("{\n\"a\": 1,\n\"b\": 2,\n\"c\": 3,\n\"d\": 4\n}".to_owned(), "it holds no map"),
    ];
    for (text, expected) in cases {
        assert!(refusal(&text).contains(expected), "{}\n{text}", refusal(&text));
    }
}

#[test]
fn a_flat_array_has_its_stated_width_however_its_lines_wrap() {
    let wrapped = "[0,1,2,3,\n0,0,0,0,\n0,0,0,0,\n0,0,0,0,\n0,0,0,4]";
    assert_eq!(tiles(&pasted(&format!(r#"{{"data": {wrapped}, "width": 5}}"#))), ".-#~. ..... ..... ....@");
    let in_pixels = format!(r#"{{"data": {wrapped}, "width": 128, "height": 160}}"#);
    assert_eq!(tiles(&pasted(&in_pixels)), ".-#~ .... .... .... ...@");
}

#[test]
fn what_stands_beside_a_grid_is_named() {
    let text = format!(r#"{{"lives": 3, "map": {ROWS}, "enemies": [{{"x": 1, "y": 2}}], "start": [0, 1]}}"#);
    let Imported { maps, warnings, .. } = imported(&text, "");
    assert_eq!(tiles(&maps[0]), TILES);
    assert_eq!(warnings, ["left out all but the terrain: `enemies`, `lives`, `start`"]);
    let levels = format!(r#"{{"levels": [{{"grid": {ROWS}}}, {{"grid": {ROWS}}}]}}"#);
    assert_eq!((imported(&levels, "").maps.len(), imported(&levels, "").warnings.len()), (2, 0));
}

#[test]
fn a_file_with_a_legend_of_its_own_does_not_use_our_numbers() {
    let text = format!(r#"{{"legend": {{"1": "lava"}}, "map": {ROWS}}}"#);
    assert_eq!(unknown(&unresolved(&text)), [("1", 1), ("2", 1), ("3", 1), ("4", 1)]);
    assert_eq!(tiles_with(&text, "tankyard"), TILES);
}
