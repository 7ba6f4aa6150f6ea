//! The jump puzzle's mistakes. Each model stands beside a smallest river that it gets wrong.

use std::iter;

use stonehop::jump::landings;

use super::{Behaviour::Models, Mistake};

pub(super) static CATALOGUE: &[Mistake] = &[
    Mistake {
        name: "exact-jump",
        sentence: "Your answers match a solution that always jumps the full distance. Each value \
                   is a maximum.",
        hint: "Is the longest jump always the best one?",
        behaviour: Models(&[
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
        hint: "What is the shortest river allowed, and how many jumps does it need?",
        behaviour: Models(&[
            (|r| r.len() > 1 && crosses(r), &[0]),
            (|r| r[0] > 0 && crosses(r), &[0]),
        ]),
    },
    Mistake {
        name: "edge-of-reach",
        sentence: "Your answers match a solution that treats the stone at the very edge of reach \
                   as out of reach, as >= in place of > does.",
        hint: "Can you stand on the stone that your farthest jump just gets to?",
        behaviour: Models(&[
            (|r| short_of_edge(r) >= last(r), &[1, 1, 0]),
            (|r| short_of_edge(r) > last(r), &[0]),
            (|r| short_of_edge(r) > last(r) || r.len() == 1, &[1, 0]),
            (|r| goal_moves_home(r, |reach, goal| reach > goal), &[1, 0]),
        ]),
    },
    Mistake {
        name: "unreachable-stone",
        sentence: "Your answers match a solution that jumps from stones that it cannot get to.",
        hint: "Before you use a stone's value, how do you know that you can stand on it?",
        behaviour: Models(&[
            (any_reaches_the_end, &[0, 1, 0]),
            (|r| r.len() == 1 || r[0] > 0 && any_reaches_the_end(r), &[1, 0, 1, 0]),
        ]),
    },
    Mistake {
        name: "any-zero",
        sentence: "Your answers match a solution that gives up at any zero. A zero can be jumped \
                   over.",
        hint: "Does every zero have to be stepped on?",
        behaviour: Models(&[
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
        hint: "Which matters more: how far a jump goes, or how far you can get from where it lands?",
        behaviour: Models(&[(
            |r| walk(r, |from| landings(r, from).rfind(|&to| r[to] > 0 || to == last(r))),
            &[2, 3, 1, 0, 0],
        )]),
    },
    Mistake {
        name: "largest-value",
        sentence: "Your answers match a solution that lands on the largest value in reach. What \
                   counts is index plus value.",
        hint: "Does a 3 just ahead take you farther than a 2 three stones ahead?",
        behaviour: Models(&[
            (
                |r| walk(r, |from| landings(r, from).max_by_key(|&to| (to == last(r), r[to]))),
                &[4, 2, 0, 0, 1, 0],
            ),
            (
                |r| {
                    walk(r, |from| landings(r, from).rev().max_by_key(|&to| (to == last(r), r[to])))
                },
                &[3, 1, 0, 1, 0],
            ),
        ]),
    },
    Mistake {
        name: "must-pass-the-end",
        sentence: "Your answers match a solution that must jump past the last stone. Landing on it \
                   is enough.",
        hint: "What is the index of the last stone?",
        behaviour: Models(&[
            (|r| farthest(r) > last(r), &[0]),
            (|r| farthest(r) > last(r) || r.len() == 1, &[1, 0]),
            // The last stone's own value is not used.
            (|r| farthest(&r[..last(r)]) > last(r), &[0]),
            (|r| farthest(&r[..last(r)]) > last(r) || r.len() == 1, &[1, 0]),
        ]),
    },
];

fn last(reaches: &[i64]) -> usize {
    reaches.len() - 1
}

/// The index that the longest jump from stone `from` gets to.
fn reach(reaches: &[i64], from: usize) -> usize {
    from + reaches[from] as usize
}

fn ends(reaches: &[i64], from: usize) -> bool {
    reach(reaches, from) >= last(reaches)
}

/// The greedy sweep, which jumps from a stone if `usable(stone, farthest so far)`.
fn sweep(reaches: &[i64], usable: fn(usize, usize) -> bool) -> usize {
    (0..reaches.len()).fold(0, |farthest, from| match usable(from, farthest) {
        true => farthest.max(reach(reaches, from)),
        false => farthest,
    })
}

fn farthest(reaches: &[i64]) -> usize {
    sweep(reaches, |from, farthest| from <= farthest)
}

fn short_of_edge(reaches: &[i64]) -> usize {
    sweep(reaches, |from, farthest| from < farthest || from == 0)
}

fn crosses(reaches: &[i64]) -> bool {
    farthest(reaches) >= last(reaches)
}

fn any_reaches_the_end(reaches: &[i64]) -> bool {
    reaches.len() == 1 || (0..last(reaches)).any(|from| ends(reaches, from))
}

/// Whether following `next` from the first stone leads to the last.
fn walk(reaches: &[i64], next: impl Fn(usize) -> Option<usize>) -> bool {
    iter::successors(Some(0), |&from| next(from)).any(|stone| stone == last(reaches))
}

/// The backward sweep, which moves the goal to a stone if `hits(its reach, the goal)`.
fn goal_moves_home(reaches: &[i64], hits: fn(usize, usize) -> bool) -> bool {
    let step = |goal, from| if hits(reach(reaches, from), goal) { from } else { goal };
    (0..last(reaches)).rev().fold(last(reaches), step) == 0
}
