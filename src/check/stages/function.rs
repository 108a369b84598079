//! Proves the function of a program whose `main` is outside the subset.

use super::checker::Checker;
use super::cross_check::cross_check;
use super::prove::prove;
use crate::check::record::{Coverage, Entry};
use crate::check::{Engine, Request};
use crate::engine::Stop;
use crate::judge::Candidate;
use crate::model::{Budget, Source};
use crate::problem::Problem;
use crate::source::Formula;
use crate::source::outline::{Outline, choose};

/// The proof is of the function alone, so it settles nothing. It may give a note, or a find.
pub(super) fn run(checker: &Checker<'_>, budget: &Budget) -> Entry {
    let mut entry = checker.empty_entry();
    let Some((name, proof)) = prove_function(checker, budget) else { return entry };
    if let Some(input) = proof.findings().filter_map(|findings| findings.first_sought()).min() {
        // Where it is wrong, it may be a helper that was never meant to give the verdict.
        let findings = checker.judge.compare_one(&input, &budget.without_deadline());
        if findings.first_sought().is_some() {
            (entry.judged, entry.stop) = (findings, Stop::Found);
            entry.notes.push(format!(
                "the input comes from a proof of the function `{name}`, and the whole program confirms it"
            ));
        }
    } else if let Some(settled) = proof.settled
        && (settled.coverage, settled.over) == (Coverage::Whole, checker.request.over)
    {
        entry.notes.push(format!("the function `{name}` is proved, and `main` was run"));
    }
    entry
}

/// The function's name, and a proof of it that stands up to its cross-check.
fn prove_function(checker: &Checker<'_>, budget: &Budget) -> Option<(String, Entry)> {
    let (game, program) = (checker.game, checker.judge.candidates[0]);
    let source = program.source()?;
    let name = function_of(game, source)?;
    let formula =
        Formula::read(&Source { function: Some(name.clone()), ..source.clone() }, game).ok()?;
    let function = Candidate::of_formula(formula, &name, program.reach());
    let request = &Request {
        engine: Some(Engine::Prove),
        first: true,
        budget: checker.request.budget.clone(),
        ..Request::new(checker.request.over)
    };
    let alone = Checker { game, judge: game.judge(&[&function]), request };
    let proof = prove(&alone, budget).ok()?;
    cross_check(&alone, &proof, &budget.without_deadline()).ok()?;
    Some((name, proof))
}

fn function_of(game: &Problem, source: &Source) -> Option<String> {
    let outline = Outline::of(&source.text, source.syntax);
    let functions: Vec<_> =
        outline.functions.iter().map(|it| (&*it.name, it.takes(game.parameters.len()))).collect();
    let chosen = choose(&functions, None, game.function.as_deref(), &game.parameters).ok()??;
    Some(functions[chosen].0.to_owned())
}
