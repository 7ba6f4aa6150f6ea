//! The frames of the methods that try one jump at a time: the searches and the frog table.

use std::collections::{BTreeMap, BTreeSet};

use stonehop::{Landing, Method, Puzzle};

use super::frame::{Arc, At, Frame, Look, row};
use crate::{
    primer::Cue,
    river::{Place, Stones},
    words,
};

/// What the steps so far have shown of a method's state.
pub(super) struct Search<'a> {
    river: &'a Stones<'a>,
    method: Method,
    /// The depth and the frame of each jump in the route so far.
    trail: Vec<(usize, usize)>,
    /// The memo or the table.
    jumps: BTreeMap<Place, BTreeSet<i64>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(river: &'a Stones<'a>, method: Method) -> Self {
        Self { river, method, trail: Vec::new(), jumps: BTreeMap::new() }
    }

    /// The frame with this `index`, in which a jump is tried.
    pub(super) fn attempt(
        &mut self,
        index: usize,
        depth: usize,
        (from, last_jump): (Place, i64),
        jump: i64,
        landing: Landing,
    ) -> Frame {
        let to = from + Place::from(jump);
        let in_table = self.method == Method::Table;
        let (cue, look) = match landing {
            Landing::Water => (Cue::Miss, Look::Miss),
            Landing::Known => (Cue::Known, Look::Known),
            Landing::Stone => (Cue::Hit, Look::Hit),
        };
        let (remark, found) = match landing {
            Landing::Water => (format!("water at {to}"), "that is water".into()),
            Landing::Known if in_table => {
                (format!("{to} has it already"), "the table has that already".into())
            }
            Landing::Known => (
                format!("({to}, {jump}) is in the memo"),
                format!("the memo has ({to}, {jump}), so this dead end is not explored again"),
            ),
            Landing::Stone if in_table => {
                (format!("lands on {to}"), "that is a stone, so the jump joins its set".into())
            }
            Landing::Stone if to == self.river.last() => {
                (format!("lands on {to}, the last"), "that is the last stone".into())
            }
            Landing::Stone => (format!("lands on {to}"), "go on from there".into()),
        };
        // In the table, the trail is the one jump that the frog arrived by.
        let trail = self.back_up(if in_table { 1 } else { depth });
        let moves = landing == Landing::Stone && !in_table;
        if moves {
            self.trail.push((depth, index));
        }
        // After steps left out there is no trail, but the step itself knows the last jump.
        let lead_in = (trail.is_none() && last_jump > 0)
            .then(|| Arc::new(from - Place::from(last_jump), from, Look::Trail));
        let is_held = landing != Landing::Water && !moves;
        Frame {
            cue: Some(cue),
            caption: format!("Jump {jump} from {from} to {to}: {found}."),
            row: row([Some(from), Some(self.limit(from, last_jump)), Some(jump.into())], remark),
            frog: self.frog(if moves { to } else { from }),
            arcs: lead_in.into_iter().chain([Arc::new(from, to, look)]).collect(),
            trail,
            markers: self.marker(from),
            finding: (landing != Landing::Water).then_some((At(to), true)),
            entries: Vec::from_iter(is_held.then(|| self.remember(to, jump))),
            ..Frame::default()
        }
    }

    pub(super) fn dead_end(&mut self, depth: usize, stone: Place, last_jump: i64) -> Frame {
        let remembers = self.method == Method::Memo;
        let back = stone - Place::from(last_jump);
        let why = match self.river.reach(stone) {
            Some(0) => format!("Stone {stone} has reach 0"),
            None if last_jump > 0 => {
                format!("After a jump of {last_jump}, every jump from {stone} fails")
            }
            _ => format!("Every jump from {stone} fails"),
        };
        let next = match (depth, remembers) {
            (0, _) => "There is nowhere to back up to".into(),
            (_, true) => format!("Put ({stone}, {last_jump}) in the memo, and back up to {back}"),
            (_, false) => format!("Back up to {back}"),
        };
        Frame {
            cue: Some(Cue::DeadEnd),
            caption: format!("{why}: a dead end. {next}."),
            row: row([Some(stone), Some(self.limit(stone, last_jump)), None], "dead end"),
            frog: At(back),
            arcs: Vec::from_iter((depth > 0).then(|| Arc::new(back, stone, Look::Miss))),
            trail: self.back_up(depth.saturating_sub(1)),
            markers: self.marker(stone),
            finding: Some((At(stone), true)),
            entries: Vec::from_iter(remembers.then(|| self.remember(stone, last_jump))),
            ..Frame::default()
        }
    }

    /// The frame with this `index`, in which the frog table reads an entry.
    pub(super) fn arrival(&mut self, index: usize, stone: Place, last_jump: i64) -> Frame {
        let caption = match last_jump {
            0 => format!("Stone {stone} is the start: k = 0 allows only a jump of 1."),
            _ if stone == self.river.last() => {
                format!("A jump of {last_jump} lands on {stone}, the last stone.")
            }
            _ => format!("A jump of {last_jump} lands on {stone}. Try the jumps that it allows."),
        };
        let arc = Arc::new(stone - Place::from(last_jump), stone, Look::Trail);
        self.trail = vec![(0, index)];
        Frame {
            cue: Some(Cue::Visit),
            caption,
            row: row([Some(stone), Some(last_jump.into()), None], "from the table"),
            frog: self.frog(stone),
            arcs: Vec::from_iter((last_jump > 0).then_some(arc)),
            markers: self.marker(stone),
            finding: Some((At(stone), true)),
            entries: vec![self.remember(stone, last_jump)],
            ..Frame::default()
        }
    }

    /// Adds a jump to a stone's set, and gives the set's entry. A set that is too long to show whole
    /// is shown around that jump.
    pub(super) fn remember(&mut self, stone: Place, jump: i64) -> (String, String) {
        const NEIGHBOURS: usize = 6;
        let jumps = self.jumps.entry(stone).or_default();
        jumps.insert(jump);
        let jumps = Vec::from_iter(jumps.iter().copied());
        let rank = jumps.partition_point(|&other| other < jump);
        let (start, end) =
            (rank.saturating_sub(NEIGHBOURS), jumps.len().min(rank + NEIGHBOURS + 1));
        let before = if start > 0 { "…, " } else { "" };
        let after = if end < jumps.len() { ", …" } else { "" };
        let shown = words::joined(&jumps[start..end], ", ");
        (stone.to_string(), format!("{{{before}{shown}{after}}}"))
    }

    /// Backs the trail up to `depth` jumps, and gives its last frame.
    fn back_up(&mut self, depth: usize) -> Option<usize> {
        self.trail.retain(|&(jump_depth, _)| jump_depth < depth);
        self.trail.last().map(|&(_, frame)| frame)
    }

    /// A table follows no route, so its frog waits on the first stone.
    fn frog(&self, stone: Place) -> At {
        At(if self.method == Method::Table { self.river.place(0) } else { stone })
    }

    fn marker(&self, stone: Place) -> Vec<(At, String)> {
        vec![(At(stone), if self.river.puzzle == Puzzle::Frog { "at" } else { "i" }.into())]
    }

    /// What limits the next jump: the stone's reach, or else the last jump.
    fn limit(&self, stone: Place, last_jump: i64) -> Place {
        self.river.reach(stone).unwrap_or(last_jump).into()
    }
}
