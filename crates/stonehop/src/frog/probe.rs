//! A depth-first search from either bank that runs only as far as it has fuel.
//!
//! Most crossable rivers give way to one of the two in about as many steps as the route has jumps: a
//! narrow passage is easy to leave and hard to hit, so the search that starts nearer to it wins. Each
//! is an ordinary complete search, paused and resumed, so both of its verdicts are right.
//!
//! A forward probe can get lost in dense water that the walk crosses quickly. When the walk has
//! overtaken it, it starts again from the frogs that the walk has in the air.

use rustc_hash::FxHashSet;

use super::{kernel::Flight, river::River};
use crate::{Error, Options, memory};

/// Steps earned by a jump that gets `stones` farther than any before it: enough to try a decoy on
/// each hop, and too few in all to cost more than a walk over the same stones.
fn reward(stones: usize) -> usize {
    3 + stones / 4
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Forward,
    Backward,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Crossed,
    Impossible,
    Undecided,
}

pub(super) struct Probe {
    heading: Heading,
    /// The stones stood on, by index, in the order searched.
    route: Vec<u32>,
    /// After a restart, the flights not tried yet. The route then begins with a flight, not a bank.
    seeds: Option<Vec<Flight<()>>>,
    /// Pairs of stones, one after the other, that lead nowhere.
    dead: FxHashSet<(u32, u32)>,
    /// The stone last tried from the end of the route.
    tried: Option<usize>,
    /// The most stones that have ever lain between the bank and the end of the route.
    gained: usize,
    /// The stone of the latest restart.
    began: usize,
}

impl Probe {
    pub(super) fn new(river: River, heading: Heading) -> Self {
        let bank = if heading == Heading::Forward { 0 } else { river.len() as u32 - 1 };
        let mut route = Vec::with_capacity(128);
        route.push(bank);
        let dead = FxHashSet::default();
        Self { heading, route, seeds: None, dead, tried: None, gained: 0, began: 0 }
    }

    pub(super) fn heading(&self) -> Heading {
        self.heading
    }

    /// Whether it should start again from `stone`, which the walk has reached. Restarts get rarer along
    /// the river, so they cost little where the probe gets lost again and again.
    pub(super) fn wants_restart(&self, stone: usize) -> bool {
        self.heading == Heading::Forward
            && self.gained < stone
            && self.began + self.began / 4 < stone
    }

    /// Forgets its search, and goes on from `flights`, which are all that are in the air at `stone`.
    pub(super) fn restart(&mut self, stone: usize, flights: Vec<Flight<()>>) {
        debug_assert_eq!(self.heading, Heading::Forward);
        self.began = stone;
        self.route.clear();
        (self.seeds, self.dead) = (Some(flights), FxHashSet::default());
    }

    /// The stone at the end of the route. If the search has backed out of one seed, it takes the next.
    #[inline(always)]
    fn here(&mut self) -> Option<u32> {
        if self.route.len() < 2
            && let Some(seeds) = &mut self.seeds
        {
            let Flight { from, to, .. } = seeds.pop()?;
            self.route.clear();
            self.route.extend([from, to]);
            self.tried = None;
        }
        self.route.last().copied()
    }

    /// Whether another stone could take the place of the last but two on the route. If none can, the
    /// search only returns to this state through the one before, so only that needs remembering.
    fn has_another_way_in(&self, river: River) -> bool {
        let [_, .., before, previous, here] = self.route[..] else { return true };
        let apart = |a: u32, b: u32| river.offset(a as usize).abs_diff(river.offset(b as usize));
        let fits = |stone: u32| apart(stone, previous).abs_diff(apart(previous, here)) <= 1;
        fits(before - 1) || fits(before + 1)
    }

    /// Searches on for `fuel` steps, and for longer while it gains ground.
    pub(super) fn run(
        &mut self,
        river: River,
        fuel: usize,
        options: &Options,
    ) -> Result<Finding, Error> {
        match self.heading {
            Heading::Forward => self.search::<true>(river, fuel, options),
            Heading::Backward => self.search::<false>(river, fuel, options),
        }
    }

    fn search<const FORWARD: bool>(
        &mut self,
        river: River,
        mut fuel: usize,
        options: &Options,
    ) -> Result<Finding, Error> {
        // Keeps its memory in proportion to the river.
        if self.dead.len() > river.len() / 2 {
            return Ok(Finding::Undecided);
        }
        // Hitting the last stone takes a few tries for each unit of speed. Saving up more than that
        // would only be spent on rivers that turn hard later.
        let tank = fuel + 16 * river.len().isqrt();
        let mut steps = 0_usize;
        let from_bank = |stone: usize| if FORWARD { stone } else { river.len() - 1 - stone };
        while let Some(here) = self.here() {
            // On the way out, these stay in registers.
            let mut previous = self.route[self.route.len().saturating_sub(2)] as usize;
            let (mut here, mut tried) = (here as usize, self.tried.take());
            loop {
                let passed = from_bank(here);
                if passed == river.len() - 1 {
                    return Ok(Finding::Crossed);
                }
                if passed > self.gained {
                    fuel = tank.min(fuel + reward(passed - self.gained));
                    self.gained = passed;
                }
                if fuel == 0 {
                    self.tried = tried;
                    return Ok(Finding::Undecided);
                }
                (fuel, steps) = (fuel - 1, steps + 1);
                if steps.is_multiple_of(1 << 20) {
                    options.afford(self.bytes())?;
                    options.report(self.gained as f64 / river.len() as f64)?;
                }
                let next = match FORWARD {
                    true => next_forward(river, previous, here, tried),
                    false => next_backward(river, previous, here, tried),
                };
                let Some(next) = next else {
                    // A stone with no way on is quicker to find out again than to remember.
                    if tried.is_some() && self.has_another_way_in(river) {
                        self.dead.try_reserve(1)?;
                        self.dead.insert((previous as u32, here as u32));
                    }
                    self.route.pop();
                    self.tried = Some(here);
                    break;
                };
                if from_bank(next) <= self.gained && self.dead.contains(&(here as u32, next as u32))
                {
                    tried = Some(next);
                } else {
                    memory::push(&mut self.route, next as u32)?;
                    (previous, here, tried) = (here, next, None);
                }
            }
        }
        Ok(Finding::Impossible)
    }

    /// The flight that the route begins with, unless it begins on the first stone.
    pub(super) fn seed(&self) -> Option<Flight<()>> {
        self.seeds.as_ref().map(|_| Flight { from: self.route[0], to: self.route[1], hops: () })
    }

    /// The positions on the route, once it has crossed. After a restart they lack a beginning.
    pub(super) fn route(mut self, river: River, options: &Options) -> Result<Vec<i64>, Error> {
        options.afford(self.bytes() + self.route.len() * size_of::<i64>())?;
        if self.heading == Heading::Backward {
            self.route.reverse();
        }
        memory::collect(self.route.iter().map(|&at| river.position(river.offset(at as usize))))
    }

    pub(super) fn bytes(&self) -> usize {
        let seeds = self.seeds.as_deref().map_or(0, memory::bytes);
        memory::bytes(&self.route) + seeds + self.dead.capacity() * 10
    }
}

/// The stone to try after `tried`, for a frog that came to `at` from `before`: longest jump first.
#[inline(always)]
fn next_forward(river: River, before: usize, at: usize, tried: Option<usize>) -> Option<usize> {
    let (goal, same_speed) =
        (river.offset(river.len() - 1), 2 * river.offset(at) - river.offset(before));
    let mut next = tried.unwrap_or_else(|| river.seek(2 * at - before + 1, same_speed + 2)) - 1;
    while next > at && river.offset(next) + 1 >= same_speed {
        if can_arrive(goal - river.offset(next), river.offset(next) - river.offset(at)) {
            return Some(next);
        }
        next -= 1;
    }
    None
}

/// The stone to try after `tried`, for a frog that leaves `at` for `after`, or ends there.
///
/// It steers for half the top speed, which makes a short route and leaves room to brake to 1.
#[inline(always)]
fn next_backward(river: River, after: usize, at: usize, tried: Option<usize>) -> Option<usize> {
    let (offset, leaving) = (river.offset(at), river.offset(after) - river.offset(at));
    let guess = (2 * at).saturating_sub(after);
    let next = if after == at {
        tried.unwrap_or(at).checked_sub(1)?
    } else if 2 * leaving * leaving + 2 <= offset {
        tried.map_or_else(|| river.seek(guess, offset - leaving - 1), |tried| tried + 1)
    } else {
        let end =
            tried.unwrap_or_else(|| river.seek(guess + 1, (offset + 2).saturating_sub(leaving)));
        end.min(at).checked_sub(1)?
    };
    // A jump of k cannot end before k(k + 1)/2. That also holds the first jump to 1.
    let jump = offset - river.offset(next);
    let possible = jump > 0 && jump.saturating_mul(jump + 1) / 2 <= offset;
    (possible && (after == at || jump.abs_diff(leaving) <= 1)).then_some(next)
}

/// Whether a frog that landed with `jump` could cover exactly `distance` if stones were everywhere.
///
/// In h jumps it covers h·jump, give or take h(h + 1)/2. So `distance` must be that close to the
/// multiple of `jump` below it or to the one above. Without this test, a fast frog that is out of step
/// with the last stone tries every way to overshoot it.
#[inline(always)]
pub(super) fn can_arrive(distance: u64, jump: u64) -> bool {
    // From this far there is always time to get in step, and the division can be spared.
    if distance >= jump * jump {
        return true;
    }
    let (hops, over) = (distance / jump, distance % jump);
    over <= hops * (hops + 1) / 2 || jump - over <= (hops + 1) * (hops + 2) / 2
}
