//! One run of a solution on a river that the user has chosen.

use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::{Case, Outcome, Problem, Report, Runner, Stop, Verdict, listing, report::words};

/// The keys that a run has in common with a check.
const KEYS: [&str; 10] = [
    "file",
    "entry",
    "puzzle",
    "question",
    "verdict",
    "expected",
    "got",
    "expected_jumps",
    "got_jumps",
    "output",
];
/// Of longer output, this many lines are kept from each end.
const KEPT_OUTPUT_LINES: usize = 100;
/// The tracer ends a long run by itself, so this only stops a single step that takes very long.
const TRACE_TIME: Duration = Duration::from_secs(5);

/// What a solution did with one river.
#[derive(Clone, Debug)]
pub struct Run {
    /// As for a check of this river alone. Unless the solution could not be run, `failing` holds the
    /// river, also when the answer is right.
    pub report: Report,
    /// The CPU time, if it was run.
    pub time: Option<Duration>,
    /// The record that `stonehop_draw::CodeTrace` reads, if one was asked for and could be made.
    pub trace: Option<String>,
}

/// Why a river is not given to a solution.
#[derive(Clone, Debug)]
pub struct Refusal(pub String);

/// The case for the user's river, which need not keep the problem's constraints.
///
/// # Errors
///
/// If it is no river of the puzzle, or the question has no answer for it.
pub fn pose(problem: Problem, river: Vec<i64>) -> Result<Case, Refusal> {
    let case = problem.solved("given", river).map_err(|error| Refusal(error.to_string()))?;
    case.ok_or_else(|| {
        let advice = "to expect a number such as -1 for it, add --fewest --uncrossable -1";
        Refusal(format!("this river cannot be crossed, so it has no fewest jumps\nhelp: {advice}"))
    })
}

impl Run {
    /// Runs the solution on `case`, and again under the tracer if it is to be `traced`. `report`
    /// comes with its names.
    pub fn new(
        problem: Problem,
        case: Case,
        runner: &mut dyn Runner,
        time_limit: Duration,
        traced: bool,
        mut report: Report,
    ) -> Self {
        report.pose(problem);
        let (trial, output) = match runner.watch(&case.river, time_limit) {
            Ok(watched) => watched,
            Err(stop) => return Self::stopped(report, stop),
        };
        if let Outcome::Untried(why) = trial.outcome {
            return Self::stopped(report, Stop::Unchecked(why.into()));
        }
        let request = || json!({ "trace": case.river }).to_string();
        let trace = match traced.then(|| runner.inspect(&request(), TRACE_TIME)).transpose() {
            Ok(trace) => trace.flatten(),
            Err(stop) => return Self::stopped(report, stop),
        };
        if traced && trace.is_none() {
            report.notes.push("It could not be traced: it crashed, or took too long.".into());
        }
        let is_right = trial.outcome.is_right(&case);
        if !is_right && problem.case(case.kind, case.river.clone()).is_none() {
            let note = "This river is outside LeetCode's constraints, so check does not try it.";
            report.notes.push(note.into());
        }
        report.notes.extend(runner.notes());
        report.output = listing::shortened_output(&output, KEPT_OUTPUT_LINES);
        report.can_inspect = runner.can_inspect();
        report.fail(case, &trial.outcome, time_limit);
        if is_right {
            report.verdict = Verdict::Pass;
        }
        Self { report, time: Some(trial.time), trace }
    }

    /// The run of a solution that could not be run.
    pub fn stopped(report: Report, stop: Stop) -> Self {
        Self { report: report.stopped(stop), time: None, trace: None }
    }

    /// The record that `run --json` prints, without the steps of a trace.
    pub fn to_json(&self) -> Map<String, Value> {
        let checked = self.report.to_json();
        let mut record = Map::from_iter(KEYS.map(|key| (key.to_owned(), checked[key].clone())));
        record.retain(|key, value| !key.ends_with("_jumps") || !value.is_null());
        record.insert("output".into(), json!(self.report.output));
        record.insert("seconds".into(), json!(self.time.map(|time| time.as_secs_f64())));
        record.insert("message".into(), json!(self.report.message));
        record.insert("notes".into(), json!(self.report.notes));
        record
    }

    /// The river, both answers, the prints, the time and any error. The text is plain: whoever shows
    /// it must escape it.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = words::evidence(&self.report);
        let time = self.time.map(|time| match time.as_secs_f64() {
            seconds @ 1.0.. => format!("{seconds:.2} s"),
            seconds => format!("{:.3} ms", seconds * 1e3),
        });
        lines.extend(time.map(|time| words::labelled("time", &time)));
        lines.extend(words::findings(&self.report));
        lines
    }

    /// The verdict, as a sentence.
    pub fn ending(&self) -> String {
        let Report { verdict, failing, got, .. } = &self.report;
        let Some(Case { expected, .. }) = failing else { return "It was not run.".into() };
        match (verdict, got) {
            (Verdict::Pass, _) => format!("Right: {expected}."),
            (_, Some(got)) => format!("Wrong: it returned {got}, but the answer is {expected}."),
            (Verdict::Slow, _) => format!("Slow: it gave no answer. The answer is {expected}."),
            _ => format!("Crash: it gave no answer. The answer is {expected}."),
        }
    }
}
