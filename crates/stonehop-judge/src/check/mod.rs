//! Checks solutions: runs each on rivers until one fails, shrinks that, and names the mistake.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//! use stonehop_judge::check::{self, Event, Files, Settings};
//!
//! let files = Files::find(&["class"])?;
//! check::files(&files.solutions, &Settings::default(), &mut |event| {
//!     if let Event::Report(report) = event {
//!         println!("{}", report.to_json());
//!     }
//!     ControlFlow::Continue(())
//! })?;
//! # Ok::<(), check::Error>(())
//! ```

mod files;
#[cfg(unix)]
mod pace;
#[cfg(unix)]
mod pool;
#[cfg(unix)]
mod probe;
mod report;
#[cfg(unix)]
mod search;
#[cfg(unix)]
mod submission;

use std::{
    ffi::OsString, io, num::NonZeroUsize, ops::ControlFlow, path::PathBuf, thread, time::Duration,
};

pub use files::Files;
pub use report::{Got, Report, Stage, Verdict};
use stonehop::Puzzle;
use stonehop_text::Layout;

/// How to check.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The puzzle, where names are not to decide it.
    pub puzzle: Option<Puzzle>,
    /// The function or class to check, where names are not to decide it.
    pub entry: Option<String>,
    /// Chooses the rivers after the small ones.
    pub seed: u64,
    /// CPU time allowed for one river. The default is 10 seconds.
    pub time_limit: Duration,
    /// How many solutions run at once. The default is one for each core.
    pub jobs: NonZeroUsize,
    /// The Python interpreter, in place of `python3` on the PATH.
    pub python: Option<PathBuf>,
    /// Whether to go on to the later stages after a failure, to fill [`Report::passed`].
    pub every_stage: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            puzzle: None,
            entry: None,
            seed: 0,
            time_limit: Duration::from_secs(10),
            jobs: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            python: None,
            every_stage: false,
        }
    }
}

/// What the caller hears, on its own thread.
#[derive(Debug)]
pub enum Event {
    /// Sent many times a second, with an estimate of the share done, from 0 to 1.
    Progress(f64),
    /// A solution's result. Results come in the order of the files, whatever order they finish in.
    Report(Box<Report>),
}

/// Takes each event. Returning `Break` ends every process and the call, with [`Error::Cancelled`].
pub type Listener<'a> = dyn FnMut(Event) -> ControlFlow<()> + 'a;

/// Why a check gave no results, or not all of them.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A path that was named cannot be read.
    #[error("cannot read {}", path.display())]
    Unreadable {
        /// The path.
        path: PathBuf,
        /// What the system said.
        #[source]
        cause: io::Error,
    },
    /// This system cannot limit and end processes as checking needs.
    #[error("checking solutions needs Linux or macOS; on Windows, use WSL")]
    NeedsUnix,
    /// The listener asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// Checks every solution in each of the files.
pub fn files(files: &[PathBuf], settings: &Settings, listen: &mut Listener) -> Result<(), Error> {
    #[cfg(not(unix))]
    return Err(Error::NeedsUnix);
    #[cfg(unix)]
    {
        let toolchains = crate::run::Toolchains::new(settings.python.as_deref());
        pool::run(files, settings, listen, |file, job| submission::file(file, &toolchains, job))
    }
}

/// Checks a program that reads one river in `layout` and prints its answer. `words` is not empty.
pub fn command(
    words: &[OsString],
    layout: Layout,
    settings: &Settings,
    listen: &mut Listener,
) -> Result<(), Error> {
    #[cfg(not(unix))]
    return Err(Error::NeedsUnix);
    #[cfg(unix)]
    pool::run(&[words], settings, listen, |words, job| submission::command(words, layout, job))
}
