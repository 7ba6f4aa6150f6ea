//! What a textbook says of each method: the idea, the cost and the pseudocode.

use stonehop::{Method, Puzzle};

/// A moment in a method's run, which highlights a line of its pseudocode. A highlighted `if` must
/// be true for the values that the step shows. So a call that may still fail has a line of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    Start,
    /// The method looks at a stone or a state.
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
    /// The headings of the watch table, except the last one, "what happens".
    pub(crate) watch: [&'static str; 3],
    pub(crate) code: &'static [(&'static str, &'static [Cue])],
}

/// The primer of a method that has been traced on this puzzle.
pub(crate) fn primer(puzzle: Puzzle, method: Method) -> &'static Primer {
    match (puzzle, method) {
        (Puzzle::Frog, Method::Backtrack) => &FROG_BACKTRACK,
        (Puzzle::Frog, Method::Memo) => &FROG_MEMO,
        (Puzzle::Frog, Method::Table) => &FROG_TABLE,
        (Puzzle::Jump, Method::Backtrack) => &JUMP_BACKTRACK,
        (Puzzle::Jump, Method::Table) => &JUMP_TABLE,
        (Puzzle::Jump, Method::Greedy) => &JUMP_GREEDY,
        _ => unreachable!("{method} has no steps for {puzzle}"),
    }
}

static FROG_BACKTRACK: Primer = Primer {
    idea: "After a jump of k, try k-1, k and k+1 in turn, and back up from each dead end. Nothing \
           is remembered, so the same dead end may be explored again and again.",
    complexity: "O(3ⁿ) time, O(n) memory",
    memory: "What it remembers, beyond its route",
    watch: ["at", "k", "jump"],
    code: &[
        ("def cross(at, k):", &[]),
        ("  if at == last: return True", &[Yes]),
        ("  for jump in (k - 1, k, k + 1):", &[]),
        ("    if jump < 1 or at + jump not in stones:", &[Miss]),
        ("      continue", &[]),
        ("    crossed = cross(at + jump, jump)", &[Hit]),
        ("    if crossed: return True", &[]),
        ("  return False", &[DeadEnd, No]),
        ("cross(first, 0)", &[Start]),
    ],
};

static FROG_MEMO: Primer = Primer {
    idea: "After a jump of k, try k-1, k and k+1 in turn. Remember each dead end, as a stone and \
           the jump that landed on it, so that none is explored twice.",
    complexity: "O(n²) time, O(n²) memory",
    memory: "The memo: jumps known to land on a dead end",
    watch: ["at", "k", "jump"],
    code: &[
        ("def cross(at, k):", &[]),
        ("  if at == last: return True", &[Yes]),
        ("  for jump in (k - 1, k, k + 1):", &[]),
        ("    if jump < 1 or at + jump not in stones:", &[Miss]),
        ("      continue", &[]),
        ("    if (at + jump, jump) in memo:", &[Known]),
        ("      continue", &[]),
        ("    crossed = cross(at + jump, jump)", &[Hit]),
        ("    if crossed: return True", &[]),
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
    watch: ["at", "k", "jump"],
    code: &[
        ("jumps[first] = {0}", &[Start]),
        ("for at in stones:", &[]),
        ("  if len(jumps[at]) == 0: continue", &[DeadEnd]),
        ("  for k in jumps[at]:", &[Visit]),
        ("    if at == last: continue", &[]),
        ("    for jump in (k - 1, k, k + 1):", &[]),
        ("      if jump < 1 or at + jump not in stones:", &[Miss]),
        ("        continue", &[]),
        ("      jumps[at + jump].add(jump)", &[Hit, Known]),
        ("return len(jumps[last]) > 0", &[Yes, No]),
    ],
};

static JUMP_BACKTRACK: Primer = Primer {
    idea: "Try every jump from every stone, shortest first, and back up from each dead end. \
           Nothing is remembered, so the same dead end may be explored again and again.",
    complexity: "O(2ⁿ) time, O(n) memory",
    memory: "What it remembers, beyond its route",
    watch: ["i", "nums[i]", "jump"],
    code: &[
        ("def cross(i):", &[]),
        ("  if i == last: return True", &[Yes]),
        ("  for jump in range(1, nums[i] + 1):", &[]),
        ("    crossed = cross(i + jump)", &[Hit]),
        ("    if crossed: return True", &[]),
        ("  return False", &[DeadEnd, No]),
        ("cross(0)", &[Start]),
    ],
};

static JUMP_TABLE: Primer = Primer {
    idea: "Stone 0 is reachable. For each later stone i, look through the stones before it for a \
           reachable j with enough reach to land on it.",
    complexity: "O(n²) time, O(n) memory",
    memory: "The table: whether each stone is reachable",
    watch: ["i", "j", "j + nums[j]"],
    code: &[
        ("reachable[0] = True", &[Start]),
        ("for i in range(1, last + 1):", &[]),
        ("  for j in range(i):", &[]),
        ("    if not reachable[j] or j + nums[j] < i:", &[Miss]),
        ("      continue", &[]),
        ("    reachable[i] = True", &[Hit]),
        ("    break", &[]),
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
    watch: ["i", "nums[i]", "farthest"],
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
