//! Works on several items at once, while the caller's thread hears the results.

use std::{
    num::NonZeroUsize,
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

const TICK: Duration = Duration::from_millis(50);

/// Calls `work` with each item and its index, on up to `jobs` threads. No item is started once
/// `cancelled` is set.
///
/// `listen` gets each result as soon as it is ready. While there is none, it gets `None` many times
/// a second.
///
/// # Errors
///
/// The first error of `listen`, which also sets `cancelled`.
pub fn in_parallel<Item: Sync, Done: Send, Error>(
    items: &[Item],
    jobs: NonZeroUsize,
    cancelled: &AtomicBool,
    work: impl Fn(usize, &Item) -> Done + Sync,
    mut listen: impl FnMut(Option<Done>) -> Result<(), Error>,
) -> Result<(), Error> {
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    let take_items = |sender: mpsc::Sender<_>| {
        while !cancelled.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { break };
            let _ = sender.send(work(index, item));
        }
    };
    thread::scope(|scope| {
        for sender in vec![sender; jobs.get().min(items.len())] {
            scope.spawn(|| take_items(sender));
        }
        loop {
            let done = match results.recv_timeout(TICK) {
                Ok(done) => Some(done),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            listen(done).inspect_err(|_| cancelled.store(true, Relaxed))?;
        }
    })
}
