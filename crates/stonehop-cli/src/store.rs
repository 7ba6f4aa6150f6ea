//! A whole river in memory, within the limits.

use stonehop::{Error, Puzzle, frog};

/// Up to this many numbers, the vector grows in the usual way.
const SMALL: usize = 1 << 14;
/// Numbers to make room for when a large river comes from a pipe.
const PIPE_GUESS: usize = 1 << 23;
/// Room left after a large river, so that a somewhat longer one can follow without a new block.
const SPARE: usize = 1 << 18;

/// Gathers the pieces of one river after another. It refuses where a `Vec` would abort.
pub(crate) struct Store {
    numbers: Vec<i64>,
    max_stones: usize,
    max_memory: usize,
    /// As many numbers as the text could hold.
    guess: usize,
}

impl Store {
    pub(crate) fn new(puzzle: Puzzle, max_memory: usize, text_size: Option<u64>) -> Self {
        let max_stones = if puzzle == Puzzle::Frog { frog::MAX_STONES } else { usize::MAX };
        let guess = text_size.map_or(PIPE_GUESS, |size| usize::try_from(size / 2 + 1).unwrap_or(0));
        Self { numbers: Vec::new(), max_stones, max_memory, guess }
    }

    pub(crate) fn push(&mut self, piece: &[i64]) -> Result<(), Error> {
        let length = self.numbers.len() + piece.len();
        if length > self.numbers.capacity() {
            self.grow(length)?;
        }
        self.numbers.extend_from_slice(piece);
        Ok(())
    }

    /// The river gathered so far.
    pub(crate) fn river(&mut self) -> &mut Vec<i64> {
        // Room never touched costs no memory, but it does count under `ulimit -v`.
        if self.numbers.len() > SMALL {
            self.numbers.shrink_to(self.numbers.len() + SPARE);
            self.guess = 0;
        }
        &mut self.numbers
    }

    fn grow(&mut self, length: usize) -> Result<(), Error> {
        let affordable = self.max_memory / size_of::<i64>();
        if length > self.max_stones {
            return Err(Error::TooManyStones);
        }
        if length > affordable {
            return Err(Error::MemoryBudget { limit: self.max_memory });
        }
        let generous = if length > SMALL { self.guess } else { 0 };
        let mut capacities = [generous.max(2 * length), 2 * length, length + length / 16]
            .into_iter()
            .map(|capacity| capacity.min(self.max_stones).min(affordable));
        let held = self.numbers.len();
        if !capacities.any(|capacity| self.numbers.try_reserve_exact(capacity - held).is_ok()) {
            return Err(Error::OutOfMemory);
        }
        Ok(())
    }
}
