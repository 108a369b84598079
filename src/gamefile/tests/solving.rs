//! Both solvers against the definition of a win, and on rules that are at fault.

use proptest::prelude::*;

use super::*;
use crate::catalog::Game;
use crate::catalog::testing::{answer, assert_law, winner};
use crate::games::{Rules, from_rules};
use crate::model::{Answer, Budget, Input, Player};

/// For each position, those that it moves to.
struct Edges<const MISERE: bool>(Vec<Vec<usize>>);

impl<const MISERE: bool> Rules for Edges<MISERE> {
    type Position = usize;
    const MISERE: bool = MISERE;

    fn start(&self, input: &[u64]) -> usize {
        input[0] as usize
    }

    fn moves(&self, &position: &usize) -> Vec<usize> {
        self.0[position].clone()
    }
}

fn of_edges<const MISERE: bool>(edges: &[Vec<usize>]) -> crate::support::Result<Game> {
    from_rules("g", &[("n", 0..=edges.len() as u64 - 1)], Edges::<MISERE>(edges.to_vec()))
}

/// Why each solver has no verdict.
fn faults(game: &Game, values: &[u64]) -> [String; 2] {
    ["minimax", "table"].map(|name| {
        assert_eq!(answer(game, name, values), Answer::Crash, "{name}");
        game.candidate(name)
            .unwrap()
            .diagnose(&Input::new(values), &Budget::unlimited())
            .detail
            .unwrap()
    })
}

#[test]
fn any_graph_without_loops_is_solved_whatever_the_order_of_its_positions() {
    let order = Just(Vec::from_iter(0..24usize)).prop_shuffle();
    let choices = prop::collection::vec(prop::collection::vec(0..24usize, 0..6), 24);
    assert_law((order, choices), |(order, choices)| {
        // Each position moves only to those before it in `order`.
        let (mut edges, mut values, mut misere) = (vec![Vec::new(); 24], [0; 24], [false; 24]);
        for (rank, &at) in order.iter().enumerate() {
            edges[at].extend(choices[at].iter().filter_map(|c| Some(order[c.checked_rem(rank)?])));
            values[at] = (0..).find(|&v| edges[at].iter().all(|&to| values[to] != v)).unwrap();
            misere[at] = edges[at].is_empty() || edges[at].iter().any(|&to| !misere[to]);
        }
        let games = [of_edges::<false>(&edges).unwrap(), of_edges::<true>(&edges).unwrap()];
        for at in 0..24 {
            let winners = games.each_ref().map(|game| winner(game, &[at as u64]));
            assert_eq!(winners, [values[at] != 0, misere[at]].map(Player::first_if));
            assert_eq!(
                games[0].oracle.grundy.as_ref().unwrap()(
                    &(&[at as u64]).into(),
                    &Budget::unlimited()
                ),
                Some(values[at])
            );
        }
        assert!(games[1].oracle.grundy.is_none());
    });
}

#[test]
fn the_moves_of_a_file_are_every_choice_of_every_rule_that_is_legal() {
    let rules = "[state]\nlast = 'm + 1'\n\
                 [[move]]\neach = { j = [3, 2], i = 'j - 1..j + 1' }\nwhen = 'i != last && i <= n'\n\
                 to = { n = 'n - i', last = 'i' }\n\
                 [[move]]\neach = { k = '2..m' }\nto = { m = 'm - k' }\n\
                 [[move]]\nwhen = 'n > m'\nto = { n = 'm', m = 'n - 1 > 6 ? 6 : n - 1' }";
    fn wins(n: u64, m: u64, last: u64, misere: bool) -> bool {
        let mut moves = Vec::from_iter((2..=m).map(|k| (n, m - k, last)));
        moves.extend((1..=4).filter(|&i| i != last && i <= n).map(|i| (n - i, m, i)));
        if n > m {
            moves.push((m, (n - 1).min(6), last));
        }
        moves.is_empty() && misere || moves.iter().any(|&(n, m, last)| !wins(n, m, last, misere))
    }
    for (play, misere) in [("normal", false), ("misere", true)] {
        let text = pile("0..9", &(parameter("m", "0..6") + rules));
        let game = game(&format!("play = '{play}'\n{text}"));
        for at in game.judge_limits.inputs() {
            let expected = Player::first_if(wins(at[0], at[1], at[1] + 1, misere));
            assert_eq!(winner(&game, at.integers()), expected, "{play}: {at:?}");
        }
    }
}

#[test]
fn a_play_gives_the_winner_a_winning_move_and_the_loser_the_first() {
    let periodic = taking("[1, 2]", "k <= n");
    for rules in [taking("[1, 2]", "k <= n && n * n >= 0"), periodic] {
        let moves = game(&pile("0..9", &rules))
            .oracle
            .explain(&Input::new(&[5]), &Budget::unlimited())
            .unwrap()
            .moves;
        let expected = [
            "the first player moves to n = 3",
            "the second player moves to n = 2",
            "the first player moves to n = 0",
            "the second player has no move, and loses",
        ];
        assert_eq!(moves, expected);
    }
}

#[test]
fn a_loop_is_shown_from_where_it_begins_up_to_six_positions() {
    let ring = |length: usize| Vec::from_iter((0..length).map(|at| vec![(at + 1) % length]));
    let shown = |edges: &[Vec<usize>]| of_edges::<false>(edges).unwrap_err().to_string();
    assert_eq!(shown(&ring(6)), "the moves loop: 0 → 1 → 2 → 3 → 4 → 5 → 0");
    assert_eq!(shown(&ring(9)), "the moves loop: 0 → 1 → 2 → 3 → 4 → 5 → … → 0");
    assert_eq!(shown(&[vec![1], vec![2], vec![3], vec![3]]), "the moves loop: 3 → 3");

    let late = step("n == 9000 || n == 9001", "n + 1") + &step("n == 9002", "9001");
    let looping = "line 11: the moves loop: n = 9001 → n = 9002 → n = 9001; \
        if play may go on for ever, add `endless = \"draw\"`";
    assert_eq!(faults(&game(&pile("0..9999", &late)), &[9000]), [looping; 2]);
}

#[test]
fn a_fault_names_the_choices_that_led_to_it() {
    for (rules, message) in [
        (taking("[1, 2]", "n == 1"), "n = 1 with k = 2 leads to n = -1, below 0"),
        (
            format!("full = '0..9'\n{}", taking("[-1]", "n >= 8")),
            "n = 9 with k = -1 leads to n = 10, outside 0..9",
        ),
        (taking("'1..0 / n'", "1"), "line 7: `0 / n` divides by zero at n = 0"),
        (format!("[state]\nx = '1 / n'\n{}", step("0", "0")), "`1 / n` divides by zero at n = 0"),
    ] {
        let refusal = refusal(&pile("0..9", &rules));
        assert!(refusal.ends_with(message), "{refusal}");
    }
}

#[test]
fn reading_tries_the_4096_smallest_cases_and_not_the_largest() {
    let fails =
        |rules: String| parse(&pile("0..9999", &rules), None, &Budget::unlimited()).is_err();
    assert_eq!([4095, 4096].map(|n| fails(step(&format!("n == {n}"), "-1"))), [true, false]);
    let at_corner = |m| parameter("m", "0..99") + &step(&format!("n == 63 && m == {m}"), "-1");
    assert_eq!([63, 64].map(|m| fails(at_corner(m))), [true, false]);
    let in_move = |k| taking("'1..n / 9999 * n'", &format!("1 + 0 / (k - {k})"));
    assert!(!fails(in_move(1)), "`--over` may leave the largest case out");
}

#[test]
fn rust_rules_need_distinct_names() {
    for names in [["n", "n"], ["n", "2"]] {
        let made = from_rules("g", &names.map(|name| (name, 0..=0)), Edges::<false>(vec![vec![]]));
        assert!(made.unwrap_err().to_string().ends_with("is not a name, or is given twice"));
    }
}

#[test]
fn without_full_limits_play_may_pass_the_judges() {
    // From 9 the pile grows to 12, in three moves.
    let game = game(&pile("0..9", &step("n >= 9 && n < 12", "n + 1")));
    assert_eq!(winner(&game, &[9]), Player::First);
}
