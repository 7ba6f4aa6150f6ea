//! What a solution's times tell: the cost of a call, and how the cost grows.

use std::{
    cmp::Reverse,
    slice,
    time::{Duration, Instant},
};

use stonehop::Puzzle;

use super::probe::{Cause, Failure, Prober};
use crate::{
    cases::{self, Case},
    run::{ASLEEP_RATIO, Outcome, Stop},
};

const MILLISECOND: Duration = Duration::from_millis(1);

/// What a call costs on the smallest rivers: the least of a few, which noise cannot raise. It is CPU
/// time, unless the solution sleeps.
pub(super) fn overhead(prober: &mut Prober, smallest: &[Case]) -> Result<Duration, Stop> {
    let mut least = Duration::MAX;
    for case in smallest {
        let began = Instant::now();
        let time = prober.time(case)?.unwrap_or_default();
        let elapsed = began.elapsed();
        let sleeps = elapsed > 20 * MILLISECOND && elapsed > time * ASLEEP_RATIO;
        least = least.min(if sleeps { elapsed } else { time });
    }
    Ok(least)
}

/// The most rivers that a stage can afford at this cost a call, or `None` for all of them. The steps
/// are few and wide so that a solution gets the same rivers on every run.
pub(super) fn ration(overhead: Duration, is_batched: bool) -> Option<usize> {
    match (overhead.as_micros(), is_batched) {
        (0..1_000, true) => None,
        (0..100_000, false) | (1_000..4_000, true) => Some(600),
        (4_000..100_000, true) => Some(150),
        _ => Some(60),
    }
}

/// Runs ever longer traps. If their times multiply and the longest then does not finish, the search
/// is exponential, and there is no need to wait for the time limit.
pub(super) fn exponential(
    prober: &mut Prober,
    puzzle: Puzzle,
    overhead: Duration,
) -> Result<Option<Failure>, Stop> {
    let (traps, mut times) = (cases::growth(puzzle), Vec::new());
    let telling = (60 * MILLISECOND).max(overhead);
    for trap in &traps {
        let Some(time) = prober.time(trap)? else { break };
        if *times.push_mut(time.saturating_sub(overhead)) > telling && times.len() >= 3 {
            break;
        }
    }
    let (Some(longest), &[.., first, _, last]) = (traps.last(), &times[..]) else {
        return Ok(None);
    };
    if last <= telling || last < 4 * first || times.len() == traps.len() {
        return Ok(None);
    }
    let outcome = prober.alone(longest, 500 * MILLISECOND + 4 * (overhead + telling))?.outcome;
    let failure = Failure { case: longest.clone(), outcome, cause: Cause::Growth };
    Ok(Some(failure).filter(|failure| {
        matches!(failure.outcome, Outcome::Timeout { asleep: false } | Outcome::OutOfMemory(_))
    }))
}

/// Whether a jump solution takes far more than four times as long on four times the stones.
pub(super) fn is_quadratic(prober: &mut Prober, overhead: Duration) -> Result<bool, Stop> {
    let countdown = |stones: i64| (0..stones - 1).rev().chain([0]).collect();
    let ones = |stones: i64| vec![1; stones as usize];
    for shape in [countdown as fn(i64) -> Vec<i64>, ones] {
        let mut least = [Duration::MAX; 2];
        for _ in 0..3 {
            for (least, stones) in least.iter_mut().zip([400, 1_600]) {
                let time = prober.time(&Case::new(Puzzle::Jump, "growth", shape(stones)))?;
                *least = time.unwrap_or_default().saturating_sub(overhead).min(*least);
            }
            if least[1] > 50 * MILLISECOND + overhead {
                break;
            }
        }
        if least[1] > 9 * least[0] && least[1] > MILLISECOND / 2 + overhead {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The note for a solution that needs a deep stack, told by a second run of the long rivers.
pub(super) fn stack_note(
    prober: &mut Prober,
    limits: &[Case],
) -> Result<Option<&'static str>, Stop> {
    let time = |case: &Case| prober.seen.get(&case.river).map(|trial| trial.time);
    let is_cheap = |case: &&Case| time(case).is_some_and(|time| time < 50 * MILLISECOND);
    let mut long: Vec<_> = limits.iter().filter(|case| case.river.len() > 1_000).collect();
    long.sort_by_key(|case| Reverse(case.kind == "deep"));
    let rivers = long.iter().enumerate().filter(|(index, case)| *index == 0 || is_cheap(case));
    let rivers: Vec<_> = rivers.map(|(_, &case)| case.clone()).take(8).collect();
    prober.runner.stack_note(&rivers)
}

impl Prober<'_> {
    /// The time of one river, if the solution returns from it. The answer is not judged here.
    fn time(&mut self, case: &Case) -> Result<Option<Duration>, Stop> {
        let trial = self.run(slice::from_ref(case), 2_000 * MILLISECOND)?.remove(0);
        Ok(trial.outcome.returned().then_some(trial.time))
    }
}
