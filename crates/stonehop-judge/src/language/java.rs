//! Fits a Java file to its harness, which finds the entries by reflection.

use super::{
    Adapted, Chooser,
    outline::{self, Edit, Function, Token, span},
};

/// What LeetCode imports for a solution.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.math.*; import java.io.*; import stonehop.Harness.*; ";

/// Takes out what ties the file to its name, its folder and a project that is not here.
pub(super) fn adapt(text: &str, _: &Chooser) -> Adapted {
    let tokens = outline::tokens(text);
    let (statements, functions) = (outline::top_level(&tokens), outline::functions(&tokens));
    let ties = statements.iter().filter_map(|&statement| match statement {
        ["import", "java" | "javax", ..] | ["import", "static", "java" | "javax", ..] => None,
        ["package" | "import", ..] => Some(statement),
        _ => outline::head(statement).chunks(1).find(|token| token == &["public"]),
    });
    let mains = functions.iter().filter(|function| function.before.contains(&"void"));
    let tests = functions.iter().filter(|function| is_test(function)).map(|test| test.whole);
    let unwanted = ties.chain(mains.filter_map(Function::main_body)).chain(tests);
    let edits = (unwanted.map(|tokens| (span(text, tokens), "")))
        .chain(outline::earlier_attempts(text, &statements));
    let fitted = outline::edited(text, edits);
    (format!("{IMPORTS}{}", outline::edited(&fitted, missing_class(&fitted))), None)
}

/// Whether JUnit or TestNG would run it.
fn is_test(function: &Function) -> bool {
    let is_mark = |word: &str| ["Test", "Before", "After"].iter().any(|mark| word.contains(mark));
    let head = outline::head(function.whole);
    head.contains(&"void")
        && head.windows(2).any(|pair| matches!(pair[0], "@" | ".") && is_mark(pair[1]))
}

/// Edits that put a class around methods that were pasted without one.
fn missing_class(text: &str) -> Vec<Edit> {
    let tokens = outline::tokens(text);
    let mut members = outline::top_level(&tokens);
    members.retain(|statement| statement[0] != "import" && statement[0] != ";");
    let is_method = |statement: &&[Token]| {
        let head = outline::head(statement);
        head.contains(&"(") && head.contains(&"boolean") && !head.contains(&"record")
    };
    if !members.iter().any(is_method) {
        return Vec::new();
    }
    let (start, end) = (span(text, members[0]).start, text.len());
    vec![(start..start, "class Solution { "), (end..end, "\n}")]
}
