//! Tells whether C or C++ leans on the 64 bits that `long` has on Linux, and lacks on Windows.

use crate::ir::Scratch;
use crate::model::{Answer, Biases, Budget, CompilerFacts, Domain, Framing, Input, Layout, Source};
use crate::problem::Problem;
use crate::source::Formula;
use crate::source::outline::Outline;

const SMALLEST_CASES: u128 = 1000;
/// For all the cases that are compared.
const MOST_ITERATIONS: u64 = 1 << 21;

/// `source` is its text, if that may be read.
pub(super) fn note(
    outline: &Outline,
    source: Option<&Source>,
    problem: &Problem,
    budget: &Budget,
) -> Option<String> {
    if !outline.has_plain_long() {
        return None;
    }
    let windows = "on judges that run Windows, such as Codeforces, it has 32 bits";
    match source.and_then(|source| differences(source, problem, budget)) {
        None => Some(format!("it may need a 64-bit `long`: {windows}")),
        Some(inputs) => inputs.into_iter().min().map(|input| {
            let input = problem.show_input(&input);
            format!("it needs a 64-bit `long`, as at {input}: {windows}")
        }),
    }
}

/// Of a few legal inputs, those on which the width matters. Nothing if that cannot be told.
fn differences(source: &Source, problem: &Problem, budget: &Budget) -> Option<Vec<Input>> {
    if problem.has_lists() {
        return None;
    }
    let facts = CompilerFacts { has_narrow_long: true, ..source.text.facts().clone() };
    let narrowed = Source { text: source.text.with_facts(facts), ..source.clone() };
    let formulas = [read(source, problem, budget)?, read(&narrowed, problem, budget)?];
    let inputs =
        problem.judges_space().legal_among(trials(&problem.judge_limits, &problem.biases), budget);
    let (mut scratch, mut left, mut differing) = (Scratch::default(), MOST_ITERATIONS, Vec::new());
    for input in inputs {
        let [wide, narrow] = formulas.each_ref().map(|formula| {
            let answer = formula.ssa().answer_within(left, input.integers(), &mut scratch);
            left = left.saturating_sub(scratch.iterations);
            answer
        });
        if wide != narrow {
            differing.push(input);
        } else if wide == Answer::Unanswered && differing.is_empty() {
            return None;
        }
    }
    Some(differing)
}

fn read(source: &Source, problem: &Problem, budget: &Budget) -> Option<Formula> {
    let framing =
        if problem.layout.is_counted() { Framing::Counted { most: 1 } } else { Framing::Single };
    let layout = Layout { framing, ..problem.layout.clone() };
    let layout =
        Some(&layout).filter(|_| source.function.as_deref() == Some(Source::WHOLE_PROGRAM));
    Formula::read_one_case(source, problem, None, layout, budget).ok()
}

/// The smallest cases, and those from the limits down by halves, in each parameter and in all.
fn trials(limits: &Domain, biases: &Biases) -> Vec<Input> {
    let mut inputs: Vec<Input> = biases.corner(limits, SMALLEST_CASES).inputs().collect();
    let high = limits.high();
    for (shift, less) in (0..64).rev().flat_map(|shift| (0..8).map(move |less| (shift, less))) {
        for only in (0..high.len()).map(Some).chain([None]) {
            let lowered = |(at, &value): (usize, &u64)| {
                let is_lowered = only.is_none_or(|only| only == at);
                let lower = (biases[at].value(value) >> shift) - less;
                if is_lowered { biases[at].nearest(lower) } else { value }
            };
            inputs.push(limits.clamp(&Vec::from_iter(high.iter().enumerate().map(lowered))).into());
        }
    }
    inputs.sort();
    inputs.dedup();
    inputs
}
