use std::fmt;

/// A way to solve a river. [`Puzzle::methods`](crate::Puzzle::methods) lists those that each puzzle
/// has.
///
/// All except `Fast` are textbook methods. They are written to be read, they count their steps, and
/// they stop at [`Options::max_steps`](crate::Options::max_steps). All methods give the same
/// [`Answer`](crate::Answer), except for the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The tuned solver behind [`Puzzle::solve`](crate::Puzzle::solve). It cannot be traced.
    Fast,
    /// Depth-first search, shortest jump first, remembering nothing. Exponential time.
    Backtrack,
    /// Frog only: `Backtrack`, remembering each (position, last jump) that led nowhere.
    Memo,
    /// Left to right: the jumps that land on each frog stone, or whether each jump stone can be
    /// reached from an earlier one.
    Table,
    /// Jump only: one sweep that keeps the farthest stone within reach.
    Greedy,
}

impl Method {
    /// Every method of either puzzle.
    pub const ALL: &[Self] = &[Self::Fast, Self::Backtrack, Self::Memo, Self::Table, Self::Greedy];

    /// The name in lower case, such as `"memo"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Backtrack => "backtrack",
            Self::Memo => "memo",
            Self::Table => "table",
            Self::Greedy => "greedy",
        }
    }

    /// The method with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|method| method.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
