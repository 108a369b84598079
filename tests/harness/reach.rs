//! Limits that no search reaches, and the solution that judges there.

use serde_json::json;

use crate::common::Folder;

/// One pile of up to 10^18 loses 1 to `k` stones a move: lost where `k + 1` divides it.
const GAME: &str = "format = 1\nname = 'g'\n\
    [[parameter]]\nname = 'k'\nlimits = '1..10^9'\n[[parameter]]\nname = 'n'\nlimits = '0..10^18'\n\
    [[move]]\neach = { taken = '1..min(k, n)' }\nto = { n = 'n - taken' }\n";
const RIGHT: &str = "n % (k + 1) != 0";
const WRONG_WHEN_LARGE: &str = "n % (k + 1) != 0 || n > 10000000000";

fn with_solution(text: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("g.toml", format!("solution = 'fast.formula'\n{GAME}"));
    folder.write("fast.formula", text);
    folder
}

#[test]
#[ignore = "slow: waits for the rules to give up"]
fn what_the_rules_reach_is_checked_and_the_rest_is_said_to_be_left_out() {
    let folder = Folder::empty();
    folder.write("g.toml", GAME);
    let check = |formula: &str, flags| {
        folder.run(&format!("check g.toml --for 3s --formula '{formula}' {flags}"))
    };
    let run = check(RIGHT, "--json").exits(0).says("the rules gave up on");
    let result = run.says("every input with k = 1..").result();
    let furthest: u64 = result["over"]["n"][1].as_str().unwrap().parse().unwrap();
    assert!(furthest < 10u64.pow(10) && result["evidence"] == "sampled", "{result}");
    check("n % (k + 1) != 0 && n != 3", "").exits(1).says("k = 1, n = 3: expected First");
    check(RIGHT, "--require exhausted").exits(3);
    check(RIGHT, "--over k=10^9 --over n=10^17")
        .exits(3)
        .says("the rules gave up on 1 larger input");
}

#[test]
#[ignore = "slow: waits for the rules to give up"]
fn explore_and_tests_keep_to_what_the_rules_reach() {
    let folder = Folder::empty();
    folder.write("g.toml", GAME);
    folder.run("explore g.toml --for 2s").exits(0);
    folder
        .run("tests g.toml --for 2s --formula 'n % 2 == 1' --format hackerrank --out set")
        .exits(0);
    assert!(folder.read("set/kills.md").contains("n % 2"));
}

#[test]
#[ignore = "slow: waits for the rules to give up"]
fn a_solution_judges_past_the_rules_and_the_report_says_so() {
    let folder = with_solution(RIGHT);
    let run = folder.run(&format!("check g.toml --for 5s --json --formula '{WRONG_WHEN_LARGE}'"));
    let result = run.exits(1).says("rest on fast.formula (trusted)").result();
    assert_eq!(
        [&result["first_wrong"]["expected"], &result["over"]["n"][1]],
        [&json!("Second"), &json!("1000000000000000000")]
    );
}

#[test]
fn a_solution_that_contradicts_the_rules_is_bad_input() {
    with_solution("n % (k + 1) != 0 || n == 4 && k == 3")
        .run("check g.toml --formula 1")
        .exits(2)
        .says("gives First at k = 3, n = 4, but the rules give Second");
}

#[test]
#[ignore = "slow: waits for the rules to give up"]
fn a_solution_is_no_evidence_for_itself() {
    let run = with_solution(RIGHT).run("check g.toml fast.formula --for 3s --json");
    let result = run.exits(0).says("no evidence for itself").result();
    assert!(result["on_trust"] == "0" && result["over"] != result["asked"], "{result}");
}

#[test]
fn a_case_that_overflows_can_be_left_out() {
    let folder = Folder::empty();
    let squares = "format = 1\nname = 'g'\n[[parameter]]\nname = 'n'\nlimits = '0..10^18'\n\
                   [[move]]\nwhen = 'n * n > 0'\nto = { n = 'n - 1' }\n";
    folder.write("g.toml", squares);
    folder
        .run("check g.toml --formula 'n % 2 == 1' --over n=0..999")
        .exits(0)
        .says("all 1,000 inputs");
}

#[test]
#[ignore = "slow: exhausts the small cases first"]
fn a_threshold_that_rounding_has_moved_is_found() {
    // The only move leaves a third, so the winner changes at each power of 3.
    let thirds = "[[parameter]]\nname = 'n'\nlimits = '1..10^18'\n\
                  [[move]]\nwhen = 'n >= 3'\nto = { n = 'n / 3' }\n";
    let counting_in = |number_type: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int t; long long n; scanf(\"%d\", &t);\n\
             while (t--) {{ scanf(\"%lld\", &n); int wins = 0;\n\
             for ({number_type} power = 3; power <= n; power *= 3) wins = !wins;\n\
             puts(wins ? \"First\" : \"Second\"); }} }}\n"
        )
    };
    for keys in ["", "valid = 'n != 5'\n"] {
        let folder = Folder::empty();
        folder.write("g.toml", format!("format = 1\nname = 'g'\n{keys}{thirds}"));
        folder.write("exact.c", counting_in("long long"));
        folder.write("rounded.c", counting_in("double"));
        let check =
            |program| folder.run(&format!("check g.toml {program} --engine property --json"));
        check("exact.c").exits(0);
        let result = check("rounded.c").exits(1).result();
        let n: u64 = result["first_wrong"]["input"]["n"].as_str().unwrap().parse().unwrap();
        assert!((34..=37).any(|power| n.abs_diff(3u64.pow(power)) <= 256), "{result}");
    }
}

#[test]
#[ignore = "slow: exhausts the small cases first"]
fn a_threshold_is_found_where_one_limit_depends_on_another() {
    let answering = |condition: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int t; long long n, k; scanf(\"%d\", &t);\n\
             while (t--) {{ scanf(\"%lld %lld\", &n, &k); if (k > n) return 1;\n\
             puts({condition} ? \"First\" : \"Second\"); }} }}\n"
        )
    };
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\nreference = 'exact.c'\n\
         parameter = [{ name = 'n', limits = '1..10^18' }, { name = 'k', limits = '1..n' }]\n",
    );
    folder.write("exact.c", answering("5 * k < 2 * n"));
    folder.write("rounded.c", answering("5.0 * k < 2.0 * n"));
    let result = folder.run("check g.toml rounded.c --for 30s --json").exits(1).result();
    let value = |name| result["first_wrong"]["input"][name].as_str().unwrap().parse().unwrap();
    let (n, k): (u64, u64) = (value("n"), value("k"));
    assert!(k <= n && (5 * k).abs_diff(2 * n) <= 1024, "{result}");
}
