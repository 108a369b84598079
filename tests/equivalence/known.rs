//! What the rules and published tables say, held against every implementation that reaches it.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use whowins::Player::{self, First, Second};
use whowins::equivalence::grundy_value;
use whowins::{Game, games};

use crate::outside;

pub fn values_and_laws() {
    brick();
    towers();
    stones();
}

#[track_caller]
fn winner(game: &Game, input: &[u64]) -> Player {
    let winner = game.winner(input).unwrap();
    for name in game.implementations() {
        match game.winner_by(name, input) {
            Err(error) if error.to_string().contains("reaches only") => {}
            said => assert_eq!(said, Ok(winner), "{game} · {name} at {input:?}"),
        }
    }
    winner
}

/// The same draws in every run.
fn draws<S: Strategy>(strategy: S) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..256).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

/// Each count of bits is about as likely as any other.
fn any_size(low: u64, high: u64) -> impl Strategy<Value = u64> {
    (1..=high.ilog2() + 1, any::<u64>())
        .prop_map(move |(bits, it)| (it >> (64 - bits)).clamp(low, high))
}

fn brick() {
    let game = games::brick();
    assert_eq!([1, 4, 5, 10_000].map(|n| winner(&game, &[n])), [First; 4]);
    assert_eq!([2, 3, 6, 9, 13, u64::MAX].map(|n| winner(&game, &[n])), [Second; 6]);
    assert_eq!((1..=10_000).filter(|&n| winner(&game, &[n]) == First).count(), 3358);
    // Round k is a run of k bricks for Patlu, then one of 2k for Motu.
    for round in draws(any_size(1, 3_506_826_111)) {
        let before = round * (round - 1) / 2 * 3;
        let ends = [1, round, round + 1, 3 * round].map(|brick| winner(&game, &[before + brick]));
        assert_eq!(ends, [First, First, Second, Second], "round {round}");
    }
}

fn towers() {
    let game = games::towers();
    let lost = [[2, 2], [2, 6], [1, 1], [u64::MAX, 1]];
    assert_eq!(lost.map(|case| winner(&game, &case)), [Second; 4]);
    assert_eq!([[1, 4], [1, 2], [u64::MAX; 2]].map(|case| winner(&game, &case)), [First; 3]);
    // A tower's value is its count of prime factors, with repeats.
    let heights = [1, 2, 4, 9, 360, 10_000_000_000, 9_999_999_967];
    assert_eq!(heights.map(|m| grundy_value(&game, &[1, m]).unwrap()), [0, 1, 2, 2, 6, 20, 1]);
    // Whoever keeps a table for heights in a row still adds 1 for a further factor.
    for heights in [1..1200u64, 999_999_000..1_000_000_200] {
        let values = |factor| {
            Vec::from_iter(heights.clone().map(|m| grundy_value(&game, &[1, factor * m]).unwrap()))
        };
        assert_eq!(Vec::from_iter(values(1).iter().map(|value| value + 1)), values(7));
    }
    let anywhere = draws((any_size(1, u64::MAX - 2), any_size(1, u64::MAX)));
    for (n, m) in draws((1..=3u64, 1..=36u64)).chain(anywhere) {
        assert_eq!(winner(&game, &[n, m]), winner(&game, &[n + 2, m]), "two more than {n} of {m}");
    }
}

fn stones() {
    let taking = |moves: &[u64]| games::stones_with_moves(moves).unwrap();
    let lost = |moves: &[u64], piles: &[u64]| {
        let game = taking(moves);
        Vec::from_iter(piles.iter().copied().filter(|&pile| winner(&game, &[pile]) == Second))
    };
    assert_eq!(lost(&[2, 3, 5], &[0, 1, 2, 3, 4, 5, 6, 7, 10]), [0, 1, 7]);
    // 2^64 - 1 is 1 more than a multiple of 7.
    assert_eq!(lost(&[2, 3, 5], &[u64::MAX - 2, u64::MAX]), [u64::MAX]);
    assert_eq!(lost(&[2, 3, 7, 9], &[5, 6, 7, 10, 15]), [5, 6]);
    assert_eq!(lost(&[2, 4, 7, 9], &[5, 6, 7, 10, 15]), [6]);
    assert_eq!(lost(&[3, 7, 13], &[6]), [6]);
    // Each stone or pair is one more nested call.
    assert_eq!(lost(&[1], &[2000, 2001, 100_000]), [2000, 100_000]);
    assert_eq!(lost(&[2], &[3999]), [0; 0]);
    // Rui Yao, OEIS A389690; and verdicts may repeat sooner than nim-values, here after 17.
    assert_eq!(nim_preperiod_and_period(&[1, 4, 10]), (16, 11));
    assert_eq!(nim_preperiod_and_period(&[4, 6, 11, 14]).1, 34);
    // A pile is lost exactly when every move leads to a won one.
    let piles = prop_oneof![0..300u64, any_size(10_000_100, u64::MAX)];
    for (moves, pile) in draws((prop::collection::vec(1..=24u64, 1..=5), piles)) {
        let lefts = Vec::from_iter(moves.iter().filter_map(|&taken| pile.checked_sub(taken)));
        assert_ne!(lost(&moves, &[pile]).is_empty(), lost(&moves, &lefts).is_empty(), "{moves:?}");
    }
}

/// By trying each period on a table that is far longer.
fn nim_preperiod_and_period(moves: &[u64]) -> (usize, usize) {
    let game = games::stones_with_moves(moves).unwrap();
    let values = Vec::from_iter((0..=1000).map(|pile| grundy_value(&game, &[pile])));
    let repeats = |from: usize, period| values[from..].starts_with(&values[from + period..]);
    let period = (1..100).find(|&period| repeats(500, period)).unwrap();
    ((0..).find(|&from| repeats(from, period)).unwrap(), period)
}

#[test]
#[ignore = "needs the published tables"]
fn grundy_values_match_the_published_tables() {
    let towers = games::towers();
    for row in outside::table("big_omega") {
        let value = grundy_value(&towers, &[1, row[0].parse().unwrap()]);
        assert_eq!(value.unwrap().to_string(), row[1], "{row:?}");
    }
    let rows = ["periods_yao", "periods_althoefer_bueltermann"].map(outside::table).concat();
    for row in rows.iter().filter(|row| row[1] == "nim") {
        let moves = row[0].split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        let (preperiod, period) = nim_preperiod_and_period(&Vec::from_iter(moves));
        assert_eq!(period.to_string(), row[3], "{row:?}");
        assert!(row[2] == "-" || row[2] == preperiod.to_string(), "{row:?}: {preperiod}");
    }
}
