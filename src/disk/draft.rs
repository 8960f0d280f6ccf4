//! The new content of a file, from its first byte to the rename.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::{original, place, sync};
use crate::error::{Error, Result};
use crate::escape::printable;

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

    /// Replaces the file, and syncs it and its folder. A file that already has these bytes is left
    /// as it is, so that build tools see no change.
    ///
    /// # Errors
    ///
    /// As [`stage`](Self::stage) and [`Staged::commit_all`].
    pub fn commit(self) -> Result<()> {
        let Self { file, mut staged, old } = self;
        if old.is_some() && original::has_same_bytes(&staged.path, &staged.temporary) {
            return staged.check();
        }
        let finished = keep_access(old.as_ref(), &file).and_then(|()| file.sync_all());
        finished.map_err(Error::writing_to(&staged.name))?;
        drop(file);
        staged.rename(old)?;
        sync::folders([folder(&staged.path)]);
        Ok(())
    }

    /// Does all but the sync and the rename, and lets go of the lock.
    ///
    /// # Errors
    ///
    /// If the file would lose its group, mode or extended attributes.
    pub fn stage(self) -> Result<Staged> {
        keep_access(self.old.as_ref(), &self.file).map_err(Error::writing_to(&self.staged.name))?;
        Ok(self.staged)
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
    /// Renames each into its place, after syncing and checking them all.
    ///
    /// # Errors
    ///
    /// If the disk is full, or another program has changed one of the files since its draft was
    /// started. None is then replaced, unless the fault comes in the midst of the renames. The
    /// error's help then names those that are.
    pub fn commit_all(all: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut all: Vec<_> = all.into_iter().collect();
        sync::files(&all.iter().map(|own| &*own.temporary).collect::<Vec<_>>())
            .map_err(Error::writing)?;
        all.iter().try_for_each(Self::check)?;
        let mut count = 0;
        let outcome = all.iter_mut().try_for_each(|each| {
            let lock = original::lock(&each.path).map_err(Error::writing_to(&each.name))?;
            each.rename(lock).map(|()| count += 1)
        });
        sync::folders(all[..count].iter().map(|own| folder(&own.path)));
        outcome.map_err(|error| {
            let names: Vec<_> = all[..count]
                .iter()
                .map(|own| printable(&own.name.to_string_lossy(), usize::MAX))
                .collect();
            error.with_help(match count {
                0 => "no file has changed".to_owned(),
                _ => format!("these files have changed, and no other: {}", names.join(", ")),
            })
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

    fn rename(&mut self, lock: Option<File>) -> Result<()> {
        // Windows may not replace a file that is open.
        let _lock = cfg!(unix).then_some(lock);
        self.check()?;
        // Held through the rename, so that `discard_all` cannot fall in the midst of it.
        let listed = temporary_files();
        let renamed = match *listed {
            Some(_) => fs::rename(&self.temporary, &self.path),
            None => Err(io::Error::other("the run was interrupted")),
        };
        renamed.map_err(Error::writing_to(&self.name))?;
        self.temporary.disable_cleanup(true);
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

#[cfg_attr(not(unix), expect(unused_variables))]
fn keep_access(old: Option<&File>, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    if let Some(old) = old {
        super::access::copy(old, new)?;
    }
    Ok(())
}

fn folder(file: &Path) -> &Path {
    file.parent().expect("the path of a file is absolute, and not the root")
}
