//! The `console` blocks of the README and the manual, run in the repository's root.

use std::path::Path;

#[test]
fn console_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    // A packaged crate has no manual beside it.
    if !root.join("docs").is_dir() {
        return eprintln!("skipped: there is no docs folder");
    }
    // This is why the test has a binary of its own.
    std::env::set_current_dir(root).unwrap();
    trycmd::TestCases::new()
        .register_bin("stonehop", Path::new(env!("CARGO_BIN_EXE_stonehop")))
        .env("COLUMNS", "80")
        .case("*.md")
        .case("docs/*.md");
}
