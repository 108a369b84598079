//! Checks of the front ends: against known values, against the compilers, and against z3.

mod compilers;
mod disguises;
mod lookalikes;
mod meaning;
mod mutants;
mod refusals;
mod smt;

use arbitrary::Unstructured;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::Formula;
use crate::model::{Answer, Budget, Domain, Input, Names, Source, Syntax};
use crate::support::Result;

const SYNTAXES: [Syntax; 5] = [Syntax::Bare, Syntax::C, Syntax::Cpp, Syntax::Java, Syntax::Rust];

fn names(parameters: &[&str]) -> Names {
    Names::new("test", parameters, ["First", "Second"])
}

fn source(syntax: Syntax, text: &str) -> Source {
    Source { syntax, origin: "file".to_owned(), text: text.into(), function: None }
}

fn read(syntax: Syntax, text: &str) -> Result<Formula> {
    Formula::read(&source(syntax, text), &names(&["n"]))
}

/// The number or text that a formula returns, with 1 and 2 for the verdicts, or else its fault.
fn outcome(formula: &Formula, input: &[u64]) -> String {
    let input = Input::new(input);
    let solver = formula.solver("", Domain::single(&input.point()));
    match solver.answer_one(&input, &Budget::unlimited()) {
        Answer::First => "1".to_owned(),
        Answer::Second => "2".to_owned(),
        Answer::WrongFormat => solver.diagnose(&input, &Budget::unlimited()).got.unwrap(),
        Answer::Unanswered => "unsettled".to_owned(),
        fault => fault.kind().unwrap().to_string(),
    }
}

/// Calls `make` with the random bytes of one seed.
fn seeded<T>(seed: u32, make: impl FnOnce(&mut Unstructured<'_>) -> T) -> T {
    let mut bytes = [0; 2048];
    TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8)).fill_bytes(&mut bytes);
    make(&mut Unstructured::new(&bytes))
}

#[test]
fn every_random_formula_is_read() {
    let names = names(&["n", "m"]);
    for (syntax, seed) in SYNTAXES.into_iter().flat_map(|it| (0..100).map(move |seed| (it, seed))) {
        let source =
            seeded(seed, |bytes| crate::selftest::random_source::source(bytes, syntax, &names));
        if let Err(error) = Formula::read(&source, &names) {
            panic!("{error}\n{}", source.text);
        }
    }
}

/// The planted bug gives a wrong text the operations of a right one, which the prover then proves.
#[test]
fn a_proof_is_set_aside_if_its_operations_are_not_those_of_the_text() {
    let game = crate::games::stones();
    let read = |text| Formula::read(&source(Syntax::Bare, text), &game).unwrap();
    let request = crate::check::Request::new(game.judge_limits);
    for (text, is_set_aside) in [("n % 7 >= 2", false), ("n % 7 >= 1", true)] {
        let mut planted = read(text);
        planted.ssa = read("n % 7 > 1").ssa;
        let solver = crate::judge::Candidate::of_formula(planted, "planted", game.full_limits);
        let notes = crate::check::check(&game, &[&solver], &request).unwrap().note_texts();
        assert_eq!(notes.iter().any(|note| note.contains("not what the text says")), is_set_aside);
    }
}
