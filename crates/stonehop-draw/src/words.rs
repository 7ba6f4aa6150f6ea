//! Answers and numbers in words.

use std::fmt::Display;

use stonehop::{Answer, Error, Method, Outcome, Puzzle, Trace};

use crate::river::{Place, Stones, jumps_after};

const LONGEST_LIST: usize = 7;
const LONGEST_ROUTE: usize = 42;
/// A longer route is shortened to this many stones at each end.
const ROUTE_END: usize = 6;
const LONGEST_TITLE: usize = 200;

/// "Yes" or "No", and the rest of that sentence.
pub(crate) fn verdict(answer: &Answer) -> (&'static str, String) {
    match &answer.outcome {
        Outcome::Crossed { route } if route.len() == 1 => {
            ("Yes", "the frog starts on the last stone.".into())
        }
        Outcome::Crossed { route } => {
            ("Yes", format!("crossed in {}.", count(route.len() as u64 - 1, "jump")))
        }
        Outcome::Stranded { farthest, .. } => {
            ("No", format!("the frog gets as far as stone {farthest}."))
        }
    }
}

/// The verdict and the evidence, in whole sentences.
pub(crate) fn answer(puzzle: Puzzle, answer: &Answer) -> String {
    let (word, rest) = verdict(answer);
    format!("{word}: {rest} {}", evidence(puzzle, answer))
}

/// The route, or why every route ends where it does.
pub(crate) fn evidence(puzzle: Puzzle, answer: &Answer) -> String {
    let (farthest, last_jumps) = match &answer.outcome {
        Outcome::Crossed { route } if route.len() == 1 => return "No jump is needed.".into(),
        Outcome::Crossed { route } => return route_in_words(route),
        Outcome::Stranded { farthest, last_jumps } => (Place::from(*farthest), last_jumps),
    };
    let landings: Vec<_> =
        jumps_after(last_jumps).into_iter().map(|jump| farthest + Place::from(jump)).collect();
    match puzzle {
        Puzzle::Jump if farthest == 0 => "Its reach is 0, so no jump is allowed.".into(),
        Puzzle::Jump => "Its reach is 0, and no stone before it reaches past it.".into(),
        Puzzle::Frog if last_jumps.is_empty() => {
            format!("The first jump must be 1, and there is no stone at {}.", landings[0])
        }
        Puzzle::Frog if landings.len() <= LONGEST_LIST => format!(
            "It lands there with a jump of {}, and there is no stone at {}.",
            either(last_jumps),
            either(&landings)
        ),
        Puzzle::Frog => format!(
            "It lands there with {} jump lengths, from {} to {}, and there is no stone at any of \
             the {} places within reach, from {} to {}.",
            grouped(last_jumps.len() as u64),
            last_jumps[0],
            last_jumps[last_jumps.len() - 1],
            grouped(landings.len() as u64),
            landings[0],
            landings[landings.len() - 1]
        ),
    }
}

fn route_in_words(route: &[i64]) -> String {
    if route.len() <= LONGEST_ROUTE {
        return format!("Route: {}.", joined(route, " → "));
    }
    let [head, tail] = [&route[..ROUTE_END], &route[route.len() - ROUTE_END..]];
    let middle = count((route.len() - 2 * ROUTE_END) as u64, "more stone");
    format!("Route: {} → ({middle}) → {}.", joined(head, " → "), joined(tail, " → "))
}

/// Why a textbook method has no answer. Unlike the error's own text, it never points to the fast
/// method, which has no steps to show.
pub fn gave_up(error: &Error) -> String {
    match error {
        Error::StepBudget { limit, method, better: Method::Fast } => {
            format!("{method} gave up at its budget of {limit} steps")
        }
        _ => error.to_string(),
    }
}

/// What the frog must do.
pub(crate) fn goal(river: &Stones) -> String {
    let (first, last) = (river.place(0), river.last());
    match river.len() as u64 {
        1 => "The river has only 1 stone, so the frog is at the far bank already.".into(),
        stones => format!(
            "The river has {}. The frog starts on stone {first}, and must land on the last one, \
             stone {last}, at the far bank.",
            count(stones, "stone")
        ),
    }
}

/// The puzzle's rule for a jump.
pub(crate) fn rules(puzzle: Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Frog => {
            "The first jump is 1. After a jump of k, the frog may jump k−1, k or k+1. It must go \
             forward and land on a stone."
        }
        Puzzle::Jump => "The number on a stone is its reach: the longest jump allowed from it.",
    }
}

/// "5, 6 or 7".
pub(crate) fn either(items: &[impl Display]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", joined(rest, ", ")),
        _ => joined(items, ""),
    }
}

pub(crate) fn joined(items: &[impl Display], separator: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

/// The items, with "…" for the middle ones if there are more than `most`.
pub(crate) fn shortened(items: &[impl Display], separator: &str, most: usize) -> String {
    if items.len() <= most {
        return joined(items, separator);
    }
    let (head, tail) = (&items[..most / 2], &items[items.len() - (most - 1) / 2..]);
    [joined(head, separator), "…".into(), joined(tail, separator)].join(separator)
}

/// "1 jump", "1,500 jumps".
pub(crate) fn count(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A count with commas, as in 1,500. Positions never have them, so that they can be pasted back.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A reach in at most four characters, rounded down: 9999, 12k, 345M, 9e18.
pub(crate) fn compact(reach: i64) -> String {
    match reach {
        ..10_000 => reach.to_string(),
        10_000..1_000_000 => format!("{}k", reach / 1000),
        1_000_000..1_000_000_000 => format!("{}M", reach / 1_000_000),
        _ => format!("{}e{}", reach / 10i64.pow(reach.ilog10()), reach.ilog10()),
    }
}

/// Someone's title as one short line, without the characters that XML forbids even escaped.
pub(crate) fn title(text: &str) -> String {
    let allowed = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let mut chars = text.chars().map(|c| if allowed(c) { c } else { ' ' });
    let line: String = chars.by_ref().take(LONGEST_TITLE).collect();
    if chars.next().is_some() { line + "…" } else { line }
}

/// `text` in lines of at most `width` characters, broken at spaces where it has them.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(width) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.len() < width => {
                    line.extend([&' '].into_iter().chain(piece));
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

/// The steps and the memory that a finished method used.
pub(crate) fn cost(trace: &Trace) -> String {
    let states = count(trace.state_count as u64, "state");
    format!("That took {}, holding at most {states}.", count(trace.step_count, "step"))
}

/// "Positions: 0, 1, 3.", with at most `most` numbers.
pub(crate) fn numbers(river: &Stones, most: usize) -> String {
    let noun = if river.puzzle == Puzzle::Frog { "Positions" } else { "Reaches" };
    format!("{noun}: {}.", shortened(&river.values, ", ", most))
}

/// "The frog puzzle, 9 stones".
pub(crate) fn subject(river: &Stones) -> String {
    format!("The {} puzzle, {}", river.puzzle, count(river.len() as u64, "stone"))
}
