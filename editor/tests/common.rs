//! Runs the real binary in a scratch folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use tankyard::base::replaced::Guard;

/// A file of the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A scratch folder that goes away with the test.
pub struct Scratch(PathBuf, #[expect(dead_code, reason = "held for its drop")] Option<tempfile::TempDir>);

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    /// Where commands keep the files that they replace.
    pub const HOME: &str = ".home";

    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self(folder.path().to_owned(), Some(folder))
    }

    /// The variable through which a test hands its folder to a second process of itself.
    #[cfg(all(unix, feature = "gui"))]
    pub const INHERITED: &str = "TANKYARD_TEST_FOLDER";

    /// The first process's folder, if this is the second.
    #[cfg(all(unix, feature = "gui"))]
    pub fn inherited() -> Option<Self> {
        std::env::var_os(Self::INHERITED).map(|folder| Self(folder.into(), None))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// The guard for outputs that a test writes through the library.
    pub fn guard(&self) -> Guard {
        Guard::new(self.path(Self::HOME), drop)
    }

    /// Runs `tankyard` here, with no display.
    pub fn run(&self, args: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tankyard"));
        let output = command
            .args(args)
            .current_dir(&self.0)
            .env("TANKYARD_HOME", self.path(Self::HOME))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Runs a command that must succeed, and gives its stdout.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        let ran = self.run(args);
        assert_eq!(ran.code, 0, "{ran:?}");
        ran.out
    }

    /// Runs a command that must end with `code`, and gives its stderr.
    #[track_caller]
    pub fn fails(&self, code: i32, args: &[&str]) -> String {
        let ran = self.run(args);
        assert_eq!(ran.code, code, "{ran:?}");
        ran.err
    }
}
