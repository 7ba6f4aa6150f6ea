//! The frames of the steps that settle one stone after another.

use stonehop::Puzzle;

use super::{Arc, Frame, Narrator, row};
use crate::{primer::Cue, river::Place};

impl Narrator<'_> {
    pub(super) fn unreached(&mut self, stone: Place) -> Frame {
        let (caption, entry) = match self.river.puzzle {
            Puzzle::Frog => (format!("No jump lands on {stone}, so none leaves it."), "{}"),
            Puzzle::Jump => (format!("No earlier stone leads to {stone}."), "no"),
        };
        let before = &self.frames[self.frames.len() - 1];
        Frame {
            cue: Some(Cue::DeadEnd),
            caption,
            row: row([Some(stone), None, None], "unreachable"),
            frog: if stone > self.farthest { self.farthest } else { before.frog },
            cursor: Some(stone),
            finding: Some((stone, false)),
            entry: Some((stone.to_string(), entry.into())),
            ..Frame::default()
        }
    }

    pub(super) fn check(&mut self, i: Place, j: Place, leads: bool) -> Frame {
        let (reach, end) = self.longest_jump(j);
        let (remark, reply) = match leads {
            true => (format!("{i} is reachable"), format!("Yes: {j} + {reach} ≥ {i}.")),
            false if j > self.farthest => {
                (format!("{j} is unreachable"), "No: it is not reachable itself.".into())
            }
            false => ("falls short".into(), format!("No: {j} + {reach} is only {end}.")),
        };
        let arc = Arc { from: j, to: end.min(i), look: if leads { "hit" } else { "miss" } };
        Frame {
            cue: Some(if leads { Cue::Hit } else { Cue::Miss }),
            caption: format!("Does stone {j} lead to stone {i}? {reply}"),
            row: row([Some(i), Some(j), Some(end)], remark),
            frog: if leads { i } else { j.min(self.farthest) },
            arcs: Vec::from_iter((reach > 0 && j <= self.farthest).then_some(arc)),
            cursor: Some(i),
            finding: leads.then_some((i, true)),
            entry: leads.then(|| (i.to_string(), "yes".into())),
            ..Frame::default()
        }
    }

    pub(super) fn sweep(&mut self, i: Place, farthest: Place, raised: bool) -> Frame {
        let ((reach, end), last) = (self.longest_jump(i), self.river.last());
        let sum = format!("From stone {i}, the longest jump ends at {i} + {reach} = {end}");
        let (remark, caption) = if i > farthest {
            ("out of reach", format!("Stone {i} is out of reach, since farthest is {farthest}."))
        } else if farthest >= last {
            ("covers the last", format!("{sum}. That covers the last stone, {last}."))
        } else if raised {
            ("farther", format!("{sum}, so farthest becomes {farthest}."))
        } else {
            ("no gain", format!("{sum}, so farthest stays {farthest}."))
        };
        let arc = Arc { from: i, to: end.min(last), look: if raised { "hit" } else { "miss" } };
        Frame {
            cue: Some(if i > farthest { Cue::Miss } else { Cue::Visit }),
            caption,
            row: row([Some(i), Some(reach), Some(farthest)], remark),
            frog: i.min(farthest),
            arcs: Vec::from_iter((i <= farthest && arc.to > i).then_some(arc)),
            cursor: (i > farthest).then_some(i),
            covered: Some(farthest.min(last)),
            finding: Some((i, i <= farthest)),
            entry: Some(("farthest".into(), farthest.to_string())),
            ..Frame::default()
        }
    }

    /// A stone's reach, and where a jump of that length would end.
    fn longest_jump(&self, stone: Place) -> (Place, Place) {
        let reach = Place::from(self.river.reach(stone).unwrap_or(0));
        (reach, stone + reach)
    }
}
