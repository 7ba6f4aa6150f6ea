//! Jump rivers aimed at faults.
//!
//! A right solution may be quadratic, or loop over the whole of each reach. So few rivers are of
//! the greatest length, and the reaches of each add up to under 10^7.

use stonehop::Puzzle::Jump;
use stonehop_gen::Rng;

use super::{Case, draw, shaped};

pub(super) const MAX_STONES: usize = 10_000;
pub(super) const MAX_REACH: i64 = 100_000;

/// A river with little to spare, often with one reach changed.
pub(super) fn near_miss(rng: &mut Rng, stones: usize) -> Vec<i64> {
    let shape = rng.pick(&["tight", "tight", "tight", "tight", "zeros", "short", "late"]);
    let crossable = rng.percent(55);
    let mut river = draw(Jump, rng, shape, stones, crossable);
    let index = rng.index(0..=stones - 1);
    match rng.within(0..=9) {
        0 | 1 => river[index] += rng.pick(&[-1, 1]),
        2 => river[index] = 0,
        3 => river[index] = rng.within(0..=2 * stones as i64),
        4 => river[stones - 1] = rng.within(0..=stones as i64),
        _ => {}
    }
    river
}

/// Reaches at the edges of narrow integers and of the constraints, needed and out of reach, and
/// leaps just long enough and one too short.
pub(super) fn boundaries(rng: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for reach in [10, 128, 256, 1_000, 10_000, 1 << 15, (1 << 16) - 1, 1 << 16, MAX_REACH] {
        let rivers = [vec![reach], vec![reach, 0, 0], vec![1, reach, 0, 0], vec![1, 0, reach, 0]];
        cases.extend(rivers.map(|river| Case::new(Jump, "widest", river)));
    }
    for stones in [34, 66, 130, 258, 1_030] {
        for shape in ["leap", "tight"] {
            cases.extend([true, false].map(|answer| shaped(Jump, rng, shape, stones, answer)));
        }
    }
    cases
}

pub(super) fn extremes(rng: &mut Rng) -> Vec<Case> {
    let shapes = [
        ("deep", MAX_STONES, true),
        ("tight", MAX_STONES, true),
        ("zeros", rng.index(1_500..=2_000), true),
        ("zeros", rng.index(1_100..=1_500), false),
        ("late", rng.index(1_100..=1_500), true),
        ("deep", rng.index(1_100..=1_500), false),
        ("trap", rng.index(600..=700), true),
        ("trap", rng.index(200..=300), false),
        ("wide", rng.index(20..=40), true),
        ("wide", rng.index(20..=40), false),
    ];
    let mut cases =
        shapes.map(|(shape, stones, yes)| shaped(Jump, rng, shape, stones, yes)).to_vec();
    let built = [
        ("leap", zeros_after(&[MAX_STONES as i64 - 1], MAX_STONES)),
        ("leap", zeros_after(&[MAX_STONES as i64 - 2], MAX_STONES)),
        ("countdown", countdown(rng.within(500..=600))),
        ("widest", zeros_after(&[1, MAX_REACH], rng.index(5..=50))),
        ("widest", zeros_after(&[1, 1 << 16], rng.index(5..=50))),
        ("widest", zeros_after(&[2, 1, 0, MAX_REACH], rng.index(5..=50))),
    ];
    cases.extend(built.map(|(kind, river)| Case::new(Jump, kind, river)));
    cases
}

fn zeros_after(start: &[i64], stones: usize) -> Vec<i64> {
    let mut river = start.to_vec();
    river.resize(stones, 0);
    river
}

/// Long reaches that all end on a zero, one stone short of the longest river's end.
fn countdown(longest: i64) -> Vec<i64> {
    (0..MAX_STONES as i64 - 1).rev().map(|room| room.min(longest)).chain([1]).collect()
}
