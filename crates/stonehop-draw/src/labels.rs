//! The numbers under a river, placed so that none touches another.

use std::ops::Range;

use crate::{axis::Axis, river::Place};

/// A longer number shows only its last digits, if the number before it has the same first digits.
const LONGEST_PLAIN: usize = 5;
const LAST_DIGITS: usize = 3;

pub(crate) struct Label {
    pub(crate) place: Place,
    pub(crate) text: String,
    /// Its middle, which is under its place unless the edge is too near.
    pub(crate) x: f64,
    /// 0, or 1 for the row below.
    pub(crate) row: usize,
    /// Whether it is in the lower row with nothing above it, where a line can lead to its place.
    pub(crate) has_leader: bool,
}

/// The size of the font, in the units of the axis.
pub(crate) struct Type {
    pub(crate) digit: f64,
    pub(crate) space: f64,
    /// The least rank that may use the lower row.
    pub(crate) lower_rank: u8,
}

/// Labels `places`, which ascend, within `bounds`. Places of higher rank are labelled first. A place
/// gets no label if neither row has room for it.
pub(crate) fn place(
    axis: &Axis,
    places: impl Iterator<Item = (Place, u8)>,
    font: &Type,
    bounds: Range<f64>,
) -> Vec<Label> {
    let mut wanted: Vec<(u8, Place, String)> = Vec::new();
    let (mut leading, mut in_full) = (String::new(), 0);
    for (place, rank) in places {
        let text = place.to_string();
        let (head, tail) = text.split_at(text.len().saturating_sub(LAST_DIGITS));
        if text.len() > LONGEST_PLAIN && head == leading {
            // The shortened numbers need this full one, so it must not be left out.
            wanted[in_full].0 = u8::MAX;
            wanted.push((rank, place, format!("…{tail}")));
        } else {
            (leading, in_full) = (head.to_owned(), wanted.len());
            wanted.push((rank, place, text));
        }
    }
    wanted.sort_by_key(|&(rank, ..)| u8::MAX - rank);

    let mut taken: [Vec<Range<f64>>; 2] = Default::default();
    let mut labels = Vec::new();
    for (rank, place, text) in wanted {
        let half = text.chars().count() as f64 * font.digit / 2.0;
        let x = axis.x(place).min(bounds.end - half).max(bounds.start + half);
        let (left, right) = (x - half - font.space, x + half + font.space);
        let rows = if rank == u8::MAX && text.len() > LONGEST_PLAIN + 2 { [1, 0] } else { [0, 1] };
        let is_free =
            |&row: &usize| taken[row].iter().all(|it| it.end <= left || right <= it.start);
        if let Some(row) =
            rows.into_iter().filter(|&row| row == 0 || rank >= font.lower_rank).find(is_free)
        {
            taken[row].push(x - half..x + half);
            labels.push(Label { place, text, x, row, has_leader: false });
        }
    }
    for label in labels.iter_mut().filter(|label| label.row == 1) {
        let x = axis.x(label.place);
        label.has_leader = !taken[0].iter().any(|it| it.start - 1.0 < x && x < it.end + 1.0);
    }
    labels.sort_by_key(|label| label.place);
    labels
}
