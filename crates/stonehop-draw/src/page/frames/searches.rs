//! The frames of the methods that try one jump at a time: the searches and the frog table.

use stonehop::{Landing, Method};

use super::{Arc, Frame, Narrator, row};
use crate::{primer::Cue, river::Place};

impl Narrator<'_> {
    pub(super) fn attempt(
        &mut self,
        depth: usize,
        (from, last_jump): (Place, i64),
        jump: i64,
        landing: Landing,
    ) -> Frame {
        let to = from + Place::from(jump);
        let in_table = self.method == Method::Table;
        let (cue, look, remark, found) = match landing {
            Landing::Water => (Cue::Miss, "miss", format!("water at {to}"), "that is water"),
            Landing::Known if in_table => {
                (Cue::Known, "known", format!("{to} has it already"), "the table has that already")
            }
            Landing::Known => (
                Cue::Known,
                "known",
                format!("memo hit on {to}"),
                "the memo says that this is a dead end, so it is not explored again",
            ),
            Landing::Stone if in_table => {
                (Cue::Hit, "hit", format!("lands on {to}"), "a stone, so the jump joins its set")
            }
            Landing::Stone if to == self.river.last() => {
                (Cue::Hit, "hit", format!("lands on {to}, the last"), "that is the last stone")
            }
            Landing::Stone => (Cue::Hit, "hit", format!("lands on {to}"), "go on from there"),
        };
        // In the table, the trail is the one jump that the frog arrived by.
        let trail = self.back_up(if in_table { 1 } else { depth });
        let moves = landing == Landing::Stone && !in_table;
        let is_held = landing != Landing::Water && !moves;
        if moves {
            self.trail.push((depth, self.frames.len()));
        }
        Frame {
            cue: Some(cue),
            caption: format!("Jump {jump} from {from} to {to}: {found}."),
            row: row([Some(from), Some(self.state(from, last_jump)), Some(jump.into())], remark),
            frog: if moves { to } else { from },
            arcs: vec![Arc { from, to, look }],
            trail,
            finding: (landing != Landing::Water).then_some((to, true)),
            entry: is_held.then(|| self.remember(to, jump)),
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
            (_, true) => format!("Note that in the memo, and back up to {back}"),
            (_, false) => format!("Back up to {back}"),
        };
        Frame {
            cue: Some(Cue::DeadEnd),
            caption: format!("{why}: a dead end. {next}."),
            row: row([Some(stone), Some(self.state(stone, last_jump)), None], "dead end"),
            frog: back,
            arcs: Vec::from_iter((depth > 0).then_some(Arc {
                from: back,
                to: stone,
                look: "miss",
            })),
            trail: self.back_up(depth.saturating_sub(1)),
            cursor: Some(stone),
            finding: Some((stone, true)),
            entry: remembers.then(|| self.remember(stone, last_jump)),
            ..Frame::default()
        }
    }

    pub(super) fn arrival(&mut self, stone: Place, last_jump: i64) -> Frame {
        let caption = match last_jump {
            _ if stone == self.river.last() && last_jump > 0 => {
                format!("A jump of {last_jump} lands on {stone}, the last stone.")
            }
            0 => format!("Stone {stone} is the start: k = 0 allows only a jump of 1."),
            _ => format!("A jump of {last_jump} lands on {stone}. Try the jumps that it allows."),
        };
        let arc = Arc { from: stone - Place::from(last_jump), to: stone, look: "trail" };
        self.trail = vec![(0, self.frames.len())];
        Frame {
            cue: Some(Cue::Visit),
            caption,
            row: row([Some(stone), Some(last_jump.into()), None], "from the table"),
            frog: stone,
            arcs: Vec::from_iter((last_jump > 0).then_some(arc)),
            finding: Some((stone, true)),
            ..Frame::default()
        }
    }

    /// What limits the next jump: the stone's reach, or else the last jump.
    fn state(&self, stone: Place, last_jump: i64) -> Place {
        self.river.reach(stone).unwrap_or(last_jump).into()
    }
}
