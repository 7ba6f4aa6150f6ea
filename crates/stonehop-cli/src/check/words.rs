//! A report as a learner reads it.

use anstyle::{AnsiColor, Style};
use stonehop::{Options, Outcome, Puzzle};
use stonehop_judge::{
    cases::Case,
    check::{Got, Report, Verdict},
};

use crate::output::{BAD, GOOD, harmless};

/// A longer list is cut in the middle.
const SHOWN_NUMBERS: usize = 40;
/// The longest river to put in a command.
const COMMAND_NUMBERS: usize = 120;
const SHOWN_EARLIER_RIVERS: usize = 5;

pub(super) fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GOOD,
        Verdict::Unchecked => AnsiColor::Yellow.on_default().bold(),
        _ => BAD,
    }
}

/// The lines on one solution, with styles.
pub(super) fn report(report: &Report) -> String {
    let names: Vec<_> =
        [&report.file].into_iter().chain(&report.entry).map(|n| harmless(n)).collect();
    let (style, verdict) = (style(report.verdict), report.verdict.name());
    let mut text = format!("{}  {style}{verdict}{style:#}", names.join("  "));
    if report.verdict == Verdict::Pass {
        text += &format!("  ({} rivers)", report.cases);
    }

    let failing = report.puzzle.zip(report.failing.as_ref());
    let mut lines = match failing {
        Some((puzzle, case)) => evidence(report, puzzle, case),
        None => Vec::new(),
    };
    lines.extend(report.message.iter().flat_map(|message| message.split('\n')).map(String::from));
    let hint = report.hint.as_ref().map(|hint| format!("hint: {hint}"));
    lines.extend(hint.or(report.mistake.map(|mistake| mistake.sentence.into())));
    lines.extend(report.notes.iter().map(|note| format!("note: {note}")));
    if let Some((puzzle, case)) = failing {
        lines.push(format!("To see why: {}", explain_command(puzzle, &case.river)));
    }
    lines.iter().fold(text + "\n", |text, line| text + "  " + &harmless(line) + "\n")
}

fn evidence(report: &Report, puzzle: Puzzle, case: &Case) -> Vec<String> {
    let shown = report.after.iter().take(SHOWN_EARLIER_RIVERS);
    let mut lines: Vec<_> = shown.map(|river| format!("after     {}", list(river))).collect();
    if report.after.len() > lines.len() {
        lines.push(format!("          and {} more", report.after.len() - lines.len()));
    }
    let remark = match case.river.len() {
        _ if report.minimal => "   (the smallest that fails)".into(),
        stones if stones > SHOWN_NUMBERS => format!("   ({stones} stones)"),
        _ => String::new(),
    };
    lines.push(format!("river     {}{remark}", list(&case.river)));
    let why = match puzzle.fewest(&case.river, &Options::default()).map(|answer| answer.outcome) {
        Ok(Outcome::Crossed { route }) if route.len() == 1 => {
            ": one stone is already crossed".into()
        }
        Ok(Outcome::Crossed { route }) => format!(", by {}", joined(&route, " → ")),
        Ok(Outcome::Stranded { farthest, .. }) => format!(": no route gets past stone {farthest}"),
        _ => String::new(),
    };
    lines.push(format!("expected  {}{why}", case.expected));
    lines.extend(report.got.as_ref().map(|got| format!("got       {}", got_text(got))));
    lines
}

fn explain_command(puzzle: Puzzle, river: &[i64]) -> String {
    if river.len() > COMMAND_NUMBERS {
        return format!("stonehop check ... --json | jq .river | stonehop explain {puzzle}");
    }
    let numbers: Vec<_> = river.iter().map(i64::to_string).collect();
    format!("stonehop explain {puzzle} {}", numbers.join(" "))
}

fn got_text(got: &Got) -> String {
    match got {
        Got::Answer(answer) => answer.to_string(),
        Got::Text(text) => text.clone(),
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
