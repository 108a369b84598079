//! Turns what an engine got through into a result that claims no more than that.

use std::path::PathBuf;

use super::{Request, reach};
use crate::catalog::Game;
use crate::engine::Stop;
use crate::engine::cover::Covered;
use crate::judge::{Candidate, Discrepancy, Evidence, Findings, Judge, Outcome, Window};
use crate::model::{Budget, Domain};
use crate::support::number::counted;

pub(super) struct Attempt {
    pub over: Domain,
    /// What the engine gives when it finishes.
    pub evidence: Evidence,
    pub findings: Findings,
    /// The findings on the smallest `settled` cases alone.
    unbroken: Findings,
    pub settled: u128,
    pub stop: Stop,
    /// Where its progress is saved.
    pub checkpoint: Option<PathBuf>,
    pub seed: Option<u64>,
    pub notes: Vec<String>,
}

impl Attempt {
    pub fn nothing(over: Domain, candidates: usize) -> Self {
        Self {
            over,
            evidence: Evidence::Sampled,
            findings: Findings::new(candidates),
            unbroken: Findings::new(candidates),
            settled: 0,
            stop: Stop::Finished,
            checkpoint: None,
            seed: None,
            notes: Vec::new(),
        }
    }

    pub fn covering(
        evidence: Evidence,
        mut over: Domain,
        request: &Request,
        covered: &Covered,
        beyond: &Findings,
        mut stop: Stop,
    ) -> Self {
        let Covered { mut next, mut findings } = covered.clone();
        let unbroken = findings.clone();
        match findings.wrong[0].first().filter(|_| request.first && findings.left_out == 0) {
            // No case of this box is larger than its far corner, so the corner alone is wrong.
            Some((first, miss)) => {
                over = Domain::between(over.low(), first.point());
                (next, stop) = (over.cases(), Stop::Finished);
                findings = Findings {
                    compared: next,
                    references: findings.references,
                    ..Findings::new(1)
                };
                findings.record_one(&first, miss.expected, &[miss.got]);
            }
            None => findings.merge(beyond),
        }
        let has_gaps = unbroken.left_out > 0 || request.shard.is_some_and(|shard| shard.count > 1);
        Self {
            evidence,
            settled: if has_gaps { 0 } else { next },
            findings,
            unbroken,
            stop,
            ..Self::nothing(over, 1)
        }
    }

    /// Of a sweep in a game without ranks, which can name no case up to which it left none out.
    pub fn numbering(over: Domain, covered: &Covered, beyond: &Findings, stop: Stop) -> Self {
        let mut findings = covered.findings.clone();
        findings.merge(beyond);
        Self { evidence: Evidence::Exhausted, findings, stop, ..Self::nothing(over, 1) }
    }

    /// Of shards, the first takes all the findings and the others have nothing to do.
    pub fn proved_whole(over: Domain, request: &Request, findings: &Findings) -> Self {
        let nothing = Findings::new(findings.wrong.len());
        let is_ours = request.shard.is_none_or(|shard| shard.index == 1);
        let covered = Covered {
            next: over.cases(),
            findings: if is_ours { findings } else { &nothing }.clone(),
        };
        Self::covering(Evidence::Proved, over, request, &covered, &nothing, Stop::Finished)
    }

    /// Whether a proof or a sweep went through all its cases.
    fn is_finished(&self) -> bool {
        self.evidence > Evidence::Sampled && self.stop == Stop::Finished
    }

    /// This, unless it fell short and an earlier attempt got as far.
    pub fn or_further(self, earlier: Option<Self>) -> Self {
        let fell_short = is_cut_short(self.stop);
        match earlier.filter(|earlier| fell_short && earlier.settled >= self.settled) {
            Some(earlier) => Self { stop: self.stop, ..earlier },
            None => self,
        }
    }

    /// So that samples from past the settled cases cannot be counted twice.
    pub fn drop_what_is_past_the_gap(&mut self) {
        let candidates = self.findings.wrong.len();
        self.findings =
            if self.settled > 0 { self.unbroken.clone() } else { Findings::new(candidates) };
    }

    /// The findings that leave no wrong input out below `settled`.
    pub fn unbroken(&self) -> &Findings {
        if self.is_finished() { &self.findings } else { &self.unbroken }
    }
}

/// `answering` holds what gave the answers: for a proof, the formulas rather than their programs.
pub(super) fn conclude(
    game: &Game,
    judge: &Judge<'_>,
    answering: &Judge<'_>,
    request: &Request,
    mut attempt: Attempt,
    budget: &Budget,
) -> Outcome {
    let mut notes = reach::notes(game, judge, &attempt.findings, &attempt.over);
    notes.splice(0..0, std::mem::take(&mut attempt.notes));
    if request.shard.is_none() {
        (attempt.over, attempt.settled) =
            reach::narrowed(&attempt.findings, attempt.over, attempt.settled);
    }
    notes.extend(further_notes(game, judge, request, &attempt));
    let is_whole = attempt.is_finished() && attempt.findings.left_out == 0;
    let reached = if is_whole { attempt.evidence } else { Evidence::Sampled };
    let shortfall = shortfall(request, &attempt, reached);
    let first_wrong = answering.candidates.iter().enumerate();
    let first_wrong =
        first_wrong.map(|(at, solver)| discrepancy(game, judge, *solver, &attempt, at, budget));
    let first_wrong: Vec<_> = first_wrong.collect();
    let focus = attempt
        .findings
        .first_sought()
        .or(first_wrong[0].as_ref().map(|first| first.input.clone()));
    let window = focus
        .filter(|_| request.picture && !attempt.findings.is_dead_end())
        .filter(|_| judge.problem.is_box() && judge.problem.verdicts.names_a_winner())
        .map(|focus| Window::around(focus.point(), &attempt.over, answering, budget));
    let least = attempt
        .findings
        .first_sought()
        .filter(|it| !game.is_box() && game.space(attempt.over).least(budget).as_ref() == Some(it));
    let is_a_share = request.shard.is_some_and(|shard| shard.count > 1);
    let shard_is_done = is_whole || attempt.seed.is_some() && attempt.stop != Stop::Interrupted;
    Outcome {
        game: judge.problem.names.clone(),
        candidates: judge.candidates.iter().map(|solver| solver.name().to_owned()).collect(),
        functions: judge.candidates.iter().map(|it| it.function().map(str::to_owned)).collect(),
        asked: request.over,
        over: attempt.over,
        evidence: if is_a_share { Evidence::Sampled } else { reached },
        shard_evidence: (request.shard.is_some() && shard_is_done).then_some(reached),
        shortfall,
        first_wrong,
        window,
        settled: attempt.settled,
        least,
        argument: None,
        seed: attempt.seed,
        notes,
        spent_checkpoint: attempt.checkpoint.filter(|_| !is_cut_short(attempt.stop)),
        findings: attempt.findings,
    }
}

fn is_cut_short(stop: Stop) -> bool {
    matches!(stop, Stop::OutOfTime | Stop::Interrupted)
}

fn discrepancy(
    game: &Game,
    judge: &Judge<'_>,
    solver: &Candidate<'_>,
    attempt: &Attempt,
    candidate: usize,
    budget: &Budget,
) -> Option<Discrepancy> {
    let (input, miss) = attempt.findings.wrong[candidate].first()?;
    let diagnostic = solver.diagnose(&input, budget);
    let input_file = diagnostic
        .input_file
        .clone()
        .unwrap_or_else(|| judge.problem.layout.write(std::slice::from_ref(&input)));
    // An explanation that names the other winner would only confuse.
    let explanation =
        game.oracle.explain(&input, budget).filter(|play| play.answer == miss.expected);
    Some(Discrepancy { input, miss, diagnostic, explanation, input_file })
}

fn shortfall(request: &Request, attempt: &Attempt, reached: Evidence) -> Option<String> {
    let findings = &attempt.findings;
    if let Some(fault) = &findings.reference_fault {
        return Some(fault.clone());
    }
    Some(match request.require {
        _ if attempt.stop == Stop::Interrupted => "it was interrupted".to_owned(),
        _ if findings.compared == 0 => "nothing was compared".to_owned(),
        _ if findings.hit_a_limit() => "a limit stopped the run".to_owned(),
        _ if request.shard.is_some() && attempt.seed.is_none() && !attempt.is_finished() => {
            "the shard did not finish".to_owned()
        }
        Some(required) if reached < required => format!("{reached}, but {required} is required"),
        Some(required) if attempt.over != request.over && findings.first_sought().is_none() => {
            format!("only part of what was asked is {required}")
        }
        _ => return None,
    })
}

fn further_notes(
    game: &Game,
    judge: &Judge<'_>,
    request: &Request,
    attempt: &Attempt,
) -> Vec<String> {
    let findings = &attempt.findings;
    let mut notes = game.oracle.warnings.clone();
    for solver in &judge.candidates {
        let is_proof = attempt.evidence == Evidence::Proved;
        let reach = if is_proof { solver.proof_reach() } else { solver.reach() };
        if !reach.covers(&request.over) {
            let reach = game.show_domain(&reach);
            notes.push(format!("{} reaches only {reach}; the rest is left out", solver.name()));
        }
    }
    let wanted = judge.candidates_reach(&request.over);
    if attempt.evidence != Evidence::Proved && judge.reach(&request.over) != wanted {
        notes.push("no reference reaches all of it; the rest is left out".to_owned());
    }
    if findings.hit_a_limit() {
        notes.push("stopped at the first case that hit a limit".to_owned());
    } else if findings.left_out > findings.reach.unreached && findings.reference_fault.is_none() {
        let unanswered = findings.left_out - findings.reach.unreached;
        notes.push(format!("{} went unanswered", counted(unanswered, "case")));
    }
    if is_cut_short(attempt.stop) {
        let cause = if attempt.stop == Stop::Interrupted {
            "interrupted"
        } else {
            "cut short by the time budget"
        };
        let progress = attempt.settled.checked_sub(1).map(|last| {
            let last = game.show_input(attempt.over.case(last));
            format!(": every case up to {last} is {}", attempt.evidence)
        });
        let resume =
            attempt.checkpoint.as_ref().map_or("", |_| "; the same command goes on from there");
        notes.push(format!("{cause}{}{resume}", progress.unwrap_or_default()));
    }
    if let Some(last) = attempt.settled.checked_sub(1).filter(|_| attempt.stop == Stop::OutOfReach)
    {
        let last = game.show_input(attempt.over.case(last));
        notes.push(format!("every case up to {last} is {}", attempt.evidence));
    }
    for candidate in &judge.candidates {
        notes.extend(candidate.notes.iter().cloned());
        notes.extend(candidate.program.iter().flat_map(|program| program.notes()));
    }
    notes
}
