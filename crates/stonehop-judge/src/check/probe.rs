//! Gives a solution rivers in batches, and believes a failure only when a new process repeats it.

use std::{collections::HashMap, mem, slice, time::Duration};

use crate::{
    cases::Case,
    run::{Outcome, Runner, Stop, Trial},
};

/// The time that a river gets in a batch. One that needs more gets the whole limit on its own.
const BATCH_ALLOWANCE: Duration = Duration::from_secs(1);
/// A batch grows while it takes less than this, so that little is run past a failure.
const BATCH_TIME: Duration = Duration::from_millis(50);
const MAX_BATCH: usize = 512;
/// How many new processes may be spent on finding the rivers that leaked state needs.
const MAX_REPLAYS: usize = 40;

/// A river that a solution fails on.
pub(super) struct Failure {
    pub(super) case: Case,
    pub(super) outcome: Outcome,
    pub(super) cause: Cause,
}

#[derive(PartialEq)]
pub(super) enum Cause {
    /// It fails as the first river of a new process.
    River,
    /// It fails only after these.
    Leak(Vec<Case>),
    /// It failed once, and a replay of the same rivers did not.
    Chance,
    /// It ran out of a shorter time, after smaller traps had shown exponential growth.
    Growth,
    /// Every call takes this long, even on the smallest rivers.
    Overhead(Duration),
}

pub(super) struct Prober<'a> {
    pub(super) runner: &'a mut dyn Runner,
    pub(super) time_limit: Duration,
    /// The latest trial of each river.
    pub(super) seen: HashMap<Vec<i64>, Trial>,
    /// The rivers that the present process has had.
    history: Vec<Case>,
    /// Whether that process has ended. Its history is kept until the next one starts.
    has_ended: bool,
    allowance: Duration,
}

impl Trial {
    pub(super) fn is_right(&self, case: &Case) -> bool {
        self.outcome == Outcome::Answer(case.expected)
    }
}

impl<'a> Prober<'a> {
    pub(super) fn new(runner: &'a mut dyn Runner, time_limit: Duration) -> Self {
        let allowance = time_limit.min(BATCH_ALLOWANCE);
        Self {
            runner,
            time_limit,
            seen: HashMap::new(),
            history: Vec::new(),
            has_ended: false,
            allowance,
        }
    }

    pub(super) fn restart(&mut self) {
        self.runner.restart();
        self.history.clear();
    }

    /// Runs the cases in the present process, up to the first that it does not return from.
    pub(super) fn run(&mut self, cases: &[Case], allowance: Duration) -> Result<Vec<Trial>, Stop> {
        if mem::take(&mut self.has_ended) {
            self.history.clear();
        }
        let trials = self.runner.run(cases, allowance.min(self.time_limit))?;
        self.has_ended = trials.last().is_some_and(|trial| !trial.outcome.returned());
        self.history.extend_from_slice(&cases[..trials.len()]);
        self.seen.extend(cases.iter().map(|case| case.river.clone()).zip(trials.clone()));
        Ok(trials)
    }

    /// Runs one case as the first of a new process.
    pub(super) fn alone(&mut self, case: &Case, allowance: Duration) -> Result<Trial, Stop> {
        self.restart();
        Ok(self.run(slice::from_ref(case), allowance)?.remove(0))
    }

    /// The index and the trial of the first case that `is_wanted`, and how many rivers its process
    /// had before it.
    pub(super) fn find(
        &mut self,
        cases: &[Case],
        mut is_wanted: impl FnMut(&Case, &Trial) -> bool,
    ) -> Result<Option<(usize, Trial, usize)>, Stop> {
        let (mut done, mut size) = (0, 2);
        while done < cases.len() {
            let batch = &cases[done..cases.len().min(done + size)];
            let mut trials = self.run(batch, self.allowance)?;
            let before = self.history.len() - trials.len();
            let found = batch.iter().zip(&trials).position(|(case, trial)| is_wanted(case, trial));
            if let Some(at) = found {
                return Ok(Some((done + at, trials.swap_remove(at), before + at)));
            }
            if trials.iter().map(|trial| trial.time).sum::<Duration>() < BATCH_TIME {
                size = MAX_BATCH.min(2 * size);
            }
            done += trials.len();
        }
        Ok(None)
    }

    /// The first of the cases that fails for certain.
    pub(super) fn first_failure(&mut self, cases: &[Case]) -> Result<Option<Failure>, Stop> {
        let mut done = 0;
        while let Some((at, trial, earlier)) =
            self.find(&cases[done..], |case, trial| !trial.is_right(case))?
        {
            if let Some(failure) = self.confirm(&cases[done + at], trial.outcome, earlier)? {
                return Ok(Some(failure));
            }
            done += at + 1;
        }
        Ok(None)
    }

    fn confirm(
        &mut self,
        case: &Case,
        outcome: Outcome,
        earlier: usize,
    ) -> Result<Option<Failure>, Stop> {
        let failure = |outcome, cause| Ok(Some(Failure { case: case.clone(), outcome, cause }));
        let mut history = mem::take(&mut self.history);
        history.truncate(earlier);
        let alone = self.alone(case, self.time_limit)?;
        if !alone.is_right(case) {
            return failure(alone.outcome, Cause::River);
        }
        // The limits are for one river. A cache that grows over thousands of them is no fault.
        match outcome {
            Outcome::Timeout { .. } => self.allowance = self.time_limit,
            Outcome::OutOfMemory(_) => {}
            _ if !history.is_empty() && self.replay(&history, case)?.is_some() => {
                let (after, outcome) = self.needed(history, case, outcome)?;
                return failure(outcome, Cause::Leak(after));
            }
            _ => return failure(outcome, Cause::Chance),
        }
        Ok(None)
    }

    /// How `case` fails after `earlier` in a new process, if it does.
    fn replay(&mut self, earlier: &[Case], case: &Case) -> Result<Option<Outcome>, Stop> {
        self.restart();
        let cases = [earlier, slice::from_ref(case)].concat();
        let last = self.run(&cases, self.time_limit)?.into_iter().nth(earlier.len());
        Ok(last.filter(|trial| !trial.is_right(case)).map(|trial| trial.outcome))
    }

    /// The few of the `earlier` rivers that make `case` fail, found by dropping ever shorter runs.
    fn needed(
        &mut self,
        mut earlier: Vec<Case>,
        case: &Case,
        mut outcome: Outcome,
    ) -> Result<(Vec<Case>, Outcome), Stop> {
        let (mut length, mut start) = (earlier.len().div_ceil(2), 0);
        for _ in 0..MAX_REPLAYS {
            if start >= earlier.len() {
                (length, start) = (length / 2, 0);
            }
            if length == 0 || earlier.len() == 1 {
                break;
            }
            let rest = [&earlier[..start], &earlier[earlier.len().min(start + length)..]].concat();
            match self.replay(&rest, case)?.filter(|_| !rest.is_empty()) {
                Some(again) => {
                    length = length.min(rest.len().div_ceil(2));
                    (earlier, outcome) = (rest, again);
                }
                None => start += length,
            }
        }
        Ok((earlier, outcome))
    }
}
