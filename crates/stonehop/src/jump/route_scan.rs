//! The route with the fewest jumps, from a river that arrives piece by piece.

use super::rules::refuse_negative;
use crate::{Answer, Error, Options, Outcome};

/// Solves a river of any length, holding only the route.
///
/// ```
/// let mut scan = stonehop::jump::RouteScan::new(&stonehop::Options::default());
/// scan.feed(&[2, 3])?;
/// scan.feed(&[1, 1, 4])?;
/// assert_eq!(scan.finish()?.route(), Some(&[0, 1, 4][..]));
/// # Ok::<(), stonehop::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RouteScan {
    max_memory: usize,
    seen: u64,
    /// The farthest stone within `route.len()` jumps.
    level_end: u64,
    /// The farthest stone within one more jump, and the first stone that reaches it.
    farthest: u64,
    springboard: u64,
    route: Vec<i64>,
}

impl RouteScan {
    /// A scan that has seen no stones. Its route counts against the memory budget of `options`.
    pub fn new(options: &Options) -> Self {
        Self {
            max_memory: options.max_memory,
            seen: 0,
            level_end: 0,
            farthest: 0,
            springboard: 0,
            route: Vec::new(),
        }
    }

    /// Takes the next reaches. A piece with a negative one is refused whole.
    pub fn feed(&mut self, reaches: &[i64]) -> Result<(), Error> {
        refuse_negative(reaches, self.seen)?;
        for (index, &reach) in (self.seen..).zip(reaches) {
            if index > self.farthest {
                break;
            }
            if index > self.level_end {
                self.route.push(self.springboard as i64);
                self.level_end = self.farthest;
            }
            if index + reach as u64 > self.farthest {
                (self.farthest, self.springboard) = (index + reach as u64, index);
            }
        }
        self.seen += reaches.len() as u64;
        Options { max_memory: self.max_memory, ..Options::default() }
            .afford(size_of_val(&self.route[..]))
    }

    /// The answer for the stones fed.
    pub fn finish(mut self) -> Result<Answer, Error> {
        let last = self.seen.checked_sub(1).ok_or(Error::NoStones)?;
        let outcome = if last <= self.farthest {
            self.route.push(last as i64);
            Outcome::Crossed { route: self.route }
        } else {
            Outcome::Stranded { farthest: self.farthest as i64, last_jumps: Vec::new() }
        };
        Ok(Answer { stone_count: self.seen as usize, outcome })
    }
}
