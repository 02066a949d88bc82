//! Draws scenes with egui. It knows sprites and pixels, and no rule of the game.

use super::theme::marks;
use crate::graphics::art::Art;
use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, TextureFilter, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use std::sync::Arc;
use tankyard_runtime::{Cell, Draw, Ground, Phase, Point, Rect, Scene, Sprite, TILE, Tile};

/// Below this many screen pixels to one of the art, terrain is drawn as one colour a quarter.
pub const OVERVIEW_ZOOM: f32 = 0.375;
/// At zooms such as 1.5, pixel centres fall on texel edges. This much of a texel breaks every such
/// tie the same way, so that all tiles look alike.
const TEXEL_BIAS: f32 = 1.0 / 64.0;
const PIXEL_ART: TextureOptions = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

/// Where the map lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The map's top left, on a whole screen pixel.
    origin: Pos2,
    /// Screen pixels to one of the art.
    pub zoom: f32,
    pixels_per_point: f32,
}

impl Placement {
    pub fn new(origin: Pos2, zoom: f32, pixels_per_point: f32) -> Self {
        Self { origin: (origin * pixels_per_point).round() / pixels_per_point, zoom, pixels_per_point }
    }

    /// `size` map pixels in the middle of `rect`, at the largest half-step zoom that fits.
    pub fn within(rect: egui::Rect, size: Vec2, pixels_per_point: f32) -> Self {
        let most = (rect.size() / size).min_elem() * pixels_per_point + 0.001;
        let zoom = if most >= 0.5 { (most * 2.0).floor() / 2.0 } else { most };
        Self::new(rect.center() - size * zoom / pixels_per_point / 2.0, zoom, pixels_per_point)
    }

    /// Points to one pixel of the art.
    pub fn scale(&self) -> f32 {
        self.zoom / self.pixels_per_point
    }

    pub fn pos(&self, pixel: Point) -> Pos2 {
        self.origin + (vec2(pixel.x as f32, pixel.y as f32) * self.zoom).round() / self.pixels_per_point
    }

    pub fn rect(&self, area: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.pos(area.origin()), self.pos(Point::new(area.right(), area.bottom())))
    }

    /// The map position under `pos`, with its fraction.
    pub fn exact(&self, pos: Pos2) -> Vec2 {
        (pos - self.origin) / self.scale()
    }

    pub fn pixel(&self, pos: Pos2) -> Point {
        let at = self.exact(pos).floor();
        Point::new(at.x as i32, at.y as i32)
    }

    /// The map pixels that `rect` shows.
    pub fn view(&self, rect: egui::Rect) -> Rect {
        Rect::square(self.pixel(rect.min), 1).union(Rect::square(self.pixel(rect.max), 1))
    }
}

/// An [`Art`] on the graphics card.
pub struct Textures {
    pub art: Arc<Art>,
    pages: Vec<TextureHandle>,
    /// The mean colour of each tile.
    colours: Vec<Color32>,
}

impl Textures {
    pub fn new(ctx: &Context, art: Arc<Art>) -> Self {
        let colours = Tile::ALL.iter().map(|tile| mean_colour(&art, tile.info().sprite)).collect();
        Self { pages: art.pages.iter().map(|page| upload(ctx, page)).collect(), colours, art }
    }

    /// The mean colour of each tile, where open ground is drawn as `floor`.
    pub fn colours(&self, floor: Sprite) -> Vec<Color32> {
        let mut colours = self.colours.clone();
        if floor != Sprite::Grass {
            colours[Tile::Grass as usize] = mean_colour(&self.art, floor);
        }
        colours
    }

    /// Paints whatever `draws` hands to its argument, in order.
    pub fn paint(
        &self,
        painter: &Painter,
        placement: Placement,
        tint: Color32,
        draws: impl FnOnce(&mut dyn FnMut(Draw)),
    ) {
        let (mut mesh, scale) = (Mesh::default(), placement.scale());
        draws(&mut |draw| {
            let Some(quad) = self.art.sheet.quad(&draw) else { return };
            let page = &self.pages[quad.page];
            if mesh.texture_id != page.id() {
                painter.add(std::mem::replace(&mut mesh, Mesh::with_texture(page.id())));
            }
            let turn =
                if quad.angle == 0 { Rot2::IDENTITY } else { Rot2::from_angle(f32::from(quad.angle).to_radians()) };
            let (pivot, texel) = (placement.pos(quad.pivot), Vec2::splat(1.0) / page.resolution_vec2());
            let (target, source) = (corners(quad.target.moved(quad.pivot * -1)), corners(quad.source));
            let first = mesh.vertices.len() as u32;
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            mesh.vertices.extend((0..4).map(|corner| Vertex {
                pos: pivot + turn * target[corner] * scale,
                uv: ((source[(corner + usize::from(quad.rotated)) % 4] + Vec2::splat(TEXEL_BIAS)) * texel).to_pos2(),
                color: tint,
            }));
        });
        painter.add(mesh);
    }

    /// Paints the part of `scene` in the pixel rectangle `view`.
    pub fn scene(&self, painter: &Painter, placement: Placement, tint: Color32, scene: &Scene, view: Rect) {
        self.paint(painter, placement, tint, |each| scene.draw(view, each));
    }

    /// Paints `sprite` in the middle of `rect`.
    pub fn sprite(&self, painter: &Painter, rect: egui::Rect, sprite: Sprite) {
        let placement = Placement::within(rect, Vec2::splat(TILE as f32), painter.pixels_per_point());
        self.paint(painter, placement, Color32::WHITE, |each| each(Draw::new(0, sprite, Point::default())));
    }

    /// Adds `sprite` to a layout.
    pub fn show(&self, ui: &mut egui::Ui, sprite: Sprite) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(TILE as f32), egui::Sense::hover());
        self.sprite(ui.painter(), rect, sprite);
        response
    }
}

/// Puts `image` on the graphics card, scaled down if it is larger than that takes.
pub fn upload(ctx: &Context, image: &image::RgbaImage) -> TextureHandle {
    let (most, side) = (ctx.input(|input| input.max_texture_side) as u64, image.width().max(image.height()));
    if u64::from(side) > most {
        let shrunk = |length: u32| (u64::from(length) * most / u64::from(side)).max(1) as u32;
        return upload(ctx, &image::imageops::thumbnail(image, shrunk(image.width()), shrunk(image.height())));
    }
    let size = [image.width() as usize, image.height() as usize];
    ctx.load_texture("picture", ColorImage::from_rgba_unmultiplied(size, image), PIXEL_ART)
}

/// Fills `rect` with the squares that stand for clear pixels.
pub fn chequer(ui: &egui::Ui, rect: egui::Rect) {
    const SQUARE: f32 = 8.0;
    let [dark, light] = marks::CLEAR;
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(rect, dark);
    let squares = (rect.size() / SQUARE).ceil();
    for at in Rect::new(0, 0, squares.x as i32, squares.y as i32).points().filter(|at| (at.x + at.y) % 2 == 0) {
        let square = egui::Rect::from_min_size(rect.min + vec2(at.x as f32, at.y as f32) * SQUARE, Vec2::splat(SQUARE));
        mesh.add_colored_rect(square.intersect(rect), light);
    }
    ui.painter().add(mesh);
}

/// Clockwise from the top left.
fn corners(rect: Rect) -> [Vec2; 4] {
    let (left, top, right, bottom) = (rect.x as f32, rect.y as f32, rect.right() as f32, rect.bottom() as f32);
    [vec2(left, top), vec2(right, top), vec2(right, bottom), vec2(left, bottom)]
}

fn mean_colour(art: &Art, sprite: Sprite) -> Color32 {
    let Some(frame) = art.sheet.frame(sprite, Phase::Step(0)) else { return marks::DARK };
    let (page, (width, height)) = (&art.pages[frame.page as usize], frame.stored_size());
    let (mut sum, mut weight) = ([0u64; 3], 0);
    for at in Rect::new(frame.at.0 as i32, frame.at.1 as i32, width as i32, height as i32).points() {
        let [r, g, b, a] = page.get_pixel(at.x as u32, at.y as u32).0.map(u64::from);
        (sum, weight) = ([sum[0] + r * a, sum[1] + g * a, sum[2] + b * a], weight + a);
    }
    let [r, g, b] = sum.map(|channel| (channel / weight.max(1)) as u8);
    Color32::from_rgb(r, g, b)
}

/// Terrain as a texture of one pixel a quarter, for maps seen from far away. Only the rows that
/// changed are sent to the graphics card again.
#[derive(Default)]
pub struct Overview {
    shown: Vec<Vec<Cell>>,
    colours: Vec<Color32>,
    texture: Option<TextureHandle>,
}

impl Overview {
    /// Paints the part of `scene` in `view`: in full, or as an overview if it is far away.
    pub fn scene(
        &mut self,
        painter: &Painter,
        placement: Placement,
        tint: Color32,
        scene: &Scene,
        view: Rect,
        textures: &Textures,
    ) {
        if placement.zoom >= OVERVIEW_ZOOM {
            return textures.scene(painter, placement, tint, scene, view);
        }
        self.paint(painter, placement.rect(scene.bounds()), tint, &scene.ground, textures);
        textures.paint(painter, placement, tint, |each| {
            for &draw in scene.sprites.iter().chain(&scene.above) {
                each(draw);
            }
        });
    }

    pub fn paint(&mut self, painter: &Painter, rect: egui::Rect, tint: Color32, ground: &Ground, textures: &Textures) {
        let size = [ground.bounds().w as usize, ground.bounds().h as usize];
        let colours = textures.colours(ground.floor());
        if self.colours != colours || self.texture.as_ref().is_none_or(|texture| texture.resolution() != size) {
            *self = Self { shown: vec![Vec::new(); size[1]], colours, texture: None };
        }
        let blank = || painter.ctx().load_texture("overview", ColorImage::filled(size, marks::DARK), PIXEL_ART);
        let texture = self.texture.get_or_insert_with(blank);
        for (y, (row, shown)) in ground.rows().zip(&mut self.shown).enumerate() {
            // Without an early exit the comparison is done many cells at a time.
            if row.len() != shown.len()
                || row.iter().zip(shown.iter()).fold(false, |differs, (a, b)| differs | (a.tile != b.tile))
            {
                row.clone_into(shown);
                let pixels = row.iter().map(|cell| self.colours[cell.tile as usize]).collect();
                texture.set_partial([0, y], ColorImage::new([size[0], 1], pixels), PIXEL_ART);
            }
        }
        painter.image(texture.id(), rect, WHOLE_TEXTURE, tint);
    }
}

pub const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
