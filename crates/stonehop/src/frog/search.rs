//! Depth-first search for the frog, with a memo and without.
//!
//! Textbooks write it as a recursive `cross(stone, last_jump)`. Here the calls in progress are a
//! list, so no river is too deep, and that list is the route once it gets across.

use std::{collections::BTreeSet, ops::RangeInclusive};

use rustc_hash::FxHashMap;

use super::next_jumps;
use crate::{
    Error, Landing, Outcome, Step,
    meter::{Meter, list_bytes, map_bytes},
};

struct Call {
    index: usize,
    last_jump: i64,
    untried: RangeInclusive<i64>,
}

impl Call {
    fn new(index: usize, last_jump: i64) -> Self {
        Self { index, last_jump, untried: next_jumps(last_jump) }
    }
}

/// The (stone, last jump) pairs known to be dead ends. Only failures need remembering, since the
/// first success ends the search.
///
/// It is a set with one bit a pair, 64 stones to a word: a plain one soon outgrows the cache.
#[derive(Default)]
struct Memo {
    words: FxHashMap<(usize, i64), u64>,
    len: usize,
}

impl Memo {
    fn contains(&self, index: usize, jump: i64) -> bool {
        self.words.get(&(index / 64, jump)).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    fn insert(&mut self, index: usize, jump: i64) {
        *self.words.entry((index / 64, jump)).or_default() |= 1 << (index % 64);
        self.len += 1;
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
    let bytes = |calls: usize, memo_words: usize| {
        map_bytes::<(i64, usize)>(stones.len())
            .saturating_add(list_bytes::<(Call, i64)>(calls))
            .saturating_add(map_bytes::<((usize, i64), u64)>(memo_words))
    };
    meter.hold(1, bytes(1, 0))?;
    let index_of: FxHashMap<i64, usize> = stones.iter().copied().zip(0..).collect();
    let mut memo = Memo::default();
    let mut calls = vec![Call::new(0, 0)];
    let (mut farthest, mut last_jumps) = (stones[0], BTreeSet::new());

    while let Some(call) = calls.last_mut() {
        let Call { index, last_jump, .. } = *call;
        let stone = stones[index];
        if index == stones.len() - 1 {
            let route = calls.iter().map(|call| stones[call.index]).collect();
            return Ok(Outcome::Crossed { route });
        }
        let Some(jump) = call.untried.next() else {
            calls.pop();
            meter.step(Step::DeadEnd { depth: calls.len(), stone, last_jump })?;
            if remember {
                memo.insert(index, last_jump);
            }
            continue;
        };
        let target = stone.checked_add(jump).and_then(|to| index_of.get(&to).copied());
        let landing = match target {
            None => Landing::Water,
            Some(target) if memo.contains(target, jump) => Landing::Known,
            Some(_) => Landing::Stone,
        };
        meter.step(Step::Try { depth: calls.len() - 1, from: stone, last_jump, jump, landing })?;
        if let (Some(target), Landing::Stone) = (target, landing) {
            calls.push(Call::new(target, jump));
            meter.hold(calls.len() + memo.len, bytes(calls.len(), memo.words.len()))?;
            // The evidence for a no.
            let to = stones[target];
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
