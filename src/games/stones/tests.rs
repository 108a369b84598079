//! Stones' known values, published periods, files, limits and laws.

use super::*;
use crate::catalog::testing::{answer, assert_classes_hold, winner, wrong_inputs};
use crate::games::stones;
use crate::model::Budget;
use crate::model::Player::First;
use crate::problem::judge_io::lines;

fn taking(moves: &[u64]) -> Game {
    stones_with_moves(moves).unwrap()
}

fn preperiod_and_period(moves: &[u64]) -> (usize, usize) {
    let cycle = regions::cycle(&moves::validated(moves).unwrap()).unwrap();
    (cycle.preperiod(), cycle.period)
}

/// The chosen game and the lines of its cases, or the refusal.
fn read(file: &str) -> String {
    match read_stones_file(&lines(file)) {
        Ok(Some((game, cases))) => {
            let cases: Vec<&str> = cases.iter().map(|line| line.text).collect();
            format!("{}: {}", game.selector.join(" "), cases.join(" "))
        }
        Ok(None) => "the judge's layout".to_owned(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn the_specimen_plays_as_if_there_were_one_stone_fewer() {
    let game = stones();
    let wrong = wrong_inputs(&game, "never-empties", &game.judge_limits);
    assert_eq!((wrong.len(), wrong[0][0]), (29, 2));
    for pile in 1..=100 {
        assert_eq!(answer(&game, "never-empties", &[pile]), winner(&game, &[pile - 1]).into());
    }
}

#[test]
fn periods_and_preperiods_are_the_shortest() {
    assert_eq!(preperiod_and_period(&[2, 3, 5]), (0, 7));
    assert_eq!(preperiod_and_period(&[10_000]), (0, 20_000));
    // Rui Yao, OEIS A389689 and A389690.
    assert_eq!(preperiod_and_period(&[1, 4, 10]), (11, 11));
    assert_eq!(preperiod_and_period(&[4, 6, 11, 14]).1, 17);
}

#[test]
fn the_classes_hold_before_and_after_the_preperiod() {
    for moves in [&[2, 3, 5][..], &[1], &[1, 4, 10], &[2, 3, 7, 9], &[1, 4, 13, 17]] {
        assert_classes_hold(&taking(moves), &up_to(400));
    }
    let argument = taking(&[1, 4, 10]).oracle.regions.unwrap().argument.clone();
    assert!(argument.contains("period 11 from n = 11"), "{argument}");
}

#[test]
fn only_the_judges_moves_have_a_closed_form() {
    let judges = taking(&[5, 3, 2, 3]);
    assert!(judges.candidate("closed-form").is_ok());
    assert_eq!(judges.selector, ["stones"]);
    let other = taking(&[9, 2]);
    assert!(other.candidate("closed-form").is_err());
    assert_eq!(other.selector, ["stones", "--moves", "2,9"]);
    assert_ne!(judges.fingerprint, other.fingerprint);
}

#[test]
fn moves_are_read_as_people_write_them_and_refused_past_the_limits() {
    for text in ["2,3,7", " 2 3\t7 ", "{2, 3, 7}"] {
        assert_eq!(parse_moves(text), Ok(vec![2, 3, 7]));
    }
    assert!(parse_moves("2,x").is_err());
    let hundred: Vec<u64> = (9901..=10_000).collect();
    assert_eq!(moves::validated(&hundred), Ok(hundred));
    for (moves, cause) in [
        (&[][..], "0 moves are given; the limit is 1 to 100"),
        (&[1; 101], "101 moves are given; the limit is 1 to 100"),
        (&[2, 0], "a move of 0 would never end the game"),
        (&[2, 10_001], "the move 10001 is past the limit of 10000"),
    ] {
        assert_eq!(stones_with_moves(moves).unwrap_err().to_string(), cause);
    }
}

#[test]
fn the_two_layouts_are_told_apart() {
    for judges in ["", "1\n7", "2\n7\n8", "3\n4\n1\n6", "1\n5\n0", "1\n5\n2\n7", "2\nx\n3"] {
        assert_eq!(read(judges), "the judge's layout", "{judges:?}");
    }
    let annotated = "4 // moves\n2 3 7 9\n\n2 // cases\n5\n15\n";
    assert_eq!(read(annotated), "stones --moves 2,3,7,9: 2 5 15");
    assert_eq!(read("2\n4 1\n1\n6"), "stones --moves 1,4: 1 6");
    assert_eq!(read("1\n4\n2\n6\n7"), "stones --moves 4: 2 6 7");
}

#[test]
fn a_faulty_set_of_moves_is_refused_by_line() {
    for (file, refusal) in [
        ("3\n2 3\n1\n5", "line 2: line 1 announces 3 moves, but 2 are here"),
        ("2\n0 3\n1\n5", "line 2: a move of 0 would never end the game"),
        ("101\n2 3\n1\n5", "line 1: the number of moves is 101, past the limit of 100"),
        ("2\n2 3", "line 2: the number of cases must follow the moves"),
    ] {
        assert_eq!(read(file), refusal);
    }
}

#[test]
fn the_play_leaves_the_loser_only_lost_piles() {
    let game = stones();
    let moves = [
        "First takes 3, leaving 7",
        "Second takes 5, leaving 2",
        "First takes 2, leaving 0",
        "Second has no move, and loses",
    ];
    assert_eq!(game.oracle.explain(&Input::new(&[10]), &Budget::unlimited()).unwrap().moves, moves);
    // A set of moves with no closed form explains the largest pile by its period.
    assert_eq!(
        taking(&[1]).oracle.explain(&Input::new(&[u64::MAX]), &Budget::unlimited()).unwrap().answer,
        First.into()
    );
}
