//! Cuts what compilers and runtimes print down to the cause and the learner's own lines.

use std::{os::unix::process::ExitStatusExt, process::ExitStatus};

const MAX_PLACES: usize = 6;
const MAX_LINE_CHARS: usize = 300;

/// What marks the line of standard error that says why a process died, most telling first.
const CAUSES: [&str; 7] = [
    "runtime error: ",
    "what():",
    "terminate called",
    "Assertion",
    "AddressSanitizer: ",
    "FATAL ERROR",
    "overflowed its stack",
];

/// A solution's text, under its name in the workspace and its own.
pub(super) struct Source {
    pub(super) staged_name: &'static str,
    pub(super) name: String,
    pub(super) text: String,
}

pub(super) fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_CHARS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}

impl Source {
    /// The line number in a message that points into the file, and what follows the place.
    fn place<'a>(&self, message: &'a str) -> Option<(usize, &'a str)> {
        let after = message.split_once(self.staged_name)?.1.strip_prefix(':')?;
        let number = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some((number, after.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':').trim()))
    }

    fn quote(&self, number: usize) -> Option<String> {
        let line = self.text.lines().nth(number.checked_sub(1)?)?;
        Some(format!("{}:{number}: {}", self.name, shortened(&line.trim().replace('\t', " "))))
    }

    /// A harness's message, with each place in the file turned into the line that it names.
    pub(super) fn trace<'a>(&self, lines: impl Iterator<Item = &'a str>) -> String {
        let mut kept = Vec::new();
        for line in lines {
            let line = match self.place(line) {
                Some((number, _)) => self.quote(number),
                None => Some(shortened(&line.replace(self.staged_name, &self.name))),
            };
            if let Some(line) = line.filter(|line| !kept.contains(line)) {
                kept.push(line);
            }
        }
        kept.truncate(1 + MAX_PLACES);
        kept.join("\n")
    }

    /// Why a process died, from its standard error.
    pub(super) fn death(&self, status: ExitStatus, errors: &str) -> String {
        let cause = CAUSES.iter().find_map(|mark| {
            let line = errors[errors.rfind(mark)?..].lines().next()?;
            // A sanitizer's summary ends in the path of a temporary file.
            Some(line.split(" /").next()?.split(" (/").next()?.to_owned())
        });
        let cause = cause.or_else(|| Some(errors.lines().find(|l| l.contains("memory"))?.into()));
        let cause = cause.map_or_else(|| ending(status), |cause| without_addresses(&cause));
        // libstdc++ gives only the condition, such as `__n < this->size()`.
        let is_index = cause.contains("< this->size()") || cause.contains("_M_range_check");
        let cause = if is_index { format!("An index is out of range. {cause}") } else { cause };
        let places = errors.lines().filter(|line| self.place(line).is_some());
        self.trace([cause.as_str()].into_iter().chain(places))
    }

    /// The compiler's first errors, each with the line that it points at.
    pub(super) fn compiler_errors(&self, output: &str) -> String {
        let mut kept = Vec::new();
        for line in output.lines() {
            match self.place(line) {
                Some((number, message))
                    if !message.starts_with("note") || line.contains("to match") =>
                {
                    let last = self.text.lines().count();
                    kept.push(shortened(message));
                    kept.extend(self.quote(number.min(last)));
                }
                None if line.contains("error: ") || line.trim_start().starts_with("symbol:") => {
                    let message = line.find("error: ").map_or(line, |at| &line[at..]);
                    if !message.contains("aborting due to") {
                        kept.push(shortened(message.trim()));
                    }
                }
                _ => {}
            }
        }
        if kept.is_empty() {
            kept.extend(output.lines().map(shortened));
        }
        kept.truncate(2 * MAX_PLACES);
        kept.join("\n")
    }
}

/// Addresses differ from run to run, and mean nothing to the reader.
fn without_addresses(text: &str) -> String {
    let words =
        text.split_whitespace().map(|word| if word.starts_with("0x") { "..." } else { word });
    words.collect::<Vec<_>>().join(" ")
}

pub(super) fn ending(status: ExitStatus) -> String {
    match status.signal() {
        Some(_) => format!("It was ended by {status}."),
        None => format!("It exited with code {}.", status.code().unwrap_or_default()),
    }
}
