//! A progress bar on standard error: only on a terminal, and only once a second has passed.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};

const QUIET_START: Duration = Duration::from_secs(1);
const BAR_WIDTH: usize = 24;

/// Costs next to nothing until it shows, and clears itself when dropped. Threads may share it.
pub(crate) struct Progress {
    /// Absent without a terminal to draw on.
    state: Option<Mutex<State>>,
}

struct State {
    began: Instant,
    line: Option<ProgressBar>,
}

impl State {
    fn new() -> Self {
        Self { began: Instant::now(), line: None }
    }
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { state: io::stderr().is_terminal().then(|| Mutex::new(State::new())) }
    }

    /// Says what is being done and what share of it, from 0 to 1, is done.
    pub(crate) fn show(&self, doing: &str, done: f64) {
        self.draw(|| {
            let bar = "█".repeat(((done * BAR_WIDTH as f64) as usize).min(BAR_WIDTH));
            format!("{doing} {bar:░<BAR_WIDTH$} {:.0}%", done * 100.0)
        });
    }

    /// Says how much has been read of a text whose length is unknown.
    pub(crate) fn show_bytes(&self, doing: &str, bytes: u64) {
        self.draw(|| format!("{doing} {}", HumanBytes(bytes)));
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
        let state = self.state();
        match state.as_ref().and_then(|state| state.line.as_ref()) {
            Some(line) => line.suspend(print),
            None => print(),
        }
    }

    /// Clears the bar, and keeps it away for another second.
    pub(crate) fn restart(&self) {
        if let Some(mut state) = self.state() {
            *state = State::new();
        }
    }

    fn state(&self) -> Option<MutexGuard<'_, State>> {
        self.state.as_ref()?.lock().ok()
    }

    fn draw(&self, text: impl FnOnce() -> String) {
        if let Some(mut state) = self.state().filter(|state| state.began.elapsed() >= QUIET_START) {
            let line = state.line.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
                ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
            });
            line.set_message(text());
        }
    }
}
