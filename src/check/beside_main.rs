//! Proves the function of a program whose `main` is outside the subset.

use super::Request;
use crate::judge::{Candidate, Evidence, Findings, Judge, Outcome, SourceForm};
use crate::model::{Budget, Source};
use crate::problem::Problem;
use crate::source::Formula;
use crate::source::outline::{Outline, choose};

/// What to say of the function, and its wrong input if the whole program is wrong there too.
/// `prove` checks a solver with the prover alone.
pub(super) fn prove_function(
    judge: &Judge<'_>,
    request: &Request,
    prove: impl FnOnce(&Candidate<'_>) -> Option<Outcome>,
    budget: &Budget,
) -> Option<(String, Option<Findings>)> {
    let &[program] = &judge.candidates[..] else { return None };
    let source =
        program.source().filter(|_| program.source_form() == Some(SourceForm::WholeProgram))?;
    let name = function_of(judge.problem, source)?;
    let formula =
        Formula::read(&Source { function: Some(name.clone()), ..source.clone() }, judge.problem)
            .ok()?;
    let outcome = prove(&Candidate::of_formula(formula, &name, program.reach()))?;
    let Some(input) = outcome.findings.first_sought() else {
        let is_proved = outcome.evidence == Evidence::Proved && outcome.over == request.over;
        return is_proved
            .then(|| (format!("the function `{name}` is proved, and `main` was run"), None));
    };
    // Where it is wrong, it may be a helper that was never meant to give the verdict.
    let findings = judge.compare_one(&input, budget);
    let note = format!(
        "the input comes from a proof of the function `{name}`, and the whole program confirms it"
    );
    findings.first_sought().map(|_| (note, Some(findings)))
}

fn function_of(game: &Problem, source: &Source) -> Option<String> {
    let outline = Outline::of(&source.text, source.syntax);
    let functions: Vec<_> =
        outline.functions.iter().map(|it| (&*it.name, it.takes(game.parameters.len()))).collect();
    let chosen = choose(&functions, None, game.function.as_deref(), &game.parameters).ok()??;
    Some(functions[chosen].0.to_owned())
}
