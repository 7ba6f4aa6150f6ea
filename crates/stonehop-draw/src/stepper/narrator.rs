//! A textbook method's trace as frames.

use stonehop::{Method, Puzzle, Step, Trace};

use super::{
    frame::{At, Frame},
    searches::Search,
    sweeps,
};
use crate::{
    primer::Cue,
    river::{Place, Stones},
    survey::Survey,
};

const AFTER_SKIP: &str = "The jumps and the memory of the steps left out are not shown.";

/// A frame for the start, one for each step that was kept, and one for each run of steps left out.
pub(super) fn steps(survey: &Survey, method: Method, trace: &Trace) -> Vec<Frame> {
    let river = survey.river;
    let mut search = Search::new(river, method);
    let mut frames = vec![start(river, method, &mut search)];
    let mut told = 0;
    for &(number, step) in &trace.steps {
        let skipped = number - told - 1;
        if skipped > 0 {
            search = Search::new(river, method);
            let skip = Frame::skip(skipped, frames[frames.len() - 1].frog);
            frames.push(Frame { note: Some(AFTER_SKIP.into()), ..skip });
        }
        let mut frame = tell(survey, &mut search, frames.len(), step);
        if skipped > 0 && matches!(method, Method::Table | Method::Greedy) {
            // These go from left to right, so the steps left out have settled every stone behind.
            let behind = river.before(frame.markers[0].0.0);
            frame.settled = behind.checked_sub(1).map(|index| At(river.place(index)));
        }
        frames.push(Frame { step: Some(number), ..frame });
        told = number;
    }
    frames
}

fn start(river: &Stones, method: Method, search: &mut Search) -> Frame {
    let first = river.place(0);
    let entry = match (river.puzzle, method) {
        (Puzzle::Frog, Method::Table) => Some(search.remember(first, 0)),
        (_, Method::Table) => Some(("0".into(), "True".into())),
        (_, Method::Greedy) => Some(("farthest".into(), "0".into())),
        _ => None,
    };
    let waits = if entry.is_some() { "waits" } else { "starts" };
    let scan = if entry.is_some() { " while the method looks at each stone" } else { "" };
    Frame {
        cue: Some(Cue::Start),
        caption: format!("The frog {waits} on stone {first}{scan}. Play, or take one step."),
        row: vec![format!("start on stone {first}")],
        frog: At(first),
        finding: Some((At(first), true)),
        entries: Vec::from_iter(entry),
        ..Frame::default()
    }
}

/// The frame that will have this `index`.
fn tell(survey: &Survey, search: &mut Search, index: usize, step: Step) -> Frame {
    match step {
        Step::Try { depth, from, last_jump, jump, landing, .. } => {
            search.attempt(index, depth, (from.into(), last_jump), jump, landing)
        }
        Step::DeadEnd { depth, stone, last_jump, .. } => {
            search.dead_end(depth, stone.into(), last_jump)
        }
        Step::Arrival { stone, last_jump, .. } => search.arrival(index, stone.into(), last_jump),
        Step::Unreached { stone, .. } => sweeps::unreached(survey.river, stone.into()),
        Step::Check { i, j, leads, .. } => sweeps::check(survey, i as Place, j as Place, leads),
        Step::Sweep { i, farthest, raised, .. } => {
            sweeps::sweep(survey.river, i as Place, farthest.into(), raised)
        }
        _ => unreachable!("{step:?} has no frame"),
    }
}
