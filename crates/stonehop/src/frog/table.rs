//! Dynamic programming for the frog: left to right, the set of jumps that land on each stone.

use rustc_hash::FxHashMap;

use super::next_jumps;
use crate::{
    Error, Landing, Outcome, Step,
    meter::{Meter, list_bytes, map_bytes},
};

/// O(n²) time and memory. Jumps only go forward, so a stone's set is complete when its turn comes.
pub(crate) fn table(stones: &[i64], meter: &mut Meter) -> Result<Outcome, Error> {
    let (first, last) = (stones[0], stones[stones.len() - 1]);
    let mut entries = 1;
    meter.hold(entries, bytes(stones, entries))?;
    let index: FxHashMap<i64, usize> = stones.iter().copied().zip(0..).collect();
    // Nearer stones take their turn later, so each list runs from its longest jump to its shortest.
    let mut arrivals = vec![Vec::new(); stones.len()];
    arrivals[0].push(0);
    let mut farthest = first;

    for (turn, &stone) in stones.iter().enumerate() {
        if arrivals[turn].is_empty() {
            meter.step(Step::Unreached { stone })?;
            continue;
        }
        farthest = stone;
        for last_jump in arrivals[turn].clone().into_iter().rev() {
            meter.step(Step::Arrival { stone, last_jump })?;
            for jump in next_jumps(last_jump).filter(|_| stone != last) {
                let landing = match stone.checked_add(jump).and_then(|to| index.get(&to)) {
                    None => Landing::Water,
                    Some(&to) if arrivals[to].last() == Some(&jump) => Landing::Known,
                    Some(&to) => {
                        entries += 1;
                        meter.hold(entries, bytes(stones, entries))?;
                        arrivals[to].push(jump);
                        Landing::Stone
                    }
                };
                meter.step(Step::Try { depth: 0, from: stone, last_jump, jump, landing })?;
            }
        }
    }

    let jumps_onto = |stone: i64| arrivals[index[&stone]].iter().copied();
    if farthest != last {
        let last_jumps = jumps_onto(farthest).rev().filter(|&jump| jump > 0).collect();
        return Ok(Outcome::Stranded { farthest, last_jumps });
    }
    // Walk back from the last stone, each time by a jump that allows the one after it.
    let (mut stone, mut jump) = (last, arrivals[stones.len() - 1][0]);
    let mut route = vec![stone];
    while stone != first {
        stone -= jump;
        jump = jumps_onto(stone)
            .find(|&before| next_jumps(before).contains(&jump))
            .expect("every entry was made from an earlier one");
        route.push(stone);
    }
    route.reverse();
    Ok(Outcome::Crossed { route })
}

fn bytes(stones: &[i64], entries: usize) -> usize {
    // Each stone has a list, which starts with room for four, and may be on the route.
    map_bytes::<(i64, usize)>(stones.len())
        .saturating_add(stones.len().saturating_mul(size_of::<(Vec<i64>, [i64; 4], i64)>()))
        .saturating_add(list_bytes::<i64>(entries))
}
