//! Checks of the front ends: against known values, against the compilers, and against z3.

mod compilers;
mod meaning;
mod mutants;
mod refusals;
mod smt;

use arbitrary::Unstructured;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::Formula;
use crate::game::{Answer, Domain, Input, Names, Result, Source, Syntax};

const SYNTAXES: [Syntax; 5] = [Syntax::Bare, Syntax::C, Syntax::Cpp, Syntax::Java, Syntax::Rust];

fn names(parameters: &[&str]) -> Names {
    Names::new("test", parameters, ["First", "Second"])
}

fn source(syntax: Syntax, text: &str) -> Source {
    Source { syntax, origin: "file".to_owned(), text: text.to_owned(), function: None }
}

fn read(syntax: Syntax, text: &str) -> Result<Formula> {
    Formula::read(&source(syntax, text), &names(&["n"]))
}

/// The number or text that a formula returns, with 1 and 2 for the verdicts, or else its fault.
fn outcome(formula: &Formula, input: &[u64]) -> String {
    let input = Input::new(input);
    let solver = formula.solver("", Domain::between(input, input));
    match solver.answer_one(&input) {
        Answer::First => "1".to_owned(),
        Answer::Second => "2".to_owned(),
        Answer::WrongFormat => solver.account(&input).got.unwrap(),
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
        let source = seeded(seed, |bytes| super::random::source(bytes, syntax, &names));
        if let Err(error) = Formula::read(&source, &names) {
            panic!("{error}\n{}", source.text);
        }
    }
}
