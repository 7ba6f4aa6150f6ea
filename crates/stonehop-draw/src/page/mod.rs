//! The stepper: one HTML file that replays every textbook method's trace.
//!
//! Places go to the script as strings, since a JavaScript number cannot hold every `i64`.

mod frames;

use std::collections::BTreeSet;

use askama::Template;
use frames::{Arc, Frame, Narrator};
use serde_json::{Value, json};
use stonehop::{Answer, Error, Method, Options, Outcome, Puzzle, Trace};

use crate::{
    KEPT_STEPS,
    axis::{Axis, Gap, Metrics},
    labels::{self, Type},
    primer::{self, Primer},
    river::{Place, River},
    scene::{MOST_STONES, Survey},
    words,
};

const STYLE: &str = include_str!("../../templates/page.css");
const SCRIPT: &str =
    concat!(include_str!("../../templates/stage.js"), include_str!("../../templates/player.js"));

/// A river up to this long is shown whole. Of a longer one, the stones that the steps touch are.
const WHOLE_RIVER: usize = 200;
const WIDEST_WATER: Place = 12;
/// The most jumps from each end of a route that the last frame shows, on a long river.
const ROUTE_ENDS: usize = 50;

#[derive(Template)]
#[template(path = "page.html")]
struct Page {
    title: String,
    rules: &'static str,
    verdict: String,
    data: Value,
}

#[derive(Template)]
#[template(path = "inline.html")]
pub(crate) struct Inline<'a> {
    pub(crate) page: &'a str,
}

pub(crate) fn page(
    river: &River,
    opening: Method,
    title: Option<&str>,
    options: &Options,
) -> Result<String, Error> {
    let puzzle = river.puzzle;
    let answer = puzzle.solve(&river.values, options)?;
    let mut survey = Survey::new(river, &answer, options)?;
    let stranded = if answer.crossable() { Vec::new() } else { stranded_arcs(&mut survey)? };

    let mut tellings = Vec::new();
    for &method in puzzle.methods() {
        let Some(primer) = primer::primer(puzzle, method) else { continue };
        let trace = puzzle.trace(method, &river.values, KEPT_STEPS, options)?;
        let mut frames = Narrator::new(river, method, survey.end()).tell(&trace);
        let (frog, arcs) = match trace.answer.as_ref().map(Answer::route) {
            Ok(Some(route)) => (survey.end(), route_arcs(river, route)),
            Ok(None) => (survey.end(), stranded.clone()),
            Err(_) => (frames[frames.len() - 1].frog, Vec::new()),
        };
        frames.push(frames::ending(river, &trace, frog, arcs));
        tellings.push(Telling { method, primer, trace, frames });
    }

    let (word, rest) = words::verdict(&answer);
    let page = Page {
        title: title.map_or_else(|| words::subject(river), words::title),
        rules: primer::rules(puzzle),
        verdict: format!("{word}: {rest}"),
        data: json!({
            "river": strip(river, places(river, &tellings)),
            "opening": opening.name(),
            "methods": Vec::from_iter(tellings.iter().map(|telling| telling.json(puzzle))),
        }),
    };
    Ok(format!("{page}\n"))
}

struct Telling {
    method: Method,
    primer: &'static Primer,
    trace: Trace,
    frames: Vec<Frame>,
}

impl Telling {
    fn json(&self, puzzle: Puzzle) -> Value {
        let steps = words::count(self.trace.step_count, "step");
        let stranded_on = match self.trace.answer.as_ref().map(|answer| &answer.outcome) {
            Ok(Outcome::Stranded { farthest, .. }) => Some(farthest.to_string()),
            _ => None,
        };
        json!({
            "name": self.method.name(),
            "cost": if self.trace.answer.is_ok() { steps } else { "gave up".into() },
            "stepCount": self.trace.step_count,
            "strandedOn": stranded_on,
            "idea": self.primer.idea,
            "complexity": self.primer.complexity,
            "memory": self.primer.memory,
            "code": Vec::from_iter(self.primer.code.iter().map(|line| line.0)),
            "headings": frames::headings(puzzle, self.method),
            "frames": Vec::from_iter(self.frames.iter().map(|frame| self.frame(frame))),
        })
    }

    fn frame(&self, frame: &Frame) -> Value {
        let name = |place: Place| place.to_string();
        let line = |cue| self.primer.code.iter().position(|line| line.1.contains(&cue));
        let arc =
            |arc: &Arc| [name(arc.from), name(arc.to), name(arc.to - arc.from), arc.look.into()];
        let mut value = json!({
            "step": frame.step,
            "line": frame.cue.and_then(line),
            "caption": frame.caption,
            "row": frame.row,
            "frog": name(frame.frog),
            "arcs": Vec::from_iter(frame.arcs.iter().map(arc)),
            "trail": frame.trail,
            "cursor": frame.cursor.map(name),
            "covered": frame.covered.map(name),
            "finding": frame.finding.map(|(stone, reachable)| (name(stone), reachable)),
            "entry": frame.entry,
            "skips": frame.skips.then_some(true),
        });
        if let Some(keys) = value.as_object_mut() {
            keys.retain(|_, value| !value.is_null());
        }
        value
    }
}

/// A route's arcs; on a long river, only those at its ends.
fn route_arcs(river: &River, route: &[i64]) -> Vec<Arc> {
    let is_shown = |hop: usize| {
        river.len() <= WHOLE_RIVER || hop < ROUTE_ENDS || hop + ROUTE_ENDS >= route.len() - 1
    };
    let hops = route.windows(2).enumerate().filter(|&(hop, _)| is_shown(hop));
    hops.map(|(_, pair)| Arc { from: pair[0].into(), to: pair[1].into(), look: "hit" }).collect()
}

/// A way to the farthest stone, and the jumps that fail there.
fn stranded_arcs(survey: &mut Survey) -> Result<Vec<Arc>, Error> {
    let misses = survey.scene(MOST_STONES)?.misses;
    let mut arcs = route_arcs(survey.river, &survey.route);
    arcs.extend(misses.into_iter().map(|(from, to)| Arc { from, to, look: "miss" }));
    Ok(arcs)
}

/// Every place that a frame names, and the stones around them that are too few to leave out.
fn places(river: &River, tellings: &[Telling]) -> Vec<Place> {
    let mut places = BTreeSet::from([river.last()]);
    for frame in tellings.iter().flat_map(|telling| &telling.frames) {
        places.extend(frame.arcs.iter().flat_map(|arc| [arc.from, arc.to]));
        let found = frame.finding.map(|finding| finding.0);
        places.extend([Some(frame.frog), frame.cursor, frame.covered, found].into_iter().flatten());
    }
    let too_few = if river.len() <= WHOLE_RIVER { WHOLE_RIVER } else { 4 };
    for pair in Vec::from_iter(places.iter().copied()).windows(2) {
        let between = river.before(pair[0] + 1)..river.before(pair[1]);
        if between.len() <= too_few {
            places.extend(between.map(|index| river.place(index)));
        }
    }
    places.into_iter().collect()
}

/// The river at its narrowest. The page stretches it to fit, or scrolls it to follow the frog.
fn strip(river: &River, places: Vec<Place>) -> Value {
    let reach = |place| river.reach(place).map(words::compact);
    let longest_reach = places.iter().filter_map(|&place| reach(place)).map(|it| it.len()).max();
    let least = longest_reach.map_or(24.0, |characters| 22.0 + 8.0 * characters as f64);
    let metrics = Metrics { least, most: least, shortened: 96.0, skipped: 120.0 };
    let axis = Axis::strip(river, places.clone(), WIDEST_WATER, &metrics);

    let stones = places.iter().filter(|&&place| river.has_stone(place));
    let ranked = stones.map(|&place| (place, u8::from(place == river.last())));
    let font = Type { digit: 8.5, space: 4.0, lower_rank: 0 };
    let labels = labels::place(&axis, ranked, &font, -24.0..axis.width() + 24.0);
    let spot = |&place: &Place| {
        json!([place.to_string(), axis.x(place), river.has_stone(place), reach(place)])
    };
    let gap = |(x, gap)| match gap {
        Gap::Skipped(stones) => json!([x, words::count(stones as u64, "stone")]),
        _ => json!([x, ""]),
    };
    json!({
        "width": axis.width(),
        "unit": least,
        "spots": Vec::from_iter(places.iter().map(spot)),
        "labels": Vec::from_iter(labels.iter().map(|it| {
            json!([axis.x(it.place), it.x - axis.x(it.place), it.row, it.text])
        })),
        "breaks": Vec::from_iter(axis.breaks().map(gap)),
    })
}
