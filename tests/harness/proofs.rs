//! Proves the built-in formulas from their source files, and formulas as people write them.

use crate::common::whowins;
use serde_json::{Value, json};

const ALL: u128 = u64::MAX as u128;

/// The result of a check that must end in a proof, one way or the other.
#[track_caller]
fn proof(arguments: &str, exit: i32) -> Value {
    let run = whowins(&format!("check {arguments} --require proved --for 10m --json"));
    let result = run.exits(exit).result();
    assert_eq!(result["evidence"], "proved", "{arguments}");
    result
}

#[track_caller]
fn is_right(arguments: &str, cases: u128) {
    let result = proof(arguments, 0);
    assert_eq!([&result["cases"], &result["wrong"]], [&cases.to_string(), "0"], "{arguments}");
}

#[track_caller]
fn is_wrong(arguments: &str, wrong: u128, first: Value, kind: &str) {
    let result = proof(arguments, 1);
    assert_eq!(result["wrong"], wrong.to_string(), "{arguments}");
    assert_eq!(result["first_wrong"]["input"], first, "{arguments}");
    assert_eq!(result["first_wrong"]["kind"], kind, "{arguments}");
}

/// Brick's closed form in C, computed in this type.
fn brick_in(ty: &str, verdict: &str) -> String {
    format!(
        "brick --formula '{ty} b = n; {ty} k = (({ty}) sqrt(9 + 24 * (b - 1)) - 3) / 6 + 1; \
         return {verdict};'"
    )
}

const PATLU_WINS: &str = "b - 3 * k * (k - 1) / 2 <= k";

#[test]
fn the_closed_forms_are_right_over_the_full_limits() {
    is_right("brick closed-form --over full", ALL);
    is_right("towers closed-form --over full", ALL * ALL);
    is_right("stones closed-form --over full", ALL + 1);
}

#[test]
fn towers_is_proved_however_it_is_spelt() {
    for formula in [
        "(n%2==0||m==1)?2:1",
        "(n & 1) && m > 1",
        "m == 1 ? 2 : 2 - n % 2",
        "n / 2 * 2 != n && m != 1",
        "(n >> 1 << 1) < n && m >= 2",
        "(n ^ 1) < n && m - 1",
        "n * (m > 1) % 2 == 1",
    ] {
        is_right(&format!("towers --formula '{formula}'"), 10u128.pow(12));
    }
}

#[test]
fn stones_is_proved_however_it_is_spelt() {
    for formula in [
        "n%7>1",
        "!(n%7==0||n%7==1)",
        "n - n / 7 * 7 >= 2",
        "(n + 5) % 7 < 5",
        "(124 >> n % 7 & 1) == 1",
        "(__int128) n * (n - 1) % 7 != 0",
    ] {
        is_right(&format!("stones --formula '{formula}' --over n=0..10^18"), 10u128.pow(18) + 1);
    }
}

#[test]
fn brick_is_proved_turn_by_turn_when_it_uses_doubles() {
    let adjusted = "brick --formula 'long long k = sqrt(2 * n / 3); \
        if (3 * k * (k + 1) / 2 < n) k++; return n - 3 * k * (k - 1) / 2 <= k;'";
    is_right(&format!("{adjusted} --over n=1..10^8"), 10u128.pow(8));
    for formula in ["brick double-sqrt", &brick_in("long long", PATLU_WINS)] {
        is_right(&format!("{formula} --over n=1..10^10"), 10u128.pow(10));
    }
}

#[test]
fn wrong_cases_are_counted_exactly() {
    let first = json!({"n": "1", "m": "2"});
    is_wrong("towers --formula '(n%2==0||m<=2)?2:1'", 500_000, first, "wrong-verdict");
    // One for each round that ends within 10^10: 3k(k+1)/2 is 9999961275 at k = 81649.
    is_wrong("brick zero-remainder --over n=1..10^10", 81_649, json!({"n": "3"}), "wrong-verdict");
}

#[test]
fn one_wrong_input_among_all_is_found() {
    let first = json!({"n": "777777777777"});
    let stones = "stones --formula '(n%7>1) != (n==777777777777)' --over n=0..10^18";
    is_wrong(stones, 1, first.clone(), "wrong-verdict");
    let brick = brick_in("long long", &format!("({PATLU_WINS}) != (n == 777777777777)"));
    is_wrong(&format!("{brick} --over n=1..10^12"), 1, first, "wrong-verdict");
}

#[test]
#[ignore = "slow: proves up to 10^17"]
fn an_overflow_is_found_where_it_begins() {
    let narrow = format!("{} --over n=1..10^9", brick_in("int", PATLU_WINS));
    is_wrong(&narrow, 1_000_000_000 - 89_478_485, json!({"n": "89478486"}), "overflow");
    let far = "brick --formula 'long long k = (isqrt(9 + 24 * (n - 1)) - 3) / 6 + 1; \
        return n - 3 * k * (k - 1) / 2 <= k;' --over n=1..10^18 --first";
    is_wrong(far, 1, json!({"n": ((i64::MAX - 9) / 24 + 2).to_string()}), "overflow");
    let past_long_long = json!({"n": (1u64 << 63).to_string()});
    is_wrong("stones --formula 'n%7>1' --over full", 1 << 63, past_long_long, "overflow");
}

#[test]
#[ignore = "slow: sweeps 10^8 cases twice"]
fn a_long_sweep_finds_what_the_proof_finds_and_says_how_it_ran() {
    for (candidate, over) in
        [("zero-remainder", "1..10^8"), ("double-sqrt", "6004799600000000..6004799700000000")]
    {
        let line = format!("brick {candidate} --over n={over}");
        let run = whowins(&format!("check {line} --engine sweep --for 10m --json"));
        let (swept, proved) = (run.says("ran from its source text").result(), proof(&line, 1));
        assert_eq!(swept["evidence"], "exhausted");
        for field in ["cases", "wrong", "first_wrong"] {
            assert_eq!(swept[field], proved[field], "{line}");
        }
    }
}

#[test]
fn doubles_are_caught_near_their_first_failure() {
    let near = "brick double-sqrt --over n=6004000000000000..10^18 --first";
    assert_eq!(proof(near, 1)["first_wrong"]["input"]["n"], "6004799645614771");
}

#[test]
#[ignore = "slow: 126 million turns"]
fn doubles_are_right_on_every_input_before_their_first_failure() {
    let result = proof("brick double-sqrt --over n=1..10^18 --first", 1);
    assert_eq!(result["over"]["n"], json!(["1", "6004799645614771"]));
    assert_eq!(result["wrong"], "1");
}
