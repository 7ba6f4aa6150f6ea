//! Text that must be read.

use crate::{reading, rivers};

const RIVER: &[i64] = &[2, 3, 1, 1, 4];

#[track_caller]
fn assert_all(option: &str, expected: &[&[i64]], texts: &[&str]) {
    let expected = Ok(expected.iter().map(|river| river.to_vec()).collect());
    let results = texts.iter().map(|text| (text, rivers(text.as_bytes(), &reading(option))));
    let wrong: Vec<_> = results.filter(|(_, result)| *result != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn one_row() {
    let texts = [
        "2 3 1 1 4",
        "2,3,1,1,4,\n",
        "2;3;1;1;4",
        "2\t3\t1\t1\t4\t\n",
        "  2,  3 ; 1\t1 4  \n\n",
        "2,3,1,1,4,,,\n,,,,,,,\n",
        "\"2\",\"3\",\"1\",\"1\",\"4\",\"\"\n",
        "'2', '3', ' 1 ', '1', '4'",
        "nums = 2, 3, 1, 1, 4",
        "Input: 2 3 1 1 4",
        "02 03 01 01 04",
    ];
    assert_all("", &[RIVER], &texts);
}

#[test]
fn one_column() {
    let texts = [
        "2\n3\n1\n1\n4\n",
        "2\r3\r1\r1\r4\r",
        "\u{feff}2\r\n3\r\n1\r\n\r\n1\r\n4",
        "2,\n3,\n1,\n1,\n4\n",
        "2,,\n3,,\n,,\n1,,\n1,,\n4,,\n",
        ",reach\n,2\n,3\n,1\n,1\n,4\n",
        "\"reach\"\n\"2\"\n\"3\"\n\"1\"\n\"1\"\n\"4\"\n",
        "\"2\",\"\"\n\"3\",\"\"\n\"\",\"\"\n\"1\",\"\"\n\"1\",\"\"\n\"4\",\"\"\n",
    ];
    assert_all("", &[RIVER], &texts);
    assert_all("", &[&[2, 1, 0]], &["reach\n2\n1\n0\n"]);
    assert_all("", &[&[0]], &["0", "0\n", "[0]", "-0", "0.000"]);
}

#[test]
fn a_count_above_a_row() {
    assert_all(
        "",
        &[RIVER],
        &["5\n2 3 1 1 4\n", "Test one\r\n5\r\n\r\n2,3,1,1,4", "5,,\n2,3,1,1,4"],
    );
}

#[test]
fn titles_and_comments() {
    let titles = [
        "River survey, week 3\r\n\r\nReach\r\n",
        "# measured in 2026\n#again\n####\n",
        "sep=;\n",
        "Survey (2026)\n",
        "Reach [m]\n",
        "[draft] Survey\n",
        "Units: (metres)\n",
        "scale = 3\n",
        "Exported 2026-03-01 12:30\n",
        "March 3, 2026\n",
        "\"Survey, week 3\",,\n,,\n",
        "----\nÜbung 3\n",
        "Река 3\n",
    ];
    for title in titles {
        for body in ["2\n3\n1\n1\n4\n", "2 3 1 1 4  # five\n", "[2, 3, // so far\n1, 1, 4]"] {
            assert_all("", &[RIVER], &[&format!("{title}{body}")]);
        }
    }
}

#[test]
fn lists() {
    let texts = [
        "[2,3,1,1,4]",
        "(2, 3, 1, 1, 4,)",
        "{2, 3, 1, 1, 4};\n",
        "[ 2  3  1\n  1  4]\n",
        "[2. 3. 1. 1. 4.]",
        "nums = [\n    2, 3, 1,\n    1, 4,\n]\n",
        "nums =\n[2,3,1,1,4]",
        "n = 5\nnums: [2,3,1,1,4]",
        "int a[5] = {2, 3, 1, 1, 4};",
        "nums: list[int] = [2, 3, 1, 1, 4]",
        "let nums = vec![2, 3, 1, 1, 4];",
        "int[] nums = new int[]{2, 3, 1, 1, 4};",
        "```json\n[2, 3, 1, 1, 4]\n```\n",
        "array([2, 3, 1, 1, 4])",
        "[\"2\", \"3\", \"1\", \"1\", \"4\"]",
        "[[[[[[[[2,3,1,1,4]]]]]]]]",
        "Example 1:\n\nInput: nums = [2,3,1,1,4]\nOutput: true\nExplanation: Jump 1 step, then 3.",
    ];
    assert_all("", &[RIVER], &texts);
}

#[test]
fn a_list_in_code() {
    let texts = [
        "assert can_jump([2,3,1,1,4]) == True",
        "console.log(new Solution().canJump([2,3,1,1,4]));",
        "self.assertEqual(s.jump([2,3,1,1,4]), 2)",
        "assertEquals(2, jump(new int[] { 2,3,1,1,4 }));",
        "expect(jump([2,3,1,1,4])).toBe(2);",
        "List<Long> a = new ArrayList<>(List.of(2L, 3L, 1L, 1L, 4L));",
        "nums <- c(2, 3, 1, 1, 4)",
        "nums := [5]int{2, 3, 1, 1, 4}",
        "std::array<int, 5> a{{2, 3, /* then */ 1, 1, 4}};",
        "int *a = (int[]){2, 3, 1, 1, 4}; int n = 5;",
        "let a: [i32; 5] = [2, 3, 1, 1, 4];",
        "nums: List[List[int]] = [[2, 3, 1, 1, 4]]",
        "nums = np.array(\n  [2,3,1,1,4]\n)\nprint(can_jump(nums))",
        "int main() {\n  vector<int> a{2,3,1,1,4};\n  return 0;\n}",
        "int a[] = {2,3,1,1,4};\nprintf(\"%d\", canJump(a, 5));",
        "[2; 3; 1; 1; 4]",
    ];
    assert_all("", &[RIVER], &texts);
    let one_stone = ["canJump([0])", "vec![0]", "List.of(0)", "new int[] {0}", "(1) [0]", "[1] 0"];
    assert_all("", &[&[0]], &one_stone);
}

#[test]
fn a_list_as_programs_print_it() {
    let texts = [
        "(5) [2, 3, 1, 1, 4]",
        "Array(5) [ 2, 3, 1, 1, 4 ]",
        "array([2, 3, 1, 1, 4], dtype=int32)",
        "[np.int64(2), np.int64(3), np.int64(1), np.int64(1), np.float64(4.0)]",
        "In [3]: nums\nOut[3]: [2, 3, 1, 1, 4]\n\nIn [4]:",
        "> nums\n [1] 2 3 1\n [4] 1 4\n",
    ];
    assert_all("", &[RIVER], &texts);
}

#[test]
fn a_list_in_prose() {
    let texts = [
        "Why does [2,3,1,1,4] give true?",
        "- `[2,3,1,1,4]` should return 2.",
        "**Input:** nums = `[2,3,1,1,4]`\n**Output:** true",
        "输入：nums = [2，3，1，1，4]\n输出：true",
        "Case #1: n = 5, arr[] = {2, 3, 1, 1, 4}\nOutput: [0, 1, 4]",
        "7 / 9 testcases passed\nInput\nnums =\n[2,3,1,1,4]\nStdout\n[9]\nOutput\n3\nExpected\n2",
        "Survey [2026]\n#####\n[2,3,1,1,4]\n#####\nThe end",
    ];
    assert_all("", &[RIVER], &texts);
}

#[test]
fn a_labelled_row_may_go_on_below() {
    let texts = ["nums = 2,\n3, 1, 1, 4", "a = 2, 3,\n1, 1,\n4", "nums = 2\n3\n1\n1\n4"];
    assert_all("", &[RIVER], &texts);
    assert_all("", &[RIVER], &["Input: 5\n2 3 1 1 4", "Stones: 5\n2\n3\n1\n1\n4"]);
}

#[test]
fn objects() {
    let texts = [
        r#"{"name": "week 3", "nums": [2, 3, 1, 1, 4]}"#,
        r#"{"id":7,"note":"\"nums\": [9] # \\","Stones":[2,3,1,1,4],"ok":true,"empty":""}"#,
        r#"{"meta":{"nums":[9],"a":"]","b":[{}, "", 1.5e-3]},"blank":"","nums":[2,3,1,1,4]}"#,
        "{\n  \"stones\" : 5,\n  \"nums\" :\n  [\n    2,\n    3,\n    1,\n    1,\n    4\n  ]\n}\n",
        "{'nums': [2, 3, 1, 1, 4]}",
        "const test = {nums: [2, 3, 1, 1, 4]};",
        &format!(r#"{{"note": "{}", "nums": [2,3,1,1,4]}}"#, "long ".repeat(100_000)),
    ];
    assert_all("", &[RIVER], &texts);
}

#[test]
fn several_rivers() {
    let two = [RIVER, &[0]];
    let texts = [
        "[2,3,1,1,4]\n[0]\n",
        "[2,3,1,1,4] [0]",
        "[[2,3,1,1,4],[0]]",
        "a = [2,3,1,1,4]; b = [0];",
        "[2,3,1,1,4]\n[0]true",
        "assert f([2,3,1,1,4])\nassert f([0])",
        "Input: [2,3,1,1,4] Output: true Input: [0] Output: true",
        "{\"nums\":[2,3,1,1,4]}\n{\"nums\":[0]}\n",
        "[{\"nums\":[2,3,1,1,4]}, {\"nums\":[0]}]",
    ];
    assert_all("", &two, &texts);
    assert_all("json", &two, &texts);
    assert_all("lines", &two, &["2 3 1 1 4\n\n0\n", "[2,3,1,1,4]\n[0]"]);
    assert_all(
        "counted",
        &two,
        &["5\n2 3 1 1 4\n1\n0\n", "5 2 3 1 1 4 1 0", "5\n2 3\n1 1 4\n1\n0"],
    );
    assert_all("cases", &two, &["2\n5\n2 3 1 1 4\n1\n0\n"]);
    assert_all(
        "list",
        &[RIVER],
        &["2 3\n1 1 4\n", "2, 3,\n1, 1, 4", "[2,3]\n[1,1,4]", "[2 3; 1 1 4]"],
    );
}

#[test]
fn whole_numbers_in_any_dress() {
    let texts = [
        "2.0 3.0 1.0 1.0 4.0",
        "+2 +3 1.00 10e-1 0.4E+1",
        "2.000\n3.000\n1.000\n1.000\n4.000\n",
        "2.000000000000000000e+00 3.000000000000000000e+00 1 1 4",
    ];
    assert_all("", &[RIVER], &texts);
    assert_all("", &[&[-2, -1, 1, 4]], &["[−2,\u{a0}−1,\u{a0}1,\u{a0}4]", "-2\u{a0}-1\u{a0}1 4"]);
    let extremes = "-9223372036854775808 9007199254740993.0 9.223372036854775807e18";
    assert_all("", &[&[i64::MIN, 9_007_199_254_740_993, i64::MAX]], &[extremes]);
}

#[test]
fn commas_that_can_only_separate() {
    let texts = ["2,1,500,400", "[2,1,\n 500,400]", "[  2   1 500 400]", "2, 1, 500, 400"];
    assert_all("", &[&[2, 1, 500, 400]], &texts);
}

#[test]
fn utf_16_of_either_order() {
    let units = || "\u{feff}Étape\r\n2 3 1 1 4\r\n".encode_utf16();
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text: Vec<_> = units().flat_map(bytes).collect();
        assert_eq!(rivers(&text[..], &reading("")), Ok(vec![RIVER.to_vec()]));
    }
}

#[test]
fn columns_of_tables() {
    let texts = [
        "Name;Reach\nstone 0;0\nstone 1;1\nstone 2;3\n",
        ",reach\n0,0\n1,1\n2,3\n",
        "name\t REACH \tnote\na\t0\t\nb\t1.0\tx, y\n\t\t\nc\t 3 \t",
        "Survey, week 3\r\n\r\n\"name\",\"reach\"\r\n\"a, \"\"b\"\"\nc\",\"0\"\r\nd,1\r\ne,3\r\nf,\r\n",
        "Survey,,\n,,\nid,reach,depth\n#1,0,1.5\n# a comment, here\n#2,1,2\n#3,3,#N/A\n",
        "id;reach;depth\n1;0;1,5\n2;1;2,5\n3;3;0,5\n",
        "id,reach\n1,0\n2,1\n3,3\n4,\u{a0}\n",
        "# id,reach\n1,0\n2,1\n3,3\n",
        &format!("note,reach\na,0\n{},1\nb,3\n", "long ".repeat(100_000)),
    ];
    assert_all("column reach", &[&[0, 1, 3]], &texts);
    assert_all("column 2", &[&[0, 1, 3]], &texts);
    assert_all("column 2026", &[&[0, 1]], &["2025,2026\n7,0\n7,1"]);
    assert_all("column 2", &[&[0, 1, 3]], &["a,0\nb,1\nc,3", ",0\n0,0\n1,1\n2,3\n", ",0\n,1\n,3"]);
    assert_all(
        "column höhe",
        &[&[2, 1, 0]],
        &["HÖHE\n2\n1\n0\n", "Höhe, week 3\nx,Höhe\n,2\n,1\n,0"],
    );
}
