//! Says in notes how far the references and the candidates reached, and where the check stopped.

use super::checker::Checker;
use crate::check::conclude::conclude;
use crate::check::record::{Coverage, Doubt, Entry, Record};
use crate::check::schedule::Stage;
use crate::engine::Stop;
use crate::judge::{Evidence, Findings};
use crate::model::{Note, Topic};
use crate::problem::Origin;
use crate::support::number::counted;

pub(super) fn run(checker: &Checker<'_>, record: &Record) -> Entry {
    let outcome = conclude(record);
    let is_all_judged = outcome.evidence > Evidence::Sampled && outcome.over == outcome.asked;
    let ran_unjudged = record.entries().any(|entry| entry.ran_unjudged)
        && !is_all_judged
        && outcome.findings.focus().is_none();
    let mut notes = Vec::new();
    if !outcome.is_a_proof_on_lists() {
        notes.extend(on_the_solution(checker, &outcome.findings));
    }
    notes.extend(on_reach(checker, outcome.argument.is_some()));
    notes.extend(on_the_unjudged(checker, &outcome.findings, ran_unjudged));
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

fn on_the_solution(checker: &Checker<'_>, findings: &Findings) -> Option<Note> {
    let (solution, on_trust) = (checker.judge.references().solution()?, findings.reach.on_trust);
    (on_trust > 0).then(|| {
        Topic::Scope.note(format!(
            "the verdicts of {} rest on {}, which matched the rules on {}",
            counted(on_trust, "input"),
            solution.solver.name(),
            counted(findings.compared.saturating_sub(on_trust), "input"),
        ))
    })
}

/// What was too large for the rules, and what would judge it.
fn on_the_unjudged(checker: &Checker<'_>, findings: &Findings, ran_unjudged: bool) -> Option<Note> {
    let Checker { game, judge, .. } = checker;
    let too_large =
        format!("the rules gave up on {}", counted(findings.reach.unreached, "larger input"));
    let gap = match (findings.reach.unreached, ran_unjudged) {
        (0, false) => return None,
        (0, true) => {
            "the largest inputs ran without a crash or a timeout, but no reference can solve them"
                .to_owned()
        }
        (_, true) => format!("{too_large}; the largest inputs ran without a crash or a timeout"),
        (_, false) => too_large,
    };
    let remedy = match game.oracle.references.solution() {
        Some(_) if judge.references().solution().is_none() => {
            ".\nThis program is the game's `solution`, which is no evidence for itself."
        }
        _ if judge.references().has_several_answers() => {
            ".\nThere only the very line that a `solution` prints can be judged."
        }
        None if game.origin == Origin::File => {
            ".\nName a fast `solution` in the game file to check their answers too."
        }
        _ => "",
    };
    Some(Topic::NotJudged.note(gap + remedy))
}

/// What was asked about, and lies outside the stated reach of a candidate or of every reference.
fn on_reach(checker: &Checker<'_>, is_proof: bool) -> Vec<Note> {
    let Checker { game, judge, request } = checker;
    let mut notes = Vec::new();
    for candidate in &judge.candidates {
        let reach = if is_proof { candidate.proof_reach() } else { candidate.reach() };
        if !reach.covers(&request.over) {
            let reach = game.show_domain(&reach);
            notes.push(
                Topic::NotJudged.note(format!(
                    "{} reaches only {reach}; the rest is left out",
                    candidate.name()
                )),
            );
        }
    }
    if !is_proof && judge.reach(&request.over) != judge.candidates_reach(&request.over) {
        notes.push(Topic::NotJudged.note(
            "no reference reaches all of it; the rest is left out, until one that does is added",
        ));
    }
    notes
}

fn on_unanswered(findings: &Findings) -> Option<Note> {
    if findings.hit_a_limit() {
        return Some(Topic::Scope.note("stopped at the first case that hit a limit"));
    }
    let unanswered = findings.left_out - findings.reach.unreached;
    if unanswered == 0 || findings.reference_fault.is_some() {
        return None;
    }
    Some(Topic::NotJudged.note(format!("{} went unanswered", counted(unanswered, "case"))))
}

fn on_the_stop(checker: &Checker<'_>, record: &Record) -> Option<Note> {
    let shard = record.own_shard();
    let smallest = record.furthest(shard).filter(|it| it.coverage == Coverage::Smallest);
    let progress = smallest.map(|settled| {
        let last = checker.game.show_input(settled.over.case(settled.findings.compared - 1));
        format!("every case up to {last} is {}", settled.evidence)
    });
    let mut note = match record.stop(shard) {
        Stop::Interrupted => "interrupted".to_owned(),
        Stop::OutOfTime => "cut short by the time budget".to_owned(),
        Stop::OutOfReach => return progress.map(|it| Topic::Scope.note(it)),
        _ => return None,
    };
    let is_usual = record.stop(shard) == Stop::OutOfTime
        && progress.is_none()
        && record.entry(Stage::Sample).is_some();
    if let Some(progress) = progress {
        note += &format!(": {progress}");
    }
    if record.standing(shard).iter().any(|(_, entry)| entry.checkpoint.is_some()) {
        note += "; the same command goes on from there";
    } else if record.stop(shard) == Stop::OutOfTime {
        note += "; a longer --for goes further";
    }
    Some(if is_usual { Topic::Time } else { Topic::Scope }.note(note))
}
