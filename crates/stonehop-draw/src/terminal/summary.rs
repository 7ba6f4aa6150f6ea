//! An answer in two or three lines.

use stonehop::{Answer, Puzzle};

use super::style::{BAD, GOOD, paragraph};
use crate::words;

const HEADINGS: [&str; 2] = ["stones  ", "jumps   "];

/// The yes or no with its evidence, styled for a terminal. If a route is wider than `width` columns,
/// its middle is left out.
///
/// ```
/// let answer = stonehop::frog::solve(&[0, 1, 3])?;
/// let text = stonehop_draw::summary(stonehop::Puzzle::Frog, &answer, 80);
/// assert!(text.ends_with("stones  0 → 1 → 3\njumps     1   2\n"));
/// # Ok::<(), stonehop::Error>(())
/// ```
pub fn summary(puzzle: Puzzle, answer: &Answer, width: usize) -> String {
    let (word, rest) = words::verdict(answer);
    let style = if answer.crossable() { GOOD } else { BAD };
    let verdict = paragraph(&format!("{word}: {rest}"), width);
    let evidence = match answer.route() {
        Some([_]) => String::new(),
        Some(route) => route_rows(route, width),
        None => paragraph(&words::evidence(puzzle, answer), width),
    };
    format!("{style}{word}{style:#}{}{evidence}", &verdict[word.len()..])
}

fn route_rows(route: &[i64], width: usize) -> String {
    // A stone and its arrow take at least four columns.
    let mut shown = route.len().min(width / 4).max(2);
    loop {
        let mut rows = HEADINGS.map(String::from);
        if shown == route.len() {
            append(&mut rows, route);
        } else {
            append(&mut rows, &route[..shown.div_ceil(2)]);
            rows[0] += " → … → ";
            append(&mut rows, &route[route.len() - shown / 2..]);
        }
        if shown == 2 || rows[0].chars().count() <= width {
            return format!("{}\n{}\n", rows[0], rows[1].trim_end());
        }
        shown -= 1;
    }
}

/// Adds stones to the upper row, and each jump's length under its arrow.
fn append([stones, jumps]: &mut [String; 2], route: &[i64]) {
    *stones += &route[0].to_string();
    for pair in route.windows(2) {
        let length = pair[1].abs_diff(pair[0]).to_string();
        *jumps = format!("{jumps:0$} {length}", stones.chars().count());
        *stones += &format!(" {:^1$} {2}", "→", length.len(), pair[1]);
    }
}
