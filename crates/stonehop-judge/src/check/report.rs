//! What a check finds.

use std::path::Path;

use serde_json::{Value, json};
use stonehop::Puzzle;

use crate::{cases::Case, mistakes::Mistake};

/// The judgement on one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Right on every river.
    Pass,
    /// Returned the wrong answer, or something that is no answer.
    Wrong,
    /// Passed the time limit, or plainly would.
    Slow,
    /// Threw, died or ran out of memory.
    Crash,
    /// Does not load or compile, or holds no solution.
    Invalid,
    /// Could not be checked, through no fault of its own.
    Unchecked,
}

impl Verdict {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Wrong => "wrong",
            Self::Slow => "slow",
            Self::Crash => "crash",
            Self::Invalid => "invalid",
            Self::Unchecked => "unchecked",
        }
    }
}

/// A part of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Every small river.
    Small,
    /// Short rivers that only just can or cannot be crossed.
    NearMisses,
    /// Traps for exponential search, and rivers at the limits.
    Limits,
}

impl Stage {
    /// The stages in the order that they run.
    pub const ALL: [Self; 3] = [Self::Small, Self::NearMisses, Self::Limits];
}

/// What came back for the failing river.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Got {
    /// True or false.
    Answer(bool),
    /// The text of any other value.
    Text(String),
}

/// The result for one solution, or for a file in which none could be run.
#[derive(Clone, Debug)]
pub struct Report {
    /// The path, or the command.
    pub file: String,
    /// The function, with its class.
    pub entry: Option<String>,
    /// The puzzle, if it is known.
    pub puzzle: Option<Puzzle>,
    /// The judgement.
    pub verdict: Verdict,
    /// How many rivers were tried.
    pub cases: usize,
    /// The river that fails.
    pub failing: Option<Case>,
    /// What was returned for it, if anything was.
    pub got: Option<Got>,
    /// The rivers that must come first, in the same process, for it to fail.
    pub after: Vec<Vec<i64>>,
    /// Whether every shorter small river was seen to pass.
    pub minimal: bool,
    /// The mistake, if one is recognised.
    pub mistake: Option<&'static Mistake>,
    /// What is said in place of the river, once that is [hidden](Self::hide_river).
    pub hint: Option<String>,
    /// What went wrong, in lines. These and the notes hold other people's text, unescaped.
    pub message: Option<String>,
    /// What else is worth knowing.
    pub notes: Vec<String>,
    /// The stages that it is known to pass.
    pub passed: Vec<Stage>,
}

impl Report {
    /// A report of no rivers yet.
    pub fn new(file: &str, verdict: Verdict) -> Self {
        Self {
            file: file.to_owned(),
            entry: None,
            puzzle: None,
            verdict,
            cases: 0,
            failing: None,
            got: None,
            after: Vec::new(),
            minimal: false,
            mistake: None,
            hint: None,
            message: None,
            notes: Vec::new(),
            passed: Vec::new(),
        }
    }

    /// Takes out all that would give the failing river away, and leaves a hint.
    pub fn hide_river(&mut self) {
        let Some(case) = self.failing.take() else { return };
        self.hint = Some(self.mistake.map_or_else(|| size_hint(&case), |known| known.hint.into()));
        (self.got, self.minimal) = (None, false);
        self.after.clear();
        // An error often quotes the river. Our own sentences and the solution's lines do not.
        let name = Path::new(&self.file).file_name().unwrap_or_default().display();
        let is_safe = |line: &str| line.starts_with("It ") || line.starts_with(&format!("{name}:"));
        if let Some(message) = self.message.as_mut().filter(|_| self.verdict == Verdict::Crash) {
            let hidden =
                |line: &str| if is_safe(line) { line.into() } else { without_numbers(line) };
            *message = message.split('\n').map(hidden).collect::<Vec<_>>().join("\n");
        }
    }

    /// The record that `check --json` prints.
    pub fn to_json(&self) -> Value {
        let mut record = json!({
            "file": self.file,
            "entry": self.entry,
            "puzzle": self.puzzle.map(Puzzle::name),
            "verdict": self.verdict.name(),
            "cases": self.cases,
        });
        if let Some(case) = &self.failing {
            record["river"] = json!(case.river);
            record["expected"] = json!(case.expected);
            record["got"] = match &self.got {
                Some(Got::Answer(answer)) => json!(answer),
                Some(Got::Text(text)) => json!(text),
                None => Value::Null,
            };
            record["minimal"] = json!(self.minimal);
        }
        if !self.after.is_empty() {
            record["after"] = json!(self.after);
        }
        record["mistake"] = json!(self.mistake.map(|mistake| mistake.name));
        if let Some(hint) = self.hint.as_deref().or(self.mistake.map(|mistake| mistake.hint)) {
            record["hint"] = json!(hint);
        }
        if let Some(message) = &self.message {
            record["message"] = json!(message);
        }
        record["notes"] = json!(self.notes);
        record
    }
}

/// What can be said of a failure that has no name, short of showing it.
fn size_hint(case: &Case) -> String {
    let can = if case.expected { "can" } else { "cannot" };
    let stones = case.river.len();
    let plural = if stones == 1 { "" } else { "s" };
    format!("It fails on a river of {stones} stone{plural} that {can} be crossed.")
}

fn without_numbers(text: &str) -> String {
    let mut marks: Vec<_> =
        text.chars().map(|c| if c.is_ascii_digit() { '#' } else { c }).collect();
    marks.dedup_by(|a, b| *a == '#' && *b == '#');
    String::from_iter(marks)
}
