//! Games whose rules are written in Rust.

#[path = "../../examples/kayles.rs"]
mod kayles;

use std::panic::{AssertUnwindSafe, catch_unwind};

use kayles::{KAYLES, mirror_only};
use whowins::games::{self, Rules};
use whowins::{Check, Player, Verdict};

#[test]
fn the_example_runs() {
    kayles::main().unwrap();
}

#[test]
fn the_sweep_proptest_and_a_fuzz_target_each_catch_a_mistake() {
    // Rows of 1 and of 4 both have the nim-value 1.
    for check in [KAYLES.clone().sweep(), KAYLES.clone().sample(1), KAYLES.clone().against("table")]
    {
        assert_eq!(check.function("mirror", mirror_only).unwrap().first_wrong(), Some(&[1, 4][..]));
    }
    let bytes = [1u64.to_le_bytes(), 4u64.to_le_bytes()].concat();
    kayles::fuzz_target(&bytes);
    kayles::fuzz_target(&[]);
    let panic = catch_unwind(AssertUnwindSafe(|| KAYLES.fuzz(&bytes, mirror_only))).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "a = 1, b = 4: expected Second, got First");
}

/// Misère play on any graph of numbered positions.
struct Edges<F>(F);

impl<F: Fn(u64) -> Vec<u64> + Send + Sync + 'static> Rules for Edges<F> {
    type Position = u64;
    const MISERE: bool = true;

    fn start(&self, input: &[u64]) -> u64 {
        input[0]
    }

    fn moves(&self, position: &u64) -> Vec<u64> {
        self.0(*position)
    }
}

#[test]
fn both_solvers_are_right_where_moves_follow_no_order() {
    // Taking 1, 2 or 3, with the piles renumbered: 3 * 6662 is 1 modulo 3997.
    let pile = |position: u64| position * 3 % 3997;
    let moves = move |position| {
        (1..=3)
            .filter_map(|taken| pile(position).checked_sub(taken))
            .map(|it| it * 6662 % 3997)
            .collect()
    };
    let game = games::from_rules("shuffled", &[("n", 0..=3996)], Edges(moves)).unwrap();
    for solver in ["minimax", "table"] {
        let check = Check::new(&game).against(solver).sweep();
        check.function("known", |n| Player::first_if(pile(n[0]) % 4 != 1)).unwrap().assert_agrees();
    }
}

#[test]
fn faulty_rules_never_give_agreement() {
    let looping = games::from_rules("g", &[("n", 0..=9)], Edges(|n| vec![(n + 1) % 3]));
    assert_eq!(looping.unwrap_err().to_string(), "the moves loop: 0 → 1 → 2 → 0");
    let panicking = Edges(|n| if n == 5000 { panic!("no moves written") } else { Vec::new() });
    let game = games::from_rules("g", &[("n", 0..=9000)], panicking).unwrap();
    let report = Check::new(&game).function("first", |_| Player::First).unwrap();
    assert_eq!(report.verdict(), Verdict::Undecided);
    assert!(report.to_string().contains("n = 5000: the rules panicked: no moves written"));
    assert!(games::from_rules("g", &[("n", 0..=1), ("n", 0..=1)], Edges(|_| Vec::new())).is_err());
}

/// Kayles on one row, whose position is the rows that stand. `parts` may lie about a row of five.
struct Rows {
    is_honest: bool,
}

impl Rules for Rows {
    type Position = Vec<u64>;

    fn start(&self, input: &[u64]) -> Vec<u64> {
        input.to_vec()
    }

    fn moves(&self, rows: &Vec<u64>) -> Vec<Vec<u64>> {
        let mut moves = Vec::new();
        for (at, &row) in rows.iter().enumerate() {
            for left in [1, 2].into_iter().filter_map(|felled| row.checked_sub(felled)) {
                for part in 0..=left / 2 {
                    let mut next = [&rows[..at], &[part, left - part], &rows[at + 1..]].concat();
                    next.retain(|&row| row > 0);
                    next.sort_unstable();
                    moves.push(next);
                }
            }
        }
        moves
    }

    fn parts(&self, rows: &Vec<u64>) -> Option<Vec<Vec<u64>>> {
        Some(rows.iter().filter(|&&row| self.is_honest || row != 5).map(|&row| vec![row]).collect())
    }
}

#[test]
fn parts_reach_far_and_are_checked_by_the_search_of_whole_positions() {
    let game =
        |is_honest| games::from_rules("rows", &[("n", 0..=300)], Rows { is_honest }).unwrap();
    // The first player fells the middle, and mirrors.
    let mirror = |pins: &[u64]| Player::first_if(pins[0] > 0);
    assert_eq!(Check::new(&game(true)).function("mirror", mirror).unwrap().cases(), 301);
    let verdict =
        |game| Check::new(&game).over("n=0..12").implementation("parts").unwrap().verdict();
    assert_eq!([game(true), game(false)].map(verdict), [Verdict::Agrees, Verdict::Disagrees]);
}
