//! Dynamic programming for the jump puzzle: mark each stone from the earlier ones.

use std::iter;

use super::landings;
use crate::{
    Error, Outcome, Step,
    meter::{Meter, list_bytes},
};

/// O(n²) time and O(n) memory.
pub(crate) fn table(reaches: &[i64], meter: &mut Meter) -> Result<Outcome, Error> {
    // A stone is reachable if it has an entry here: the first stone that leads to it.
    meter.hold(1, bytes(1))?;
    let mut reached_from = vec![Some(0)];
    let mut farthest = 0;

    for i in 1..reaches.len() {
        meter.hold(i + 1, bytes(i + 1))?;
        reached_from.push(None);
        for j in 0..i {
            let leads = reached_from[j].is_some() && landings(reaches, j).contains(&i);
            meter.step(Step::Check { i, j, leads })?;
            if leads {
                (reached_from[i], farthest) = (Some(j), i);
                break;
            }
        }
        if reached_from[i].is_none() {
            meter.step(Step::Unreached { stone: i as i64 })?;
        }
    }

    if farthest != reaches.len() - 1 {
        return Ok(Outcome::Stranded { farthest: farthest as i64, last_jumps: Vec::new() });
    }
    let back = iter::successors(Some(farthest), |&i| reached_from[i].filter(|_| i > 0));
    let mut route: Vec<i64> = back.map(|i| i as i64).collect();
    route.reverse();
    Ok(Outcome::Crossed { route })
}

fn bytes(entries: usize) -> usize {
    list_bytes::<(Option<usize>, i64)>(entries)
}
