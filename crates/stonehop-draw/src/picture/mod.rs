//! A river as an SVG picture. This file does the geometry; `templates/picture.svg` has the looks.

mod arcs;

use arcs::{Arc, arcs};
use askama::Template;
use stonehop::Puzzle;

use crate::{
    axis::{Axis, Gap, Metrics},
    labels::{self, Label, Type},
    river::Stones,
    scene::{EXCERPT_STONES, MOST_MISSES, MOST_STONES, Scene, Spot},
    survey::Survey,
    words,
};

const WIDTH: f64 = 1200.0;
/// The width for a river that is crowded, or that needs it to be drawn to scale.
const WIDE: f64 = 1500.0;
/// Past this width a slide would be too small to read, so an excerpt is drawn instead.
const WIDEST: f64 = 1700.0;
const MARGIN: f64 = 40.0;
/// From the edge of the picture to the middle of the outermost stone.
const INSET: f64 = 80.0;
/// Generous widths of a character, since the viewer chooses the font.
const HEADING_CHARACTER: f64 = 17.0;
const TEXT_CHARACTER: f64 = 10.8;
const NUMBERS: Type = Type { digit: 9.0, space: 5.0, lower_rank: 0 };
/// The most numbers that a question lists.
const LONGEST_QUESTION: usize = 200;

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
    /// Where the flag stands, on the edge of the last stone.
    flag: f64,
    /// Whether it shows an answer.
    solved: bool,
    stone_top: f64,
    legend_y: f64,
    legend: Vec<(Symbol, &'static str, f64)>,
}

struct Line {
    class: &'static str,
    text: String,
    y: f64,
}

enum Symbol {
    Spot(Spot),
    Jump,
    Miss,
    Barrier,
    Flag,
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

impl Survey<'_> {
    /// The answer as an SVG picture, which may be saved or put in a page.
    pub fn svg(&self, title: Option<&str>) -> String {
        let (word, rest) = words::verdict(self.answer);
        let details = [words::evidence(self.river.puzzle, self.answer)];
        let scene = |room| Scene::solved(self, room, MOST_MISSES);
        draw(self.river, scene, title, &format!("{word}: {rest}"), &details)
    }
}

/// The river as an SVG picture for a quiz. It never sees the answer, so it cannot show it.
pub fn question_svg(river: &Stones, title: Option<&str>) -> String {
    let details = [words::rules(river.puzzle).into(), words::numbers(river, LONGEST_QUESTION)];
    let scene = |room| Scene::unsolved(river, room);
    draw(river, scene, title, "Can the frog get to the last stone?", &details)
}

/// `scene(n)` gives the river with at most n stones.
fn draw(
    river: &Stones,
    scene: impl Fn(usize) -> Scene,
    title: Option<&str>,
    heading: &str,
    details: &[String],
) -> String {
    let whole = scene(MOST_STONES);
    let scene = if lay_out(river, &whole).1 > WIDEST { scene(EXCERPT_STONES) } else { whole };
    let (axis, width) = lay_out(river, &scene);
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

    let solved = scene.spots[&scene.frog] != Spot::Plain;
    let mut caveats = scene.caveats(river, &axis, &labels);
    if river.puzzle == Puzzle::Jump {
        caveats.insert_str(0, "Each stone shows its reach, with its index below. ");
    }
    let subject = words::subject(river);
    let title = title.map_or(subject.clone(), words::title);

    let mut text = Text { lines: Vec::new(), y: 28.0, width: width - 2.0 * MARGIN };
    text.add("over", &title, 22.0, HEADING_CHARACTER);
    text.add("heading", heading, 40.0, HEADING_CHARACTER);
    text.y += 2.0;
    for detail in details {
        text.add("detail", detail, 28.0, TEXT_CHARACTER);
    }
    let waterline = text.y + 62.0 + arcs.iter().map(|arc| arc.height).fold(44.0, f64::max);
    let legend_y =
        waterline + if labels.iter().any(|label| label.row == 1) { 122.0 } else { 102.0 };
    text.y = legend_y + 8.0;
    text.add("note", &caveats, 26.0, 8.0);

    let (end, details) = (scene.frog, details.join(" "));
    let picture = Picture {
        description: format!("{subject}. {heading} {details} {caveats}").trim_end().to_owned(),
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
        barrier: scene.barrier.then(|| (axis.x(end) + axis.x(end + 1)) / 2.0),
        frog: axis.x(end),
        flag: axis.x(river.last()) + radius.max(20.0),
        solved,
        stone_top,
        legend_y,
        legend: legend(&scene, river.puzzle),
    };
    format!("{picture}\n")
}

/// The river centred in the picture, and the picture's width.
fn lay_out(river: &Stones, scene: &Scene) -> (Axis, f64) {
    let least = (scene.longest_reach(river) as f64 * 9.0 + 12.0).max(19.0);
    let metrics = Metrics { least, most: 150.0, shortened: 84.0, skipped: 124.0 };
    let [usual, wide] = [WIDTH, WIDE].map(|width| {
        Axis::fitted(river, scene.spots.keys().copied().collect(), width - 2.0 * INSET, &metrics)
    });
    let is_crowded = scene.spots.len() as f64 * least > WIDTH / 2.0;
    let mut axis = if usual.spread && (is_crowded || !wide.spread) { wide } else { usual };
    let width = WIDTH.max(axis.width() + 2.0 * INSET);
    axis.shift(((width - axis.width()) / 2.0).round());
    (axis, width)
}

/// Paragraphs, placed from the top down.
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

/// A key to what is in this picture: each symbol, its meaning and its x.
fn legend(scene: &Scene, puzzle: Puzzle) -> Vec<(Symbol, &'static str, f64)> {
    let has = |spot| scene.spots.values().any(|&other| other == spot);
    let entries = [
        (has(Spot::OnRoute), Symbol::Spot(Spot::OnRoute), "on the route"),
        (has(Spot::Reachable), Symbol::Spot(Spot::Reachable), "reachable"),
        (has(Spot::Unreachable), Symbol::Spot(Spot::Unreachable), "unreachable"),
        (!scene.jumps.is_empty(), Symbol::Jump, "jump"),
        (puzzle == Puzzle::Jump && !scene.misses.is_empty(), Symbol::Miss, "falls short"),
        (has(Spot::Water), Symbol::Spot(Spot::Water), "lands in water"),
        (scene.barrier, Symbol::Barrier, "no jump passes"),
        (true, Symbol::Flag, "last stone"),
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
