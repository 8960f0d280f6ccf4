//! Works on batches on several threads, and hands their results back in order.
//!
//! Every queue is bounded, so memory does not grow with the input, however slow the output is.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use polyturn::{Batch, Stream};

use crate::failure::{Failure, Outcome};
use crate::input::Input;

/// Batches that may be read before the one being written, for each thread.
const BATCHES_AHEAD: usize = 4;
const MOST_BATCHES_AHEAD: usize = 32;

pub enum Event<T, Bytes> {
    /// The next bytes of output.
    Bytes(Bytes),
    /// The end of a batch.
    Done(T),
    /// The input could not be read any further.
    Failed(polyturn::Error),
}

/// Hands what is written to it on, and keeps the failure that this meets.
struct Inline<'a, T>(&'a mut dyn FnMut(Event<T, &[u8]>) -> Outcome, Outcome);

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
pub fn run<T: Send + 'static>(
    first: Batch,
    mut stream: Stream<Input>,
    threads: usize,
    work: impl Fn(&Batch, &mut dyn Write) -> T + Send + Sync + 'static,
    mut handle: impl FnMut(Event<T, &[u8]>) -> Outcome,
) -> Outcome<Stream<Input>> {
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
    mut handle: impl FnMut(Event<T, &[u8]>) -> Outcome,
) -> Outcome<Stream<Input>> {
    let no_threads = |error: &dyn std::error::Error| {
        Failure::Other(format!("cannot start a thread: {error}"), Some("try --jobs 1".to_owned()))
    };
    let ahead = (threads * BATCHES_AHEAD).min(MOST_BATCHES_AHEAD);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(ahead))
        .build()
        .map_err(|error| no_threads(&error))?;
    let (queue, in_order) = sync_channel::<polyturn::Result<Receiver<Event<T, Vec<u8>>>>>(ahead);
    let work = Arc::new(work);
    let read = move || {
        for batch in [Ok(first)].into_iter().chain(&mut stream) {
            let started = batch.map(|batch| {
                let ((events, receiver), work) = (sync_channel(2), work.clone());
                // First in, first out: the batch that is being waited for always has a thread.
                pool.spawn_fifo(move || {
                    drop(events.send(Event::Done(work(&batch, &mut Pipe(&events)))))
                });
                receiver
            });
            if queue.send(started).is_err() {
                break;
            }
        }
        stream
    };
    let reader = std::thread::Builder::new().spawn(read).map_err(|error| no_threads(&error))?;
    for events in in_order {
        match events {
            Ok(events) => events.into_iter().try_for_each(|event| match event {
                Event::Bytes(bytes) => handle(Event::Bytes(&bytes)),
                Event::Done(done) => handle(Event::Done(done)),
                Event::Failed(error) => handle(Event::Failed(error)),
            })?,
            Err(error) => handle(Event::Failed(error))?,
        }
    }
    Ok(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
