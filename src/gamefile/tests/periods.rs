//! Certified periods against long runs of values, and rules that must get none.

use proptest::prelude::*;

use super::*;
use crate::catalog::testing::{assert_classes_hold, assert_law, winner};
use crate::model::{Domain, Player, Recurrence};
use crate::rules::Cycle;

#[test]
fn a_cycle_has_the_shortest_preperiod_and_period_of_its_values() {
    let bits = |count| prop::collection::vec(0..2u8, count);
    assert_law((1..=4usize, bits(0..40), bits(16..17)), |(window, opening, rule)| {
        let next = |values: &[u8]| {
            let state = values.iter().rev().take(window).fold(0, |state, bit| 2 * state + bit);
            opening.get(values.len()).copied().unwrap_or(rule[usize::from(state)])
        };
        let mut values = Vec::new();
        for _ in 0..200 {
            values.push(next(&values));
        }
        let repeats =
            |from: usize, period: usize| values[from..].starts_with(&values[from + period..]);
        let period = (1..).find(|&period| repeats(100, period)).unwrap();
        let preperiod = (0..).find(|&from| repeats(from, period)).unwrap();

        let recurrence = Recurrence { from: opening.len(), window, splits: false };
        let cycle = Cycle::find(recurrence, |values| Some(next(values))).unwrap();
        assert_eq!((cycle.preperiod(), cycle.period), (preperiod, period));
        assert_eq!(Vec::from_iter((0..200).map(|at| cycle.value(at))), values);
    });
}

#[test]
fn a_repeat_from_before_the_recurrence_holds_certifies_nothing() {
    // Period 2 up to 50, and from there on each value is the last one again.
    let cycle =
        Cycle::find(Recurrence { from: 50, window: 1, splits: false }, |values| {
            match values.len() {
                at @ ..50 => Some(at as u8 % 2),
                _ => values.last().copied(),
            }
        });
    assert_eq!(cycle.map(|cycle| (cycle.preperiod(), cycle.period)), Some((49, 1)));
}

#[test]
fn a_cycle_is_found_under_a_window_as_long_as_the_largest_move() {
    let cycle =
        Cycle::find(Recurrence { from: 10_000, window: 10_000, splits: false }, |_| Some(1));
    assert_eq!(cycle.map(|cycle| cycle.period), Some(1));
}

#[test]
fn a_fixed_set_of_amounts_is_solved_to_ten_to_the_eighteen() {
    let sums = "[[move]]\neach = { j = [1, 2], i = '1..j' }\nwhen = 'i + j <= n'\n\
                to = { n = 'n - i - j' }";
    type IsWon = fn(u64) -> bool;
    let games: [(String, IsWon); 5] = [
        (taking("[2, 3, 5]", "k <= n"), |n| n % 7 > 1),
        (taking("'1..min(n, 3)'", "1"), |n| n % 4 != 0),
        (step("n > 0", "max(n - 3, 0)"), |n| n.div_ceil(3) % 2 == 1),
        (sums.to_owned(), |n| n % 6 > 1),
        (
            taking("[1, 2]", "k <= n && (k == 1 || n >= 50)"),
            |n| if n < 50 { n % 2 } else { n % 3 } > 0,
        ),
    ];
    for (rules, is_won) in games {
        let game = game(&pile("5..100", &rules));
        assert_eq!(game.full_limits, Domain::new(&[5..=10u64.pow(18)]), "{rules}");
        assert_classes_hold(&game, &Domain::new(&[5..=100]));
        for n in (0..=100).chain(10u64.pow(18) - 9..=10u64.pow(18)) {
            assert_eq!(winner(&game, &[n]), Player::first_if(is_won(n)), "{rules}: {n}");
        }
    }
}

#[test]
fn beside_a_period_the_searches_reach_two_million_moves() {
    let game = game(&pile("0..9", &taking("'1..4'", "k <= n")));
    assert_eq!(Vec::from_iter(game.implementations()), ["minimax", "table", "period"]);
    assert_eq!(game.candidate("table").unwrap().reach(), Domain::new(&[0..=500_000]));
}

#[test]
fn rules_that_may_differ_among_large_piles_get_no_certificate() {
    let is_certified = |rules: &str| game(&pile("0..9", rules)).oracle.regions.is_some();
    for rules in [
        taking("[1, 2]", "k <= n && n < 1000000000"),
        taking("[1]", "k <= n") + &taking("[2]", "max(n - 1000000000, 0)"),
        taking("[1]", "k <= n") + &taking("[2]", "n - 1000000000 > 0"),
        taking("'1..n'", "1"),
        taking("'n..1'", "n > 0"),
        step("n > 0", "0"),
        parameter("m", "0..9") + &step("n > 0", "n - 1"),
    ] {
        assert!(!is_certified(&rules), "{rules}");
    }
    let choices = |more| taking("'1..9999'", "k <= min(n, 2)") + &taking(more, "0");
    assert_eq!(["[1]", "[1, 2]"].map(|more| is_certified(&choices(more))), [true, false]);
}
