//! A depth-first search, longest jump first, that runs only as far as it has fuel.
//!
//! Most crossable rivers give way to it in about as many steps as the route has jumps. On the others
//! it wastes no more than its fuel. It is an ordinary complete search, paused and resumed, so both
//! of its verdicts are right.

use rustc_hash::FxHashSet;

use super::river::{Flight, River};
use crate::{Error, Options, memory};

/// Steps earned by a jump that gets `stones` farther than any before it: enough to try a decoy on
/// each hop, and too few in all to cost more than a walk over the same stones.
fn reward(stones: usize) -> usize {
    3 + stones / 4
}

pub(super) enum Finding {
    Crossed,
    Impossible,
    Undecided,
}

pub(super) struct Probe {
    /// The stones stood on, by index.
    route: Vec<u32>,
    /// Flights that lead nowhere.
    dead: FxHashSet<Flight>,
    /// The stone last tried from the end of the route; only nearer ones are left.
    tried: Option<usize>,
    farthest: usize,
}

impl Probe {
    pub(super) fn new() -> Self {
        let mut route = Vec::with_capacity(128);
        route.push(0);
        Self { route, dead: FxHashSet::default(), tried: None, farthest: 0 }
    }

    /// Searches on for `fuel` steps, and for longer while it gains ground.
    pub(super) fn run(
        &mut self,
        river: River,
        mut fuel: usize,
        options: &Options,
    ) -> Result<Finding, Error> {
        // Keeps its memory in proportion to the river.
        if self.dead.len() > river.len() {
            return Ok(Finding::Undecided);
        }
        // Hitting the last stone takes a few tries for each unit of speed. Saving up more than that
        // would only be spent on rivers that turn hard later.
        let tank = fuel + 32 * river.len().isqrt();
        let goal = river.offset(river.len() - 1);
        let mut steps = 0_usize;
        while let Some(&here) = self.route.last() {
            if fuel == 0 {
                return Ok(Finding::Undecided);
            }
            fuel -= 1;
            steps += 1;
            if steps.is_multiple_of(1 << 20) {
                options.afford(self.bytes())?;
                options.report(self.farthest as f64 / river.len() as f64)?;
            }
            let previous = self.route[self.route.len().saturating_sub(2)];
            let (at, before) = (here as usize, previous as usize);
            let same_speed = 2 * river.offset(at) - river.offset(before);
            let tried = self.tried.take();
            let next = tried.unwrap_or_else(|| river.seek(2 * at - before + 1, same_speed + 2)) - 1;
            if next == at || river.offset(next) + 1 < same_speed {
                // A stone with no way on is quicker to find out again than to remember.
                if tried.is_some() {
                    self.dead.try_reserve(1)?;
                    self.dead.insert(Flight { from: previous, to: here });
                }
                self.route.pop();
                self.tried = Some(at);
            } else if !can_arrive(goal - river.offset(next), river.offset(next) - river.offset(at))
            {
                self.tried = Some(next);
            } else if next > self.farthest {
                memory::push(&mut self.route, next as u32)?;
                if next == river.len() - 1 {
                    return Ok(Finding::Crossed);
                }
                fuel = tank.min(fuel + reward(next - self.farthest));
                self.farthest = next;
            } else if self.dead.contains(&Flight { from: here, to: next as u32 }) {
                self.tried = Some(next);
            } else {
                memory::push(&mut self.route, next as u32)?;
            }
        }
        Ok(Finding::Impossible)
    }

    /// The positions on the route, once it has crossed.
    pub(super) fn route(&self, river: River, options: &Options) -> Result<Vec<i64>, Error> {
        options.afford(self.bytes() + self.route.len() * size_of::<i64>())?;
        memory::collect(self.route.iter().map(|&at| river.position(river.offset(at as usize))))
    }

    pub(super) fn bytes(&self) -> usize {
        memory::bytes(&self.route) + self.dead.capacity() * (size_of::<Flight>() + 2)
    }
}

/// Whether a frog that landed with `jump` could cover exactly `distance` if stones were everywhere.
///
/// In h jumps it covers h·jump, give or take h(h + 1)/2. So `distance` must be that close to the
/// multiple of `jump` below it or to the one above. Without this test, a fast frog that is out of step
/// with the last stone tries every way to overshoot it.
#[inline(always)]
fn can_arrive(distance: u64, jump: u64) -> bool {
    // From this far there is always time to get in step, and the division can be spared.
    if distance >= jump * jump {
        return true;
    }
    let (hops, over) = (distance / jump, distance % jump);
    over <= hops * (hops + 1) / 2 || jump - over <= (hops + 1) * (hops + 2) / 2
}
