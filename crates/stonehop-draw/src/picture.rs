//! An answer as an SVG picture. This file does the geometry; `templates/picture.svg` has the looks.

use askama::Template;
use stonehop::{Error, Puzzle};

use crate::{
    axis::{Axis, Gap, Metrics},
    labels::{self, Label, Type},
    river::Place,
    scene::{MOST_STONES, Scene, Spot, Survey},
    words,
};

const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 40.0;
/// From the edge of the picture to the middle of the outermost stone.
const INSET: f64 = 88.0;
/// Generous widths of a character, since the viewer chooses the font.
const HEADING_CHARACTER: f64 = 17.0;
const TEXT_CHARACTER: f64 = 9.6;
const NUMBERS: Type = Type { digit: 9.0, space: 5.0 };

#[derive(Template)]
#[template(path = "picture.svg", escape = "html")]
struct Picture {
    title: String,
    description: String,
    width: f64,
    height: f64,
    lines: Vec<Line>,
    /// The y of the waterline, from which the river's parts are measured.
    waterline: f64,
    stones: Vec<Stone>,
    splashes: Vec<f64>,
    breaks: Vec<Break>,
    labels: Vec<(Label, f64, bool)>,
    arcs: Vec<Arc>,
    /// Where the jump puzzle's frog can go no farther.
    barrier: Option<f64>,
    frog: f64,
    stone_top: f64,
    legend: Vec<(Option<Symbol>, &'static str, f64)>,
}

struct Line {
    class: &'static str,
    text: String,
    y: f64,
}

enum Symbol {
    Spot(Spot),
    Miss,
}

struct Stone {
    spot: Spot,
    x: f64,
    radius: f64,
    reach: String,
}

struct Break {
    x: f64,
    caption: String,
    skipped: bool,
}

struct Arc {
    from: f64,
    to: f64,
    height: f64,
    length: String,
    miss: bool,
    /// The y of its landing: lower in the water than on a stone.
    landing: f64,
}

impl Arc {
    fn middle(&self) -> f64 {
        (self.from + self.to) / 2.0
    }

    fn half_label(&self) -> f64 {
        self.length.len() as f64 * 5.0 + 5.0
    }

    /// A curve from `top` whose middle is `height` above it.
    fn path(&self, top: &f64) -> String {
        let (lean, pull) = ((self.to - self.from) / 6.0, top - self.height * 4.0 / 3.0);
        let Self { from, to, landing, .. } = self;
        let pull = pull - (landing - top) / 6.0;
        format!(
            "M{from} {top}C{:.0} {pull:.0} {:.0} {pull:.0} {to} {landing}",
            from + lean,
            to - lean
        )
    }
}

pub(crate) fn svg(survey: &mut Survey, title: Option<&str>) -> Result<String, Error> {
    let scene = survey.scene(MOST_STONES)?;
    let (river, answer) = (survey.river, survey.answer);
    let least = (scene.longest_reach(river) as f64 * 9.0 + 10.0).max(22.0);
    let metrics = Metrics { least, most: 150.0, shortened: 84.0, skipped: 112.0 };
    let places = scene.spots.keys().copied().collect();
    let mut axis = Axis::fitted(river, places, WIDTH - 2.0 * INSET, &metrics);
    let width = WIDTH.max(axis.width() + 2.0 * INSET);
    axis.shift(((width - axis.width()) / 2.0).round());

    let radius = (axis.closest() / 2.0 - 2.0).min(26.0).floor();
    let stone_top = if river.puzzle == Puzzle::Jump { -15.0 } else { -(radius * 0.6).round() };
    let stones = (scene.spots.iter().filter(|(_, spot)| **spot != Spot::Water))
        .map(|(&place, &spot)| Stone {
            spot,
            x: axis.x(place),
            radius,
            reach: river.reach(place).map(words::compact).unwrap_or_default(),
        })
        .collect();
    let labels = labels::place(&axis, scene.ranked(), &NUMBERS, MARGIN..width - MARGIN);
    let arcs = arcs(&scene, &axis, stone_top);

    let (word, rest) = words::verdict(answer);
    let (verdict, evidence) = (format!("{word}: {rest}"), words::evidence(river.puzzle, answer));
    let caveats = scene.caveats(river, &axis);
    let subject = words::subject(river);
    let title = title.map_or(subject.clone(), words::title);

    let mut text = Text { lines: Vec::new(), y: 28.0, width: width - 2.0 * MARGIN };
    text.add("over", &title, 22.0, if title.is_ascii() { 13.0 } else { 17.0 });
    text.add("heading", &verdict, 40.0, HEADING_CHARACTER);
    text.y += 2.0;
    text.add("detail", &evidence, 28.0, TEXT_CHARACTER);
    let waterline = text.y + 62.0 + arcs.iter().map(|arc| arc.height).fold(44.0, f64::max);
    text.y = waterline + 136.0;
    text.add("note", &caveats, 26.0, TEXT_CHARACTER);

    let end = survey.end();
    let stranded_jumper = river.puzzle == Puzzle::Jump && !answer.crossable();
    let picture = Picture {
        description: format!("{subject}. {verdict} {evidence} {caveats}").trim_end().to_owned(),
        title,
        width,
        height: text.y + 30.0,
        lines: text.lines,
        waterline,
        stones,
        splashes: (scene.spots.iter().filter(|(_, spot)| **spot == Spot::Water))
            .map(|(&place, _)| axis.x(place))
            .collect(),
        breaks: axis.breaks().map(|(x, gap)| break_at(x, gap)).collect(),
        labels: (labels.into_iter())
            .map(|label| {
                let (x, spot) = (axis.x(label.place), scene.spots[&label.place]);
                (label, x, spot == Spot::OnRoute)
            })
            .collect(),
        arcs,
        barrier: stranded_jumper.then(|| (axis.x(end) + axis.x(end + 1)) / 2.0),
        frog: axis.x(end),
        stone_top,
        legend: legend(&scene, river.puzzle),
    };
    Ok(format!("{picture}\n"))
}

/// Paragraphs, set from the top down.
struct Text {
    lines: Vec<Line>,
    y: f64,
    width: f64,
}

impl Text {
    fn add(&mut self, class: &'static str, text: &str, leading: f64, character: f64) {
        for text in words::wrapped(text, (self.width / character) as usize) {
            self.y += leading;
            self.lines.push(Line { class, text, y: self.y });
        }
    }
}

fn break_at(x: f64, gap: Gap) -> Break {
    let caption = match gap {
        Gap::Skipped(stones) => words::count(stones as u64, "stone"),
        _ => String::new(),
    };
    Break { x, skipped: !caption.is_empty(), caption }
}

/// Longer jumps go higher, and any goes higher still if its label would touch an earlier one.
fn arcs(scene: &Scene, axis: &Axis, stone_top: f64) -> Vec<Arc> {
    let jumps = scene.jumps.iter().map(|jump| (jump, false));
    let mut arcs: Vec<Arc> = Vec::new();
    for (&(from, to), miss) in jumps.chain(scene.misses.iter().map(|miss| (miss, true))) {
        let on_stone = |place: Place| scene.spots.get(&place) != Some(&Spot::Water);
        let mut arc = Arc {
            from: axis.x(from),
            to: axis.x(to),
            height: (38.0 + (axis.x(to) - axis.x(from)) * 0.22).min(130.0).round(),
            length: (to - from).to_string(),
            miss,
            landing: if on_stone(to) { stone_top } else { -4.0 },
        };
        // Misses share an end, so they nest.
        if let Some(inner) = arcs.last().filter(|inner| inner.miss) {
            arc.height = arc.height.max(inner.height + 26.0);
        }
        while arcs.iter().any(|other| {
            (other.middle() - arc.middle()).abs() < other.half_label() + arc.half_label()
                && (other.height - arc.height).abs() < 24.0
        }) {
            arc.height += 6.0;
        }
        arcs.push(arc);
    }
    arcs
}

/// A key to what is in this picture: each symbol, its meaning and its x.
fn legend(scene: &Scene, puzzle: Puzzle) -> Vec<(Option<Symbol>, &'static str, f64)> {
    let has = |spot| scene.spots.values().any(|&other| other == spot);
    let entries = [
        (true, Some(Symbol::Spot(Spot::OnRoute)), "on the route"),
        (has(Spot::Reachable), Some(Symbol::Spot(Spot::Reachable)), "reachable"),
        (has(Spot::Unreachable), Some(Symbol::Spot(Spot::Unreachable)), "unreachable"),
        (has(Spot::Water), Some(Symbol::Spot(Spot::Water)), "lands in water"),
        (puzzle == Puzzle::Jump && !scene.misses.is_empty(), Some(Symbol::Miss), "falls short"),
        (puzzle == Puzzle::Jump, None, "Stones show their reach, with their index below."),
    ];
    let mut x = MARGIN;
    (entries.into_iter().filter(|entry| entry.0))
        .map(|(_, symbol, meaning)| {
            let left = x;
            x += 50.0 + meaning.len() as f64 * 8.0;
            (symbol, meaning, left)
        })
        .collect()
}
