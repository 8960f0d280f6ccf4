//! The file that is to be replaced: its lock, and whether it has changed.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// A wait for ever would hang `flock FILE polyturn rotate FILE -i`.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const BLOCK: usize = 1 << 14;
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

/// A file that cannot be read counts as another.
pub(super) fn has_same_bytes(one: &Path, other: &Path) -> bool {
    let compare = || -> io::Result<bool> {
        let (mut one, mut other) = (File::open(one)?, File::open(other)?);
        let (mut left, mut blocks) = (one.metadata()?.len(), [[0; BLOCK]; 2]);
        let mut is_same = left == other.metadata()?.len();
        while is_same && left > 0 {
            let [first, second] =
                blocks.each_mut().map(|own| &mut own[..left.min(BLOCK as u64) as usize]);
            one.read_exact(first)?;
            other.read_exact(second)?;
            (is_same, left) = (first == second, left - first.len() as u64);
        }
        Ok(is_same)
    };
    compare().unwrap_or(false)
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
