//! The terrain as a Tiled tileset.

use super::output::{Property, XML_DECLARATION, json_properties, xml_properties};
use crate::files::formats::Cell;
use crate::graphics::art::Art;
use anyhow::Result;
use image::{GenericImage, ImageFormat, RgbaImage};
use quick_xml::escape::escape;
use serde_json::{Value, json};
use tankyard_runtime::{Point, QUARTER, TILE, Tile};

/// Each tile's edge is repeated this many pixels outwards, so that an engine's filtering cannot bleed.
const EXTRUDE: u32 = 1;
const COLUMNS: u32 = Tile::ALL.len() as u32;

/// A tile for each kind of terrain, in the order of their numbers and with their names as types.
/// At a quarter a cell, there is a row of them for each corner. The later frames of animations follow,
/// so no skin changes the ids of these.
#[derive(Clone, Copy, Debug)]
pub struct Tileset(pub Cell);

/// One tile of a tileset.
struct Entry {
    tile: Tile,
    /// Which quarter of the sprite it shows, row by row.
    corner: u32,
    frame: usize,
    /// The id and the milliseconds of each frame, if it starts an animation.
    animation: Vec<(usize, u32)>,
}

impl Entry {
    /// What an engine needs to play the terrain. Many look for `collides`.
    fn properties(&self) -> Vec<Property> {
        let info = self.tile.info();
        let flags = [
            ("blocks_bullets", info.blocks_bullets),
            ("blocks_tanks", info.blocks_tanks),
            ("canopy", info.canopy),
            ("collides", info.blocks_tanks),
        ];
        flags.into_iter().map(|(name, value)| (name, value.into())).collect()
    }
}

impl Tileset {
    /// The side of a cell, in pixels.
    pub const fn side(self) -> u32 {
        (self.0.side() * QUARTER) as u32
    }

    /// The id that shows `tile` in the cell `at`.
    pub fn id(self, tile: Tile, at: Point) -> u32 {
        let corner = if self.0 == Cell::Quarter { at.x % 2 + at.y % 2 * 2 } else { 0 };
        corner as u32 * COLUMNS + tile as u32
    }

    /// The usual name of its files, without an extension.
    pub fn name(self) -> String {
        format!("tankyard-{}s", self.0.name())
    }

    /// Its tiles, by id.
    fn entries(self, art: &Art) -> Vec<Entry> {
        let corners = (TILE as u32 / self.side()).pow(2);
        let still = |corner, tile, frame| Entry { tile, corner, frame, animation: Vec::new() };
        let mut entries: Vec<_> =
            (0..corners).flat_map(|corner| Tile::ALL.iter().map(move |&tile| still(corner, tile, 0))).collect();
        for id in 0..entries.len() {
            let Entry { tile, corner, .. } = entries[id];
            let frames = art.frames(tile.info().sprite);
            if frames.len() > 1 {
                let ids = std::iter::once(id).chain(entries.len()..);
                entries[id].animation = ids.zip(frames.iter().map(|&(_, milliseconds)| milliseconds)).collect();
                entries.extend((1..frames.len()).map(|frame| still(corner, tile, frame)));
            }
        }
        entries
    }

    /// The size of the picture of `entries`, and how many tiles fit in it.
    fn measure(self, entries: &[Entry]) -> (u32, u32, u32) {
        let (step, rows) = (self.side() + 2 * EXTRUDE, (entries.len() as u32).div_ceil(COLUMNS));
        (COLUMNS * step, rows * step, COLUMNS * rows)
    }

    /// The PNG file of its picture. A canopy is only its leaves, to be drawn over the ground and the tanks.
    pub fn png(self, art: &Art) -> Result<Vec<u8>> {
        let (entries, side) = (self.entries(art), self.side());
        let ((width, height, _), step) = (self.measure(&entries), side + 2 * EXTRUDE);
        let inside = |pixel: u32| pixel.saturating_sub(EXTRUDE).min(side - 1);
        let mut picture = RgbaImage::new(width, height);
        for (entry, id) in entries.iter().zip(0..) {
            let Some((sprite, _)) = art.frames(entry.tile.info().sprite).get(entry.frame) else { continue };
            let (sprite, left, top) = (sprite.to_image(), entry.corner % 2 * side, entry.corner / 2 * side);
            let extruded = RgbaImage::from_fn(step, step, |x, y| sprite[(left + inside(x), top + inside(y))]);
            picture.copy_from(&extruded, id % COLUMNS * step, id / COLUMNS * step)?;
        }
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner())
    }

    /// The name and bytes of its `.tsx` file, and of its picture.
    pub fn files(self, art: &Art) -> Result<[(String, Vec<u8>); 2]> {
        let [tsx, png] = ["tsx", "png"].map(|extension| format!("{}.{extension}", self.name()));
        let text = format!("{XML_DECLARATION}{}", self.xml(art, "version=\"1.8\"", &png, ""));
        Ok([(tsx, text.into_bytes()), (png, self.png(art)?)])
    }

    /// The tileset as an element whose picture is the file `image`.
    pub(super) fn xml(self, art: &Art, first_attribute: &str, image: &str, indent: &str) -> String {
        let (entries, side) = (self.entries(art), self.side());
        let (width, height, count) = self.measure(&entries);
        let mut out = format!(
            "<tileset {first_attribute} name=\"{}\" tilewidth=\"{side}\" tileheight=\"{side}\" spacing=\"{}\" \
             margin=\"{EXTRUDE}\" tilecount=\"{count}\" columns=\"{COLUMNS}\">\n \
             <image source=\"{}\" width=\"{width}\" height=\"{height}\"/>\n",
            self.name(),
            2 * EXTRUDE,
            escape(image),
        );
        for (id, entry) in entries.iter().enumerate() {
            out += &format!(" <tile id=\"{id}\" type=\"{}\">\n", entry.tile.info().name);
            out += &xml_properties(&entry.properties(), "  ");
            if entry.tile.info().blocks_tanks {
                out += "  <objectgroup draworder=\"index\">\n";
                out += &format!("   <object id=\"1\" x=\"0\" y=\"0\" width=\"{side}\" height=\"{side}\"/>\n");
                out += "  </objectgroup>\n";
            }
            if !entry.animation.is_empty() {
                out += "  <animation>\n";
                for (id, milliseconds) in &entry.animation {
                    out += &format!("   <frame tileid=\"{id}\" duration=\"{milliseconds}\"/>\n");
                }
                out += "  </animation>\n";
            }
            out += " </tile>\n";
        }
        out += "</tileset>";
        out.lines().flat_map(|line| [indent, line, "\n"]).collect()
    }

    /// The tileset as the first of a TMJ map.
    pub(super) fn json(self, art: &Art, image: &str) -> Value {
        let (entries, side) = (self.entries(art), self.side());
        let (width, height, count) = self.measure(&entries);
        let tiles = entries.iter().enumerate().map(|(id, entry)| {
            let info = entry.tile.info();
            let mut tile = json!({ "id": id, "type": info.name, "properties": json_properties(&entry.properties()) });
            if info.blocks_tanks {
                tile["objectgroup"] = json!({
                    "type": "objectgroup", "name": "", "draworder": "index", "x": 0, "y": 0, "opacity": 1, "visible": true,
                    "objects": [{
                        "id": 1, "name": "", "type": "", "x": 0, "y": 0, "width": side, "height": side, "rotation": 0,
                        "visible": true,
                    }],
                });
            }
            if !entry.animation.is_empty() {
                let frames = entry.animation.iter().map(|(id, duration)| json!({ "tileid": id, "duration": duration }));
                tile["animation"] = frames.collect();
            }
            tile
        });
        json!({
            "firstgid": 1, "name": self.name(), "tilewidth": side, "tileheight": side,
            "spacing": 2 * EXTRUDE, "margin": EXTRUDE, "tilecount": count, "columns": COLUMNS,
            "image": image, "imagewidth": width, "imageheight": height, "tiles": tiles.collect::<Value>(),
        })
    }
}
