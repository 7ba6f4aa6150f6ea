//! Rivers to try a solution on, all within LeetCode's constraints.
//!
//! The stages, in the order to run them, are [`small`], [`near_misses`], [`growth`] and [`limits`].
//! The first two are quick even for a search that takes exponential time.

mod frog;
mod jump;

use std::collections::HashSet;

use stonehop::{Options, Puzzle};
use stonehop_gen::{Request, Rng};

use crate::mistakes;

/// A river and its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The input.
    pub river: Vec<i64>,
    /// Whether it can be crossed.
    pub expected: bool,
    /// What sort of river it is, such as `small`, `fastest` or `trap`.
    pub kind: &'static str,
}

impl Case {
    /// Solves `river`, which must be [within the constraints](within_constraints).
    pub fn new(puzzle: Puzzle, kind: &'static str, river: Vec<i64>) -> Self {
        debug_assert!(within_constraints(puzzle, &river), "{kind}: {river:?}");
        let expected = puzzle.can_cross(&river, &Options::default());
        Self { expected: expected.expect("a river within the constraints is valid"), river, kind }
    }
}

/// Whether LeetCode could give `river` to a solution.
pub fn within_constraints(puzzle: Puzzle, river: &[i64]) -> bool {
    match puzzle {
        Puzzle::Frog => {
            (2..=frog::MAX_STONES).contains(&river.len())
                && river[0] == 0
                && river.is_sorted_by(|a, b| a < b)
                && river[river.len() - 1] <= frog::MAX_POSITION
        }
        Puzzle::Jump => {
            (1..=jump::MAX_STONES).contains(&river.len())
                && river.iter().all(|reach| (0..=jump::MAX_REACH).contains(reach))
        }
    }
}

/// What makes one river smaller than another: fewer stones, then a lower sum.
pub(crate) fn size(river: &[i64]) -> (usize, i64) {
    (river.len(), river.iter().sum())
}

fn small_stones(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Frog => 7,
        Puzzle::Jump => 5,
    }
}

/// The rivers that [`small`] covers, to follow the words "every river of".
pub fn small_bounds(puzzle: Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Frog => "up to 7 stones with the n-th gap at most n + 1",
        Puzzle::Jump => "up to 5 stones with values up to 4",
    }
}

/// Every river within [`small_bounds`], smallest first.
pub fn small(puzzle: Puzzle) -> Vec<Case> {
    let next_stones = |river: &[i64]| match (puzzle, river.last()) {
        (Puzzle::Frog, None) => 0..=0,
        (Puzzle::Frog, Some(last)) => last + 1..=last + river.len() as i64 + 1,
        (Puzzle::Jump, _) => 0..=4,
    };
    let (mut rivers, mut longest) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..small_stones(puzzle) {
        longest = (longest.iter())
            .flat_map(|river| next_stones(river).map(move |next| [river, &[next][..]].concat()))
            .collect();
        rivers.extend(longest.iter().filter(|river| within_constraints(puzzle, river)).cloned());
    }
    rivers.sort_by_cached_key(|river| size(river));
    rivers.into_iter().map(|river| Case::new(puzzle, "small", river)).collect()
}

/// Whether [`small`] covers every length below that of `river`. If a solution fails on `river` and
/// on no shorter small case, no shorter river within [`small_bounds`] fails.
pub fn is_minimal(puzzle: Puzzle, river: &[i64]) -> bool {
    river.len() <= small_stones(puzzle) + 1
}

/// For each model of each catalogued mistake, a river that it gets wrong. Shortest first.
pub fn witnesses(puzzle: Puzzle) -> Vec<Case> {
    let mut rivers: Vec<_> =
        mistakes::catalogue(puzzle).iter().flat_map(|m| m.witnesses()).collect();
    rivers.sort_by_cached_key(|river| (size(river), river.clone()));
    rivers.dedup();
    rivers.into_iter().map(|river| Case::new(puzzle, "witness", river)).collect()
}

/// The most stones in a near miss, which keeps them quick for a search without a memo.
fn near_miss_stones(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Frog => 18,
        Puzzle::Jump => 14,
    }
}

/// The short [`witnesses`], then short rivers that one small change would give the other answer.
/// Lengths are mixed, so that any prefix is a fair sample.
pub fn near_misses(puzzle: Puzzle, seed: u64) -> Vec<Case> {
    const COUNT: usize = 3_000;
    let (mut rng, longest) = (Rng::new(seed), near_miss_stones(puzzle));
    let mut cases = witnesses(puzzle);
    cases.retain(|case| case.river.len() <= longest);
    let mut seen: HashSet<_> = cases.iter().map(|case| case.river.clone()).collect();
    while cases.len() < COUNT {
        let stones = rng.index(small_stones(puzzle) + 1..=longest);
        let case = near_miss(puzzle, &mut rng, stones);
        if seen.insert(case.river.clone()) {
            cases.push(case);
        }
    }
    cases
}

/// A river of about this many stones, built along legal routes and then nudged.
pub(crate) fn near_miss(puzzle: Puzzle, rng: &mut Rng, stones: usize) -> Case {
    loop {
        let river = match puzzle {
            Puzzle::Frog => frog::near_miss(rng, stones),
            Puzzle::Jump => jump::near_miss(rng, stones),
        };
        if within_constraints(puzzle, &river) {
            return Case::new(puzzle, "near-miss", river);
        }
    }
}

/// Traps of under 100 stones. A search without a memo, from either bank, works about 3 or 4 times as
/// long on each as on the one before, and cannot finish the last.
pub fn growth(puzzle: Puzzle) -> Vec<Case> {
    let stones = match puzzle {
        Puzzle::Frog => 28..=96,
        Puzzle::Jump => 20..=80,
    };
    let mut rng = Rng::new(0);
    stones.step_by(4).map(|stones| shaped(puzzle, &mut rng, "trap", stones, false)).collect()
}

/// The long [`witnesses`], the extremes, and every shape and more near misses at middling sizes.
/// Shortest first.
pub fn limits(puzzle: Puzzle, seed: u64) -> Vec<Case> {
    let mut rng = Rng::new(!seed);
    let mut cases = witnesses(puzzle);
    cases.retain(|case| case.river.len() > near_miss_stones(puzzle));
    cases.extend(extremes(puzzle, &mut rng));
    cases.extend(match puzzle {
        Puzzle::Frog => frog::boundaries(&mut rng),
        Puzzle::Jump => jump::boundaries(&mut rng),
    });
    for shape in stonehop_gen::shapes(puzzle) {
        for crossable in [true, false] {
            if shape.answers != stonehop_gen::Answers::Only(!crossable) {
                for stones in [rng.index(20..=50), rng.index(51..=120)] {
                    cases.push(shaped(puzzle, &mut rng, shape.name, stones, crossable));
                }
            }
        }
    }
    for _ in 0..300 {
        let longest = rng.pick(&[30, 60, 150]);
        let stones = rng.index(near_miss_stones(puzzle)..=longest);
        cases.push(near_miss(puzzle, &mut rng, stones));
    }
    cases.sort_by_key(|case| case.river.len());
    cases
}

/// The few rivers that each take one quantity to its limit.
pub(crate) fn extremes(puzzle: Puzzle, rng: &mut Rng) -> Vec<Case> {
    match puzzle {
        Puzzle::Frog => frog::extremes(rng),
        Puzzle::Jump => jump::extremes(rng),
    }
}

fn draw(puzzle: Puzzle, rng: &mut Rng, shape: &str, stones: usize, crossable: bool) -> Vec<i64> {
    let request = Request { shape: Some(shape), stones, answer: Some(crossable), seed: rng.bits() };
    stonehop_gen::river(puzzle, &request).expect("the cases ask only for rivers that exist")
}

fn shaped(puzzle: Puzzle, rng: &mut Rng, shape: &'static str, stones: usize, yes: bool) -> Case {
    Case::new(puzzle, shape, draw(puzzle, rng, shape, stones, yes))
}
