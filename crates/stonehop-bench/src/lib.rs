//! Internal to Stonehop: the peers that it is measured against, and the benchmarks' shared table.

pub mod peers;
pub mod table;

/// The frog rivers measured, by shape and answer. The first six are the standard set; the rest were
/// made to find the solver's weak spots.
#[rustfmt::skip]
pub const FROG_RIVERS: [(&str, bool); 22] = [
    ("dense", true), ("blocked", false), ("wall", false),
    ("needle", true), ("ladder", true), ("mixed", false),
    ("braid", true), ("decoys", false), ("deep", true), ("trap", false),
    ("patchwork", true), ("patchwork", false),
    ("lattice", true), ("lattice", false),
    ("clumps", true), ("clumps", false),
    ("rapids", true), ("rapids", false),
    ("thin", true), ("thin", false),
    ("hourglass", true), ("hourglass", false),
];
