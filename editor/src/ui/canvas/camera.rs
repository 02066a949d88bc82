//! Zoom and pan.

use crate::ui::painter::{OVERVIEW_ZOOM, Placement};
use egui::{Pos2, Rect, Vec2};
use tankyard_runtime::{Point, QUARTER};

/// Screen pixels to one of the art. At each, a brick's piece is a whole number of screen pixels,
/// or the map is an overview.
const ZOOMS: [f32; 22] = [
    0.03125, 0.0625, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 3.5,
    4.0, 6.0, 8.0, 12.0,
];
const SMALLEST_PLAY_ZOOM: f32 = 0.5;
/// Room for the coordinates round a map that is zoomed to fit.
const MARGIN: f32 = 18.0;

#[derive(Default)]
pub struct Camera {
    /// Whether a map that is zoomed to fit may reach the edges, since no coordinates are drawn round it.
    pub fills_canvas: bool,
    /// The zoom and the map position in the middle of the canvas; `None` fits the map.
    chosen: Option<(f32, Vec2)>,
    /// The last frame's placement and canvas.
    last: Option<(Placement, Rect)>,
    /// During play, what was chosen before it.
    before_play: Option<Option<(f32, Vec2)>>,
}

impl Camera {
    /// Where a map of `size` pixels lies in `canvas`.
    pub fn place(&mut self, canvas: Rect, size: Vec2, pixels_per_point: f32) -> Placement {
        if let Some((_, centre)) = &mut self.chosen {
            *centre = centre.clamp(Vec2::ZERO, size);
        }
        let (zoom, centre) = self.chosen.unwrap_or_else(|| {
            let most = (canvas.shrink(if self.fills_canvas { 0.0 } else { MARGIN }).size() / size).min_elem()
                * pixels_per_point;
            let step = ZOOMS.into_iter().rfind(|&zoom| zoom <= most && zoom >= OVERVIEW_ZOOM);
            (step.unwrap_or(most.max(ZOOMS[0])), size / 2.0)
        });
        let placement = Placement::new(canvas.center() - centre * zoom / pixels_per_point, zoom, pixels_per_point);
        self.last = Some((placement, canvas));
        placement
    }

    pub fn placement(&self) -> Option<Placement> {
        self.last.map(|(placement, _)| placement)
    }

    pub fn fit(&mut self) {
        self.chosen = None;
    }

    /// Zooms in for a playtest whose tanks would be too small to drive, and goes back after it.
    pub fn follow_play(&mut self, playing: bool) {
        match (playing, self.before_play, self.present()) {
            (true, None, Some((zoom, _))) => {
                self.before_play = Some(self.chosen);
                if zoom < SMALLEST_PLAY_ZOOM {
                    self.zoom_to(1.0, None);
                }
            }
            (false, Some(chosen), _) => (self.chosen, self.before_play) = (chosen, None),
            _ => {}
        }
    }

    fn present(&self) -> Option<(f32, Vec2)> {
        self.chosen.or(self.last.map(|(placement, canvas)| (placement.zoom, placement.exact(canvas.center()))))
    }

    /// Goes `steps` along the zooms, keeping the map still under `about` or the middle.
    pub fn step(&mut self, steps: isize, about: Option<Pos2>) {
        let Some((zoom, _)) = self.present() else { return };
        let index = if steps > 0 {
            ZOOMS.partition_point(|&step| step <= zoom) as isize - 1
        } else {
            ZOOMS.partition_point(|&step| step < zoom) as isize
        };
        self.zoom_to(ZOOMS[(index + steps).clamp(0, ZOOMS.len() as isize - 1) as usize], about);
    }

    pub fn zoom_to(&mut self, zoom: f32, about: Option<Pos2>) {
        let Some(((old, centre), (placement, canvas))) = self.present().zip(self.last) else { return };
        let offset = about.map_or(Vec2::ZERO, |pos| pos - canvas.center()) * placement.zoom / placement.scale();
        self.chosen = Some((zoom, centre + offset / old - offset / zoom));
    }

    /// Drags the map by `delta` points.
    pub fn pan(&mut self, delta: Vec2) {
        if let Some(((zoom, centre), (placement, _))) = self.present().zip(self.last).filter(|_| delta != Vec2::ZERO) {
            self.chosen = Some((zoom, centre - delta / placement.scale()));
        }
    }

    /// As [`Camera::reveal`], for the start of an area given in quarters.
    pub fn reveal_quarters(&mut self, area: tankyard_runtime::Rect) {
        self.reveal((area.origin() + Point::new(1, 1)) * QUARTER);
    }

    /// Pans a zoomed map as little as it takes to show the map position `pixel`.
    pub fn reveal(&mut self, pixel: Point) {
        if let Some((placement, canvas)) = self.last.filter(|_| self.chosen.is_some()) {
            let pos = placement.pos(pixel);
            self.pan(Rect::from_center_size(canvas.center(), canvas.size() * 0.6).clamp(pos) - pos);
        }
    }
}
