//! Import and export. Checks against other programs' files, and against Tiled itself, are in `.ci/checks`.

mod commands;
mod export;
mod grids;
mod ldtk;
mod limits;
mod ogmo;
mod rectangles;
mod samples;
mod structured;
mod tiled;
mod tiled_drawing;
mod tiled_objects;

use tankyard::files::formats::{self, Cell, Imported, Options, Unresolved};
use tankyard_runtime::Map;

/// Every tile, a split tile, and every other thing that a map holds.
const FULL: &str = include_str!("../../../runtime/tests/samples/format-1.ron");

fn options(legend: &str, cell: Option<Cell>) -> Options {
    Options { legend: legend.parse().unwrap(), cell }
}

#[track_caller]
fn pasted(text: &str) -> Map {
    formats::read_text(text, &Options::default()).unwrap_or_else(|error| panic!("{error:#}\n{text}")).maps.remove(0)
}

#[track_caller]
fn refusal(text: &str) -> String {
    format!("{:#}", formats::read_text(text, &Options::default()).unwrap_err())
}

#[track_caller]
fn unresolved(text: &str) -> Unresolved {
    formats::read_text(text, &Options::default()).unwrap_err().downcast().unwrap()
}

/// The rows of tiles as a map file has them, with a space between rows.
fn tiles(map: &Map) -> String {
    let text = map.to_ron();
    let rows = text.lines().map(str::trim).filter(|line| line.starts_with('"'));
    rows.map(|row| row.trim_matches(['"', ','])).collect::<Vec<_>>().join(" ")
}

fn spawns(map: &Map) -> Vec<String> {
    let show = |spawn: &tankyard_runtime::Spawn| {
        format!("{} {},{} {}", spawn.kind.name(), spawn.tiles().0, spawn.tiles().1, spawn.facing.name())
    };
    map.spawns.iter().map(show).collect()
}

fn unknown(error: &Unresolved) -> Vec<(&str, usize)> {
    error.unknown.iter().map(|tile| (&*tile.id, tile.count)).collect()
}

#[track_caller]
fn imported(text: &str, legend: &str) -> Imported {
    formats::read_text(text, &options(legend, None)).unwrap_or_else(|error| panic!("{error:#}\n{text}"))
}

/// The rows of tiles in `text` as read with `legend`.
#[track_caller]
fn tiles_with(text: &str, legend: &str) -> String {
    tiles(&imported(text, legend).maps[0])
}

/// The rows of quarters, with a space between rows.
fn quarters(map: &Map) -> String {
    let rows = map.terrain.rows().map(|row| row.iter().map(|tile| tile.info().symbol).collect::<String>());
    rows.collect::<Vec<_>>().join(" ")
}
