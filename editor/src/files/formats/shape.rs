//! The geometry of tiles and objects. A shape covers each cell of a grid whose middle is inside it.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;
use tankyard_runtime::{Facing, Point, Rect};

/// A position or a size, x to the right and y down.
pub type Xy = (f64, f64);

/// Keeps a rounding error from moving what lies exactly on a line.
const NUDGE: f64 = 1e-6;

/// Rounds down, and stays far from overflow.
fn floor(value: f64) -> i32 {
    const FAR: f64 = 1e8;
    value.floor().clamp(-FAR, FAR) as i32
}

/// The cell that holds `point`. On a line, it is the cell to the right or below.
pub fn cell_of((x, y): Xy) -> Point {
    Point::new(floor(x + NUDGE), floor(y + NUDGE))
}

/// The nearest grid line; from halfway, the later one.
pub fn nearest(position: f64) -> i32 {
    floor(position + 0.5 + NUDGE)
}

/// The first cell whose middle is not before `edge`.
fn first_cell_from(edge: f64) -> i32 {
    floor(edge + 0.5 - NUDGE)
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Area {
    /// The cell at the origin.
    pub const CELL: Self = Self::new((0.0, 0.0), (1.0, 1.0));

    pub const fn new((x, y): Xy, (w, h): Xy) -> Self {
        Self { x, y, w, h }
    }

    /// The smallest area that holds `points`.
    fn around(points: &[Xy]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        let least = points.iter().fold(first, |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let most = points.iter().fold(first, |a, b| (a.0.max(b.0), a.1.max(b.1)));
        Self::new(least, (most.0 - least.0, most.1 - least.1))
    }

    pub fn moved(self, (x, y): Xy) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    pub fn scaled(self, (x, y): Xy) -> Self {
        Self::new((self.x * x, self.y * y), (self.w * x, self.h * y))
    }

    pub fn middle(self) -> Xy {
        (self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    fn corners(self) -> [Xy; 4] {
        let (right, bottom) = (self.x + self.w, self.y + self.h);
        [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]
    }

    /// The cells that it covers, which may be none.
    pub fn cells(self) -> Rect {
        let (x, y) = (first_cell_from(self.x), first_cell_from(self.y));
        Rect::new(x, y, first_cell_from(self.x + self.w) - x, first_cell_from(self.y + self.h) - y)
    }

    /// Whether any of it is in `rect`. A point on the edge is.
    pub fn reaches(self, rect: Rect) -> bool {
        let along = |start: f64, length: f64, first: i32, end: i32| {
            let slack = if length > 0.0 { -NUDGE } else { NUDGE };
            start + length + slack > f64::from(first) && start - slack < f64::from(end)
        };
        along(self.x, self.w, rect.x, rect.right()) && along(self.y, self.h, rect.y, rect.bottom())
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Point(Xy),
    Rectangle(Area),
    /// Where it crosses itself, what is inside twice is outside.
    Polygon(Vec<Xy>),
    /// It covers the cells that it runs through.
    Line(Vec<Xy>),
}

impl Shape {
    /// `area` with corners that are quarters of an ellipse of `radii`.
    pub fn rounded(area: Area, radii: Xy) -> Self {
        const STEPS: u32 = 24;
        let inner = Area::new((area.x + radii.0, area.y + radii.1), (area.w - 2.0 * radii.0, area.h - 2.0 * radii.1));
        // The top left corner starts half a turn from the x axis.
        let points = inner.corners().into_iter().zip(2..).flat_map(|((x, y), turns)| {
            (0..=STEPS).map(move |step| {
                let (sin, cos) = (FRAC_PI_2 * (f64::from(turns) + f64::from(step) / f64::from(STEPS))).sin_cos();
                (x + radii.0 * cos, y + radii.1 * sin)
            })
        });
        Self::Polygon(points.collect())
    }

    /// The shape with `place` applied to its points. That must keep an upright rectangle upright.
    pub fn mapped(&self, place: impl Fn(Xy) -> Xy) -> Self {
        match self {
            Self::Point(point) => Self::Point(place(*point)),
            Self::Rectangle(area) => Self::Rectangle(Area::around(&area.corners().map(place))),
            Self::Polygon(points) => Self::Polygon(points.iter().copied().map(place).collect()),
            Self::Line(points) => Self::Line(points.iter().copied().map(place).collect()),
        }
    }

    /// The shape turned clockwise about the origin.
    pub fn turned(self, degrees: f64) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let (sin, cos) = degrees.to_radians().sin_cos();
        let stays_upright = (sin * cos).abs() < NUDGE;
        let (shape, sin, cos) = match self {
            shape if stays_upright => (shape, sin.round(), cos.round()),
            Self::Rectangle(area) => (Self::Polygon(area.corners().to_vec()), sin, cos),
            shape => (shape, sin, cos),
        };
        shape.mapped(|(x, y)| (x * cos - y * sin, x * sin + y * cos))
    }

    pub fn bounds(&self) -> Area {
        match self {
            Self::Point(point) => Area::new(*point, (0.0, 0.0)),
            Self::Rectangle(area) => *area,
            Self::Polygon(points) | Self::Line(points) => Area::around(points),
        }
    }

    /// Where a spawn of this shape stands. A line is a route, which it stands at the start of.
    pub fn spawn_area(&self) -> Area {
        match self {
            Self::Line(points) => Area::around(&points[..points.len().min(1)]),
            shape => shape.bounds(),
        }
    }

    /// About how many steps [`Shape::cells`] takes.
    pub fn cost(&self, map: Rect) -> usize {
        match self {
            Self::Point(_) | Self::Rectangle(_) => 1,
            Self::Polygon(points) => points.len() * self.bounds().cells().intersection(map).h as usize,
            Self::Line(points) => points.array_windows().map(|&[from, to]| steps(from, to) as usize).sum(),
        }
    }

    /// The cells of `map` that it covers. A point covers the square of `side` cells that it is in.
    pub fn cells(&self, map: Rect, side: i32) -> Vec<Rect> {
        // What lies exactly on the map's right or bottom edge belongs to the last column or row.
        let on_map = |point: Xy| {
            let Point { x, y } = cell_of(point);
            let inside = Point::new(x.min(map.right() - 1), y.min(map.bottom() - 1));
            Area::new(point, (0.0, 0.0)).reaches(map).then_some(inside)
        };
        let mut parts = match self {
            Self::Point(point) => Vec::from_iter(on_map(*point).map(|at| Rect::square(at.cell(side) * side, side))),
            Self::Rectangle(area) => vec![area.cells()],
            Self::Polygon(points) => polygon_cells(points, self.bounds().cells().intersection(map)),
            Self::Line(points) => {
                let along = points.array_windows().flat_map(|&[from, to]| points_between(from, to));
                let cells: BTreeSet<_> = along.filter_map(on_map).collect();
                cells.into_iter().map(|at| Rect::square(at, 1)).collect()
            }
        };
        parts.retain_mut(|part| {
            *part = part.intersection(map);
            !part.is_empty()
        });
        parts
    }
}

/// The runs of cells inside the polygon, in the rows of `bounds`.
fn polygon_cells(points: &[Xy], bounds: Rect) -> Vec<Rect> {
    let mut runs = Vec::new();
    for row in bounds.y..bounds.bottom() {
        let y = f64::from(row) + 0.5 + NUDGE;
        let edges = points.iter().zip(points.iter().cycle().skip(1)).filter(|(a, b)| (a.1 < y) != (b.1 < y));
        let mut crossings: Vec<_> =
            edges.map(|(a, b)| first_cell_from(a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0))).collect();
        crossings.sort_unstable();
        let inside = crossings.as_chunks().0.iter().map(|&[start, end]| Rect::new(start, row, end - start, 1));
        runs.extend(inside.filter(|run| run.overlaps(bounds) && !run.is_empty()));
    }
    runs
}

/// Into how many pieces a line is cut, so that each is at most half a cell long.
fn steps(from: Xy, to: Xy) -> i32 {
    floor(2.0 * (to.0 - from.0).abs().max((to.1 - from.1).abs())) + 1
}

/// The middle of each piece of a line. The ends are left out, so a line that ends on the grid covers no cell beyond.
fn points_between(from: Xy, to: Xy) -> impl Iterator<Item = Xy> {
    let steps = steps(from, to);
    (0..steps).map(move |step| {
        let part = (f64::from(step) + 0.5) / f64::from(steps);
        (from.0 + part * (to.0 - from.0), from.1 + part * (to.1 - from.1))
    })
}

/// How a picture is flipped and turned, in the order of these fields.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    /// Whether x and y change places.
    pub transposed: bool,
    pub flipped_x: bool,
    pub flipped_y: bool,
    /// Clockwise.
    pub degrees: f64,
}

impl Pose {
    /// Where a picture faces that was drawn with `facing`. One that states none is taken to point up, and
    /// gets a facing only if that changes.
    pub fn apply(self, facing: Option<Facing>) -> Option<Facing> {
        let Point { x, y } = facing.unwrap_or(Facing::Up).step();
        let (x, y) = if self.transposed { (y, x) } else { (x, y) };
        let step = Point::new(if self.flipped_x { -x } else { x }, if self.flipped_y { -y } else { y });
        let now = Facing::towards(step).turned((self.degrees / 90.0).round().rem_euclid(4.0) as usize);
        (facing.is_some() || now != Facing::Up).then_some(now)
    }
}
