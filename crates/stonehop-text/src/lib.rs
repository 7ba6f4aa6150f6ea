//! Internal to Stonehop, with no stable interface: rivers from text and to text.
//!
//! [`read`] takes rivers as people type, paste and save them, in constant memory, and refuses
//! whatever has two readings. [`Layout`] writes them.

mod error;
mod layout;
mod read;

pub use error::{Error, Refusal};
pub use layout::{Layout, write_numbers};
pub use read::{Content, Piece, Reading, read};
