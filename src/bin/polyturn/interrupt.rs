//! Removes the temporary file when the run is interrupted.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::{fs, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use tempfile::NamedTempFile;

static TEMPORARY: Mutex<Option<PathBuf>> = Mutex::new(None);
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes a file with `create`. SIGINT and SIGTERM then remove it before they end the process.
pub fn removing(create: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<NamedTempFile> {
    // Held until the path is known, so that a signal cannot fall between the two.
    let mut temporary = TEMPORARY.lock().expect("no holder of the lock panics");
    let (starting, started) = mpsc::channel();
    // Without a thread the signals keep their default handlers, and the work still gets done.
    let _ = thread::Builder::new().spawn(move || watch(starting));
    let _ = started.recv();
    let file = create()?;
    *temporary = Some(file.path().to_owned());
    Ok(file)
}

/// Never returns if a signal has come. Ctrl-C also ends whatever feeds a pipe, and the part that
/// was read by then must not replace a whole file.
pub fn halt_if_interrupted() {
    while IS_INTERRUPTED.load(Ordering::SeqCst) {
        thread::park();
    }
}

fn watch(starting: mpsc::Sender<()>) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED))?;
    }
    drop(starting);
    for signal in signals.forever() {
        if let Some(path) = &*TEMPORARY.lock().expect("no holder of the lock panics") {
            // It is already gone if the run has just ended.
            let _ = fs::remove_file(path);
        }
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    Ok(())
}
