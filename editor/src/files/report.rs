//! Checks maps, projects and packs on disk. A file that cannot be read is one more problem.

use crate::analysis::check::{Code, Problem, check_all};
use crate::base::words::counted;
use crate::files::formats::Options;
use crate::files::project::Project;
use crate::files::source::Source;
use serde_json::{Value, json};
use std::fmt;
use std::path::Path;
use tankyard_runtime::Level;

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
    /// Checks whatever [`Source`] opens, and gives the warnings from reading it.
    pub fn add_path(&mut self, path: &Path, options: &Options) -> Vec<String> {
        // In a project, one broken map must not hide the problems of the others.
        let read = if Project::is_at(path) {
            Project::open(path).map(|project| self.add_project(&project)).map(|_| Vec::new())
        } else {
            Source::open(path, options).map(|source| {
                self.add_levels_of(path, &source.levels);
                source.warnings
            })
        };
        read.unwrap_or_else(|error| {
            self.add_unreadable(path, &error);
            Vec::new()
        })
    }

    fn add_levels_of(&mut self, path: &Path, levels: &[Level]) {
        for (mut problems, number) in check_all(levels).into_iter().zip(1..) {
            for problem in problems.iter_mut().filter(|_| levels.len() > 1) {
                problem.message = format!("Level {number}: {}", problem.message);
            }
            self.add(path, problems);
        }
    }

    /// Checks every level of `project`, and gives those that could be read: all, if there is no error.
    pub fn add_project(&mut self, project: &Project) -> Vec<Level> {
        if project.manifest.levels.is_empty() {
            self.push(
                &project.folder,
                Problem::error(Code::NoLevels, "The project lists no levels, or the folder holds no .ron maps."),
            );
        }
        let read = project.levels();
        let problems = check_all(read.iter().map(|level| level.as_ref().ok()));
        let mut levels = Vec::new();
        for ((file, level), problems) in project.manifest.levels.iter().zip(read).zip(problems) {
            let path = project.folder.join(file);
            match level {
                Ok(level) => {
                    self.add(&path, problems);
                    levels.push(level);
                }
                Err(error) => self.add_unreadable(&path, &error),
            }
        }
        for file in project.unlisted_maps() {
            let message = "pack.ron does not list this map, so it is neither checked nor packed. Add it to `levels`, \
                           or move it to another folder.";
            self.push(&project.folder.join(file), Problem::warning(Code::UnlistedMap, message));
        }
        levels
    }

    fn add(&mut self, path: &Path, problems: Vec<Problem>) {
        self.levels += 1;
        for problem in problems {
            self.push(path, problem);
        }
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
        let found = match (self.errors(), self.findings.len() - self.errors()) {
            (0, 0) => "no problems".to_owned(),
            (errors, 0) => counted(errors, "error"),
            (0, warnings) => counted(warnings, "warning"),
            (errors, warnings) => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
        };
        if self.levels == 0 { found } else { format!("{found} in {}", counted(self.levels, "level")) }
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
