//! Text that must be refused, and what the refusal says.

use std::io::{self, Read};

use crate::{reading, rivers};

/// Each case is an option, a text, the place as `line:column`, and words of the message.
#[track_caller]
fn assert_refused(cases: &[(&str, &str, &str, &str)]) {
    let mut wrong = Vec::new();
    for &(option, text, place, mention) in cases {
        let start = format!("line {}: ", place.replace(':', ", column "));
        match rivers(text.as_bytes(), &reading(option)) {
            Err(message) if message.starts_with(&start) && message.contains(mention) => {}
            other => wrong.push((text, place, mention, other)),
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_message_shows_the_place_and_the_fix() {
    let expected = "\
line 2, column 9: `3.5` is not a whole number
  2 | é = [2, 3.5, \\u{1b}[0m]
    |         ^^^
help: write whole numbers, without thousands separators";
    let text = "# title\r\né = [2, 3.5, \x1b[0m]\r\n";
    assert_eq!(rivers(text.as_bytes(), &reading("")), Err(expected.into()));
}

#[test]
fn values() {
    assert_refused(&[
        ("", "2 3 1 1 4 x 7", "1:11", "`x` is not a number"),
        ("", "x 2 3 1\n4", "1:1", "`x` is not a number"),
        ("", "x 2", "1:1", "`x` is not a number"),
        ("", "2\n3\nTotal\n", "3:1", "`Total`"),
        ("", "reach\nabout 2\n3\n1", "2:1", "`about`"),
        ("", "\"reach\"\r\n\"about 2\"\r\n\"3\"", "2:1", "about"),
        ("", "\"reach\"\n\"?\"\n\"3\"", "2:1", "?"),
        ("", "reach\n-\n3\n1", "2:1", "`-`"),
        ("", "2026 survey\n0\n1", "1:6", "`survey`"),
        ("", "$2\n3\n1", "1:1", "`$2`"),
        ("", "–2\n3\n1", "1:1", "`–2`"),
        ("", "\u{200b}2\n3\n1", "1:1", "`\\u{200b}2`"),
        ("", "1-2 3", "1:1", "`1-2`"),
        ("", "[0, 1, ..., 9]", "1:8", "`...`"),
        ("", "1 5e-1", "1:3", "not a whole number"),
        ("", "0 1 99999999999999999999", "1:5", "out of range"),
        ("", "9223372036854775808", "1:1", "out of range"),
        ("", "position\n0\n1\n1.23457E+11\n", "4:1", "`1.23457E+11` may have been rounded"),
        ("", "0 1e2000000000", "1:3", "rounded"),
        ("", "2\0,\0", "1:1", "UTF-16"),
        ("reaches", "2 -1 1", "1:3", "-1 is negative"),
        ("positions", "0 3 1 6 2", "1:5", "stone 1 comes after stone 3"),
        ("positions", "0\n3\n1\n6", "3:1", "--sort"),
        ("", "\n\n", "1:1", "no stones"),
        ("", "position\n", "1:1", "no stones"),
        ("", "[[1], []]", "1:7", "no stones"),
    ]);
}

#[test]
fn missing_values() {
    for word in ["#N/A", "#n/a", "#REF!", "#DIV/0!", "#NAME?", "#NV", "#ДЕЛ/0!", "NaN", "null"] {
        assert_refused(&[
            ("", &format!("{word}\n2\n1"), "1:1", word),
            ("", &format!("reach\n2\n{word}\n1"), "3:1", word),
            ("", &format!("\"reach\"\n\"{word}\"\n\"1\""), "2:1", word),
            ("", &format!("2 1 {word}"), "1:5", word),
            ("column 1", &format!("{word},7\n2,7"), "1:1", word),
            ("column a", &format!("a\n2\n{word}\n"), "3:1", word),
        ]);
    }
    assert_refused(&[
        ("", "2,3,,1,4", "1:6", "empty"),
        ("", "2\t\t3", "1:4", "empty"),
        ("", ",2,3", "1:2", "empty"),
        ("", "2,\"\",3", "1:6", "empty"),
        ("", "2\n\"\"\n3\n4", "3:1", "empty"),
        ("", "reach\n\"\"\n3\n4", "3:1", "empty"),
        ("", "2\n3\n,4", "3:2", "empty"),
        ("", "[2,\n,3]", "2:2", "empty"),
        ("", "[,3]", "1:3", "empty"),
        ("", "2,#oops,3", "1:3", "#oops"),
        ("lines", "1,2\n3,,4", "2:4", "empty"),
    ]);
}

#[test]
fn thousands_marks_and_decimal_commas() {
    assert_refused(&[
        ("", "1,000", "1:1", "`1,000` may be one number"),
        ("", "[2, 1,000, 4]", "1:5", "`1,000`"),
        ("", "[2,1,000,4]", "1:4", "`1,000`"),
        ("", "0 1 000", "1:3", "`1 000`"),
        ("", "2, 1,500, 4", "1:4", "`1,500`"),
        ("", "2 1,234,567 4", "1:3", "`1,234`"),
        ("", "[2,\n1,500,\n4]", "2:1", "`1,500`"),
        ("", "2;1,500;4", "1:3", "`1,500`"),
        ("", "2, 1 500, 4", "1:4", "`1 500`"),
        ("", "2 1\u{202f}500 4", "1:3", "thousands"),
        ("", "0\n1\n1,500\n", "3:1", "`1,500`"),
        ("", "0\n\"1,500\"\n", "2:1", "thousands"),
        ("list", "0\n1,500\n", "2:1", "`1,500`"),
        ("positions", "[0, 900, 1,500]", "1:10", "thousands"),
        ("", "1.000", "1:1", "`1.000`"),
        ("", "0 1 1.000", "1:5", "`1.000`"),
        ("", "0 1.500", "1:3", "`1.500`"),
        ("", "2;3,5;1", "1:3", "`3,5` may be one number with a decimal comma"),
        ("", "2,0\t3,0", "1:1", "decimal comma"),
        ("column a", "a\n1\n1,500\n", "3:3", "thousands"),
        ("column a", "a;b\n1,5;2\n", "2:1", "decimal comma"),
    ]);
}

#[test]
fn layouts_left_open() {
    assert_refused(&[
        ("", "2 3 1 1 4\n3 2 1 0 4\n", "2:1", "--layout lines"),
        ("", ",reach\n0,2\n1,3\n", "3:1", "--column"),
        ("", "6\n2 3 1 1 4\n", "1:1", "--layout"),
        ("", "5\n3\n2\n1\n0\n4\n", "1:1", "--layout counted"),
        ("", "2\n2 3\n1\n0\n", "3:1", "--layout"),
        ("positions", "1\n3\n0 1 3\n", "3:3", "--layout"),
        ("positions", "3\n0\n1\n3\n", "1:1", "--layout"),
        ("counted", "6\n2 3 1 1 4\n", "1:1", "only 5"),
        ("counted", "3\n2 3 1 1 4\n", "1:1", "more numbers"),
        ("counted", "0\n", "1:1", "at least 1"),
        ("cases", "2\n1\n0\n", "1:1", "only 1 of the rivers"),
        ("cases", "1\n1\n0\n1\n0\n", "1:1", "more rivers"),
        ("", "x = [2 3 1; 1 4 0];", "1:5", "--layout list"),
        ("", "2,3,1;3,2,1", "1:1", "--layout list"),
        ("json", "2 3", "1:1", "bracketed"),
        ("one", "[1]\n[2]", "2:1", "only one"),
    ]);
}

#[test]
fn brackets() {
    assert_refused(&[
        ("", "[0, 1, 3\n", "1:1", "no closing `]`"),
        ("", "Output:[", "1:8", "no closing `]`"),
        ("", "[0, 1, 3)", "1:9", "expected `]`"),
        ("", "0, 1, 3]", "1:8", "brackets"),
        ("", "[0, [1]]", "1:5", "brackets"),
        ("", "[[0], 1]", "1:7", "found `1`"),
        ("", "[0, 1] 3", "1:8", "outside"),
        ("", "[[[[[[[[[1]]]]]]]]]", "1:9", "limit of 8"),
        ("", r#"{"a": [[[[[[[[1]]]]]]]], "nums": [1]}"#, "1:14", "limit of 8"),
        ("", r#"{"river": [1]}"#, "1:1", "`stones` or `nums`"),
        ("", r#"{"nums": [1], "stones": [2]}"#, "1:25", "exactly one"),
        ("", r#"{"nums": [1], "note": "cut"#, "1:23", "no closing"),
        ("", r#"{"nums": [1]"#, "1:1", "no closing `}`"),
    ]);
}

#[test]
fn code_that_computes() {
    let cases = [
        ("nums = [0] * 5", "1:12", "`*`"),
        ("[1] * 5", "1:5", "`*`"),
        ("nums = n * [1]", "1:10", "`*`"),
        ("a + [1, 2]", "1:3", "`+`"),
        ("nums = a +\n  [3]", "1:10", "`+`"),
        ("nums = [1, 2]\n  + [3]", "2:3", "`+`"),
        ("nums = [1, 2]\nnums += [3]", "2:6", "`+=`"),
        ("nums = [1, 2]\nnums.append(4)", "2:1", "`nums.append`"),
        ("nums = [1, 2]\nreverse(nums)", "2:1", "`reverse`"),
        ("nums = [1, 2]\nnums[i] = 5", "2:5", "`[i]`"),
        ("nums = [1, 2]\nnums[1:] = [5]", "2:5", "`[1:]`"),
        ("nums = [1, 2]\ncan_jump(nums + nums)", "2:15", "`+`"),
        ("[1, 2, 3][::-1]", "1:10", "`[::-1]`"),
        ("[1, 2, 3].reverse", "1:10", "`.reverse`"),
        ("[1, 2, 3] reversed", "1:11", "`reversed`"),
        ("sorted(\n[3, 1, 2])", "1:1", "`sorted`"),
        ("np.cumsum(a=[1, 2])", "1:1", "`np.cumsum`"),
        ("-np.array([1, 2])", "1:1", "`-`"),
        ("nums = range(5)", "1:8", "`range`"),
        ("seq(1, 5)", "1:1", "`seq`"),
        ("vector<int> v(5, 1);", "1:13", "`v`"),
        ("int[] a = new int[5];", "1:18", "`[5]`"),
        ("let nums = vec![0; 10000];", "1:16", "repeat"),
        ("int a[100] = {0};", "1:6", "repeat"),
        ("new Array(5)", "1:1", "no stones"),
        ("[x + 1 for x in [1, 2]]", "1:2", "`x`"),
    ];
    assert_refused(&cases.map(|(text, place, mention)| ("", text, place, mention)));
}

#[test]
fn numbers_that_could_be_dropped() {
    assert_refused(&[
        ("", "[2, 3] and 4", "1:12", "outside"),
        ("", "[2, 3]\n4", "2:1", "outside"),
        ("", "[2, 3]\nnums = 3 2 1", "2:10", "outside"),
        ("", "[2, 3]\nOutput\n1\n4", "4:1", "outside"),
        ("", "nums = 2, [3, 1]", "1:8", "outside"),
        ("", "[2, 3] == [0, 1]", "1:8", "outside"),
        ("", "[2, 3]]", "1:7", "outside"),
        ("", "[0] => 2\n[1] => 3", "1:1", "index"),
        ("", "first [0]\nsecond [1, 2]", "1:7", "one stone"),
        ("", "Week: 3,\n2,\n3,", "1:1", "title"),
        ("", "nums = 2 x 1\n4", "1:10", "`x`"),
        ("", "[1] 2 3\n[4] 1", "2:1", "brackets"),
        ("", "reach\n2\n########\n1", "3:1", "too wide"),
        ("", "reach\n####\n####\n1", "3:1", "too wide"),
        ("", "[2,\n####,\n1]", "2:1", "too wide"),
        ("", "2\t####\t1", "1:3", "too wide"),
        ("column a", "a\n2\n####\n", "3:1", "too wide"),
        ("column 2", "a,b\nx,####\ny,2", "2:3", "too wide"),
    ]);
}

#[test]
fn a_map_of_stones_and_water_is_not_to_be_sorted() {
    let long = "1 0 ".repeat(5000);
    let ones = "1 ".repeat(5000);
    for (text, is_map) in [
        ("1 1 0 1", true),
        (&long, true),
        (&format!("{long}2 {long}"), false),
        (&format!("{ones}2 2 2 0"), false),
        ("-1 1 0", false),
    ] {
        let message = rivers(text.as_bytes(), &reading("positions")).unwrap_err();
        assert_eq!((message.contains("map"), message.contains("--sort")), (is_map, !is_map));
    }
}

#[test]
fn other_formats_are_named() {
    for (start, name) in [
        (&b"PK\x03\x04\x14\0"[..], ".xlsx"),
        (b"\x93NUMPY\x01\0", ".npy"),
        (b"\x1f\x8b\x08", ".gz"),
    ] {
        for option in ["", "column 1"] {
            assert!(rivers(start, &reading(option)).is_err_and(|message| message.contains(name)));
        }
    }
}

#[test]
fn tables() {
    assert_refused(&[
        ("column depth", "Survey\nname,reach\na,1\n", "2:1", "`name,reach`"),
        ("column 3", "name,reach\na,1\n", "1:1", "column 3"),
        ("column a", "a,A\n1,2\n", "1:1", "more than one column"),
        ("column 2", "a,b\nx,ca. 1\ny,2\n", "2:3", "`ca. 1`"),
        ("column b", "a,b\nx,1\ny,2\nTotal,3\n", "4:7", "a total"),
        ("column b", "a,b\nx,1\n\"Total, all\",3\n", "3:14", "a total"),
        ("column a", "a\n1\nTotal\n", "3:1", "a total"),
        ("column a", "\"Survey\na\n1\n", "1:1", "no closing"),
        ("column a", "a\n1\n\u{a0}\n2\n", "3:1", "empty"),
        ("column a", "a,b\n", "1:1", "no stones"),
        ("column b", "a,b\nx,1\ny,\nz,2\n", "3:3", "empty"),
        ("column b", "a,b\nx,1\ny\nz,2\n", "3:2", "empty"),
        ("column 2", "a,b\nx,\nz,2\n", "2:3", "empty"),
        ("column 2", "a,b\n0,x\n1,2\n", "2:3", "`x`"),
        ("column a", "a\n1\n\"\"\n2\n", "3:1", "empty"),
        ("column a", "a,b\n1,\"cut\n2,x\n", "2:3", "no closing"),
    ]);
}

#[test]
fn endless_tokens_are_refused() {
    for (option, start, byte, mention) in [
        ("", "", b'0', "4 KiB"),
        ("", "", b'x', "4 KiB"),
        ("", "[1, ", b'7', "4 KiB"),
        ("", "", b'[', "limit of 8"),
        ("", "", 0, "not text"),
        ("column 1", "", b'x', "64 KiB"),
        ("column 1", "1\n", b'7', "4 KiB"),
    ] {
        let message = rivers(start.as_bytes().chain(io::repeat(byte)), &reading(option));
        assert!(message.as_ref().is_err_and(|message| message.contains(mention)), "{message:?}");
    }
}

#[test]
fn a_fault_far_along_a_line_has_its_column() {
    let text = format!("−1{} x", " 12".repeat(200_000));
    let message = rivers(text.as_bytes(), &reading("")).unwrap_err();
    assert!(message.starts_with("line 1, column 600004: `x`") && message.len() < 300, "{message}");
}
