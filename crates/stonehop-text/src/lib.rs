//! Internal to Stonehop, with no stable interface: rivers from text and to text.
//!
//! [`read()`] takes rivers as people type, paste and save them, in constant memory, and refuses
//! whatever has two readings. [`Layout`] writes them.

mod digits;
mod error;
mod layout;
mod read;

pub use digits::write_numbers;
pub use error::{Error, Refusal};
pub use layout::Layout;
pub use read::{Content, Piece, Reading, read};
