//! What a textbook says of each method: the idea, the cost and the pseudocode.

use stonehop::{Method, Puzzle};

/// A moment in a method's run, which lights a line of its pseudocode.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cue {
    Start,
    /// The method takes up a stone or a state.
    Visit,
    /// A jump fails: it lands in water or falls short.
    Miss,
    Hit,
    Known,
    DeadEnd,
    Yes,
    No,
}
use Cue::{DeadEnd, Hit, Known, Miss, No, Start, Visit, Yes};

pub(crate) struct Primer {
    pub(crate) idea: &'static str,
    pub(crate) complexity: &'static str,
    /// A heading for what the method remembers.
    pub(crate) memory: &'static str,
    pub(crate) code: &'static [(&'static str, &'static [Cue])],
}

/// The method that teaches a puzzle best.
pub(crate) fn usual_method(puzzle: Puzzle) -> Method {
    match puzzle {
        Puzzle::Frog => Method::Memo,
        Puzzle::Jump => Method::Greedy,
    }
}

pub(crate) fn rules(puzzle: Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Frog => {
            "The first jump is 1. After a jump of k, the frog may jump k − 1, k or k + 1, and must \
             land on a stone."
        }
        Puzzle::Jump => "The number on a stone is its reach: the longest jump allowed from it.",
    }
}

/// `None` for the tuned solver.
pub(crate) fn primer(puzzle: Puzzle, method: Method) -> Option<&'static Primer> {
    match (puzzle, method) {
        (Puzzle::Frog, Method::Backtrack) => Some(&FROG_BACKTRACK),
        (Puzzle::Frog, Method::Memo) => Some(&FROG_MEMO),
        (Puzzle::Frog, Method::Table) => Some(&FROG_TABLE),
        (Puzzle::Jump, Method::Backtrack) => Some(&JUMP_BACKTRACK),
        (Puzzle::Jump, Method::Table) => Some(&JUMP_TABLE),
        (Puzzle::Jump, Method::Greedy) => Some(&JUMP_GREEDY),
        _ => None,
    }
}

static FROG_BACKTRACK: Primer = Primer {
    idea: "After a jump of k, try k-1, k and k+1 in turn, and back up from each dead end. Nothing \
           is remembered, so the same dead end may be explored again and again.",
    complexity: "O(3ⁿ) time, O(n) memory",
    memory: "What it remembers, beyond its route",
    code: &[
        ("def cross(at, k):", &[]),
        ("  if at == last:", &[]),
        ("    return True", &[Yes]),
        ("  for jump in (k - 1, k, k + 1):", &[]),
        ("    if jump < 1 or at + jump not in stones:", &[Miss]),
        ("      continue", &[]),
        ("    if cross(at + jump, jump):", &[Hit]),
        ("      return True", &[]),
        ("  return False", &[DeadEnd, No]),
        ("cross(first, 0)", &[Start]),
    ],
};

static FROG_MEMO: Primer = Primer {
    idea: "After a jump of k, try k-1, k and k+1 in turn. Remember each dead end, as a stone and \
           the jump that landed on it, so that none is explored twice.",
    complexity: "O(n²) time, O(n²) memory",
    memory: "The memo: jumps known to land on a dead end",
    code: &[
        ("def cross(at, k):", &[]),
        ("  if at == last:", &[]),
        ("    return True", &[Yes]),
        ("  if (at, k) in memo:", &[Known]),
        ("    return False", &[]),
        ("  for jump in (k - 1, k, k + 1):", &[]),
        ("    if jump < 1 or at + jump not in stones:", &[Miss]),
        ("      continue", &[]),
        ("    if cross(at + jump, jump):", &[Hit]),
        ("      return True", &[]),
        ("  memo.add((at, k))", &[DeadEnd]),
        ("  return False", &[No]),
        ("cross(first, 0)", &[Start]),
    ],
};

static FROG_TABLE: Primer = Primer {
    idea: "Go from left to right, keeping the set of jumps that land on each stone. Each of them \
           allows up to three more, which join the sets of stones farther on.",
    complexity: "O(n²) time, O(n²) memory",
    memory: "The table: jumps that land on each stone",
    code: &[
        ("jumps[first] = {0}", &[Start]),
        ("for at in stones:", &[DeadEnd]),
        ("  for k in jumps[at]:", &[Visit]),
        ("    if at == last:", &[]),
        ("      continue", &[]),
        ("    for jump in (k - 1, k, k + 1):", &[]),
        ("      if jump > 0 and at + jump in stones:", &[Miss]),
        ("        jumps[at + jump].add(jump)", &[Hit, Known]),
        ("return len(jumps[last]) > 0", &[Yes, No]),
    ],
};

static JUMP_BACKTRACK: Primer = Primer {
    idea: "Try every jump from every stone, shortest first, and back up from each dead end. \
           Nothing is remembered, so the same dead end may be explored again and again.",
    complexity: "O(2ⁿ) time, O(n) memory",
    memory: "What it remembers, beyond its route",
    code: &[
        ("def cross(i):", &[]),
        ("  if i == last:", &[]),
        ("    return True", &[Yes]),
        ("  for jump in range(1, nums[i] + 1):", &[]),
        ("    if cross(i + jump):", &[Hit]),
        ("      return True", &[]),
        ("  return False", &[DeadEnd, No]),
        ("cross(0)", &[Start]),
    ],
};

static JUMP_TABLE: Primer = Primer {
    idea: "Stone 0 is reachable. For each later stone i, look through the stones before it for a \
           reachable j with enough reach to land on it.",
    complexity: "O(n²) time, O(n) memory",
    memory: "The table: whether each stone is reachable",
    code: &[
        ("reachable[0] = True", &[Start]),
        ("for i in range(1, last + 1):", &[]),
        ("  for j in range(i):", &[]),
        ("    if reachable[j] and j + nums[j] >= i:", &[Miss]),
        ("      reachable[i] = True", &[Hit]),
        ("      break", &[]),
        ("  else:", &[]),
        ("    reachable[i] = False", &[DeadEnd]),
        ("return reachable[last]", &[Yes, No]),
    ],
};

static JUMP_GREEDY: Primer = Primer {
    idea: "Sweep from left to right, keeping only the farthest index within reach. Fail on a stone \
           beyond it; succeed as soon as it covers the last stone.",
    complexity: "O(n) time, O(1) memory",
    memory: "All that it remembers",
    code: &[
        ("farthest = 0", &[Start]),
        ("for i in range(last + 1):", &[]),
        ("  if i > farthest:", &[Miss]),
        ("    return False", &[No]),
        ("  farthest = max(farthest, i + nums[i])", &[Visit]),
        ("  if farthest >= last:", &[]),
        ("    return True", &[Yes]),
    ],
};
