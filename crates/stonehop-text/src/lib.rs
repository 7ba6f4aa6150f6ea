//! Internal to Stonehop, with no stable interface: rivers from text and to text.

mod layout;

pub use layout::{Layout, write_numbers};
