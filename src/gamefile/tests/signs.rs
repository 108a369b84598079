//! Negative parameters and items: their limits, their order, and play among them.

use super::{game, pile, refusal, statement, step};
use crate::model::{Answer, Budget, Input};
use crate::problem::{Problem, case_words};

fn values(game: &Problem, input: &Input) -> Vec<i64> {
    game.biases.words(input).into_iter().map(|word| word as i64).collect()
}

fn all(parameters: &str) -> Vec<Vec<i64>> {
    let game = statement("", parameters).unwrap();
    let cases = game.judges_space().numbering(1000).unwrap();
    cases
        .inputs(0..cases.count(), &Budget::unlimited())
        .iter()
        .map(|it| values(&game, it))
        .collect()
}

#[test]
fn inputs_are_listed_outwards_from_zero() {
    assert_eq!(all("{ name = 'a', limits = '-3..2' }").concat(), [0, 1, -1, 2, -2, -3]);
    let pairs = all("{ name = 'a', limits = '−1..1' }, { name = 'b', limits = 'a..1' }");
    assert_eq!(pairs, [[0, 0], [0, 1], [1, 1], [-1, 0], [-1, 1], [-1, -1]]);
}

#[test]
fn limits_stop_at_zero_unless_they_are_meant_to_pass_it() {
    let with = |limits| {
        all(&format!("{{ name = 'n', limits = '1..3' }}, {{ name = 'k', limits = '{limits}' }}"))
    };
    assert_eq!(with("n - 2..0"), [[1, 0], [2, 0]]);
    assert_eq!(with("-2 + n..0"), [[1, 0], [1, -1], [2, 0]]);
    assert_eq!(with("1 - n..0"), [[1, 0], [2, 0], [2, -1], [3, 0], [3, -1], [3, -2]]);
}

#[test]
fn draws_reach_both_limits_and_zero_and_shrink_towards_it() {
    let game = statement("", "{ name = 'a', length = '1..20', limits = '-10^9..10^6' }").unwrap();
    let (space, budget) = (game.judges_space(), &Budget::unlimited());
    let inputs = space.generator(0).batch(300, budget);
    for wanted in [-1_000_000_000, -1, 0, 1, 1_000_000] {
        assert!(inputs.iter().any(|it| values(&game, it).contains(&wanted)), "{wanted}");
    }
    let fails = |input: &Input| values(&game, input).iter().sum::<i64>() < -40;
    for input in inputs.iter().filter(|it| fails(it)).take(20) {
        assert_eq!(values(&game, &space.shrink(input, budget, |it| Some(fails(it)))), [-41]);
    }
}

#[test]
fn play_may_take_a_signed_parameter_below_its_limits() {
    // From n there are n + 100 moves.
    let game = game(&pile("-5..5", &step("n > -100", "n - 1")));
    let budget = &Budget::unlimited();
    for (case, winner) in
        [("n=-5", Answer::First), ("n=-4", Answer::Second), ("n=3", Answer::First)]
    {
        let input = case_words::read(&game, &[case], budget).unwrap();
        for (_, method) in &game.oracle.methods {
            assert_eq!(method.answer_one(&input, budget), winner, "{case}");
        }
    }
}

#[test]
fn limits_that_signs_do_not_fit_are_refused() {
    for (parameters, cause) in [
        ("{ name = 'a', limits = '-1..2^63' }", "at most 2^63-1"),
        ("{ name = 'a', limits = '-2^63-1..0' }", "past the limit of -2^63"),
        ("{ name = 'a', limits = '-1..-2' }", "is empty"),
        ("{ name = 'a', limits = '-5..5', full = '0..9' }", "a range that holds `limits`"),
        ("{ name = 'a', limits = '-5..5', total = 9 }", "left out where values may be negative"),
        ("{ name = 'a', length = '-1..5', limits = '1' }", "cannot be negative"),
        (
            "{ name = 'n', limits = '-1..5' }, { name = 'a', length = 'n', limits = '1' }",
            "cannot be negative",
        ),
    ] {
        let refusal = statement("", parameters).err().unwrap().to_string();
        assert!(refusal.starts_with("line 4") && refusal.contains(cause), "{refusal}");
    }
    assert!(refusal(&pile("-2^63..0", &step("n < 0", "n + 1"))).contains("within 2^63-1 of 0"));
}
