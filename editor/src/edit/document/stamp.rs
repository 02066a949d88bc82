//! Tells from a file's metadata that it has not changed, so that it need not be read again.

use crate::base::os;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// The coarsest dates in use are FAT's. A file that is younger than this can change again and keep its date.
const DATE_STEP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileStamp {
    length: u64,
    modified: SystemTime,
    version: (u64, i64, i64),
}

impl FileStamp {
    /// `None` if the metadata cannot vouch for the file. Take the stamp before reading, so that a change in between
    /// shows the next time.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let modified = metadata.modified().ok()?;
        let stamp = Self { length: metadata.len(), modified, version: os::disk::version(&metadata) };
        (modified.elapsed().ok()? > DATE_STEP).then_some(stamp)
    }
}
