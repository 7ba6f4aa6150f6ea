//! A trace as frames: all that the page shows at each step, so that its script need know no rule.

mod searches;
mod sweeps;

use std::collections::{BTreeMap, BTreeSet};

use stonehop::{Method, Puzzle, Step, Trace};

use crate::{
    primer::Cue,
    river::{Place, River},
    words,
};

#[derive(Default)]
pub(super) struct Frame {
    /// Its number in the trace. The start, the end and a run of steps left out have none.
    pub(super) step: Option<u64>,
    pub(super) cue: Option<Cue>,
    pub(super) caption: String,
    /// Its row of the watch table; one cell runs across the table.
    pub(super) row: Vec<String>,
    pub(super) frog: Place,
    pub(super) arcs: Vec<Arc>,
    /// The earlier frame whose arc led here; that frame's trail leads on back to the start.
    pub(super) trail: Option<usize>,
    /// The stone being considered, where that is not the frog's.
    pub(super) cursor: Option<Place>,
    /// The end of the stretch known to be within reach.
    pub(super) covered: Option<Place>,
    /// A stone found reachable or not, which it stays in later frames.
    pub(super) finding: Option<(Place, bool)>,
    /// An entry of the method's memory, which stays until it is replaced.
    pub(super) entry: Option<(String, String)>,
    /// Whether steps were left out here, so that the memory shown starts afresh.
    pub(super) skips: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub(super) from: Place,
    pub(super) to: Place,
    /// A class of the page's style sheet.
    pub(super) look: &'static str,
}

pub(super) fn headings(puzzle: Puzzle, method: Method) -> &'static [&'static str] {
    match (puzzle, method) {
        (Puzzle::Frog, _) => &["at", "k", "jump", "what happens"],
        (_, Method::Greedy) => &["i", "nums[i]", "farthest", "what happens"],
        (_, Method::Table) => &["i", "j", "j + nums[j]", "what happens"],
        _ => &["i", "nums[i]", "jump", "what happens"],
    }
}

/// Tells a trace, step by step.
pub(super) struct Narrator<'a> {
    river: &'a River<'a>,
    method: Method,
    /// The farthest stone that any route reaches.
    farthest: Place,
    frames: Vec<Frame>,
    /// The depth and frame of each jump that the frog stands at the end of.
    trail: Vec<(usize, usize)>,
    /// The memo or the table.
    jumps: BTreeMap<Place, BTreeSet<i64>>,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(river: &'a River, method: Method, farthest: Place) -> Self {
        let (frames, trail, jumps) = Default::default();
        Self { river, method, farthest, frames, trail, jumps }
    }

    /// A frame for the start, for each step kept and for any left out.
    pub(super) fn tell(mut self, trace: &Trace) -> Vec<Frame> {
        let start = self.start();
        self.frames.push(start);
        let mut told = 0;
        for &(number, step) in &trace.steps {
            if number > told + 1 {
                self.skip(number - told - 1);
            }
            let frame = self.step(step);
            self.frames.push(Frame { step: Some(number), ..frame });
            told = number;
        }
        self.frames
    }

    fn start(&mut self) -> Frame {
        let first = self.river.place(0);
        let entry = match (self.river.puzzle, self.method) {
            (Puzzle::Frog, Method::Table) => Some(self.remember(first, 0)),
            (_, Method::Table) => Some(("0".into(), "yes".into())),
            (_, Method::Greedy) => Some(("farthest".into(), "0".into())),
            _ => None,
        };
        Frame {
            cue: Some(Cue::Start),
            caption: format!("The frog starts on stone {first}. Play, or take one step at a time."),
            row: vec![format!("start on stone {first}")],
            frog: first,
            finding: Some((first, true)),
            entry,
            ..Frame::default()
        }
    }

    fn skip(&mut self, steps: u64) {
        self.trail.clear();
        self.jumps.clear();
        let steps = words::count(steps, "step");
        self.frames.push(Frame {
            caption: format!("This page leaves out {steps} here, and resumes near the end."),
            row: vec![format!("{steps} left out")],
            frog: self.frames[self.frames.len() - 1].frog,
            skips: true,
            ..Frame::default()
        });
    }

    fn remember(&mut self, stone: Place, jump: i64) -> (String, String) {
        let jumps = self.jumps.entry(stone).or_default();
        jumps.insert(jump);
        (stone.to_string(), format!("{{{}}}", words::shortened(&Vec::from_iter(&*jumps), ", ", 7)))
    }

    /// Backs the trail up to `depth` jumps, and gives its last frame.
    fn back_up(&mut self, depth: usize) -> Option<usize> {
        self.trail.retain(|&(jump_depth, _)| jump_depth < depth);
        self.trail.last().map(|&(_, frame)| frame)
    }

    fn step(&mut self, step: Step) -> Frame {
        match step {
            Step::Try { depth, from, last_jump, jump, landing, .. } => {
                self.attempt(depth, (from.into(), last_jump), jump, landing)
            }
            Step::DeadEnd { depth, stone, last_jump, .. } => {
                self.dead_end(depth, stone.into(), last_jump)
            }
            Step::Arrival { stone, last_jump, .. } => self.arrival(stone.into(), last_jump),
            Step::Unreached { stone, .. } => self.unreached(stone.into()),
            Step::Check { i, j, leads, .. } => self.check(i as Place, j as Place, leads),
            Step::Sweep { i, farthest, raised, .. } => {
                self.sweep(i as Place, farthest.into(), raised)
            }
            _ => Frame::default(),
        }
    }
}

/// The last frame: the answer with its `arcs`, or the budget that stopped the method.
pub(super) fn ending(river: &River, trace: &Trace, frog: Place, arcs: Vec<Arc>) -> Frame {
    let answer = match &trace.answer {
        Ok(answer) => answer,
        Err(error) => {
            let caption = format!("No answer: {error}.");
            return Frame { caption, row: vec!["gave up".into()], frog, ..Frame::default() };
        }
    };
    let (word, rest) = words::verdict(answer);
    let why =
        if answer.crossable() { String::new() } else { words::evidence(river.puzzle, answer) };
    Frame {
        cue: Some(if answer.crossable() { Cue::Yes } else { Cue::No }),
        caption: format!("{word}: {rest} {why} {}", words::cost(trace)),
        row: vec![format!("return {}", if answer.crossable() { "True" } else { "False" })],
        frog,
        arcs,
        ..Frame::default()
    }
}

/// The cells of a row of the watch table.
fn row(numbers: [Option<Place>; 3], remark: impl Into<String>) -> Vec<String> {
    let cells = numbers.map(|number| number.map(|it| it.to_string()).unwrap_or_default());
    cells.into_iter().chain([remark.into()]).collect()
}
