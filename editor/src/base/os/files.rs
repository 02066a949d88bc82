//! The parts of replacing a file that differ between systems.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Gives `new` the permissions of the file that it replaces, and also its owner if this user may do that.
pub fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        match fchown(new, Some(old.uid()), Some(old.gid())) {
            Err(error) if error.kind() != io::ErrorKind::PermissionDenied => return Err(error),
            _ => {}
        }
    }
    new.set_permissions(old.permissions())
}

/// Makes a rename in `folder` outlast a power cut. Only Unix can flush a folder.
pub fn flush_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { super::disk::flush(&File::open(folder)?) } else { Ok(()) }
}
