//! What the lab draws on the map: a heat map, the enemies' ways to the base, and problems.

use super::balance::BalanceTab;
use super::checks::ChecksTab;
use super::legend::{Key, Legend};
use super::tone::Tone;
use crate::analysis::balance::{Heat, Rating};
use crate::analysis::check::{FiringLane, Problem, Route};
use crate::edit::commands::Overlay;
use crate::edit::lab::Results;
use crate::ui::badges::{badge, outline};
use crate::ui::meters::STALE;
use crate::ui::painter::{Placement, WHOLE_TEXTURE};
use crate::ui::theme::marks;
use egui::{
    Color32, ColorImage, Id, Mesh, Painter, Role, Sense, Shape, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo,
};
use std::sync::{Arc, Weak};
use tankyard_runtime::{Point, QUARTER, Skill};

const ROUTE: Color32 = marks::AXIS;
/// Lanes keep clear of a heat map's colours, since the two are read together.
const OPEN_LANE: Color32 = marks::LIGHT;
const COVERED_LANE: Color32 = marks::SEATS[1];
/// More routes or lanes than this would only hide the map, and slow its frames.
const MOST_WAYS: usize = 96;
/// A problem of up to this many quarters tells its sentence anywhere on it; a larger one, on its badge.
const SMALL_PROBLEM: i32 = 16;

/// A heat map on the graphics card, and what it is of.
struct HeatPicture {
    rating: Weak<Rating>,
    shows: (Heat, Option<Skill>),
    texture: TextureHandle,
}

/// What the designer has picked out, in the lab's tabs and on the map.
pub struct Highlights<'a> {
    pub checks: &'a ChecksTab,
    pub balance: &'a BalanceTab,
    /// The map pixel that is pointed at.
    pub pointer: Option<Point>,
    /// Whether a stroke is in progress, which tooltips would get in the way of.
    pub is_painting: bool,
}

#[derive(Default)]
pub struct Marks {
    heat_picture: Option<HeatPicture>,
}

impl Marks {
    /// Paints the marks, and adds their keys to `legend`.
    pub fn paint(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        placement: Placement,
        results: Results,
        highlights: &Highlights,
        legend: &mut Legend,
    ) {
        self.heat_map(painter, placement, results, highlights, legend);
        if let Some((found, fresh)) = results.findings() {
            let mut painter = painter.clone();
            painter.multiply_opacity(if fresh { 1.0 } else { STALE });
            let ways = found.ways.as_ref().filter(|_| !results.map().mode.is_contest());
            if let Some(ways) = ways.filter(|_| results.settings.shows(Overlay::FiringLanes)) {
                lanes(&painter, placement, &ways.lanes, legend);
            }
            if let Some(ways) = ways.filter(|_| results.settings.shows(Overlay::Routes)) {
                routes(&painter, placement, &ways.routes, legend);
            }
            // The most pressing come first, and belong on top.
            for (index, problem) in found.problems.iter().enumerate().rev() {
                let lit = [highlights.checks.chosen, highlights.checks.pointed].contains(&problem.area);
                if lit || results.settings.shows(Overlay::Problems) {
                    marker(
                        ui,
                        &painter,
                        placement,
                        problem,
                        lit,
                        (!highlights.is_painting).then(|| Id::unique(("marker", index))),
                    );
                }
            }
        }
    }

    fn heat_map(
        &mut self,
        painter: &Painter,
        placement: Placement,
        results: Results,
        highlights: &Highlights,
        legend: &mut Legend,
    ) {
        let shown = highlights.balance.heat.filter(|heat| results.settings.bots && heat.applies_to(results.map()));
        let Some(heat) = shown else { return };
        let (bounds, skill) = (results.map().terrain.bounds(), highlights.balance.skill);
        let Some((rating, fresh)) = results.rating().filter(|(rating, _)| rating.overall.heat(heat).bounds() == bounds)
        else {
            return legend.add([Key::Text(format!("{}: {}", heat.label(), results.bots_state().0))]);
        };
        let tally = rating.tally(skill);
        let (counts, weak) = (tally.heat(heat), Arc::downgrade(rating));
        self.heat_picture.take_if(|picture| picture.shows != (heat, skill) || !picture.rating.ptr_eq(&weak));
        let picture = self.heat_picture.get_or_insert_with(|| {
            let pixels = counts.pixels().map(|[r, g, b, a]| Color32::from_rgba_unmultiplied(r, g, b, a)).collect();
            let image = ColorImage::new([bounds.w as usize, bounds.h as usize], pixels);
            let texture = painter.ctx().load_texture("heat", image, TextureOptions::LINEAR);
            HeatPicture { rating: weak, shows: (heat, skill), texture }
        });
        let rect = placement.rect(bounds * QUARTER);
        painter.rect_filled(rect, 0, marks::SHADE.gamma_multiply(0.35));
        painter.image(
            picture.texture.id(),
            rect,
            WHOLE_TEXTURE,
            Color32::WHITE.gamma_multiply(if fresh { 0.8 } else { STALE }),
        );

        let whose = skill.map_or("bots".to_owned(), |skill| format!("{} bot", skill.name()));
        let title = Key::Text(format!("{} ({whose}{})", heat.label(), if fresh { "" } else { ", out of date" }));
        let level = highlights.pointer.map(|at| counts.count(at.cell(QUARTER)) as f32 / counts.peak() as f32);
        match counts.peak() {
            0 => legend.add([title, Key::Text("none".to_owned())]),
            peak => legend.add([
                title,
                Key::Text(" 0".to_owned()),
                Key::Ramp(level),
                Key::Text(heat.describe(peak, tally.played())),
            ]),
        }
    }
}

/// Outlines the place of `problem`. With a `tooltip` id, pointing at it tells its sentence.
fn marker(ui: &Ui, painter: &Painter, placement: Placement, problem: &Problem, lit: bool, tooltip: Option<Id>) {
    let Some(area) = problem.area else { return };
    let (rect, tone) = (placement.rect(area * QUARTER), Tone::of(problem));
    let colour = if problem.is_error() { marks::ENEMY } else { marks::WARNING };
    if lit {
        painter.rect_filled(rect, 0, colour.gamma_multiply(0.3));
        outline(painter, rect.expand(4.0), marks::LIGHT);
    }
    outline(painter, rect, colour);
    let at = (rect.min + Vec2::splat(3.0)).max(placement.pos(Point::default()) + Vec2::splat(9.0));
    badge(painter, at, tone.icon(), colour);

    let disc = egui::Rect::from_center_size(at, Vec2::splat(18.0));
    let target = if area.w * area.h <= SMALL_PROBLEM { disc.union(rect) } else { disc };
    if let Some(id) = tooltip.filter(|_| target.intersects(painter.clip_rect())) {
        let response = ui.interact(target.intersect(painter.clip_rect()), id, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Marker: {}", problem.code.name())));
        response.on_hover_text(&problem.message);
    }
}

fn lanes(painter: &Painter, placement: Placement, lanes: &[FiringLane], legend: &mut Legend) {
    let mut mesh = Mesh::default();
    let shown = lanes.iter().filter(|lane| placement.rect(lane.area * QUARTER).intersects(painter.clip_rect()));
    for lane in shown.take(MOST_WAYS) {
        mesh.add_colored_rect(placement.rect(lane.area * QUARTER), COVERED_LANE.gamma_multiply(0.25));
        if !lane.open.is_empty() {
            mesh.add_colored_rect(placement.rect(lane.open * QUARTER), OPEN_LANE.gamma_multiply(0.5));
        }
    }
    painter.add(mesh);
    if lanes.is_empty() {
        return legend.add([Key::Text("No firing lanes".to_owned())]);
    }
    let keys = [(OPEN_LANE, "Clear shot"), (COVERED_LANE, "Through brick")];
    legend.add(keys.into_iter().flat_map(|(colour, text)| [Key::Swatch(colour), Key::Text(text.to_owned())]));
}

fn routes(painter: &Painter, placement: Placement, routes: &[Route], legend: &mut Legend) {
    // Every edge first, so that routes which join read as one line.
    for (width, colour) in [(5.0, marks::DARK), (2.5, ROUTE)] {
        for route in routes.iter().take(MOST_WAYS) {
            let points: Vec<_> = route.corners.iter().map(|&corner| placement.pos(corner * QUARTER)).collect();
            painter.extend(points.last().map(|&end| Shape::circle_filled(end, 3.0 + width / 2.0, colour)));
            painter.line(points, (width, colour));
        }
    }
    match routes.iter().map(|route| route.length).min() {
        Some(quarters) => {
            legend.add([Key::Swatch(ROUTE), Key::Text(format!("Shortest route {} tiles", f64::from(quarters) / 2.0))])
        }
        None => legend.add([Key::Text("No route to a base".to_owned())]),
    }
}
