//! Jump shapes. No reach is above the stone count or 99,999, whichever is more.

use std::cmp::min;

use crate::Rng;

/// The stone where every route ends: the last, or for the answer no one in the second half.
fn goal(rng: &mut Rng, count: usize, crossable: bool) -> usize {
    match crossable {
        true => count - 1,
        false if rng.percent(50) => count - 2,
        false => rng.index((count - 1) / 2..=count - 2),
    }
}

/// Reaches from 0 to `most`, except that no zero strands the frog before stone `fence` and nothing
/// up to that stone jumps past it.
fn uniform(rng: &mut Rng, count: usize, most: usize, fence: usize) -> Vec<i64> {
    let mut farthest = 0;
    let draw = |index| {
        let least = usize::from(index == farthest && index < fence);
        let reach =
            rng.index(least..=fence.checked_sub(index).map_or(most, |room| min(room, most)));
        farthest = farthest.max(index + reach);
        reach as i64
    };
    (0..count).map(draw).collect()
}

fn random(rng: &mut Rng, count: usize, crossable: bool, most: usize) -> Vec<i64> {
    let fence = if crossable { usize::MAX } else { goal(rng, count, false) };
    uniform(rng, count, most, fence)
}

pub(crate) fn short(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    random(rng, count, crossable, 7)
}

pub(crate) fn digit(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    random(rng, count, crossable, 9)
}

pub(crate) fn wide(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    random(rng, count, crossable, 99_999)
}

/// Every route passes through the last stone but one, so no solver can stop early.
pub(crate) fn late(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let mut reaches = uniform(rng, count, 7, count - 2);
    reaches[count - 2] = i64::from(crossable);
    reaches
}

/// A chain of springboards to the goal. Each is the only stone to pass the reach of the one before,
/// and `filler` picks the other reaches from the room that this leaves.
fn chain(
    rng: &mut Rng,
    count: usize,
    crossable: bool,
    filler: fn(&mut Rng, usize) -> usize,
) -> Vec<i64> {
    let goal = goal(rng, count, crossable);
    let stride = rng.index(2..=count.isqrt() + 3);
    let (mut springboard, mut farthest) = (0, 0);
    let draw = |index| {
        if index > goal {
            return rng.index(0..=stride) as i64;
        }
        if index < springboard || farthest == goal {
            return filler(rng, farthest - index) as i64;
        }
        let passed = farthest;
        farthest = min(goal, passed + rng.index(1..=stride));
        springboard = rng.index(passed + 1..=farthest);
        (farthest - index) as i64
    };
    (0..count).map(draw).collect()
}

pub(crate) fn tight(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    chain(rng, count, crossable, |rng, room| rng.index(0..=room))
}

pub(crate) fn zeros(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    chain(rng, count, crossable, |_, _| 0)
}

pub(crate) fn deep(_: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let mut reaches = vec![1; count];
    reaches[count - 2] = i64::from(crossable);
    reaches
}

pub(crate) fn leap(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let from = rng.index(0..=min(count - 2, 3));
    let mut reaches = vec![0; count];
    reaches[..from].fill(1);
    reaches[from] = (count - 2 - from) as i64 + i64::from(crossable);
    reaches
}

/// A countdown to a zero, then one to the end, so a search without a memo takes exponential time
/// from either side. For the answer yes, one stone clears the zero. Reaches stop at 300, which keeps
/// a search with a memo quick.
pub(crate) fn trap(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    const LONGEST: usize = 300;
    let zero = (count - 1) / 2;
    let room = |index| if index <= zero { zero - index } else { count - 1 - index };
    let mut reaches: Vec<_> = (0..count).map(|index| min(room(index), LONGEST) as i64).collect();
    if crossable {
        let index = rng.index(zero.saturating_sub(LONGEST)..=zero);
        reaches[index] += 1;
    }
    reaches
}
