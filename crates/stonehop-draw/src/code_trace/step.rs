//! One step of a learner's own code.

use serde::{Deserialize, Deserializer};

use crate::terminal::style::controls_terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Event {
    Call,
    /// The line is about to run.
    Line,
    Return,
    /// An exception leaves the function.
    Raise,
    /// The run was taken to be endless.
    Stop,
}

impl Event {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Line => "line",
            Self::Return => "return",
            Self::Raise => "raise",
            Self::Stop => "stop",
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Step {
    pub(super) event: Event,
    /// The line as the learner sees it, which a notebook counts in its cell.
    pub(super) line: usize,
    /// The line in the whole source.
    pub(super) source_line: usize,
    /// How many calls are open around this step's own.
    pub(super) depth: usize,
    #[serde(deserialize_with = "text")]
    pub(super) function: String,
    /// Each variable's name and value.
    #[serde(deserialize_with = "pairs")]
    pub(super) locals: Vec<(String, String)>,
    /// What has changed inside a list, set or dictionary since the step before: the variable's
    /// name, and a statement such as `dp[3] = True`.
    #[serde(deserialize_with = "pairs")]
    pub(super) changes: Vec<(String, String)>,
    /// A call's arguments, the value returned, or the exception.
    #[serde(deserialize_with = "text")]
    pub(super) text: String,
}

impl Step {
    /// A call as Python writes it, such as `search(at=3)`.
    pub(super) fn call(&self) -> String {
        format!("{}({})", self.function, self.text)
    }

    /// How a call ends at this step, to follow the call's name.
    pub(super) fn ending(&self) -> Option<String> {
        match self.event {
            Event::Return => Some(format!("returns {}", self.text)),
            Event::Raise => Some(format!("raises {}", self.text)),
            Event::Stop => Some("is stopped".into()),
            Event::Call | Event::Line => None,
        }
    }
}

/// The solution wrote these texts, so they must not be able to control a terminal.
fn blanked(text: &str) -> String {
    text.replace(controls_terminal, " ")
}

fn text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(blanked(&String::deserialize(from)?))
}

fn pairs<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(String, String)>, D::Error> {
    let pairs = Vec::<(String, String)>::deserialize(from)?;
    Ok(pairs.iter().map(|(name, value)| (blanked(name), blanked(value))).collect())
}
