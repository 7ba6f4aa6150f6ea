//! Either puzzle's river as stones along a line.

use std::{borrow::Cow, collections::BTreeSet};

use stonehop::{Error, Puzzle, frog};

/// A place along the river: a frog position or a jump index. A jump may land past `i64::MAX`.
pub(crate) type Place = i128;

/// A valid river, with no repeated frog position.
#[derive(Clone, Debug)]
pub struct Stones<'a> {
    pub(crate) puzzle: Puzzle,
    pub(crate) values: Cow<'a, [i64]>,
}

impl<'a> Stones<'a> {
    /// The stones of this river.
    ///
    /// # Errors
    ///
    /// If the river is not valid for the puzzle.
    pub fn new(puzzle: Puzzle, values: &'a [i64]) -> Result<Self, Error> {
        puzzle.validate(values)?;
        let mut values = Cow::Borrowed(values);
        if puzzle == Puzzle::Frog && !values.is_sorted_by(|a, b| a < b) {
            values.to_mut().dedup();
        }
        Ok(Self { puzzle, values })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> Puzzle {
        self.puzzle
    }

    /// The positions or reaches.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn place(&self, index: usize) -> Place {
        match self.puzzle {
            Puzzle::Frog => self.values[index].into(),
            Puzzle::Jump => index as Place,
        }
    }

    pub(crate) fn last(&self) -> Place {
        self.place(self.len() - 1)
    }

    /// How many stones lie before `place`. If a stone is at `place`, this is its index.
    pub(crate) fn before(&self, place: Place) -> usize {
        match self.puzzle {
            Puzzle::Frog => self.values.partition_point(|&stone| Place::from(stone) < place),
            Puzzle::Jump => place.clamp(0, self.len() as Place) as usize,
        }
    }

    pub(crate) fn has_stone(&self, place: Place) -> bool {
        self.before(place) < self.before(place + 1)
    }

    /// The reach of the stone at `place`, in the jump puzzle.
    pub(crate) fn reach(&self, place: Place) -> Option<i64> {
        (self.puzzle == Puzzle::Jump).then(|| self.values[place as usize])
    }
}

/// Every jump that a frog may take after any of `last_jumps`, ascending.
pub(crate) fn jumps_after(last_jumps: &[i64]) -> Vec<i64> {
    let last_jumps = if last_jumps.is_empty() { &[0] } else { last_jumps };
    let jumps: BTreeSet<i64> = last_jumps.iter().flat_map(|&jump| frog::next_jumps(jump)).collect();
    jumps.into_iter().collect()
}
