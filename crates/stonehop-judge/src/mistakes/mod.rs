//! The catalogue of mistakes, and naming one from a solution's answers alone.

mod frog;
mod frog_models;
mod jump;

use std::array;

use stonehop::{Options, Puzzle};

/// A wrong solver.
type Model = fn(&[i64]) -> bool;

/// A river and the answer that a solution gave for it.
type Observation<'a> = (&'a [i64], bool);

/// A mistake that people make, and the ways in which it behaves.
#[derive(Debug)]
pub struct Mistake {
    /// Its name in JSON and in tables.
    pub name: &'static str,
    /// What the report says.
    pub sentence: &'static str,
    /// A nudge that gives no river away.
    pub hint: &'static str,
    behaviour: Behaviour,
}

#[derive(Debug)]
enum Behaviour {
    /// Answers as one of these models does. Each comes with a river that it gets wrong.
    Models(&'static [(Model, &'static [i64])]),
    /// Is right except that no frog jump may pass some length, which is fitted to the answers.
    JumpCap,
    /// Does not show in the answers of a single run.
    Unseen,
}

/// Told by how the time grows.
pub static NO_MEMO: Mistake = Mistake {
    name: "no-memo",
    sentence: "Your time grows exponentially, as that of a search that remembers nothing does.",
    hint: "Many routes lead to the same situation. How often does your search work each one out?",
    behaviour: Behaviour::Unseen,
};

/// Told by replaying earlier rivers.
pub static LEAKED_STATE: Mistake = Mistake {
    name: "leaked-state",
    sentence: "Your solution keeps something from one call to the next, so an earlier river \
               changes its answer.",
    hint: "Look for a global, a class attribute, a default argument or a cache that outlives a call.",
    behaviour: Behaviour::Unseen,
};

/// The mistakes that show in the answers of a single run.
pub fn catalogue(puzzle: Puzzle) -> &'static [Mistake] {
    match puzzle {
        Puzzle::Frog => frog::CATALOGUE,
        Puzzle::Jump => jump::CATALOGUE,
    }
}

/// The one mistake that explains every observed answer, right and wrong.
///
/// There is none if no answer is wrong, if several mistakes would do, or if the answers are all the
/// same, which any number of faults can cause.
pub fn identify<'a>(
    puzzle: Puzzle,
    observed: impl IntoIterator<Item = Observation<'a>>,
) -> Option<&'static Mistake> {
    let mut observed: Vec<_> = observed.into_iter().collect();
    // Short rivers rule most models out before any runs on a long one.
    observed.sort_by_key(|(river, _)| river.len());
    let is_wrong = |&(river, answer): &Observation| {
        puzzle.can_cross(river, &Options::default()) == Ok(!answer)
    };
    if observed.iter().all(|seen| seen.1 == observed[0].1) || !observed.iter().any(is_wrong) {
        return None;
    }
    let mut matching = catalogue(puzzle).iter().filter(|mistake| mistake.explains(&observed));
    matching.next().filter(|_| matching.next().is_none())
}

impl Mistake {
    /// The answers that each model of this mistake gives for `river`, always in the same order.
    pub fn answers(&self, river: &[i64]) -> Vec<bool> {
        match self.behaviour {
            Behaviour::Models(models) => models.iter().map(|(model, _)| model(river)).collect(),
            Behaviour::JumpCap => {
                let needed = frog_models::longest_jump_needed(river);
                frog::COMMON_CAPS.map(|cap| needed.is_some_and(|jump| jump <= cap)).to_vec()
            }
            Behaviour::Unseen => Vec::new(),
        }
    }

    /// For each model, in the order of [`answers`](Self::answers), a river that it gets wrong.
    pub fn witnesses(&self) -> Vec<Vec<i64>> {
        match self.behaviour {
            Behaviour::Models(models) => models.iter().map(|(_, river)| river.to_vec()).collect(),
            Behaviour::JumpCap => (frog::COMMON_CAPS.iter())
                .map(|cap| (0..=cap + 1).map(|jump| jump * (jump + 1) / 2).collect())
                .collect(),
            Behaviour::Unseen => Vec::new(),
        }
    }

    /// `observed` is in order of length.
    fn explains(&self, observed: &[Observation]) -> bool {
        match self.behaviour {
            Behaviour::Models(models) => (models.iter())
                .any(|(model, _)| observed.iter().all(|&(river, answer)| model(river) == answer)),
            Behaviour::JumpCap => fits_a_cap(observed),
            Behaviour::Unseen => false,
        }
    }
}

/// Whether some cap on the jump separates the rivers crossed from the crossable rivers refused.
///
/// Fast rivers are also long and wide, so a cap on the stone count or the position would fit as well.
/// To rule those out, the rivers crossed must overlap the rivers refused in both.
fn fits_a_cap(observed: &[Observation]) -> bool {
    const JUMP: usize = 0;
    // Of (jump needed, stone count, last position): the most crossed and the least refused.
    let (mut crossed, mut refused) = ([0; 3], [i64::MAX; 3]);
    for &(river, answer) in observed {
        let Some(jump) = frog_models::longest_jump_needed(river) else {
            if answer {
                return false;
            }
            continue;
        };
        let measures = [jump, river.len() as i64, river[river.len() - 1]];
        match answer {
            true => crossed = array::from_fn(|i| crossed[i].max(measures[i])),
            false => refused = array::from_fn(|i| refused[i].min(measures[i])),
        }
        if crossed[JUMP] >= refused[JUMP] {
            return false;
        }
    }
    // A frog that never gets past a jump of 1 or 2 has some other trouble.
    crossed[JUMP] > 2 && crossed[1..].iter().zip(&refused[1..]).all(|(most, least)| most >= least)
}
