use crate::{Method, Puzzle};

/// Why a river got no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The river is empty.
    #[error("the river has no stones")]
    NoStones,
    /// A frog position is lower than the one before it.
    #[error("stone {position} comes after stone {previous}, but positions must ascend")]
    Unsorted {
        /// The index of the first such stone, from 0.
        index: usize,
        /// Its position.
        position: i64,
        /// The position before it.
        previous: i64,
    },
    /// A jump stone has a reach below 0.
    #[error("stone {index} has reach {reach}, but a reach cannot be negative")]
    NegativeReach {
        /// The index of the first such stone, from 0.
        index: usize,
        /// Its reach.
        reach: i64,
    },
    /// A frog river is longer than [`frog::MAX_STONES`](crate::frog::MAX_STONES).
    #[error("a frog river may have at most 100 million stones")]
    TooManyStones,
    /// The work needs more than [`Options::max_memory`](crate::Options::max_memory).
    #[error("this river needs more than the memory budget of {limit} bytes")]
    MemoryBudget {
        /// The budget, in bytes.
        limit: usize,
    },
    /// A textbook method needs more than [`Options::max_steps`](crate::Options::max_steps).
    #[error("{method} gave up at its budget of {limit} steps; {better} is a better method")]
    StepBudget {
        /// The budget, in steps.
        limit: u64,
        /// The method that gave up.
        method: Method,
        /// The method to try next.
        better: Method,
    },
    /// The method belongs to the other puzzle.
    #[error(
        "{puzzle} has no method {method}; it has {}",
        puzzle.methods().iter().map(|method| method.name()).collect::<Vec<_>>().join(", ")
    )]
    NoSuchMethod {
        /// The puzzle.
        puzzle: Puzzle,
        /// The method asked for.
        method: Method,
    },
    /// A trace of [`Method::Fast`] was asked for.
    #[error("the fast method has no steps to show; choose a textbook method")]
    NotTraced,
    /// The system refused memory that the budget allowed.
    #[error("this river needs more memory than the system will give")]
    OutOfMemory,
    /// [`Options::progress`](crate::Options::progress) asked to stop.
    #[error("cancelled")]
    Cancelled,
}
