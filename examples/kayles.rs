//! A game of your own in Rust: its rules, and a solution checked by a sweep, by proptest and as a
//! fuzz target. Run it with `cargo run --example kayles`.

use std::sync::LazyLock;

use whowins::games::{self, Rules};
use whowins::{Check, Error, Player};

/// Two rows of pins. A move knocks down one pin or two neighbours, which may split a row.
struct Kayles;

impl Rules for Kayles {
    /// The lengths of the rows, in ascending order.
    type Position = Vec<u64>;

    fn start(&self, input: &[u64]) -> Vec<u64> {
        tidy(input.to_vec())
    }

    fn moves(&self, rows: &Vec<u64>) -> Vec<Vec<u64>> {
        let mut moves = Vec::new();
        for (at, &row) in rows.iter().enumerate() {
            for standing in [1, 2].into_iter().filter_map(|felled| row.checked_sub(felled)) {
                for left in 0..=standing / 2 {
                    moves.push(tidy(
                        [&rows[..at], &[left, standing - left], &rows[at + 1..]].concat(),
                    ));
                }
            }
        }
        moves
    }
}

fn tidy(mut rows: Vec<u64>) -> Vec<u64> {
    rows.retain(|&row| row > 0);
    rows.sort_unstable();
    rows
}

/// The solution under test: the rows cancel if their nim-values (OEIS A002186) are equal.
pub fn solution(rows: &[u64]) -> Player {
    const VALUES: [u8; 11] = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2];
    Player::first_if(VALUES[rows[0] as usize] != VALUES[rows[1] as usize])
}

/// A tempting mistake: that only equal rows cancel.
pub fn mirror_only(rows: &[u64]) -> Player {
    Player::first_if(rows[0] != rows[1])
}

pub static KAYLES: LazyLock<Check> = LazyLock::new(|| {
    let game = games::from_rules("kayles", &[("a", 0..=10), ("b", 0..=10)], Kayles);
    Check::new(&game.expect("the rules are sound"))
});

/// With cargo-fuzz: `fuzz_target!(|bytes: &[u8]| KAYLES.fuzz(bytes, solution));`
pub fn fuzz_target(bytes: &[u8]) {
    KAYLES.fuzz(bytes, solution);
}

pub fn main() -> Result<(), Error> {
    let swept = KAYLES.clone().sweep().function("solution", solution)?;
    swept.assert_agrees();
    println!("{swept}");

    KAYLES.clone().sample(7).function("solution", solution)?.assert_agrees();

    fuzz_target(b"any bytes stand for a case");

    println!("{}", KAYLES.function("mirror-only", mirror_only)?);
    Ok(())
}
