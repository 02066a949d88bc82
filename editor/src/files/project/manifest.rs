//! `pack.ron`: a project's name, rules, art and list of levels.

use super::listing;
use serde::Deserialize;
use std::collections::HashSet;
use tankyard_runtime::text::{self, Versioned, quote};
use tankyard_runtime::{Overrides, ParseError, is_safe_name};

/// The content of `pack.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub name: String,
    pub author: String,
    /// Map files below the project's folder, with `/`, in the order of play.
    pub levels: Vec<String>,
    /// A folder of pictures that replace built-in sprites, from the project's folder.
    pub art: Option<String>,
    pub rules: Overrides,
    /// Typed comments, which a save puts at the top.
    pub comments: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename = "Project", deny_unknown_fields)]
struct ManifestFile {
    format: u32,
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    levels: Vec<String>,
    art: Option<String>,
    #[serde(default)]
    rules: Overrides,
}

impl Versioned for ManifestFile {
    const NAME: &'static str = "Project";
    const FORMAT: u32 = 1;
    fn format(&self) -> u32 {
        self.format
    }
}

impl Manifest {
    pub const FILE: &str = listing::MANIFEST;

    pub fn from_ron(source: &str) -> Result<Self, ParseError> {
        let ManifestFile { name, author, levels, art, rules, .. } = text::parse(source)?;
        let mut files = Vec::new();
        let mut seen = HashSet::new();
        for typed in levels {
            let fault = |why| {
                ParseError::at(source, source.rfind(&quote(&typed)).unwrap_or(0), format!("the level {typed:?} {why}"))
            };
            let file = typed.replace('\\', "/").trim_start_matches("./").to_owned();
            if !is_safe_name(&file) || file == Self::FILE {
                return Err(fault("must be a map file inside the project's folder"));
            }
            if !seen.insert(file.clone()) {
                return Err(fault("is listed twice"));
            }
            files.push(file);
        }
        Ok(Self { name, author, levels: files, art, rules, comments: text::comments(source) })
    }

    pub fn to_ron(&self) -> String {
        let mut lines = self.comments.clone();
        lines.push(format!("Project(\n    format: {},\n    name: {},", ManifestFile::FORMAT, quote(&self.name)));
        lines.extend((!self.author.is_empty()).then(|| format!("    author: {},", quote(&self.author))));
        lines.extend(self.art.as_ref().map(|art| format!("    art: {},", quote(art))));
        lines.extend((!self.rules.is_empty()).then(|| format!("    rules: {},", self.rules)));
        lines.push("    levels: [".to_owned());
        lines.extend(self.levels.iter().map(|file| format!("        {},", quote(file))));
        lines.join("\n") + "\n    ],\n)\n"
    }
}
