//! Where Tiled draws things. `.ci/checks/tiled-drawing.sh` compares many more with Tiled itself.

use super::tiled::{layer, tmx};
use super::*;

/// A tileset from gid 10 on, of steel and water.
fn tileset(attributes: &str, content: &str) -> String {
    format!(
        r#"<tileset firstgid="10" {attributes}>{content}<tile id="0" type="steel"/><tile id="1" type="water"/></tileset>"#
    )
}

/// The top rows of quarters of a map with `content`.
fn top(rows: usize, content: &str) -> String {
    quarters(&pasted(&tmx(content)))[..9 * rows - 1].to_owned()
}

fn shape(object: &str) -> String {
    quarters(&pasted(&tmx(&format!("<objectgroup>{object}</objectgroup>"))))
}

#[test]
fn wide_tiles_overlap_in_the_maps_render_order() {
    let text = tmx(&(tileset(r#"tilewidth="64" tileheight="32""#, "") + &layer("", &[10, 11])));
    assert_eq!(tiles(&pasted(&text)), "@~~. .... .... ....");
    assert_eq!(tiles(&pasted(&text.replace("<map", "<map renderorder=\"left-down\""))), "@@~. .... .... ....");
}

#[test]
fn offsets_move_tiles_by_quarters() {
    let moved = tileset(r#"tilewidth="32" tileheight="32""#, r#"<tileoffset x="16" y="0"/>"#);
    assert_eq!(top(3, &(moved + &layer(r#"offsety="16""#, &[10]))), "........ .@@..... .@@.....");
    let Imported { warnings, .. } = imported(&tmx(&layer(r#"name="a" offsetx="-35""#, &[2, 1])), "");
    assert_eq!(
        warnings,
        ["rounded the offset of layer \"a\" to whole quarters", "left out 1 piece of terrain off the map"]
    );
}

#[test]
fn a_tileset_may_be_drawn_at_the_size_of_the_grid() {
    let wide =
        |attributes| tileset(&format!(r#"tilewidth="256" tileheight="64" {attributes}"#), "") + &layer("", &[10]);
    assert_eq!(top(2, &wide(r#"tilerendersize="grid""#)), "@@...... @@......");
    let thin = imported(&tmx(&wide(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#)), "");
    assert_eq!(thin.warnings, ["left out 1 piece of terrain too small to fill a quarter"]);
}

#[test]
fn each_picture_of_a_collection_has_its_own_size() {
    let set = r#"<tileset firstgid="10" tilewidth="64" tileheight="64">
        <tile id="0"><image source="art/steel.png" width="16" height="32"/></tile>
        <tile id="1" x="8" y="0" width="32" height="16"><image source="art\water.png" width="64" height="64"/></tile></tileset>"#;
    assert_eq!(top(2, &format!("{set}{}", layer("", &[10, 11]))), "@....... @.~~....");
}

#[test]
fn a_shape_fills_the_quarters_whose_middles_it_holds() {
    let ellipse = "..~~~~.. .~~~~~~. ~~~~~~~~ ~~~~~~~~ ~~~~~~~~ ~~~~~~~~ .~~~~~~. ..~~~~..";
    assert_eq!(shape(r#"<object type="water" width="128" height="128"><ellipse/></object>"#), ellipse);
    let capsule = shape(r#"<object type="water" width="128" height="64"><capsule/></object>"#);
    assert!(capsule.starts_with(".~~~~~~. ~~~~~~~~ ~~~~~~~~ .~~~~~~. ........"), "{capsule}");
    let triangle = shape(r#"<object type="ice" x="16"><polygon points="0,0 50,0 0,50"/></object>"#);
    assert!(triangle.starts_with(".---.... .--..... .-...... ........"), "{triangle}");
    let turned = shape(r#"<object type="brick" x="32" width="48" height="16" rotation="90"/>"#);
    assert!(turned.starts_with(".#...... .#...... .#...... ........"), "{turned}");
    let line = shape(r#"<object type="steel" x="96"><polyline points="0,0 32,0 32,32"/></object>"#);
    assert!(line.starts_with("......@@ .......@ ........"), "{line}");
    assert!(
        shape(r#"<object type="forest" x="50" y="20"><point/></object>"#).starts_with("..%%.... ..%%.... ........")
    );
}

#[test]
fn json_states_shapes_in_its_own_way() {
    let text = r#"{"width": 4, "height": 4, "tilewidth": 32, "tileheight": 32, "layers": [{"type": "objectgroup", "objects": [
        {"type": "water", "x": 0, "y": 0, "width": 64, "height": 64, "ellipse": true},
        {"type": "ice", "x": 80, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 34, "y": 0}, {"x": 0, "y": 34}]}]}]}"#;
    assert!(quarters(&pasted(text)).starts_with(".~~..--. ~~~~.-.. ~~~~.... .~~....."));
}

#[test]
fn objects_cover_each_other_by_height_or_by_order() {
    let objects = r#"<object gid="2" x="0" y="48"/><object gid="3" x="0" y="32"/></objectgroup>"#;
    assert_eq!(top(3, &format!("<objectgroup>{objects}")), "~~...... ##...... ##......");
    assert_eq!(top(3, &format!("<objectgroup draworder=\"index\">{objects}")), "~~...... ~~...... ##......");
}

#[test]
fn outlines_of_walls_fill_what_the_tiles_leave_open() {
    let outlines = r#"<objectgroup name="Walls"><object width="96" height="32"/></objectgroup>"#;
    assert_eq!(tiles(&pasted(&tmx(&(layer("", &[1, 3]) + outlines)))), "#~#. .... .... ....");
    let typed = outlines.replace("Walls", "Collision").replace("<object ", "<object type=\"wall\" ");
    assert_eq!(tiles(&pasted(&tmx(&(layer("", &[1, 3]) + &typed)))), "#~#. .... .... ....");
}

#[test]
fn a_clear_layer_is_hidden() {
    let Imported { maps, warnings, .. } = imported(&tmx(&layer(r#"name="Old" opacity="0""#, &[2])), "");
    assert_eq!((&*tiles(&maps[0]), warnings.len()), (".... .... .... ....", 1));
}
