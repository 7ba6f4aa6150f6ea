//! Finds the entries of a C++ file and registers them with its harness.

use std::fmt::Write;

use super::{
    Adapted, Chooser,
    entries::{Entry, LENGTH_NAMES},
    outline::{self, Function},
};

pub(super) fn adapt(text: &str, choose: &Chooser) -> Adapted {
    let text = without_extras(text);
    let tokens = outline::tokens(&text);
    let mut functions = outline::functions(&tokens);
    // The first of a name is the one checked, and an overload that takes more is its helper.
    functions.sort_by_key(|function| function.parameters.len());
    let found: Vec<_> = functions.iter().filter_map(candidate).collect();
    let entries = choose(found.iter().map(|(entry, _)| entry.clone()).collect());
    let mut text = format!("{}\n#line 1 \"stonehop\"\n", with_optional_headers(&text));
    for (index, (entry, body)) in found.iter().enumerate() {
        if entries.contains(entry) {
            let solver = format!("[](const stonehop::River& stonehop_river) {{ {body} }}");
            let name = &entry.name;
            let _ = writeln!(text, "auto stonehop_{index} = stonehop::add(\"{name}\", {solver});");
        }
    }
    (text, Some(entries))
}

/// Takes out the body of `main`, the tests of a framework, and earlier attempts.
fn without_extras(text: &str) -> String {
    let tokens = outline::tokens(text);
    let functions = outline::functions(&tokens);
    let is_test =
        |function: &&Function| function.before.is_empty() && function.name.contains("TEST");
    let tests = functions.iter().filter(is_test).map(|test| test.whole);
    let unwanted = functions.iter().filter_map(Function::main_body).chain(tests);
    let attempts = outline::earlier_attempts(text, &outline::top_level(&tokens));
    outline::edited(text, unwanted.map(|tokens| (outline::span(text, tokens), "")).chain(attempts))
}

/// Skips each header that belongs to another system, or to a project that is not here. The tests
/// for them go above the first line, so that the others keep their numbers.
fn with_optional_headers(text: &str) -> String {
    let (mut tests, mut lines) = (String::new(), String::new());
    for (index, line) in text.lines().enumerate() {
        let _ = match header(line) {
            Some(header) => {
                let name = format!("STONEHOP_HEADER_{index}");
                tests += &format!(
                    "#if __has_include({header})\n#define {name} {header}\n\
                     #else\n#define {name} <cstddef>\n#endif\n"
                );
                writeln!(lines, "{}", line.replacen(header, &format!(" {name}"), 1))
            }
            None => writeln!(lines, "{line}"),
        };
    }
    format!("{tests}#line 1\n{lines}")
}

/// The file that a line includes, with its quotes. Standard headers have no extension.
fn header(line: &str) -> Option<&str> {
    let rest = line.trim().strip_prefix('#')?.trim().strip_prefix("include")?.trim();
    let length = rest.strip_prefix(['<', '"'])?.find(['>', '"'])?;
    Some(&rest[..length + 2]).filter(|header| header.contains('.'))
}

/// The entry and the statements that call it, if the function could take a river.
fn candidate(function: &Function) -> Option<(Entry, String)> {
    let mut required = function.parameters.iter().filter(|tokens| !tokens.contains(&"="));
    let (river, length) = (required.next()?, required.next());
    let is_array = river.contains(&"*") || river.contains(&"[");
    let is_length = |tokens: &&[&str]| {
        tokens.last().is_some_and(|name| LENGTH_NAMES.contains(name) || name.ends_with("Size"))
    };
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
