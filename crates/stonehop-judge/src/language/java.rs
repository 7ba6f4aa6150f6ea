//! Fits a Java file to its harness, which finds the entries by reflection.

use super::{Adapted, Chooser, outline};

/// What LeetCode imports for a solution.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.math.*; import java.io.*; import stonehop.Harness.*; ";

/// Takes out what ties the file to its name and folder, and imports of classes that it never uses,
/// which may belong to a project that is not here.
pub(super) fn adapt(text: &str, _: &Chooser) -> Adapted {
    let tokens = outline::tokens(text);
    let is_unused = |name| tokens.iter().filter(|&token| token == name).count() == 1;
    let unwanted =
        outline::top_level(&tokens).into_iter().filter_map(|statement| match statement {
            ["package", ..] | ["import", "javafx", ..] => Some(statement),
            ["import", .., name, ";"] if outline::is_word(name) && is_unused(name) => {
                Some(statement)
            }
            _ => statement.chunks(1).find(|token| token == &["public"]),
        });
    let fitted = outline::blank(text, unwanted.map(|tokens| outline::span(text, tokens)));
    (format!("{IMPORTS}{fitted}"), None)
}
