//! Checks several submissions at once, and passes their results on in order.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use stonehop_judge::{Report, report::Stage};

use crate::{left_out::LeftOut, parallel::in_parallel, settings::Error};

/// What the caller hears, on its own thread. Results come in the order of the files, whatever order
/// they finish in.
#[derive(Debug)]
pub enum Event {
    /// Sent many times a second, with an estimate of the share done, from 0 to 1.
    Progress(f64),
    /// A solution's result.
    Report(Box<Report>),
    /// A file in a folder that was not judged, and why.
    LeftOut(String, LeftOut),
}

/// Takes each event. Returning `Break` ends every process and the call, with [`Error::Cancelled`].
pub type Listener<'a> = dyn FnMut(Event) -> ControlFlow<()> + 'a;

/// `check` gets a submission, and a function to tell of each stage that it finishes.
pub(crate) fn run<T: Sync>(
    submissions: &[T],
    jobs: NonZeroUsize,
    cancelled: &AtomicBool,
    listen: &mut Listener,
    check: impl Fn(&T, &dyn Fn(Stage)) -> Vec<Event> + Sync,
) -> Result<(), Error> {
    if cfg!(not(unix)) {
        return Err(Error::NeedsUnix);
    }
    let stages: Vec<_> = submissions.iter().map(|_| AtomicUsize::new(0)).collect();
    let work = |index: usize, submission: &T| {
        let finished = |stage: Stage| _ = stages[index].fetch_max(stage as usize + 1, Relaxed);
        let events = check(submission, &finished);
        finished(Stage::Limits);
        (index, events)
    };
    let (mut early, mut due) = (BTreeMap::new(), 0);
    in_parallel(submissions, jobs, cancelled, work, |checked| {
        early.extend(checked);
        let done: usize = stages.iter().map(|count| count.load(Relaxed)).sum();
        let share = done as f64 / (stages.len() * Stage::ALL.len()) as f64;
        let mut events = vec![Event::Progress(share)];
        while let Some(finished) = early.remove(&due) {
            events.extend(finished);
            due += 1;
        }
        events.into_iter().try_for_each(&mut *listen).continue_value().ok_or(Error::Cancelled)
    })
}
