//! Checks several submissions at once, and passes their reports on in order.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use super::{Error, Event, Listener, Report, Settings, Stage};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// What the check of one submission shares with the rest.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) settings: &'a Settings,
    pub(super) cancelled: &'a AtomicBool,
    /// How many stages this submission has finished.
    pub(super) stages_done: &'a AtomicUsize,
}

pub(super) fn run<T: Sync>(
    submissions: &[T],
    settings: &Settings,
    listen: &mut Listener,
    check: impl Fn(&T, Job) -> Vec<Report> + Sync,
) -> Result<(), Error> {
    let (cancelled, next) = (&AtomicBool::new(false), &AtomicUsize::new(0));
    let stages: &Vec<_> = &submissions.iter().map(|_| AtomicUsize::new(0)).collect();
    let (sender, results) = mpsc::channel();
    let work = |sender: mpsc::Sender<_>| {
        while !cancelled.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            let Some(submission) = submissions.get(index) else { break };
            let job = Job { settings, cancelled, stages_done: &stages[index] };
            let _ = sender.send((index, check(submission, job)));
            stages[index].store(Stage::ALL.len(), Relaxed);
        }
    };
    thread::scope(|scope| {
        for sender in vec![sender; settings.jobs.get().min(submissions.len())] {
            scope.spawn(|| work(sender));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        loop {
            match results.recv_timeout(PROGRESS_INTERVAL) {
                Ok((index, reports)) => drop(early.insert(index, reports)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            let done: usize = stages.iter().map(|count| count.load(Relaxed)).sum();
            let share = done as f64 / (stages.len() * Stage::ALL.len()) as f64;
            let mut events = vec![Event::Progress(share)];
            while let Some(reports) = early.remove(&due) {
                events.extend(reports.into_iter().map(Box::new).map(Event::Report));
                due += 1;
            }
            if events.into_iter().try_for_each(&mut *listen).is_break() {
                cancelled.store(true, Relaxed);
                return Err(Error::Cancelled);
            }
        }
    })
}
