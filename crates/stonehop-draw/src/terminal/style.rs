//! The colours and widths of text for a terminal.

use anstyle::{AnsiColor, Style};

use crate::words;

/// For a yes or a pass.
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
/// For a no or a failure.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const KNOWN: Style = AnsiColor::Magenta.on_default();
pub(super) const WATER: Style = AnsiColor::Blue.on_default();
pub(super) const BOLD: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
/// A narrower terminal is treated as this wide.
pub(super) const NARROWEST: usize = 40;
/// Prose is hard to read in longer lines.
const WIDEST_PROSE: usize = 100;

/// Whether a terminal may take `c` as a command, or reorder the text around it.
pub fn controls_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn paragraph(text: &str, width: usize) -> String {
    let lines = words::wrapped(text, width.clamp(NARROWEST, WIDEST_PROSE));
    lines.into_iter().map(|line| line + "\n").collect()
}
