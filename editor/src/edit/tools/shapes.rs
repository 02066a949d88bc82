//! Which cells a shape covers, as rectangles.

use tankyard_runtime::{Point, Rect, Terrain, Tile};

/// The rectangle with these two corner cells.
pub fn between(a: Point, b: Point) -> Rect {
    Rect::square(a, 1).union(Rect::square(b, 1))
}

/// The cells from `from` to `to`, each touching the one before.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let delta = to - from;
    let steps = delta.x.abs().max(delta.y.abs());
    // Halves round away from the start, so a mirrored line is the mirror of the line.
    let part = move |length: i32, step: i32| length.signum() * ((2 * length.abs() * step + steps) / (2 * steps).max(1));
    (0..=steps).map(move |step| from + Point::new(part(delta.x, step), part(delta.y, step)))
}

pub fn rectangle(area: Rect, filled: bool) -> Vec<Rect> {
    rows(area, filled, |_| 0)
}

pub fn ellipse(area: Rect, filled: bool) -> Vec<Rect> {
    let (width, height) = (f64::from(area.w), f64::from(area.h));
    rows(area, filled, |row| {
        // A hair smaller than the box, or the smallest circles would come out square.
        let from_middle = (f64::from(row) + 0.5 - height / 2.0) / (height / 2.0 - 0.1);
        let half = (width / 2.0 - 0.1) * (1.0 - from_middle * from_middle).max(0.0).sqrt();
        let widest = row == area.h / 2 || row == (area.h - 1) / 2;
        if widest { 0 } else { ((width / 2.0 - half).round() as i32).min((area.w - 1) / 2) }
    })
}

/// A convex shape in `area` whose rows each leave out `inset` cells at both ends.
fn rows(area: Rect, filled: bool, inset: impl Fn(i32) -> i32) -> Vec<Rect> {
    let mut spans = Vec::new();
    for row in 0..area.h {
        let (own, y) = (inset(row), area.y + row);
        let whole = Rect::new(area.x + own, y, area.w - 2 * own, 1);
        if filled || row == 0 || row == area.h - 1 {
            spans.push(whole);
        } else {
            let edge = (inset(row - 1).max(inset(row + 1)) - own).max(1);
            spans.extend([Rect { w: edge, ..whole }, Rect::new(whole.right() - edge, y, edge, 1)]);
        }
    }
    spans
}

/// The quarters of the same tile as `start` that join it edge to edge.
pub fn flood(terrain: &Terrain, start: Point) -> Vec<Rect> {
    let Some(tile) = terrain.get(start) else { return Vec::new() };
    let mut unvisited: Vec<Vec<Rect>> = terrain.rows().zip(0..).map(|(row, y)| runs(row, y, tile).collect()).collect();
    let (mut spans, mut open) = (Vec::new(), vec![Rect::square(start, 1)]);
    while let Some(reach) = open.pop() {
        let Some(row) = unvisited.get_mut(reach.y as usize) else { continue };
        let touched =
            row.partition_point(|run| run.right() <= reach.x)..row.partition_point(|run| run.x < reach.right());
        for run in row.drain(touched) {
            spans.push(run);
            open.extend([-1, 1].map(|dy| run.moved(Point::new(0, dy))));
        }
    }
    spans
}

/// Every quarter of the same tile as `start`.
pub fn all_alike(terrain: &Terrain, start: Point) -> Vec<Rect> {
    let Some(tile) = terrain.get(start) else { return Vec::new() };
    terrain.rows().zip(0..).flat_map(|(row, y)| runs(row, y, tile)).collect()
}

fn runs(row: &[Tile], y: i32, tile: Tile) -> impl Iterator<Item = Rect> {
    let mut end = 0;
    row.chunk_by(|a, b| a == b).filter_map(move |run| {
        let width = run.len() as i32;
        end += width;
        (run[0] == tile).then_some(Rect::new(end - width, y, width, 1))
    })
}
