//! Which rows of a long trace are printed.

use super::style::FAINT;
use crate::words;

/// A line of a watch table or tree, and the steps that it shows.
pub(super) struct Row<T> {
    pub(super) first_step: u64,
    pub(super) last_step: u64,
    pub(super) content: T,
}

/// The rows worth printing: all of a short trace, or both ends of a long one. Each run of steps left
/// out becomes an `Err` that says so.
pub(super) fn excerpt<T>(mut rows: Vec<Row<T>>, step_count: u64) -> Vec<Result<T, String>> {
    const WHOLE: usize = 200;
    const HEAD: usize = 40;
    const TAIL: usize = 20;
    let told: u64 = rows.iter().map(|row| row.last_step + 1 - row.first_step).sum();
    if rows.len() > if told == step_count { WHOLE } else { HEAD + TAIL } {
        let gap = rows.windows(2).position(|pair| pair[0].last_step + 1 != pair[1].first_step);
        let (head_end, tail_start) = gap.map_or((rows.len(), 0), |gap| (gap + 1, gap + 1));
        rows.drain(HEAD.min(head_end)..tail_start.max(rows.len() - TAIL));
    }
    let left_out =
        |steps| Err(format!("{FAINT}… {} left out …{FAINT:#}", words::count(steps, "step")));
    let (mut lines, mut told) = (Vec::new(), 0);
    for row in rows {
        if row.first_step > told + 1 {
            lines.push(left_out(row.first_step - told - 1));
        }
        lines.push(Ok(row.content));
        told = row.last_step;
    }
    if told < step_count {
        lines.push(left_out(step_count - told));
    }
    lines
}
