//! The packer, judged from its files alone.

mod animated;
mod aseprite_file;
mod aseprite_frames;
mod aseprite_timeline;
mod faults;
mod inputs;
mod samples;
mod settings;

pub use aseprite_file::aseprite;

use crate::common::Scratch;
use image::{Rgba, RgbaImage, imageops};
use serde_json::Value;
use std::collections::BTreeMap;
use tankyard::graphics::atlas::Source;

/// An opaque picture in which every pixel differs from its neighbours, and from other seeds'.
pub fn sprite(width: u32, height: u32, seed: u8) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba([(x * 7) as u8, (y * 11) as u8, seed, 255]))
}

/// `picture` at (`x`, `y`) on a clear square canvas.
fn on_canvas(picture: &RgbaImage, side: u32, x: i64, y: i64) -> RgbaImage {
    let mut canvas = RgbaImage::new(side, side);
    imageops::replace(&mut canvas, picture, x, y);
    canvas
}

pub fn save(dir: &Scratch, file: &str, picture: &RgbaImage) {
    let path = dir.write(file, "");
    picture.save(path).unwrap();
}

/// Each frame of the picture file in `bytes`.
fn frames(bytes: &[u8]) -> Vec<RgbaImage> {
    decode(bytes).unwrap().frames.iter().map(|(picture, _)| picture.to_image()).collect()
}

fn decode(bytes: &[u8]) -> anyhow::Result<Source> {
    Source::decode("a.png".into(), bytes, &mut Vec::new())
}

fn refusal(bytes: &[u8]) -> String {
    format!("{:#}", decode(bytes).unwrap_err())
}

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Each frame as text: `r`, `g`, `b`, `.` for clear and `?` for any other colour, with `/` between rows.
fn shown(bytes: &[u8]) -> Vec<String> {
    let letter = |pixel: &Rgba<u8>| match pixel.0 {
        RED => 'r',
        GREEN => 'g',
        BLUE => 'b',
        [_, _, _, 0] => '.',
        _ => '?',
    };
    let text = |frame: &RgbaImage| frame.rows().map(|row| row.map(letter).collect()).collect::<Vec<String>>().join("/");
    frames(bytes).iter().map(text).collect()
}

/// The picture that `text` stands for in [`shown`]. An `h` is half-transparent blue.
fn drawn(text: &str) -> RgbaImage {
    let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| match rows[y as usize][x as usize] {
        b'r' => Rgba(RED),
        b'g' => Rgba(GREEN),
        b'b' => Rgba(BLUE),
        b'h' => Rgba([0, 0, 255, 128]),
        _ => Rgba([0; 4]),
    })
}

/// Every file directly in `folder`.
pub fn files(dir: &Scratch, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let paths = dir.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read(path).unwrap())).collect()
}

/// The JSON files of an atlas, each with its page.
struct Packed(Vec<(Value, RgbaImage)>);

/// Packs the folder `in` to `out`.
fn pack(dir: &Scratch, options: &[&str]) -> Packed {
    dir.ok(&[&["atlas", "in", "-o", "out"], options].concat());
    Packed::read(dir, "out")
}

impl Packed {
    fn read(dir: &Scratch, folder: &str) -> Self {
        let table = |name: &str| serde_json::from_str::<Value>(&dir.read(&format!("{folder}/{name}"))).unwrap();
        let first = table("atlas.json");
        let others = first["meta"]["related_multi_packs"].as_array().cloned().unwrap_or_default();
        let tables = [first].into_iter().chain(others.iter().map(|name| table(name.as_str().unwrap())));
        let page =
            |table: &Value| image::open(dir.path(folder).join(table["meta"]["image"].as_str().unwrap())).unwrap();
        Self(tables.map(|table| (table.clone(), page(&table).into_rgba8())).collect())
    }

    fn keys(&self) -> Vec<&str> {
        self.0.iter().flat_map(|(table, _)| table["frames"].as_object().unwrap().keys().map(String::as_str)).collect()
    }

    fn frame(&self, key: &str) -> (&Value, &RgbaImage) {
        let found = self.0.iter().find_map(|(table, page)| Some((table["frames"].get(key)?, page)));
        found.unwrap_or_else(|| panic!("{key} is not packed"))
    }

    /// The left, top, width and height that `key` takes on its page.
    fn place(&self, key: &str) -> [u32; 4] {
        let (frame, _) = self.frame(key);
        let names = if frame["rotated"] == true { ["x", "y", "h", "w"] } else { ["x", "y", "w", "h"] };
        names.map(|name| frame["frame"][name].as_u64().unwrap() as u32)
    }

    fn rebuild(&self, key: &str) -> RgbaImage {
        let ((frame, page), [x, y, width, height]) = (self.frame(key), self.place(key));
        let stored = imageops::crop_imm(page, x, y, width, height).to_image();
        let part = if frame["rotated"] == true { imageops::rotate270(&stored) } else { stored };
        let number = |field: &str, name: &str| frame[field][name].as_i64().unwrap();
        let mut canvas = RgbaImage::new(number("sourceSize", "w") as u32, number("sourceSize", "h") as u32);
        imageops::replace(&mut canvas, &part, number("spriteSourceSize", "x"), number("spriteSourceSize", "y"));
        canvas
    }

    fn animation(&self, name: &str) -> Vec<&str> {
        let steps = self.0.iter().find_map(|(table, _)| table["animations"][name].as_array());
        steps.into_iter().flatten().map(|key| key.as_str().unwrap()).collect()
    }
}
