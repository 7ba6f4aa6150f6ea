//! Crossing a river by hand: whether a jump is legal, and which one is best.

use stonehop::{Error, Fault, Options, Puzzle, Verdict};
use stonehop_draw::{Board, Game, Hint, Stones};

/// The board after the frog has tried to land on each of `landings` in turn. It stops before the
/// first illegal jump, and the board says why.
///
/// # Errors
///
/// If the river is not valid.
pub fn play(
    puzzle: Puzzle,
    river: &[i64],
    landings: &[i64],
    wants_hint: bool,
) -> Result<Board, Error> {
    let river = Stones::new(puzzle, river)?;
    let first = if puzzle == Puzzle::Frog { river.values()[0] } else { 0 };
    let mut route = [&[first], landings].concat();
    let refused = match puzzle.verify(river.values(), &route)? {
        Verdict::Legal | Verdict::Illegal { fault: Fault::StopsShort { .. }, .. } => None,
        Verdict::Illegal { hop, fault } => {
            route.truncate(hop);
            Some(fault)
        }
    };
    let fewest = puzzle.fewest(river.values(), &Options::default())?;
    let hint = if wants_hint && fewest.crossable() { hint(&river, &route)? } else { None };
    Ok(Game { river: &river, route: &route, refused, fewest: &fewest, hint, wants_hint }.board())
}

fn hint(river: &Stones, route: &[i64]) -> Result<Option<Hint>, Error> {
    for undone in 0..route.len() {
        let kept = &route[..route.len() - undone];
        if let Some(jumps) = shortest_way_on(river, kept)? {
            return Ok(match undone {
                0 => jumps.first().map(|jump| Hint::Jump(kept[kept.len() - 1] + jump, jumps.len())),
                _ => Some(Hint::Undo(undone)),
            });
        }
    }
    Ok(None)
}

/// The lengths of the fewest jumps that finish `route`, if any do.
///
/// The solvers always start on the first stone, so they get a river that begins at the frog.
/// If its last jump was k, that river first has a run-up with gaps of 1, 2, … k. The only way
/// over the run-up is by exactly those jumps, so the frog arrives with the right last jump.
fn shortest_way_on(river: &Stones, route: &[i64]) -> Result<Option<Vec<i64>>, Error> {
    let (values, at) = (river.values(), route[route.len() - 1]);
    let (run_up, rest) = match river.puzzle() {
        Puzzle::Jump => (0, values[at as usize..].to_vec()),
        Puzzle::Frog => {
            let k = route.last_chunk().map_or(0, |[from, to]| to - from);
            let start = |jumps: i64| jumps * (jumps + 1) / 2;
            let ahead = values.iter().filter(|&&stone| stone > at);
            let ahead = ahead.map(|stone| stone.saturating_sub(at).saturating_add(start(k)));
            (k as usize, (0..=k).map(start).chain(ahead).collect())
        }
    };
    let answer = river.puzzle().fewest(&rest, &Options::default())?;
    Ok(answer.route().map(|way| way[run_up..].windows(2).map(|it| it[1] - it[0]).collect()))
}
