//! Tells what a text holds. Its extension cannot: pasted text has none, and `.json` may be anything.

/// Which reader a text needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Tankyard's own map file.
    Map,
    /// A Tiled file, or any other XML, which that reader refuses by name.
    Tiled,
    LdtkProject,
    LdtkLevel,
    Ogmo,
    /// Other JSON, or a piece of a program.
    Code,
    /// A grid with one row a line.
    Lines,
}

impl Content {
    pub fn of(text: &str) -> Self {
        let start = text.trim_start();
        let has_key = |key: &str| text.contains(&format!("\"{key}\""));
        let is_object = start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        if is_xml(start) {
            Self::Tiled
        } else if !is_object && !text.contains('[') {
            Self::Lines
        } else if has_key("jsonVersion") && has_key("defs") {
            Self::LdtkProject
        } else if has_key("tilewidth") && (has_key("layers") || has_key("tilecount")) {
            Self::Tiled
        } else if has_key("layerInstances") {
            Self::LdtkLevel
        } else if has_key("ogmoVersion") || (has_key("_eid") && has_key("gridCellWidth")) {
            Self::Ogmo
        } else if start.starts_with(['{', '[']) {
            Self::Code
        } else if text.contains("format") && text.contains("tiles") && (text.contains("Map(") || start.starts_with('('))
        {
            Self::Map
        } else if text.matches('[').nth(2).is_some()
            || text.lines().any(|line| line.trim_end().ends_with('['))
            || text.contains("= [")
        {
            Self::Code
        } else {
            // A grid whose title has brackets in it.
            Self::Lines
        }
    }
}

/// A text grid may start with `<` too, but it closes no tag.
fn is_xml(text: &str) -> bool {
    let is_known = ["<?", "<!", "<map", "<tileset", "<template"].iter().any(|opening| text.starts_with(opening));
    let opens_tag = text.strip_prefix('<').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    is_known || (opens_tag && (text.contains("</") || text.contains("/>")))
}
