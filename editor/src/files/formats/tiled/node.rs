//! An element of a Tiled file, in the shape that its XML and JSON forms share.

use crate::files::formats::messages::fault_at;
use crate::files::formats::{limits, names};
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::str::FromStr;

/// An element, under its XML name. As in JSON, its data and its image are its own attributes, not children.
#[derive(Debug, Default)]
pub struct Node {
    pub name: String,
    /// The line and column, in XML.
    pub place: Option<(usize, usize)>,
    attributes: Vec<(String, String)>,
    /// Custom properties, by their names in lower case.
    pub properties: BTreeMap<String, String>,
    /// The enum type of each property that is saved as a number.
    pub enum_types: BTreeMap<String, String>,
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
        // No element has this many, and a look-up reads them all.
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
            let name = child.get("name").unwrap_or_default().trim().to_lowercase();
            if let Some(enum_type) = child.get("propertytype").filter(|_| child.get("type") == Some("int")) {
                self.enum_types.insert(name.clone(), enum_type.to_owned());
            }
            self.properties.insert(name, child.get("value").unwrap_or(&child.text).to_owned());
        } else if child.name == "properties" {
            // JSON from before Tiled 1.2 keeps them all in one object.
            self.properties.extend(child.attributes.into_iter().map(|(name, value)| (name.to_lowercase(), value)));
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

    /// The class of a tile or an object. Tiled 1.9 says `class`, and every other version `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    /// Whether it is shown, if it says.
    pub fn is_visible(&self) -> Option<bool> {
        let is_clear = self.get("opacity").is_some_and(|opacity| opacity.parse() == Ok(0.0));
        if is_clear { Some(false) } else { self.flag("visible") }
    }

    /// Two lengths, each 0 if it is absent.
    pub fn pair(&self, x: &str, y: &str) -> Result<(f64, f64)> {
        Ok((self.real(x)?.unwrap_or(0.0), self.real(y)?.unwrap_or(0.0)))
    }

    /// An error that names this element and, in XML, its place.
    pub fn fault(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        let name = self.get("name").map_or_else(String::new, |name| format!(" {:?}", names::shortened(name)));
        let message = format!("{}{name}: {cause}", self.name);
        self.place.map_or_else(|| anyhow!("{message}"), |(line, column)| fault_at(line, column, &message))
    }
}
