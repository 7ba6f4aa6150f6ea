//! A report in the terminal.

use anstyle::{AnsiColor, Style};
use stonehop_draw::{BAD, GOOD};
use stonehop_judge::{Report, Verdict, report::words};

use crate::output::harmless;

pub(crate) fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GOOD,
        Verdict::Unchecked => AnsiColor::Yellow.on_default().bold(),
        _ => BAD,
    }
}

/// The lines on one solution, with styles.
pub(crate) fn report(report: &Report) -> String {
    let (style, verdict) = (style(report.verdict), report.verdict.name());
    let summary = words::summary(report).map(|it| format!("  ({it})")).unwrap_or_default();
    let heading =
        format!("{}  {style}{verdict}{style:#}{summary}\n", harmless(&words::names(report)));
    let lines = words::lines(report).into_iter().chain(words::commands(report));
    lines.fold(heading, |text, line| text + "  " + &harmless(&line) + "\n")
}
