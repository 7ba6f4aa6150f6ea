//! Which rivers go into a suite.

use stonehop::Puzzle;
use stonehop_gen::Rng;

use crate::{
    cases::{self, Case},
    mistakes,
};

/// Tests with each answer.
const HALF: usize = 30;
pub(super) const SAMPLE: &str = "sample";

/// Samples, edges and extremes; then enough to expose every model; then near misses.
pub(super) fn cases(puzzle: Puzzle, seed: u64) -> Vec<Case> {
    let (samples, edges): ([&[i64]; 2], &[&[i64]]) = match puzzle {
        Puzzle::Frog => (
            [&[0, 1, 3, 5, 6, 8, 12, 17], &[0, 1, 2, 3, 4, 8, 9, 11]],
            &[&[0, 1], &[0, 2], &[0, 1, 3], &[0, 1, 3, 4]],
        ),
        Puzzle::Jump => ([&[2, 3, 1, 1, 4], &[3, 2, 1, 0, 4]], &[&[0], &[1, 0], &[0, 1], &[0, 0]]),
    };
    let mut rng = Rng::new(seed);
    let mut chosen = samples.map(|river| Case::new(puzzle, SAMPLE, river.to_vec())).to_vec();
    chosen.extend(edges.iter().map(|river| Case::new(puzzle, "edge", river.to_vec())));
    chosen.extend(cases::extremes(puzzle, &mut rng));
    expose_every_model(puzzle, rng.bits(), &mut chosen);
    for (slot, stones) in [7, 9, 12, 16, 24, 40, 60, 10, 14, 100].into_iter().cycle().enumerate() {
        let open = |answer| chosen.iter().filter(|case| case.expected == answer).count() < HALF;
        let turn = slot / 10 % 2 == slot % 2;
        let Some(answer) = [turn, !turn].into_iter().find(|&answer| open(answer)) else { break };
        // A river that fools many known models is likely to fool unknown ones.
        let trickiest = std::iter::repeat_with(|| cases::near_miss(puzzle, &mut rng, stones))
            .filter(|case| case.expected == answer)
            .filter(|case| chosen.iter().all(|other| other.river != case.river))
            .take(12)
            .max_by_key(|case| fooled(puzzle, case).filter(|&fooled| fooled).count());
        chosen.extend(trickiest);
    }
    chosen[samples.len()..].sort_by_key(|case| cases::size(&case.river));
    chosen
}

/// For each model of each mistake, whether it gets `case` wrong.
fn fooled(puzzle: Puzzle, case: &Case) -> impl Iterator<Item = bool> {
    let answers = mistakes::catalogue(puzzle).iter().flat_map(|m| m.answers(&case.river));
    answers.map(|answer| answer != case.expected)
}

/// Adds a short test for every model that has none, since a failure on a long one teaches little.
///
/// Seeded rivers come before the fixed witnesses, so that a new seed gives new tests. Only the caps
/// have no short witness, and the fastest of the extremes catches those.
fn expose_every_model(puzzle: Puzzle, seed: u64, chosen: &mut Vec<Case>) {
    let mut exposed: Vec<_> = fooled(puzzle, &chosen[0]).collect();
    let mut exposes_more = |case: &Case| {
        let mut more = false;
        for (exposed, fooled) in exposed.iter_mut().zip(fooled(puzzle, case)) {
            more |= fooled && !*exposed;
            *exposed |= fooled;
        }
        more
    };
    for case in chosen.iter().filter(|case| case.river.len() < 20) {
        exposes_more(case);
    }
    let pool = cases::near_misses(puzzle, seed).into_iter().rev();
    chosen.extend(pool.filter(exposes_more));
}
