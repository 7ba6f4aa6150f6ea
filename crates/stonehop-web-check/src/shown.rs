//! A report's words, in the parts that the page lays out.

use serde::Serialize;
use stonehop::Puzzle;
use stonehop_judge::{Problem, Report, report::words};

use crate::feedback;

/// The page has a menu where the command has a flag, and no clock for CPU time.
const REWORDED: [(&str, &str); 3] = [
    (" of CPU time", ""),
    ("add --fewest", "choose the question “Fewest jumps”"),
    ("leave out --fewest", "choose the question “Can it cross?”"),
];

#[derive(Serialize)]
pub(crate) struct Shown {
    entry: Option<String>,
    puzzle: Option<&'static str>,
    verdict: &'static str,
    summary: Option<String>,
    /// Each label, with its lines.
    evidence: Vec<(&'static str, String)>,
    message: Option<String>,
    mistake: Option<&'static str>,
    /// The diagnosis and the notes.
    findings: Vec<String>,
    /// The river that fails.
    river: Option<Vec<i64>>,
    can_trace: bool,
    can_suggest: bool,
}

impl Shown {
    pub(crate) fn new(mut report: Report, chosen: Problem) -> Self {
        if let Some(problem) = report.problem().filter(|&problem| problem != chosen) {
            let puzzle = if problem.puzzle == Puzzle::Frog { "Frog Jump" } else { "Jump Game" };
            let question = if problem.question.counts() { "the fewest jumps in " } else { "" };
            let note = format!("It is written for {question}{puzzle}, so it was checked for that.");
            report.notes.insert(0, note);
        }
        let (mistake, notes) = (report.mistake, report.notes.clone());
        let findings = words::lines(&Report { mistake, notes, ..Report::default() });
        let for_page = |line| REWORDED.iter().fold(line, |it: String, (a, b)| it.replace(a, b));
        Self {
            puzzle: report.puzzle.map(Puzzle::name),
            verdict: report.verdict.name(),
            summary: words::summary(&report),
            evidence: rows(words::evidence_rows(&report)),
            message: report.message.clone().map(for_page),
            mistake: mistake.map(|mistake| mistake.name),
            findings: findings.into_iter().map(for_page).collect(),
            can_trace: feedback::traced_river(&report).is_some(),
            can_suggest: report.can_inspect && report.failing.is_some(),
            river: report.failing.map(|case| case.river),
            entry: report.entry,
        }
    }
}

/// Joins each line that has no label to the row before it.
fn rows(lines: Vec<(&'static str, String)>) -> Vec<(&'static str, String)> {
    let mut rows: Vec<(_, String)> = Vec::new();
    for (label, text) in lines {
        match (label, rows.last_mut()) {
            ("", Some((_, earlier))) => earlier.extend(["\n", &text]),
            _ => rows.push((label, text)),
        }
    }
    rows
}
