//! Rivers that several test files use.

use stonehop::Puzzle;

/// A river on which a method that remembers nothing tries every route before the last gap.
pub(crate) fn wall(puzzle: Puzzle, stones: i64) -> Vec<i64> {
    match puzzle {
        Puzzle::Frog => (0..stones - 1).chain([10 * stones]).collect(),
        Puzzle::Jump => (0..stones - 1).rev().chain([0]).collect(),
    }
}
