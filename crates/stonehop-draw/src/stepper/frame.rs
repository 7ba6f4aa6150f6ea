//! One step, as the player shows it.

use serde::{Serialize, Serializer};

use crate::{primer::Cue, river::Place, words};

/// A place. It goes to the script as text, since a JavaScript number cannot hold every `i64`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct At(pub(super) Place);

impl Serialize for At {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Frame {
    /// Its number in the trace. The start, the end and a run of steps left out have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) step: Option<u64>,
    /// What chooses its `line`, in a textbook method.
    #[serde(skip)]
    pub(super) cue: Option<Cue>,
    /// The line of code that is highlighted, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<usize>,
    pub(super) caption: String,
    /// What the drawing leaves out, from this frame until one with another note.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) note: Option<String>,
    /// Its row of the watch table. A lone cell runs across the table.
    pub(super) row: Vec<String>,
    pub(super) frog: At,
    pub(super) arcs: Vec<Arc>,
    /// The earlier frame whose arcs led here. That frame's trail leads on back to the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) trail: Option<usize>,
    /// Stones that are pointed at, each with the name of the variable that holds it.
    pub(super) markers: Vec<(At, String)>,
    /// The end of the stretch known to be within reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) covered: Option<At>,
    /// A stone, and whether it was found to be reachable. Later frames keep this finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) finding: Option<(At, bool)>,
    /// From here on, every stone up to this one is shown as reachable or unreachable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) settled: Option<At>,
    /// Entries of the memory. Each stays until it is replaced or forgotten.
    pub(super) entries: Vec<(String, String)>,
    /// Whether the entries of earlier frames are cleared here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) forgets: bool,
}

impl Frame {
    /// The frame that stands for `steps` steps left out.
    pub(super) fn skip(steps: u64, frog: At) -> Self {
        let steps = words::count(steps, "step");
        Self {
            caption: format!("This page leaves out {steps} here."),
            row: vec![format!("{steps} left out")],
            frog,
            forgets: true,
            ..Self::default()
        }
    }

    /// Every place that it names.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let ends = self.arcs.iter().flat_map(|arc| [arc.0, arc.1]);
        let marked = self.markers.iter().map(|marker| marker.0);
        let others = [Some(self.frog), self.covered, self.finding.map(|it| it.0), self.settled];
        ends.chain(marked).chain(others.into_iter().flatten()).map(|at| at.0)
    }
}

/// A jump: where it takes off, where it lands, its length and its look.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Arc(At, At, At, Look);

impl Arc {
    pub(super) fn new(from: Place, to: Place, look: Look) -> Self {
        Self(At(from), At(to), At(to - from), look)
    }
}

/// A class of the player's style sheet.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Look {
    Hit,
    Miss,
    Known,
    Trail,
}

/// The cells of a row of a textbook method's watch table.
pub(super) fn row(numbers: [Option<Place>; 3], remark: impl Into<String>) -> Vec<String> {
    let cells = numbers.map(|number| number.map(|it| it.to_string()).unwrap_or_default());
    cells.into_iter().chain([remark.into()]).collect()
}
