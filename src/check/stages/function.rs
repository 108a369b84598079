//! Proves the function of a program whose `main` is outside the subset.

use super::checker::Checker;
use super::cross_check::cross_check;
use super::prove::prove;
use crate::check::record::{Coverage, Entry};
use crate::check::{Engine, Request};
use crate::engine::Stop;
use crate::engine::prove::witnesses::{Witnesses, witnesses};
use crate::judge::Candidate;
use crate::model::{Budget, Input, Source, Topic};
use crate::problem::Problem;
use crate::source::Formula;
use crate::source::outline::{Outline, choose};

/// The proof is of the function alone, so it settles nothing. It may give a note, or a find.
pub(super) fn run(checker: &Checker<'_>, budget: &Budget) -> Entry {
    let mut entry = checker.empty_entry();
    let Some((name, proof, branches)) = prove_function(checker, budget) else { return entry };
    let wrong = proof.findings().filter_map(|findings| findings.first_sought()).min();
    // Where it is wrong, it may be a helper that was never meant to give the verdict.
    let inputs = Vec::from_iter(wrong.iter().cloned().chain(branches));
    let findings = checker.judge.compare_file(&inputs, &budget.without_deadline());
    if let Some(found) = findings.first_sought() {
        (entry.judged, entry.stop) = (findings, Stop::Found);
        if wrong == Some(found) {
            entry.notes.push(Topic::Method.note(format!(
                "the input comes from a proof of the function `{name}`, and the whole program confirms it"
            )));
        }
    } else if let Some(settled) = proof.settled
        && wrong.is_none()
        && findings.left_out == 0
        && (settled.coverage, settled.over) == (Coverage::Whole, checker.request.over)
    {
        entry.notes.push(
            Topic::NoProof.note(format!("the function `{name}` is proved, and `main` was run")),
        );
    }
    entry
}

/// The function's name, a proof of it that stands up to its cross-check, and an input for each side
/// of its branches.
fn prove_function(checker: &Checker<'_>, budget: &Budget) -> Option<(String, Entry, Vec<Input>)> {
    let (game, program) = (checker.game, checker.judge.candidates[0]);
    let source = program.source()?;
    let name = function_of(game, source)?;
    let source = Source { function: Some(name.clone()), ..source.clone() };
    let formula = Formula::read_one_case(&source, game, None, None, budget).ok()?;
    let marked = formula.with_sides(budget).ok()?;
    let function = Candidate::of_formula(formula, &name, program.reach());
    let request = &Request {
        engine: Some(Engine::Prove),
        first: true,
        budget: checker.request.budget.clone(),
        ..Request::new(checker.request.over)
    };
    let alone = Checker { game, judge: game.judge(&[&function]), request };
    let proof = prove(&alone, budget).ok()?;
    let stands = cross_check(&alone, &proof, &budget.without_deadline()).doubts.is_empty();
    let space = checker.reached()?;
    let Witnesses { inputs, missing } =
        witnesses(&marked, &space, &space.smallest(32, budget), budget);
    let is_trustworthy =
        proof.findings().any(|it| it.focus().is_some()) || missing.iter().all(|side| !side.is_idle);
    (stands && is_trustworthy).then_some((name, proof, inputs))
}

fn function_of(game: &Problem, source: &Source) -> Option<String> {
    let outline = Outline::of(&source.text, source.syntax);
    let functions: Vec<_> =
        outline.functions.iter().map(|it| (&*it.name, it.takes(game.parameters.len()))).collect();
    let chosen = choose(&functions, None, game.function.as_deref(), &game.parameters).ok()??;
    Some(functions[chosen].0.to_owned())
}
