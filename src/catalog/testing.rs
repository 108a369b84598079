//! What the tests of every built-in game ask of it.

use proptest::prelude::*;
use proptest::test_runner::{Config, FileFailurePersistence, RngSeed, TestRunner};

use super::Game;
use crate::model::{Answer, Budget, Domain, Input, Player, Shape};

const SEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/proptest-regressions/laws.txt");

/// The winner by every implementation and reference that reaches the input, which must be one winner.
#[track_caller]
pub fn winner(game: &Game, values: &[u64]) -> Player {
    let solvers = game
        .implementations
        .iter()
        .map(|entry| &entry.candidate.solver)
        .chain(game.oracle.references.trusted());
    let answers: Vec<(&str, Answer)> = solvers
        .filter(|solver| solver.reach().contains(values))
        .map(|solver| (solver.name(), solver.answer_one(&Input::new(values), &Budget::unlimited())))
        .collect();
    match answers[0].1.winner() {
        Some(winner) if answers.iter().all(|it| it.1 == answers[0].1) => winner,
        _ => panic!("{}: {answers:?}", game.show_input(Input::new(values))),
    }
}

pub fn answer(game: &Game, name: &str, values: &[u64]) -> Answer {
    game.candidate(name).unwrap().answer_one(&Input::new(values), &Budget::unlimited())
}

/// The inputs on which a specimen does not give the reference's answer, in ascending order.
pub fn wrong_inputs(game: &Game, specimen: &str, domain: &Domain) -> Vec<Vec<u64>> {
    let specimen = game.candidate(specimen).unwrap();
    let reference = game.oracle.references.trusted().find(|it| it.reach().covers(domain)).unwrap();
    let differs = |input: &Input| {
        specimen.answer_one(input, &Budget::unlimited())
            != reference.answer_one(input, &Budget::unlimited())
    };
    domain.inputs().filter(differs).map(Vec::from).collect()
}

/// Each case of the domain must lie in exactly one class, which names its winner.
pub fn assert_classes_hold(game: &Game, domain: &Domain) {
    let Shape::Classes(classes) = &game.oracle.regions.as_ref().unwrap().shape else {
        panic!("{game:?} has no classes");
    };
    let mut claimed = Vec::new();
    for (cell, winner) in classes {
        let cases = cell.within(domain).into_iter().flat_map(|cell| cell.inputs());
        claimed.extend(cases.map(|input| (input, *winner)));
    }
    claimed.sort_by_key(|claim| claim.0.point());
    let played: Vec<_> =
        domain.inputs().map(|input| (input.clone(), winner(game, input.integers()))).collect();
    assert_eq!(claimed, played, "{game:?}");
    let covered: u128 = classes.iter().map(|(cell, _)| cell.cases()).sum();
    assert_eq!(covered, game.full_limits.cases(), "{game:?}");
}

/// Numbers from `low` to `high`, with each count of bits about as likely as any other.
pub fn any_size(low: u64, high: u64) -> impl Strategy<Value = u64> {
    (0..=high.ilog2(), any::<u64>())
        .prop_map(move |(top_bit, bits)| (bits >> (63 - top_bit)).clamp(low, high))
}

/// Checks a law, which panics where it fails, on the same cases in every run.
#[track_caller]
pub fn assert_law<S: Strategy>(cases: S, law: impl Fn(S::Value)) {
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: Some(Box::new(FileFailurePersistence::Direct(SEEDS))),
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&cases, |case| {
        law(case);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

#[test]
fn every_built_in_game_is_listed() {
    let names: Vec<String> = crate::games::all().iter().map(|game| game.name.clone()).collect();
    assert_eq!(names, ["brick", "towers", "stones"]);
}
