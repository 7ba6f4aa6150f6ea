//! From a file or a command to a report on each solution in it.

use std::{ffi::OsString, path::Path};

use stonehop_text::Layout;

use super::{Report, Verdict, pool::Job, search};
use crate::{
    language::{LANGUAGES, Language, entries::Wanted},
    run::{Build, Harness, PlainCommand, Runner, Stop, Toolchains},
};

const COMMAND_ADVICE: &str = "To check a program that reads the river from standard input, use \
                              `stonehop check --puzzle PUZZLE -- COMMAND`.";

pub(super) fn file(path: &Path, toolchains: &Toolchains, job: Job) -> Vec<Report> {
    let mut blank = Report::new(&path.to_string_lossy(), Verdict::Pass);
    blank.puzzle = job.settings.puzzle;
    solutions(path, toolchains, &mut blank, job).unwrap_or_else(|stop| vec![stopped(blank, stop)])
}

fn solutions(
    path: &Path,
    toolchains: &Toolchains,
    blank: &mut Report,
    job: Job,
) -> Result<Vec<Report>, Stop> {
    let language = Language::of(path).ok_or_else(|| {
        let known = LANGUAGES.each_ref().map(|language| language.extensions[0]).join(", .");
        Stop::Unchecked(format!("Its name does not end in one of .{known}.\n{COMMAND_ADVICE}"))
    })?;
    let (settings, time_limit) = (job.settings, job.settings.time_limit);
    let wanted = Wanted { name: settings.entry.as_deref(), puzzle: settings.puzzle };
    let build = Build::new(path, language, wanted, toolchains, job.cancelled)?;
    let mut lister = Harness::new(&build, None, time_limit);
    let entries = lister.entries(wanted)?;
    if entries.is_empty() {
        blank.notes = lister.notes;
        return Err(Stop::Invalid(match wanted.name {
            Some(name) => format!("No solution found: nothing named {name} takes a river."),
            None => format!(
                "No solution found. Expected a function such as canJump(nums) or canCross(stones); \
                 --entry names another.\n{COMMAND_ADVICE}"
            ),
        }));
    }
    let reports = entries.iter().map(|entry| {
        let mut harness = Harness::new(&build, Some(&entry.name), time_limit);
        let puzzle = settings.puzzle.or(entry.puzzle());
        let blank = Report { entry: Some(entry.name.clone()), puzzle, ..blank.clone() };
        let mut report = judged(blank, &mut harness, job);
        report.notes.append(&mut harness.notes);
        report
    });
    Ok(reports.collect())
}

pub(super) fn command(words: &[OsString], layout: Layout, job: Job) -> Vec<Report> {
    let mut blank = Report::new(&words.join(" ".as_ref()).to_string_lossy(), Verdict::Pass);
    blank.puzzle = job.settings.puzzle;
    vec![match PlainCommand::new(words, layout, job.settings.jobs.get(), job.cancelled) {
        Ok(mut command) => judged(blank, &mut command, job),
        Err(error) => stopped(blank, error.into()),
    }]
}

fn judged(mut report: Report, runner: &mut dyn Runner, job: Job) -> Report {
    let searched = match report.puzzle {
        Some(puzzle) => search::run(puzzle, runner, job, &mut report),
        None => Err(Stop::Unchecked(
            "Its names do not tell which puzzle it solves: --puzzle is needed.".into(),
        )),
    };
    match searched {
        Ok(()) => report,
        Err(stop) => stopped(report, stop),
    }
}

fn stopped(report: Report, stop: Stop) -> Report {
    let (verdict, message) = match stop {
        Stop::Invalid(message) => (Verdict::Invalid, message),
        Stop::Unchecked(message) => (Verdict::Unchecked, message),
        Stop::Cancelled => (Verdict::Unchecked, "Cancelled.".into()),
    };
    Report { verdict, message: Some(message), ..report }
}
