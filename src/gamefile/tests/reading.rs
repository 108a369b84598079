//! What each key of a game file sets, and how each mistake is reported.

use super::*;
use crate::catalog::testing::winner;
use crate::games::from_file;
use crate::model::{Domain, Framing, Input, Player};

fn one_or_two() -> String {
    pile("0..9", &taking("[1, 2]", "k <= n"))
}

#[test]
fn each_key_has_its_default_or_what_is_given() {
    let plain = game(&one_or_two());
    assert_eq!((plain.name.as_str(), plain.summary.as_str()), ("g", "a game on n"));
    assert_eq!(plain.verdicts.words(), &["First", "Second"]);
    assert_eq!((plain.layout.framing, &plain.function), (Framing::Counted { most: 100 }, &None));
    assert_eq!(plain.samples, [Input::new(&[0])]);

    let keys = "summary = 'pebbles'\nverdicts = ['Yes', 'No']\ncases = 7\nfunction = 'who_wins2'\n\
                samples = [4, 5]\n";
    let given =
        game(&(keys.to_owned() + &one_or_two().replace("'0..9'", "'1..9'\nfull = '0..99'")));
    assert_eq!((given.summary.as_str(), given.function.as_deref()), ("pebbles", Some("who_wins2")));
    assert_eq!(given.verdicts.words(), &["Yes", "No"]);
    assert_eq!(given.layout.framing, Framing::Counted { most: 7 });
    assert_eq!(given.samples, [Input::new(&[4]), Input::new(&[5])]);
    assert_eq!(given.judge_limits, Domain::new(&[1..=9]));
    assert_eq!(given.full_limits, Domain::new(&[0..=99]));
    assert_eq!(
        game(&format!("input = 'Single'\n{}", one_or_two())).layout.framing,
        Framing::Single
    );
}

#[test]
fn mistakes_name_their_line_and_cause() {
    let long_name = format!("'{}'", "n".repeat(61));
    for (from, to, message) in [
        ("limits", "limts", "line 5: unknown key `limts`; did you mean `limits`?"),
        ("when", "wehn", "line 8: unknown key `wehn`; did you mean `when`?"),
        ("to =", "play = 'misere'\nto =", "line 9: `play` belongs above the first table"),
        ("to =", "ot =", "line 9: unknown key `ot`; did you mean `to`?"),
        ("[[move]]", "[[moves]]", "line 6: unknown key `moves`; did you mean `move`?"),
        ("{ n =", "{ m =", "line 9: unknown variable `m`; here it may be n"),
        ("k <= n", "k <= m", "line 8: "),
        ("format = 1", "format = 2\nnew = 1", "line 1: its format is 2"),
        ("format = 1", "", "line 1: a game file starts with `format = 1`"),
        ("0..9", "9..0", "line 5: the range 9..0 is empty"),
        ("0..9", "0..2^64-1", "line 5: `limits` must be at most 2^63-1"),
        ("'0..9'", "'0..9'\nfull = '1..99'", "line 6: `full` must be a range that holds `limits`"),
        ("'0..9'", "'0..9'\nfull = '0..8'", "line 6: `full` must be a range that holds `limits`"),
        ("'g'", "'g", "line 2: not TOML"),
        ("'g'", "''", "line 2: `name` must be 1 to 60 characters of plain text"),
        ("'g'", "\"a\\tb\"", "line 2: `name` must be 1 to 60 characters of plain text"),
        ("'g'", "\"a\\u001b\"", "line 2: `name` must be 1 to 60 characters of plain text"),
        ("'g'", "'g'\nNAME = 'h'", "line 3: `NAME` is given twice"),
        ("'g'", "'g'\nverdicts = ['A', 'A']", "line 3: `verdicts` must be two different"),
        ("'g'", "'g'\nplay = 'mizer'", "line 3: `play` must be \"normal\" or \"misere\""),
        ("'g'", "'g'\nsamples = [10]", "line 3: `samples` must be cases within the limits"),
        ("'g'", "'g'\ncases = 0", "line 3: `cases` must be from 1 to"),
        ("'g'", "'g'\ninput = 'single'\ncases = 5", "line 4: `cases` must be left out"),
        ("'g'", "'g'\nreference = 'a.c'", "line 7: `move` must be left out"),
        ("'n'", "'2n'", "line 4: `2n` is not a name"),
        ("'n'", "'n-1'", "line 4: `n-1` is not a name"),
        ("'n'", &long_name, "line 4: `nnn"),
        ("{ k =", "{ n =", "line 7: the name `n` is in use already"),
        (
            "{ k =",
            "{ a = [1], b = [1], c = [1], d = [1], k =",
            "line 7: `k` is past the limit of 4",
        ),
    ] {
        let refusal = refusal(&one_or_two().replacen(from, to, 1));
        assert!(refusal.starts_with(message), "{to}: {refusal}");
    }
    assert!(refusal(&one_or_two().replace("'g'", "'g")).ends_with("in `name = 'g`"));
}

#[test]
fn what_looks_like_a_power_is_not_taken_for_xor() {
    let text = |when| pile("0..9", &format!("[state]\nx_2 = 0\n{}", step(when, "0")));
    for slip in ["n < 10 ^ 6", "n^2 > 3", "2 ^ n", "n^10", "x_2^n"] {
        let refusal = refusal(&text(slip));
        assert!(refusal.starts_with("line 9") && refusal.contains("would be XOR"), "{refusal}");
    }
    for (xor, zero_at) in [("n && n ^ 1", 1), ("n && n ^ (2)", 2), ("x_2 ^ n", 0)] {
        let game = game(&text(xor));
        assert_eq!([zero_at, 3].map(|n| winner(&game, &[n])), [Player::Second, Player::First]);
    }
}

#[test]
fn a_caret_means_the_same_in_limits_lengths_conditions_and_moves() {
    let places = |number: &str| {
        let (moves, heap_moves) = (step("n > 0", "0"), "[[move]]\nwhen = 'h'\nto = { h = '0' }");
        let list = format!("{}length = '{number}'\n", parameter("s", "0..1"));
        [
            pile("1..2", &(parameter("m", &format!("1..{number}")) + &moves)),
            format!("sum = {{ h = 's' }}\n{}", pile("1..2", &(list + heap_moves))),
            format!("valid = '{number}'\n{}", pile("1..2", &moves)),
            pile("1..2", &step(&format!("n > 0 && {number}"), "0")),
        ]
    };
    for text in places("10 ^ 3 - n") {
        assert!(refusal(&text).contains("would be XOR"), "{text}");
    }
    let [limit, ..] = places("10^3 - n").map(|text| game(&text));
    assert_eq!(limit.judge_limits.high()[1], 999);
    let game = game(&pile("0..9", &step("n == 2^3", "0")));
    assert_eq!([1, 8].map(|n| winner(&game, &[n])), [Player::Second, Player::First]);
}

#[test]
fn every_variable_that_a_file_may_have_works_at_once() {
    let parameters = ["a", "b", "c", "d", "e"].map(|name| parameter(name, "0..0")).concat();
    let rules = "[state]\nw = 0\nx = 0\ny = 0\nz = 1\n[[move]]\n\
                 each = { i = [1], j = [2], k = '0..z' }\nwhen = 'i + j + k <= n'\n\
                 to = { n = 'n - i - j - k' }";
    let game = game(&pile("0..20", &(parameters + rules)));
    for n in 0..=20 {
        // Taking 3 or 4.
        assert_eq!(winner(&game, &[n, 0, 0, 0, 0, 0]), Player::first_if(n % 7 >= 3));
    }
}

#[test]
fn a_reference_is_a_source_file_beside_the_game_file() {
    let text = |path| format!("input = 'single'\nreference = '{path}'\n{}", pile("0..2^64-1", ""));
    assert!(refusal(&text("a.txt")).starts_with("line 2: `reference` must be the path of a"));
    assert!(refusal(&text("a.c")).ends_with("left out of a game that has no folder"));
    let folder = tempfile::tempdir().unwrap();
    let odd = "#include <stdio.h>\n\
               int main(void) { int n; scanf(\"%d\", &n); puts(n % 2 ? \"First\" : \"Second\"); }";
    std::fs::write(folder.path().join("odd.c"), odd).unwrap();
    std::fs::write(folder.path().join("g.toml"), text("odd.c")).unwrap();
    let game = from_file(folder.path().join("g.toml")).unwrap();
    assert_eq!([7, 8].map(|n| winner(&game, &[n])), [Player::First, Player::Second]);
    assert_eq!(game.selector, [folder.path().join("g.toml").display().to_string()]);
}

#[test]
fn limits_that_depend_on_a_parameter_keep_every_legal_value() {
    for (n, k, expected) in [
        ("1..100", "0..n % 7", 0..=6),
        ("1..10^9", "0..n % 1000", 0..=999),
        ("1..10^9", "0..n % 1000003", 0..=1_000_002),
        ("1..10^18", "log2(n)..n - n / 2", 0..=500_000_000_000_000_000),
        ("1..10^9", "1..n == 123456789 ? 70 : 5", 1..=70),
        ("1..10^9", "1..2 * n", 1..=2_000_000_000),
        // Both sides are 30 at n = 30.
        ("1..40", "1..min(n, 120 - 3 * n)", 1..=30),
        ("1..40", "abs(n - 13)..50", 0..=50),
    ] {
        let game = game(&pile(n, &(parameter("k", k) + &step("0", "0"))));
        assert_eq!(game.judge_limits.range(1), expected, "{k}");
    }
}
