//! The terrain as a Tiled tileset.

use crate::files::formats::Cell;
use crate::graphics::art::Art;
use crate::graphics::render;
use anyhow::Result;
use image::{ImageFormat, RgbaImage};
use quick_xml::escape::escape;
use serde_json::{Value, json};
use tankyard_runtime::{Map, Point, QUARTER, Rect, Scene, TILE, Terrain, Tile};

/// Each tile's edge is repeated this many pixels outwards, so that an engine's filtering cannot bleed.
const EXTRUDE: u32 = 1;

/// A tile for each kind of terrain, in the order of their numbers and with their names as types.
/// At a quarter a cell, there is a row of them for each corner.
#[derive(Clone, Copy, Debug)]
pub struct Tileset(pub Cell);

impl Tileset {
    const COLUMNS: u32 = Tile::ALL.len() as u32;

    /// The side of a cell, in pixels.
    pub const fn side(self) -> u32 {
        (self.0.side() * QUARTER) as u32
    }

    /// The id that shows `tile` in the cell `at`.
    pub fn id(self, tile: Tile, at: Point) -> u32 {
        let corner = if self.0 == Cell::Quarter { at.x % 2 + at.y % 2 * 2 } else { 0 };
        corner as u32 * Self::COLUMNS + tile as u32
    }

    /// The usual name of its files, without an extension.
    pub fn name(self) -> String {
        format!("tankyard-{}s", self.0.name())
    }

    fn rows(self) -> u32 {
        (TILE as u32 / self.side()).pow(2)
    }

    fn picture_size(self) -> (u32, u32) {
        let step = self.side() + 2 * EXTRUDE;
        (Self::COLUMNS * step, self.rows() * step)
    }

    fn tiles(self) -> impl Iterator<Item = (u32, &'static str)> {
        (0..self.rows() * Self::COLUMNS).zip(Tile::ALL.iter().cycle().map(|tile| tile.info().name))
    }

    /// The PNG file of its picture. The tiles are cut from a drawn map, so they look as they do in the editor.
    pub fn png(self, art: &Art) -> Result<Vec<u8>> {
        let mut map = Map::new(Terrain::new(Tile::ALL.len(), Terrain::MIN_SIDE)?);
        Tile::ALL.iter().for_each(|&tile| map.terrain.fill(Rect::new(tile as i32, 0, 1, 1) * 2, tile));
        let drawn = render::picture(&Scene::of_map(&map), art, 1.0);

        let (side, (width, height)) = (self.side(), self.picture_size());
        let step = side + 2 * EXTRUDE;
        let inside = |pixel: u32| (pixel % step).saturating_sub(EXTRUDE).min(side - 1);
        let picture = RgbaImage::from_fn(width, height, |x, y| {
            let (tile, corner) = (x / step, y / step);
            drawn[(tile * TILE as u32 + corner % 2 * side + inside(x), corner / 2 * side + inside(y))]
        });
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner())
    }

    /// The name and bytes of its `.tsx` file, and of its picture.
    pub fn files(self, art: &Art) -> Result<[(String, Vec<u8>); 2]> {
        let [tsx, png] = ["tsx", "png"].map(|extension| format!("{}.{extension}", self.name()));
        Ok([(tsx, self.tsx(&png).into_bytes()), (png, self.png(art)?)])
    }

    /// The text of a `.tsx` file whose picture is the file `image`.
    pub fn tsx(self, image: &str) -> String {
        format!("{}{}", super::write::XML_DECLARATION, self.xml("version=\"1.8\"", image, ""))
    }

    pub(super) fn xml(self, first_attribute: &str, image: &str, indent: &str) -> String {
        let (side, (width, height), columns) = (self.side(), self.picture_size(), Self::COLUMNS);
        let mut lines = vec![
            format!(
                "<tileset {first_attribute} name=\"{}\" tilewidth=\"{side}\" tileheight=\"{side}\" spacing=\"{}\" \
                 margin=\"{EXTRUDE}\" tilecount=\"{}\" columns=\"{columns}\">",
                self.name(),
                2 * EXTRUDE,
                self.tiles().count()
            ),
            format!(" <image source=\"{}\" width=\"{width}\" height=\"{height}\"/>", escape(image)),
        ];
        lines.extend(self.tiles().map(|(id, name)| format!(" <tile id=\"{id}\" type=\"{name}\"/>")));
        lines.push("</tileset>".to_owned());
        lines.iter().flat_map(|line| [indent, line, "\n"]).collect()
    }

    /// The tileset as the first of a TMJ map.
    pub(super) fn json(self, image: &str) -> Value {
        let (width, height) = self.picture_size();
        let tiles: Vec<_> = self.tiles().map(|(id, name)| json!({ "id": id, "type": name })).collect();
        json!({
            "firstgid": 1, "name": self.name(), "tilewidth": self.side(), "tileheight": self.side(),
            "spacing": 2 * EXTRUDE, "margin": EXTRUDE, "tilecount": tiles.len(), "columns": Self::COLUMNS,
            "image": image, "imagewidth": width, "imageheight": height, "tiles": tiles,
        })
    }
}
