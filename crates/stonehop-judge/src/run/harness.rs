//! Talks to a solution through its language's harness.
//!
//! A harness is started as `HARNESS RIVERS REPLIES [ENTRY]`. The first two are the paths of pipes, so
//! the standard streams stay the solution's. It reads a river a line, as numbers apart by spaces,
//! and writes these lines, with a tab for any line break in TEXT:
//!
//! | Line | When |
//! |---|---|
//! | `entry NAME PARAMETER` | while loading, for each function that could take a river |
//! | `note TEXT` | while loading, for something that the learner should know |
//! | `invalid TEXT` or `ready` | when loading ends |
//! | `answer MICROS TEXT` | for a river: the CPU time and the value returned, a bool as `true` or `false` |
//! | `error MICROS TEXT` | for a river: what was thrown, then a `FILE:LINE` for each frame |
//!
//! Each call gets a new list and a new instance, on a deep stack. If the process dies instead of
//! replying, its standard error tells why. `STONEHOP_ORIGIN` names the folder that the file came
//! from, and `STONEHOP_SHALLOW` asks for the language's default stack.

use std::{io, os::fd::AsRawFd, process::Stdio, time::Duration};

use super::{
    Build, Outcome, Runner, Stop, Trial,
    build::cannot_start,
    excerpt::shortened,
    process::{Ending, Pipes, Process},
};
use crate::{
    cases::Case,
    language::entries::{self, Entry, Wanted},
};

/// A file gets a river's time to load, and at least this much.
const MIN_LOAD_TIME: Duration = Duration::from_secs(3);
/// A search that outgrows the default stack does so at once, on its first dive.
const SHALLOW_TIME: Duration = Duration::from_millis(300);
const MAX_NOTES: usize = 3;

/// Runs one entry of a built file, in one process for as long as that lasts.
pub(crate) struct Harness<'a> {
    build: &'a Build<'a>,
    entry: Option<&'a str>,
    load_time: Duration,
    is_shallow: bool,
    process: Option<Process<'a>>,
    found: Vec<Entry>,
    /// What the harness had to say about loading the file.
    pub(crate) notes: Vec<String>,
}

impl<'a> Harness<'a> {
    pub(crate) fn new(build: &'a Build, entry: Option<&'a str>, time_limit: Duration) -> Self {
        let load_time = time_limit.max(MIN_LOAD_TIME);
        let (found, notes) = (Vec::new(), Vec::new());
        Self { build, entry, load_time, is_shallow: false, process: None, found, notes }
    }

    /// The file's solutions.
    pub(crate) fn entries(&mut self, wanted: Wanted) -> Result<Vec<Entry>, Stop> {
        if let Some(entries) = &self.build.entries {
            return Ok(entries.clone());
        }
        self.start()?;
        Ok(entries::choose(self.found.clone(), &self.build.source.text, wanted))
    }

    fn spawn(&self) -> Result<Process<'a>, Stop> {
        let (build, language) = (self.build, self.build.language);
        let ((rivers, input), (output, replies)) = (io::pipe()?, io::pipe()?);
        let inherited = vec![rivers.as_raw_fd(), replies.as_raw_fd()];
        let words = build.words(language.run);
        let mut command = build.workspace.command(&words);
        command.args(inherited.iter().map(|pipe| format!("/dev/fd/{pipe}"))).args(self.entry);
        command.stdout(Stdio::null()).env("STONEHOP_ORIGIN", &build.origin);
        command.envs(self.is_shallow.then_some(("STONEHOP_SHALLOW", "1")));
        let pipes = Pipes { input: Some(input), output, inherited };
        Process::spawn(command, pipes, language.fits_address_limit, build.cancelled)
            .map_err(|error| cannot_start(error, &words[0], language))
    }

    /// A new process that has loaded the file.
    fn start(&mut self) -> Result<Process<'a>, Stop> {
        let mut process = self.spawn()?;
        (self.found, self.notes) = (Vec::new(), Vec::new());
        let cause = loop {
            let line = match process.line(self.load_time)? {
                Ok(line) => line,
                Err(ending) => match self.outcome_of(ending, &process) {
                    Outcome::Crash(cause) | Outcome::OutOfMemory(cause) => break cause,
                    _ => break "The code at its top level does not finish in time.".into(),
                },
            };
            match line.split_once(' ').unwrap_or((&line, "")) {
                ("entry", text) => {
                    let (name, parameter) = text.rsplit_once(' ').unwrap_or((text, ""));
                    self.found.push(Entry::new(name, parameter));
                }
                ("note", text) => {
                    let note = shortened(text);
                    if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
                        self.notes.push(note);
                    }
                }
                ("ready", _) => return Ok(process),
                (_, text) => break self.build.source.trace(text.split('\t')),
            }
        };
        Err(Stop::Invalid(format!("It does not load.\n{cause}")))
    }

    fn outcome_of(&self, ending: Ending, process: &Process) -> Outcome {
        match ending {
            Ending::Stopped(outcome) => outcome,
            Ending::Exited(status) => {
                Outcome::crash(self.build.source.death(status, &process.errors()))
            }
        }
    }

    fn parse_reply(&self, line: &str) -> (Outcome, Duration) {
        let mut parts = line.splitn(3, ' ');
        let (kind, micros) = (parts.next(), parts.next().and_then(|part| part.parse().ok()));
        let outcome = match (kind, parts.next().unwrap_or_default()) {
            (Some("answer"), "true" | "1") => Outcome::Answer(true),
            (Some("answer"), "false" | "0") => Outcome::Answer(false),
            (Some("answer"), text) => Outcome::Value(shortened(text)),
            (_, text) => Outcome::crash(self.build.source.trace(text.split('\t'))),
        };
        (outcome, Duration::from_micros(micros.unwrap_or_default()))
    }
}

impl Runner for Harness<'_> {
    fn run(&mut self, cases: &[Case], allowance: Duration) -> Result<Vec<Trial>, Stop> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let mut text = Vec::new();
        for case in cases {
            stonehop_text::write_numbers(&mut text, &case.river, b' ')?;
            text.push(b'\n');
        }
        process.send(&text, false);
        let mut trials = Vec::new();
        for _ in cases {
            let (outcome, time) = match process.line(allowance)? {
                Ok(line) => self.parse_reply(&line),
                Err(ending) => (self.outcome_of(ending, &process), Duration::ZERO),
            };
            if !trials.push_mut(Trial::within(allowance, outcome, time)).outcome.returned() {
                return Ok(trials);
            }
        }
        self.process = Some(process);
        Ok(trials)
    }

    fn is_batched(&self) -> bool {
        true
    }

    fn restart(&mut self) {
        self.process = None;
    }

    fn stack_note(&mut self, cases: &[Case]) -> Result<Option<&'static str>, Stop> {
        let Some((sign, note)) = self.build.language.shallow_stack else { return Ok(None) };
        let mut shallow = Self::new(self.build, self.entry, self.load_time);
        shallow.is_shallow = true;
        let last = shallow.run(cases, SHALLOW_TIME)?.pop().map(|trial| trial.outcome);
        Ok(matches!(last, Some(Outcome::Crash(cause)) if cause.starts_with(sign)).then_some(note))
    }
}
