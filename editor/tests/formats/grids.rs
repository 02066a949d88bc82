use super::*;
use crate::common::Scratch;
use image::{Rgba, RgbaImage};
use tankyard_runtime::{EnemyKind, Rect, Tile, Wave};

const CSV: &str = "0,1,2,3,4\n5,0,0,0,0\n0,0,2,0,0\n2,0,0,0,3\n";
const TEXT: &str = ".-#~@\n%....\n..#..\n#...~\n";
const TILES: &str = ".-#~@ %.... ..#.. #...~";

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let each_line =
        |text: &str, edit: &dyn Fn(&str) -> String| text.lines().map(|line| edit(line) + "\n").collect::<String>();
    let array = each_line(CSV, &|line| format!("  [{line}],"));
    let forms = [
        CSV.to_owned(),
        CSV.replace(',', ";"),
        CSV.replace(',', "\t"),
        CSV.replace(',', "  "),
        CSV.replace(',', " , ").replace('\n', "\r"),
        CSV.replace('2', "2.0").replace('3', "3E+00"),
        CSV.replace(',', ";").replace('2', "2,0"),
        CSV.replace('2', "\"2\""),
        CSV.replace('2', "Wall").replace('3', "RIVER"),
        CSV.replace('0', "-1").replace('2', "-2147483646"),
        format!("sep=;\n\"Level 1; final\";;;;\n;;;;\n{}\nMade in 2024", CSV.replace(',', ";")),
        format!("Ice,,,,\nA,B,C,D,E\n{CSV},,,,\n\n"),
        each_line(CSV, &|line| format!(",{line},,,\n")),
        TEXT.trim().to_owned(),
        format!("# Stage 1 [draft]\n\n{}", each_line(TEXT, &|line| format!("  {line} "))),
        CSV.replace(',', ""),
        format!("board: [\n{array}],"),
        format!("```js\n// it's [1]\nconst map = [ /* ] */\n{array}];\nmap[0][1] = 2;\n```"),
        format!("{{\"size\": [5, 4], \"map\": [{}]}}", array.trim_end().trim_end_matches(',')),
        format!("level = [\n{}]", each_line(CSV, &|line| format!("{line},"))),
        format!("[{}]", each_line(TEXT, &|line| format!("'{line}',"))),
    ];
    for form in forms {
        assert_eq!(tiles(&pasted(&form)), TILES, "{form}");
    }
}

#[test]
fn a_spreadsheet_in_utf16_at_a_path_with_accents_reads_as_the_clean_one() {
    let text = format!("\u{feff}Niveau été;;;;;\r\n{}", CSV.replace(',', ";").replace('\n', ";\r\n"));
    let dir = Scratch::new();
    let path = dir.write("mes cartes/été 1.CSV", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let imported = formats::read(&path, &Options::default()).unwrap();
    assert_eq!(imported.maps, [pasted(CSV)]);
    assert!(imported.warnings[0].contains("Niveau été"), "{:?}", imported.warnings);
}

#[test]
fn numbered_rows_and_columns_are_not_tiles() {
    let rows: String = (0..8).map(|y| format!("{y},2,0,0,0,0,0,0,3\n")).collect();
    assert_eq!(tiles(&pasted(&format!(",0,1,2,3,4,5,6,7\n{rows}"))), ["#......~"; 8].join(" "));
}

#[test]
fn a_faulty_row_is_named_and_never_taken_for_a_title() {
    assert_eq!(
        refusal(&CSV.replacen(",4", "", 1)),
        "1:1: this row is too short: it has 4 cells, and the others have 5"
    );
    assert!(refusal(&TEXT.replace("#...~", "#.x.~.")).starts_with("4:1: this row is too long"));
    assert!(refusal("[[0,0,0,0],\n [0,0,0],\n[0,0,0,0],[0,0,0,0]]").starts_with("2:2: this row is too short"));
    assert!(refusal("[[0,0,0,0],\n[0,0,0,0],[0,0,0,0],[0,0,0,0]").contains("never closed"));
    assert_eq!(unknown(&unresolved(&TEXT.replace(".-#~@", "XXXXX"))), [("X", 5)]);
}

#[test]
fn an_unknown_id_is_listed_previewed_and_then_resolved() {
    let error = unresolved("0,9,9,0\n0,10,0,0\n0,,2.5,0\n0,0,0,2");
    assert_eq!(unknown(&error), [("2.5", 1), ("9", 2), ("10", 1), ("blank", 1)]);
    assert!(error.to_string().contains("9: 2 cells, first at line 1, column 3"), "{error}");
    assert!(error.to_string().contains("--legend \"tankyard,2.5=?,9=?,10=?,blank=?\""), "{error}");

    let partial = options("tankyard,9=steel,blank=grass,2.5=skip", None);
    let (map, doubts) = error.preview(&partial).unwrap();
    assert_eq!((&*tiles(&map), &*doubts), (".@@. .... .... ...#", &[(Rect::new(2, 2, 2, 2), "10")][..]));
    assert_eq!(unknown(error.resolve(&partial).unwrap_err().downcast_ref().unwrap()), [("10", 1)]);
    let whole = error.resolve(&options("tankyard,9=steel,blank=grass,2.5=skip,10=Eagle", None)).unwrap();
    assert_eq!(spawns(&whole.maps[0]), ["base 1,1 up"]);
}

#[test]
fn where_spaces_are_tiles_a_row_of_them_is_a_row() {
    let map = unresolved("#  ##\n     \n## ##\n#####\n").resolve(&options("space=grass", None)).unwrap().maps.remove(0);
    assert_eq!(tiles(&map), "#..## ..... ##.## #####");
}

#[test]
fn a_legend_that_names_one_number_names_them_all() {
    let error = formats::read_text(CSV, &options("1=brick,2=steel,4=water", None)).unwrap_err().to_string();
    assert!(error.contains("Add --legend \"1=brick,2=steel,4=water,3=?,5=?\""), "{error}");
    assert!(error.ends_with("add --legend \"tankyard,1=brick,2=steel,4=water\""), "{error}");
    assert_eq!(tiles_with(CSV, "Tankyard,1=brick,2=steel,4=water"), ".#@~~ %.... ..@.. @...~");
    assert_eq!(tiles_with(CSV, "x=steel"), TILES);
}

#[test]
fn a_grid_with_both_minus_one_and_zero_needs_a_legend() {
    let text = CSV.replacen("0,0", "-1,0", 1);
    let error = unresolved(&text).to_string();
    assert!(error.contains("both -1 and 0") && error.contains("\"0=?,1=?,2=?,3=?,4=?,5=?\""), "{error}");
    assert_eq!(tiles_with(&text, "tankyard"), TILES);
    let flipped = CSV.replace('0', "-1").replacen("-1", "1073741824", 1);
    assert!(imported(&flipped, "").warnings[0].contains("tile 0, flipped"));
}

#[test]
fn our_own_legend_leaves_the_names_in_a_file_alone() {
    let text = super::tiled::tmx(&super::tiled::layer("", &[1, 2, 3]));
    assert_eq!(tiles_with(&text, "tankyard"), ".#~. .... .... ....");
}

#[test]
fn where_the_legend_gives_blanks_a_meaning_every_blank_is_terrain() {
    let sheet = "2,2,2,2,3\n,,,,\n4,4,4,4,4\n,,,,\n2,2,3,2,2\n3,3,3,2,2\n";
    for form in [sheet.to_owned(), sheet.replace(",,,,", ""), sheet.replace(',', "\t").replace('\n', "\r\n")] {
        assert_eq!(tiles_with(&form, "blank=grass"), "####~ ..... @@@@@ ..... ##~## ~~~##", "{form}");
    }
    assert_eq!(
        imported(sheet, "").warnings,
        ["left out 2 empty rows inside the grid; to keep blanks, add --legend blank=grass"]
    );
    assert_eq!(tiles_with(",,,\n,2,2,\n,2\n,,,\n\n", "blank=ice"), "---- -##- -#-- ----");
    assert_eq!(tiles_with("\t\t\t2\n\t\t\t2\n2\t\t\t\n\t\t\t2", "blank=grass"), "...# ...# #... ...#");
}

#[test]
fn spaces_are_tiles_however_they_are_trimmed() {
    assert_eq!(tiles_with("# # # #\n\n# # # #\n ~", "space=grass"), "#.#.#.# ....... #.#.#.# .~.....");
    assert_eq!(tiles_with("\n    \n ##\r\r\n\r\r\n####\n \n", "blank=ice"), "---- -##- ---- ####");
    assert!(imported("####  \n#\n#\n####", "space=ice").warnings[0].contains("set its width"));
    assert!(refusal("####\n##\n####\n####").ends_with("add --legend space=grass"));

    // A row of spawns among spaces is no title.
    let error = unresolved("Stage one\nE   E\n## ##\n#   #\n## ##\n  P");
    assert_eq!(unknown(&error), [("E", 2), ("P", 1), ("space", 12)]);
}

const IMPLIED: [&str; 6] =
    ["player 4,12 up", "player 8,12 up", "enemy 0,0 down", "enemy 6,0 down", "enemy 12,0 down", "base 6,12 up"];

#[test]
fn classic_text_is_quarters_with_implied_spawns_and_waves() {
    let text = format!(".#{}", vec![".".repeat(26); 26].join("\n").split_off(2));
    let map = pasted(&text);
    assert_eq!(
        (map.terrain.width(), map.terrain.quarters(0, 0)),
        (13, [Tile::Grass, Tile::Brick, Tile::Grass, Tile::Grass])
    );
    assert_eq!(spawns(&map), IMPLIED);
    assert_eq!(map.waves, [Wave { tank: EnemyKind::Basic, count: 20 }]);
    let as_tiles = formats::read_text(&text, &options("", Some(Cell::Tile))).unwrap().maps.remove(0);
    assert_eq!((as_tiles.terrain.width(), as_tiles.spawns.len()), (26, 0));
}

#[test]
fn integers_of_the_classic_size_need_a_legend_and_a_cell() {
    let mut rows = vec![vec![0; 26]; 26];
    rows[0][0] = 2;
    let error = unresolved(&format!("{rows:?}"));
    assert_eq!((unknown(&error), error.needs_cell), (vec![("2", 1)], true));
    assert!(error.resolve(&options("2=steel", None)).is_err());
    let map = error.resolve(&options("2=steel", Some(Cell::Quarter))).unwrap().maps.remove(0);
    assert_eq!((map.terrain.quarters(0, 0)[0], spawns(&map)), (Tile::Steel, IMPLIED.map(String::from).to_vec()));
}

#[test]
fn tokens_give_quarters_a_base_and_waves() {
    let mut rows = vec!["X ".repeat(13); 13];
    rows[1] = "B1 B6 TC Bf B0f30 R S F EE X X X X".to_owned();
    let text = format!("\u{feff}{{\"name\": \"Nine\", \"map\": {rows:?}, \"bots\": [\"3*Armor\", \"fast\"]}}");
    let imported = formats::read_text(&text, &Options::default()).unwrap();
    let map = &imported.maps[0];
    let quarters: Vec<_> =
        (0..9).map(|x| String::from_iter(map.terrain.quarters(x, 1).map(|tile| tile.info().symbol))).collect();
    assert_eq!(quarters.join(" "), "#... .##. ..@@ #### .##. ~~~~ ---- %%%% ....");
    assert_eq!((&spawns(map)[..5], &*spawns(map)[5]), (&IMPLIED.map(String::from)[..5], "base 8,1 up"));
    assert_eq!(map.waves, [Wave { tank: EnemyKind::Armour, count: 3 }, Wave { tank: EnemyKind::Fast, count: 1 }]);
    assert_eq!((&*map.name, &*imported.warnings[0]), ("Nine", "filled 1 quarter of which only some pieces stand"));
    assert_eq!(unresolved(&text.replace(" R ", " Q ")).unknown[0].id, "Q");
    assert!(refusal(&text.replace("fast", "boss")).contains("\"boss\" is not a wave"));
}

#[test]
fn a_picture_is_read_by_a_legend_of_colours() {
    let dir = Scratch::new();
    let path = dir.path("map.png");
    let colours = [[255, 0, 0, 255], [0, 0, 255, 255], [9, 9, 9, 0], [9, 9, 9, 0]];
    RgbaImage::from_fn(4, 4, |x, _| Rgba(colours[x as usize])).save(&path).unwrap();
    let error: Unresolved = formats::read(&path, &Options::default()).unwrap_err().downcast().unwrap();
    assert_eq!(unknown(&error), [("#0000ff", 4), ("#ff0000", 4)]);
    assert_eq!(error.pictures()["#ff0000"][(0, 0)].0, colours[0]);
    let imported = formats::read(&path, &options("#FF0000=brick,0000ff=water", None)).unwrap();
    assert_eq!(tiles(&imported.maps[0]), "#~.. #~.. #~.. #~..");
}

#[test]
fn a_map_file_can_be_pasted() {
    assert_eq!(pasted(FULL), Map::from_ron(FULL).unwrap());
}
