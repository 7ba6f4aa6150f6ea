//! A learner's own run, in the stepper.

use serde_json::{Value, json};
use stonehop::Puzzle::{self, Frog, Jump};
use stonehop_draw::{Moment, Recording, Stepper};

use crate::rivers::{list, page_data};

fn moment(line: usize, depth: usize, locals: &[(&str, &str)]) -> Moment {
    let locals = locals.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Moment { line, depth, locals, ..Moment::default() }
}

/// One key of each frame.
fn shown(puzzle: Puzzle, river: &[i64], recording: &Recording, key: &str) -> Value {
    let data = page_data(&Stepper::of_recording(puzzle, river, recording).unwrap().page());
    list(&data["methods"][0]["frames"]).iter().map(|frame| frame[key].clone()).collect()
}

#[test]
fn steps_are_numbered_across_those_left_out_and_tell_what_changed() {
    let steps = vec![
        moment(2, 0, &[("i", "0"), ("far", "0")]),
        moment(3, 0, &[("i", "0"), ("far", "2")]),
        moment(1, 1, &[("i", "0")]),
        Moment { omitted_before: 10, ..moment(2, 1, &[("i", "0")]) },
    ];
    let recording = Recording { steps, ..Recording::default() };
    let shown = |key| shown(Jump, &[2, 0, 1], &recording, key);
    assert_eq!(shown("step"), json!([null, 1, 2, 3, null, 14, null]));
    assert_eq!(shown("line"), json!([null, 1, 2, 0, null, 1, null]));
    assert_eq!(shown("forgets"), json!([null, true, null, true, true, true, null]));
    assert_eq!(shown("row")[2], json!(["3", "0", "far = 2"]));
    assert_eq!(shown("row")[4], json!(["10 steps left out"]));
}

#[test]
fn a_line_that_changes_nothing_is_quoted() {
    let steps = vec![moment(1, 0, &[("i", "0")]), moment(2, 0, &[("i", "0")])];
    let recording = Recording { steps, source: "i = 0\n  if i:".into(), ..Recording::default() };
    assert_eq!(shown(Jump, &[1], &recording, "caption")[2], "Line 2: runs `if i:`");
}

#[test]
fn only_variables_that_point_to_a_stone_are_marked() {
    let locals = [("i", "3"), ("at", "3"), ("k", "1"), ("j", "9"), ("to", "2"), ("m", "-1")];
    let recording = Recording {
        steps: vec![moment(1, 0, &locals)],
        indexes: ["i", "j", "m"].map(String::from).into(),
        positions: ["at", "to"].map(String::from).into(),
        ..Recording::default()
    };
    assert_eq!(shown(Frog, &[0, 1, 1, 3], &recording, "markers")[1], json!([["3", "i, at"]]));
}

#[test]
fn a_learners_text_stays_text() {
    let text = "</script><b>";
    let recording = Recording {
        title: text.into(),
        source: text.into(),
        ending: text.into(),
        steps: vec![Moment { caption: Some(text.into()), ..moment(1, 0, &[(text, text)]) }],
        ..Recording::default()
    };
    let page = Stepper::of_recording(Jump, &[1], &recording).unwrap().page();
    assert!(!page.contains("<b>"));
    assert_eq!(page_data(&page)["methods"][0]["code"], json!([text]));
}
