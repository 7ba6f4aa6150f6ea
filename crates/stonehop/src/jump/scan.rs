//! The bare answer, from a river that arrives piece by piece.

use super::rules::refuse_negative;
use crate::Error;

/// Decides a river of any length in O(1) memory.
///
/// ```
/// let mut scan = stonehop::jump::Scan::new();
/// scan.feed(&[2, 3])?;
/// scan.feed(&[1, 1, 4])?;
/// assert!(scan.finish()?);
/// # Ok::<(), stonehop::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scan {
    seen: u64,
    /// Index plus reach fits, since each is below 2^63.
    farthest: u64,
}

impl Scan {
    /// A scan that has seen no stones.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next reaches. A piece with a negative one is refused whole.
    pub fn feed(&mut self, reaches: &[i64]) -> Result<(), Error> {
        refuse_negative(reaches, self.seen)?;
        for (index, &reach) in (self.seen..).zip(reaches) {
            if index > self.farthest {
                break;
            }
            self.farthest = self.farthest.max(index + reach as u64);
        }
        self.seen += reaches.len() as u64;
        Ok(())
    }

    /// Whether the last stone fed can be reached.
    pub fn finish(self) -> Result<bool, Error> {
        let last = self.seen.checked_sub(1).ok_or(Error::NoStones)?;
        Ok(last <= self.farthest)
    }
}
