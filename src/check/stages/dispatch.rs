//! The function that runs each stage.

use super::checker::Checker;
use super::{
    annotate, cross_check, essentials, examine, function, judges_files, prove, sample, successors,
    suspicions, sweep,
};
use crate::check::record::{Entry, Record};
use crate::check::schedule::Stage;
use crate::model::Budget;
use crate::support::Result;

pub(in crate::check) fn run(
    stage: Stage,
    checker: &Checker<'_>,
    record: &Record,
    budget: &Budget,
) -> Result<Entry> {
    Ok(match stage {
        Stage::ProveReference => {
            // Its result is kept for later checks, so it must not depend on this one's time.
            checker.game.oracle.prove_reference(checker.game, &checker.request.budget)?;
            checker.empty_entry()
        }
        Stage::Replay => judges_files::replay(checker, budget),
        Stage::Prove => prove::run(checker, budget)?,
        Stage::CrossCheck => cross_check::run(checker, record, budget),
        Stage::Suspicions => suspicions::run(checker, record, budget),
        Stage::Essentials => essentials::run_inputs(checker, record, budget),
        Stage::FullFiles => essentials::run_full_files(checker, record, budget),
        Stage::Sweep => sweep::run(checker, budget),
        Stage::ProveFunction => function::run(checker, budget),
        Stage::Sample => sample::search(checker, record, budget),
        Stage::Prolong => sample::prolong(checker, record, budget),
        Stage::Climb => sample::climb(checker, record, budget),
        Stage::Shrink => sample::shrink(checker, record, budget),
        Stage::WalkLandmarks => sample::walk_landmarks(checker, record, budget),
        Stage::Successors => successors::run(checker, budget),
        Stage::SlowestFile => essentials::run_slowest_file(checker, budget),
        Stage::JudgesFiles => judges_files::run(checker, record, budget),
        Stage::Examine => examine::run(checker, record, budget),
        Stage::Annotate => annotate::run(checker, record),
    })
}
