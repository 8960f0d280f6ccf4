//! Files by their paths, and what their names promise.

use std::fs::File;
use std::path::Path;

use super::options::{Format, Reader};
use crate::error::{Error, Result};

const PICTURES: [&str; 12] =
    ["avif", "bmp", "gif", "ico", "jpeg", "jpg", "pdf", "png", "svg", "tif", "tiff", "webp"];

impl Format {
    /// The format that the extension of an output promises, if any.
    ///
    /// # Errors
    ///
    /// If it promises a picture.
    pub fn of_output(path: impl AsRef<Path>) -> Result<Option<Self>> {
        let extension = path.as_ref().extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("json") => Ok(Some(Self::Json)),
            Some("jsonl" | "ndjson") => Ok(Some(Self::JsonLines)),
            Some("geojson") => Ok(Some(Self::GeoJson)),
            Some(picture) if PICTURES.contains(&picture) => {
                Err(Error::invalid(format!("this command cannot write .{picture}"))
                    .with_help("for a picture, use `polyturn show` with -o NAME.svg"))
            }
            _ => Ok(None),
        }
    }
}

impl Reader {
    /// Takes the format from the name of a file, unless one is stated. JSON Lines is often saved as
    /// `.json`, so that name settles nothing.
    pub(crate) fn with_name(self, path: &Path) -> Self {
        match Format::of_output(path) {
            Ok(Some(named @ Format::JsonLines)) if self.format.is_none() => self.with_format(named),
            _ => self,
        }
    }
}

pub(crate) fn open_file(path: &Path) -> Result<File> {
    // Asked first, because Windows says only "Access is denied" on opening a folder.
    let file =
        if path.is_dir() { Err(std::io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map_err(Error::reading_from(path))
}
