//! What a result says of its wrong inputs: their pattern, and the picture around the first.

use super::*;
use crate::judge::pattern;

#[test]
fn a_pattern_says_only_what_holds() {
    let pattern = |game: Game, over: &[&str], is_wrong| {
        let outcome = run(&game, &wrong_where(&game, is_wrong), &request(&game, over, None));
        pattern::describe(outcome.wrong(0), &outcome, None).unwrap_or_default()
    };
    let towers = |is_wrong| pattern(games::towers(), &["n=1..100", "m=1..100"], is_wrong);
    let stones = |is_wrong| pattern(games::stones(), &["n=0..9999"], is_wrong);
    assert_eq!(towers(|v| v[1] == 2 && v[0] % 2 == 1), "exactly those with m = 2 and n odd");
    assert_eq!(towers(|v| v[1] == 2 && v[0] % 2 == 0 && v[0] != 50), "each has m = 2 and n even");
    assert_eq!(towers(|v| v[0] > 10 && v[1] < 100), "exactly those with n >= 11 and m <= 99");
    assert_eq!(towers(|v| v[0] == v[1]), "");
    assert_eq!(stones(|_| true), "every input");
    assert_eq!(stones(|n| n[0] % 7 == 3), "exactly those with n mod 7 = 3");
    assert_eq!(stones(|n| n[0] == 5 || n[0] == 500), "exactly those with n = 5 or 500");
    assert_eq!(stones(|n| n[0] % 7 < 2), "each of the smallest 1,000 has n mod 7 = 0 or 1");
    assert_eq!(stones(|n| n[0].isqrt().pow(2) == n[0] && n[0] < 30), "");
}

#[test]
fn a_pattern_knows_the_ends_of_turns() {
    let game = games::brick();
    let outcome =
        run(&game, &game.candidate("strict-compare").unwrap(), &request(&game, &[], None));
    let pattern = pattern::describe(outcome.wrong(0), &outcome, game.landmarks);
    assert_eq!(pattern.unwrap(), "each is the last brick of a turn");
}

#[test]
fn a_pattern_needs_enough_inputs_and_names_only_parameters_that_vary() {
    let pattern = |game: Game, over: &[&str], is_wrong| {
        let outcome = run(&game, &wrong_where(&game, is_wrong), &request(&game, over, None));
        pattern::describe(outcome.wrong(0), &outcome, None).unwrap_or_default()
    };
    let towers = |over, is_wrong| pattern(games::towers(), over, is_wrong);
    let stones = |is_wrong| pattern(games::stones(), &["n=10..999"], is_wrong);
    assert_eq!(towers(&["n=5", "m=1..9"], |v| v[1] > 6), "exactly those with m >= 7");
    assert_eq!(towers(&["n=1..9", "m=1..9"], |v| v[0] == v[1] && v[0] % 8 == 1), "");
    assert_eq!(stones(|n| n[0] == 50), "");
    assert_eq!(stones(|n| [20, 22, 26].contains(&n[0])), "each has n even");
    assert_eq!(
        stones(|n| n[0] % 5 == 3 && n[0] > 13),
        "exactly those with n mod 5 = 3 and n >= 18"
    );
    assert_eq!(stones(|n| n[0] % 5 < 2 && n[0] < 40), "each has n mod 5 = 0 or 1");
    assert_eq!(stones(|n| n[0] % 5 < 2 && n[0] < 36), "");
    assert_eq!(stones(|n| n[0] % 9 < 4), "each has n mod 9 = 0 or 1 or 2 or 3");
    assert_eq!(stones(|n| n[0] % 11 < 5), "");
}

#[test]
fn a_pattern_of_samples_speaks_only_of_those_seen() {
    let game = games::stones();
    let pattern = |is_wrong| {
        let request = request(&game, &[], Some(Engine::Property));
        let outcome = run(&game, &wrong_where(&game, is_wrong), &request);
        pattern::describe(outcome.wrong(0), &outcome, None).unwrap()
    };
    assert_eq!(pattern(|_| true), "every input tried");
    assert_eq!(pattern(|n| n[0] % 2 == 0), "each one seen has n even");
}

#[test]
fn a_pattern_knows_the_starts_of_turns_too() {
    let game = games::brick();
    // The turns lay bricks 1, 2..3, 4..5, 6..9, 10..12 and 13..18.
    let pattern = |wrong: [u64; 3]| {
        let right = game.candidate("simulation").unwrap();
        let candidate = function("planted", game.judge_limits, |n| {
            let is_first = right.answer_one(&Input::new(n), &Budget::unlimited()) == Answer::First;
            Player::first_if(is_first != wrong.contains(&n[0]))
        });
        let outcome = run(&game, &candidate, &request(&game, &["n=1..18"], None));
        pattern::describe(outcome.wrong(0), &outcome, game.landmarks).unwrap_or_default()
    };
    let [first, last] = game.landmarks.unwrap().names;
    assert_eq!(pattern([1, 6, 13]), format!("each is {first}"));
    assert_eq!(pattern([6, 12, 13]), format!("each is {first} or {last}"));
    assert_eq!(pattern([6, 7, 13]), "");
}

#[test]
fn the_picture_holds_every_answer_around_the_first_failure() {
    let window = |game: Game, over: &[&str], is_wrong: fn(&[u64]) -> bool| {
        let (candidate, request) = (wrong_where(&game, is_wrong), request(&game, over, None));
        assert_eq!(
            run(&game, &candidate, &Request { picture: false, ..request.clone() }).window,
            None
        );
        let window = run(&game, &candidate, &request).window.unwrap();
        let inputs = Vec::from_iter(window.domain.inputs());
        let expected = inputs.iter().map(|input| Answer::from(by_the_rules(input.integers())));
        assert_eq!(window.expected, Vec::from_iter(expected));
        assert_eq!(window.got, [candidate.answer_list(&inputs, &Budget::unlimited())]);
        window.domain.ranges()
    };
    assert_eq!(window(games::stones(), &["n=0..999"], |n| n[0] == 500), [480..=539]);
    assert_eq!(window(games::stones(), &["n=490..510"], |n| n[0] == 500), [490..=510]);
    let grid = window(games::towers(), &["n=1..70", "m=1..70"], |v| v == [50, 50]);
    assert_eq!(grid, [46..=57, 44..=63]);
}

#[test]
fn the_smallest_wrong_input_comes_with_what_was_given_and_the_play() {
    let game = games::stones();
    let request = request(&game, &[], None);
    let outcome = run(&game, &wrong_where(&game, |n| n[0] == 9), &request);
    let found = outcome.first_wrong[0].as_ref().unwrap();
    assert_eq!((found.got(&game).as_str(), found.input_file.as_str()), ("Second", "1\n9\n"));
    assert_eq!(found.explanation.as_ref().unwrap().answer, Player::First.into());
    let crashing = function("crashing", request.over, |_| -> Player { panic!("planted") });
    assert_eq!(
        run(&game, &crashing, &request).first_wrong[0].as_ref().unwrap().got(&game),
        "a panic"
    );
}
