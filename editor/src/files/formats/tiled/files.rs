//! Opens the tilesets and templates that a map names.

use super::node::{Budget, Node};
use super::tiles::{Source, Tilesets};
use super::{json, xml};
use crate::base::store;
use crate::files::formats::linked::{self, Linked};
use crate::files::formats::messages::in_file;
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

pub struct Template {
    pub object: Node,
    pub tilesets: Tilesets,
    /// The gid that the map has for its tile. A template numbers its tiles by itself.
    pub gid_in_map: Option<u32>,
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
        // A map and its templates reach one tileset by different paths.
        let key = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(source) = self.tilesets.get(&key) {
            return Ok(source.clone());
        }
        let source = match self.open(&path, "tileset")? {
            Some(node) => Source::new(node, store::folder_of(&path)).map_err(|error| in_file(&path, error))?,
            None => Source::missing(&path),
        };
        self.tilesets.insert(key, source.clone());
        Ok(source)
    }

    pub fn template(&mut self, path: PathBuf, of_map: &Tilesets) -> Result<Option<Rc<Template>>> {
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let mut template = None;
        if let Some(mut root) = self.open(&path, "template")? {
            let tilesets = self.tilesets(&mut root, store::folder_of(&path))?;
            let mut object = root.children.into_iter().find(|child| child.name == "object").unwrap_or_default();
            // An error in it is reported as the map's, where the template's line number would mislead.
            (object.name, object.place) = (format!("template {}", path.display()), None);
            let gid_in_map = object.number("gid")?.and_then(|gid| of_map.gid_of(tilesets.tile(gid)));
            template = Some(Rc::new(Template { object, tilesets, gid_in_map }));
        }
        self.templates.insert(path, template.clone());
        Ok(template)
    }
}
