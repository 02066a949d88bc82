//! The tiles of a map's tilesets: what each is called, and where Tiled draws it.

use super::node::Node;
use super::project::Types;
use crate::files::formats::grid::GID_MASK;
use crate::files::formats::kind::{Kind, Picture};
use crate::files::formats::shape::{Area, Pose, Xy};
use crate::files::formats::{labels, linked, names};
use anyhow::Result;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A tileset, as it was read.
#[derive(Default)]
pub struct Source {
    /// Its attributes, without its tiles.
    node: Node,
    /// Each tile that has an element, with the size of its own picture once that is needed.
    tiles: HashMap<u32, (Node, OnceCell<Option<Xy>>)>,
    /// How far its tiles are drawn from their places, in pixels.
    offset: Xy,
    folder: PathBuf,
    label: String,
}

impl Source {
    pub fn new(mut node: Node, folder: &Path) -> Result<Rc<Self>> {
        let offset = node.children_named("tileoffset").next().map(|offset| offset.pair("x", "y")).transpose()?;
        let tiles = std::mem::take(&mut node.children).into_iter().filter(|child| child.name == "tile");
        // A tile without an id is from JSON older than Tiled 1.2, whose names are not read.
        let tiles = tiles.filter(|tile| tile.get("id").is_some());
        let tiles = tiles.map(|tile| Ok((tile.required("id")?, (tile, OnceCell::new())))).collect::<Result<_>>()?;
        let label = format!("{:?}", names::shortened(node.get("name").unwrap_or_default()));
        Ok(Rc::new(Self { node, tiles, offset: offset.unwrap_or_default(), folder: folder.to_owned(), label }))
    }

    pub fn missing(path: &Path) -> Rc<Self> {
        Rc::new(Self { label: format!("the missing tileset {}", path.display()), ..Self::default() })
    }
}

/// The tilesets of a map or a template, by their first gid.
pub struct Tilesets(pub BTreeMap<u32, Rc<Source>>);

impl Tilesets {
    pub fn tile(&self, gid: u32) -> Tile<'_> {
        let found = self.0.range(..=gid & GID_MASK).next_back();
        let (set, index) = found.map_or((None, 0), |(first, set)| (Some(&**set), (gid & GID_MASK) - first));
        Tile { gid, set, index }
    }

    /// The gid that `tile` has in these tilesets, if they hold it.
    pub fn gid_of(&self, tile: Tile) -> Option<u32> {
        let (first, _) = self.0.iter().find(|(_, set)| tile.set.is_some_and(|own| std::ptr::eq(own, &***set)))?;
        first.checked_add(tile.index)
    }
}

/// What a gid stands for.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    /// With its flip flags.
    gid: u32,
    set: Option<&'a Source>,
    index: u32,
}

fn number(node: &Node, name: &str) -> Option<u32> {
    node.number(name).ok().flatten()
}

/// Two lengths, unless either is missing or 0.
fn size(node: &Node, width: &str, height: &str) -> Option<Xy> {
    let length = |name| number(node, name).filter(|&length| length > 0).map(f64::from);
    length(width).zip(length(height))
}

impl<'a> Tile<'a> {
    pub fn node(self) -> Option<&'a Node> {
        self.set?.tiles.get(&self.index).map(|(node, _)| node)
    }

    /// An attribute of its tileset.
    pub fn setting(self, name: &str) -> Option<&'a str> {
        self.set?.node.get(name)
    }

    /// In a collection of pictures, a tile's file is its name too.
    pub fn file_name(self) -> Option<&'a str> {
        let file = self.node()?.get("image")?;
        Path::new(file.rsplit('\\').next()?).file_stem()?.to_str()
    }

    /// Its flips.
    pub fn pose(self) -> Pose {
        let flag = |bit: u32| self.gid >> bit & 1 == 1;
        Pose { flipped_x: flag(31), flipped_y: flag(30), transposed: flag(29), degrees: 0.0 }
    }

    /// The size of its picture in pixels, if that is known.
    pub fn size(self) -> Option<Xy> {
        let set = self.set?;
        let own = set.tiles.get(&self.index).and_then(|(node, measured)| {
            let path = linked::path(&set.folder, node.get("image")?);
            let measure = || {
                let (width, height) = path.is_file().then(|| image::image_dimensions(&path).ok())??;
                Some((width.max(1).into(), height.max(1).into()))
            };
            let stated = size(node, "width", "height").or(size(node, "imagewidth", "imageheight"));
            stated.or_else(|| *measured.get_or_init(measure))
        });
        own.or(size(&set.node, "tilewidth", "tileheight"))
    }

    /// Where its picture is drawn in a box of `size` whose top left is the origin.
    pub fn drawn_in(self, size: Xy) -> Area {
        let own = self.size().unwrap_or(size);
        let mut scale = (size.0 / own.0, size.1 / own.1);
        if self.setting("fillmode") == Some("preserve-aspect-fit") {
            scale = (scale.0.min(scale.1), scale.0.min(scale.1));
        }
        let offset = self.set.map_or_default(|set| set.offset);
        let (mut room, mut drawn) = (size, (own.0 * scale.0, own.1 * scale.1));
        if self.pose().transposed {
            (room, drawn) = ((room.1, room.0), (drawn.1, drawn.0));
        }
        // The picture is in the middle of its room, which keeps the box's bottom left corner.
        let at = ((room.0 - drawn.0) / 2.0, size.1 - (room.1 + drawn.1) / 2.0);
        Area::new(at, drawn).moved((offset.0 * scale.0, offset.1 * scale.1))
    }

    /// The tile as it is in a tile layer whose cells measure `cell` pixels.
    pub fn kind(self, types: &Types, cell: Xy) -> Kind {
        let class = self.node().and_then(Node::class);
        let property = |name: &str| types.property(self.node()?, name).or_else(|| types.class_property(class, name));
        let kind = labels::kind(class, property, self.file_name().as_slice());
        let called = if kind.label.is_empty() { String::new() } else { format!("{}, ", kind.label) };
        let place = self.set.map_or("in no tileset".to_owned(), |set| format!("tile {} of {}", self.index, set.label));

        // A tile of another size than the cell shares its bottom left corner.
        let size = self.size().filter(|_| self.setting("tilerendersize") != Some("grid")).unwrap_or(cell);
        let area = self.drawn_in(size).moved((0.0, cell.1 - size.1));
        let area = (area != Area::new((0.0, 0.0), cell)).then(|| area.scaled((1.0 / cell.0, 1.0 / cell.1)));
        let facing = self.pose().apply(kind.facing);
        Kind { label: called + &place, area, facing, picture: self.picture(), ..kind }
            .with_id((self.gid & GID_MASK).to_string())
    }

    fn picture(self) -> Option<Picture> {
        let Source { node: set, folder, .. } = self.set?;
        if let Some((tile, file)) = self.node().and_then(|tile| Some((tile, tile.get("image")?))) {
            let part = number(tile, "width").zip(number(tile, "height"));
            let part = part.map(|(w, h)| [number(tile, "x").unwrap_or(0), number(tile, "y").unwrap_or(0), w, h]);
            return Some(Picture::File(linked::path(folder, file), part));
        }
        let [margin, spacing] = ["margin", "spacing"].map(|name| number(set, name).unwrap_or(0));
        let (width, height) = (number(set, "tilewidth")?, number(set, "tileheight")?);
        let (step_x, step_y) = (width.checked_add(spacing)?, height.checked_add(spacing)?);
        let across = || number(set, "imagewidth")?.checked_sub(margin)?.checked_add(spacing)?.checked_div(step_x);
        let columns = number(set, "columns").or_else(across)?;
        let x = self.index.checked_rem(columns)?.checked_mul(step_x)?.checked_add(margin)?;
        let y = (self.index / columns).checked_mul(step_y)?.checked_add(margin)?;
        Some(Picture::File(linked::path(folder, set.get("image")?), Some([x, y, width, height])))
    }
}
