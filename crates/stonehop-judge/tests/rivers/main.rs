//! The parts of the judge that run no program: cases, shrinking, mistakes and suites.

mod cases;
mod faults;
mod mistakes;
mod shrink;
mod suite;

use stonehop::Puzzle;
use stonehop_judge::cases::{Case, limits, near_misses, small};

/// Every case whose answer a check looks at, in the order that it runs them.
fn all_cases(puzzle: Puzzle, seed: u64) -> Vec<Case> {
    [small(puzzle), near_misses(puzzle, seed), limits(puzzle, seed)].concat()
}
