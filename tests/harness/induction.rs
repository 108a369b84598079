//! Proofs from a game file's rules alone, at limits that no table reaches.

use crate::common::{Folder, Run, outside};
use serde_json::{Value, json};

const HUGE: &str = "0..10^18";
const XOR: &str = "(a ^ b ^ c) != 0";

fn game(top: &str, names: &[&str], limits: &str, moves: &[String]) -> Folder {
    let parameter = |name| format!("[[parameter]]\nname = '{name}'\nlimits = '{limits}'\n");
    let parameters: String = names.iter().map(parameter).collect();
    let folder = Folder::empty();
    folder
        .write("g.toml", format!("format = 1\nname = 'g'\n{top}\n{parameters}{}", moves.concat()));
    folder
}

fn rule(each: &str, when: &str, to: &str) -> String {
    format!("[[move]]\neach = {{ k = {each} }}\nwhen = '{when}'\nto = {{ {to} }}\n")
}

fn nim(play: &str) -> Folder {
    let take = |pile| rule(&format!("'1..{pile}'"), "1", &format!("{pile} = '{pile} - k'"));
    game(&format!("play = '{play}'"), &["a", "b", "c"], HUGE, &["a", "b", "c"].map(take))
}

/// Two stones leave one pile for each that joins the other.
fn two_for_one() -> Folder {
    let shift = |from, to| {
        rule(
            &format!("'1..{from} / 2'"),
            "1",
            &format!("{from} = '{from} - 2 * k', {to} = '{to} + k'"),
        )
    };
    game("input = 'single'", &["x", "y"], HUGE, &[shift("x", "y"), shift("y", "x")])
}

fn prove(folder: &Folder, formula: &str) -> Run {
    folder.run(&format!("check g.toml --formula '{formula}' --engine prove --json"))
}

#[track_caller]
fn proved(folder: &Folder, formula: &str, code: i32) -> Value {
    let result = prove(folder, formula).exits(code).result();
    assert_eq!(result["evidence"], "proved");
    result
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn boutons_theorem_is_proved_and_counted_past_128_bits() {
    let result = proved(&nim("normal"), XOR, 0);
    // (10^18 + 1)^3
    assert_eq!(result["cases"], format!("1{0}3{0}3{0}1", "0".repeat(17)));
    let result = proved(&nim("normal"), &format!("{XOR} || a == 777777777777 && b == 5"), 1);
    assert_eq!([&result["wrong"], &result["first_wrong"]["input"]["c"]], ["1", "777777777780"]);
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn plain_xor_is_wrong_for_misere_nim_where_no_pile_passes_one() {
    let folder = nim("misere");
    proved(&folder, &format!("({XOR}) != ((a | b | c) <= 1)"), 0);
    let result = proved(&folder, XOR, 1);
    assert_eq!(result["wrong"], "8");
    assert_eq!(result["first_wrong"]["input"], json!({"a": "0", "b": "0", "c": "0"}));
}

#[test]
fn moves_that_depend_on_the_pile_are_proved() {
    for (each, when, to, formula) in [
        ("'1..n / 2'", "1", "n = 'n - k'", "(n & (n + 1)) != 0"),
        ("'0..60'", "1 << k <= n", "n = 'n - (1 << k)'", "n % 3 != 0"),
    ] {
        proved(&game("", &["n"], HUGE, &[rule(each, when, to)]), formula, 0);
    }
}

#[test]
fn a_candidate_is_proved_where_the_search_finds_nothing() {
    let rules = [rule("'1..n'", "n - k >= 10000", "n = 'n - k'")];
    let folder = game("", &["n"], HUGE, &rules);
    let result = proved(&folder, "n > 10000", 0);
    assert!(result["argument"].as_str().unwrap().contains("each move lowers n"), "{result}");
    prove(&folder, "n > 10001").exits(2).says("does not follow the rules");
}

#[test]
fn a_solution_that_is_proved_judges_the_others() {
    let rules = [rule("'1..n'", "n - k >= 10000", "n = 'n - k'")];
    let folder = game("solution = 's.formula'", &["n"], HUGE, &rules);
    folder.write("s.formula", "n > 10000");
    assert_eq!(proved(&folder, "n > 10003", 1)["wrong"], "3");
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn a_sum_of_large_heaps_is_judged_by_a_proved_grundy_formula() {
    let list = "[[parameter]]\nname = 's'\nlength = 'n'\nlimits = '0..10^9'\n".to_owned();
    let moves = [list, rule("'1..h'", "1", "h = 'h - k'")];
    let folder = game("input = 'single'\nsum = { h = 's' }", &["n"], "1..100", &moves);
    for (width, code) in [("int", 0), ("short", 1)] {
        let program = format!(
            "#include <stdio.h>\nint main(void) {{ int n, h; {width} x = 0; scanf(\"%d\", &n);\n\
             while (n--) {{ scanf(\"%d\", &h); x ^= h; }} puts(x ? \"First\" : \"Second\"); }}\n"
        );
        folder.write("nim.c", program);
        let result =
            folder.run("check g.toml nim.c --engine property --for 2s --json").exits(code).result();
        assert_eq!(
            result["references"],
            json!(["XOR of the Grundy values `h` (proved by induction)"])
        );
    }
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn without_a_proof_a_candidate_must_still_fit_its_own_answers_one_move_on() {
    // The root keeps the diagrams out, and changes nothing.
    let folder =
        game("", &["n"], HUGE, &[rule("[1, 2]", "k <= n && isqrt(n) >= 0", "n = 'n - k'")]);
    let check = |formula| folder.run(&format!("check g.toml --formula '{formula}' --for 2s"));
    check("n % 3 != 0").exits(0);
    check("n % 3 != 0 || n > 1000000000000").exits(1).says("it contradicts itself");
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn a_refuted_formula_is_wrong_however_many_moves_its_position_has() {
    // One pile lacks its winning move, and has 199 others.
    let moves = [rule("'1..200'", "k <= n && (n != 5000000015 || k != 194)", "n = 'n - k'")];
    let folder = game("", &["n"], HUGE, &moves);
    let run = folder.run("check g.toml --formula 'n % 201 != 0' --for 2s");
    run.exits(1).says("n = 5000000015").says("it contradicts itself");
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn a_count_of_bits_is_found_and_proved() {
    // Each move clears one bit, so play lasts as many moves as there are bits set.
    let folder =
        game("", &["n"], HUGE, &[rule("'0..59'", "(n >> k & 1) == 1", "n = 'n - (1 << k)'")]);
    let found = folder.run("explore g.toml --json").exits(0).json();
    assert!(found["formula"].as_str().unwrap().contains("popcount(n) % 2"), "{found}");
    assert_eq!(found["results"][0]["evidence"], "proved");
    let result = proved(&folder, "popcount(n) % 2 == 1 || n == 3", 1);
    assert_eq!([&result["wrong"], &result["first_wrong"]["input"]["n"]], ["1", "3"]);
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn a_move_below_the_limits_is_judged_by_the_rules() {
    let moves =
        [rule("[1, 2]", "k <= n", "n = 'n - k'"), rule("[1]", "n == 123456789013", "n = 'k'")];
    let folder = game("play = 'misere'", &["n"], "5..10^18", &moves);
    folder.run("check g.toml --formula 'n % 3 != 1' --for 2s").exits(1).says("n = 123456789013");
}

#[test]
#[ignore = "slow: over a second"]
fn a_range_ends_where_the_moves_end_below_the_limits() {
    let folder = game("", &["n"], "-5..10^18", &[rule("[1, 2]", "n - k >= -100", "n = 'n - k'")]);
    proved(&folder, "(n + 100) % 3 != 0", 0);
    let wrong = "check g.toml --formula '(n + 100) % 3 != 0 && n != 999999999999' --for 1s";
    folder.run(wrong).exits(1).says("n = 999999999999");
}

#[test]
#[ignore = "slow: the rules give up on large inputs"]
fn the_positions_one_move_on_keep_their_signs() {
    let step = rule("[1, 2]", "k <= n && isqrt(abs(n)) >= 0", "n = 'n - k'");
    let folder = game("", &["n"], "-10^18..10^18", &[step]);
    let check = |formula| folder.run(&format!("check g.toml --formula '{formula}' --for 2s"));
    check("n % 3 > 0").exits(0);
    check("n % 3 > 0 || n > 1000000000000").exits(1).says("it contradicts itself");
}

#[test]
#[ignore = "slow: over a second"]
fn a_lone_position_at_which_induction_fails_is_named() {
    let moves =
        [rule("[1]", "n > 0", "n = 'n - k'"), rule("[2]", "n == 5000000014", "n = 'n - k'")];
    let run = game("", &["n"], HUGE, &moves).run("check g.toml --formula 'n % 2 == 1' --for 1s");
    run.exits(1).says("at n = 5000000014, and also after the move to n = 5000000012");
}

#[test]
fn rules_that_loop_or_fault_far_out_prove_nothing() {
    let take = rule("'1..n'", "1", "n = 'n - k'");
    for (when, to, why) in [
        ("n == 5000000000", "n = 'n'", "play may not end"),
        ("n == 5000000000", "n = 'n / (k - 1)'", "may have no value"),
        ("n == 5000000000", "n = '-1'", "no range was found"),
    ] {
        let folder = game("", &["n"], HUGE, &[take.clone(), rule("[1]", when, to)]);
        prove(&folder, "n != 0").exits(2).says(why);
    }
}

#[test]
fn a_formula_on_the_state_becomes_the_reference() {
    // The first move takes one stone, and each later one any number.
    let rules = [rule("'1..n'", "free || k == 1", "n = 'n - k', free = '1'")];
    proved(&game("state = { free = 0 }", &["n"], HUGE, &rules), "n == 1", 0);
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn a_program_is_judged_at_the_real_limits_of_piles_that_grow() {
    let folder = two_for_one();
    proved(&folder, "x - y > 1 || y - x > 1", 0);
    folder.write(
        "narrow.c",
        "#include <stdio.h>\nint main(void) { long long x, y; scanf(\"%lld %lld\", &x, &y);\n\
         int gap = x - y; puts(gap > 1 || gap < -1 ? \"First\" : \"Second\"); }\n",
    );
    let result = folder.run("check g.toml narrow.c --engine property --json").exits(1).result();
    assert!(result["references"][0].as_str().unwrap().contains("proved by induction"), "{result}");
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn explore_finds_and_proves_the_tiling_of_a_chessboard() {
    let jump = |long, short| {
        let when = format!("{long} > 2 && {short} + k >= 1 && {short} + k <= 999999999");
        rule("[-1, 1]", &when, &format!("{long} = '{long} - 2', {short} = '{short} + k'"))
    };
    let folder = game("", &["x", "y"], "1..999999999", &[jump("x", "y"), jump("y", "x")]);
    let found = folder.run("explore g.toml --json --for 10m").exits(0).json();
    let result = &found["results"][0];
    assert_eq!([&result["evidence"], &result["cases"]], ["proved", "999999998000000001"]);
    proved(&folder, "(x - 1) % 4 > 1 || (y - 1) % 4 > 1", 0);
}

#[test]
fn diagrams_count_what_cells_cannot() {
    // Of 2^30 by 2^30 cases, those with n < m and n odd: m > 1, so the first player wins there.
    let formula = "n < m || n % 2 == 0 || m == 1 ? 2 : 1";
    let line =
        format!("check towers --formula '{formula}' --over n=1..2^30 --over m=1..2^30 --json");
    let result = Folder::empty().run(&line).exits(1).result();
    assert_eq!([&result["evidence"], &result["wrong"]], ["proved", &(1u64 << 58).to_string()]);
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_the_step_of_the_induction() {
    outside::require("z3");
    let folder = two_for_one();
    for (most, answer) in [(1, "unsat\n"), (2, "sat\n")] {
        folder
            .run(&format!("check g.toml --formula 'x - y > {most} || y - x > 1' --emit-smt claim"));
        let z3 = std::process::Command::new("z3").arg(folder.path().join("claim")).output();
        assert_eq!(String::from_utf8_lossy(&z3.unwrap().stdout), answer);
    }
}

fn two_piles(valid: &str, limits: &str) -> Folder {
    let take = |pile| rule(&format!("'1..{pile}'"), "1", &format!("{pile} = '{pile} - k'"));
    game(&format!("valid = '{valid}'"), &["a", "b"], limits, &["a", "b"].map(take))
}

#[test]
fn a_proof_counts_the_legal_inputs_alone() {
    let folder = two_piles("a <= b", HUGE);
    let check = |formula| folder.run(&format!("check g.toml --formula '{formula}' --json"));
    // There are (N + 1)(N + 2) / 2 pairs with a <= b <= N.
    let legal = (10u128.pow(18) + 1) * (10u128.pow(18) + 2) / 2;
    // The second is wrong only where a > b.
    for formula in ["a != b", "a < b"] {
        let result = check(formula).exits(0).result();
        assert_eq!([&result["evidence"], &result["cases"]], ["proved", &legal.to_string()]);
    }
    // This one is wrong on the N pairs with b = a + 1, and on as many that are not legal.
    let result = check("abs(a - b) > 1").exits(1).result();
    assert_eq!([&result["evidence"], &result["cases"]], ["proved", &legal.to_string()]);
    assert_eq!(result["wrong"], 10u128.pow(18).to_string());
    assert_eq!(result["first_wrong"]["input"], json!({"a": "0", "b": "1"}));
}

#[test]
fn a_proof_and_a_sweep_count_the_same_legal_inputs() {
    for valid in ["a <= b", "(a + b) % 3 == 1", "a > 0 && b / a > 2", "a > b && b > a"] {
        let folder = two_piles(valid, "0..40");
        let [proof, sweep] = ["prove", "sweep"].map(|engine| {
            let line = format!("check g.toml --formula 'a % 4 != b % 4' --engine {engine} --json");
            let result = folder.run(&line).result();
            ["outcome", "cases", "wrong", "first_wrong"].map(|field| result[field].clone())
        });
        assert_eq!(proof, sweep, "{valid}");
    }
}

#[test]
fn a_sample_that_only_the_proved_reference_reaches_is_held_to_it() {
    let samples = "samples = [{ input = '1000000000000 1000000000000', answer = 'First' }]";
    let take = |pile| rule(&format!("'1..{pile}'"), "1", &format!("{pile} = '{pile} - k'"));
    let folder = game(samples, &["a", "b"], HUGE, &["a", "b"].map(take));
    for line in ["check g.toml --formula 'a != b'", "explain g.toml a=1 b=2"] {
        folder.run(line).exits(2).says("g.toml, line 3: the sample says First");
    }
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn a_limit_or_a_condition_that_overflows_is_an_error_and_drops_no_input() {
    // The square of 3,037,000,500 is the first past 2^63 - 1.
    let near = "--over a=3037000490..3037000510 --over b=3037000490..3037000510";
    let below = "--over a=3037000490..3037000499 --over b=3037000490..3037000499";
    let check = |over| format!("check g.toml --formula 'a != b' {over} --json");
    let product = two_piles("a * b % 2 == 0", HUGE);
    for over in ["", near] {
        product.run(&check(over)).exits(2).says("g.toml, line 3: `a * b % 2 == 0` overflows");
    }
    // Of 100 pairs, 25 are both odd.
    assert_eq!(product.run(&check(below)).exits(0).result()["cases"], "75");

    let limited = |valid: &str, b: &str| {
        let folder = two_piles(valid, "1..10^18");
        let text = folder.read("g.toml");
        let (before, after) = text.rsplit_once("1..10^18").unwrap();
        folder.write("g.toml", format!("{before}{b}{after}"));
        folder.run("check g.toml --formula 'a != b' --for 1s")
    };
    limited("a > 0", "1..min(a * a, 10^18)").exits(2).says("overflows");
    // Here the product is large only on inputs that a limit or a guard has ruled out.
    limited("a * b % 2 == 0", "1..10^18 / a").exits(0);
    limited("b <= 10^18 / a && a * b % 2 == 0", "1..10^18").exits(0);
}

#[test]
#[ignore = "slow: searches a billion moves"]
fn a_play_that_is_too_long_to_find_is_not_made_up() {
    let folder = Folder::empty();
    let pile = |name| {
        format!(
            "[[parameter]]\nname = '{name}'\nlimits = '1..10^9'\n[[move]]\neach = {{ k = '1..{name}' }}\nto = {{ {name} = '{name} - k' }}\n"
        )
    };
    folder.write("g.toml", format!("format = 1\nname = 'g'\n{}{}", pile("a"), pile("b")));
    let run = folder.run("explain g.toml a=10^9 b=10^9").exits(0).says("too large to tell");
    assert!(!run.stdout.contains("has no move, and wins"), "{}", run.stdout);
}
