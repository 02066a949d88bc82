//! What systems do differently when a file is flushed, grows too large, or is looked at for changes.

use std::fs::{File, Metadata};
use std::io;

/// Waits until `file`, which may be a folder, is as safely stored as its file system can promise.
pub fn flush(file: &File) -> io::Result<()> {
    let flushed = file.sync_all();
    // On macOS `sync_all` is `F_FULLFSYNC`, which Apple implements only for some local file systems.
    // An SMB share refuses it, but takes a plain `fsync`.
    #[cfg(target_vendor = "apple")]
    let flushed = flushed.or_else(|error| if is_unsupported(&error) { plain_fsync(file) } else { Err(error) });
    match flushed {
        Err(error) if is_unsupported(&error) => Ok(()),
        flushed => flushed,
    }
}

#[cfg(target_vendor = "apple")]
fn plain_fsync(file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    // SAFETY: the call takes no pointer, and `file` keeps the descriptor open.
    if unsafe { libc::fsync(file.as_raw_fd()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Whether a flush failed because the file system has no such operation, and not because data was lost.
#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    // File systems disagree on the code. Rust's `ErrorKind::Unsupported` does not cover them all.
    let codes = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY, libc::EINVAL];
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

#[cfg(not(unix))]
fn is_unsupported(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::Unsupported
}

/// Makes a write past the process's file size limit fail as one to a full disk does. Unix would end the process
/// instead, with its temporary file left behind and its work unsaved.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    {
        // Nobody reads the flag: having a handler at all is what keeps the process alive.
        let flag = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, flag)?;
    }
    Ok(())
}

/// Numbers that change when a file is replaced or rewritten, even if its length and its date are kept.
#[cfg(unix)]
pub fn version(metadata: &Metadata) -> (u64, i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

/// Other systems offer no such numbers through the standard library.
#[cfg(not(unix))]
pub fn version(_: &Metadata) -> (u64, i64, i64) {
    Default::default()
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_flushed_is_no_error_but_lost_data_is() {
    let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
    assert!(pipe.sync_all().is_err() && flush(&pipe).is_ok());
    let excused =
        [libc::ENOTSUP, libc::EIO, libc::ENOSPC].map(|code| is_unsupported(&io::Error::from_raw_os_error(code)));
    assert_eq!(excused, [true, false, false]);
}
