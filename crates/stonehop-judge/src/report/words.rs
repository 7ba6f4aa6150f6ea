//! A report as a learner reads it. The text is plain: whoever shows it must escape it.

use std::time::Duration;

use stonehop::{Options, Outcome, Puzzle};

use super::{
    record::{Report, Verdict},
    suggestion::Suggestion,
};
use crate::{Answer, Case, cases};

/// A longer list is cut in the middle.
const SHOWN_NUMBERS: usize = 40;
/// The longest river to put in a command.
const COMMAND_NUMBERS: usize = 120;
const SHOWN_EARLIER_RIVERS: usize = 5;
/// Below this, a time is mostly noise.
const NOTABLE_TIME: Duration = Duration::from_millis(500);

/// The file and the function.
pub fn names(report: &Report) -> String {
    report.entry.iter().fold(report.file.clone(), |file, entry| format!("{file}  {entry}"))
}

/// What follows the word `pass`, in brackets. Other verdicts have nothing.
pub fn summary(report: &Report) -> Option<String> {
    let mut parts = vec![format!("{} rivers", report.cases)];
    if report.question.is_some_and(|question| question.counts()) {
        parts.insert(0, "fewest jumps".into());
    }
    parts.extend((report.untried > 0).then(|| format!("{} not tried", report.untried)));
    parts.extend(report.growth.map(|growth| format!("{} time", growth.name())));
    let slowest = report.slowest?;
    parts.push(match report.projected.filter(|&time| time > slowest.max(NOTABLE_TIME)) {
        Some(time) => format!("the slowest would take about {:.1} s", time.as_secs_f64()),
        None if slowest < NOTABLE_TIME => format!("each under {} s", NOTABLE_TIME.as_secs_f64()),
        None => format!("the slowest took {:.1} s", slowest.as_secs_f64()),
    });
    (report.verdict == Verdict::Pass).then(|| parts.join(", "))
}

/// The lines below the verdict: the evidence, the error, the diagnosis and the notes.
pub fn lines(report: &Report) -> Vec<String> {
    [evidence(report), findings(report)].concat()
}

pub(crate) fn findings(report: &Report) -> Vec<String> {
    let message = report.message.iter().flat_map(|message| message.split('\n'));
    let mut lines = Vec::from_iter(message.map(String::from));
    match (&report.hint, report.mistake) {
        (Some(hint), _) => lines.push(format!("hint: {hint}")),
        (None, Some(mistake)) => {
            lines.extend([mistake.sentence.into(), format!("Usual causes: {}.", mistake.causes)]);
        }
        (None, None) => {}
    }
    lines.extend(report.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(report.suggestion.iter().flat_map(Suggestion::lines));
    lines
}

/// What to try next. The last command runs the solution on the failing river.
pub fn commands(report: &Report) -> Vec<String> {
    let solution = shlex::try_join(report.run_words.iter().map(String::as_str));
    let solution = solution.ok().filter(|words| !words.is_empty());
    let mut lines = Vec::new();
    if report.can_inspect && report.failing.is_some() && report.suggestion.is_none() {
        lines.push("To look for the faulty line: add --suggest".into());
    }
    lines.extend(river_to_trace(report).zip(solution.as_ref()).map(|(river, solution)| {
        format!("To see where the time goes: stonehop run {solution} {} --trace", typed(&river))
    }));
    lines.extend(river_commands(report, solution));
    lines
}

/// For a solution that is slow on a long river: one short enough for its trace to show why.
pub fn river_to_trace(report: &Report) -> Option<Vec<i64>> {
    let (trap, failing) = (cases::short_trap(report.problem()?)?, report.failing.as_ref()?);
    let is_needed = report.verdict == Verdict::Slow && failing.river.len() > trap.river.len();
    (is_needed && report.can_inspect).then_some(trap.river)
}

fn typed(river: &[i64]) -> String {
    river.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

fn river_commands(report: &Report, solution: Option<String>) -> Vec<String> {
    let (Some(puzzle), Some(case)) = (report.puzzle, &report.failing) else { return Vec::new() };
    if case.river.len() > COMMAND_NUMBERS {
        // Only `run` has two layouts to tell apart.
        let for_check = (report.run_words.iter())
            .map(|word| if word == "--program-layout" { "--layout" } else { word });
        let again = |(check, run)| {
            format!(
                "To run it again: stonehop check {check} --json | jq .river | stonehop run {run}"
            )
        };
        return Vec::from_iter(shlex::try_join(for_check).ok().zip(solution).map(again));
    }
    let river = typed(&case.river);
    let why = match case.expected {
        Answer::Crosses(_) => format!("To see why: stonehop explain {puzzle} {river}"),
        Answer::Jumps(_) => format!("To see the route: stonehop solve {puzzle} --fewest {river}"),
    };
    // One river alone cannot show leaked state.
    let run = solution.filter(|_| report.after.is_empty());
    [why]
        .into_iter()
        .chain(run.map(|it| format!("To run it again: stonehop run {it} {river}")))
        .collect()
}

/// The failing river and the answers to it, in a sentence.
pub fn failure(report: &Report) -> Option<String> {
    let case = report.failing.as_ref()?;
    let got = report.got.as_ref().map(|got| format!(", got {got}")).unwrap_or_default();
    // One character outside ASCII would cost a whole spreadsheet a byte-order mark.
    let river = list(&case.river).replace('…', "...");
    Some(format!("On {river}: expected {}{got}.", case.expected))
}

/// The lines that show the failing river, the right answer and the wrong one.
pub fn evidence(report: &Report) -> Vec<String> {
    evidence_rows(report).iter().map(|(label, text)| labelled(label, text)).collect()
}

pub(crate) fn labelled(label: &str, text: &str) -> String {
    format!("{label:<10}{text}")
}

/// The label and the text of each line of the [`evidence`]. A line with an empty label continues
/// the line before it.
pub fn evidence_rows(report: &Report) -> Vec<(&'static str, String)> {
    let (Some(puzzle), Some(case)) = (report.puzzle, &report.failing) else { return Vec::new() };
    let shown = report.after.iter().take(SHOWN_EARLIER_RIVERS);
    let mut rows: Vec<_> = shown.map(|river| ("after", list(river))).collect();
    if report.after.len() > rows.len() {
        rows.push(("", format!("and {} more", report.after.len() - rows.len())));
    }
    let remark = match case.river.len() {
        _ if report.minimal => "   (the smallest that fails)".into(),
        stones if stones > SHOWN_NUMBERS => format!("   ({stones} stones)"),
        _ => String::new(),
    };
    rows.push(("river", format!("{}{remark}", list(&case.river))));
    rows.push(("expected", format!("{}{}", case.expected, reason(puzzle, case))));
    rows.extend(report.got.as_ref().map(|got| ("got", got.to_string())));
    let labels = ["printed"].into_iter().chain(std::iter::repeat(""));
    rows.extend(labels.zip(report.output.lines().map(String::from)));
    rows
}

/// Why the expected answer is right, to follow it.
fn reason(puzzle: Puzzle, case: &Case) -> String {
    match puzzle.fewest(&case.river, &Options::default()).map(|answer| answer.outcome) {
        Ok(Outcome::Crossed { route }) if route.len() == 1 => {
            ": one stone is already crossed".into()
        }
        Ok(Outcome::Crossed { route }) => format!(", by {}", joined(&route, " → ")),
        Ok(Outcome::Stranded { farthest, .. }) => format!(": no route gets past stone {farthest}"),
        Err(_) => String::new(),
    }
}

fn list(river: &[i64]) -> String {
    format!("[{}]", joined(river, ", "))
}

fn joined(numbers: &[i64], separator: &str) -> String {
    let mut words: Vec<_> = numbers.iter().map(i64::to_string).collect();
    if words.len() > SHOWN_NUMBERS {
        words.splice(8..numbers.len() - 4, ["…".to_owned()]);
    }
    words.join(separator)
}
