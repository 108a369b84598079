//! What a solver does as work and memory run out.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::*;
use crate::catalog::testing::{answer, winner};
use crate::games::{Rules, from_rules};
use crate::model::{Answer, Domain, Input, Player, Solver};
use crate::rules::graph::{Allowance, Graph, Method, Unsolved};
use crate::rules::solver::Solving;

thread_local!(static ASKED: Cell<usize> = const { Cell::new(0) });

/// Pile `n` costs it `n` moves. It has room for three piles, never for 1, and is interrupted at 2.
struct Cramped(usize);

impl Method<Written<2>> for Cramped {
    const WORK: u64 = 3200;

    fn new(_: &Written<2>) -> Self {
        Self(0)
    }

    fn verdict(
        &mut self,
        graph: &Written<2>,
        start: &[i64; 2],
        allowance: &mut Allowance,
    ) -> Result<Answer, Unsolved> {
        ASKED.set(ASKED.get() + 1);
        self.0 += 1;
        match start[0] {
            2 => Err(Unsolved::Interrupted),
            n if n == 1 || self.0 > 3 => Err(Unsolved::Full("no room".to_owned())),
            n => allowance.spend(n as u64, graph, start).map(|()| Answer::First),
        }
    }
}

fn cramped() -> Arc<dyn Solver> {
    let (graph, reach) = (graph(&pile("0..9999", &step("0", "0"))), Domain::new(&[0..=9999]));
    Solving::<_, Cramped>::new("cramped", reach, &Arc::new(graph), &Arc::default())
}

fn ask(solver: &dyn Solver, piles: &[u64]) -> Vec<Answer> {
    solver
        .answer_list(&Vec::from_iter(piles.iter().map(|&n| Input::new(&[n]))), &Budget::unlimited())
}

#[test]
fn a_full_memory_is_emptied_and_only_then_is_a_case_too_large() {
    let solver = cramped();
    assert_eq!(ask(&*solver, &[5; 10]), [Answer::First; 10]);
    assert_eq!(ask(&*solver, &[1, 5]), [Answer::Unanswered, Answer::First]);
    assert_eq!(solver.diagnose(&Input::new(&[1]), &Budget::unlimited()).detail.unwrap(), "no room");
    assert_eq!(solver.fingerprint().unwrap(), "cramped");
}

#[test]
fn a_block_ends_once_it_has_cost_more_than_two_whole_cases() {
    // With the 12 for its position, each costs a quarter of the most for one case.
    let answers = ask(&*cramped(), &[788; 12]);
    assert_eq!(answers, [&[Answer::First; 9][..], &[Answer::Unanswered; 3]].concat());
}

#[test]
fn after_a_case_that_is_too_large_the_next_get_a_thirty_second_of_the_work() {
    let solver = cramped();
    let answers = [3000, 4000, 87, 88].map(|n| ask(&*solver, &[n])[0]);
    assert_eq!(answers, [Answer::First, Answer::Unanswered, Answer::First, Answer::Unanswered]);
    let cause = solver.diagnose(&Input::new(&[4000]), &Budget::unlimited()).detail.unwrap();
    assert_eq!(cause, "too many positions and moves: the search gave up at n = 4000");
}

#[test]
fn the_first_1024_faults_are_remembered_but_never_an_interruption() {
    let solver = cramped();
    let is_worked_out = |n| {
        ASKED.set(0);
        ask(&*solver, &[n]);
        ASKED.get() > 0
    };
    assert_eq!(ask(&*solver, &[2]), [Answer::Unanswered]);
    assert!((5001..=6025).all(is_worked_out));
    assert_eq!([2, 5001, 6024, 6025].map(is_worked_out), [true, false, false, true]);
}

#[test]
fn ctrl_c_leaves_a_case_unanswered() {
    let (game, budget) = (game(&pile("0..9", &taking("'1..n'", "1"))), Budget::unlimited());
    budget.interrupt();
    let answer = |name| game.candidate(name).unwrap().answer_one(&Input::new(&[5]), &budget);
    assert_eq!(["minimax", "table"].map(answer), [Answer::Unanswered; 2]);
}

#[test]
fn work_is_paid_for_each_move_tried_and_more_for_a_long_rule_or_a_hashed_position() {
    // Stops at the pile of 15, and then goes on from there to the last move.
    let costs = |rules: &str| {
        let (graph, mut cursor) = (graph(&pile("0..99", rules)), Default::default());
        [15, -1].map(|wanted| {
            let mut allowance = Allowance::new(1000, &Budget::unlimited());
            graph.find(&[20, 0], &mut cursor, &mut allowance, |left| left[0] == wanted).unwrap();
            1000 - allowance.left() - 12
        })
    };
    assert_eq!(costs(&taking("'1..10'", "1")), [5, 7]);
    assert_eq!(costs(&taking("'1..10'", &["1"; 12].join(" + "))), [15, 21]);
    assert_eq!(costs(&format!("[state]\nx = 0\n{}", taking("'1..10'", "1"))), [30, 42]);
}

#[test]
fn a_position_may_have_two_to_the_24_moves() {
    let graph = graph(&pile("0..2^30", &taking("'3..n'", "1")));
    let first_move = |n| {
        let found = graph.find(
            &[n, 0],
            &mut Default::default(),
            &mut Allowance::new(99, &Budget::unlimited()),
            |_| true,
        );
        found.map_err(|fault| fault.cause())
    };
    assert_eq!(first_move((1 << 24) + 2), Ok(Some([(1 << 24) - 1, 0])));
    let refusal = "line 7: too many positions: n = 16777219 has over 16,777,216 moves";
    assert_eq!(first_move((1 << 24) + 3).unwrap_err(), refusal);
}

#[test]
fn each_position_within_the_judges_limits_has_a_slot_of_its_own() {
    let graph = graph(&pile("0..3", &(parameter("m", "0..4") + &step("0", "0"))));
    let positions = (-1..9).flat_map(|n| (-1..9).map(move |m| [n, m]));
    let slots = Vec::from_iter(positions.filter_map(|position| graph.slot(&position)));
    assert_eq!((slots.len(), graph.slots()), (20, 20));
    assert_eq!(BTreeSet::from_iter(slots), BTreeSet::from_iter(0..20));
}

/// Each position takes 16 KiB, and moves to the one below.
struct Bulky;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Padded(u64, [u8; (16 << 10) - 16]);

impl Hash for Padded {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Rules for Bulky {
    type Position = Padded;

    fn start(&self, input: &[u64]) -> Padded {
        Padded(input[0], [0; _])
    }

    fn moves(&self, position: &Padded) -> Vec<Padded> {
        Vec::from_iter(position.0.checked_sub(1).map(|n| self.start(&[n])))
    }
}

#[test]
#[ignore = "slow: fills the memory for positions"]
fn positions_are_refused_where_they_would_take_over_192_mebibytes() {
    // Seven eighths of 8,192 buckets; twice as many would take 256 MiB.
    let game = from_rules("g", &[("n", 7167..=7168)], Bulky).unwrap();
    assert_eq!(winner(&game, &[7167]), Player::First);
    let game = from_rules("g", &[("n", 7167..=7168)], Bulky).unwrap();
    let cause = game
        .candidate("table")
        .unwrap()
        .diagnose(&Input::new(&[7168]), &Budget::unlimited())
        .detail
        .unwrap();
    assert!(cause.starts_with("too many positions: 7,168 are known at"), "{cause}");
}

#[test]
#[ignore = "slow: fills the memory for positions"]
fn a_game_has_room_for_two_million_positions_or_a_few_less_past_four_variables() {
    let (three, four) = ("x = 0\ny = 0\nz = 0", "w = 0\nx = 0\ny = 0\nz = 0");
    for (state, n) in [("x = 0", 2_000_000), (three, 2_000_000), (four, 1_800_000)] {
        let rules = format!("[state]\n{state}\n{}", step("n > 0", "n - 1"));
        let game = game(&pile("0..2000000", &rules));
        assert_eq!(answer(&game, "minimax", &[n]), Answer::Second);
    }
}

#[test]
fn an_interrupt_is_seen_among_the_moves_of_one_position() {
    let (graph, budget) =
        (super::graph(&pile("0..10^7", &taking("'1..n'", "1"))), Budget::unlimited());
    let (mut allowance, mut moves) = (Allowance::new(u64::MAX, &budget), 0);
    let found = graph.find(&[10_000_000, 0], &mut Default::default(), &mut allowance, |_| {
        budget.interrupt();
        moves += 1;
        false
    });
    assert!(matches!(found, Err(Unsolved::Interrupted)) && moves < 10_000, "{moves} moves");
}
