//! Brick's closed form with three planted bugs, and an oracle, as a user of proptest would write them.

pub const LIMIT: u64 = 1_000_000_000_000_000_000;

pub fn is_wrong(bug: &str, bricks: u64) -> bool {
    let n = bricks as i128;
    let round = match bug {
        "double-sqrt" => (((9.0 + 24.0 * n as f64).sqrt() - 3.0) / 6.0).ceil() as i128,
        _ => ((9 + 24 * (n - 1)).isqrt() - 3) / 6 + 1,
    };
    let left = n - 3 * round * (round - 1) / 2;
    let says_patlu = match bug {
        "strict-compare" => left < round,
        "one-input" => (left <= round) != (bricks == 777_777_777_777),
        _ => left <= round,
    };
    says_patlu != patlu_wins(n)
}

fn patlu_wins(n: i128) -> bool {
    let laid = |rounds: i128| 3 * rounds * (rounds + 1) / 2;
    let complete =
        (0..32).rev().fold(0, |k, bit| k + i128::from(laid(k + (1 << bit)) < n) * (1 << bit));
    n - laid(complete) <= complete + 1
}
