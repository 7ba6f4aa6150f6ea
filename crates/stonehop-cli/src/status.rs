//! Exit codes.

/// How a command ended, which is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// The river was answered, the route is legal, or the solution passed.
    Success = 0,
    /// The route is illegal, or the solution failed. With `--exit-status`, the answer is no.
    Failure = 1,
    /// Bad input or usage, a limit, or an I/O error.
    Trouble = 2,
}
