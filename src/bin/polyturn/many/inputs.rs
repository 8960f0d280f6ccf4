//! The files that the arguments mean, and work on all of them in parallel.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io, thread};

use ignore::WalkBuilder;

use crate::failure::{Failure, Outcome, shown, shown_path};
use crate::flags::Flags;
use crate::options::cores;
use crate::reporter::Reporter;

const EXTENSIONS: [&str; 7] = ["json", "jsonc", "json5", "jsonl", "geojson", "tmj", "tmx"];

/// Each thread holds up to three files open, and a process may be allowed only 256.
const MOST_THREADS: usize = 64;

pub struct Input {
    pub path: PathBuf,
    /// Whether it was only found in a folder, so that it need not hold a piece.
    pub is_found: bool,
    size: u64,
}

#[derive(Default)]
pub struct Inputs {
    /// In the order of the arguments, and in a folder by name.
    pub files: Vec<Input>,
    /// Those in folders. They are not followed, as they may lead out or back in.
    pub links: usize,
}

impl Input {
    pub fn read(&self) -> Outcome<Arc<[u8]>> {
        // Opening a named pipe would wait for its other end.
        let bytes = fs::metadata(&self.path).and_then(|about| match about.is_file() {
            true => fs::read(&self.path),
            false => Err(io::Error::other("it is no regular file")),
        });
        bytes.map(Arc::from).map_err(|error| Failure::reading(&self.path, &error))
    }
}

impl Inputs {
    pub fn of(flags: &Flags) -> Outcome<Self> {
        let mut all = Self::default();
        for path in &flags.files {
            if path == Path::new("-") {
                return Err(Failure::Usage(
                    "standard input cannot go with other files, --save-as or --dry-run".to_owned(),
                ));
            } else if path.is_dir() {
                all.add_folder(path)?;
            } else {
                all.add(path.clone(), false);
            }
        }
        Ok(all)
    }

    fn add(&mut self, path: PathBuf, is_found: bool) {
        let size = path.metadata().map_or(0, |about| about.len());
        self.files.push(Input { path, is_found, size });
    }

    fn add_folder(&mut self, folder: &Path) -> Outcome {
        let is_ours = |path: &Path| {
            path.extension()
                .is_some_and(|own| EXTENSIONS.iter().any(|ours| own.eq_ignore_ascii_case(ours)))
        };
        // Outside a repository, as in an unpacked archive, only the folder's own .gitignore counts.
        let is_in_git = folder
            .canonicalize()
            .is_ok_and(|own| own.ancestors().any(|up| up.join(".git").exists()));
        let mut walk = WalkBuilder::new(folder);
        walk.require_git(is_in_git)
            .parents(is_in_git)
            .git_global(is_in_git)
            .sort_by_file_name(Ord::cmp);
        for entry in walk.build() {
            let entry = entry.map_err(|error| {
                Failure::Other(format!("cannot read {}", shown(&error.to_string())), None)
            })?;
            if entry.path_is_symlink() && entry.depth() > 0 {
                self.links += usize::from(is_ours(entry.path()) || entry.path().is_dir());
            } else if is_ours(entry.path()) && entry.file_type().is_some_and(|kind| kind.is_file())
            {
                self.add(entry.into_path(), true);
            }
        }
        Ok(())
    }

    /// The threads that are left for one file, when the files have theirs.
    pub fn threads_for_each(&self, flags: &Flags) -> usize {
        (threads(flags) / self.files.len().max(1)).max(1)
    }

    /// The results of `work`, in the order of the files at any number of threads.
    pub fn each<T: Send>(
        &self,
        flags: &Flags,
        reporter: &mut Reporter,
        work: impl Fn(&Input) -> T + Sync,
    ) -> Vec<T> {
        reporter.watch_progress();
        reporter.reading(String::new(), Some(self.files.iter().map(|own| own.size).sum()));

        let (next, bar) = (AtomicUsize::new(0), &*reporter);
        let share = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let done = indices.map_while(|index| {
                let file = self.files.get(index)?;
                let result = work(file);
                bar.advance(file.size as usize);
                Some((index, result))
            });
            done.collect::<Vec<_>>()
        };
        let mut all = thread::scope(|scope| {
            let count = self.files.len().min(threads(flags));
            // Without further threads the work still gets done.
            let others: Vec<_> = (1..count)
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, share).ok())
                .collect();
            let mut all = share();
            others.into_iter().for_each(|own| {
                all.extend(own.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            });
            all
        });
        reporter.end_progress();
        all.sort_by_key(|own| own.0);
        all.into_iter().map(|own| own.1).collect()
    }

    pub fn has_none(flags: &Flags) -> Failure {
        let names: Vec<_> = flags.files.iter().map(|own| shown_path(own)).collect();
        let help = format!(
            "a folder means its .{} files, but for hidden and git-ignored ones",
            EXTENSIONS.join(", .")
        );
        Failure::Other(format!("no file in {} holds a piece", names.join(", ")), Some(help))
    }
}

fn threads(flags: &Flags) -> usize {
    flags.values("jobs").first().and_then(|own| own.parse()).unwrap_or_else(cores).min(MOST_THREADS)
}
