//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::{
    ops::ControlFlow,
    sync::{Mutex, OnceLock},
    time::{Duration, Instant},
};

use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
};
use stonehop::{Error, Options};

/// Looking for a signal needs the GIL, which a busy thread may keep for 5 ms.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Runs Python's signal handlers on behalf of work that has let go of the GIL.
pub(crate) struct Signals {
    looked: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Signals {
    /// Breaks once a handler has raised. Python runs handlers on its main thread only.
    pub(crate) fn poll(&self) -> ControlFlow<()> {
        if let Ok(mut looked) = self.looked.try_lock()
            && looked.elapsed() >= BETWEEN_LOOKS
        {
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                self.raised.get_or_init(|| error);
            }
            *looked = Instant::now();
        }
        self.raised.get().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    }
}

/// Runs `work` without the GIL. What a signal handler raises meanwhile replaces its result.
pub(crate) fn released<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Signals) -> T + Send,
) -> PyResult<T> {
    let signals = Signals { looked: Mutex::new(Instant::now()), raised: OnceLock::new() };
    let result = py.detach(|| work(&signals));
    signals.raised.into_inner().map_or(Ok(result), Err)
}

/// Runs a solver as [`released`] does, with the default budgets.
pub(crate) fn solve<T: Send>(
    py: Python<'_>,
    solver: impl FnOnce(&Options) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let result = released(py, |signals| {
        let poll = |_| signals.poll();
        let mut options = Options::default();
        options.progress = Some(&poll);
        solver(&options)
    });
    result?.map_err(exception)
}

pub(crate) fn exception(error: Error) -> PyErr {
    match error {
        Error::MemoryBudget { .. } | Error::OutOfMemory => {
            PyMemoryError::new_err(error.to_string())
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}
