//! The table that ends the check of a class.

use std::{cmp::Reverse, collections::BTreeMap, path::PathBuf};

use stonehop_judge::check::{Report, Verdict};

use super::words::style;
use crate::output::harmless;

const NAMED_STRAYS: usize = 5;

/// How many solutions got each verdict and made each mistake, and which files were left out.
pub(super) fn table(reports: &[Report], strays: &[PathBuf]) -> String {
    let (mut verdicts, mut mistakes) = (BTreeMap::new(), BTreeMap::new());
    for report in reports {
        *verdicts.entry(report.verdict).or_insert(0) += 1;
        let unnamed = (report.verdict == Verdict::Wrong).then_some("(not recognised)");
        if let Some(name) = report.mistake.map(|mistake| mistake.name).or(unnamed) {
            *mistakes.entry(name).or_insert(0) += 1;
        }
    }
    let mut text = format!("\n{:<22}solutions\n", "verdict");
    for (verdict, count) in verdicts {
        let style = style(verdict);
        text += &format!("{style}{:<22}{style:#}{count:>9}\n", verdict.name());
    }
    text += &format!("{:<22}{:>9}\n", "total", reports.len());

    let mut mistakes = Vec::from_iter(mistakes);
    mistakes.sort_by_key(|&(name, count)| (name.starts_with('('), Reverse(count)));
    if !mistakes.is_empty() {
        text += &format!("\n{:<22}solutions\n", "mistake");
    }
    text.extend(mistakes.iter().map(|(name, count)| format!("{name:<22}{count:>9}\n")));

    if !strays.is_empty() {
        let named = strays.iter().take(NAMED_STRAYS);
        let mut names: Vec<_> = named.map(|path| harmless(&path.to_string_lossy())).collect();
        if strays.len() > names.len() {
            names.push(format!("and {} more", strays.len() - names.len()));
        }
        text += &format!("\nLeft out, in no known language: {}\n", names.join(", "));
    }
    text
}
