//! What a drawing of a river shows: which stones, in what state, and which jumps.

use std::collections::{BTreeMap, BTreeSet};

use stonehop::Puzzle;

use crate::{
    axis::Axis,
    labels::Label,
    river::{Place, Stones},
    survey::Survey,
    words::{compact, count},
};

/// The most stones in a drawing.
pub(crate) const MOST_STONES: usize = 42;
/// The most stones in an excerpt, whose longer labels need more room.
pub(crate) const EXCERPT_STONES: usize = 18;
/// The most failing jumps in a drawing.
pub(crate) const MOST_MISSES: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    OnRoute,
    Reachable,
    Unreachable,
    /// A stone in a quiz, which shows nothing of the answer.
    Plain,
    /// Where a jump lands short of any stone, or past it.
    Water,
}

pub(crate) struct Scene {
    pub(crate) spots: BTreeMap<Place, Spot>,
    /// The route's jumps that touch or pass over a stone of the scene.
    pub(crate) jumps: Vec<(Place, Place)>,
    /// If the answer is no: the jumps that fail, by landing in water or on a reach of 0.
    pub(crate) misses: Vec<(Place, Place)>,
    pub(crate) frog: Place,
    /// Whether the jump puzzle's frog can go no farther.
    pub(crate) barrier: bool,
    /// What has been left out.
    pub(crate) notes: Vec<String>,
}

impl Scene {
    /// The whole river if it has at most `room` stones, or else its start and where the route ends.
    pub(crate) fn solved(survey: &Survey, room: usize, most_misses: usize) -> Self {
        let (river, crossable) = (survey.river, survey.answer.crossable());
        let stones = choose_stones(river, &survey.route, room);
        let spot = |stone: Place| match survey.route.binary_search(&(stone as i64)) {
            Ok(_) => Spot::OnRoute,
            Err(_) if survey.reaches(stone) => Spot::Reachable,
            Err(_) => Spot::Unreachable,
        };
        let mut spots = BTreeMap::from_iter(stones.iter().map(|&stone| (stone, spot(stone))));
        let misses = survey.misses().filter(|(from, _)| stones.contains(from));
        let misses = Vec::from_iter(misses.take(most_misses));
        for &(_, to) in &misses {
            spots.entry(to).or_insert(Spot::Water);
        }
        let ending = if crossable { "the finish" } else { "where every route ends" };
        let notes = [excerpt_note(river, &stones, ending), survey.undrawn_misses(misses.len())];
        Self {
            spots,
            jumps: (survey.route.windows(2))
                .map(|pair| (pair[0].into(), pair[1].into()))
                .filter(|&(from, to)| stones.range(from..=to).next().is_some())
                .collect(),
            misses,
            frog: survey.end(),
            barrier: river.puzzle == Puzzle::Jump && !crossable,
            notes: notes.into_iter().flatten().collect(),
        }
    }

    /// The river before any jump: whole if it has at most `room` stones, or else its two ends.
    pub(crate) fn unsolved(river: &Stones, room: usize) -> Self {
        let stones = choose_stones(river, &[river.last() as i64], room);
        Self {
            spots: stones.iter().map(|&stone| (stone, Spot::Plain)).collect(),
            jumps: Vec::new(),
            misses: Vec::new(),
            frog: river.place(0),
            barrier: false,
            notes: Vec::from_iter(excerpt_note(river, &stones, "the finish")),
        }
    }

    /// Each place, with how much it deserves a label.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = (Place, u8)> {
        let last = self.spots.iter().rfind(|(_, spot)| **spot != Spot::Water).map(|last| *last.0);
        self.spots.iter().map(move |(&place, spot)| match spot {
            _ if place == self.frog || Some(place) == last => (place, 2),
            Spot::OnRoute | Spot::Water => (place, 1),
            Spot::Reachable | Spot::Unreachable | Spot::Plain => (place, 0),
        })
    }

    /// The most characters that a stone's reach takes; 0 for the frog.
    pub(crate) fn longest_reach(&self, river: &Stones) -> usize {
        let reaches = self.spots.keys().filter_map(|&place| river.reach(place));
        reaches.map(|reach| compact(reach).len()).max().unwrap_or(0)
    }

    /// Notes on how a drawing along `axis`, with these `labels`, differs from the real river.
    pub(crate) fn caveats(&self, river: &Stones, axis: &Axis, labels: &[Label]) -> String {
        let places = Vec::from_iter(self.spots.keys().copied());
        [self.notes.clone(), distortions(river, &places, axis, labels)].concat().join(" ")
    }
}

/// How `places` lose detail when they are laid along `axis` with these `labels`.
pub(crate) fn distortions(
    river: &Stones,
    places: &[Place],
    axis: &Axis,
    labels: &[Label],
) -> Vec<String> {
    let mut reaches = places.iter().filter_map(|&place| river.reach(place));
    let notes = [
        (axis.is_shortened(), "Very wide water is shortened at //."),
        (
            axis.spread && river.puzzle == Puzzle::Frog,
            "Close stones are spread apart, not to scale.",
        ),
        (reaches.any(|it| compact(it) != it.to_string()), "Long reaches are rounded down."),
        (labels.len() < places.len(), "Some numbers are left out for lack of room."),
        (
            labels.iter().any(|label| label.text.starts_with('…')),
            "A number that starts with … has the same first digits as the one before it.",
        ),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1.to_owned()).collect()
}

fn excerpt_note(river: &Stones, shown: &BTreeSet<Place>, ending: &str) -> Option<String> {
    (shown.len() < river.len()).then(|| {
        let all = count(river.len() as u64, "stone");
        format!("Showing {} of {all}: the start, and {ending}.", shown.len())
    })
}

/// About `room` stones: the start, those around the end of `route`, and the last.
fn choose_stones(river: &Stones, route: &[i64], room: usize) -> BTreeSet<Place> {
    let len = river.len();
    if len <= room {
        return (0..len).map(|index| river.place(index)).collect();
    }
    let room = room.min(EXCERPT_STONES);
    let end = river.before(route[route.len() - 1].into());
    let ahead = (room / 6).max(1).min(len - 1 - end);
    let behind = ((room - ahead) / 2).saturating_sub(1).min(end);
    let mut chosen: BTreeSet<usize> = (end - behind..=end + ahead).collect();
    chosen.extend([0, len - 1]);
    // The last jump may start far from these stones, so the stone where it starts is added.
    let last_stones = route.iter().rev().take(if room < 10 { 1 } else { 2 });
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
