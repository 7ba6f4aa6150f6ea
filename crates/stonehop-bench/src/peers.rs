//! The best plain solvers. Each gives the bare answer for a valid river, and nothing else.

use rustc_hash::FxHashSet;

/// Whether a river can be crossed.
pub type Peer = fn(&[i64]) -> bool;

/// Frog: depth-first search, longest jump first, with hash sets of the stones and the states seen.
pub fn memo(stones: &[i64]) -> bool {
    let last = stones[stones.len() - 1];
    let is_stone: FxHashSet<i64> = stones.iter().copied().collect();
    let mut seen = FxHashSet::default();
    let mut stack = vec![(stones[0], 0)];
    while let Some((position, last_jump)) = stack.pop() {
        if position == last {
            return true;
        }
        for jump in (last_jump - 1).max(1)..=last_jump + 1 {
            let state = (position + jump, jump);
            if is_stone.contains(&state.0) && seen.insert(state) {
                stack.push(state);
            }
        }
    }
    false
}

/// Frog: left to right, with a sorted list of the jumps that land on each stone.
pub fn lists(stones: &[i64]) -> bool {
    let mut landings: Vec<Vec<u32>> = vec![Vec::new(); stones.len()];
    landings[0].push(0);
    for from in 0..stones.len() - 1 {
        let mut to = from + 1;
        // Nearer stones add later, so a list runs from its longest jump to its shortest.
        for last_jump in std::mem::take(&mut landings[from]).into_iter().rev() {
            let same_speed = stones[from] + i64::from(last_jump);
            to += count_below(&stones[to..], same_speed - 1);
            while to < stones.len() && stones[to] <= same_speed + 1 {
                landings[to].push((stones[to] - stones[from]) as u32);
                to += 1;
            }
        }
    }
    !landings[stones.len() - 1].is_empty()
}

/// Exponential search, since the answer is usually near the front.
fn count_below(stones: &[i64], position: i64) -> usize {
    let mut end = 1;
    while stones.get(end - 1).is_some_and(|&stone| stone < position) {
        end *= 2;
    }
    let start = end / 2;
    start + stones[start..stones.len().min(end - 1)].partition_point(|&stone| stone < position)
}

/// Jump: the scalar sweep.
pub fn greedy(reaches: &[i64]) -> bool {
    let mut farthest = 0;
    for (index, &reach) in reaches.iter().enumerate() {
        if index > farthest {
            return false;
        }
        farthest = farthest.max(index + reach as usize);
    }
    true
}

#[cfg(test)]
mod tests {
    use stonehop::Puzzle;
    use stonehop_gen::{Request, generate, shapes};

    use super::*;

    #[test]
    fn peers_give_the_answer_of_every_shape() {
        let peers = [(Puzzle::Frog, memo as Peer), (Puzzle::Frog, lists), (Puzzle::Jump, greedy)];
        for (puzzle, peer) in peers {
            for (shape, answer) in shapes(puzzle).iter().flat_map(|s| [(s, true), (s, false)]) {
                let request =
                    Request { shape: Some(shape.name), stones: 300, answer: Some(answer), seed: 1 };
                for river in generate(puzzle, &request).unwrap().take(3) {
                    assert_eq!(peer(&river), answer, "{puzzle} {}", shape.name);
                }
            }
        }
    }
}
