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
    /// The system refused memory that the budget allowed.
    #[error("this river needs more memory than the system will give")]
    OutOfMemory,
    /// [`Options::progress`](crate::Options::progress) asked to stop.
    #[error("cancelled")]
    Cancelled,
}
