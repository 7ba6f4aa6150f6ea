use serde_json::{Value, json};

use crate::stonehop;

/// Some keys of each line.
fn compare(words: &str, keys: &[&str]) -> Value {
    let line = |line: &str| {
        let object: Value = serde_json::from_str(line).unwrap();
        assert!(object["seconds"].is_f64());
        keys.iter().map(|&key| object.get(key).unwrap().clone()).collect::<Value>()
    };
    stonehop(&format!("compare {words} --json")).ok().lines().map(line).collect()
}

#[test]
fn every_method_has_a_line() {
    assert_eq!(
        compare("jump 3 2 1 0 4", &["method", "crossable", "step_count", "state_count"]),
        json!([
            ["backtrack", false, 15, 4],
            ["table", false, 8, 5],
            ["greedy", false, 5, 1],
            ["fast", false, null, null],
        ])
    );
}

#[test]
fn a_method_past_its_budget_is_shown_as_such() {
    let words = "frog 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 99 --max-steps 1000";
    assert_eq!(
        compare(words, &["method", "crossable"]),
        json!([["backtrack", null], ["memo", false], ["table", false], ["fast", false]])
    );
    let table = stonehop(&format!("compare {words}")).ok();
    assert!(table.contains("backtrack  gave up  1,000") && table.contains("O(3ⁿ)"), "{table}");
    assert!(table.contains("memo is a better method"), "{table}");
}

#[test]
fn a_bad_river_is_refused() {
    stonehop("compare jump 1 -1").refused("negative");
}
