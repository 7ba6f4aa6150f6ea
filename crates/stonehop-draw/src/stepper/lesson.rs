//! The stepper of the textbook methods.

use std::collections::BTreeSet;

use stonehop::{Answer, Method, Trace};

use super::{
    answer,
    frame::{At, Frame},
    key, narrator,
    page::{Stepper, Telling},
    strip,
};
use crate::{
    primer::{Cue, primer},
    river::Place,
    survey::Survey,
    words,
};

impl Stepper {
    /// The stepper for these `traces` of the surveyed river.
    pub fn new(
        survey: &Survey,
        traces: &[(Method, Trace)],
        opening: Method,
        title: Option<&str>,
    ) -> Self {
        let river = survey.river;
        let steps = Vec::from_iter(traces.iter().map(|it| narrator::steps(survey, it.0, &it.1)));
        let landmarks =
            traces.iter().flat_map(|it| answer::landmarks(survey, route(survey, &it.1)));
        let named = steps.iter().flatten().flat_map(Frame::places).chain(landmarks);
        let shown = strip::shown(river, named);

        let methods =
            Vec::from_iter(traces.iter().zip(steps).map(|((method, trace), mut frames)| {
                frames.push(ending(survey, trace, &shown, frames[frames.len() - 1].frog));
                telling(survey, *method, trace, frames)
            }));
        let endings = methods.iter().filter_map(|method| method.frames.last());
        Self {
            title: title.map_or_else(|| words::subject(river), words::title),
            goal: format!("{} {}", words::goal(river), words::rules(river.puzzle)),
            verdict: words::answer(river.puzzle, survey.answer),
            river: answer::strip(survey, &shown, endings),
            opening: opening.name(),
            methods,
        }
    }
}

fn telling(survey: &Survey, method: Method, trace: &Trace, mut frames: Vec<Frame>) -> Telling {
    let puzzle = survey.river.puzzle;
    let primer = primer(puzzle, method);
    for frame in &mut frames {
        let line = |cue| primer.code.iter().position(|line| line.1.contains(&cue));
        frame.line = frame.cue.and_then(line);
    }
    let steps = words::count(trace.step_count, "step");
    Telling {
        name: method.name(),
        cost: if trace.answer.is_ok() { steps } else { "gave up".into() },
        step_count: trace.step_count,
        idea: primer.idea,
        complexity: primer.complexity,
        code_heading: "Pseudocode",
        code: primer.code.iter().map(|line| line.0.into()).collect(),
        memory_heading: primer.memory,
        watch_headings: [&primer.watch[..], &["what happens"]].concat(),
        key: key::of_method(puzzle, method, frames.iter().any(|frame| frame.forgets)),
        frames,
    }
}

/// The method's own route, if it found one.
fn route<'a>(survey: &'a Survey, trace: &'a Trace) -> &'a [i64] {
    trace.answer.as_ref().ok().and_then(Answer::route).unwrap_or(&survey.route)
}

/// The last frame, which shows the answer. If the method gave up, the frog stays at `frog`.
fn ending(survey: &Survey, trace: &Trace, shown: &BTreeSet<Place>, frog: At) -> Frame {
    let answer = match &trace.answer {
        Ok(answer) => answer,
        Err(error) => {
            let caption = format!("No answer: {}.", words::gave_up(error));
            return Frame { caption, row: vec!["gave up".into()], frog, ..Frame::default() };
        }
    };
    let mut frame = answer::frame(survey, route(survey, trace), shown);
    // Greedy has only one number to remember, and its last step shows that.
    if trace.steps.len() as u64 != trace.step_count && trace.state_count > 1 {
        let memory = "The memory of the steps left out is not shown.";
        frame.note = frame.note.map(|note| format!("{note} {memory}").trim_start().into());
    }
    Frame {
        cue: Some(if answer.crossable() { Cue::Yes } else { Cue::No }),
        caption: format!("{} {}", words::answer(survey.river.puzzle, answer), words::cost(trace)),
        row: vec![format!("return {}", if answer.crossable() { "True" } else { "False" })],
        ..frame
    }
}
