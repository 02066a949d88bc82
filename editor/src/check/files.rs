//! Checks maps, projects and packs on disk. A file that cannot be read is one more problem.

use super::{Code, Problem, check};
use crate::project::Project;
use crate::store;
use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::fmt;
use std::path::Path;
use tankyard_runtime::{Level, Map, Pack};

/// A problem, and the file that it is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub file: String,
    pub problem: Problem,
}

/// Reads `FILE (X, Y): message [code]`, to follow the severity.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, problem } = self;
        match problem.tiles() {
            // A read error names its file, with line and column.
            _ if problem.code == Code::Unreadable => {}
            Some((x, y)) => write!(f, "{file} ({x}, {y}): ")?,
            None => write!(f, "{file}: ")?,
        }
        write!(f, "{} [{}]", problem.message, problem.code.name())
    }
}

/// The problems of any number of levels, in the order that the levels were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// How many levels could be read.
    pub levels: usize,
}

impl Report {
    /// Checks the project, pack or map at `path`. A map is read by `read_map`, and plays by the
    /// rules of the project that it is in.
    pub fn add_path(&mut self, path: &Path, read_map: impl FnOnce(&Path) -> Result<Map>) {
        let read = if Project::is_at(path) {
            Project::open(path).map(|project| drop(self.add_project(&project)))
        } else if store::has_extension(path, "tankpack") {
            let pack = Pack::open(path).with_context(|| format!("cannot read {}", path.display()));
            pack.map(|pack| pack.levels.iter().for_each(|level| self.add(&path.join(&level.file), check(level))))
        } else {
            read_map(path).and_then(|map| {
                let rules = Project::around(path)?.map(|project| project.manifest.rules).unwrap_or_default();
                self.add(path, check(&Level::new("", map, &rules)));
                Ok(())
            })
        };
        read.unwrap_or_else(|error| self.add_unreadable(path, &error));
    }

    /// Checks every level of `project`, and gives those that could be read: all, if there is no error.
    pub fn add_project(&mut self, project: &Project) -> Vec<Level> {
        if project.manifest.levels.is_empty() {
            self.push(&project.folder, Problem::error(Code::NoLevels, "The project has no levels."));
        }
        let checked: Vec<_> =
            project.levels().into_par_iter().map(|level| level.map(|level| (check(&level), level))).collect();
        let mut levels = Vec::new();
        for (file, checked) in project.manifest.levels.iter().zip(checked) {
            let path = project.folder.join(file);
            match checked {
                Ok((problems, level)) => {
                    self.add(&path, problems);
                    levels.push(level);
                }
                Err(error) => self.add_unreadable(&path, &error),
            }
        }
        levels
    }

    fn add(&mut self, path: &Path, problems: Vec<Problem>) {
        self.levels += 1;
        problems.into_iter().for_each(|problem| self.push(path, problem));
    }

    fn add_unreadable(&mut self, path: &Path, error: &anyhow::Error) {
        self.push(path, Problem::error(Code::Unreadable, format!("{error:#}")));
    }

    fn push(&mut self, path: &Path, problem: Problem) {
        self.findings.push(Finding { file: path.display().to_string(), problem });
    }

    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.problem.is_error()).count()
    }

    /// A line such as `1 error and 2 warnings in 12 levels`.
    pub fn summary(&self) -> String {
        let count = |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        let found = match (self.errors(), self.findings.len() - self.errors()) {
            (0, 0) => "no problems".to_owned(),
            (errors, 0) => count(errors, "error"),
            (0, warnings) => count(warnings, "warning"),
            (errors, warnings) => format!("{} and {}", count(errors, "error"), count(warnings, "warning")),
        };
        if self.levels == 0 { found } else { format!("{found} in {}", count(self.levels, "level")) }
    }

    /// What `check --json` prints.
    pub fn to_json(&self) -> Value {
        let problems = self.findings.iter().map(|Finding { file, problem }| {
            json!({
                "file": file,
                "code": problem.code.name(),
                "severity": problem.severity.name(),
                "at": problem.tiles(),
                "message": problem.message,
                "fix": problem.fix.as_ref().map(|fix| fix.label),
            })
        });
        json!({ "problems": problems.collect::<Vec<_>>() })
    }
}
