//! The tilesets and templates that a map names, and what their tiles mean.

use super::node::{Budget, Node};
use super::{json, xml};
use crate::base::store;
use crate::files::formats::draft::{Kind, Picture};
use crate::files::formats::grid::GID_MASK;
use crate::files::formats::linked::{self, Linked};
use crate::files::formats::names;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Opens each file once, within one set of limits.
#[derive(Default)]
pub struct Files {
    budget: Budget,
    linked: Linked,
    tilesets: HashMap<PathBuf, Rc<Source>>,
    templates: HashMap<PathBuf, Option<Rc<Template>>>,
    pub warnings: Vec<String>,
}

/// A tileset, as it was read.
#[derive(Default)]
pub struct Source {
    /// Its attributes, without its tiles.
    pub node: Node,
    tiles: HashMap<u32, Node>,
    folder: PathBuf,
    label: String,
}

/// The tilesets of a map or a template, by their first gid.
pub struct Tilesets(BTreeMap<u32, Rc<Source>>);

pub struct Template {
    pub object: Node,
    pub tilesets: Tilesets,
}

impl Files {
    /// Parses XML or JSON: either kind of file may name the other.
    pub fn parse(&mut self, text: &str, expected: &str) -> Result<Node> {
        let parse = if text.trim_start().starts_with('<') { xml::parse } else { json::parse };
        let root = parse(text, &mut self.budget)?;
        // Old JSON tilesets do not say what they are.
        let fits = root.name == expected || (root.place.is_none() && root.get("type").is_none());
        ensure!(fits, "it holds a {:?}, not a Tiled {expected}", names::shortened(&root.name));
        Ok(root)
    }

    /// `None` if there is no such file: a legend can still say what it would have.
    fn open(&mut self, path: &Path, expected: &str) -> Result<Option<Node>> {
        if !path.is_file() {
            self.warnings.push(format!("the {expected} {} is missing", path.display()));
            return Ok(None);
        }
        let mut linked = std::mem::take(&mut self.linked);
        let node = linked.parse(path, |text| self.parse(text, expected));
        self.linked = linked;
        node.map(Some)
    }

    /// Takes the tilesets out of `owner`, a map or a template in `folder`.
    pub fn tilesets(&mut self, owner: &mut Node, folder: &Path) -> Result<Tilesets> {
        let mut sets = BTreeMap::new();
        for node in owner.children.extract_if(.., |child| child.name == "tileset") {
            let first = node.required("firstgid")?;
            let source = match node.get("source") {
                Some(file) => self.tileset(linked::path(folder, file))?,
                None => Source::new(node, folder)?,
            };
            sets.insert(first, source);
        }
        Ok(Tilesets(sets))
    }

    fn tileset(&mut self, path: PathBuf) -> Result<Rc<Source>> {
        if let Some(source) = self.tilesets.get(&path) {
            return Ok(source.clone());
        }
        let source = match self.open(&path, "tileset")? {
            Some(node) => Source::new(node, store::folder_of(&path))
                .map_err(|error| crate::files::formats::in_file(&path, error))?,
            None => Rc::new(Source { label: format!("the missing tileset {}", path.display()), ..Source::default() }),
        };
        self.tilesets.insert(path, source.clone());
        Ok(source)
    }

    pub fn template(&mut self, path: PathBuf) -> Result<Option<Rc<Template>>> {
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let mut template = None;
        if let Some(mut root) = self.open(&path, "template")? {
            let tilesets = self.tilesets(&mut root, store::folder_of(&path))?;
            let mut object = root.children.into_iter().find(|child| child.name == "object").unwrap_or_default();
            // Its faults are found while the map is read, where its line would mislead.
            (object.name, object.place) = (format!("template {}", path.display()), None);
            template = Some(Rc::new(Template { object, tilesets }));
        }
        self.templates.insert(path, template.clone());
        Ok(template)
    }
}

impl Source {
    fn new(mut node: Node, folder: &Path) -> Result<Rc<Self>> {
        let tiles = std::mem::take(&mut node.children).into_iter().filter(|child| child.name == "tile");
        // A tile without an id is from JSON older than Tiled 1.2, whose names are not read.
        let tiles = tiles.filter(|tile| tile.get("id").is_some()).map(|tile| Ok((tile.required("id")?, tile)));
        let label = format!("{:?}", names::shortened(node.get("name").unwrap_or_default()));
        Ok(Rc::new(Self { tiles: tiles.collect::<Result<_>>()?, node, folder: folder.to_owned(), label }))
    }

    fn picture(&self, id: u32) -> Option<Picture> {
        let number = |node: &Node, name| node.number::<u32>(name).ok().flatten();
        if let Some((tile, file)) = self.tiles.get(&id).and_then(|tile| Some((tile, tile.get("image")?))) {
            let part = number(tile, "width").zip(number(tile, "height"));
            let part = part.map(|(w, h)| [number(tile, "x").unwrap_or(0), number(tile, "y").unwrap_or(0), w, h]);
            return Some(Picture::File(linked::path(&self.folder, file), part));
        }
        let [margin, spacing] = ["margin", "spacing"].map(|name| number(&self.node, name).unwrap_or(0));
        let (width, height) = (number(&self.node, "tilewidth")?, number(&self.node, "tileheight")?);
        let (step_x, step_y) = (width.checked_add(spacing)?, height.checked_add(spacing)?);
        let across =
            || number(&self.node, "imagewidth")?.checked_sub(margin)?.checked_add(spacing)?.checked_div(step_x);
        let columns = number(&self.node, "columns").or_else(across)?;
        let x = id.checked_rem(columns)?.checked_mul(step_x)?.checked_add(margin)?;
        let y = (id / columns).checked_mul(step_y)?.checked_add(margin)?;
        Some(Picture::File(linked::path(&self.folder, self.node.get("image")?), Some([x, y, width, height])))
    }
}

impl Tilesets {
    /// The tileset of `gid`, and the tile's id in it.
    pub fn find(&self, gid: u32) -> Option<(&Source, u32)> {
        let gid = gid & GID_MASK;
        self.0.range(..=gid).next_back().map(|(first, source)| (&**source, gid - first))
    }

    pub fn kind(&self, gid: u32) -> Kind {
        let id = (gid & GID_MASK).to_string();
        let Some((source, index)) = self.find(gid) else {
            return Kind { id, label: "in no tileset".to_owned(), ..Kind::default() };
        };
        // In a collection of pictures, a tile's file is its name too.
        let tile = source.tiles.get(&index);
        let file = tile.and_then(|tile| Path::new(tile.get("image")?).file_stem()?.to_str());
        let labels = || tile.into_iter().flat_map(Node::labels).chain(file);
        let named = labels().find_map(|label| Some((label, names::meaning(label)?)));
        let name = labels().next().map(names::shortened);
        let called = name.as_ref().map_or_else(String::new, |name| format!("{name:?}, "));
        Kind {
            id,
            alias: name,
            label: format!("{called}tile {index} of {}", source.label),
            meaning: named.map(|(_, meaning)| meaning),
            seat: named.and_then(|(label, _)| names::seat(label)),
            picture: source.picture(index),
            by_number: false,
        }
    }
}
