use crate::{Answer, Error};

/// What a textbook method did on one river. [`Puzzle::trace`](crate::Puzzle::trace) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The answer, or the budget that stopped the method.
    pub answer: Result<Answer, Error>,
    /// The first and last steps, each with its number, counted from 1.
    pub steps: Vec<(u64, Step)>,
    /// How many steps were taken, kept or not.
    pub step_count: u64,
    /// The most states held at once: calls in progress, dead ends remembered and table entries.
    pub state_count: usize,
}

/// One step of a textbook method. Frog stones are named by position, jump stones by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A search, or the frog table, tries one jump.
    #[non_exhaustive]
    Try {
        /// How many jumps the search has made to stand on `from`; 0 in the table.
        depth: usize,
        /// Where it takes off.
        from: i64,
        /// The jump that landed on `from`; 0 on the first stone.
        last_jump: i64,
        /// Its length. `from + jump` may pass `i64::MAX`, where there is only water.
        jump: i64,
        /// What it finds.
        landing: Landing,
    },
    /// A search has tried every jump from a stone, and backs up.
    #[non_exhaustive]
    DeadEnd {
        /// How many jumps the search had made to stand there.
        depth: usize,
        /// The stone.
        stone: i64,
        /// The jump that landed on it; 0 on the first stone.
        last_jump: i64,
    },
    /// The frog table takes up one of the jumps that land on a stone.
    #[non_exhaustive]
    Arrival {
        /// The stone.
        stone: i64,
        /// The jump; 0 on the first stone.
        last_jump: i64,
    },
    /// The jump table asks whether stone `j` leads to stone `i`.
    #[non_exhaustive]
    Check {
        /// The stone being marked.
        i: usize,
        /// An earlier stone.
        j: usize,
        /// Whether `j` is reachable and has `i` within its reach.
        leads: bool,
    },
    /// A table finds that nothing lands on a stone.
    #[non_exhaustive]
    Unreached {
        /// The stone.
        stone: i64,
    },
    /// The greedy sweep comes to stone `i`. It has failed if `i > farthest`.
    #[non_exhaustive]
    Sweep {
        /// The stone.
        i: usize,
        /// The farthest index within reach after this step, which may be past the last stone.
        farthest: u64,
        /// Whether this step raised `farthest`.
        raised: bool,
    },
}

/// What a jump finds where it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// No stone.
    Water,
    /// A stone to go on from.
    Stone,
    /// A stone that the memo or table already holds with this jump.
    Known,
}
