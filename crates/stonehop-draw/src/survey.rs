//! An answer, and what else must be known to draw it.

use std::borrow::Cow;

use stonehop::{Answer, Outcome, Puzzle, frog};

use crate::{
    river::{Place, Stones},
    words::grouped,
};

/// A solved river.
#[derive(Clone, Debug)]
pub struct Survey<'a> {
    /// The river.
    pub river: &'a Stones<'a>,
    /// Its answer.
    pub answer: &'a Answer,
    /// A route to the last stone, or to the farthest stone if the answer is no.
    pub route: Cow<'a, [i64]>,
    /// The stones that some route lands on, ascending. `None` stands for every stone up to the end
    /// of the route, as is always so in the jump puzzle.
    pub reachable: Option<Vec<i64>>,
}

impl Survey<'_> {
    /// Where the frog ends up.
    pub(crate) fn end(&self) -> Place {
        self.route[self.route.len() - 1].into()
    }

    pub(crate) fn reaches(&self, stone: Place) -> bool {
        let is_listed = |stones: &Vec<i64>| stones.binary_search(&(stone as i64)).is_ok();
        stone <= self.end() && self.reachable.as_ref().is_none_or(is_listed)
    }

    /// If the answer is no: the jumps that fail where the route ends, shortest first.
    ///
    /// For the frog, they are those that the route's last jump allows. In the jump puzzle, they
    /// are the full jumps that end on the same zero as the route does.
    pub(crate) fn misses(&self) -> impl Iterator<Item = (Place, Place)> {
        let end = self.end();
        let take_off = self.route.iter().nth_back(1).map(|&stone| Place::from(stone));
        let stranded_in = (!self.answer.crossable()).then_some(self.river.puzzle);
        let into_water = (frog::next_jumps(take_off.map_or(0, |from| (end - from) as i64)))
            .filter(move |_| stranded_in == Some(Puzzle::Frog))
            .map(move |jump| (end, end + Place::from(jump)));
        let onto_zero = (0..if stranded_in == Some(Puzzle::Jump) { end } else { 0 })
            .rev()
            .filter(move |&from| Some(from) != take_off)
            .filter(move |&from| self.river.reach(from).map(Place::from) == Some(end - from))
            .map(move |from| (from, end));
        into_water.chain(onto_zero)
    }

    /// Says which failing jumps are missing from a drawing that has `drawn` of the misses.
    pub(crate) fn undrawn_misses(&self, drawn: usize) -> Option<String> {
        let Outcome::Stranded { farthest, last_jumps } = &self.answer.outcome else { return None };
        if last_jumps.len() > 1 {
            return Some(format!(
                "The frog can also land on {farthest} by a shorter jump. The jumps after that fail \
                 too, and are not drawn."
            ));
        }
        match self.misses().count() - drawn {
            0 => None,
            1 => Some(format!("1 more jump ends on stone {farthest}, and is not drawn.")),
            more => Some(format!(
                "{} more jumps end on stone {farthest}, and are not drawn.",
                grouped(more as u64)
            )),
        }
    }
}
