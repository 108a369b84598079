//! The few inputs on which a proof, and the solution that it rests on, are tried.

use std::time::Duration;

use super::checker::Checker;
use crate::engine::search::spot_checks;
use crate::model::{Budget, Input};
use crate::problem::Space;

const SMALLEST_LISTS: usize = 48;
const SHORT_CLASSES: usize = 4;
const LISTS_OF_A_CLASS: usize = 16;
const SMALLEST_FOR_THE_SOLUTION: usize = 500;
/// Of the check's time.
const SHARE_FOR_THE_SOLUTION: f64 = 0.1;
/// What rules that search may spend on one.
pub(super) const TIME_FOR_A_LIST: Duration = Duration::from_millis(10);

/// Inputs of every kind. Once a proof has found what `--first` asks for, fewer will do.
pub(super) fn spots(space: &Space, seed: u64, are_few: bool, budget: &Budget) -> Vec<Input> {
    if space.schema.has_lists() {
        return short_lists(space, seed, budget);
    }
    spot_checks(space, seed, budget).into_iter().step_by(if are_few { 4 } else { 1 }).collect()
}

fn short_lists(space: &Space, seed: u64, budget: &Budget) -> Vec<Input> {
    let (mut inputs, mut generator) =
        (space.smallest(SMALLEST_LISTS, budget), space.generator(seed));
    for class in space.size_classes().into_iter().take(SHORT_CLASSES) {
        inputs.extend(generator.sized(class, LISTS_OF_A_CLASS, budget));
    }
    inputs
}

/// Holds the solution that a proof rests on to the rules, on lists that those can solve.
pub(super) fn fault_of_the_solution(
    checker: &Checker<'_>,
    space: &Space,
    budget: &Budget,
) -> Option<String> {
    checker.judge.programs().next()?;
    let budget = &budget
        .at_most(checker.request.time.mul_f64(SHARE_FOR_THE_SOLUTION))
        .per_case(TIME_FOR_A_LIST);
    let mut generator = space.generator(checker.request.seed);
    let classes = Vec::from_iter(space.size_classes().into_iter().take(SHORT_CLASSES));
    let mut inputs = space.smallest(SMALLEST_FOR_THE_SOLUTION, budget);
    for &class in classes.iter().cycle().take_while(|_| !budget.is_spent()) {
        if let (_, Some(failure)) = checker.judge.references().answer_list(&inputs, budget) {
            return Some(failure.describe(checker.game, &budget.without_deadline()));
        }
        inputs = generator.sized(class, LISTS_OF_A_CLASS, budget);
    }
    None
}
