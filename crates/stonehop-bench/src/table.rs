//! The Markdown table that both benchmarks print.

use std::time::Duration;

/// What one solver took on one river.
#[derive(Clone, Copy)]
pub struct Cost {
    /// The best time seen, or the limit if it was stopped.
    pub time: Duration,
    /// Peak memory.
    pub bytes: usize,
    /// Whether it ran to its end.
    pub finished: bool,
}

/// The heading of a table of [`row`]s.
pub fn heading(title: &str) -> String {
    format!(
        "\n### {title}\n\n| River | Stones | Stonehop | Memory | Peer | Time | Memory | Ratio |\n\
         |---|--:|--:|--:|---|--:|--:|--:|"
    )
}

/// The name of a river in a [`row`].
pub fn label(shape: &str, crossable: bool) -> String {
    format!("{shape} ({})", if crossable { "yes" } else { "no" })
}

/// Our cost beside a peer's.
pub fn row(river: &str, stones: usize, ours: Cost, peer_name: &str, peer: Cost) -> String {
    let over = if peer.finished { "" } else { "over " };
    let ratio = figure(peer.time.as_secs_f64() / ours.time.as_secs_f64());
    format!(
        "| {river} | {stones} | {} | {} | {peer_name} | {over}{} | {} | {over}{ratio}× |",
        time(ours.time),
        size(ours.bytes),
        time(peer.time),
        size(peer.bytes),
    )
}

fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{} s", figure(seconds)),
        seconds @ 1e-3.. => format!("{} ms", figure(seconds * 1e3)),
        seconds => format!("{} µs", figure(seconds * 1e6)),
    }
}

fn size(bytes: usize) -> String {
    match bytes {
        0 => "0".to_owned(),
        1..1_000_000 => format!("{} kB", figure(bytes as f64 / 1e3)),
        _ => format!("{} MB", figure(bytes as f64 / 1e6)),
    }
}

/// No more digits than the noise allows.
fn figure(value: f64) -> String {
    let decimals = usize::from(value < 10.0) + usize::from(value < 1.0);
    format!("{value:.decimals$}")
}
