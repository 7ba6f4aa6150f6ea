use std::fmt;

use crate::Method;

/// One of the two puzzles, for code that chooses at run time or needs
/// [`Options`](crate::Options).
///
/// Each method does what the function of the same name in [`frog`](crate::frog) or
/// [`jump`](crate::jump) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Puzzle {
    /// The numbers are positions. After a jump of k, the next is k − 1, k or k + 1.
    Frog,
    /// Each number is the longest jump allowed from its stone.
    Jump,
}

impl Puzzle {
    /// Both puzzles.
    pub const ALL: [Self; 2] = [Self::Frog, Self::Jump];

    /// `"frog"` or `"jump"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Frog => "frog",
            Self::Jump => "jump",
        }
    }

    /// The puzzle with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|puzzle| puzzle.name().eq_ignore_ascii_case(name))
    }

    /// This puzzle's methods, from the most naive to [`Method::Fast`].
    pub fn methods(self) -> &'static [Method] {
        match self {
            Self::Frog => &[Method::Backtrack, Method::Memo, Method::Table, Method::Fast],
            Self::Jump => &[Method::Backtrack, Method::Table, Method::Greedy, Method::Fast],
        }
    }

    /// The method to try when `method` runs out of steps.
    pub(crate) fn better_than(self, method: Method) -> Method {
        match (self, method) {
            (Self::Frog, Method::Backtrack) => Method::Memo,
            (Self::Jump, Method::Backtrack | Method::Table) => Method::Greedy,
            _ => Method::Fast,
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
