//! What is drawn over the map: grid, coordinates, outlines, and the marks of a playtest.

use super::painted::Painted;
use crate::edit::commands::Overlay;
use crate::edit::editor::Editor;
use crate::edit::settings::Settings;
use crate::edit::tools::Symmetry;
use crate::play::playtest::Trail;
use crate::ui::badges::{badge, look_of, outline};
use crate::ui::icons::Icon;
use crate::ui::lab::{Key, Legend};
use crate::ui::painter::{OVERVIEW_ZOOM, Placement};
use crate::ui::theme::{colours, marks};
use egui::{Align2, FontId, Mesh, Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};
use tankyard_runtime::tanks::{Intent, Side, World};
use tankyard_runtime::{Facing, MAX_SEATS, Map, Point, QUARTER, Rect, SpawnKind, TILE};

/// More touched rectangles than this get no outlines; the ghost itself shows them.
const MOST_OUTLINES: usize = 4;
/// A selection with holes that shows more quarters than this is outlined by its bounding box.
const MOST_TRACED: i32 = 20_000;

pub struct Overlays<'a> {
    pub editor: &'a Editor,
    pub settings: &'a Settings,
    pub painted: &'a Painted,
    /// Whether the canvas shows a hosted match, which nothing should hide.
    pub is_hosted: bool,
}

impl Overlays<'_> {
    /// What lies below the lab's marks.
    pub fn below_marks(&self) {
        let Painted { painter, placement, view, .. } = self.painted;
        if self.editor.play.is_none() && self.settings.shows(Overlay::Grid) && placement.zoom >= OVERVIEW_ZOOM {
            grid(painter, *placement, *view, self.editor.tools.quarters);
        }
    }

    /// What lies above the lab's marks, and on top their `legend`.
    pub fn above_marks(&self, ui: &Ui, mut legend: Legend) {
        let &Painted { ref painter, placement, view, bounds, pointer, ref touched, is_keyboard } = self.painted;
        let shows = |overlay| self.settings.shows(overlay);
        if let Some(play) = &self.editor.play {
            if let Some(world) = play.game().world() {
                tank_marks(painter, placement, world, shows(Overlay::HitBoxes), shows(Overlay::Intentions));
            }
        } else {
            if shows(Overlay::Coordinates) {
                coordinates(ui, painter, placement, view, pointer);
            }
            if let Some(last_run) = self.editor.trail().filter(|_| shows(Overlay::Trail) && !self.is_hosted) {
                trail(painter, placement, last_run);
                legend.add([Key::Swatch(marks::SEATS[0]), Key::Text("Your last run".to_owned())]);
            }
            axes(painter, placement.rect(bounds), self.editor.tools.symmetry);
            if !self.is_hosted {
                seat_numbers(painter, placement, self.editor.workspace.map());
            }
            self.selection(painter, placement, view);
            legend.paint(ui, painter);
        }
        for &area in touched.iter().filter(|_| touched.len() <= MOST_OUTLINES) {
            outline(painter, placement.rect(area * QUARTER), marks::LIGHT);
        }
        if let Some(at) = pointer.filter(|_| is_keyboard && self.editor.play.is_none()) {
            badge(painter, placement.pos(at), Icon::Crosshair, marks::LIGHT);
        }
    }

    fn selection(&self, painter: &Painter, placement: Placement, view: Rect) {
        let Some(selection) = self.editor.level().selection() else { return };
        let (colour, shown) = (marks::LIGHT, selection.area().intersection(view.cells(QUARTER)));
        if shown.w * shown.h > MOST_TRACED || selection.clip.is_solid() {
            let rect = placement.rect(selection.area() * QUARTER);
            if selection.clip.is_solid() {
                painter.rect_filled(rect, 0, colour.gamma_multiply(0.15));
            }
            return outline(painter, rect, colour);
        }
        let mut mesh = Mesh::default();
        for quarter in shown.points().filter(|&quarter| selection.contains(quarter)) {
            let area = Rect::square(quarter, 1) * QUARTER;
            mesh.add_colored_rect(placement.rect(area), colour.gamma_multiply(0.15));
            for side in Facing::ALL.into_iter().filter(|side| !selection.contains(quarter + side.step())) {
                mesh.add_colored_rect(placement.rect(area.ahead(side, 0)).expand(1.0), colour);
            }
        }
        painter.add(mesh);
    }
}

fn grid(painter: &Painter, placement: Placement, view: Rect, quarters: bool) {
    let (mut mesh, hair) = (Mesh::default(), 1.0 / painter.pixels_per_point());
    let step = if quarters && placement.zoom >= 1.0 { QUARTER } else { TILE };
    let mut line = |area: Rect, thickness: Vec2, at: i32| {
        let colour = if at % TILE == 0 { marks::GRID } else { marks::GRID.gamma_multiply(0.5) };
        let rect = placement.rect(area);
        mesh.add_colored_rect(egui::Rect::from_min_max(rect.min, rect.max + thickness), colour);
    };
    let cells = view.cells(step);
    for x in (cells.x.max(1)..cells.right()).map(|x| x * step) {
        line(Rect { x, w: 0, ..view }, vec2(hair, 0.0), x);
    }
    for y in (cells.y.max(1)..cells.bottom()).map(|y| y * step) {
        line(Rect { y, h: 0, ..view }, vec2(0.0, hair), y);
    }
    painter.add(mesh);
}

/// Column and row numbers beside the map, or along the canvas's edge where the map runs past it.
fn coordinates(ui: &Ui, painter: &Painter, placement: Placement, view: Rect, pointer: Option<Point>) {
    let (tiles, colours, canvas) = (view.cells(TILE), colours(ui), painter.clip_rect());
    let every = ((26.0 / (placement.scale() * TILE as f32)).ceil() as u32).next_power_of_two() as i32;
    let gutter = vec2(if tiles.bottom() > 100 { 24.0 } else { 18.0 }, 16.0);
    let corner = placement.pos(Point::default()).max(canvas.min + gutter);
    for strip in [canvas.with_max_y(corner.y), canvas.with_max_x(corner.x)] {
        let covered = strip.intersect(placement.rect(view));
        if covered.is_positive() {
            painter.rect_filled(covered, 0, colours.backdrop);
        }
    }
    let pointer = pointer.map(|at| at.cell(TILE));
    let middle = |tile: i32| placement.pos(Point::new(1, 1) * (tile * TILE + TILE / 2));
    let label = |at: Pos2, align, number: i32, lit: bool| {
        painter.text(at, align, number, FontId::proportional(10.5), if lit { colours.accent } else { colours.dim });
    };
    for x in (tiles.x..tiles.right()).filter(|&x| x % every == 0 && middle(x).x > corner.x) {
        label(Pos2::new(middle(x).x, corner.y - 2.0), Align2::CENTER_BOTTOM, x, pointer.is_some_and(|at| at.x == x));
    }
    for y in (tiles.y..tiles.bottom()).filter(|&y| y % every == 0 && middle(y).y > corner.y) {
        label(Pos2::new(corner.x - 4.0, middle(y).y), Align2::RIGHT_CENTER, y, pointer.is_some_and(|at| at.y == y));
    }
}

fn axes(painter: &Painter, map: egui::Rect, symmetry: Symmetry) {
    let (middle, shown) = (map.center(), map.intersect(painter.clip_rect()));
    let dashed = |ends: [Pos2; 2]| painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, marks::AXIS), 7.0, 5.0));
    if matches!(symmetry, Symmetry::LeftRight | Symmetry::Both) {
        dashed([Pos2::new(middle.x, shown.top()), Pos2::new(middle.x, shown.bottom())]);
    }
    if matches!(symmetry, Symmetry::TopBottom | Symmetry::Both) {
        dashed([Pos2::new(shown.left(), middle.y), Pos2::new(shown.right(), middle.y)]);
    }
    if symmetry == Symmetry::HalfTurn {
        badge(painter, middle, Icon::RefreshCw, marks::AXIS);
    }
}

fn seat_numbers(painter: &Painter, placement: Placement, map: &Map) {
    for (spawn, seat) in map.spawns_of(SpawnKind::Player).zip(0..MAX_SEATS) {
        let at = placement.rect(spawn.area() * QUARTER).right_top() + vec2(-4.0, 4.0);
        painter.circle(at, 7.0, marks::DARK, (1.0, marks::SEATS[seat]));
        painter.text(at, Align2::CENTER_CENTER, seat + 1, FontId::proportional(10.5), marks::LIGHT);
    }
}

fn trail(painter: &Painter, placement: Placement, trail: &Trail) {
    for (seat, colour) in marks::SEATS.into_iter().enumerate() {
        for life in trail.points.split(|points| points[seat].is_none()) {
            let mut points: Vec<_> = life.iter().filter_map(|points| points[seat]).collect();
            points.dedup();
            // Separate segments, because a mitre at a full reversal would shoot off as a spike.
            for run in straight_runs(&points) {
                painter.line_segment(run.map(|pixel| placement.pos(pixel)), (2.0, colour.gamma_multiply(0.6)));
            }
        }
    }
    for mark in &trail.marks {
        let (icon, colour) = look_of(mark.kind);
        badge(painter, placement.pos(mark.at), icon, colour);
    }
}

fn straight_runs(points: &[Point]) -> Vec<[Point; 2]> {
    let heading = |[from, to]: [Point; 2]| ((to.x - from.x).signum(), (to.y - from.y).signum());
    let mut runs: Vec<[Point; 2]> = Vec::new();
    for &step in points.array_windows() {
        match runs.last_mut() {
            Some(run) if heading(*run) == heading(step) => run[1] = step[1],
            _ => runs.push(step),
        }
    }
    runs
}

fn tank_marks(painter: &Painter, placement: Placement, world: &World, hit_boxes: bool, intentions: bool) {
    let colour = |side: Side| side.seat().map_or(marks::ENEMY, |seat| marks::SEATS[seat]);
    if hit_boxes {
        let tanks = world.tanks().map(|tank| (tank.rect(), colour(tank.side())));
        let bullets = world.bullets().iter().map(|bullet| (bullet.rect(), colour(bullet.side())));
        let bases = world.field().bases().iter().map(|&base| (Rect::square(base * QUARTER, TILE), marks::LIGHT));
        let pickup = world.pickup().map(|pickup| (pickup.rect(), marks::LIGHT));
        for (area, colour) in tanks.chain(bullets).chain(bases).chain(pickup) {
            outline(painter, placement.rect(area), colour);
        }
    }
    for (tank, intent) in world.tanks().filter(|_| intentions).filter_map(|tank| Some((tank, tank.intent()?))) {
        let rect = placement.rect(tank.rect());
        let (icon, target) = match intent {
            Intent::Player(at) => (Icon::Crosshair, Some(at)),
            Intent::Base(at) => (Icon::Castle, Some(at)),
            _ => (Icon::Shuffle, None),
        };
        if let Some(target) = target {
            let ends = [rect.center(), placement.pos(target)];
            painter.line_segment(ends, (3.5, marks::SHADE));
            painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, marks::ENEMY), 6.0, 5.0));
        }
        badge(painter, rect.right_top(), icon, marks::LIGHT);
    }
}
