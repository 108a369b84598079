//! Towers' known values, its specimens' mistakes, its classes and its laws.

use super::*;
use crate::catalog::testing::{answer, assert_classes_hold, winner, wrong_inputs};
use crate::games::towers;
use crate::model::Budget;
use crate::model::Player::{First, Second};

const SAMPLES: [([u64; 2], Player); 3] = [([2, 2], Second), ([1, 4], First), ([2, 6], Second)];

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
        answer(&game, "flip-per-halving", input.integers())
            != answer(&game, "flip-per-tower", input.integers())
    };
    assert_eq!(up_to(100, 100).inputs().find(differ), Some(Input::new(&[1, 6])));
}

#[test]
fn the_classes_hold_wherever_the_search_reaches() {
    let game = towers();
    assert_classes_hold(&game, &game.candidate("minimax").unwrap().reach());
}

#[test]
fn the_play_fells_one_tower_after_another() {
    let game = towers();
    let moves = [
        "player 1 lowers a tower from 6 to 1, leaving 1 of height 6",
        "player 2 lowers a tower from 6 to 1, leaving 0 of height 6",
        "player 1 has no move, and loses",
    ];
    assert_eq!(
        game.oracle.explain(&Input::new(&[2, 6]), &Budget::unlimited()).unwrap().moves,
        moves
    );
    assert_eq!(
        game.oracle.explain(&Input::new(&[3, 1]), &Budget::unlimited()).unwrap().deciding,
        "player 1 has no move, and loses"
    );
    for input in up_to(5, 5).inputs().chain([game.full_limits.high().into()]) {
        assert_eq!(
            game.oracle.explain(&input, &Budget::unlimited()).unwrap().answer,
            winner(&game, input.integers()).into(),
            "{input:?}"
        );
    }
}
