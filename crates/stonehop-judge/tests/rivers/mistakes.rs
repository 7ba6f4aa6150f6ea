use stonehop::Puzzle;
use stonehop_judge::{
    cases::Case,
    mistakes::{catalogue, identify},
};

use crate::{all_cases, faults};

fn named(puzzle: Puzzle, cases: &[Case], solver: impl Fn(&[i64]) -> bool) -> Option<&'static str> {
    let observed = cases.iter().map(|case| (&case.river[..], solver(&case.river)));
    identify(puzzle, observed).map(|mistake| mistake.name)
}

#[test]
fn every_model_fails_its_witness_and_is_told_from_other_mistakes() {
    for puzzle in Puzzle::ALL {
        let all = all_cases(puzzle, 0);
        for mistake in catalogue(puzzle) {
            let answers: Vec<_> = all.iter().map(|case| mistake.answers(&case.river)).collect();
            for (model, witness) in mistake.witnesses().into_iter().enumerate() {
                let witness = Case::new(puzzle, "witness", witness);
                let label = format!("{} model {model}", mistake.name);
                assert_ne!(mistake.answers(&witness.river)[model], witness.expected, "{label}");
                let observed = all.iter().zip(&answers).map(|(c, a)| (&c.river[..], a[model]));
                let found = identify(puzzle, observed).map(|found| found.name);
                assert_eq!(found, Some(mistake.name), "{label}");
            }
        }
    }
}

#[test]
fn solvers_written_apart_from_the_catalogue_are_named() {
    let all = all_cases(Puzzle::Frog, 0);
    for cap in [5, 50, 64, 127, 255, 400, 777, 1_024, 1_500] {
        let capped = |s: &[i64]| faults::table(s, |ks| ks, |_, _, jump| jump <= cap);
        assert_eq!(named(Puzzle::Frog, &all, capped), Some("jump-cap"), "{cap}");
    }
    let by_stone = |s: &[i64]| faults::search(s, [0, 1, -1], |index, _, _| index);
    assert_eq!(named(Puzzle::Frog, &all, by_stone), Some("memo-by-stone"));
    let neighbours = |s: &[i64]| faults::table(s, |ks| ks, |from, to, _| to == from + 1);
    assert_eq!(named(Puzzle::Frog, &all, neighbours), Some("must-visit-all"));
}

#[test]
fn other_faults_and_right_or_constant_answers_get_no_name() {
    let mut misnamed = Vec::new();
    for puzzle in Puzzle::ALL {
        let all = all_cases(puzzle, 0);
        let right = |river: &[i64]| Case::new(puzzle, "", river.to_vec()).expected;
        assert_eq!(named(puzzle, &all, right), None);
        assert_eq!(named(puzzle, &all, |_| true), None);
        assert_eq!(named(puzzle, &all, |_| false), None);
        for (name, solver) in faults::uncatalogued(puzzle) {
            misnamed.extend(named(puzzle, &all, solver).map(|mistake| (name, mistake)));
        }
    }
    assert!(misnamed.is_empty(), "{misnamed:?}");
}

#[test]
fn answers_that_several_mistakes_explain_get_no_name() {
    let observed: [(&[i64], bool); 2] = [(&[0], false), (&[2, 1], true)];
    assert!(identify(Puzzle::Jump, observed).is_none());
}
