//! Writes commands that can be pasted into the system's usual shell.

/// `word` as one argument: for `sh` and its like, or on Windows for `cmd` and PowerShell.
pub fn quote(word: &str) -> String {
    let marks = if cfg!(windows) { "-_./:\\" } else { "-_./:=,+" };
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || marks.contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        // Backslashes just before the closing quote would escape it.
        let body = word.trim_end_matches('\\');
        format!("\"{}{}\"", body.replace('"', "\"\""), word[body.len()..].repeat(2))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// `path`, written so that a command cannot take it for an option.
pub fn path_argument(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}
