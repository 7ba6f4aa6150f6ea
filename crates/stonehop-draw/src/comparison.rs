//! Every method on one river, side by side.

use std::time::{Duration, Instant};

use serde_json::json;
use stonehop::{Error, Method, Options, Puzzle};

use crate::{
    primer::primer,
    terminal::{
        paragraph,
        table::{
            self,
            Column::{Left, Right},
        },
    },
    words::grouped,
};

/// What each of a puzzle's methods spent on a river.
#[derive(Clone, Debug)]
pub struct Comparison {
    puzzle: Puzzle,
    runs: Vec<Run>,
}

#[derive(Clone, Debug)]
struct Run {
    method: Method,
    /// The answer, or the budget that was passed.
    crossable: Result<bool, Error>,
    /// Steps and states, which the tuned solver does not count.
    counts: Option<(u64, usize)>,
    time: Duration,
}

impl Comparison {
    /// Runs the methods in turn, each with the whole of the budgets in `options`.
    pub fn new(puzzle: Puzzle, river: &[i64], options: &Options) -> Result<Self, Error> {
        let run = |&method: &Method| {
            let start = Instant::now();
            let (answer, counts) = match puzzle.trace(method, river, 0, options) {
                Ok(trace) => (trace.answer, Some((trace.step_count, trace.state_count))),
                Err(Error::NotTraced) => (puzzle.solve_by(method, river, options), None),
                Err(error) => return Err(error),
            };
            match answer.map(|answer| answer.crossable()) {
                Err(Error::Cancelled) => Err(Error::Cancelled),
                crossable => Ok(Run { method, crossable, counts, time: start.elapsed() }),
            }
        };
        Ok(Self { puzzle, runs: puzzle.methods().iter().map(run).collect::<Result<_, _>>()? })
    }

    /// A table styled for a terminal, with notes wrapped to `width`.
    pub fn text(&self, width: usize) -> String {
        let columns = [
            Left("method"),
            Left("answer"),
            Right("steps"),
            Right("states"),
            Right("time"),
            Left("complexity"),
        ];
        let rows: Vec<_> = self.runs.iter().map(|run| Ok(self.cells(run))).collect();
        let notes: String = (self.runs.iter())
            .filter_map(|run| match run.crossable.as_ref().err()? {
                error @ Error::StepBudget { .. } => Some(format!("{error}.")),
                error => Some(format!("{} gave up: {error}.", run.method)),
            })
            .map(|note| paragraph(&note, width))
            .collect();
        table::render(&columns, &rows) + if notes.is_empty() { "" } else { "\n" } + &notes
    }

    /// A line of JSON for each method.
    pub fn json(&self) -> String {
        let line = |run: &Run| {
            let object = json!({
                "method": run.method.name(),
                "crossable": run.crossable.as_ref().ok(),
                "step_count": run.counts.map(|counts| counts.0),
                "state_count": run.counts.map(|counts| counts.1),
                "seconds": run.time.as_secs_f64(),
            });
            format!("{object}\n")
        };
        self.runs.iter().map(line).collect()
    }

    fn cells(&self, run: &Run) -> Vec<String> {
        let answer = match run.crossable {
            Ok(true) => "yes",
            Ok(false) => "no",
            Err(_) => "gave up",
        };
        let [steps, states] = match run.counts {
            Some((steps, states)) => [steps, states as u64].map(grouped),
            None => ["-", "-"].map(String::from),
        };
        let complexity = match (primer(self.puzzle, run.method), self.puzzle) {
            (Some(primer), _) => primer.complexity,
            (None, Puzzle::Frog) => "O(n²) time at worst, tuned",
            (None, Puzzle::Jump) => "O(n) time, tuned",
        };
        vec![
            run.method.to_string(),
            answer.into(),
            steps,
            states,
            time(run.time),
            complexity.into(),
        ]
    }
}

fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.1} s"),
        seconds @ 1e-3.. => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{:.1} µs", seconds * 1e6),
    }
}
