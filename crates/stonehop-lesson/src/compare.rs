//! Running and timing every method on one river.

use std::time::Instant;

use stonehop::{Error, Method, Options, Puzzle};
use stonehop_draw::{Comparison, Timing};

/// Runs the methods in turn. Each gets the whole of the budgets in `options`.
///
/// # Errors
///
/// If the river is not valid, or the work is cancelled. It is no error if a method gives up.
pub fn compare(puzzle: Puzzle, river: &[i64], options: &Options) -> Result<Comparison, Error> {
    let run = |&method: &Method| {
        let start = Instant::now();
        let (answer, counts) = match puzzle.trace(method, river, 0, options) {
            Ok(trace) => (trace.answer, Some((trace.step_count, trace.state_count))),
            Err(Error::NotTraced) => (puzzle.solve_by(method, river, options), None),
            Err(error) => return Err(error),
        };
        match answer.map(|answer| answer.crossable()) {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            crossable => Ok(Timing { method, crossable, counts, time: start.elapsed() }),
        }
    };
    Ok(Comparison { puzzle, runs: puzzle.methods().iter().map(run).collect::<Result<_, _>>()? })
}
