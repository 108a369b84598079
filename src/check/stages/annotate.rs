//! Says in notes how far the references and the candidates reached, and where the check stopped.

use super::checker::Checker;
use crate::check::conclude::conclude;
use crate::check::record::{Coverage, Doubt, Entry, Record};
use crate::check::schedule::Stage;
use crate::engine::Stop;
use crate::judge::{Evidence, Findings};
use crate::problem::Origin;
use crate::support::number::counted;

pub(super) fn run(checker: &Checker<'_>, record: &Record) -> Entry {
    let outcome = conclude(record);

    let mut notes = if outcome.is_a_proof_on_lists() {
        Vec::new()
    } else {
        on_the_rules(checker, &outcome.findings)
    };
    notes.extend(on_reach(checker, outcome.argument.is_some()));
    let is_all_judged = outcome.evidence > Evidence::Sampled && outcome.over == outcome.asked;
    if record.entries().any(|entry| entry.ran_unjudged)
        && !is_all_judged
        && outcome.findings.focus().is_none()
    {
        notes.push("the largest inputs ran without a crash or a timeout, but no reference could judge their answers".to_owned());
    }
    notes.extend(on_unanswered(&outcome.findings));
    notes.extend(on_the_stop(checker, record));
    for candidate in &checker.judge.candidates {
        notes.extend(candidate.notes.iter().cloned());
        notes.extend(candidate.program.iter().flat_map(|program| program.notes()));
    }
    if record.entry(Stage::Sample).is_some() && outcome.findings.focus().is_none() {
        notes.extend(checker.judge.programs().flat_map(|program| program.search_notes()));
    }
    let fell_short = outcome.findings.reach.unreached + outcome.findings.reach.on_trust > 0;
    let hang = checker.game.oracle.hang_within(&checker.request.over, fell_short);
    let doubts = hang
        .map(Doubt::OfSomeRun)
        .into_iter()
        .chain(unsteady(checker, &outcome.findings))
        .collect();
    Entry { notes, doubts, ..checker.empty_entry() }
}

fn unsteady(checker: &Checker<'_>, findings: &Findings) -> Vec<Doubt> {
    let candidates = checker.judge.candidates.iter().zip(&findings.wrong);
    let not_wrong = candidates.filter(|(_, wrong)| wrong.count() == 0);
    let doubt = |input| {
        Doubt::OfSomeRun(format!(
            "it failed once at {}, and not when that run was repeated: its answers vary from run to run",
            checker.game.show_input(input)
        ))
    };
    not_wrong.filter_map(|(it, _)| it.program.as_ref()?.unsteady_case()).map(doubt).collect()
}

/// How far the rules reached, and what rests on a solution instead.
fn on_the_rules(checker: &Checker<'_>, findings: &Findings) -> Vec<String> {
    let Checker { game, judge, request } = checker;
    let (reach, solution) = (&findings.reach, judge.references().solution());
    let inputs = |count: u128| counted(count, "input");
    let mut notes = Vec::new();
    if let Some(solution) = solution
        && reach.on_trust > 0
    {
        let held = inputs(findings.compared.saturating_sub(reach.on_trust));
        notes.push(format!(
            "the verdicts of {} rest on {}, which matched the rules on {held}",
            inputs(reach.on_trust),
            solution.solver.name(),
        ));
    }
    if reach.unreached > 0 {
        let remedy = match game.oracle.references.solution() {
            Some(_) if solution.is_none() => "; the game's `solution` is no evidence for itself",
            _ if judge.references().has_several_answers() => {
                "; there only the very line that a `solution` prints can be judged"
            }
            None if game.origin == Origin::File => {
                "; a `solution` in the game file would judge such inputs"
            }
            _ => "",
        };
        let over = game.show_domain(&judge.reach(&request.over).unwrap_or(request.over));
        let left_out = inputs(reach.unreached);
        notes.push(format!(
            "the rules do not reach all of {over}: {left_out} tried and left out{remedy}"
        ));
    }
    notes
}

/// What was asked about, and lies outside the stated reach of a candidate or of every reference.
fn on_reach(checker: &Checker<'_>, is_proof: bool) -> Vec<String> {
    let Checker { game, judge, request } = checker;
    let mut notes = Vec::new();
    for candidate in &judge.candidates {
        let reach = if is_proof { candidate.proof_reach() } else { candidate.reach() };
        if !reach.covers(&request.over) {
            let reach = game.show_domain(&reach);
            notes.push(format!("{} reaches only {reach}; the rest is left out", candidate.name()));
        }
    }
    if !is_proof && judge.reach(&request.over) != judge.candidates_reach(&request.over) {
        notes.push(
            "no reference reaches all of it; the rest is left out, until one that does is added"
                .to_owned(),
        );
    }
    notes
}

fn on_unanswered(findings: &Findings) -> Option<String> {
    if findings.hit_a_limit() {
        return Some("stopped at the first case that hit a limit".to_owned());
    }
    let unanswered = findings.left_out - findings.reach.unreached;
    if unanswered == 0 || findings.reference_fault.is_some() {
        return None;
    }
    Some(format!("{} went unanswered", counted(unanswered, "case")))
}

fn on_the_stop(checker: &Checker<'_>, record: &Record) -> Option<String> {
    let shard = record.own_shard();
    let smallest = record.furthest(shard).filter(|it| it.coverage == Coverage::Smallest);
    let progress = smallest.map(|settled| {
        let last = checker.game.show_input(settled.over.case(settled.findings.compared - 1));
        format!("every case up to {last} is {}", settled.evidence)
    });
    let mut note = match record.stop(shard) {
        Stop::Interrupted => "interrupted".to_owned(),
        Stop::OutOfTime => "cut short by the time budget".to_owned(),
        Stop::OutOfReach => return progress,
        _ => return None,
    };
    if let Some(progress) = progress {
        note += &format!(": {progress}");
    }
    if record.standing(shard).iter().any(|(_, entry)| entry.checkpoint.is_some()) {
        note += "; the same command goes on from there";
    } else if record.stop(shard) == Stop::OutOfTime {
        note += "; a longer --for goes further";
    }
    Some(note)
}
