//! z3 confirms the claims of right formulas, and refutes those of wrong ones.

use super::{names, seeded, source};
use crate::catalog::Game;
use crate::games;
use crate::model::{Budget, Cell, Domain, Input, Regions, Shape, Syntax};
use crate::selftest::random_source;
use crate::source::Formula;
use crate::support::testing::z3;

fn built_in(game: &Game, name: &str) -> Formula {
    Formula::read(game.candidate(name).unwrap().source().unwrap(), game).unwrap()
}

fn ask(game: &Game, formula: &Formula, over: &[&str]) -> String {
    let (regions, domain) = (game.oracle.regions.as_ref().unwrap(), game.domain(over).unwrap());
    z3(&formula.smt(game, regions, &domain).unwrap())
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_the_closed_forms() {
    for game in [games::towers(), games::stones()] {
        assert_eq!(ask(&game, &built_in(&game, "closed-form"), &["full"]), "unsat");
    }
    let brick = games::brick();
    assert_eq!(ask(&brick, &built_in(&brick, "closed-form"), &[]), "unsat");
}

#[test]
#[ignore = "needs z3"]
fn z3_refutes_wrong_verdicts_and_faults() {
    let (brick, towers, stones) = (games::brick(), games::towers(), games::stones());
    assert_eq!(ask(&brick, &built_in(&brick, "zero-remainder"), &[]), "sat");
    // Too many turns to list: 3k(k+1)/2 for k = 10,000 is 150,015,000.
    for (over, expected) in [("n=150015000", "sat"), ("n=150015001", "unsat")] {
        assert_eq!(ask(&brick, &built_in(&brick, "zero-remainder"), &[over]), expected);
    }
    let cases = [
        (&towers, "(n%2==0||m<=2)?2:1", "n=1..10^6", "sat"),
        (&towers, "(n&1) && m>1", "n=1..10^18", "unsat"),
        (&stones, "n%7>1", "n=0..2^63-1", "unsat"),
        (&stones, "n%7>1", "n=0..2^63", "sat"),
        (&stones, "n%7>1 || n==777777777777", "n=0..10^18", "sat"),
        (&stones, "n*10/10%7>1", "n=0..10^18", "sat"),
        (&stones, "n%7>1 && 1/(n-7)<2", "n=0..100", "unsat"),
        (&stones, "n%7>1 && 1/(n-9)<2", "n=0..100", "sat"),
    ];
    for (game, text, over, expected) in cases {
        let formula = Formula::read(&source(Syntax::Bare, text), game).unwrap();
        assert_eq!(ask(game, &formula, &[over]), expected, "{text} over {over}");
    }
}

#[test]
fn floating_point_is_refused() {
    let brick = games::brick();
    let regions = brick.oracle.regions.as_ref().unwrap();
    let error = built_in(&brick, "double-sqrt").smt(&brick, regions, &brick.judge_limits);
    assert!(error.unwrap_err().to_string().contains("floating point"));
}

/// The claim that one input has some verdict holds exactly if the evaluator gives that verdict.
#[test]
#[ignore = "slow: asks z3 hundreds of questions"]
fn z3_equals_the_evaluator_on_random_formulas() {
    let (names, mut script, mut expected) = (names(&["n"]), String::new(), Vec::new());
    let seeds = super::SYNTAXES.into_iter().flat_map(|it| (0..100).map(move |seed| (it, seed)));
    for (syntax, seed) in seeds {
        let source = seeded(seed, |bytes| random_source::source(bytes, syntax, &names));
        let formula = Formula::read(&source, &names).unwrap();
        for input in [3, 3_000_000_019].map(|n| Input::new(&[n])) {
            let domain = Domain::single(&input.point());
            let winner =
                formula.solver("", domain).answer_one(&input, &Budget::unlimited()).winner();
            let claimed = winner.unwrap_or(crate::Player::First);
            for (claimed, holds) in [(claimed, winner.is_some()), (!claimed, false)] {
                let shape = Shape::Classes(vec![(Cell::from(domain), claimed)]);
                let regions = Regions { argument: String::new(), shape };
                let Ok(claim) = formula.smt(&names, &regions, &domain) else { continue };
                let fixed = format!("(assert (= input0 {}))\n(check-sat)\n(reset)", input[0]);
                script += &claim.replace("(check-sat)", &fixed);
                expected.push((
                    if holds { "unsat" } else { "sat" },
                    input.clone(),
                    source.text.to_string(),
                ));
            }
        }
    }
    let answers = z3(&script);
    assert!(expected.len() > 200 && answers.lines().count() == expected.len(), "{answers}");
    for (answer, (expected, input, text)) in answers.lines().zip(expected) {
        assert_eq!(answer, expected, "at {input:?}:\n{text}");
    }
}
