//! Internal to Stonehop, with no stable API: finds, shrinks and names the faults of a solution.

pub mod cases;
#[cfg_attr(not(unix), allow(dead_code, unused_variables))]
pub mod check;
#[cfg_attr(not(unix), allow(dead_code))]
mod language;
pub mod mistakes;
#[cfg(unix)]
mod run;
pub mod shrink;
pub mod suite;
