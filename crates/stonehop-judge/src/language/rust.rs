//! Finds the entries of a Rust file and registers them with its harness.

use super::{
    Adapted, Chooser,
    entries::Entry,
    outline::{self, Function},
};

pub(super) fn adapt(text: &str, choose: &Chooser) -> Adapted {
    let tokens = outline::tokens(text);
    let functions = outline::functions(&tokens);
    let found: Vec<_> = functions.iter().filter_map(candidate).collect();
    let entries = choose(found.iter().map(|(entry, _)| entry.clone()).collect());
    let rows: String = (found.iter().filter(|(entry, _)| entries.contains(entry)))
        .map(|(entry, call)| format!("({:?}, |river| format!(\"{{:?}}\", {call})),", entry.name))
        .collect();

    // The struct may be declared in a parent module that is not here, or left to LeetCode.
    let statements = outline::top_level(&tokens);
    let imports = statements.iter().filter(|statement| {
        matches!(statement, ["use", "super" | "crate", .., "Solution" | "*", ";"])
    });
    let mut fitted = outline::blank(text, imports.map(|tokens| outline::span(text, tokens)));
    for at in private_items(text, &tokens, &functions).into_iter().rev() {
        fitted.insert_str(at, "pub ");
    }
    let declares = |pair: &[&str]| matches!(pair, ["struct" | "enum" | "type" | "mod", "Solution"]);
    let is_declared = statements.iter().any(|statement| statement.windows(2).any(declares));
    let solution = if is_declared { "" } else { "pub struct Solution;" };
    let text = format!(
        "#![no_main] {fitted}\n{solution} mod stonehop_harness; use stonehop_harness::prelude::*; \
         const STONEHOP_SOLVERS: &[(&str, stonehop_harness::Solver)] = &[{rows}];"
    );
    (text, Some(entries))
}

/// Where a `pub` must go, in order, for the file's root to reach a solution in one of its modules.
fn private_items(text: &str, tokens: &[&str], functions: &[Function]) -> Vec<usize> {
    let starts_item = |pair: &&[&str]| matches!(pair, ["{" | "}" | ";", "struct" | "mod"]);
    let is_hidden = |function: &&Function| {
        function.scopes.iter().any(|scope| scope.0 == "mod")
            && !function.before.contains(&"pub")
            && candidate(function).is_some()
    };
    let items = tokens.windows(2).filter(starts_item).map(|pair| &pair[1..]);
    let items = items.chain(functions.iter().filter(is_hidden).map(|function| function.before));
    let mut places: Vec<_> = items.map(|item| outline::span(text, item).start).collect();
    places.sort_unstable();
    places
}

/// The entry and the expression that calls it, if the function could take a river.
fn candidate(function: &Function) -> Option<(Entry, String)> {
    let mut path = function.path();
    let (receiver, river) = match function.parameters[..] {
        [river] => (String::new(), river),
        [receiver, river] if receiver.contains(&"self") => {
            (format!("{}{} {{}}, ", borrow(receiver), path.join("::")), river)
        }
        _ => return None,
    };
    let (pattern, kind) = river.split_at(river.iter().position(|&token| token == ":")?);
    let is_list = kind.contains(&"Vec") || kind.contains(&"[");
    let is_test = path.iter().any(|scope| matches!(*scope, "test" | "tests"));
    if !is_list || is_test || !function.before.contains(&"fn") || function.after.is_empty() {
        return None;
    }
    path.push(function.name);
    let argument = format!("{}stonehop_harness::river(river)", borrow(kind));
    let call = format!("crate::{}({receiver}{argument})", path.join("::"));
    Some((Entry::new(&path.join("."), pattern.last()?), call))
}

fn borrow(tokens: &[&str]) -> &'static str {
    match (tokens.contains(&"&"), tokens.contains(&"mut")) {
        (true, true) => "&mut ",
        (true, false) => "&",
        (false, _) => "",
    }
}
