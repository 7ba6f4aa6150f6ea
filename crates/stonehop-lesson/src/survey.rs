//! What a drawing needs to know beyond the answer.

use std::borrow::Cow;

use stonehop::{Answer, Error, Options, Outcome, Puzzle};
use stonehop_draw::{Stones, Survey};

/// Finds the reachable stones and, if the answer is no, a route to the farthest one.
pub(crate) fn survey<'a>(
    river: &'a Stones<'a>,
    answer: &'a Answer,
    options: &Options,
) -> Result<Survey<'a>, Error> {
    let (puzzle, values) = (river.puzzle(), river.values());
    let route = match &answer.outcome {
        Outcome::Crossed { route } => Cow::Borrowed(&route[..]),
        Outcome::Stranded { farthest, last_jumps } => {
            let shorter = ending_on(puzzle, values, *farthest, last_jumps.last().copied());
            match puzzle.solve(&shorter, options)?.outcome {
                Outcome::Crossed { route } => Cow::Owned(route),
                Outcome::Stranded { .. } => unreachable!("the answer is not this river's"),
            }
        }
    };
    let reachable = match puzzle {
        Puzzle::Frog => Some(puzzle.reachable(values, options)?),
        Puzzle::Jump => None,
    };
    Ok(Survey { river, answer, route, reachable })
}

/// The river cut off at `stone`. The stones just before it are removed, so that a frog must land
/// there by its `longest` jump. That jump gives it the best chance of going on.
fn ending_on(puzzle: Puzzle, river: &[i64], stone: i64, longest: Option<i64>) -> Cow<'_, [i64]> {
    match (puzzle, longest) {
        (Puzzle::Jump, _) => Cow::Borrowed(&river[..=stone as usize]),
        (Puzzle::Frog, None) => Cow::Borrowed(&river[..1]),
        (Puzzle::Frog, Some(jump)) => {
            let run_up = &river[..river.partition_point(|&other| other <= stone - jump)];
            Cow::Owned([run_up, &[stone]].concat())
        }
    }
}
