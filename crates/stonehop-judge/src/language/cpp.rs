//! Finds the entries of a C++ file and registers them with its harness.

use std::fmt::Write;

use super::{
    Adapted, Chooser,
    entries::{Entry, LENGTH_NAMES},
    outline::{self, Function},
};

pub(super) fn adapt(text: &str, choose: &Chooser) -> Adapted {
    let tokens = outline::tokens(text);
    let found: Vec<_> = outline::functions(&tokens).iter().filter_map(candidate).collect();
    let entries = choose(found.iter().map(|(entry, _)| entry.clone()).collect());
    let mut text = format!("{text}\n\n#line 1 \"stonehop\"\n");
    for (index, (entry, body)) in found.iter().enumerate() {
        if entries.contains(entry) {
            let solver = format!("[](const stonehop::River& stonehop_river) {{ {body} }}");
            let name = &entry.name;
            let _ = writeln!(text, "auto stonehop_{index} = stonehop::add(\"{name}\", {solver});");
        }
    }
    (text, Some(entries))
}

/// The entry and the statements that call it, if the function could take a river.
fn candidate(function: &Function) -> Option<(Entry, String)> {
    let mut required = function.parameters.iter().filter(|tokens| !tokens.contains(&"="));
    let (river, length) = (required.next()?, required.next());
    let is_array = river.contains(&"*") || river.contains(&"[");
    let is_length = |tokens: &&[&str]| LENGTH_NAMES.contains(&tokens[tokens.len() - 1]);
    let is_list = river.iter().filter(|&&token| token == "<").count() == 1;
    let is_scalar = !is_array && !is_list && river.iter().any(|token| SCALARS.contains(token));
    if is_scalar
        || required.next().is_some()
        || !length.map_or(!is_array, is_length)
        || function.before.last().is_none_or(|&last| last == ":" && !is_qualified(function.before))
        || function.before.contains(&"void")
    {
        return None;
    }

    let mut path = function.path();
    let mut is_method = function.scopes.last().is_some_and(|scope| scope.0 != "namespace");
    if let [.., class, ":", ":"] = function.before {
        path.push(class);
        is_method = true;
    }
    let callee = match is_method {
        true => format!("stonehop::fresh<{}>()->{}", path.join("::"), function.name),
        false => format!("{}::{}", path.join("::"), function.name),
    };
    let element = match river.split(|&token| token == "<" || token == ">").nth(1) {
        Some(element) if !function.before.contains(&"template") => {
            element.join(" ").replace(": :", "::").replace("const", "")
        }
        _ => "int".to_owned(),
    };
    let data = if is_array { ".data()" } else { "" };
    let size = if length.is_some() { ", stonehop_copy.size()" } else { "" };
    let body = format!(
        "std::vector<{element}> stonehop_copy(stonehop_river.begin(), stonehop_river.end()); \
         return stonehop::show({callee}(stonehop_copy{data}{size}));"
    );
    path.push(function.name);
    let parameter = river.iter().rfind(|token| outline::is_word(token))?;
    Some((Entry::new(&path.join("."), parameter), body))
}

const SCALARS: [&str; 7] = ["int", "long", "size_t", "bool", "char", "double", "string"];

/// Tells `Solution::canJump` from a constructor after `public:`.
fn is_qualified(before: &[&str]) -> bool {
    before.ends_with(&[":", ":"])
}
