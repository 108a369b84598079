//! The formulas that are proposed for verdicts whose shortest formula is known.

use crate::check::tests::*;
use crate::model::{Budget, References};
use crate::oracle::Oracle;
use crate::task::explore::{Exploration, explore, widest_claim};

/// Explores a game on these ranges that the first player loses where `is_lost`.
fn explored(over: &[&str], is_lost: fn(&[u64]) -> bool) -> Exploration {
    let game = if over.len() == 1 { games::stones() } else { games::towers() };
    let request = Request { time: Duration::from_secs(600), ..request(&game, over, None) };
    let rules =
        RustFunction::new("rules", request.over).plain(move |v| Player::first_if(!is_lost(v)));
    let game = Game {
        oracle: Oracle {
            references: References::new(vec![rules]),
            regions: None,
            recurrence: None,
            ..game.oracle
        },
        ..game
    };
    explore(&game, &request, &request.over).unwrap()
}

#[track_caller]
fn assert_proposes(over: &[&str], is_lost: fn(&[u64]) -> bool, condition: &str) {
    let found = explored(over, is_lost);
    let formula = found.formula.map(|outcome| outcome.candidates[0].clone()).unwrap_or_default();
    assert_eq!((formula.split(" ? ").next(), found.refuted), (Some(condition), Vec::new()));
}

#[test]
fn residues_ranges_shapes_and_exceptions_of_one_parameter_are_recognised() {
    let over = &["n=0..199"];
    assert_proposes(over, |n| n[0] % 9 != 4, "n % 9 != 4");
    assert_proposes(over, |n| n[0] % 9 != 8, "n % 9 <= 7");
    assert_proposes(over, |n| n[0] % 11 >= 9, "n % 11 >= 9");
    assert_proposes(over, |n| [3, 10].contains(&(n[0] % 11)), "n % 11 == 3 || n % 11 == 10");
    assert_proposes(over, |n| [3, 4].contains(&(n[0] % 11)), "n % 11 == 3 || n % 11 == 4");
    assert_proposes(over, |n| (3..7).contains(&(n[0] % 11)), "(n % 11 >= 3 && n % 11 <= 6)");
    assert_proposes(over, |n| n[0] >= 40, "n >= 40");
    assert_proposes(over, |n| n[0].isqrt().pow(2) == n[0], "(n - isqrt(n) * isqrt(n)) == 0");
    assert_proposes(over, |n| n[0] % 5 == 0 && n[0] != 130, "n % 5 == 0 && n != 130");
    assert_proposes(over, |n| n[0] == 77 || n[0] == 150, "n == 77 || n == 150");
    assert_proposes(over, |n| (n[0] * n[0] * n[0] / 97) % 2 == 0, "");
}

#[test]
fn mixes_and_pairs_of_two_parameters_are_recognised() {
    let over = &["n=1..16", "m=1..16"];
    assert_proposes(over, |v| (v[0] + v[1]) % 5 == 0, "(n + m) % 5 == 0");
    assert_proposes(over, |v| v[0].abs_diff(v[1]) == 3, "abs(n - m) == 3");
    assert_proposes(over, |v| v[0] & v[1] == 0, "(n & m) == 0");
    assert_proposes(over, |v| (v[0] | v[1]) % 5 == 0, "(n | m) % 5 == 0");
    assert_proposes(over, |v| v[0] % 5 == v[1] % 5, "abs(n - m) % 5 == 0");
    assert_proposes(over, |v| (v[0] % 5) ^ (v[1] % 5) == 1, "((n % 5) ^ (m % 5)) == 1");
    assert_proposes(over, |v| v[0] % 3 == 0 && v[1] > 4, "m > 4 && n % 3 == 0");
    assert_proposes(over, |v| v[0] % 3 == 0 || v[1] <= 2, "m <= 2 || n % 3 == 0");
    assert_proposes(over, |v| (v[0] % 3 == 0) != (v[1] > 4), "(m > 4) != (n % 3 == 0)");
}

#[test]
fn stones_is_surveyed_with_its_values_and_period_and_claimed_as_far_as_long_long() {
    let game = games::stones();
    assert_eq!(widest_claim(&game, &Budget::unlimited()), Domain::new(&[0..=i64::MAX as u64]));
    let request = Request { time: Duration::from_secs(600), ..request(&game, &["n=0..29"], None) };
    let found = explore(&game, &request, &request.over).unwrap();
    assert_eq!(
        Vec::from_iter(found.survey.losing().map(|n| n[0])),
        [0, 1, 7, 8, 14, 15, 21, 22, 28, 29]
    );
    assert_eq!(found.survey.winner(&[7]), Player::Second);
    assert_eq!(
        found.grundy.unwrap(),
        (request.over, [0, 0, 1, 1, 2, 2, 3].repeat(5)[..30].to_vec())
    );
    assert_eq!([found.period, found.grundy_period].map(|cycle| cycle.unwrap().period), [7, 7]);
    assert_eq!(found.formula.unwrap().candidates, [r#"n % 7 <= 1 ? "Second" : "First""#]);
}
