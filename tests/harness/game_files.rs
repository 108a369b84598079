//! Game files: what their rules come to, and how their mistakes are reported.

use crate::common::{Folder, ROOT, Run, whowins};
use whowins::{Check, Evidence, Player, games};

const GOLDEN_RATIO: &str = "long long d = a > b ? a - b : b - a; \
                            return min(a, b) != (d + isqrt(5 * d * d)) / 2;";

fn example(name: &str) -> String {
    format!("{ROOT}/examples/games/{name}.toml")
}

/// A game on `n`, whose rules start on line 6.
fn pile(limits: &str, rules: &str) -> String {
    format!(
        "format = 1\nname = \"g\"\n[[parameter]]\nname = \"n\"\nlimits = \"{limits}\"\n{rules}\n"
    )
}

/// Runs a command in a folder where `g.toml` has this text.
fn run(text: &str, line: &str) -> Run {
    let folder = Folder::empty();
    folder.write("g.toml", text);
    folder.run(line)
}

#[track_caller]
fn exhausts(name: &str, over: &[&str], winner: impl Fn(&[u64]) -> bool + Send + Sync) -> u128 {
    let game = games::from_file(example(name)).unwrap();
    let check = Check::new(&game).require(Evidence::Exhausted).budget(AMPLE);
    let check = over.iter().fold(check, |check, range| check.over(range));
    let against = |solver| {
        let report =
            check.clone().against(solver).function("known", |v| Player::first_if(winner(v)));
        report.inspect(|report| report.assert_agrees()).unwrap().cases()
    };
    against("minimax").min(against("table"))
}

const AMPLE: std::time::Duration = std::time::Duration::from_secs(600);

#[test]
fn a_move_that_c_would_misread_is_refused_with_the_way_to_write_each_meaning() {
    for (amounts, when, line, remedy) in [
        ("'1..n // 2'", "1", 7, "write `/` to divide and drop the rest, or `/* */` around"),
        ("[1]", "n & 1 == 0", 8, "write `(a & b) == c`, or `a & (b == c)`"),
        ("[1]", "n^k", 8, "write a power as `10^6`"),
        ("[1]", "n > 010", 8, "is octal in C"),
    ] {
        let text = pile("0..50", &taking(amounts, when));
        for command in ["check g.toml --formula 1", "tests g.toml --out set"] {
            run(&text, command).exits(2).says(&format!("g.toml, line {line}: ")).says(remedy);
        }
    }
}

#[test]
fn limits_may_be_typed_as_a_statement_prints_them() {
    let moves = taking("'1..1'", "k <= n && n <= 10**9");
    for (typed, top) in [("10**3", "1000"), ("2·10^2", "200"), ("1,000", "1000")] {
        let text = pile(&format!("1..{typed}"), &moves);
        for over in [String::new(), format!("--over n=1..{typed}")] {
            let line = format!("check g.toml --formula 'n % 2 == 1' --json {over}");
            assert_eq!(run(&text, &line).exits(0).result()["over"]["n"][1], top);
        }
    }
    run(&pile("1..9", &moves), "check g.toml --over n=1,000").exits(2).says("write one as 1000000");
}

#[test]
fn when_guards_the_ranges_of_each() {
    // No power of two is a multiple of 3, and both 1 and 2 are among them.
    let powers =
        "[[move]]\nwhen = 'n > 0'\neach = { k = '0..log2(n)' }\nto = { n = 'n - (1 << k)' }";
    // Each of these takes 1 or 2. The last part of `when` has no value at 0, where no move is tried.
    let inner = "[[move]]\neach = { j = '0..1', k = '1..2 / j' }\nwhen = 'k <= n && j'\nto = { n = 'n - k' }";
    let undefined = taking("'1..min(n, 2)'", "n / n == 1");
    for rules in [powers, inner, &undefined] {
        let line = "check g.toml --formula 'n % 3 != 0' --engine sweep";
        run(&pile("0..200", rules), line).exits(0).says("all 201 inputs");
    }
    let proved = "[[move]]\nwhen = 'n > 0'\neach = { k = '1..1 + isqrt(min(n - 1, 1))' }\n\
                  to = { n = 'n - k' }";
    let line = "check g.toml --formula 'n % 3 != 0' --require proved";
    run(&pile("0..1000", proved), line).exits(0);
}

#[test]
#[ignore = "slow: waits for a reference"]
fn the_time_limit_raises_a_references_time_and_never_lowers_it() {
    let folder = Folder::empty();
    folder.write("g.toml", format!("input = 'single'\nreference = 'slow.c'\n{}", pile("1..3", "")));
    folder.write(
        "slow.c",
        "#include <stdio.h>\n#include <unistd.h>\n\
         int main(void) { int n; scanf(\"%d\", &n); sleep(n); puts(\"First\"); }",
    );
    let check = |flags: &str| folder.run(&format!("check g.toml --formula true --for 1m {flags}"));
    check("--over n=3").exits(2).says("--time-limit changes that");
    check("--over n=3 --time-limit 1m").exits(0);
    check("--over n=1 --time-limit 10ms").exits(0);
}

#[test]
fn a_formula_names_the_winner_by_truth_or_by_place_whatever_the_words() {
    let one_at_a_time = pile("0..9", "[[move]]\nwhen = 'n > 0'\nto = { n = 'n - 1' }");
    for words in ["'false', 'true'", "'0', 'Win'", "'2', 'No'", "'01', '1'"] {
        for formula in ["n%2==1", "n%2?1:2"] {
            let text = format!("verdicts = [{words}]\n{one_at_a_time}");
            run(&text, &format!("check g.toml --formula {formula}")).exits(0);
        }
    }
}

#[test]
fn both_solvers_give_the_known_solutions_of_the_examples() {
    let small = ["a=0..15", "b=0..15", "c=0..15"];
    assert_eq!(exhausts("nim", &small, |v| v[0] ^ v[1] ^ v[2] != 0), 4096);
    // Bouton: as in normal play, unless no pile has more than one stone.
    exhausts("misere-nim", &small, |v| (v[0] ^ v[1] ^ v[2] != 0) == v.iter().any(|&pile| pile > 1));
    // Cole and Davie: the first player wins on equal numbers, and past the golden ratio.
    exhausts("euclid", &[], |v| {
        let (low, high) = (v[0].min(v[1]), v[0].max(v[1]));
        low == high || high * high > high * low + low * low
    });
    exhausts("wythoff", &["a=0..60", "b=0..60"], |v| {
        let gap = v[0].abs_diff(v[1]);
        v[0].min(v[1]) != (gap + (5 * gap * gap).isqrt()) / 2
    });
}

#[test]
#[ignore = "slow: solves 10,000 walls, turn by turn"]
fn brick_as_a_file_agrees_with_the_built_in_game() {
    let file = games::from_file(example("brick")).unwrap();
    let counted = Check::new(&file).sweep().budget(AMPLE).function("always", |_| Player::Second);
    assert_eq!(counted.unwrap().wrong(), 3358);
    let as_file = std::fs::read_to_string(example("brick")).unwrap().replace("single", "counted");
    let folder = Folder::empty();
    folder.write("g.toml", as_file);
    folder.write(
        "all.in",
        (0..=10_000).map(|n| format!("{}\n", if n == 0 { 10_000 } else { n })).collect::<String>(),
    );
    let printed = folder.run("solve g.toml all.in --with table").exits(0).stdout;
    let words: Vec<&str> = printed.lines().collect();
    let file_says = |n: &[u64]| Player::first_if(words[n[0] as usize - 1] == "Patlu");
    let report = Check::new(&games::brick()).sweep().function("file", file_says).unwrap();
    report.assert_agrees();
    assert_eq!(report.cases(), 10_000);
}

#[test]
#[ignore = "slow: solves 250,000 positions"]
fn wythoffs_game_is_exhausted_against_the_golden_ratio() {
    let line = format!("check '{}' --json --for 10m --formula", example("wythoff"));
    let result = whowins(&format!("{line} '{GOLDEN_RATIO}'")).exits(0).result();
    assert_eq!([&result["evidence"], &result["cases"]], ["exhausted", "251001"]);
    let planted = GOLDEN_RATIO.replace("(d + isqrt(5 * d * d)) / 2", "d * 8 / 5");
    let result = whowins(&format!("{line} '{planted}' --over a=0..20")).exits(1).result();
    assert_eq!(result["first_wrong"]["input"], serde_json::json!({"a": "20", "b": "33"}));
}

#[test]
#[ignore = "slow: tries 20 million moves"]
fn subtract_a_square_is_exhausted_to_its_limit() {
    let mut is_won = vec![false; 100_001];
    for lost in 0..is_won.len() {
        if !is_won[lost] {
            (1..)
                .map(|k| lost + k * k)
                .take_while(|&n| n <= 100_000)
                .for_each(|n| is_won[n] = true);
        }
    }
    assert_eq!(exhausts("subtract-a-square", &[], |n| is_won[n[0] as usize]), 100_001);
}

#[test]
#[ignore = "slow: tries every move of every example"]
fn the_two_solvers_agree_on_all_of_every_example() {
    for file in std::fs::read_dir(format!("{ROOT}/examples/games")).unwrap() {
        let path = file.unwrap().path();
        if path.is_dir() {
            continue;
        }
        // The plain solvers of heaps that split reach only part of the limits.
        let splits = std::fs::read_to_string(&path).unwrap().contains("split =");
        let over = if splits { "--over n=1..1000" } else { "" };
        whowins(&format!("check '{}' {over} --for 10m --require exhausted", path.display()))
            .exits(0);
    }
}

#[test]
fn a_play_is_explained_from_the_moves() {
    whowins(&format!("explain '{}' a=3 b=4 c=5", example("nim")))
        .exits(0)
        .says("the first player moves to a = 1, b = 4, c = 5")
        .says("the second player has no move, and loses");
    whowins(&format!("explain '{}' a=0 b=0 c=1", example("misere-nim")))
        .says("the second player has no move, and wins");
}

#[test]
#[ignore = "slow: plays very long games"]
fn a_long_game_needs_no_deep_stack_whichever_way_it_runs() {
    let down = "[[move]]\nwhen = \"n > 0\"\nto = { n = \"n - 1 - 0 % n\" }";
    let up = "[[move]]\nwhen = \"n < 300000\"\nto = { n = \"n + 1\" }";
    for (rules, n) in [(down, 299_999), (up, 1)] {
        let folder = Folder::empty();
        folder.write("g.toml", pile("0..300000", rules));
        folder.write("in", format!("1\n{n}\n"));
        for solver in ["minimax", "table"] {
            assert_eq!(folder.run(&format!("solve g.toml in --with {solver}")).stdout, "First\n");
        }
    }
}

#[test]
fn state_may_start_from_the_parameters_and_choices_may_nest() {
    // Whinihan: in Fibonacci nim the second player wins exactly on Fibonacci numbers.
    let rules = "[state]\nmost = \"n - 1\"\n[[move]]\neach = { k = \"1..min(n, most)\" }\n\
                 to = { n = \"n - k\", most = \"2 * k\" }";
    let formula = "n != 2 && n != 3 && n != 5 && n != 8 && n != 13 && n != 21 && n != 34";
    run(&pile("2..50", rules), &format!("check g.toml --formula '{formula}'")).exits(0);
    // These pairs add up to 2, 3 and 4.
    let nested = "[[move]]\neach = { j = [1, 2], i = \"1..j\" }\nwhen = \"i + j <= n\"\n\
                  to = { n = \"n - i - j\" }";
    run(&pile("0..99", nested), "check g.toml --formula 'n % 6 > 1' --engine sweep").exits(0);
    run(&pile("0..99", nested), "check g.toml").exits(0);
}

fn taking(amounts: &str, when: &str) -> String {
    format!("[[move]]\neach = {{ k = {amounts} }}\nwhen = \"{when}\"\nto = {{ n = \"n - k\" }}")
}

#[test]
fn a_finite_set_of_moves_is_proved_on_the_full_limits() {
    let prove = |text: &str, formula: &str| {
        run(
            text,
            &format!("check g.toml --over full --require proved --json --formula '{formula}'"),
        )
    };
    let stones = pile("5..100", &taking("[2, 3, 5]", "k <= n"));
    let result = prove(&stones, "n % 7 > 1").exits(0).result();
    assert_eq!(result["over"]["n"], serde_json::json!(["5", "1000000000000000000"]));
    let result = prove(&stones, "n % 7 > 1 && n != 70000000002").exits(1).result();
    assert_eq!(result["first_wrong"]["input"]["n"], "70000000002");
    let misere = pile("0..100", &taking("\"1..min(n, 3)\"", "1"));
    prove(&format!("play = \"misere\"\n{misere}"), "n % 4 != 1").exits(0);
    // The rules change at 5000, long after the verdicts first repeat.
    let late = pile("0..100", &taking("[1, 2]", "k <= n && (k == 1 || n >= 5000)"));
    prove(&late, "n < 5000 ? n % 2 == 1 : n % 3 != 0").exits(0);
    prove(&late, "n % 2 == 1").exits(1);
}

#[test]
fn rules_that_only_look_periodic_get_no_certificate() {
    for when in ["n != 1000000007", "n % 1000003 != 1000002", "n < 1000000000", "n * n >= 0"] {
        let text = pile("0..100", &taking("[1, 2]", &format!("k <= n && {when}")));
        let line = "check g.toml --formula 'n % 3 != 0' --over full --engine sweep --json";
        // A certificate would have widened the full limits to 10^18.
        let result = run(&text, line).exits(0).result();
        assert_eq!([&result["evidence"], &result["cases"]], ["exhausted", "101"], "{when}");
    }
}

#[test]
fn faults_in_the_rules_show_the_position_and_the_line() {
    let step =
        |when: &str, to: &str| format!("[[move]]\nwhen = \"{when}\"\nto = {{ n = \"{to}\" }}");
    for (rules, message) in [
        (step("1", "n"), "line 8: the moves loop: n = 0 → n = 0"),
        (step("n < 2", "1 - n"), "line 8: the moves loop: n = 0 → n = 1 → n = 0"),
        (step("n > 0", "n - 2"), "line 8: a move leaves the limits: n = 1 leads to n = -1"),
        (
            format!("full = \"0..10000\"\n{}", step("n > 5000", "n + 1")),
            "n = 10000 leads to n = 10001, outside 0..10000",
        ),
        (step("0 / (n - 7)", "0"), "line 7: `0 / (n - 7)` divides by zero at n = 7"),
        (step("n > 0", "n == 9000 ? n : n - 1"), "line 8: the moves loop: n = 9000 → n = 9000"),
        (step("n == 9000", "n << 60"), "`n << 60` overflows a signed 64-bit integer at n = 9000"),
    ] {
        for line in ["check g.toml", "check g.toml --formula 'n % 2'"] {
            run(&pile("0..10000", &rules), line).exits(2).says("g.toml").says(message);
        }
    }
}

#[test]
#[ignore = "slow: fills the tables"]
fn too_many_positions_are_an_error_and_never_a_verdict() {
    let squares =
        pile("0..10^18", "[[move]]\neach = { k = \"1..isqrt(n)\" }\nto = { n = \"n - k * k\" }");
    run(&squares, "explain g.toml n=10^18").exits(2).says("too many positions").says("n = 1000");
    run(&squares, "explain g.toml n=17").exits(0).says("Second");
    let endless = pile("0..9", "[state]\nround = 0\n[[move]]\nto = { round = \"round + 1\" }");
    run(&endless, "explain g.toml n=3").exits(2).says("too many positions").says("n = 3, round = ");
}

#[test]
fn a_mistake_in_the_file_is_bad_input_that_names_the_file() {
    let mistyped = pile("0..9", &taking("[1, 2]", "k <= n")).replace("limits", "limts");
    run(&mistyped, "check g.toml").exits(2).says("g.toml, line 5: unknown key `limts`");
    run(&pile("0..9", ""), "check g.toml").exits(2).says("the rules are missing");
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let text = pile("0..9", &taking("[1, 2]", "k <= n")).replace("limits", "\tLimits\u{A0}");
    let saved = format!("\u{FEFF}play = \"Misère\"\n\n{text}").replace('\n', "\r\n");
    run(&saved, "check g.toml --formula 'n % 3 != 1'").exits(0);
}

#[test]
fn a_trusted_program_can_be_the_rules() {
    let folder = Folder::empty();
    let header = "input = \"single\"\nverdicts = [\"YES\", \"NO\"]\nreference = \"brute.c\"\n";
    folder.write("sub/g.toml", format!("{header}{}", pile("1..60", "")));
    folder.run("check sub/g.toml --formula 1").exits(2).says("line 3").says("brute.c");
    let brute = "#include <stdio.h>\nint main(void) { int n, d = 0; scanf(\"%d\", &n);\n\
                 for (int k = 1; k <= n; k++) d += n % k == 0;\nputs(d % 2 ? \"YES\" : \"NO\"); }\n";
    folder.write("sub/brute.c", brute);
    folder.run("check sub/g.toml --formula 'isqrt(n) * isqrt(n) == n'").exits(0).says("all 60");
    folder
        .run("check sub/g.toml --formula 'n == 1 || n == 4'")
        .exits(1)
        .says("n = 9: expected YES");
}

#[test]
#[ignore = "slow: over a second"]
fn cases_may_run_to_the_end_of_the_file() {
    let folder = Folder::empty();
    let rules = "[[move]]\nwhen = 'n > 0'\nto = { n = 'n - 1' }";
    folder.write("g.toml", format!("input = 'until-eof'\ncases = 5\n{}", pile("1..9", rules)));
    folder.write("three", "1\n2\n9\n");
    assert_eq!(folder.run("solve g.toml three").exits(0).stdout, "First\nSecond\nFirst\n");
    folder.write("too-many", "1\n".repeat(1_000_001));
    folder.run("solve g.toml too-many").exits(2).says("line 1000001: too many cases");
    folder.run("tests g.toml --out set").exits(0);
    assert!(folder.read("set/input_validators/validate.ctd").contains("!ISEOF && i + 1 < 5)"));
}
