//! The jump puzzle's mistakes. Each model stands beside a smallest river that it gets wrong.

use stonehop::jump::landings;

use super::{
    jump_models::{
        any_reaches_the_end, crosses, ends, farthest, goal_moves_home, last, reach, short_of_edge,
        walk,
    },
    mistake::{
        Behaviour::{self, Crosses},
        Mistake,
    },
};

pub(super) static CATALOGUE: &[Mistake] = &[
    Mistake {
        name: "exact-jump",
        sentence: "Your answers match a solution that always jumps the full distance. Each value \
                   is a maximum.",
        causes: "moving on by the whole value, or == in place of >= in the test of a reach",
        hint: "Is the longest jump always the best one?",
        behaviour: Crosses(&[
            (|r| walk(r, |from| landings(r, from).last()), &[2, 2, 0, 0]),
            // Must also come down exactly on the last stone.
            (|r| walk(r, |from| landings(r, from).find(|&to| to == reach(r, from))), &[2, 0]),
            // Works back from the end, moving the goal to a stone that hits it exactly.
            (|r| goal_moves_home(r, |reach, goal| reach == goal), &[2, 0]),
        ]),
    },
    Mistake {
        name: "single-stone",
        sentence: "Your answers match a solution that gets a river of one stone wrong. Standing \
                   on the last stone is already a crossing.",
        causes: "an early test of the first value, or an answer that is set only inside a loop",
        hint: "What is the shortest river allowed, and how many jumps does it need?",
        behaviour: Crosses(&[
            (|r| r.len() > 1 && crosses(r), &[0]),
            (|r| r[0] > 0 && crosses(r), &[0]),
        ]),
    },
    Mistake {
        name: "edge-of-reach",
        sentence: "Your answers match a solution for which the stone at the very edge of reach is \
                   out of reach.",
        causes: ">= in place of > (or the other way round), or a range that stops one short",
        hint: "Can you stand on the stone that your farthest jump just gets to?",
        behaviour: Crosses(&[
            (|r| short_of_edge(r) >= last(r), &[1, 1, 0]),
            (|r| short_of_edge(r) > last(r), &[0]),
            (|r| short_of_edge(r) > last(r) || r.len() == 1, &[1, 0]),
            (|r| goal_moves_home(r, |reach, goal| reach > goal), &[1, 0]),
        ]),
    },
    Mistake {
        name: "unreachable-stone",
        sentence: "Your answers match a solution that jumps from stones that it cannot get to.",
        causes: "no test that the current stone is within reach",
        hint: "Before you use a stone's value, how do you know that you can stand on it?",
        behaviour: Crosses(&[
            (any_reaches_the_end, &[0, 1, 0]),
            (|r| r.len() == 1 || r[0] > 0 && any_reaches_the_end(r), &[1, 0, 1, 0]),
        ]),
    },
    Mistake {
        name: "any-zero",
        sentence: "Your answers match a solution that is stopped by any zero, even one that can \
                   be jumped over.",
        causes: "a test for zero, a reach that is overwritten where it needs max(), or a return \
                 inside the loop, so that only a jump of 1 is tried",
        hint: "Does every zero have to be stepped on?",
        behaviour: Crosses(&[
            (|r| !r[..last(r)].contains(&0), &[2, 0, 0]),
            (|r| !r.contains(&0), &[0]),
            (|r| !r.contains(&0) || r.len() == 1, &[1, 0]),
            // Succeeds if the end comes within reach before the first zero.
            (
                |r| r.len() == 1 || (0..r.len()).take_while(|&i| r[i] > 0).any(|i| ends(r, i)),
                &[2, 0, 1, 0],
            ),
        ]),
    },
    Mistake {
        name: "farthest-landing-only",
        sentence: "Your answers match a solution that only tries the farthest landing that is not \
                   a dead end. A nearer stone may reach farther.",
        causes: "choosing one landing and never going back, or a return inside the loop over the \
                 jumps",
        hint: "Which matters more: how far a jump goes, or how far you can get from where it lands?",
        behaviour: Crosses(&[(
            |r| walk(r, |from| landings(r, from).rfind(|&to| r[to] > 0 || to == last(r))),
            &[2, 3, 1, 0, 0],
        )]),
    },
    largest_value(Crosses(&[
        (
            |r| walk(r, |from| landings(r, from).max_by_key(|&to| (to == last(r), r[to]))),
            &[4, 2, 0, 0, 1, 0],
        ),
        (
            |r| walk(r, |from| landings(r, from).rev().max_by_key(|&to| (to == last(r), r[to]))),
            &[3, 1, 0, 1, 0],
        ),
    ])),
    Mistake {
        name: "must-pass-the-end",
        sentence: "Your answers match a solution that must jump past the last stone. Landing on \
                   it is enough.",
        causes: "comparing with the length in place of the last index, or > in place of >=",
        hint: "What is the index of the last stone?",
        behaviour: Crosses(&[
            (|r| farthest(r) > last(r), &[0]),
            (|r| farthest(r) > last(r) || r.len() == 1, &[1, 0]),
            // The last stone's own value is not used.
            (|r| farthest(&r[..last(r)]) > last(r), &[0]),
            (|r| farthest(&r[..last(r)]) > last(r) || r.len() == 1, &[1, 0]),
        ]),
    },
];

/// This mistake is the same for both questions.
pub(super) const fn largest_value(behaviour: Behaviour) -> Mistake {
    Mistake {
        name: "largest-value",
        sentence: "Your answers match a solution that lands on the largest value in reach. What \
                   counts is index plus value.",
        causes: "comparing values without adding their indexes",
        hint: "Does a 3 just ahead take you farther than a 2 three stones ahead?",
        behaviour,
    }
}
