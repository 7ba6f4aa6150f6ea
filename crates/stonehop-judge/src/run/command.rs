//! Runs any program that reads a river on standard input and prints its answer: a process a river.

use std::{
    env,
    ffi::OsString,
    io,
    path::{Component, Path},
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use stonehop_text::Layout;

use super::{
    Outcome, Runner, Stop, Trial,
    excerpt::{ending, shortened},
    process::{Ending, Pipes, Process},
    workspace::Workspace,
};
use crate::cases::Case;

const SHOWN_ERROR_LINES: usize = 8;

pub(crate) struct PlainCommand<'a> {
    words: Vec<OsString>,
    layout: Layout,
    /// One for each process that may run at a time.
    workspaces: Vec<Workspace>,
    cancelled: &'a AtomicBool,
}

impl<'a> PlainCommand<'a> {
    pub(crate) fn new(
        words: &[OsString],
        layout: Layout,
        jobs: usize,
        cancelled: &'a AtomicBool,
    ) -> io::Result<Self> {
        let here = env::current_dir()?;
        // The workspace mirrors what is below the current folder, and nothing above it.
        let reachable = |word: &OsString| match Path::new(word).components().next() {
            Some(Component::ParentDir) => here.join(word).into(),
            _ => word.clone(),
        };
        let workspaces =
            (0..jobs).map(|_| Workspace::mirroring(&here)).collect::<Result<_, _>>()?;
        Ok(Self { words: words.iter().map(reachable).collect(), layout, workspaces, cancelled })
    }

    fn trial(
        &self,
        workspace: &Workspace,
        case: &Case,
        allowance: Duration,
    ) -> Result<Trial, Stop> {
        let ((child_input, input), (output, child_output)) = (io::pipe()?, io::pipe()?);
        let mut command = workspace.tool(&self.words);
        command.stdin(child_input).stdout(child_output);
        let pipes = Pipes { input: Some(input), output, inherited: Vec::new() };
        let mut process =
            Process::spawn(command, pipes, false, self.cancelled).map_err(|error| {
                Stop::Unchecked(format!("Cannot start {}: {error}.", self.words[0].display()))
            })?;
        let mut text = Vec::new();
        self.layout.write(&mut text, &[&case.river])?;
        process.send(&text, true);
        let outcome = match process.finish(allowance)? {
            (output, Ending::Exited(status)) if status.success() => read_answer(&output),
            (_, Ending::Exited(status)) => {
                let errors =
                    process.errors().replace(&format!("{}/", workspace.path().display()), "");
                let mut lines: Vec<_> = errors.lines().map(shortened).collect();
                lines.splice(..lines.len().saturating_sub(SHOWN_ERROR_LINES), [ending(status)]);
                Outcome::crash(lines.join("\n"))
            }
            (_, Ending::Stopped(outcome)) => outcome,
        };
        Ok(Trial::within(allowance, outcome, process.time()))
    }
}

impl Runner for PlainCommand<'_> {
    fn is_batched(&self) -> bool {
        false
    }

    fn run(&mut self, cases: &[Case], allowance: Duration) -> Result<Vec<Trial>, Stop> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(cases.len()));
        let work = |workspace| {
            let mut trials = Vec::new();
            let claim = || Some(next.fetch_add(1, Relaxed)).filter(|&at| at < end.load(Relaxed));
            while let Some(index) = claim() {
                let trial = self.trial(workspace, &cases[index], allowance);
                if !trial.as_ref().is_ok_and(|trial| trial.outcome.returned()) {
                    end.fetch_min(index + 1, Relaxed);
                }
                trials.push((index, trial));
            }
            trials
        };
        let mut trials: Vec<_> = thread::scope(|scope| {
            let workspaces = self.workspaces.iter().take(cases.len());
            let workers: Vec<_> = workspaces.map(|space| scope.spawn(|| work(space))).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("no worker panics"))
                .collect()
        });
        trials.sort_by_key(|(index, _)| *index);
        trials.into_iter().take(end.into_inner()).map(|(_, trial)| trial).collect()
    }
}

/// The answer among whatever else a program prints: the last line that is one in words, or else the
/// last line, alone or after a prompt or a label.
fn read_answer(output: &str) -> Outcome {
    let in_words =
        |text: &str| match text.trim().trim_end_matches(['.', '!']).to_lowercase().as_str() {
            "true" | "yes" => Some(true),
            "false" | "no" => Some(false),
            _ => None,
        };
    let last = output.trim().lines().last().unwrap_or_default();
    let labelled = || match last.rsplit([':', '=', '?', '>']).next()?.trim() {
        "1" => Some(true),
        "0" => Some(false),
        text => in_words(text),
    };
    match output.lines().rev().find_map(in_words).or_else(labelled) {
        Some(answer) => Outcome::Answer(answer),
        None if last.is_empty() => Outcome::Value("no output".into()),
        None => Outcome::Value(shortened(last)),
    }
}
