//! TexturePacker's JSON, in the two forms that PixiJS and Phaser read.

use super::names::file_name;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use tankyard_runtime::{Frame, FrameTable, Page};

/// The value of `meta.app`, by which a later run knows its own files.
const APP: &str = "tankyard";
const PIXEL_FORMAT: &str = "RGBA8888";

/// Points on the canvases of frames, in pixels from the top left, by the frames' keys.
pub(super) type Pivots = HashMap<String, (i32, i32)>;

#[derive(Serialize)]
struct Size {
    w: u32,
    h: u32,
}

#[derive(Serialize)]
struct Rect {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

/// A pivot, as shares of the untrimmed width and height.
#[derive(Serialize)]
struct Anchor {
    x: f64,
    y: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<&'a str>,
    frame: Rect,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Rect,
    source_size: Size,
    /// Only where the art gives a pivot, because Phaser resets a sprite's origin to it on every change of frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: Option<Anchor>,
    /// Milliseconds, where Aseprite's own export puts them.
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<u32>,
}

#[derive(Serialize)]
struct Picture<'a> {
    image: &'a str,
    format: &'a str,
    size: Size,
    scale: u32,
}

#[derive(Serialize)]
struct Meta<'a> {
    app: &'a str,
    version: &'a str,
    #[serde(flatten)]
    picture: Option<Picture<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_multi_packs: Vec<String>,
}

type Animations<'a> = BTreeMap<&'a str, Vec<&'a str>>;

#[derive(Serialize)]
struct Hash<'a> {
    frames: BTreeMap<&'a str, Entry<'a>>,
    animations: Animations<'a>,
    meta: Meta<'a>,
}

#[derive(Serialize)]
struct Texture<'a> {
    #[serde(flatten)]
    picture: Picture<'a>,
    frames: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct MultiAtlas<'a> {
    textures: Vec<Texture<'a>>,
    animations: Animations<'a>,
    meta: Meta<'a>,
}

fn picture(page: &Page) -> Picture<'_> {
    Picture { image: &page.file, format: PIXEL_FORMAT, size: Size { w: page.size.0, h: page.size.1 }, scale: 1 }
}

fn meta(picture: Option<Picture>, related_multi_packs: Vec<String>) -> Meta {
    Meta { app: APP, version: "1.0", picture, related_multi_packs }
}

/// Each frame's page, key and entry.
fn entries<'a>(table: &'a FrameTable, pivots: &Pivots) -> impl Iterator<Item = (usize, &'a str, Entry<'a>)> {
    let durations: HashMap<&str, u32> = table.animations.values().flatten().map(|(key, ms)| (&**key, *ms)).collect();
    table.frames.iter().map(move |(key, &Frame { page, at, size: (w, h), offset, source, rotated })| {
        let anchor = |&(x, y): &(i32, i32)| Anchor {
            x: f64::from(x) / f64::from(source.0),
            y: f64::from(y) / f64::from(source.1),
        };
        let entry = Entry {
            filename: None,
            frame: Rect { x: at.0, y: at.1, w, h },
            rotated,
            trimmed: (w, h) != source,
            sprite_source_size: Rect { x: offset.0, y: offset.1, w, h },
            source_size: Size { w: source.0, h: source.1 },
            anchor: pivots.get(key).map(anchor),
            duration: durations.get(key.as_str()).copied(),
        };
        (page as usize, key.as_str(), entry)
    })
}

fn keys(steps: &[(String, u32)]) -> Vec<&str> {
    steps.iter().map(|(key, _)| key.as_str()).collect()
}

fn text(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect("plain data always serialises") + "\n"
}

/// The page that holds all the frames of an animation, if one does.
pub(super) fn page_of(table: &FrameTable, steps: &[(String, u32)]) -> Option<usize> {
    let mut pages = steps.iter().map(|(key, _)| table.frames[key].page as usize);
    pages.next().filter(|&first| pages.all(|page| page == first))
}

/// A document for each page. Only the first names the others: PixiJS hangs on pages that name each other.
pub(super) fn pixi(table: &FrameTable, pivots: &Pivots) -> Vec<String> {
    let sheet = |(index, page)| {
        let others = (1..table.pages.len()).filter(|_| index == 0).map(|other| file_name(other, "json"));
        Hash { frames: BTreeMap::new(), animations: BTreeMap::new(), meta: meta(Some(picture(page)), others.collect()) }
    };
    let mut sheets: Vec<Hash> = table.pages.iter().enumerate().map(sheet).collect();
    for (page, key, entry) in entries(table, pivots) {
        sheets[page].frames.insert(key, entry);
    }
    for (name, steps) in &table.animations {
        if let Some(page) = page_of(table, steps) {
            sheets[page].animations.insert(name, keys(steps));
        }
    }
    sheets.iter().map(text).collect()
}

/// One document for all pages.
pub(super) fn phaser(table: &FrameTable, pivots: &Pivots) -> String {
    let mut textures: Vec<_> =
        table.pages.iter().map(|page| Texture { picture: picture(page), frames: Vec::new() }).collect();
    for (page, key, entry) in entries(table, pivots) {
        textures[page].frames.push(Entry { filename: Some(key), ..entry });
    }
    let animations = table.animations.iter().map(|(name, steps)| (name.as_str(), keys(steps))).collect();
    text(&MultiAtlas { textures, animations, meta: meta(None, Vec::new()) })
}

/// If this packer wrote the document in `bytes`: how many pages it describes, and how many others it names.
pub(super) fn own_pages(bytes: &[u8]) -> Option<(usize, usize)> {
    #[derive(Deserialize)]
    struct Document {
        #[serde(default)]
        textures: Vec<IgnoredAny>,
        meta: Meta,
    }
    #[derive(Deserialize)]
    struct Meta {
        app: String,
        #[serde(default)]
        related_multi_packs: Vec<IgnoredAny>,
    }
    let Document { textures, meta } = serde_json::from_slice(bytes).ok()?;
    (meta.app == APP).then_some((textures.len().max(1), meta.related_multi_packs.len()))
}
