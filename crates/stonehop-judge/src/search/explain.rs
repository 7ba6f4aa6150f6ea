//! Explains a failure: shrinks its river, and says what kind of fault causes it.

use std::{mem, time::Duration};

use super::{
    plan::Plan,
    prober::{Cause, Failure, Prober},
};
use crate::{
    Case, Outcome, Problem, Question, Report, Stop, Value, cases, listing, mistakes, report::Stage,
    shrink,
};

/// The CPU time that shrinking may use.
const SHRINK_TIME: Duration = Duration::from_secs(3);
/// What it is taken to cost to start a new process.
const RESTART_TIME: Duration = Duration::from_millis(40);
/// How long a slow solution is watched for what it prints.
const GLIMPSE: Duration = Duration::from_millis(200);
/// Of longer output, this many lines are kept from each end.
const KEPT_OUTPUT_LINES: usize = 15;
/// How many rivers are run again, in another order, to look for leaked state.
const REORDERED: usize = 100;
/// How many rivers of a stage a program gets for its diagnosis.
const SURVEYED_BY_PROGRAMS: usize = 50;

/// Fills in the report of a solution that failed in `stage`.
pub(super) fn explain(
    mut failure: Failure,
    stage: Stage,
    plan: &Plan,
    prober: &mut Prober,
    report: &mut Report,
) -> Result<(), Stop> {
    if matches!(failure.cause, Cause::Leak(_)) && !is_repeatable(plan, prober)? {
        failure.cause = Cause::Chance;
    }
    let is_slow = matches!(failure.outcome, Outcome::TimedOut { .. });
    let mut smaller = plan.small.iter().take_while(|small| small.river != failure.case.river);
    let is_smallest = stage == Stage::Small && smaller.all(|small| prober.has_passed(small));
    if failure.cause == Cause::River && !is_slow && !is_smallest {
        failure = shrunk(failure, plan.problem, prober)?;
    }
    let river = &failure.case.river;
    let mut shorter = plan.small.iter().filter(|case| case.river.len() < river.len());
    report.minimal = failure.cause == Cause::River
        && cases::is_minimal(plan.problem.puzzle, river)
        && shorter.all(|case| prober.has_passed(case));
    report.fail(failure.case.clone(), &failure.outcome, prober.time_limit);
    if !matches!(failure.cause, Cause::Leak(_) | Cause::Chance) {
        let allowance = if is_slow { GLIMPSE } else { prober.time_limit };
        prober.restart();
        report.output =
            listing::shortened_output(&prober.runner.watch(river, allowance)?.1, KEPT_OUTPUT_LINES);
    }

    let limit = prober.time_limit.as_secs_f64();
    let stopped_early = format!(
        "It was stopped early: at the rate that its time grows, this river would take more than \
         {limit} s."
    );
    match failure.cause {
        Cause::Leak(after) => {
            report.after = after.into_iter().map(|case| case.river).collect();
            report.mistake = Some(&mistakes::LEAKED_STATE);
        }
        Cause::Exponential => {
            (report.mistake, report.message) = (Some(&mistakes::NO_MEMO), Some(stopped_early));
        }
        Cause::Projected => report.message = Some(stopped_early),
        Cause::Overhead(time) => {
            report.message = Some(format!(
                "Every call takes about {:.0} s, even on the smallest rivers, and hundreds are needed.",
                time.as_secs_f64()
            ));
        }
        Cause::Chance => report.notes.push(
            "It does not fail this way every time: its answers depend on chance or on the clock."
                .into(),
        ),
        // A model that is stuck on a short river may loop, but no model is slow on a long one.
        Cause::River if is_slow && (stage == Stage::Limits || !plan.problem.question.counts()) => {}
        Cause::River => diagnose(stage, plan, prober, report)?,
    }
    report.cases = prober.seen().count();
    Ok(())
}

/// Whether two new processes return the same on the same rivers. A solution that answers at random
/// can look like one that leaks state.
fn is_repeatable(plan: &Plan, prober: &mut Prober) -> Result<bool, Stop> {
    let cases = &plan.small[..REORDERED];
    Ok(fresh_values(cases, prober)? == fresh_values(cases, prober)?)
}

fn fresh_values(cases: &[Case], prober: &mut Prober) -> Result<Vec<Option<Value>>, Stop> {
    prober.restart();
    let trials = prober.run(cases, GLIMPSE)?;
    Ok(trials.iter().map(|trial| trial.outcome.value().cloned()).collect())
}

/// A smaller river that fails in the same way, also in a new process.
fn shrunk(failure: Failure, problem: Problem, prober: &mut Prober) -> Result<Failure, Stop> {
    let way = |outcome: &Outcome| {
        (mem::discriminant(outcome), outcome.answer(problem.question).is_some())
    };
    let mut spent = Duration::ZERO;
    let smaller = shrink::shrink(problem, failure.case.clone(), |batch| {
        if spent > SHRINK_TIME {
            return Ok(None);
        }
        let mut fails = false;
        let found = prober.find(batch, SHRINK_TIME / 3, |case, trial| {
            spent += trial.time + if trial.ends_process { RESTART_TIME } else { Duration::ZERO };
            fails = !trial.outcome.is_right(case) && way(&trial.outcome) == way(&failure.outcome);
            fails || spent > SHRINK_TIME
        })?;
        Ok::<_, Stop>(found.filter(|_| fails).map(|(index, ..)| index))
    })?;
    if smaller == failure.case {
        return Ok(failure);
    }
    let outcome = prober.alone(&smaller, prober.time_limit)?.outcome;
    Ok(match outcome.is_failure(&smaller) {
        true => Failure { case: smaller, outcome, ..failure },
        false => failure,
    })
}

/// Runs the rest of the rivers, since one failure fits many mistakes, and says what fits them all.
fn diagnose(
    failed: Stage,
    plan: &Plan,
    prober: &mut Prober,
    report: &mut Report,
) -> Result<(), Stop> {
    let stages = if failed == Stage::Limits { &Stage::ALL[..] } else { &Stage::ALL[..2] };
    // A program starts anew for each river, so it gets only the first, which hold the witnesses.
    let is_whole = prober.runner.is_batched() || failed == Stage::Limits;
    let most = if is_whole { usize::MAX } else { SURVEYED_BY_PROGRAMS };
    let rest: Vec<_> =
        stages.iter().flat_map(|&stage| plan.cases(stage).into_iter().take(most)).collect();
    prober.survey(&rest, plan.overhead)?;
    let mut seen: Vec<_> =
        prober.seen().map(|(case, trial)| (case.clone(), trial.outcome.clone())).collect();
    seen.sort_by_cached_key(|(case, _)| (cases::size(&case.river), case.river.clone()));
    // A long river that is cut short by the survey says nothing about the answer.
    seen.retain(|(case, outcome)| match outcome {
        Outcome::TimedOut { .. } => case.river.len() < 20,
        _ => !outcome.is_untried(),
    });
    let observed: Vec<_> = seen.iter().map(|(case, outcome)| (case, outcome)).collect();

    if let Some(advice) = other_question(plan.problem, &observed) {
        report.notes.push(advice.into());
    } else if prober.runner.is_batched() && leaks(&seen, prober)? {
        report.mistake = Some(&mistakes::LEAKED_STATE);
        report.notes.push("It has a second fault: the river above fails even as the first.".into());
    } else {
        report.mistake = mistakes::identify(plan.problem, &observed);
        if report.mistake.is_none() {
            report.notes.extend(mistakes::facts(plan.problem, &observed));
        }
    }
    Ok(())
}

/// The advice for a solution that answers the puzzle's other question.
fn other_question(problem: Problem, observed: &[mistakes::Observation]) -> Option<&'static str> {
    let (question, advice) = match problem.question {
        Question::Cross => (
            Question::FEWEST,
            "It counts jumps, as LeetCode 45 asks. To check it for that, add --fewest. Otherwise, \
             return true or false.",
        ),
        Question::Fewest { .. } => (
            Question::Cross,
            "It answers true or false. To check it for that, leave out --fewest. Otherwise, return \
             the number of jumps.",
        ),
    };
    // Counts of 0 and 1 pass for false and true.
    let telling = observed.iter().filter_map(|(case, outcome)| {
        let case = Problem { question, ..problem }.case(case.kind, case.river.clone())?;
        Some((case, *outcome)).filter(|_| outcome.answer(problem.question).is_none())
    });
    let rights: Vec<_> = telling.take(500).map(|(case, outcome)| outcome.is_right(&case)).collect();
    let right = rights.iter().filter(|&&is_right| is_right).count();
    (right > 10 && 2 * right > rights.len()).then_some(advice)
}

/// Whether what it returns for a river depends on the rivers before, and not on chance.
fn leaks(seen: &[(Case, Outcome)], prober: &mut Prober) -> Result<bool, Stop> {
    let is_cheap = |(case, _): &&(Case, Outcome)| {
        prober.latest(case).is_some_and(|trial| !trial.ends_process && case.river.len() < 20)
    };
    let cheap: Vec<_> = seen.iter().filter(is_cheap).collect();
    let (cases, before): (Vec<_>, Vec<_>) = cheap
        .iter()
        .copied()
        .rev()
        .step_by(cheap.len().div_ceil(REORDERED).max(1))
        .cloned()
        .unzip();
    if cases.is_empty() {
        return Ok(false);
    }
    let first = fresh_values(&cases, prober)?;
    let differs = first.iter().zip(&before).any(|(now, then)| now.as_ref() != then.value());
    Ok(differs && first.len() == cases.len() && fresh_values(&cases, prober)? == first)
}
