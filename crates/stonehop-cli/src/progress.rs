//! A progress bar on standard error: only on a terminal, and only once a second has passed.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    sync::OnceLock,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_START: Duration = Duration::from_secs(1);
const STEPS: u64 = 1000;

/// Costs next to nothing until it shows, and clears itself when dropped. Threads may share it.
pub(crate) struct Progress {
    /// When the work began, if there is a terminal to draw on.
    began: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { began: io::stderr().is_terminal().then(Instant::now), bar: OnceLock::new() }
    }

    /// Says what is being done and what share of it, from 0 to 1, is done.
    pub(crate) fn show(&self, doing: &str, done: f64) {
        if let Some(bar) = self.due() {
            bar.set_message(doing.to_owned());
            bar.set_position((done * STEPS as f64) as u64);
        }
    }

    /// [`show`](Self::show) in the form that `stonehop::Options::progress` takes.
    pub(crate) fn callback(&self, doing: &'static str) -> impl Fn(f64) -> ControlFlow<()> {
        move |done| {
            self.show(doing, done);
            ControlFlow::Continue(())
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn due(&self) -> Option<&ProgressBar> {
        self.began.filter(|began| began.elapsed() >= QUIET_START)?;
        Some(self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{msg} {bar:30} {percent}%");
            ProgressBar::new(STEPS).with_style(style.expect("the template is valid"))
        }))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
