//! Runs every case.

use super::advance::{NumberedCases, advance};
use super::checker::Checker;
use crate::check::record::Entry;
use crate::engine::cover::Pace;
use crate::engine::sweep::sweep;
use crate::engine::vectorised::vectorised;
use crate::judge::{Candidate, Evidence, Findings};
use crate::model::Budget;

pub(super) fn run(checker: &Checker<'_>, budget: &Budget) -> Entry {
    let (game, space) = (checker.game, checker.runnable());
    let cases = space.numbering(u128::MAX).expect("a sweep is scheduled only if it has numbers");
    let own = &checker.judge.candidates;
    let quicker: Vec<_> = own.iter().map(|it| vectorised(it, game, cases.count())).collect();
    let candidates: Vec<&Candidate<'_>> =
        quicker.iter().zip(own).map(|(quicker, own)| quicker.as_ref().unwrap_or(own)).collect();
    let judge = game.judge(&candidates);
    let work =
        &|numbers, keep_going: &dyn Fn() -> bool, findings: &mut Findings, budget: &Budget| {
            sweep(&judge, &cases, numbers, keep_going, findings, budget)
        };
    let (over, total, pace) = (space.over, cases.count(), Pace::of(&judge));
    let pass = NumberedCases { evidence: Evidence::Exhausted, over, total, work, pace };
    let mut entry = advance(checker, pass, budget);
    entry.notes.extend(quicker.iter().flatten().flat_map(|it| it.notes.iter().cloned()));
    entry
}
