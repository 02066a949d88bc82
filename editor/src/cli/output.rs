//! What commands print: results to stdout; progress, warnings and errors to stderr.

use anyhow::Result;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// An error that ends a command with exit code 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// `text` with control characters spelt out, so that a name in a file cannot steer the terminal.
fn plain(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if c.is_control() && c != '\n' && c != '\t' {
            // The `\uXXXX` form keeps JSON valid.
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Prints a line of the result. A reader that has stopped listening, such as `head`, is no error.
pub fn say(line: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{}", plain(line)) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Prints a line to stderr as `label: text`.
pub fn note(label: &str, text: impl Display) {
    // There is nowhere left to report that stderr is closed.
    let _ = writeln!(std::io::stderr(), "{label}: {}", plain(text));
}

/// Makes sure that someone who started the program from the desktop sees why it did not open.
pub fn alert(error: &anyhow::Error) {
    crate::base::os::console::show_if_unreadable(&plain(format_args!("{error:#}")));
}

pub fn exit_code(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    note("error", format_args!("{error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}
