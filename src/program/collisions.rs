//! Finds two cases that a program takes for each other, as it does if their keys in a memo collide.
//!
//! Legal files are too short to bring each pair of cases together, so it gets one far longer file.
//! That only points the way: a failure counts once it has been narrowed down to a legal file.
//! A program with arrays of the statement's size fails that file, so look-alikes are also paired.

use std::collections::HashMap;
use std::slice;
use std::time::Duration;

use super::output::Judged;
use super::passed::{Passed, Solved};
use super::trial::Trials;
use crate::model::{Answer, Budget, Input, Layout};

const GROWTH: usize = 4;
/// After a run that took this long beyond its start-up, the file grows no further.
const LONG_ENOUGH: Duration = Duration::from_millis(100);

/// Legal files of cases that it has passed, in which it may take one for another.
pub(super) fn colliding_files(
    trials: &Trials,
    passed: &Passed,
    budget: &Budget,
) -> Vec<Vec<Solved>> {
    let sample = passed.sample();
    let narrowed = first_wrong(trials, &sample, passed, budget)
        .and_then(|wrong| narrowed(trials, &sample, wrong, budget));
    narrowed.into_iter().chain(look_alikes(&sample, &trials.runner.layout)).collect()
}

/// Pairs with different answers that read alike without spaces, as `1 21` and `12 1` do. A key often
/// leaves out a list's length, so one file compares whole cases, and another their last lines.
fn look_alikes(sample: &[Solved], layout: &Layout) -> Vec<Vec<Solved>> {
    let texts = Vec::from_iter(sample.iter().map(|case| layout.write(slice::from_ref(&case.0))));
    let file = |lines: usize| {
        let (mut first_with, mut pairs) = (HashMap::new(), Vec::new());
        for (case, text) in sample.iter().zip(&texts) {
            let lines = Vec::from_iter(text.lines().rev().take(lines));
            let key: String = lines.into_iter().rev().flat_map(str::split_whitespace).collect();
            let first = *first_with.entry(key).or_insert(case);
            if first.1 != case.1 {
                pairs.extend([first.clone(), case.clone()]);
            }
        }
        pairs.truncate(layout.fitting(pairs.iter().map(|case| &case.0)));
        pairs
    };
    [usize::MAX, 1].map(file).into_iter().filter(|file| !file.is_empty()).collect()
}

/// The case at `wrong` behind as few of those before it as still mislead, if that is a legal file.
fn narrowed(
    trials: &Trials,
    sample: &[Solved],
    wrong: usize,
    budget: &Budget,
) -> Option<Vec<Solved>> {
    let (mut earlier, rest) = sample.split_at(wrong);
    let after = |earlier: &[Solved]| [earlier, &rest[..1]].concat();
    let misleads = |earlier: &&[Solved]| {
        let ran = run(trials, &after(earlier), budget);
        ran.verdicts.is_ok_and(|got| got[earlier.len()].fails(rest[0].1))
    };
    while earlier.len() > 1
        && let Some(half) = earlier.chunks(earlier.len().div_ceil(2)).find(misleads)
    {
        earlier = half;
    }
    let file = after(earlier);
    (trials.runner.layout.fitting(file.iter().map(|case| &case.0)) == file.len()).then_some(file)
}

/// Runs ever longer starts of the sample. A fault ends that, since the file is not legal.
fn first_wrong(
    trials: &Trials,
    sample: &[Solved],
    passed: &Passed,
    budget: &Budget,
) -> Option<usize> {
    let expected = Vec::from_iter(sample.iter().map(|case| case.1));
    let mut len = trials.runner.layout.batch().min(sample.len() / 2).max(1);
    while len < sample.len() && !budget.is_late() {
        len = sample.len().min(len * GROWTH);
        let ran = run(trials, &sample[..len], budget);
        if ran.verdicts.is_err() {
            return None;
        }
        let wrong = ran.first_failure(&expected[..len]);
        if wrong.is_some() || ran.run.took > passed.start_up() + LONG_ENOUGH {
            return wrong;
        }
    }
    None
}

fn run(trials: &Trials, file: &[Solved], budget: &Budget) -> Judged {
    let (cases, expected): (Vec<Input>, Vec<Answer>) = file.iter().cloned().unzip();
    trials.quickest(&cases, &expected, budget).0
}
