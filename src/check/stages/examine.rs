//! Finds out what a report tells of the smallest wrong input: its cause, the play and a picture.

use super::checker::Checker;
use crate::check::conclude::conclude;
use crate::check::record::{Entry, Examined, Record};
use crate::check::schedule::Stage;
use crate::ir::Scratch;
use crate::judge::{Candidate, Discrepancy, Findings, Miss, Window};
use crate::model::{Answer, Budget, Domain, Input, Note, Topic};

/// In iterations.
const LONG_LOOP: u64 = 100_000;

pub(super) fn run(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let (game, outcome) = (checker.game, conclude(record));
    let (findings, mut entry) = (&outcome.findings, checker.empty_entry());
    // What a proof has found is a fault of the text, so the text must tell of it.
    let formulas =
        if is_found_by_proof(record, findings) { as_formulas(checker) } else { Vec::new() };
    let answering: Vec<&Candidate<'_>> = if formulas.is_empty() {
        checker.judge.candidates.clone()
    } else {
        formulas.iter().collect()
    };
    let mut first_wrong = Vec::new();
    for (at, tally) in findings.wrong.iter().enumerate() {
        let Some((input, miss)) = tally.first() else {
            first_wrong.push(None);
            continue;
        };
        let program = checker.judge.candidates[at];
        if !formulas.is_empty() && program.is_program() {
            entry.notes.extend(confirmation(program.answer_one(&input, budget), miss));
        }
        first_wrong.push(Some(discrepancy(checker, answering[at], (input, miss), budget)));
    }
    entry
        .notes
        .extend(unblamed_difference(checker, findings, budget).map(|it| Topic::Find.note(it)));
    let covered = match record.furthest(record.own_shard()) {
        Some(settled) if outcome.argument.is_some() && !game.has_lists() => {
            entry.notes.extend(long_loops(checker, &settled.over));
            Some(settled.over)
        }
        settled => settled.map(|settled| settled.over),
    };
    let (mut window, mut least) = (None, None);
    if let Some(focus) = findings.focus() {
        let runnable = checker.judge.reach(&checker.request.over);
        let mut domains = covered.into_iter().chain(runnable).chain(checker.provable());
        let over = domains.find(|over| over.contains(&focus.point()));
        if let Some(over) = over
            && has_a_picture(checker, findings, &formulas, &focus)
        {
            window = Some(Window::around(focus.point(), &over, &game.judge(&answering), budget));
        }
        least = game.space(over.unwrap_or(checker.request.over)).least(budget);
    }
    Entry { examined: Some(Examined { first_wrong, window, least }), ..entry }
}

/// What two candidates say where they differ and no reference answers.
fn unblamed_difference(
    checker: &Checker<'_>,
    findings: &Findings,
    budget: &Budget,
) -> Option<String> {
    let (input, miss) = findings.change.different.first()?;
    if miss.expected.is_result() || !miss.got.is_result() {
        return None;
    }
    let (game, budget) = (checker.game, &budget.past_the_rules());
    let says = |it: &&Candidate<'_>| {
        format!("{} gives {}", it.name(), game.show_briefly(it.answer_one(&input, budget)))
    };
    let answers = Vec::from_iter(checker.judge.candidates.iter().map(says)).join(" and ");
    Some(format!(
        "where they differ, {answers}; no reference solved that input in time, so neither is blamed"
    ))
}

/// Whether a proof that stands has the wrong input that is told of, and no run has it too.
fn is_found_by_proof(record: &Record, findings: &Findings) -> bool {
    let Some(focus) = findings.focus() else { return false };
    let has_it =
        |findings: &Findings| findings.wrong.iter().any(|it| it.holds(&focus) == Some(true));
    let entries = record.standing(record.own_shard());
    let mut finders = entries.iter().filter(|(_, entry)| entry.findings().any(has_it));
    finders.next_back().is_some_and(|(stage, _)| *stage == Stage::Prove)
}

fn as_formulas(checker: &Checker<'_>) -> Vec<Candidate<'static>> {
    let as_formula = |candidate: &&Candidate<'_>| {
        let formula = candidate.formula(checker.game).expect("the proof has read it");
        Candidate::of_formula(formula.clone(), candidate.name(), candidate.proof_reach())
    };
    checker.judge.candidates.iter().map(as_formula).collect()
}

fn confirmation(ran: Answer, miss: Miss) -> Option<Note> {
    Some(match ran {
        Answer::Unanswered => return None,
        _ if ran == miss.expected => {
            Topic::Find.note("the compiled program happens to be right there, despite the fault")
        }
        _ => Topic::Method.note("the compiled program confirms the smallest wrong input"),
    })
}

fn discrepancy(
    checker: &Checker<'_>,
    candidate: &Candidate<'_>,
    (input, miss): (Input, Miss),
    budget: &Budget,
) -> Discrepancy {
    let diagnostic = candidate.diagnose(&input, budget);
    let input_file = match &diagnostic.input_file {
        Some(file) => file.clone(),
        None => checker.game.layout.write(std::slice::from_ref(&input)),
    };
    // An explanation that names the other winner would only confuse.
    let explanation =
        checker.game.oracle.explain(&input, budget).filter(|play| play.answer == miss.expected);
    Discrepancy { input, miss, diagnostic, explanation, input_file }
}

/// A note for each proved formula that loops for long at the largest case.
fn long_loops(checker: &Checker<'_>, over: &Domain) -> Vec<Note> {
    let mut notes = Vec::new();
    for formula in checker.judge.candidates.iter().filter_map(|it| it.formula(checker.game).ok()) {
        let (source, scratch) = (formula.source(), &mut Scratch::default());
        formula.ssa().answer_within(LONG_LOOP, &over.high(), scratch);
        if let Some(span) = formula.ssa().first_loop()
            && scratch.iterations > LONG_LOOP
        {
            let (origin, line) = (&source.origin, span.line(&source.text));
            notes.push(Topic::Risk.note(format!(
                "a proof says nothing of running time, and the loop of {origin}, line {line}, is long"
            )));
        }
    }
    notes
}

fn has_a_picture(
    checker: &Checker<'_>,
    findings: &Findings,
    formulas: &[Candidate<'_>],
    focus: &Input,
) -> bool {
    let game = checker.game;
    if !checker.request.picture
        || !game.is_box()
        || !game.verdicts.names_a_winner()
        || findings.is_dead_end()
    {
        return false;
    }
    // A picture would run a long loop for hundreds of cases.
    formulas.iter().filter_map(|it| it.formula(game).ok()).all(|formula| {
        let scratch = &mut Scratch::default();
        formula.ssa().answer_within(LONG_LOOP / 50, &focus.point(), scratch) != Answer::Unanswered
    })
}
