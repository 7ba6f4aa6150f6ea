//! Backtracking for the jump puzzle: every jump from every stone.
//!
//! Textbooks write it as a recursive `cross(i)`. Here the calls in progress are a list, so no river
//! is too deep, and that list is the route once it gets across.

use std::ops::Range;

use super::landings;
use crate::{
    Error, Landing, Outcome, Step,
    meter::{Meter, list_bytes},
};

struct Call {
    stone: i64,
    last_jump: i64,
    untried: Range<usize>,
}

/// O(2ⁿ) time: it explores a dead end again for every route that leads to it. O(n) memory.
pub(crate) fn backtrack(reaches: &[i64], meter: &mut Meter) -> Result<Outcome, Error> {
    let last = reaches.len() as i64 - 1;
    meter.hold(1, list_bytes::<(Call, i64)>(1))?;
    let mut calls = vec![Call { stone: 0, last_jump: 0, untried: landings(reaches, 0) }];
    let mut farthest = 0;

    while let Some(call) = calls.last_mut() {
        let Call { stone, last_jump, .. } = *call;
        if stone == last {
            return Ok(Outcome::Crossed { route: calls.iter().map(|call| call.stone).collect() });
        }
        farthest = farthest.max(stone);
        let Some(to) = call.untried.next() else {
            calls.pop();
            meter.step(Step::DeadEnd { depth: calls.len(), stone, last_jump })?;
            continue;
        };
        let (depth, jump) = (calls.len() - 1, to as i64 - stone);
        meter.step(Step::Try { depth, from: stone, last_jump, jump, landing: Landing::Stone })?;
        calls.push(Call { stone: to as i64, last_jump: jump, untried: landings(reaches, to) });
        meter.hold(calls.len(), list_bytes::<(Call, i64)>(calls.len()))?;
    }
    Ok(Outcome::Stranded { farthest, last_jumps: Vec::new() })
}
