//! Checks one student's files at a time, for as many students as the caller has.

use std::{fs, sync::atomic::AtomicBool};

use stonehop_judge::{Report, Stop, Verdict};

use crate::{
    check::Check,
    files::File,
    left_out,
    machine::Machine,
    pool::Event,
    settings::Settings,
    source::{self, Source},
};

/// What is said of work for which [`Grader::uses_stonehop`] holds.
pub const USES_STONEHOP: &str = "The code uses Stonehop itself, so the answers may not be its own.";
/// Keeps one student from holding up the class.
const MAX_SOLUTIONS: usize = 40;

/// Threads may share it. Each toolchain is found once.
pub struct Grader<'a>(Machine<'a>);

impl<'a> Grader<'a> {
    /// Setting `cancelled` ends every process, and makes the reports worthless.
    pub fn new(settings: &'a Settings, cancelled: &'a AtomicBool) -> Self {
        Self(Machine::new(settings, cancelled))
    }

    /// Reports on the solutions in `files`, up to the first file that passes.
    pub fn check(&self, files: &[File]) -> Vec<Report> {
        let (mut reports, mut unjudged) = (Vec::new(), Vec::new());
        for file in files {
            if !self.add(file, &mut reports) {
                unjudged.push(left_out::taken_back(file));
            }
        }
        if left_out::grade_takes_back(&reports) {
            let mut more = Vec::new();
            for file in &unjudged {
                self.add(file, &mut more);
            }
            reports.extend(more.into_iter().filter(|report| report.verdict != Verdict::Invalid));
        }
        reports
    }

    /// Whether the file was dealt with, and not left out.
    fn add(&self, file: &File, reports: &mut Vec<Report>) -> bool {
        if reports.len() == MAX_SOLUTIONS {
            let reason =
                format!("The work holds more than the limit of {MAX_SOLUTIONS} solutions.");
            reports.push(Report::default().stopped(Stop::Unchecked(reason)));
        }
        if reports.len() > MAX_SOLUTIONS || reports.iter().any(|it| it.verdict == Verdict::Pass) {
            return true;
        }
        let (events, before) =
            (Check { machine: &self.0, finished: &|_| {} }.file(file), reports.len());
        let found = events.into_iter().filter_map(|event| match event {
            Event::Report(report) => Some(*report),
            _ => None,
        });
        reports.extend(found);
        reports.len() > before
    }

    /// Whether any of the files imports Stonehop or names its command in a string.
    pub fn uses_stonehop(&self, files: &[File]) -> bool {
        let uses = |Source { language, code, .. }: Source| {
            code.listing.text.contains("stonehop")
                && (language.outline)(&code, &self.0).is_ok_and(|outline| outline.names_stonehop)
        };
        // Standard input can be read only once.
        let stored =
            files.iter().filter(|file| fs::metadata(&file.path).is_ok_and(|it| it.is_file()));
        stored.flat_map(|file| source::read(&file.path, None)).flatten().any(uses)
    }
}
