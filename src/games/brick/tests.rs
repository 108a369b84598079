//! Brick's known values, its specimens' mistakes, its turns and its laws.

use super::*;
use crate::catalog::testing::{answer, any_size, assert_law, winner, wrong_inputs};
use crate::games::brick;
use crate::model::{Answer, Budget, Player, Shape};

const LAST_ROUND: u64 = 3_506_826_112;

/// The winner and the last brick of each turn, in the order of play.
fn played_turns() -> impl Iterator<Item = (Player, u64)> {
    let quotas = (1..).flat_map(|round| [(PATLU, round), (MOTU, 2 * round)]);
    quotas.scan(0, |laid, (player, quota)| {
        *laid += quota;
        Some((player, *laid))
    })
}

#[test]
fn each_specimen_is_wrong_as_often_as_its_mistake_makes_it() {
    let game = brick();
    for (name, count, first, passes_the_sample) in [
        ("motu-first", 6679, Some(1), true),
        ("strict-compare", 162, Some(1), true),
        ("subtract-first", 9838, Some(2), false),
        ("lower-case", 10_000, Some(1), false),
        ("quoted", 10_000, Some(1), false),
        ("zero-remainder", 81, Some(3), true),
        ("double-sqrt", 0, None, true),
    ] {
        let wrong = wrong_inputs(&game, name, &game.judge_limits);
        assert_eq!((wrong.len(), wrong.first().map(|n| n[0])), (count, first), "{name}");
        assert_eq!(
            !wrong.contains(&game.samples[0].integers().to_vec()),
            passes_the_sample,
            "{name}"
        );
    }
    assert_eq!(game.specimens.len(), 7);
}

#[test]
fn doubles_lose_the_first_brick_of_a_late_round() {
    let (game, first_wrong) = (brick(), 6_004_799_645_614_771);
    let around = Domain::new(&[first_wrong - 1000..=first_wrong]);
    assert_eq!(wrong_inputs(&game, "double-sqrt", &around), [[first_wrong]]);
    assert_eq!(answer(&game, "double-sqrt", &[first_wrong]), Answer::Second);
}

#[test]
fn misprinting_specimens_name_the_right_player() {
    let game = brick();
    for (name, words) in [("lower-case", ["patlu", "motu"]), ("quoted", ["\"Patlu\"", "\"Motu\""])]
    {
        for bricks in up_to(30).inputs() {
            assert_eq!(answer(&game, name, bricks.integers()), Answer::WrongFormat);
            let printed =
                game.candidate(name).unwrap().diagnose(&bricks, &Budget::unlimited()).got.unwrap();
            assert_eq!(printed, words[winner(&game, bricks.integers()) as usize]);
        }
    }
}

#[test]
fn stretches_and_landmarks_are_the_turns_of_a_real_game() {
    let game = brick();
    let Shape::Stretches(stretches) = &game.oracle.regions.as_ref().unwrap().shape else {
        panic!("Brick's regions are stretches");
    };
    let claimed = (0..).flat_map(|t| stretches.iter().map(move |it| (it.winner, it.ends(t))));
    let run_end = game.landmarks.unwrap().run_end;
    let mut first = 1;
    for (claim, (player, last)) in claimed.zip(played_turns()).take(2000) {
        assert_eq!(claim, (player, (first.into(), last.into())));
        for brick in [first, last] {
            assert_eq!(run_end(brick), last);
        }
        first = last + 1;
    }
    assert_eq!(run_end(u64::MAX), u64::MAX);
}

#[test]
fn a_short_game_is_told_turn_by_turn() {
    let told = brick().oracle.explain(&Input::new(&[13]), &Budget::unlimited()).unwrap();
    let deciding = "round 3: Motu's quota is 6 and 1 brick is left, so he lays the last";
    let moves = [
        "round 1: Patlu lays 1, leaving 12",
        "round 1: Motu lays 2, leaving 10",
        "round 2: Patlu lays 2, leaving 8",
        "round 2: Motu lays 4, leaving 4",
        "round 3: Patlu lays 3, leaving 1",
        deciding,
    ];
    assert_eq!((told.answer, told.deciding.as_str()), (MOTU.into(), deciding));
    assert_eq!(told.moves, moves);
}

#[test]
fn a_long_game_is_told_from_near_its_end() {
    let game = brick();
    // Six rounds lay 63 bricks.
    assert_eq!(
        game.oracle.explain(&Input::new(&[63]), &Budget::unlimited()).unwrap().moves[0],
        "round 1: Patlu lays 1, leaving 62"
    );
    let told = game.oracle.explain(&Input::new(&[71]), &Budget::unlimited()).unwrap();
    let opening = ["… the first 2 turns lay 3 bricks", "round 2: Patlu lays 2, leaving 66"];
    assert_eq!((&told.moves[..2], told.moves.len()), (&opening.map(String::from)[..], 13));
    let told = game.oracle.explain(&Input::new(&[70]), &Budget::unlimited()).unwrap();
    let deciding = "round 7: Patlu's quota is 7 and 7 bricks are left, so he lays the last";
    assert_eq!((told.answer, told.deciding.as_str()), (PATLU.into(), deciding));
    assert_eq!(told.moves[0], "… the first turn lays 1 brick");
    let deciding =
        game.oracle.explain(&Input::new(&[u64::MAX]), &Budget::unlimited()).unwrap().deciding;
    assert!(deciding.starts_with(&format!("round {LAST_ROUND}: Motu's")), "{deciding}");
}

#[test]
fn round_k_is_a_run_of_k_for_patlu_then_one_of_2k_for_motu() {
    let game = brick();
    let run_end = game.landmarks.unwrap().run_end;
    assert_law(any_size(1, LAST_ROUND - 1), |round| {
        let before = round * (round - 1) / 2 * 3;
        for (player, first, last) in
            [(PATLU, before + 1, before + round), (MOTU, before + round + 1, before + 3 * round)]
        {
            for brick in [first, first.midpoint(last), last] {
                assert_eq!((winner(&game, &[brick]), run_end(brick)), (player, last));
                assert_eq!(
                    game.oracle
                        .explain(&Input::new(&[brick]), &Budget::unlimited())
                        .unwrap()
                        .answer,
                    player.into()
                );
            }
        }
    });
}
