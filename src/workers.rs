//! The threads that parallel work runs on.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Once, mpsc};
use std::time::Duration;
use std::{io, thread};

use rayon::ThreadPoolBuilder;

type Work = Box<dyn FnOnce() + Send>;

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
            let sent = idle.pop().and_then(|thread| thread.send(Box::new(|| worker.run())).ok());
            sent.ok_or_else(|| io::Error::other("the thread is gone"))
        });
        // This fails only if there is a pool already.
        let _ = pool.build_global();
    });
}

/// Work on a thread of its own. Dropping it raises the work's stop flag, and does not wait.
pub struct Job<T> {
    result: mpsc::Receiver<T>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    /// If the system refuses a thread, the work is done here and now.
    pub fn start(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Self {
        let (job, task) = Self::with_task(work);
        match idle_thread() {
            Some(thread) => drop(thread.send(task)),
            None => task(),
        }
        job
    }

    /// For work that nobody should have to wait for.
    pub fn start_if_there_is_a_thread(
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
    ) -> Option<Self> {
        let (job, task) = Self::with_task(work);
        idle_thread()?.send(task).ok().map(|()| job)
    }

    fn with_task(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> (Self, Work) {
        let (stop, (sender, result)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let flag = Arc::clone(&stop);
        (Self { result, stop }, Box::new(move || drop(sender.send(work(&flag)))))
    }

    /// `None` if it is not done by then.
    pub fn wait(&self, patience: Duration) -> Option<T> {
        match self.result.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => panic!("the work on another thread failed"),
            result => result.ok(),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// A thread that waits to be given its task.
fn idle_thread() -> Option<mpsc::Sender<Work>> {
    let (sender, receiver) = mpsc::channel::<Work>();
    thread::Builder::new().spawn(move || receiver.recv().map(|task| task())).ok()?;
    Some(sender)
}
