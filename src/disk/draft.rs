//! The new content of a file, from its first byte to the rename.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::{original, place};
use crate::error::{Error, Result};

/// Every temporary file of this process, or `None` once they have been discarded.
static TEMPORARY: Mutex<Option<BTreeSet<PathBuf>>> = Mutex::new(Some(BTreeSet::new()));

fn temporary_files() -> MutexGuard<'static, Option<BTreeSet<PathBuf>>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A writer that replaces a file whole, or if it is dropped, not at all.
///
/// Other drafts of the file wait for this one, so make it before reading what it will replace.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("pieces.json");
/// let mut draft = polyturn::Draft::new(&path)?;
/// draft.write_all(b"[[1,1]]")?;
/// assert!(!path.exists());
/// draft.commit()?;
/// assert_eq!(std::fs::read(&path)?, b"[[1,1]]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Draft {
    file: File,
    staged: Staged,
    /// The file to replace, open for its lock.
    old: Option<File>,
}

/// A [`Draft`] that lacks only its rename. It holds no file open, so there can be thousands.
#[derive(Debug)]
#[must_use = "the file is replaced only by `commit_all`"]
pub struct Staged {
    temporary: TempPath,
    /// The path as it was given, and where its links lead.
    name: PathBuf,
    path: PathBuf,
    old: Option<Metadata>,
}

impl Draft {
    /// Starts a temporary file beside `path`. A link stays a link, and its target is replaced.
    ///
    /// # Errors
    ///
    /// If `path` is no regular file, is read-only or stays locked, or its folder takes no new file.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        Self::start(path.as_ref()).map_err(Error::writing_to(path.as_ref()))
    }

    /// Whether `path` is a regular file or is free for one, unlike a device or a pipe.
    pub fn can_replace(path: impl AsRef<Path>) -> bool {
        !matches!(place::regular_file(path.as_ref()), Ok(None))
    }

    fn start(name: &Path) -> io::Result<Self> {
        let path =
            place::regular_file(name)?.ok_or_else(|| io::Error::other("it is no regular file"))?;
        let old = original::lock(&path)?;
        let about = old.as_ref().map(File::metadata).transpose()?;

        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if old.is_some() {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        // Held until the path is listed, so that `discard_all` cannot fall between the two.
        let mut listed = temporary_files();
        let listed = listed.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".polyturn-")
            .suffix(".tmp")
            .make_in(folder(&path), |path| options.open(path))?
            .into_parts();
        listed.insert(temporary.to_path_buf());
        Ok(Self {
            file,
            staged: Staged { temporary, name: name.to_owned(), path, old: about },
            old,
        })
    }

    /// Replaces the file, and syncs it and its folder.
    ///
    /// # Errors
    ///
    /// As [`stage`](Self::stage) and [`Staged::commit_all`].
    pub fn commit(self) -> Result<()> {
        self.finish().map_err(Error::writing_to(&self.staged.name))?;
        drop(self.file);
        self.staged.rename(self.old)
    }

    /// Does all but the rename, and lets go of the lock.
    ///
    /// # Errors
    ///
    /// If the disk is full, or the file would lose its group, mode or extended attributes.
    pub fn stage(self) -> Result<Staged> {
        self.finish().map_err(Error::writing_to(&self.staged.name))?;
        Ok(self.staged)
    }

    fn finish(&self) -> io::Result<()> {
        #[cfg(unix)]
        if let Some(old) = &self.old {
            super::access::copy(old, &self.file)?;
        }
        self.file.sync_all()
    }

    /// Removes every temporary file and allows no more, for a process that a signal is ending.
    pub fn discard_all() {
        for path in temporary_files().take().into_iter().flatten() {
            // It is already gone if it has just been renamed.
            let _ = fs::remove_file(path);
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Staged {
    /// Renames each into its place, after checking them all.
    ///
    /// # Errors
    ///
    /// If another program has changed one of the files since its draft was started. None is then
    /// replaced, unless that or a failure of the disk comes in the midst of the renames.
    pub fn commit_all(all: impl IntoIterator<Item = Self>) -> Result<()> {
        let all: Vec<_> = all.into_iter().collect();
        all.iter().try_for_each(Self::check)?;
        all.into_iter().try_for_each(|each| {
            let lock = original::lock(&each.path).map_err(Error::writing_to(&each.name))?;
            each.rename(lock)
        })
    }

    fn check(&self) -> Result<()> {
        match &self.old {
            Some(old) if !original::is_unchanged(&self.path, old) => {
                Err(Error::writing_to(&self.name)(original::changed()))
            }
            _ => Ok(()),
        }
    }

    fn rename(mut self, lock: Option<File>) -> Result<()> {
        // Windows may not replace a file that is open.
        let _lock = cfg!(unix).then_some(lock);
        self.check()?;
        fs::rename(&self.temporary, &self.path).map_err(Error::writing_to(&self.name))?;
        self.temporary.disable_cleanup(true);
        // Some systems cannot sync a folder. An error now would have the user turn the file twice.
        let _ = File::open(folder(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some(listed) = temporary_files().as_mut() {
            listed.remove(&*self.temporary);
        }
    }
}

fn folder(file: &Path) -> &Path {
    file.parent().expect("the path of a file is absolute, and not the root")
}
