//! Opening a file in the program that the desktop has for it.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The opener of some desktops runs for as long as the browser does. One that fails does so sooner than this.
const PATIENCE: Duration = Duration::from_secs(2);

/// Opens the file or folder `path` as a double click would. It may wait for two seconds.
pub fn open(path: &Path) -> io::Result<()> {
    let opener = if cfg!(windows) {
        "explorer"
    } else if cfg!(target_os = "macos") {
        "open"
    } else {
        "xdg-open"
    };
    // A whole path cannot be taken for an option.
    let mut command = Command::new(opener);
    command.arg(std::path::absolute(path)?).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| io::Error::new(error.kind(), format!("{opener}: {error}")))?;
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        match child.try_wait()? {
            // Explorer's exit code says nothing about how it went.
            Some(status) if status.success() || cfg!(windows) => break,
            Some(_) => return Err(io::Error::other(format!("{opener} found no program for it"))),
            None => std::thread::sleep(Duration::from_millis(20)),
        }
    }
    Ok(())
}
