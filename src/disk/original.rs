//! The file that is to be replaced: its lock, and whether it has changed.

use std::fs::{self, File, Metadata, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

/// A wait for ever would hang `flock FILE polyturn rotate FILE -i`.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(10);

/// Opens the file at `path`, if there is one, and keeps other runs waiting until it is closed.
pub(super) fn lock(path: &Path) -> io::Result<Option<File>> {
    let start = Instant::now();
    while start.elapsed() < LONGEST_WAIT {
        // For writing, because a rename would get round a file's being read-only.
        let file = match File::options().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        // A lock on Windows would stop our own reading. Without locks, a clash is still refused.
        let is_taken = cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // The run before may just have put another file in this one's place.
        if !is_taken && is_unchanged(path, &file.metadata()?) {
            return Ok(Some(file));
        }
        drop(file);
        thread::sleep(PAUSE);
    }
    Err(io::Error::new(io::ErrorKind::TimedOut, "another program has kept it locked for a minute"))
}

pub(super) fn is_unchanged(path: &Path, old: &Metadata) -> bool {
    fs::metadata(path).is_ok_and(|new| stamp(&new) == stamp(old))
}

/// A program can set the time of a change back, as `cp -p` does, but not the inode's own time.
#[cfg(unix)]
fn stamp(about: &Metadata) -> impl PartialEq + use<> {
    use std::os::unix::fs::MetadataExt;
    (about.ino(), about.len(), about.modified().ok(), about.ctime(), about.ctime_nsec())
}

#[cfg(not(unix))]
fn stamp(about: &Metadata) -> impl PartialEq + use<> {
    (about.len(), about.modified().ok())
}

pub(crate) fn changed() -> io::Error {
    io::Error::other("another program has changed it in the meantime, so it is left as it is")
}
