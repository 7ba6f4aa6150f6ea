//! The watch tables of the methods that go from left to right: a row for each stone.

use std::collections::BTreeSet;

use stonehop::{Landing, Method, Puzzle, Step, Trace};

use super::{
    rows::{Row, excerpt},
    table::{
        self,
        Column::{self, Left, Right},
    },
};
use crate::{
    river::{Place, Stones},
    words::shortened,
};

type Rows = Vec<Row<Vec<String>>>;

const LONGEST_SET: usize = 7;

pub(super) fn table(river: &Stones, method: Method, trace: &Trace) -> String {
    let (columns, rows): (&[Column], Rows) = match (river.puzzle, method) {
        (Puzzle::Frog, _) => (
            &[Right("stone"), Left("jumps onto it"), Left("jumps from it"), Left("stones hit")],
            arrivals(river, trace),
        ),
        (_, Method::Greedy) => (
            &[Right("i"), Right("nums[i]"), Right("i + nums[i]"), Right("farthest"), Left("")],
            sweep(river, trace),
        ),
        _ => (
            &[Right("i"), Left("tries j"), Left("reachable"), Left("because")],
            marks(river, trace),
        ),
    };
    table::render(columns, &excerpt(rows, trace.step_count))
}

fn sweep(river: &Stones, trace: &Trace) -> Rows {
    let row = |&(number, step): &(u64, Step)| {
        let Step::Sweep { i, farthest, raised, .. } = step else { return None };
        let (reach, last) = (river.values[i], river.len() as u64 - 1);
        let mut sum = (i as u64 + reach as u64).to_string();
        let remark = if i as u64 > farthest {
            sum = "-".into();
            format!("{i} > {farthest}: stone {i} is out of reach")
        } else if farthest >= last {
            format!("covers the last index, {last}: done")
        } else {
            if raised { "" } else { "no gain" }.into()
        };
        let content = vec![i.to_string(), reach.to_string(), sum, farthest.to_string(), remark];
        Some(Row { first_step: number, last_step: number, content })
    };
    trace.steps.iter().filter_map(row).collect()
}

/// A stone's last step is enough to write its row, because j counts up from 0.
fn marks(river: &Stones, trace: &Trace) -> Rows {
    let row = |&(number, step): &(u64, Step)| {
        let (i, j, earlier_steps, verdict, because) = match step {
            Step::Check { i, j, leads: true, .. } => {
                (i, j, j, "yes", format!("{j} + {} ≥ {i}", river.values[j]))
            }
            Step::Unreached { stone, .. } => {
                let i = stone as usize;
                (i, i - 1, i, "no", "no reachable j gets this far".into())
            }
            _ => return None,
        };
        let tried = if j == 0 { "0".into() } else { format!("0 to {j}") };
        let content = vec![i.to_string(), tried, verdict.into(), because];
        Some(Row { first_step: number - earlier_steps as u64, last_step: number, content })
    };
    let start = vec!["0".into(), "-".into(), "yes".into(), "it is the start".into()];
    let start = Row { first_step: 1, last_step: 0, content: start };
    [start].into_iter().chain(trace.steps.iter().filter_map(row)).collect()
}

fn arrivals(river: &Stones, trace: &Trace) -> Rows {
    let stone = |step: Step| match step {
        Step::Arrival { stone, .. }
        | Step::Unreached { stone, .. }
        | Step::Try { from: stone, .. } => Some(stone),
        _ => None,
    };
    let is_kept = |number| trace.steps.binary_search_by_key(&number, |step| step.0).is_ok();
    let row = |turn: &[(u64, Step)]| {
        let (first_step, last_step) = (turn[0].0, turn[turn.len() - 1].0);
        // A turn is one stone's steps. It may be incomplete next to steps left out, or at the end.
        let ends_the_run = last_step == trace.step_count && trace.answer.is_ok();
        let is_whole = (first_step == 1 || is_kept(first_step - 1))
            && (ends_the_run || is_kept(last_step + 1));
        let content = arrival_cells(river, stone(turn[0].1)?.into(), turn);
        is_whole.then_some(Row { first_step, last_step, content })
    };
    let turns = trace.steps.chunk_by(|a, b| a.0 + 1 == b.0 && stone(a.1) == stone(b.1));
    turns.filter_map(row).collect()
}

fn arrival_cells(river: &Stones, stone: Place, turn: &[(u64, Step)]) -> Vec<String> {
    let [mut onto, mut from, mut hit]: [BTreeSet<Place>; 3] = Default::default();
    for &(_, step) in turn {
        match step {
            Step::Arrival { last_jump, .. } => onto.extend([Place::from(last_jump)]),
            Step::Try { jump, landing, .. } => {
                from.insert(jump.into());
                hit.extend((landing != Landing::Water).then_some(stone + Place::from(jump)));
            }
            _ => {}
        }
    }
    let list = |set: &BTreeSet<Place>| shortened(&Vec::from_iter(set), " ", LONGEST_SET);
    let cells = match onto.first() {
        None => ["none".into(), "-".into(), "-".into()],
        Some(0) if stone == river.last() => ["start".into(), "-".into(), "the last stone".into()],
        Some(_) if stone == river.last() => [list(&onto), "-".into(), "the last stone".into()],
        Some(&shortest) => [
            if shortest == 0 { "start".into() } else { list(&onto) },
            list(&from),
            if hit.is_empty() { "none, all water".into() } else { list(&hit) },
        ],
    };
    [stone.to_string()].into_iter().chain(cells).collect()
}
