//! The observer of a textbook method: it counts, keeps an excerpt and enforces the budgets.

use std::{
    collections::{TryReserveError, VecDeque},
    hash::Hash,
};

use rustc_hash::FxHashSet;

use crate::{Answer, Error, Method, Options, Puzzle, Step, Trace, memory};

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
    /// The memory that the method has been given.
    bytes: usize,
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
            bytes: 0,
        }
    }

    /// Observes a step, or fails if the method may not take it.
    #[inline]
    pub(crate) fn step(&mut self, step: Step) -> Result<(), Error> {
        let limit = self.options.max_steps;
        if self.step_count == limit {
            let better = self.puzzle.better_than(self.method);
            return Err(Error::StepBudget { limit, method: self.method, better });
        }
        if self.step_count.is_multiple_of(STEPS_BETWEEN_REPORTS) {
            // A search cannot know how far along it is, but it ends by the budget at the latest.
            self.options.report(self.step_count as f64 / limit as f64)?;
        }
        self.step_count += 1;
        if self.first_steps.len() < self.keep {
            memory::push(&mut self.first_steps, (self.step_count, step))?;
        } else if self.keep > 0 {
            if self.last_steps.len() == self.keep {
                self.last_steps.pop_front();
            }
            self.last_steps.try_reserve(1)?;
            self.last_steps.push_back((self.step_count, step));
        }
        Ok(())
    }

    /// Notes how many states the method holds.
    #[inline]
    pub(crate) fn hold(&mut self, states: usize) {
        self.state_count = self.state_count.max(states);
    }

    /// Gives `store` back with room for one more item, or fails if the memory budget or the system
    /// does not allow that. A method gets all its memory this way, or from [`Self::collect`].
    #[inline]
    pub(crate) fn grow<'s, S: Store>(&mut self, store: &'s mut S) -> Result<&'s mut S, Error> {
        if store.is_full() {
            // While it moves, it has both its old room and its new.
            let (before, capacity) = (store.bytes(), (2 * store.capacity()).max(3));
            self.options.afford(self.bytes.saturating_add(S::bytes_for(capacity)))?;
            store.reserve_for(capacity)?;
            self.bytes += store.bytes() - before;
        }
        Ok(store)
    }

    /// A list of `items`, if the memory budget and the system allow it.
    pub(crate) fn collect<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Result<Vec<T>, Error> {
        self.bytes = self.bytes.saturating_add(items.len().saturating_mul(size_of::<T>()));
        self.options.afford(self.bytes)?;
        memory::collect(items)
    }

    pub(crate) fn finish(self, answer: Result<Answer, Error>) -> Result<Trace, Error> {
        let mut steps = self.first_steps;
        steps.try_reserve_exact(self.last_steps.len())?;
        steps.extend(self.last_steps);
        Ok(Trace { answer, steps, step_count: self.step_count, state_count: self.state_count })
    }
}

/// A list or a set that a method keeps.
pub(crate) trait Store {
    fn is_full(&self) -> bool;

    fn capacity(&self) -> usize;

    fn reserve_for(&mut self, capacity: usize) -> Result<(), TryReserveError>;

    /// The memory that it takes to have room for `capacity` items.
    fn bytes_for(capacity: usize) -> usize;

    fn bytes(&self) -> usize {
        if self.capacity() == 0 { 0 } else { Self::bytes_for(self.capacity()) }
    }
}

impl<T> Store for Vec<T> {
    fn is_full(&self) -> bool {
        self.len() == self.capacity()
    }

    fn capacity(&self) -> usize {
        self.capacity()
    }

    fn reserve_for(&mut self, capacity: usize) -> Result<(), TryReserveError> {
        self.try_reserve_exact(capacity - self.len())
    }

    fn bytes_for(capacity: usize) -> usize {
        capacity.saturating_mul(size_of::<T>())
    }
}

impl<T: Eq + Hash> Store for FxHashSet<T> {
    fn is_full(&self) -> bool {
        self.len() == self.capacity()
    }

    fn capacity(&self) -> usize {
        self.capacity()
    }

    fn reserve_for(&mut self, capacity: usize) -> Result<(), TryReserveError> {
        self.try_reserve(capacity - self.len())
    }

    /// Its buckets are a power of two, at most 7/8 full. Each has a tag byte, and 16 tags are spare.
    fn bytes_for(capacity: usize) -> usize {
        (capacity + 1).next_power_of_two().saturating_mul(size_of::<T>() + 1).saturating_add(16)
    }
}
