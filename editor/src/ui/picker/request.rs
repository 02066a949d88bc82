//! What a file dialog is asked for, and the desktop's own dialog.

use crate::base::store;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A desktop with no file dialog answers as Cancel does, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    File,
    Folder,
    /// With this extension.
    NewFile(&'static str),
    NewFolder,
}

#[derive(Clone)]
pub struct Request {
    pub title: &'static str,
    pub pick: Pick,
    pub folder: PathBuf,
    /// The name to suggest for something new, without an extension.
    pub name: String,
}

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

pub enum DesktopAnswer {
    Given(Answer),
    /// The built-in dialog must ask this.
    UseBuiltIn(Request),
}

impl Request {
    /// The path that `typed` names, from this request's folder or from `~/`.
    pub fn locate(&self, typed: &str) -> PathBuf {
        let from_home = typed.trim().strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        from_home.unwrap_or_else(|| self.folder.join(typed.trim())).components().collect()
    }

    /// `path` with the extension that is asked for added, unless it has it.
    pub fn complete(&self, path: PathBuf) -> PathBuf {
        match self.pick {
            Pick::NewFile(extension) if !store::has_extension(&path, extension) => path.with_added_extension(extension),
            _ => path,
        }
    }

    /// Waits for the desktop's dialog. rfd allows that on any thread of a program that has a window.
    pub(super) fn ask_desktop(self) -> DesktopAnswer {
        let (dialog, asked) =
            (rfd::FileDialog::new().set_title(self.title).set_directory(&self.folder), Instant::now());
        let answer = match self.pick {
            Pick::File => dialog.pick_file(),
            Pick::Folder | Pick::NewFolder => dialog.set_can_create_directories(true).pick_folder(),
            Pick::NewFile(extension) => dialog
                .add_filter(extension, &[extension])
                .set_file_name(format!("{}.{extension}", self.name))
                .save_file(),
        };
        let path = match answer {
            Some(path) => path,
            None if asked.elapsed() > QUICKEST_CANCEL => return DesktopAnswer::Given(Answer::Cancelled),
            None => return DesktopAnswer::UseBuiltIn(self),
        };
        let complete = self.complete(path.clone());
        if complete != path && complete.exists() {
            // The desktop never asked about replacing the name with the extension, so the built-in dialog does.
            let name = path.file_name().unwrap_or_default().display().to_string();
            return DesktopAnswer::UseBuiltIn(Self { folder: store::folder_of(&path).to_owned(), name, ..self });
        }
        DesktopAnswer::Given(Answer::Chosen(complete))
    }
}
