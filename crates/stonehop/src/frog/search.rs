//! Depth-first search for the frog, with a memo and without.
//!
//! Textbooks write it as a recursive `cross(stone, last_jump)`. Here the calls in progress are a
//! list, so no river is too deep, and that list is the route once it gets across.

use std::{
    collections::{BTreeSet, HashSet},
    ops::RangeInclusive,
};

use super::next_jumps;
use crate::{
    Error, Landing, Outcome, Step,
    meter::{Meter, list_bytes, set_bytes},
};

struct Call {
    stone: i64,
    last_jump: i64,
    untried: RangeInclusive<i64>,
}

impl Call {
    fn new(stone: i64, last_jump: i64) -> Self {
        Self { stone, last_jump, untried: next_jumps(last_jump) }
    }
}

/// O(3ⁿ) time: it explores a dead end again for every route that leads to it. O(n) memory.
pub(crate) fn backtrack(stones: &[i64], meter: &mut Meter) -> Result<Outcome, Error> {
    search(stones, false, meter)
}

/// O(n²) time and memory: each (stone, last jump) is explored once.
pub(crate) fn memo(stones: &[i64], meter: &mut Meter) -> Result<Outcome, Error> {
    search(stones, true, meter)
}

fn search(stones: &[i64], remember: bool, meter: &mut Meter) -> Result<Outcome, Error> {
    let (first, last) = (stones[0], stones[stones.len() - 1]);
    meter.hold(1, bytes(stones, 1, 0))?;
    let is_stone: HashSet<i64> = stones.iter().copied().collect();
    // Only failures need remembering, since the first success ends the search.
    let mut dead_ends = HashSet::new();
    let mut calls = vec![Call::new(first, 0)];
    let (mut farthest, mut last_jumps) = (first, BTreeSet::new());

    while let Some(call) = calls.last_mut() {
        let Call { stone, last_jump, .. } = *call;
        if stone == last {
            return Ok(Outcome::Crossed { route: calls.iter().map(|call| call.stone).collect() });
        }
        let Some(jump) = call.untried.next() else {
            calls.pop();
            meter.step(Step::DeadEnd { depth: calls.len(), stone, last_jump })?;
            if remember {
                dead_ends.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
                dead_ends.insert((stone, last_jump));
            }
            continue;
        };
        let landing = match stone.checked_add(jump).filter(|to| is_stone.contains(to)) {
            None => Landing::Water,
            Some(to) if dead_ends.contains(&(to, jump)) => Landing::Known,
            Some(_) => Landing::Stone,
        };
        meter.step(Step::Try { depth: calls.len() - 1, from: stone, last_jump, jump, landing })?;
        if landing == Landing::Stone {
            let to = stone + jump;
            calls.push(Call::new(to, jump));
            meter
                .hold(calls.len() + dead_ends.len(), bytes(stones, calls.len(), dead_ends.len()))?;
            // The evidence for a no.
            if to > farthest {
                (farthest, last_jumps) = (to, BTreeSet::new());
            }
            if to == farthest {
                last_jumps.insert(jump);
            }
        }
    }
    Ok(Outcome::Stranded { farthest, last_jumps: last_jumps.into_iter().collect() })
}

fn bytes(stones: &[i64], calls: usize, dead_ends: usize) -> usize {
    set_bytes::<i64>(stones.len())
        .saturating_add(list_bytes::<(Call, i64)>(calls))
        .saturating_add(set_bytes::<(i64, i64)>(dead_ends))
}
