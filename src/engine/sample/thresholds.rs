//! Finds places where the expected answer changes, by bisection.
//!
//! Rounding, or `<` for `<=`, moves such a threshold by so little that no random draw falls between
//! the old place and the new.

use std::collections::HashMap;

use crate::judge::Judge;
use crate::model::{Answer, Budget, Input, Point};
use crate::problem::Space;

const BRACKETS: usize = 32;

/// Two cases that differ in one parameter.
#[derive(Clone, Copy)]
struct Bracket {
    parameter: usize,
    low: Point,
    high: Point,
}

impl Bracket {
    fn middle(&self) -> Point {
        let at = self.parameter;
        self.low.with(at, self.low[at].midpoint(self.high[at]))
    }
}

/// The two sides of some thresholds that lie between these draws of integers.
///
/// The searches go in step, since a reference may have a program to start for each question. One
/// that meets an illegal or unanswered case is given up.
pub(super) fn both_sides(
    judge: &Judge<'_>,
    space: &Space,
    draws: &[Input],
    budget: &Budget,
) -> Vec<Input> {
    if judge.problem.has_lists() {
        return Vec::new();
    }
    let mut brackets = brackets(space, draws);
    let (mut known, mut sides) = (HashMap::<Point, Answer>::new(), Vec::new());
    while !brackets.is_empty() && !budget.is_spent() {
        let needed = brackets.iter().flat_map(|it| [it.low, it.middle(), it.high]);
        let new = needed.filter(|point| !known.contains_key(point)).map(Input::from).collect();
        known.extend(expected(judge, &space.legal_among(new, budget), budget));
        brackets.retain_mut(|bracket| {
            let middle = bracket.middle();
            match [bracket.low, middle, bracket.high].map(|point| known.get(&point)) {
                [Some(low), Some(_), Some(high)] if middle == bracket.low => {
                    if low != high {
                        sides.extend([bracket.low, bracket.high].map(Input::from));
                    }
                    return false;
                }
                // The upper half comes first, since rounding does more harm to larger numbers.
                [_, Some(here), Some(high)] if here != high => bracket.low = middle,
                [Some(low), Some(here), _] if low != here => bracket.high = middle,
                _ => return false,
            }
            true
        });
    }
    sides
}

/// Each goes from one draw to the value that another has in one parameter.
fn brackets(space: &Space, draws: &[Input]) -> Vec<Bracket> {
    // Draws may come in ascending order, so these are taken from all over them.
    let spread = draws.iter().step_by(draws.len().div_ceil(BRACKETS).max(1));
    let pairs = spread.clone().zip(spread.rev());
    let bracket = |(at, (one, other)): (usize, (&Input, &Input))| {
        let (one, parameter) = (one.point(), at % space.over.parameters());
        let values = space.values(parameter, &one[..parameter]);
        let moved =
            one.with(parameter, other.point()[parameter].clamp(*values.start(), *values.end()));
        Bracket { parameter, low: one.min(moved), high: one.max(moved) }
    };
    pairs.enumerate().map(bracket).collect()
}

fn expected(judge: &Judge<'_>, inputs: &[Input], budget: &Budget) -> Vec<(Point, Answer)> {
    // These answers only steer the search, so the slow rules need not confirm a solution's.
    let answers = match judge.references().solution() {
        Some(solution) => solution.answers(inputs, budget),
        None => judge.references().answer_list(inputs, budget).0,
    };
    inputs.iter().map(Input::point).zip(answers).filter(|(_, answer)| answer.is_result()).collect()
}
