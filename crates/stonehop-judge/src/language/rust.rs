//! Finds the entries of a Rust file and registers them with its harness.

use super::{
    Adapted, Chooser,
    entries::Entry,
    outline::{self, Edit, Function, Token, span},
};

pub(super) fn adapt(text: &str, choose: &Chooser) -> Adapted {
    let tokens = outline::tokens(text);
    let functions = outline::functions(&tokens);
    let found: Vec<_> = functions.iter().filter_map(candidate).collect();
    let entries = choose(found.iter().map(|(entry, _)| entry.clone()).collect());
    let rows: String = (found.iter().filter(|(entry, _)| entries.contains(entry)))
        .map(|(entry, call)| format!("({:?}, |river| format!(\"{{:?}}\", {call})),", entry.name))
        .collect();

    let statements = outline::top_level(&tokens);
    let ties = statements.iter().filter_map(|statement| tie(text, statement, &tokens));
    let mains = functions.iter().filter_map(Function::main_body);
    let edits = (ties.chain(mains.map(|body| (span(text, body), "todo!()"))))
        .chain(private_items(text, &tokens, &functions).into_iter().map(|at| (at..at, "pub ")));
    let fitted = outline::edited(text, edits);
    // The struct may be declared in a parent module that is not here, or left to LeetCode.
    let is_declared =
        statements.iter().any(|statement| declares(outline::head(statement), "Solution"));
    let solution = if is_declared { "" } else { "pub struct Solution;" };
    let text = format!(
        "#![no_main] {fitted}\n{solution} mod stonehop_harness; use stonehop_harness::prelude::*; \
         const STONEHOP_SOLVERS: &[(&str, stonehop_harness::Solver)] = &[{rows}];"
    );
    (text, Some(entries))
}

fn declares(tokens: &[Token], name: &str) -> bool {
    let is_keyword = |token| matches!(token, "struct" | "enum" | "type" | "mod" | "trait");
    tokens.windows(2).any(|pair| is_keyword(pair[0]) && pair[1] == name)
}

/// The edit that frees a statement from a project that is not here, if it is tied to one.
fn tie(text: &str, statement: &[Token], file: &[Token]) -> Option<Edit> {
    let is_own = |path: &[Token]| match path {
        ["std" | "core" | "alloc" | "self" | "{" | ":", ..] => true,
        [name, ..] if name.starts_with(char::is_uppercase) => true,
        ["crate", ":", ":", name, ":", ..] | [name, ..] => {
            declares(file, name) && !file.windows(3).any(|three| three == ["mod", name, ";"])
        }
        [] => true,
    };
    // An attribute may come before the statement, so something must stay for it to apply to.
    match statement {
        ["use", path @ .., ";"] | ["pub", "use", path @ .., ";"] if !is_own(path) => {
            Some((span(text, path), "{}"))
        }
        ["extern", "crate", path @ ..] if is_own(path) => None,
        ["mod", _, ";"] | ["pub", "mod", _, ";"] | ["extern", "crate", ..] => {
            Some((span(text, statement), "use {};"))
        }
        ["impl", "super" | "crate", ..] => match outline::head(statement) {
            head if head.contains(&"for") => Some((span(text, statement), "use {};")),
            [_, parents @ .., "Solution"] => Some((span(text, parents), "")),
            _ => None,
        },
        _ => None,
    }
}

/// Where a `pub` must go for the file's root to reach a solution in one of its modules.
fn private_items(text: &str, tokens: &[&str], functions: &[Function]) -> Vec<usize> {
    let starts_item = |pair: &&[&str]| matches!(pair, ["{" | "}" | ";", "struct" | "mod"]);
    let is_hidden = |function: &&Function| {
        function.scopes.iter().any(|scope| scope.0 == "mod")
            && !function.before.contains(&"pub")
            && candidate(function).is_some()
    };
    let items = tokens.windows(2).filter(starts_item).map(|pair| &pair[1..]);
    let items = items.chain(functions.iter().filter(is_hidden).map(|function| function.before));
    items.map(|item| span(text, item).start).collect()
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
