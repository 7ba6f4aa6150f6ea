//! Every method on one river, side by side.

use std::time::Duration;

use serde_json::json;
use stonehop::{Error, Method, Puzzle};

use crate::{
    primer::primer,
    terminal::{
        style::paragraph,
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
    /// The puzzle.
    pub puzzle: Puzzle,
    /// One run of each method.
    pub runs: Vec<Timing>,
}

/// What one method spent.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The method.
    pub method: Method,
    /// The answer, or the budget that ran out.
    pub crossable: Result<bool, Error>,
    /// Steps and states, which the tuned solver does not count.
    pub counts: Option<(u64, usize)>,
    /// How long it ran.
    pub time: Duration,
}

impl Comparison {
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
        let line = |run: &Timing| {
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

    fn cells(&self, run: &Timing) -> Vec<String> {
        let answer = match run.crossable {
            Ok(true) => "yes",
            Ok(false) => "no",
            Err(_) => "gave up",
        };
        let [steps, states] = match run.counts {
            Some((steps, states)) => [steps, states as u64].map(grouped),
            None => ["-", "-"].map(String::from),
        };
        let complexity = match (run.method, self.puzzle) {
            (Method::Fast, Puzzle::Frog) => "O(n²) time at worst, tuned",
            (Method::Fast, Puzzle::Jump) => "O(n) time, tuned",
            (method, puzzle) => primer(puzzle, method).complexity,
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
