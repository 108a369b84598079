//! Holds a proof's claims against what really runs.

use super::checker::Checker;
use crate::check::record::{Doubt, Entry, Record};
use crate::check::schedule::Stage;
use crate::engine::sample::spot_checks;
use crate::ir::Scratch;
use crate::model::{Answer, Budget, Input};
use crate::source::Formula;

const LISTED_RERUN: usize = 8;
/// For all the cases that one formula is checked on. They go to the smallest first.
const MOST_ITERATIONS_RUN: u64 = 1 << 18;

/// An input, and what is not as the proof has it there.
type Surprise = (Input, String);

pub(super) fn run(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let mut entry = checker.empty_entry();
    let proof = record.entry(Stage::Prove).expect("it follows a proof");
    if let Err((input, what)) = cross_check(checker, proof, budget) {
        let why = format!("at {}, {what}", checker.game.show_input(input));
        entry.doubts.push(Doubt::ProofSetAside(why));
    }
    entry
}

/// Runs the candidates and the references on a few cases.
pub(super) fn cross_check(
    checker: &Checker<'_>,
    proof: &Entry,
    budget: &Budget,
) -> Result<(), Surprise> {
    let Some(over) = proof.settled.as_ref().map(|it| it.over).or(checker.provable()) else {
        return Ok(());
    };
    let spots = spot_checks(&checker.game.space(over), checker.request.seed, budget);
    let mut inputs = spots.clone();
    for tally in proof.findings().flat_map(|findings| &findings.wrong) {
        inputs.extend(tally.listed().take(LISTED_RERUN).map(|(input, _)| input));
    }
    inputs.sort();
    for (at, candidate) in checker.judge.candidates.iter().enumerate() {
        let claims = check_the_text(checker, proof, at, [&inputs, &spots], budget)?;
        let (inputs, claimed): (Vec<Input>, Vec<Answer>) = claims.into_iter().unzip();
        let ran = candidate.answer_list(&inputs, budget);
        for ((input, claimed), ran) in inputs.into_iter().zip(claimed).zip(ran) {
            if ran != claimed && !budget.is_interrupted() {
                let what = match ran.kind() {
                    Some(kind) if kind.is_costly() => "the program passes a limit when it is run",
                    _ => "the compiled code does not do what its text says",
                };
                return Err((input, what.to_owned()));
            }
        }
    }
    Ok(())
}

/// Holds one candidate's formula against its text and the references. Gives the inputs on which
/// the candidate itself is then to be run, each with what it must answer.
fn check_the_text(
    checker: &Checker<'_>,
    proof: &Entry,
    at: usize,
    [inputs, spots]: [&[Input]; 2],
    budget: &Budget,
) -> Result<Vec<(Input, Answer)>, Surprise> {
    let (game, candidate) = (checker.game, checker.judge.candidates[at]);
    let formula = candidate.formula(game).expect("the proof has read it");
    let answers = evaluate(formula, inputs).into_iter().zip(formula.interpret(inputs));
    let mut to_run = Vec::new();
    for (input, (read, interpreted)) in inputs.iter().zip(answers) {
        let surprise = |what: &str| Err((input.clone(), what.to_owned()));
        let claimed_wrong = is_claimed_wrong(proof, at, input);
        let expected = checker.judge.expected(input, budget);
        if read == Answer::Unanswered {
            // Its loop is long, and a judge would have the program get through that in time.
            let is_due = candidate.is_program() && game.judge_limits.contains(&input.point());
            if let Some((expected, _)) = expected
                && is_due
                && claimed_wrong == Some(false)
            {
                to_run.push((input.clone(), expected));
            }
            continue;
        }
        if interpreted != read && interpreted != Answer::Unanswered {
            return surprise("what was proved is not what the text says");
        }
        if let Some((expected, reference)) = expected
            && claimed_wrong.is_some_and(|wrong| wrong != (read != expected))
        {
            return surprise(&format!("it contradicts {reference}"));
        }
        // A fault that is this common is found by running, which tells more of it.
        let is_a_fault = !read.is_result() && read != Answer::Overflow;
        if is_a_fault && formula.is_whole_program() && spots.contains(input) {
            return surprise("the program gives no verdict, and so it is run");
        }
        // After a fault such as a signed overflow, a compiled program may do anything.
        if read.is_result() && candidate.reach().contains(&input.point()) {
            to_run.push((input.clone(), read));
        }
    }
    Ok(to_run)
}

/// Nothing if the proof does not say.
fn is_claimed_wrong(proof: &Entry, candidate: usize, input: &Input) -> Option<bool> {
    if proof.findings().any(|findings| findings.wrong[candidate].holds(input) == Some(true)) {
        return Some(true);
    }
    let settled = proof.settled.as_ref().filter(|settled| settled.covers(input))?;
    settled.findings.wrong[candidate].holds(input)
}

/// Leaves a case unanswered if its loops need more than is left.
fn evaluate(formula: &Formula, inputs: &[Input]) -> Vec<Answer> {
    let (mut scratch, mut left) = (Scratch::default(), MOST_ITERATIONS_RUN);
    let answer = |input: &Input| {
        let answer = formula.ssa().answer_within(left, &input.point(), &mut scratch);
        left = left.saturating_sub(scratch.iterations);
        answer
    };
    inputs.iter().map(answer).collect()
}
