//! Tankyard's own folder on this computer.

use std::path::PathBuf;

/// The folder of settings, stamps and recovery copies: `TANKYARD_HOME`, or the system's usual place.
pub fn folder() -> PathBuf {
    let usual = || Some(directories::ProjectDirs::from("", "", "Tankyard")?.data_local_dir().to_owned());
    std::env::var_os("TANKYARD_HOME")
        .map(PathBuf::from)
        .or_else(usual)
        .unwrap_or_else(|| std::env::temp_dir().join("tankyard"))
}
