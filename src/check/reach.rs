//! Says how far the rules reached, and what rests on a solution instead.

use crate::catalog::Game;
use crate::judge::{Findings, Judge};
use crate::model::Domain;
use crate::problem::Origin;
use crate::support::number::counted;

pub(super) fn notes(
    game: &Game,
    judge: &Judge<'_>,
    findings: &Findings,
    over: &Domain,
) -> Vec<String> {
    let reach = &findings.reach;
    let inputs = |count: u128| counted(count, "input");
    let mut notes = Vec::new();
    if let Some(solution) = judge.references().solution().filter(|_| reach.on_trust > 0) {
        let held = inputs(findings.compared.saturating_sub(reach.on_trust));
        notes.push(format!(
            "the verdicts of {} past the rules' reach rest on {}, which matched the rules on {held}",
            inputs(reach.on_trust),
            solution.solver.name(),
        ));
    }
    if reach.unreached > 0 {
        let remedy = match game.oracle.references.solution() {
            Some(_) if judge.references().solution().is_none() => {
                "; the game's `solution` is no evidence for itself"
            }
            None if judge.problem.origin == Origin::File => {
                "; a `solution` in the game file would judge such inputs"
            }
            _ => "",
        };
        let left_out = inputs(reach.unreached);
        notes.push(format!(
            "the rules do not reach all of {}: {left_out} tried and left out{remedy}",
            judge.problem.show_domain(over)
        ));
    }
    notes
}

/// Where the rules fell short, the evidence speaks only of values up to the largest that were judged.
/// Gives that domain, and how many of its smallest cases are settled.
pub(super) fn narrowed(findings: &Findings, over: Domain, settled: u128) -> (Domain, u128) {
    let mut reach = findings.reach.clone();
    let last = settled.checked_sub(1).map(|rank| over.case(rank));
    last.into_iter().for_each(|last| reach.extend_to(last));
    let Some(furthest) = reach.furthest.filter(|_| reach.unreached > 0) else {
        return (over, settled);
    };
    let narrow = Domain::between(over.low(), over.clamp(&furthest));
    (narrow, last.map_or(0, |last| narrow.rank(&last) + 1))
}
