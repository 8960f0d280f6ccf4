//! A document and its file on disk.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::document::Document;
use crate::disk::{Draft, changed, is_same_file, regular_file};
use crate::error::{Error, Result};
use crate::read::open_file;
use crate::read::options::Reader;

impl Reader {
    /// As [`Document::open`], with these options.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and as [`read`](Self::read).
    pub fn open_path(&self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        let mut document = self.clone().with_name(path).open(open_file(path)?)?;
        document.remember(path).map_err(Error::reading_from(path))?;
        Ok(document)
    }
}

impl Document {
    /// Opens a file, to change and [`save`](Self::save) it. No lock is held in between.
    ///
    /// # Errors
    ///
    /// As [`Reader::open_path`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Reader::new().open_path(path)
    }

    /// Replaces the file that it was opened from or last saved as.
    ///
    /// # Errors
    ///
    /// If there is none, if another program has changed it since, and as [`Draft::commit`].
    pub fn save(&mut self) -> Result<()> {
        let missing = || Error::invalid("the document has no file").with_help("use save_as");
        let file = self.file.clone().ok_or_else(missing)?;
        self.save_as(&file.0)
    }

    /// Writes the document to `path`, which is its file from then on.
    ///
    /// # Errors
    ///
    /// As [`save`](Self::save), and if it has no piece and would replace another file.
    pub fn save_as(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let mut draft = Draft::new(path)?;
        if let Some((own, known)) = self.file.as_deref()
            && (own == path || is_same_file(Some(own), Some(path)))
        {
            if fs::read(path).ok().as_ref() != Some(known) {
                return Err(Error::writing_to(path)(changed()));
            }
        } else if self.set().pieces().is_empty() && path.exists() {
            return Err(Error::no_piece());
        }
        draft.write_all(self.as_bytes()).map_err(Error::writing_to(path))?;
        draft.commit()?;
        self.remember(path).map_err(Error::writing_to(path))
    }

    fn remember(&mut self, path: &Path) -> io::Result<()> {
        self.file = regular_file(path)?.map(|path| Arc::new((path, self.as_bytes().to_vec())));
        Ok(())
    }
}
