//! Waits for the disk, as seldom as will do.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::Path;

pub(super) fn files(paths: &[&Path]) -> io::Result<()> {
    // One call for a whole file system also waits for other programs' writes, so it pays only for many.
    #[cfg(target_os = "linux")]
    if paths.len() > 64 {
        let mut devices = BTreeSet::new();
        return paths.iter().try_for_each(|path| {
            if devices.insert(std::os::unix::fs::MetadataExt::dev(&path.metadata()?)) {
                rustix::fs::syncfs(File::options().write(true).open(path)?)?;
            }
            Ok(())
        });
    }
    paths.iter().try_for_each(|path| File::options().write(true).open(path)?.sync_all())
}

/// Some systems cannot sync a folder. An error after the rename would have the user turn a file twice.
pub(super) fn folders<'a>(paths: impl IntoIterator<Item = &'a Path>) {
    for path in BTreeSet::from_iter(paths) {
        let _ = File::open(path).and_then(|folder| folder.sync_all());
    }
}
