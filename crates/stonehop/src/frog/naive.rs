//! The obviously right frog solver.

use std::collections::BTreeMap;

use super::next_jumps;
use crate::{Answer, Error, Options, Outcome};

/// Visits every (position, last jump) in order, keeping the fewest hops to each.
pub(crate) fn fewest(stones: &[i64], options: &Options) -> Result<Answer, Error> {
    let mut states = BTreeMap::from([((stones[0], 0), (0, 0))]);
    for (index, &from) in stones.iter().enumerate() {
        options.report(index as f64 / stones.len() as f64)?;
        options.afford(states.len() * 64)?;
        let here: Vec<_> =
            states.range((from, 0)..=(from, i64::MAX)).map(|(k, v)| (k.1, v.0)).collect();
        for (last_jump, hops) in here {
            for jump in next_jumps(last_jump) {
                if let Some(to) =
                    from.checked_add(jump).filter(|to| stones.binary_search(to).is_ok())
                {
                    let best = states.entry((to, jump)).or_insert((usize::MAX, 0));
                    *best = (*best).min((hops + 1, last_jump));
                }
            }
        }
    }
    let farthest = states.keys().next_back().map_or(stones[0], |state| state.0);
    let ends = states.range((farthest, 0)..);
    let outcome = if farthest == stones[stones.len() - 1] {
        let (mut at, mut jump) =
            ends.min_by_key(|(_, best)| best.0).map_or((farthest, 0), |(state, _)| *state);
        let mut route = vec![at];
        while jump > 0 {
            (at, jump) = (at - jump, states[&(at, jump)].1);
            route.push(at);
        }
        route.reverse();
        Outcome::Crossed { route }
    } else {
        let last_jumps = ends.map(|(state, _)| state.1).filter(|&jump| jump > 0).collect();
        Outcome::Stranded { farthest, last_jumps }
    };
    Ok(Answer { stone_count: stones.len(), outcome })
}
