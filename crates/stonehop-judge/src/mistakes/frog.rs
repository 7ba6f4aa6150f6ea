//! The frog puzzle's mistakes. Each model stands beside a short river that it gets wrong.

use stonehop::frog::next_jumps;

use super::{
    Behaviour::{JumpCap, Models},
    Mistake,
    frog_models::{
        Search::{Queue, Recursion, Stack},
        crosses, crosses_either_way, crosses_from, each, gaps_change_gently, once_a_stone,
        one_route, reaches_or_passes, sweep,
    },
};

/// Caps that get a witness of their own. Any other cap is recognised too.
pub(super) const COMMON_CAPS: [i64; 3] = [100, 1_000, 1_100];

pub(super) static CATALOGUE: &[Mistake] = &[
    Mistake {
        name: "first-jump",
        sentence: "Your answers match a solution that does not hold the first jump to exactly 1.",
        hint: "Which jumps does your frog have to choose from on the very first stone?",
        behaviour: Models(&[
            // Starts as if after a jump of 1, so the first may be 2.
            (|s| crosses_from(s, 0, 1), &[0, 2]),
            // The same, after making sure that the second stone is at 1.
            (|s| s[1] == 1 && crosses_from(s, 0, 1), &[0, 1, 2, 5]),
            // Starts on the second stone, wherever that is.
            (|s| crosses_from(s, 1, 1), &[0, 2]),
            (|s| crosses_from(s, 1, s[1]), &[0, 2]),
            // Starts at position 1, stone or no stone.
            (|s| crosses_from(&[&[1], &s[1 + usize::from(s[1] == 1)..]].concat(), 0, 1), &[0, 2]),
        ]),
    },
    Mistake {
        name: "overshoot",
        sentence: "Your answers match a solution that counts jumping past the last stone as \
                   crossing. The frog must land on it.",
        hint: "What is in the river beyond the last stone?",
        behaviour: Models(&[(reaches_or_passes, &[0, 1, 3, 6, 7])]),
    },
    Mistake {
        name: "never-slows",
        sentence: "Your answers match a solution whose frog never slows down. After a jump of k, \
                   k - 1 is allowed too.",
        hint: "The frog has three choices on most stones. Does yours try them all?",
        behaviour: Models(&[(|s| crosses(s, each(|k| k.max(1)..=k + 1)), &[0, 1, 3, 4])]),
    },
    Mistake {
        name: "brakes-freely",
        sentence: "Your answers match a solution whose frog may slow down by any amount. After a \
                   jump of k, the shortest allowed is k - 1.",
        hint: "Can a frog be too fast for the next stone?",
        behaviour: Models(&[(|s| crosses(s, |ks| (1..=ks[0] + 1).collect()), &[0, 1, 3, 6, 7])]),
    },
    Mistake {
        name: "jumps-backward",
        sentence: "Your answers match a solution that lets the jump fall to 0 and below, so that \
                   the frog can turn back for a new run-up. Every jump is forward, and at least 1.",
        hint: "What is k - 1 after a jump of 1, and what comes after that?",
        behaviour: Models(&[(
            crosses_either_way,
            &[0, 1, 3, 6, 10, 15, 16, 18, 19, 21, 22, 24, 25, 30, 34],
        )]),
    },
    Mistake {
        name: "memo-by-stone",
        sentence: "Your answers match a solution that remembers stones without the jump that \
                   landed there. The same stone can fail at one speed and succeed at another.",
        hint: "Is knowing where the frog stands enough to know what it can do next?",
        behaviour: Models(&[
            (|s| once_a_stone(s, Recursion, [-1, 0, 1]), &[0, 1, 2, 3, 6]),
            (|s| once_a_stone(s, Recursion, [0, -1, 1]), &[0, 1, 2, 3, 6]),
            (|s| once_a_stone(s, Recursion, [0, 1, -1]), &[0, 1, 2, 3, 6]),
            (|s| once_a_stone(s, Recursion, [-1, 1, 0]), &[0, 1, 2, 3, 4, 7]),
            (|s| once_a_stone(s, Recursion, [1, 0, -1]), &[0, 1, 2, 3, 4, 7]),
            (|s| once_a_stone(s, Recursion, [1, -1, 0]), &[0, 1, 2, 3, 4, 7]),
            (|s| once_a_stone(s, Stack, [1, 0, -1]), &[0, 1, 2, 3, 4, 7]),
            (|s| once_a_stone(s, Stack, [-1, 0, 1]), &[0, 1, 3, 4, 6, 7]),
            (|s| once_a_stone(s, Queue, [-1, 0, 1]), &[0, 1, 3, 4, 6, 7]),
            (|s| once_a_stone(s, Queue, [1, 0, -1]), &[0, 1, 2, 3, 4, 7]),
            // A table with room for one jump a stone: the first written, or the last.
            (|s| crosses(s, |ks| next_jumps(ks[0]).collect()), &[0, 1, 3, 4, 6, 7]),
            (|s| crosses(s, |ks| next_jumps(ks[ks.len() - 1]).collect()), &[0, 1, 2, 3, 6]),
        ]),
    },
    Mistake {
        name: "no-backtracking",
        sentence: "Your answers match a solution that takes the first jump that lands and never \
                   tries another.",
        hint: "A jump that lands on a stone can still lead to a dead end. What happens then?",
        behaviour: Models(&[
            (|s| one_route(s, [1, 0, -1]), &[0, 1, 2, 3, 4, 7]),
            (|s| one_route(s, [-1, 0, 1]), &[0, 1, 2, 3, 6]),
            (|s| one_route(s, [0, 1, -1]), &[0, 1, 2, 3, 6]),
            (|s| one_route(s, [0, -1, 1]), &[0, 1, 2, 3, 6]),
        ]),
    },
    Mistake {
        name: "must-visit-all",
        sentence: "Your answers match a solution whose frog must land on every stone. It may jump \
                   over stones.",
        hint: "Does the frog need every stone?",
        behaviour: Models(&[
            (|s| s[1] == 1 && gaps_change_gently(s), &[0, 1, 2, 3, 6]),
            (gaps_change_gently, &[0, 2]),
            // Jumps over stones, but gives up at one that nothing lands on.
            (
                |s| sweep(s, (0, 0), each(next_jumps)).iter().all(|ks| !ks.is_empty()),
                &[0, 1, 3, 6, 7, 8],
            ),
        ]),
    },
    Mistake {
        name: "jump-range-only",
        sentence: "Your answers match a solution that keeps only the shortest and longest jump \
                   onto each stone. The lengths in between may not all be possible.",
        hint: "If jumps of 2 and 6 can land on a stone, can a jump of 4?",
        behaviour: Models(&[(
            |s| crosses(s, |ks| ((ks[ks.len() - 1] - 1).max(1)..=ks[0] + 1).collect()),
            &[0, 1, 3, 6, 10, 13, 15, 16, 19, 21, 25],
        )]),
    },
    Mistake {
        name: "jump-cap",
        sentence: "Your answers match a solution that allows no jump beyond some fixed length. On \
                   2,000 stones a jump can be 1,999 long.",
        hint: "How long can a jump get on the longest river allowed?",
        behaviour: JumpCap,
    },
];
