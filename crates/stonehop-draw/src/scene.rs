//! What a drawing of an answer shows: which stones, in what state, and which jumps.

use std::collections::{BTreeMap, BTreeSet};

use stonehop::{Answer, Error, Options, Outcome, Puzzle};

use crate::{
    axis::{Axis, Gap},
    river::{Place, River, jumps_after},
    words::{compact, count, grouped},
};

/// The most stones in a drawing.
pub(crate) const MOST_STONES: usize = 42;
/// The most stones in an excerpt, whose longer labels need more room.
pub(crate) const EXCERPT_STONES: usize = 18;
/// The misses drawn when there is no room for all.
const FEW_MISSES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    OnRoute,
    Reachable,
    Unreachable,
    /// Where a jump lands short of any stone, or past it.
    Water,
}

pub(crate) struct Scene {
    pub(crate) spots: BTreeMap<Place, Spot>,
    /// The route's jumps, but for those that have no stone of the scene at, or between, their ends.
    pub(crate) jumps: Vec<(Place, Place)>,
    /// On a no, the best that the frog can try: jumps into water, or jumps that end on the zero.
    pub(crate) misses: Vec<(Place, Place)>,
    /// What has been left out.
    notes: Vec<String>,
}

/// An answer, and what else has been worked out to draw it.
pub(crate) struct Survey<'a> {
    pub(crate) river: &'a River<'a>,
    pub(crate) answer: &'a Answer,
    options: Options<'a>,
    /// To the last stone, or on a no to the farthest.
    pub(crate) route: Vec<i64>,
    reachable: BTreeMap<Place, bool>,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(
        river: &'a River,
        answer: &'a Answer,
        options: &Options<'a>,
    ) -> Result<Self, Error> {
        let route = match &answer.outcome {
            Outcome::Crossed { route } => route.clone(),
            Outcome::Stranded { farthest, .. } => {
                river.route_towards((*farthest).into(), options)?
            }
        };
        Ok(Self { river, answer, options: *options, route, reachable: BTreeMap::new() })
    }

    /// Where the frog ends up.
    pub(crate) fn end(&self) -> Place {
        self.route[self.route.len() - 1].into()
    }

    /// The whole river if it has at most `room` stones, or else its start and where the route ends.
    pub(crate) fn scene(&mut self, room: usize) -> Result<Scene, Error> {
        let stones = self.choose_stones(room);
        let mut notes = Vec::new();
        if stones.len() < self.river.len() {
            notes.push(format!(
                "Showing {} of {}: the start, and {}.",
                stones.len(),
                count(self.river.len() as u64, "stone"),
                if self.answer.crossable() { "the finish" } else { "where every route ends" }
            ));
        }
        let mut spots = BTreeMap::new();
        for &stone in stones.iter().rev() {
            spots.insert(stone, self.spot(stone, &stones)?);
        }
        let jumps = (self.route.windows(2))
            .map(|pair| (pair[0].into(), pair[1].into()))
            .filter(|&(from, to)| stones.range(from..=to).next().is_some())
            .collect();

        let mut misses = self.misses(&stones);
        if misses.len() > (room / 4).clamp(FEW_MISSES, 7) {
            if self.river.puzzle == Puzzle::Frog {
                let all = grouped(misses.len() as u64);
                notes.push(format!(
                    "Of its {all} possible jumps, the {FEW_MISSES} longest are drawn."
                ));
            }
            misses.drain(..misses.len() - FEW_MISSES);
        }
        for &(_, to) in &misses {
            spots.entry(to).or_insert(Spot::Water);
        }
        Ok(Scene { spots, jumps, misses, notes })
    }

    fn choose_stones(&self, room: usize) -> BTreeSet<Place> {
        let (river, len) = (self.river, self.river.len());
        if len <= room {
            return (0..len).map(|index| river.place(index)).collect();
        }
        let room = room.min(EXCERPT_STONES);
        let end = river.before(self.end());
        let ahead = (room / 6).max(1).min(len - 1 - end);
        let behind = ((room - ahead) / 2).saturating_sub(1).min(end);
        let mut chosen: BTreeSet<usize> = (end - behind..=end + ahead).collect();
        chosen.extend([0, len - 1]);
        // A long jump clears all the stones nearby, so the last take-off is shown in its own right.
        let last_stones = self.route.iter().rev().take(if room < 10 { 1 } else { 2 });
        chosen.extend(last_stones.map(|&stone| river.before(stone.into())));
        for index in 0..len {
            if chosen.len() >= room {
                break;
            }
            chosen.insert(index);
        }
        // A few stones take no more room than saying that they are left out.
        for pair in Vec::from_iter(chosen.iter().copied()).windows(2) {
            if pair[1] - pair[0] <= 1 + room / 8 {
                chosen.extend(pair[0]..pair[1]);
            }
        }
        chosen.into_iter().map(|index| river.place(index)).collect()
    }

    fn spot(&mut self, stone: Place, wanted: &BTreeSet<Place>) -> Result<Spot, Error> {
        if stone > self.end() {
            return Ok(Spot::Unreachable);
        }
        if self.route.binary_search(&(stone as i64)).is_ok() {
            return Ok(Spot::OnRoute);
        }
        if self.river.puzzle == Puzzle::Jump {
            return Ok(Spot::Reachable);
        }
        if !self.reachable.contains_key(&stone) {
            // One solve settles every stone on its route, and all between its end and this stone.
            let route = self.river.route_towards(stone, &self.options)?;
            for &other in wanted.range(..=stone) {
                match route.binary_search(&(other as i64)) {
                    Ok(_) => self.reachable.insert(other, true),
                    Err(rank) if rank == route.len() => self.reachable.insert(other, false),
                    Err(_) => None,
                };
            }
        }
        Ok(if self.reachable[&stone] { Spot::Reachable } else { Spot::Unreachable })
    }

    /// Shortest first.
    fn misses(&self, stones: &BTreeSet<Place>) -> Vec<(Place, Place)> {
        let Outcome::Stranded { last_jumps, .. } = &self.answer.outcome else {
            return Vec::new();
        };
        let end = self.end();
        if self.river.puzzle == Puzzle::Frog {
            let jumps = jumps_after(last_jumps).into_iter();
            return jumps.map(|jump| (end, end + Place::from(jump))).collect();
        }
        let last_take_off = self.route.iter().nth_back(1).map(|&stone| Place::from(stone));
        (stones.range(..end).rev())
            .filter(|&&from| Some(from) != last_take_off)
            .filter(|&&from| self.river.reach(from).map(Place::from) == Some(end - from))
            .map(|&from| (from, end))
            .collect()
    }
}

impl Scene {
    /// Each place, with how much it deserves a label.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = (Place, u8)> {
        let end = self.spots.iter().rfind(|(_, spot)| **spot == Spot::OnRoute).map(|end| *end.0);
        let last = self.spots.iter().rfind(|(_, spot)| **spot != Spot::Water).map(|last| *last.0);
        self.spots.iter().map(move |(&place, spot)| match spot {
            _ if [end, last].contains(&Some(place)) => (place, 2),
            Spot::OnRoute | Spot::Water => (place, 1),
            Spot::Reachable | Spot::Unreachable => (place, 0),
        })
    }

    /// The most characters that a stone's reach takes; 0 for the frog.
    pub(crate) fn longest_reach(&self, river: &River) -> usize {
        let reaches = self.spots.keys().filter_map(|&place| river.reach(place));
        reaches.map(|reach| compact(reach).len()).max().unwrap_or(0)
    }

    /// All the ways in which a drawing along `axis` departs from the river.
    pub(crate) fn caveats(&self, river: &River, axis: &Axis) -> String {
        let mut notes: Vec<_> = self.notes.iter().map(String::as_str).collect();
        if axis.breaks().any(|(_, gap)| matches!(gap, Gap::Shortened(_))) {
            notes.push("Very wide water is shortened at //.");
        }
        if axis.spread && river.puzzle == Puzzle::Frog {
            notes.push("Close stones are spread apart, not to scale.");
        }
        let mut reaches = self.spots.keys().filter_map(|&place| river.reach(place));
        if reaches.any(|reach| compact(reach) != reach.to_string()) {
            notes.push("Long reaches are rounded down.");
        }
        notes.join(" ")
    }
}
