//! The observer of a textbook method: it counts, keeps an excerpt and enforces the budgets.

use std::collections::VecDeque;

use crate::{Answer, Error, Method, Options, Puzzle, Step, Trace};

const STEPS_BETWEEN_REPORTS: u64 = 1 << 16;

pub(crate) struct Meter<'a> {
    puzzle: Puzzle,
    method: Method,
    options: Options<'a>,
    keep: usize,
    first_steps: Vec<(u64, Step)>,
    last_steps: VecDeque<(u64, Step)>,
    step_count: u64,
    state_count: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(puzzle: Puzzle, method: Method, keep: usize, options: &Options<'a>) -> Self {
        Self {
            puzzle,
            method,
            options: *options,
            keep,
            first_steps: Vec::new(),
            last_steps: VecDeque::new(),
            step_count: 0,
            state_count: 0,
        }
    }

    /// Observes a step, or fails if the method may not take it.
    #[inline]
    pub(crate) fn step(&mut self, step: Step) -> Result<(), Error> {
        let limit = self.options.max_steps;
        if self.step_count == limit {
            let better = self.method.better(self.puzzle);
            return Err(Error::StepBudget { limit, method: self.method, better });
        }
        if self.step_count.is_multiple_of(STEPS_BETWEEN_REPORTS) {
            // A search cannot know how far along it is, but it ends by the budget at the latest.
            self.options.report(self.step_count as f64 / limit as f64)?;
        }
        self.step_count += 1;
        if self.first_steps.len() < self.keep {
            self.first_steps.push((self.step_count, step));
        } else if self.keep > 0 {
            if self.last_steps.len() == self.keep {
                self.last_steps.pop_front();
            }
            self.last_steps.push_back((self.step_count, step));
        }
        Ok(())
    }

    /// Notes all that the method is about to hold, or fails if it may not.
    #[inline]
    pub(crate) fn hold(&mut self, states: usize, bytes: usize) -> Result<(), Error> {
        self.options.afford(bytes)?;
        self.state_count = self.state_count.max(states);
        Ok(())
    }

    pub(crate) fn finish(self, answer: Result<Answer, Error>) -> Trace {
        let mut steps = self.first_steps;
        steps.extend(self.last_steps);
        Trace { answer, steps, step_count: self.step_count, state_count: self.state_count }
    }
}

/// The most that a growing `Vec` of `len` items takes: it doubles when full.
pub(crate) fn list_bytes<T>(len: usize) -> usize {
    len.saturating_mul(2 * size_of::<T>())
}

/// The most that a growing hash map of `len` entries takes: when 7/8 full it moves to one of twice
/// the size, and for a moment holds both.
pub(crate) fn map_bytes<Entry>(len: usize) -> usize {
    len.saturating_mul(size_of::<Entry>() + 1).div_ceil(7).saturating_mul(24)
}
