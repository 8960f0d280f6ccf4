//! Works on batches on several threads, and hands their results back in order.
//!
//! Every queue is bounded, so memory does not grow with the input, however slow the output is.

use std::io::{self, Read, Write};
use std::sync::mpsc::{SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::error::{Error, ErrorKind, Result};
use crate::stream::{Batch, Stream};

pub(super) type Input = Box<dyn Read + Send>;

/// Batches that may be read before the one being written, for each thread.
const BATCHES_AHEAD: usize = 4;
const MOST_BATCHES_AHEAD: usize = 32;

pub(super) enum Event<T, Bytes> {
    /// The next bytes of output.
    Bytes(Bytes),
    /// The end of a batch.
    Done(T),
    /// The input could not be read any further.
    Failed(Error),
}

/// Hands what is written to it on, and keeps the failure that this meets.
struct Inline<'a, T>(&'a mut Handler<'a, T>, Result<()>);

type Handler<'a, T> = dyn FnMut(Event<T, &[u8]>) -> Result<()> + 'a;

impl<T> Write for Inline<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_ok() {
            self.1 = (self.0)(Event::Bytes(bytes));
        }
        self.1.as_ref().map(|()| bytes.len()).map_err(|_| io::ErrorKind::Other.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Sends what is written to it down a channel.
struct Pipe<'a, T>(&'a SyncSender<Event<T, Vec<u8>>>);

impl<T> Write for Pipe<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .send(Event::Bytes(bytes.to_vec()))
            .map(|()| bytes.len())
            .map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Does `work` on `first` and the rest of `stream`, and gives the stream back.
pub(super) fn run<T: Send + 'static>(
    first: Batch,
    mut stream: Stream<Input>,
    threads: usize,
    work: impl Fn(&Batch, &mut dyn Write) -> T + Send + Sync + 'static,
    mut handle: impl FnMut(Event<T, &[u8]>) -> Result<()>,
) -> Result<Stream<Input>> {
    // Most files are one batch, and never pay for starting threads.
    let (mut next, mut is_first) = (Some(Ok(first)), true);
    while let Some(batch) = next {
        let event = match batch {
            Ok(batch) if threads > 1 && !is_first => {
                return on_threads(batch, stream, threads, work, handle);
            }
            Ok(batch) => {
                let mut sink = Inline(&mut handle, Ok(()));
                let done = work(&batch, &mut sink);
                sink.1.map(|()| Event::Done(done))?
            }
            Err(error) => Event::Failed(error),
        };
        handle(event)?;
        (next, is_first) = (stream.next(), false);
    }
    Ok(stream)
}

/// The threads are not joined on a failure, because the reading one may wait on a pipe for ever.
fn on_threads<T: Send + 'static>(
    first: Batch,
    mut stream: Stream<Input>,
    threads: usize,
    work: impl Fn(&Batch, &mut dyn Write) -> T + Send + Sync + 'static,
    mut handle: impl FnMut(Event<T, &[u8]>) -> Result<()>,
) -> Result<Stream<Input>> {
    let no_threads = |error: io::Error| {
        Error::new(ErrorKind::Io, format!("cannot start a thread: {error}"))
            .with_help("try --jobs 1")
    };
    let ahead = threads.saturating_mul(BATCHES_AHEAD).min(MOST_BATCHES_AHEAD);
    // First in, first out: the batch that is being waited for always has a thread.
    let (tasks, waiting) = channel::<(Batch, SyncSender<Event<T, Vec<u8>>>)>();
    let shared = Arc::new((work, Mutex::new(waiting)));
    for shared in std::iter::repeat_n(shared, threads.min(ahead)) {
        let worker = move || {
            let (work, waiting) = &*shared;
            while let Some((batch, events)) = waiting.lock().ok().and_then(|next| next.recv().ok())
            {
                drop(events.send(Event::Done(work(&batch, &mut Pipe(&events)))));
            }
        };
        thread::Builder::new().spawn(worker).map_err(no_threads)?;
    }
    let (queue, in_order) = sync_channel(ahead);
    let read = move || {
        for batch in [Ok(first)].into_iter().chain(&mut stream) {
            let started = batch.map(|mut batch| {
                let hold = batch.hold_trials();
                let (events, receiver) = sync_channel(2);
                drop(tasks.send((batch, events)));
                (receiver, hold)
            });
            if queue.send(started).is_err() {
                break;
            }
        }
        stream
    };
    let reader = thread::Builder::new().spawn(read).map_err(no_threads)?;
    for events in in_order {
        // The hold on its trials ends here.
        match events.map(|(events, _hold)| events) {
            Ok(events) => loop {
                match events.recv().expect("a worker ends each batch") {
                    Event::Bytes(bytes) => handle(Event::Bytes(&bytes))?,
                    Event::Done(done) => break handle(Event::Done(done))?,
                    Event::Failed(error) => break handle(Event::Failed(error))?,
                }
            },
            Err(error) => handle(Event::Failed(error))?,
        }
    }
    Ok(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
