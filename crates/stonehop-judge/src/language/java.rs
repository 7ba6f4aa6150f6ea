//! Fits a Java file to its harness, which finds the entries by reflection.

use super::{Adapted, Chooser, outline};

/// What LeetCode imports for a solution.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.math.*; import java.io.*; import stonehop.Harness.*; ";

/// Takes out what ties the file to its name, its folder and a project that is not here.
pub(super) fn adapt(text: &str, _: &Chooser) -> Adapted {
    let tokens = outline::tokens(text);
    let unwanted =
        outline::top_level(&tokens).into_iter().filter_map(|statement| match statement {
            ["import", "java" | "javax", ..] | ["import", "static", "java" | "javax", ..] => None,
            ["package" | "import", ..] => Some(statement),
            _ => statement.chunks(1).find(|token| token == &["public"]),
        });
    // A `main` is never run, and often leans on the project's own helpers.
    let mains = outline::functions(&tokens).into_iter().filter(|function| {
        function.name == "main" && function.before.contains(&"void") && !function.body.is_empty()
    });
    let unwanted = unwanted.chain(mains.map(|main| main.body));
    let fitted = outline::blank(text, unwanted.map(|tokens| outline::span(text, tokens)));
    (format!("{IMPORTS}{fitted}"), None)
}
