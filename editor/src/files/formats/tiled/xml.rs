//! Reads TMX, TSX and TX files into nodes.

use super::node::{Budget, Node};
use crate::files::formats::limits;
use anyhow::{Context, Result, bail, ensure};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use tankyard_runtime::ParseError;

pub fn parse(text: &str, budget: &mut Budget) -> Result<Node> {
    let mut tree = Tree { text, budget, open: vec![Node::default()], tags: Vec::new(), counted: (0, 1, 1) };
    let mut reader = Reader::from_str(text);
    loop {
        let offset = reader.buffer_position() as usize;
        let fault = |offset, error: &dyn std::fmt::Display| ParseError::at(text, offset, format!("{error:#}"));
        let event = reader.read_event().map_err(|error| fault(reader.error_position() as usize, &error))?;
        if tree.take(event, offset).map_err(|error| fault(offset, &error))? {
            return tree.open.pop().and_then(|top| top.children.into_iter().next()).context("it holds no XML element");
        }
    }
}

/// What an open tag stands for.
#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Node,
    /// `<data>`, or a chunk in it, whose `<tile>`s are cells.
    Cells {
        is_node: bool,
    },
    /// Its content belongs to its parent.
    Wrapper,
}

struct Tree<'a> {
    text: &'a str,
    budget: &'a mut Budget,
    /// The document, then each node that is not yet closed.
    open: Vec<Node>,
    tags: Vec<Tag>,
    /// An offset with its line and column, so that the text is counted through only once.
    counted: (usize, usize, usize),
}

impl Tree<'_> {
    /// Gives whether the document has ended.
    fn take(&mut self, event: Event, offset: usize) -> Result<bool> {
        match event {
            Event::Start(tag) => self.start(&tag, offset)?,
            Event::Empty(tag) => {
                self.start(&tag, offset)?;
                self.end();
            }
            Event::End(_) => self.end(),
            Event::Text(text) => self.push_text(&text.xml10_content()),
            Event::CData(text) => self.push_text(&text.xml10_content()),
            Event::GeneralRef(name) => self.push_text(&escape::unescape(&format!("&{};", &*name))?),
            Event::Eof if !self.tags.is_empty() => bail!("the file ends inside <{}>", self.top().name),
            Event::Eof => return Ok(true),
            _ => {}
        }
        Ok(false)
    }

    fn top(&mut self) -> &mut Node {
        self.open.last_mut().expect("the document stays open")
    }

    fn push_text(&mut self, text: &str) {
        if matches!(self.tags.last(), Some(Tag::Cells { .. })) || self.top().name == "property" {
            self.top().text += text;
        }
    }

    fn start(&mut self, tag: &BytesStart, offset: usize) -> Result<()> {
        let name = tag.local_name();
        let name: &str = name.as_ref();
        let is_cell = name == "tile" && matches!(self.tags.last(), Some(Tag::Cells { .. }));
        let kind = match name {
            "data" | "chunk" => Tag::Cells { is_node: name == "chunk" },
            "properties" | "image" => Tag::Wrapper,
            _ if is_cell => Tag::Wrapper,
            _ => Tag::Node,
        };
        self.tags.push(kind);
        limits::check_depth(self.tags.len())?;
        if matches!(kind, Tag::Node | Tag::Cells { is_node: true }) {
            let mut node = self.budget.node(name)?;
            node.place = Some(self.place(offset));
            self.open.push(node);
        }
        let node = self.open.last_mut().expect("the document stays open");
        let mut gid = 0;
        // The check for repeated attributes takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            match (name, attribute.key.0) {
                (_, "gid") if is_cell => gid = value.parse().ok().context("a tile's `gid` must be a whole number")?,
                ("image", "source") => self.budget.attribute(node, "image", value.into_owned())?,
                ("image", key) => self.budget.attribute(node, &format!("image{key}"), value.into_owned())?,
                (_, key) => self.budget.attribute(node, key, value.into_owned())?,
            }
        }
        ensure!(!is_cell || node.text.trim().is_empty(), "cells are given both as text and as <tile>s");
        if is_cell {
            node.text.clear();
            self.budget.gid(node, gid)?;
        }
        Ok(())
    }

    fn end(&mut self) {
        if matches!(self.tags.pop(), Some(Tag::Node | Tag::Cells { is_node: true }))
            && let Some(node) = self.open.pop()
        {
            self.top().adopt(node);
        }
    }

    fn place(&mut self, offset: usize) -> (usize, usize) {
        let (from, line, column) = self.counted;
        let passed = ParseError::at(self.text.get(from..).unwrap_or_default(), offset - from, "");
        let column = if passed.line > 1 { passed.column } else { column + passed.column - 1 };
        self.counted = (offset, line + passed.line - 1, column);
        (self.counted.1, column)
    }
}
