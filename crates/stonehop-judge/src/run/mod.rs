//! Runs other people's programs on rivers, within limits, and leaves nothing of them behind.

mod build;
mod command;
mod excerpt;
mod family;
mod harness;
mod process;
mod workspace;

use std::time::Duration;

pub(crate) use build::{Build, Toolchains};
pub(crate) use command::PlainCommand;
pub(crate) use harness::Harness;
pub(crate) use process::ASLEEP_RATIO;

use crate::cases::Case;

/// Why there is nothing to judge.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// The solution does not load or compile.
    Invalid(String),
    /// The fault is on our side.
    Unchecked(String),
    Cancelled,
}

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Self {
        Self::Unchecked(format!("Cannot run it: {error}."))
    }
}

/// What a solution did with one river.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Answer(bool),
    /// It returned something else, with this text.
    Value(String),
    Crash(String),
    OutOfMemory(String),
    /// It used up its time, computing or, if `asleep`, waiting.
    Timeout {
        asleep: bool,
    },
}

impl Outcome {
    /// Whether the solution came back from the river, with whatever value.
    pub(crate) fn returned(&self) -> bool {
        matches!(self, Self::Answer(_) | Self::Value(_))
    }

    fn crash(text: String) -> Self {
        const MARKS: [&str; 5] =
            ["MemoryError", "out of memory", "out-of-memory", "bad_alloc", "memory allocation"];
        match MARKS.iter().any(|mark| text.contains(mark)) {
            true => Self::OutOfMemory(text),
            false => Self::Crash(text),
        }
    }
}

/// An outcome and the CPU time that it took.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) outcome: Outcome,
    pub(crate) time: Duration,
}

impl Trial {
    /// A river can end over its allowance between two looks at the clock.
    fn within(allowance: Duration, outcome: Outcome, time: Duration) -> Self {
        match outcome {
            Outcome::Timeout { .. } => Self { outcome, time: allowance },
            _ if time > allowance && outcome.returned() => {
                Self { outcome: Outcome::Timeout { asleep: false }, time }
            }
            _ => Self { outcome, time },
        }
    }
}

/// A solution that can be given rivers.
pub(crate) trait Runner {
    /// Tries the rivers in order, with `allowance` for each, up to the first from which it does not
    /// return. That ends its process. The expected answers are never sent.
    fn run(&mut self, cases: &[Case], allowance: Duration) -> Result<Vec<Trial>, Stop>;

    /// Whether one process takes many rivers.
    fn is_batched(&self) -> bool;

    /// Makes the next river the first of a new process.
    fn restart(&mut self) {}

    /// The note to give if any of these rivers, which it gets right, needs the deep stack.
    fn stack_note(&mut self, _cases: &[Case]) -> Result<Option<&'static str>, Stop> {
        Ok(None)
    }
}
