//! Towers' known values, its specimens' mistakes, its classes and its laws.

use super::*;
use crate::game::Player::{First, Second};
use crate::game::testing::table;
use crate::games::testing::{
    answer, any_size, assert_classes_hold, assert_law, winner, wrong_inputs,
};

const SAMPLES: [([u64; 2], Player); 3] = [([2, 2], Second), ([1, 4], First), ([2, 6], Second)];

#[test]
fn known_positions_have_their_winners() {
    let game = towers();
    let corners =
        [([1, 1], Second), ([1, 2], First), ([u64::MAX, 1], Second), ([u64::MAX; 2], First)];
    for (input, expected) in SAMPLES.into_iter().chain(corners) {
        assert_eq!(winner(&game, &input), expected, "{input:?}");
    }
}

#[test]
fn each_specimen_passes_the_samples_and_is_wrong_all_the_same() {
    let game = towers();
    for (name, count) in
        [("flip-per-halving", 1650), ("halve-then-flip", 50), ("flip-per-tower", 50)]
    {
        let wrong = wrong_inputs(&game, name, &up_to(100, 100));
        assert_eq!((wrong.len(), &wrong[0][..]), (count, &[1, 2][..]), "{name}");
        for (input, expected) in SAMPLES {
            assert_eq!(answer(&game, name, &input), expected.into(), "{name}");
        }
    }
    assert_eq!(game.specimens.len(), 3);
}

#[test]
fn the_published_loops_are_not_even_equivalent() {
    let game = towers();
    let odd_towers_of_two: Vec<_> = (1..100).step_by(2).map(|towers| [towers, 2]).collect();
    assert_eq!(wrong_inputs(&game, "flip-per-tower", &up_to(100, 100)), odd_towers_of_two);
    let differ = |input: &Input| {
        answer(&game, "flip-per-halving", input) != answer(&game, "flip-per-tower", input)
    };
    assert_eq!(up_to(100, 100).inputs().find(differ), Some(Input::new(&[1, 6])));
}

#[test]
fn prime_factors_are_counted_with_repeats() {
    let largest_prime_in_reach = 9_999_999_967;
    for (height, factors) in [
        (1, 0),
        (2, 1),
        (4, 2),
        (9, 2),
        (360, 6),
        (10_000_000_000, 20),
        (largest_prime_in_reach, 1),
    ] {
        assert_eq!(grundy::prime_factors(height), factors, "{height}");
    }
}

#[test]
fn prime_factors_match_the_published_table() {
    for row in table("big_omega").unwrap_or_default() {
        assert_eq!(grundy::prime_factors(row[0].parse().unwrap()).to_string(), row[1], "{row:?}");
    }
}

#[test]
fn the_simulated_opponent_holds_out_as_long_as_it_can() {
    let steps = std::iter::successors(Some(60), |&height| simulation::tallest_step_down(height));
    assert_eq!(steps.take(6).collect::<Vec<_>>(), [60, 30, 15, 5, 1]);
}

#[test]
fn the_classes_hold_wherever_the_search_reaches() {
    let game = towers();
    assert_classes_hold(&game, &game.solver("minimax").unwrap().reach());
}

#[test]
fn the_play_fells_one_tower_after_another() {
    let game = towers();
    let moves = [
        "player 1 lowers a tower from 6 to 1, leaving 1 of height 6",
        "player 2 lowers a tower from 6 to 1, leaving 0 of height 6",
        "player 1 has no move, and loses",
    ];
    assert_eq!(game.explain(&[2, 6]).unwrap().moves, moves);
    assert_eq!(game.explain(&[3, 1]).unwrap().deciding, "player 1 has no move, and loses");
    for input in up_to(5, 5).inputs().chain([game.full_limits.high()]) {
        assert_eq!(game.explain(&input).unwrap().winner, winner(&game, &input), "{input:?}");
    }
}

#[test]
fn two_more_towers_change_nothing() {
    let game = towers();
    let law = |(towers, height): (u64, u64)| {
        assert_eq!(winner(&game, &[towers, height]), winner(&game, &[towers + 2, height]));
    };
    // Once where every implementation reaches, and once over the full limits.
    assert_law((1..=3u64, 1..=36u64), law);
    assert_law((any_size(1, u64::MAX - 2), any_size(1, u64::MAX)), law);
}
