//! One use of a tool, from press to release. The ghost under the pointer is this same code run on a copy.

use super::{Press, Tool, Toolbox, shapes, spawns};
use crate::edit::document::Snapshot;
use tankyard_runtime::{Point, QUARTER, Rect, Spawn, SpawnKind, Tile};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Paints along the pointer's path.
    Stroke(Tile),
    /// Paints the tool's shape from the press to the pointer.
    Shape(Tool, Tile),
    Select(Tool),
    MoveSelection,
    Stamp,
    Place(SpawnKind),
    /// Moves a spawn, or turns it if the pointer never leaves its place.
    Drag(usize),
    Delete(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gesture {
    kind: Kind,
    /// In map pixels.
    start: Point,
    last: Point,
    /// Whether the pointer has left the cell or place where it was pressed.
    moved: bool,
    /// The quarters that the last update touched.
    touched: Vec<Rect>,
}

impl Gesture {
    /// The gesture that `press` starts on `level`, or `None` for the picker, which changes nothing.
    pub fn begin(tools: &Toolbox, level: &Snapshot, press: Press) -> Option<Self> {
        let spawn = spawns::under(level.map(), press.at).filter(|_| !press.terrain_only);
        let in_selection = level.selection().is_some_and(|selection| selection.contains(press.at.cell(QUARTER)));
        let tile = if press.erase || tools.tool == Tool::Eraser { Tile::Grass } else { tools.tile };
        let kind = match (tools.tool, spawn) {
            _ if press.pick => return None,
            (_, Some(index)) if press.erase => Kind::Delete(index),
            (tool @ (Tool::Line | Tool::Rectangle | Tool::Ellipse | Tool::Fill | Tool::Replace), _) => {
                Kind::Shape(tool, tile)
            }
            (Tool::Brush | Tool::Eraser, _) => Kind::Stroke(tile),
            _ if press.erase => Kind::Stroke(tile),
            (Tool::Picker, _) => return None,
            (Tool::Select | Tool::Wand, _) if in_selection => Kind::MoveSelection,
            (Tool::Spawn(_), Some(index)) => Kind::Drag(index),
            (tool @ (Tool::Select | Tool::Wand), _) => Kind::Select(tool),
            (Tool::Stamp, _) => Kind::Stamp,
            (Tool::Spawn(kind), None) => Kind::Place(kind),
        };
        let last = tools.line_start.filter(|_| press.line && matches!(kind, Kind::Stroke(_))).unwrap_or(press.at);
        Some(Self { kind, start: press.at, last, moved: false, touched: Vec::new() })
    }

    /// Follows the pointer to the pixel `at`. `before` is the level as it was at the press.
    pub fn update(&mut self, tools: &Toolbox, before: &Snapshot, draft: &mut Snapshot, at: Point) {
        let (map, cell) = (before.map(), tools.cell());
        let bounds = map.terrain.bounds();
        // However far the pointer strays, a gesture's work stays in proportion to the map.
        let reach = 4 * QUARTER * bounds.w.max(bounds.h);
        let at = Point::new(at.x.clamp(-reach, reach), at.y.clamp(-reach, reach));
        let [start, last, now] = [self.start, self.last, at].map(|pixel| pixel.cell(cell * QUARTER));
        let brush =
            |cell_at: Point| Rect::square(cell_at - Point::new(1, 1) * ((tools.size - 1) / 2), tools.size) * cell;
        let in_quarters = |cells: Vec<Rect>| cells.into_iter().map(|area| area * cell).collect::<Vec<_>>();
        self.last = at;
        if !matches!(self.kind, Kind::Stroke(_)) {
            *draft = before.clone();
        }
        self.touched = match self.kind {
            Kind::Stroke(tile) => paint(draft, tools, shapes::line(last, now).map(brush).collect(), tile),
            Kind::Shape(tool, tile) => {
                let areas = match tool {
                    Tool::Rectangle => in_quarters(shapes::rectangle(shapes::between(start, now), tools.filled)),
                    Tool::Ellipse => in_quarters(shapes::ellipse(shapes::between(start, now), tools.filled)),
                    Tool::Fill => shapes::flood(&map.terrain, at.cell(QUARTER)),
                    Tool::Replace => shapes::all_alike(&map.terrain, at.cell(QUARTER)),
                    _ => shapes::line(start, now).map(brush).collect(),
                };
                paint(draft, tools, areas, tile)
            }
            Kind::Select(tool) => {
                self.moved |= now != start;
                let areas = match tool {
                    Tool::Wand => shapes::flood(&map.terrain, at.cell(QUARTER)),
                    // A plain click outside a selection lets go of it.
                    _ if !self.moved && before.selection().is_some() => Vec::new(),
                    _ => vec![shapes::between(start, now) * cell],
                };
                draft.select(&areas);
                areas
            }
            Kind::MoveSelection => {
                draft.move_selection((now - start) * cell);
                Vec::new()
            }
            Kind::Stamp => stamp(draft, tools, at),
            Kind::Place(kind) => {
                let spawn = Spawn::new(kind, spawns::snap(map, at));
                spawns::place(draft.map_mut(), spawn, tools.symmetry);
                draft.map().spawns[map.spawns.len()..].iter().map(Spawn::area).collect()
            }
            Kind::Drag(index) => {
                let from = map.spawns[index].at;
                let to = spawns::snap(map, (from + Point::new(1, 1)) * QUARTER + at - self.start);
                self.moved |= to != from;
                if self.moved {
                    spawns::change(draft.map_mut(), index, tools.symmetry, |spawn| spawn.at = to);
                }
                vec![Rect::square(to, 2)]
            }
            Kind::Delete(index) => {
                spawns::delete(draft.map_mut(), index, tools.symmetry);
                Vec::new()
            }
        };
    }

    /// Ends the gesture, and gives its step's name.
    pub fn finish(self, tools: &mut Toolbox, draft: &mut Snapshot) -> String {
        let painting = |how: &str, tile: Tile| format!("{how} {}", tile.info().name);
        match self.kind {
            Kind::Stroke(tile) => {
                tools.line_start = Some(self.last);
                if tile == Tile::Grass { "Erase".to_owned() } else { painting("Paint", tile) }
            }
            Kind::Shape(Tool::Fill, tile) => painting("Fill with", tile),
            Kind::Shape(Tool::Replace, tile) => painting("Replace with", tile),
            Kind::Shape(tool, tile) => painting(&format!("{tool:?} of"), tile),
            Kind::Select(_) | Kind::MoveSelection => "Move selection".to_owned(),
            Kind::Stamp => "Stamp".to_owned(),
            Kind::Place(kind) => format!("Place {}", kind.name()),
            Kind::Drag(_) if self.moved => "Move spawn".to_owned(),
            Kind::Drag(index) => {
                spawns::turn(draft.map_mut(), index, tools.symmetry);
                "Turn spawn".to_owned()
            }
            Kind::Delete(_) => "Delete spawn".to_owned(),
        }
    }

    /// Whether every point of the pointer's path counts, and not only where it ends.
    pub fn follows_path(&self) -> bool {
        matches!(self.kind, Kind::Stroke(_))
    }

    /// The quarters that the last update touched, mirror images included.
    pub fn touched(&self) -> &[Rect] {
        &self.touched
    }
}

fn paint(draft: &mut Snapshot, tools: &Toolbox, areas: Vec<Rect>, tile: Tile) -> Vec<Rect> {
    let terrain = &mut draft.map_mut().terrain;
    let bounds = terrain.bounds();
    let images = tools.symmetry.flips().iter().flat_map(|flip| areas.iter().map(move |&area| flip.rect(area, bounds)));
    let touched: Vec<_> = images.map(|area| area.intersection(bounds)).filter(|area| !area.is_empty()).collect();
    for &area in &touched {
        terrain.fill(area, tile);
    }
    touched
}

/// Puts the stamp with its middle near the pixel `at`, pushed onto the map where it fits.
fn stamp(draft: &mut Snapshot, tools: &Toolbox, at: Point) -> Vec<Rect> {
    let Some(clip) = &tools.stamp else { return Vec::new() };
    let (map, size) = (draft.map_mut(), clip.bounds());
    let (bounds, step) = (map.terrain.bounds(), tools.cell() * QUARTER);
    let corner =
        (at - Point::new(size.w, size.h) * (QUARTER / 2) + Point::new(step / 2, step / 2)).cell(step) * tools.cell();
    let area = size.moved(Point::new(corner.x.min(bounds.w - size.w).max(0), corner.y.min(bounds.h - size.h).max(0)));
    // The stamp itself goes last, so that it wins where it meets its mirror image.
    let images = tools.symmetry.flips().iter().rev().map(|&flip| {
        clip.flipped(flip).put(map, flip.rect(area, bounds).origin());
        flip.rect(area, bounds)
    });
    images.collect()
}
