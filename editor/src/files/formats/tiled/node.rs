//! An element of a Tiled file, in the shape that its XML and JSON forms share.

use crate::files::formats::{fault_at, limits, names};
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::str::FromStr;

/// It has its XML name. As in JSON, its data and its image are its own attributes, not children.
#[derive(Debug, Default)]
pub struct Node {
    pub name: String,
    /// The line and column, in XML.
    pub place: Option<(usize, usize)>,
    attributes: Vec<(String, String)>,
    /// Custom properties, by their names in lower case.
    pub properties: BTreeMap<String, String>,
    pub children: Vec<Node>,
    /// Cells as CSV or base64, or a property's long value.
    pub text: String,
    /// Cells that were written one by one.
    pub gids: Vec<u32>,
}

/// What a map and the files that it names have used of the limits.
#[derive(Default)]
pub struct Budget {
    parts: usize,
    gids: usize,
}

impl Budget {
    pub fn node(&mut self, name: &str) -> Result<Node> {
        self.part()?;
        Ok(Node { name: name.to_owned(), ..Node::default() })
    }

    pub fn attribute(&mut self, node: &mut Node, name: &str, value: String) -> Result<()> {
        const MOST: usize = 64;
        self.part()?;
        // Tiled's oldest JSON keeps any number of properties in one object. They are not read.
        if node.attributes.len() < MOST {
            node.attributes.push((name.to_owned(), value));
        }
        Ok(())
    }

    pub fn gid(&mut self, node: &mut Node, gid: u32) -> Result<()> {
        self.gids += 1;
        node.gids.push(gid);
        limits::check(self.gids, limits::CELLS, "cells")
    }

    fn part(&mut self) -> Result<()> {
        self.parts += 1;
        limits::check(self.parts, limits::PARTS, "elements and attributes")
    }
}

impl Node {
    /// Takes in a finished child.
    pub fn adopt(&mut self, child: Node) {
        if child.name == "property" {
            let value = child.get("value").unwrap_or(&child.text);
            self.properties.insert(child.get("name").unwrap_or_default().trim().to_lowercase(), value.to_owned());
        } else {
            self.children.push(child);
        }
    }

    /// An attribute, unless it is empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, value)| own == name && !value.is_empty()).map(|(_, value)| &**value)
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |value: &str| {
            value.trim().parse().map_err(|_| self.fault(format!("`{name}` cannot be {:?}", names::shortened(value))))
        };
        self.get(name).map(parse).transpose()
    }

    /// A length or a position, which may have a fraction.
    pub fn real(&self, name: &str) -> Result<Option<f64>> {
        match self.number::<f64>(name)? {
            Some(value) if !value.is_finite() => Err(self.fault(format!("`{name}` cannot be {value}"))),
            value => Ok(value),
        }
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.number(name)?.ok_or_else(|| self.fault(format!("`{name}` is missing")))
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| !matches!(value, "0" | "false"))
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The names that may say what a tile or an object is, the surest first.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        const PROPERTIES: [&str; 9] =
            ["tile_type", "tiletype", "spawn_type", "spawn", "type", "class", "kind", "terrain", "name"];
        let properties = PROPERTIES.into_iter().filter_map(|name| self.properties.get(name)).map(String::as_str);
        // Tiled 1.9 says `class`, and every other version `type`.
        self.get("class").into_iter().chain(self.get("type")).chain(properties).chain(self.get("name"))
    }

    /// An error that names this element and, in XML, its place.
    pub fn fault(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        let name = self.get("name").map_or_else(String::new, |name| format!(" {:?}", names::shortened(name)));
        let message = format!("{}{name}: {cause}", self.name);
        self.place.map_or_else(|| anyhow!("{message}"), |(line, column)| fault_at(line, column, &message))
    }
}
