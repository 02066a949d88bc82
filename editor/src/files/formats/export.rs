//! Writes a map in any format, and says what that format leaves out.

use super::rows::{finest_cell, rows, split_tiles, symbol_rows, tile_at};
use super::{Cell, Format, classic, tiled};
use crate::base::replaced::{Existing, Guard};
use crate::base::store;
use crate::base::words::{counted, listed};
use crate::files::project::Manifest;
use crate::files::surroundings::{Skin, Surroundings};
use crate::graphics::art::Art;
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use std::sync::Arc;
use tankyard_runtime::{Map, Mode, Point, SpawnKind, Terrain, Tile};

/// Writes `map` in the format that `path`'s extension names, and gives what [`left_out`] gives.
/// `Some(Cell::Quarter)` makes a grid of quarters, which keeps split tiles. A Tiled map's tileset shows `art`.
pub fn write(guard: &Guard, path: &Path, map: &Map, cell: Option<Cell>, art: Option<&Art>) -> Result<Vec<String>> {
    let format = writable_format(path)?;
    let cannot_write = || store::cannot_write(path);
    map.validate().with_context(cannot_write)?;
    let used = cell_for(format, map, cell);
    let (text, picture) = match format {
        // A file that already holds this map keeps its bytes.
        Format::Ron if path.is_file() && store::read_map(path).is_ok_and(|old| old == *map) => return Ok(Vec::new()),
        Format::Ron => (store::map_text(map).with_context(cannot_write)?, None),
        Format::Tmx | Format::Tmj => {
            tiled::files(store::folder_of(path), format, map, used, art).with_context(cannot_write)?
        }
        _ => (grid_text(format, &map.terrain, used), None),
    };
    let mut files = vec![(path.to_owned(), text.as_bytes())];
    files.extend(picture.as_ref().map(|(path, png)| (path.clone(), png.as_slice())));
    guard.write_all(&files, |_, old| Existing::of_text(old, Map::from_ron))?;
    Ok(left_out(format, map, cell))
}

/// The art for the tileset when the map at `input` is written as `format`, if its project has a skin.
pub fn skin_for(input: &Path, format: Format) -> Result<Option<Arc<Art>>> {
    if !matches!(format, Format::Tmx | Format::Tmj) {
        return Ok(None);
    }
    // The tileset will need this, and it can be packed while the map is read.
    std::thread::spawn(Art::builtin);
    Some(Surroundings::of(input)?.skin).filter(|skin| *skin != Skin::Builtin).map(|skin| skin.load()).transpose()
}

/// The format that `path` names, unless no map can be written there.
pub fn writable_format(path: &Path) -> Result<Format> {
    let is_manifest = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(Manifest::FILE));
    ensure!(!is_manifest, "cannot write {}: that is the name of a project's own file", path.display());
    match Format::of_path(path) {
        Some(format) if format.info().writes => Ok(format),
        format => {
            let known: Vec<_> = Format::writable().map(|format| format!(".{}", format.extension())).collect();
            let hint = if format == Some(Format::Picture) { "; `tankyard render` draws a picture" } else { "" };
            bail!("cannot write {}: a map's file must end in one of {}{hint}", path.display(), known.join(", "))
        }
    }
}

fn is_classic(terrain: &Terrain, cell: Cell) -> bool {
    let cells = terrain.bounds().cells(cell.side());
    (cells.w as usize, cells.h as usize) == (classic::SIDE, classic::SIDE)
}

fn cell_for(format: Format, map: &Map, asked: Option<Cell>) -> Cell {
    match format {
        Format::Tmx | Format::Tmj if finest_cell(&map.terrain) == Cell::Quarter => Cell::Quarter,
        Format::Text if is_classic(&map.terrain, Cell::Quarter) => asked.unwrap_or(Cell::Quarter),
        _ => asked.unwrap_or(Cell::Tile),
    }
}

fn grid_text(format: Format, terrain: &Terrain, cell: Cell) -> String {
    let numbers = |between| rows(terrain, cell, between, |row, _, tile| *row += &(tile as u8).to_string());
    let array = || format!("[\n  [{}]\n]", numbers(",").join("],\n  ["));
    let text = match format {
        Format::Csv => numbers(",").join("\n"),
        Format::Tsv => numbers("\t").join("\n"),
        Format::Json => array(),
        Format::Script => {
            let key: Vec<_> = Tile::ALL.iter().map(|&tile| format!("{} {}", tile as u8, tile.info().name)).collect();
            format!("// {}\nconst board = {};", key.join(", "), array())
        }
        _ => symbol_rows(terrain, cell, "").join("\n"),
    };
    text + "\n"
}

/// What a file of `format` cannot hold of `map`, each as a phrase that follows "left out".
/// `cell` is as for [`write`].
pub fn left_out(format: Format, map: &Map, cell: Option<Cell>) -> Vec<String> {
    let texts = [&map.name, &map.author, &map.notes].into_iter().chain(&map.comments);
    if format == Format::Tmx && !texts.flat_map(|text| text.chars()).all(tiled::fits_xml) {
        return vec!["the control characters in its texts, which XML cannot hold".to_owned()];
    }
    if matches!(format, Format::Ron | Format::Tmx | Format::Tmj) {
        return Vec::new();
    }
    let cell = cell_for(format, map, cell);
    let classic = is_classic(&map.terrain, cell);
    let mut implied = Map::new(map.terrain.clone());
    if classic && cell == Cell::Quarter {
        classic::imply(&mut implied);
    }

    let mut lost = Vec::new();
    let split: Vec<_> = split_tiles(&map.terrain).filter(|_| cell == Cell::Tile).collect();
    if !split.is_empty() {
        let now = |&at: &Point| format!("({}, {}) as {}", at.x, at.y, tile_at(&map.terrain, cell, at).info().name);
        let tiles = listed(split.iter().map(now), 8);
        lost.push(format!("the quarters of {}, written whole: {tiles}", counted(split.len(), "split tile")));
    }
    let reads_back = if classic { format == Format::Text && cell == Cell::Quarter } else { cell == Cell::Tile };
    if !reads_back {
        let legend = if classic && format != Format::Text { " and --legend tankyard" } else { "" };
        lost.push(format!("the cell size: read it back with --cell {}{legend}", cell.name()));
    }
    for &kind in SpawnKind::ALL {
        let count = map.spawns_of(kind).count();
        if !map.spawns_of(kind).eq(implied.spawns_of(kind)) {
            let spawns = format!("{} spawn", kind.name());
            lost.push(if count > 0 { counted(count, &spawns) } else { format!("that it has no {spawns}") });
        }
    }
    if map.waves != implied.waves {
        lost.push(if map.waves.is_empty() {
            "that it has no waves".to_owned()
        } else {
            counted(map.waves.len(), "wave")
        });
    }
    let rules: Vec<_> = map.rules.iter().map(|(name, _)| name).collect();
    let details = [
        (!map.name.is_empty(), format!("the name {:?}", map.name)),
        (!map.author.is_empty(), format!("the author {:?}", map.author)),
        (!map.notes.is_empty(), "the notes".to_owned()),
        (map.mode != Mode::default(), format!("the mode {}", map.mode.name())),
        (!rules.is_empty(), format!("the rules {}", rules.join(", "))),
        (!map.comments.is_empty(), counted(map.comments.len(), "comment")),
    ];
    lost.extend(details.into_iter().filter_map(|(has, phrase)| has.then_some(phrase)));
    lost
}
