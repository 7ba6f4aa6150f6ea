//! Internal to Stonehop, with no stable API: finds, shrinks and names the faults of a solution.

pub mod cases;
pub mod mistakes;
pub mod shrink;
pub mod suite;
