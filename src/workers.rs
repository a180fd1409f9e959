//! The threads that parallel work runs on.

use std::num::NonZeroUsize;
use std::sync::{Once, mpsc};
use std::{io, thread};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Call before any parallel iterator, which would panic if the system refused it a thread. Starts
/// as many of those `wanted` as it can, and with none the caller does the work. The first call wins.
pub fn start(wanted: usize) {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let mut idle: Vec<_> = (0..wanted).map_while(|_| idle_thread()).collect();
        let pool = match idle.len() {
            0 => ThreadPoolBuilder::new().num_threads(1).use_current_thread(),
            count => ThreadPoolBuilder::new().num_threads(count),
        };
        let pool = pool.spawn_handler(|worker| {
            let sent = idle.pop().and_then(|thread| thread.send(worker).ok());
            sent.ok_or_else(|| io::Error::other("the thread is gone"))
        });
        // This fails only if there is a pool already.
        let _ = pool.build_global();
    });
}

/// A thread that waits to be made a worker.
fn idle_thread() -> Option<mpsc::Sender<ThreadBuilder>> {
    let (sender, receiver) = mpsc::channel::<ThreadBuilder>();
    thread::Builder::new().spawn(move || receiver.recv().map(ThreadBuilder::run)).ok()?;
    Some(sender)
}
