//! The two stepping-stone puzzles, solved with evidence.
//!
//! A frog tries to cross a row of stones. The list of numbers that describes them is a *river*.
//!
//! - [`frog`]: the numbers are positions. After a jump of k, the next is k − 1, k or k + 1.
//! - [`jump`]: each number is the longest jump allowed from that stone, which is its *reach*.
//!
//! ```
//! use stonehop::{Outcome, frog, jump};
//!
//! assert!(jump::can_cross(&[2, 3, 1, 1, 4])?);
//!
//! let answer = frog::solve(&[0, 1, 2, 3, 4, 8, 9, 11])?;
//! assert_eq!(answer.outcome, Outcome::Stranded { farthest: 4, last_jumps: vec![1, 2] });
//! # Ok::<(), stonehop::Error>(())
//! ```
//!
//! [`Puzzle`] offers the same calls with the puzzle chosen at run time, and with [`Options`] for
//! budgets, progress and cancellation.

mod answer;
mod error;
pub mod frog;
pub mod jump;
mod memory;
mod meter;
mod method;
mod options;
mod puzzle;
mod solve;
#[cfg(test)]
mod testing;
mod trace;
mod verdict;

pub use answer::{Answer, Outcome};
pub use error::Error;
pub use method::Method;
pub use options::Options;
pub use puzzle::Puzzle;
pub use trace::{Landing, Step, Trace};
pub use verdict::{Fault, Verdict};
