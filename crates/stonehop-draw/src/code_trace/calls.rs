//! A run as a tree of calls and their results, with the repeated calls marked and counted.

use std::collections::HashMap;

use super::{
    excerpt::excerpt,
    step::{Event, Step},
};
use crate::{
    terminal::style::{BAD, FAINT, KNOWN, paragraph},
    words,
};

/// Deeper calls are indented no further, and give their depth.
const MOST_BARS: usize = 12;
/// A call that goes on repeating inside itself is shown this many times, and once more.
const ENDLESS_TIMES: u64 = 3;

/// The calls are listed in the order that they began, so a call's own calls follow it.
struct Call<'a> {
    name: String,
    depth: usize,
    /// How many calls were made inside this one, at any depth.
    inside: usize,
    end: Option<&'a Step>,
    changes: Vec<&'a str>,
    /// The index of the first call with the same name and arguments.
    first: usize,
    /// How many such calls there have been, including this one.
    times: u64,
}

/// Whether some function is called while a call of it is still open.
pub(super) fn is_recursive(steps: &[Step]) -> bool {
    let mut open = Vec::new();
    steps.iter().filter(|step| step.event == Event::Call).any(|step| {
        open.truncate(step.depth);
        let is_open = open.contains(&(&step.function, step.line));
        open.push((&step.function, step.line));
        is_open
    })
}

pub(super) fn tree(steps: &[Step], omitted: u64, width: usize) -> String {
    // If steps were left out, the last step may belong to a call that was not recorded.
    let (known, last) = steps.split_at(steps.len().saturating_sub(usize::from(omitted > 0)));
    let calls = calls(known);
    let (mut lines, mut bars, mut index) = (Vec::new(), Vec::new(), 0);
    while let Some(call) = calls.get(index) {
        let next = calls.get(index + call.inside + 1);
        bars.truncate(call.depth);
        bars.push(next.is_some_and(|next| next.depth == call.depth));
        let (repeat, is_folded) = repeat(&calls, index);
        let changes = if is_folded { &[][..] } else { &call.changes };
        let mut line = format!("{FAINT}{}{FAINT:#}{}", branch(&bars), call.name);
        line.extend(call.end.map(ending));
        if !changes.is_empty() {
            line += &format!("; {}", words::shortened(changes, "; ", 3));
        }
        lines.push(line + &repeat);
        index += 1 + if is_folded { call.inside } else { 0 };
    }
    lines.extend(last.iter().map(|step| step.function.clone() + &ending(step)));
    let lines = excerpt(lines, omitted, "call").into_iter();
    let text: String = lines.map(|(Ok(line) | Err(line))| line + "\n").collect();
    format!("{text}\n{}", paragraph(&summary(&calls, omitted), width))
}

fn calls(steps: &[Step]) -> Vec<Call<'_>> {
    let (mut calls, mut open) = (Vec::<Call>::new(), Vec::<usize>::new());
    let mut seen = HashMap::new();
    for step in steps {
        // What a call's first step reports was done by its caller.
        if let Some(&index) = open.last() {
            calls[index].changes.extend(step.changes.iter().map(|change| change.1.as_str()));
        }
        match step.event {
            Event::Call => {
                open.iter().for_each(|&index| calls[index].inside += 1);
                let name = step.call();
                let entry = seen.entry((name.clone(), step.line)).or_insert((calls.len(), 0));
                entry.1 += 1;
                let ((first, times), depth, changes) = (*entry, open.len(), Vec::new());
                open.push(calls.len());
                calls.push(Call { name, depth, inside: 0, end: None, changes, first, times });
            }
            Event::Line => {}
            Event::Return | Event::Raise | Event::Stop => {
                if let Some(index) = open.pop() {
                    calls[index].end = Some(step);
                }
            }
        }
    }
    calls
}

fn ending(step: &Step) -> String {
    format!(" {} {FAINT}at line {}{FAINT:#}", step.ending().unwrap_or_default(), step.line)
}

/// `bars` says, for the call and each one around it, whether another call follows at that depth.
fn branch(bars: &[bool]) -> String {
    let [_, around @ .., own] = bars else { return String::new() };
    let shown = around.iter().take(MOST_BARS).map(|&bar| if bar { "│ " } else { "  " });
    let mut text = shown.chain([if *own { "├ " } else { "└ " }]).collect::<String>();
    if around.len() > MOST_BARS {
        text += &format!("[depth {}] ", bars.len() - 1);
    }
    text
}

fn is_inside_itself(calls: &[Call], index: usize) -> bool {
    let first = calls[index].first;
    first < index && index <= first + calls[first].inside
}

/// Whether the call searched again, only to get the result that the first one like it got.
fn is_wasted(calls: &[Call], index: usize) -> bool {
    let result = |call: &Call| call.end.map(|end| (end.event, end.text.clone()));
    let call = &calls[index];
    call.times > 1
        && call.inside > 0
        && !is_inside_itself(calls, index)
        && call.end.is_some()
        && result(call) == result(&calls[call.first])
}

/// The mark on a repeated call, and whether the calls inside it are left out.
fn repeat(calls: &[Call], index: usize) -> (String, bool) {
    let (call, is_wasted) = (&calls[index], is_wasted(calls, index));
    let never_returns = call.end.is_none_or(|end| end.event != Event::Return);
    let is_endless = call.times > ENDLESS_TIMES && never_returns && is_inside_itself(calls, index);
    let mark = match call.times - 1 {
        0 => String::new(),
        count if is_endless => format!("  {BAD}(repeat {count}, inside itself, and so on){BAD:#}"),
        count if is_inside_itself(calls, index) => {
            format!("  {BAD}(repeat {count}, inside itself){BAD:#}")
        }
        count if is_wasted => {
            let inside = words::count(call.inside as u64, "call");
            format!("  {BAD}(repeat {count}, which makes {inside} again){BAD:#}")
        }
        count => format!("  {KNOWN}(repeat {count}){KNOWN:#}"),
    };
    (mark, is_wasted || is_endless)
}

fn summary(calls: &[Call], omitted: u64) -> String {
    let whole = if omitted > 0 { "The first part of the run makes" } else { "The run makes" };
    let made = format!("{whole} {}", words::count(calls.len() as u64, "call"));
    let Some(most) = calls.iter().max_by_key(|call| call.times).filter(|call| call.times > 1)
    else {
        return format!("{made}, and none is repeated.");
    };
    let repeats = calls.iter().filter(|call| call.times > 1).count() as u64;
    let advice = if (0..calls.len()).any(|index| is_inside_itself(calls, index)) {
        " A call that is repeated inside itself may never end."
    } else if (0..calls.len()).any(|index| is_wasted(calls, index)) {
        " Some repeats do the same search again. A memo, which stores each result, would save that."
    } else {
        ""
    };
    format!(
        "{made}, with {} of an earlier call. {} is called {} times.{advice}",
        words::count(repeats, "repeat"),
        most.name,
        words::grouped(most.times)
    )
}
