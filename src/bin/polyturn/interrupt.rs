//! Removes the temporary files when the run is interrupted.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::{io, thread};

use polyturn::Draft;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A signal does not end the process while this is held, so that it can say which files changed.
pub static REPORTING: Mutex<()> = Mutex::new(());

/// From now on, SIGINT and SIGTERM discard every draft before they end the process.
pub fn guard_drafts() {
    let (starting, started) = mpsc::channel();
    // Without a thread the signals keep their default handlers, and the work still gets done.
    let _ = thread::Builder::new().spawn(move || watch(starting));
    let _ = started.recv();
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
        Draft::discard_all();
        let _reported = REPORTING.lock();
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    Ok(())
}
