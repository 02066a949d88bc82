//! Reads TMJ, TSJ and TJ files, and Tiled's JavaScript export, into nodes.

use super::node::{Budget, Node};
use crate::files::formats::{json, limits, names};
use anyhow::{Context, Result};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

pub fn parse(text: &str, budget: &mut Budget) -> Result<Node> {
    let mut document = Node::default();
    json::read(text, Value { parent: &mut document, key: "", in_array: false, depth: 0, budget })?;
    document.children.pop().context("it holds no JSON object")
}

/// Adds the value of `key` to `parent`. Going straight to nodes keeps a layer at four bytes a cell.
struct Value<'a> {
    parent: &'a mut Node,
    key: &'a str,
    in_array: bool,
    depth: usize,
    budget: &'a mut Budget,
}

impl Value<'_> {
    fn scalar<E: Error>(self, value: impl ToString) -> Result<(), E> {
        match (self.key, self.in_array) {
            ("data", true) => return Err(E::custom(format!("{} is not a tile's gid", value.to_string()))),
            ("data", false) => self.parent.text = value.to_string(),
            (_, false) => self.budget.attribute(self.parent, self.key, value.to_string()).map_err(E::custom)?,
            (_, true) => {}
        }
        Ok(())
    }
}

/// The XML name of the object that is under `key`.
fn xml_name<'a>(key: &'a str, in_array: bool, node: &Node) -> &'a str {
    match (key, node.get("type")) {
        ("", Some("tileset")) => "tileset",
        ("", Some("template")) => "template",
        ("", _) => "map",
        ("layers", Some("objectgroup")) => "objectgroup",
        ("layers", Some("group")) => "group",
        ("layers", Some("imagelayer")) => "imagelayer",
        ("properties", _) if in_array => "property",
        ("properties", _) => key,
        _ => key.strip_suffix('s').unwrap_or(key),
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        limits::check_depth(self.depth).map_err(D::Error::custom)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        // A position that is absent counts as 0, and one that is null must not.
        let is_position = matches!(self.key, "x" | "y");
        self.scalar(if is_position { "null" } else { "" })
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        match value.parse() {
            Ok(gid) if self.in_array => self.visit_u64(gid),
            _ => self.scalar(value),
        }
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        match u32::try_from(value) {
            Ok(gid) if self.in_array && self.key == "data" => self.budget.gid(self.parent, gid).map_err(E::custom),
            _ => self.scalar(value),
        }
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        if value as u64 as f64 == value { self.visit_u64(value as u64) } else { self.scalar(value) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { parent, key, depth, budget, .. } = self;

        while items.next_element_seed(Value { parent, key, in_array: true, depth: depth + 1, budget })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let Self { parent, depth, budget, .. } = self;
        let mut node = budget.node("").map_err(A::Error::custom)?;
        while let Some(key) = fields.next_key::<String>()? {
            fields.next_value_seed(Value {
                parent: &mut node,
                key: &key,
                in_array: false,
                depth: depth + 1,
                budget,
            })?;
        }
        node.name = names::shortened(xml_name(self.key, self.in_array, &node));
        parent.adopt(node);
        Ok(())
    }
}
