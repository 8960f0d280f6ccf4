//! What a path leads to.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// The regular file that `path` names or would make, and `None` for a device, a pipe or a folder.
/// Links are followed by hand, so that one stays a link even when its target does not exist yet.
pub(crate) fn regular_file(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        // A descriptor may be a link to a file that the shell holds open, which must stay in place.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(about) if about.is_symlink() => path = path.with_file_name(fs::read_link(&path)?),
            Ok(about) => return Ok(about.is_file().then_some(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Some(path)),
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether both are one regular file, by any names. `None` is standard input or output.
pub(crate) fn is_same_file(input: Option<&Path>, output: Option<&Path>) -> bool {
    let handle = |path: Option<&Path>, standard: fn() -> io::Result<Handle>| {
        let handle = match path {
            // Opening a named pipe would wait for its other end.
            Some(path) if !path.is_file() => return None,
            Some(path) => Handle::from_path(path).ok()?,
            None => standard().ok()?,
        };
        handle.as_file().metadata().ok()?.is_file().then_some(handle)
    };
    let Some(written) = handle(output, Handle::stdout) else { return false };
    // Names count too, because another run may replace the file between the two looks.
    let name = |path: Option<&Path>| path?.canonicalize().ok();
    handle(input, Handle::stdin) == Some(written)
        || name(input).is_some_and(|input| Some(input) == name(output))
}
