//! Rivers with a stone at most positions, where the frog can have many speeds on each.
//!
//! Lengths scale with the square root of the stone count, as the frog's top speed does. The
//! comments give them at 10^6 stones.

use stonehop::frog::next_jumps;

use super::{add_gaps, end, out_of_reach, strand_unless};
use crate::Rng;

/// Adds stones until there are `count`, each position getting one with the chance in `percent`.
pub(crate) fn scatter(rng: &mut Rng, stones: &mut Vec<i64>, count: usize, percent: i64) {
    let positions = end(stones) + 1..;
    stones.extend(positions.filter(|_| rng.percent(percent)).take(count - stones.len()));
}

/// 0 to 39, then density 0.7, drawn again until the frog can leave the last stone by `jump`.
///
/// `jump` must be at most 1 or 0.85 √count, which leaves room to get up to that speed.
pub(crate) fn runway(rng: &mut Rng, count: usize, jump: i64) -> Vec<i64> {
    loop {
        let mut stones: Vec<_> = (0..count.min(40) as i64).collect();
        scatter(rng, &mut stones, count, 70);
        if finds_run_up(&stones, jump) {
            return stones;
        }
    }
}

/// Searches backwards for a route that can leave the last stone by `jump`.
///
/// Most paths succeed in dense water, so it steers for an easy cruising speed, remembers nothing
/// and gives up after a linear number of steps.
fn finds_run_up(stones: &[i64], jump: i64) -> bool {
    let mut pending = vec![(end(stones), jump)];
    for _ in 0..stones.len() + 1_000 {
        let Some((position, leaving)) = pending.pop() else { break };
        if position == 0 && leaving == 1 {
            return true;
        }
        let (cruise, tried) = ((position / 2).isqrt().min(32), pending.len());
        pending.extend(
            next_jumps(leaving)
                .filter(|arriving| arriving * (arriving + 1) / 2 <= position)
                .map(|arriving| (position - arriving, arriving))
                .filter(|(from, _)| stones.binary_search(from).is_ok()),
        );
        pending[tried..].sort_by_key(|(_, arriving)| -(arriving - cruise).abs());
    }
    false
}

pub(crate) fn dense(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    strand_unless(crossable, runway(rng, count, count.isqrt().div_ceil(2).min(32) as i64))
}

/// A runway, then `gaps` gaps that widen by 1 from `first`.
fn threaded(rng: &mut Rng, runway_stones: usize, first: usize, gaps: usize) -> Vec<i64> {
    let first = first.max(1) as i64;
    let mut stones = runway(rng, runway_stones, first);
    add_gaps(&mut stones, (first..).take(gaps));
    stones
}

/// 5,000 at 10^6 stones.
fn widening_gaps(count: usize) -> usize {
    (5 * count.isqrt()).min(count / 4)
}

/// Dense, then 5,000 gaps of 50, 51, 52, …
pub(crate) fn needle(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let gaps = widening_gaps(count);
    strand_unless(crossable, threaded(rng, count - gaps, (count.isqrt() / 2).min(50), gaps))
}

/// Dense, then gaps of g and 2g + 3, where g = 0.6 √(2 span). No jump there can be longer than
/// about √(2 span). For the answer yes the second gap is g + 1.
pub(crate) fn blocked(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    if count < 3 {
        return dense(rng, count, crossable);
    }
    loop {
        let mut stones = runway(rng, count - 2, (count.isqrt() / 2).clamp(1, 32) as i64);
        let gap = (end(&stones) * 72 / 100).isqrt().max(1);
        if !crossable || finds_run_up(&stones, gap) {
            add_gaps(&mut stones, [gap, if crossable { gap + 1 } else { 2 * gap + 3 }]);
            return stones;
        }
    }
}

/// The longest jump off the end of the stones 0, 1, …, `last`.
fn top_speed(last: i64) -> i64 {
    ((8 * last + 1).isqrt() + 1) / 2
}

/// 0 to n − 2, then 10n. For the answer yes the last stone is the farthest that can be reached.
pub(crate) fn wall(_: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let bank = count as i64 - 2;
    let last = if crossable { bank + top_speed(bank) } else { 10 * count as i64 };
    (0..=bank).chain([last]).collect()
}

/// Half dense, 5,000 gaps of 500, 501, …, then density 0.9, then a gap of 10^5. For the answer yes
/// there is no such gap, and the frog can hold its speed to the end.
pub(crate) fn mixed(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    if count < 4 {
        return dense(rng, count, crossable);
    }
    let mut stones = threaded(rng, count / 2, count.isqrt() / 2, widening_gaps(count));
    if crossable {
        let (start, speed) = (end(&stones), end(&stones) - stones[stones.len() - 2]);
        let kept = (start + 1..).filter(|at| (at - start) % speed == 0 || rng.percent(90));
        stones.extend(kept.take(count - 1 - stones.len()));
        stones.push(end(&stones) + speed - (end(&stones) - start) % speed);
    } else {
        scatter(rng, &mut stones, count - 1, 90);
        stones.push(out_of_reach(&stones).max(end(&stones) + 100 * count.isqrt() as i64));
    }
    stones
}

/// Two solid banks, so a search without a memo takes exponential time from either end. The gap
/// between them is too narrow for the usual quick rejections, such as "gap i is wider than i".
pub(crate) fn trap(_: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let (near, far) = (count.div_ceil(2) as i64, (count / 2) as i64);
    let speed = top_speed(near - 1);
    let start = near - 1 + speed + i64::from(!crossable);
    let mut stones: Vec<_> = (0..near).chain(start..start + far).collect();
    if crossable && far > 1 {
        // A whole number of jumps at the speed that clears the gap.
        stones[count - 1] = start + ((far - 2) / speed + 1) * speed;
    }
    stones
}
