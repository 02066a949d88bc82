//! The map in half blocks, two dots to a character. A dot stands for many pixels, so each takes
//! a weighted mean of their colours, and every sprite gets at least one.

use super::grid::Grid;
use super::text::Style;
use crate::graphics::art::Art;
use crossterm::style::Color;
use std::collections::HashMap;
use std::sync::Arc;
use tankyard_runtime::{Phase, Point, QUARTER, Quad, Rect, Scene, TILE, Tile};

type Rgb = [u8; 3];

/// The scales to try, in dots along a tile. More would add no detail, and fewer could not be played.
const DOTS: [i32; 6] = [8, 6, 5, 4, 3, 2];
const ARROWS: [&str; 8] = ["▲", "◥", "▶", "◢", "▼", "◣", "◀", "◤"];

/// The weighted sum of the pixels under one dot.
#[derive(Clone, Copy, Default)]
struct Ink {
    colour: [u32; 3],
    weight: u32,
    pixels: i32,
}

impl Ink {
    fn add(&mut self, other: Self) {
        for channel in 0..3 {
            self.colour[channel] += other.colour[channel];
        }
        (self.weight, self.pixels) = (self.weight + other.weight, self.pixels + other.pixels);
    }

    fn sum(inks: &[(Point, Self)]) -> Self {
        let mut all = Self::default();
        for &(_, ink) in inks {
            all.add(ink);
        }
        all
    }

    fn rgb(self) -> Rgb {
        self.colour.map(|sum| (sum / self.weight.max(1)) as u8)
    }
}

/// Everything that decides which dots a sprite covers, counted from its canvas's first dot.
type Look = (usize, [i32; 6], u16, bool);

#[derive(Default)]
pub struct Field {
    pub true_colour: bool,
    art: Option<Arc<Art>>,
    dots: i32,
    looks: HashMap<Look, Vec<(Point, Ink)>>,
    centre: Option<Point>,
}

/// The nearest colour that the terminal has.
pub fn colour([r, g, b]: Rgb, true_colour: bool) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    if true_colour {
        return Color::Rgb { r, g, b };
    }
    let (least, most) = (r.min(g).min(b), r.max(g).max(b));
    if most - least < 20 {
        return Color::AnsiValue(232 + ((least / 2 + most / 2).saturating_sub(3) / 10).min(23));
    }
    // The terminal's 6x6x6 colour cube has no dark colours, and a dark green must not become black or grey.
    let level = |own: u8| {
        let nearest = (0..6).min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(own)).unwrap_or(0u8);
        if own == most { nearest.max(1) } else { nearest.min(if most < 115 && most - own > 15 { 0 } else { 5 }) }
    };
    Color::AnsiValue(16 + 36 * level(r) + 6 * level(g) + level(b))
}

fn inks(art: &Art, quad: &Quad, dots: i32, is_sprite: bool) -> Vec<(Point, Ink)> {
    let (sin, cos) = f32::from(quad.angle).to_radians().sin_cos();
    let mut inks = HashMap::<(i32, i32), Ink>::new();
    for at in quad.target.points() {
        let own = at - quad.target.origin();
        let from = quad.source.origin() + if quad.rotated { Point::new(quad.target.h - 1 - own.y, own.x) } else { own };
        let [r, g, b, 128..=255] = art.pages[quad.page].get_pixel(from.x as u32, from.y as u32).0 else { continue };
        let (x, y) = ((at.x - quad.pivot.x) as f32 + 0.5, (at.y - quad.pivot.y) as f32 + 0.5);
        let dot = |turned: f32| ((turned / TILE as f32 + 0.5) * dots as f32).floor() as i32;
        // A sprite's bright and coloured pixels count most, or its dark border would make it look brown.
        let (least, most) = (u32::from(r.min(g).min(b)), u32::from(r.max(g).max(b)));
        let weight = if is_sprite { 1 + (2 * most - least).pow(2) / 256 } else { 1 };
        let ink = Ink { colour: [r, g, b].map(|channel| u32::from(channel) * weight), weight, pixels: 1 };
        inks.entry((dot(x * cos - y * sin), dot(x * sin + y * cos))).or_default().add(ink);
    }
    let mut inks: Vec<_> = inks.into_iter().map(|((x, y), ink)| (Point::new(x, y), ink)).collect();
    inks.sort_by_key(|(at, ink)| (-ink.pixels, at.y, at.x));
    let covers = |ink: &Ink| 2 * ink.pixels * dots * dots >= TILE * TILE;
    let covered = inks.iter().filter(|(_, ink)| covers(ink)).count();
    // Terrain that is mostly shot away, or a thin overlay, is better left out than drawn solid.
    let is_small = quad.target.w.max(quad.target.h) <= TILE / 2;
    inks.truncate(covered.max(usize::from(is_sprite && is_small)));
    if !is_sprite {
        // One colour to a piece of terrain: its texture would be noise at this size.
        let all = Ink::sum(&inks);
        for (_, ink) in &mut inks {
            *ink = all;
        }
    }
    inks
}

impl Field {
    pub fn new(true_colour: bool) -> Self {
        Self { true_colour, ..Self::default() }
    }

    /// The dots along a tile in `room`, and the columns and rows that the map then takes.
    pub fn fit(scene: &Scene, room: Rect) -> (i32, i32, i32) {
        let (tiles, width, height) = (scene.bounds().cells(TILE), room.w, 2 * room.h);
        let dots = DOTS.into_iter().find(|dots| tiles.w * dots <= width && tiles.h * dots <= height).unwrap_or(3);
        (dots, (tiles.w * dots).min(width), ((tiles.h * dots).min(height) + 1) / 2)
    }

    /// Draws `scene` in `area`. Where the map is larger, the view follows `focus`.
    pub fn draw(&mut self, scene: &Scene, art: &Arc<Art>, focus: Option<Point>, dots: i32, area: Rect, out: &mut Grid) {
        if dots != self.dots || self.looks.len() > 20_000 || !self.art.as_ref().is_some_and(|own| Arc::ptr_eq(own, art))
        {
            (self.dots, self.art, self.looks) = (dots, Some(art.clone()), HashMap::new());
        }
        let map = scene.bounds().cells(TILE) * dots;
        let to_dots = |pixels: Point| (pixels * dots + Point::new(TILE / 2, TILE / 2)).cell(TILE);
        self.centre = focus.or(self.centre);
        let centre = self.centre.map_or(Point::new(map.w / 2, map.h / 2), |at| at.cell(TILE) * dots);
        let (width, height) = (area.w, 2 * area.h);
        let start = |centre: i32, own: i32, map: i32| centre.saturating_sub(own / 2).min(map - own).max(0);
        let view = Rect::new(start(centre.x, width, map.w), start(centre.y, height, map.h), width, height);

        let mut picture = vec![[0; 3]; (width * height) as usize];
        let mut arrows = HashMap::new();
        let index = |dot: Point| view.contains(dot).then(|| ((dot.y - view.y) * width + dot.x - view.x) as usize);
        let character = |index: usize| (index % width as usize, index / width as usize / 2);
        scene.draw(view.cells(dots) * TILE, |mut draw| {
            let tile = Tile::ALL.iter().map(|tile| tile.info()).find(|tile| tile.sprite == draw.sprite);
            let is_sprite = draw.id != 0 || (tile.is_none() && draw.sprite != scene.ground.floor());
            draw.phase = if is_sprite { draw.phase } else { Phase::Step(0) };
            let Some(quad) = art.sheet.quad(&draw) else { return };
            let (Rect { x, y, w, h }, offset) = (quad.source, quad.target.origin() - draw.at);
            let look = (quad.page, [x, y, w, h, offset.x, offset.y], quad.angle, is_sprite);
            let inks = self.looks.entry(look).or_insert_with(|| inks(art, &quad, dots, is_sprite));
            let corner = to_dots(draw.at);
            for (index, ink) in inks.iter().filter_map(|&(at, ink)| Some((index(corner + at)?, ink))) {
                // Leaves are dappled, since their mean colour is too near the ground's.
                let is_lit = tile.is_some_and(|tile| tile.canopy)
                    && (index % width as usize + index / width as usize).is_multiple_of(2);
                picture[index] = ink.rgb().map(|own| if is_lit { own.saturating_add(own / 2) } else { own });
                if !is_sprite {
                    arrows.remove(&character(index));
                }
            }
            // A small, still sprite such as a trail fills its quarter. Otherwise a line of them would have gaps.
            let fills = is_sprite && draw.id == 0 && quad.target.w.max(quad.target.h) <= QUARTER;
            if let Some((_, ink)) = inks.first().filter(|_| fills) {
                let [from, to] = [-1, 1].map(|side| to_dots(quad.pivot + Point::new(side, side) * (QUARTER / 2)));
                let quarter = Rect::new(from.x, from.y, to.x - from.x, to.y - from.y);
                for index in quarter.points().filter_map(index) {
                    picture[index] = ink.rgb();
                }
            }
            // A few dots cannot show which way a vehicle faces, so it gets an arrow.
            let is_vehicle = matches!(draw.phase, Phase::Step(_)) && 2 * inks.len() as i32 > dots * dots;
            if draw.id != 0 && (is_vehicle || draw.sprite.seat().is_some()) {
                let (arrow, all) = (ARROWS[(usize::from(draw.angle) + 22) / 45 % 8], Ink::sum(inks));
                arrows.extend(
                    index(corner + Point::new(dots / 2, dots / 2)).map(|at| (character(at), (arrow, all.rgb()))),
                );
            }
        });

        for at in area.points() {
            let (x, y) = ((at.x - area.x) as usize, (at.y - area.y) as usize);
            let dot = |row: usize| picture[row * width as usize + x];
            let (symbol, front, back) = match arrows.get(&(x, y)) {
                Some(&(arrow, body)) => (arrow, [0; 3], body),
                None => ("▀", dot(2 * y), dot(2 * y + 1)),
            };
            // Many fonts leave a hairline round a half block, which a space does not have.
            let symbol = if front == back { " " } else { symbol };
            let (front, back) = (colour(front, self.true_colour), colour(back, self.true_colour));
            out.set(at, symbol, Style { colour: front, background: back, bold: false });
        }
    }
}
