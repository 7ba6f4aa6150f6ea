//! Every form of a lesson is well formed, true to its river, and bounded.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use roxmltree::Document;
use serde_json::Value;
use stonehop::{
    Method,
    Puzzle::{self, Frog, Jump},
};
use stonehop_draw::{Lesson, summary};

fn lesson(puzzle: Puzzle, river: &[i64]) -> Lesson<'_> {
    let mut lesson = Lesson::new(puzzle, river);
    lesson.options.max_steps = 3000;
    lesson
}

fn each_method(puzzle: Puzzle, river: &[i64]) -> impl Iterator<Item = Lesson<'_>> {
    puzzle.methods().iter().filter(|&&method| method != Method::Fast).map(move |&method| {
        let mut lesson = lesson(puzzle, river);
        lesson.method = Some(method);
        lesson
    })
}

fn texts(svg: &str, class: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let nodes = document.descendants().filter(|node| node.attribute("class") == Some(class));
    nodes.filter_map(|node| node.text().map(String::from)).collect()
}

/// The class and the middle of each stone on the river, which is the first group of a picture.
fn stones(svg: &str) -> Vec<(String, f64)> {
    let document = Document::parse(svg).unwrap();
    let river = document.descendants().find(|node| node.has_tag_name("g")).unwrap();
    let stone = |node: roxmltree::Node| {
        let number = |name| node.attribute(name).unwrap().parse::<f64>().unwrap();
        (node.attribute("class").unwrap().to_owned(), number("x") + number("width") / 2.0)
    };
    river.children().filter(|node| node.has_tag_name("rect")).skip(1).map(stone).collect()
}

fn page_data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// Makes every form, and checks what holds of them all.
fn check(puzzle: Puzzle, river: &[i64], width: usize) {
    let svg = lesson(puzzle, river).svg().unwrap();
    assert!(stones(&svg).is_sorted_by(|a, b| a.1 + 15.0 < b.1), "stones collide");
    assert!(svg.len() < 40_000 && !svg.contains("NaN") && !svg.contains(" id="));

    for lesson in each_method(puzzle, river) {
        let explanation = lesson.text(width, false).unwrap();
        assert!(explanation.text.lines().count() < 250);
        if explanation.gave_up.is_none() {
            for line in explanation.text.rsplit("\n\n").take(3).flat_map(str::lines) {
                let is_route = line.starts_with("stones") || line.starts_with("jumps");
                assert!(is_route || line.chars().count() <= width, "{width}: {line}");
            }
        }
    }

    let page = lesson(puzzle, river).page().unwrap();
    assert!(page.len() < 1_000_000);
    let data = page_data(&page);
    let spots = data["river"]["spots"].as_array().unwrap().iter();
    let spots: std::collections::HashSet<_> = spots.map(|spot| &spot[0]).collect();
    for method in data["methods"].as_array().unwrap() {
        for frame in method["frames"].as_array().unwrap() {
            let ends = frame["arcs"].as_array().unwrap().iter().flat_map(|arc| [&arc[0], &arc[1]]);
            assert!(ends.chain([&frame["frog"]]).all(|place| spots.contains(place)), "{frame}");
            assert!(frame["step"].is_null() || frame["line"].is_u64(), "no line is lit: {frame}");
        }
    }
}

fn frog_river() -> impl Strategy<Value = Vec<i64>> {
    let start = prop_oneof![-20..20i64, Just(i64::MIN), Just(i64::MAX - 60), any::<i64>()];
    let gap = prop_oneof![30 => Just(1), 15 => 0..4i64, 1 => 0..2000i64, 1 => 0..i64::MAX];
    (start, vec(gap, 0..70)).prop_map(|(start, gaps)| {
        let later = gaps.into_iter().scan(start, |at, gap| {
            *at = at.saturating_add(gap);
            Some(*at)
        });
        [start].into_iter().chain(later).collect()
    })
}

fn jump_river() -> impl Strategy<Value = Vec<i64>> {
    vec(prop_oneof![60 => 0..5i64, 1 => 0..100_000i64, 1 => Just(i64::MAX)], 1..70)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_frog_river_can_be_explained(river in frog_river(), width in 40..140usize) {
        check(Frog, &river, width);
    }

    #[test]
    fn any_jump_river_can_be_explained(river in jump_river(), width in 40..140usize) {
        check(Jump, &river, width);
    }

    #[test]
    fn exactly_the_unreachable_stones_are_faded(mask: u32) {
        let river: Vec<i64> = (0..32).filter(|&at| (mask | 0b1011) >> at & 1 == 1).collect();
        let faded = stones(&lesson(Frog, &river).svg()?).into_iter().map(|it| it.0 == "unreachable");
        let by_table = |len| Frog.solve_by(Method::Table, &river[..len], &Default::default());
        let unreachable = (1..=river.len()).map(|len| !by_table(len).unwrap().crossable());
        prop_assert_eq!(Vec::from_iter(faded), Vec::from_iter(unreachable));
    }
}

#[test]
fn a_million_stones_give_a_short_excerpt() {
    let ones = vec![1; 1_000_000];
    let blocked: Vec<i64> = (0..20).chain(1000..1_000_980).collect();
    for (puzzle, river) in [(Jump, &ones), (Frog, &blocked)] {
        check(puzzle, river, 80);
        assert!(lesson(puzzle, river).svg().unwrap().contains(" of 1,000,000 stones: the start"));
    }
    let json = Lesson::new(Jump, &ones).json().unwrap().text;
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&json["step_count"], &json["steps_omitted"]), (&999_999.into(), &998_999.into()));
    assert_eq!(json["steps"][999]["farthest"], 999_999);
}

#[test]
fn a_tree_accounts_for_every_step() {
    for stones in [8, 11, 14, 30] {
        let river: Vec<i64> = (0..stones).chain([500]).collect();
        let mut lesson = lesson(Frog, &river);
        lesson.method = Some(Method::Backtrack);
        let text = lesson.text(80, false).unwrap().text;
        let shown = text.lines().filter(|line| line.contains(['├', '└'])).count() as u64;
        let left_out = text.lines().filter_map(|line| line.strip_suffix(" steps left out …"));
        let left_out: u64 =
            left_out.map(|n| n.replace(['…', ' ', ','], "").parse::<u64>().unwrap()).sum();
        let trace = Frog.trace(Method::Backtrack, &river, 0, &lesson.options).unwrap();
        assert_eq!(shown + left_out, trace.step_count);
    }
}

#[test]
fn an_excerpt_of_the_frog_table_has_only_whole_rows() {
    let river: Vec<i64> = (0..60).collect();
    let mut lesson = lesson(Frog, &river);
    lesson.method = Some(Method::Table);
    for max_steps in [700, 1100, 3000] {
        lesson.options.max_steps = max_steps;
        let text = lesson.text(80, false).unwrap().text;
        assert!(text.contains("left out"));
        let rows = text.split("\n\n").nth(1).unwrap().lines().skip(2);
        for row in rows.filter(|row| !row.contains("left out")) {
            let cells: Vec<_> =
                row.split("  ").map(str::trim).filter(|it| !it.is_empty()).collect();
            // Where every position is a stone, k lands from k(k+1)/2 on.
            let stone: i64 = cells[0].parse().unwrap();
            let longest = (1..).take_while(|k| k * (k + 1) / 2 <= stone).last().unwrap();
            assert!(cells[1].starts_with('1') && cells[1].ends_with(&longest.to_string()), "{row}");
        }
    }
}

#[test]
fn a_picture_is_to_scale_and_labels_each_jump() {
    let river = [-3, -2, 0, 3, 4, 7];
    let svg = lesson(Frog, &river).svg().unwrap();
    let xs: Vec<f64> = stones(&svg).into_iter().map(|stone| stone.1).collect();
    assert_eq!(xs, river.map(|at| xs[0] + (at + 3) as f64 * (xs[1] - xs[0])));
    assert_eq!(texts(&svg, "jump-length"), ["1", "2", "3", "4"]);
}

#[test]
fn a_no_shows_its_misses_and_shortens_very_wide_water() {
    let svg = lesson(Frog, &[0, 1, 3, 6, 1_000_000]).svg().unwrap();
    assert_eq!(texts(&svg, "miss-length"), ["2", "3", "4"]);
    assert!(svg.contains("Very wide water is shortened"));
}

#[test]
fn a_title_stays_text() {
    let mut lesson = lesson(Frog, &[0, 1]);
    lesson.title = Some("</title><b>\"a\" & 'b'\u{1}\u{ffff}");
    let svg = lesson.svg().unwrap();
    let document = Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("</title><b>\"a\" & 'b'  "));
    assert!(![svg.clone(), lesson.page().unwrap()].iter().any(|it| it.contains("<b>")));
}

#[test]
fn an_inline_page_is_one_element_that_holds_the_page() {
    let lesson = lesson(Jump, &[2, 3, 1, 1, 4]);
    // XML would read a line break in an attribute as a space.
    let inline = lesson.inline_page().unwrap().replace('\n', "&#10;");
    let document = Document::parse(&inline).unwrap();
    assert!(!document.root_element().has_children());
    assert_eq!(document.root_element().attribute("srcdoc"), Some(&*lesson.page().unwrap()));
}

#[test]
fn a_long_route_loses_its_middle() {
    let answer = stonehop::jump::solve(&[1; 1000]).unwrap();
    let text = summary(Jump, &answer, 40);
    assert!(
        text.ends_with(
            "stones  0 → 1 → 2 → … → 997 → 998 → 999\njumps     1   1             1     1\n"
        ),
        "{text}"
    );
}

#[test]
fn styles_come_only_when_asked_for() {
    let lesson = lesson(Frog, &[0, 1, 4]);
    assert!(lesson.text(80, true).unwrap().text.contains('\x1b'));
    assert!(!lesson.text(80, false).unwrap().text.contains('\x1b'));
}
