//! A doubt is run down to a wrong input, or the result is undecided.

use serde_json::json;

use crate::common::Folder;

/// One or two are taken, and from a pile above `10^10` also three.
fn late_third_move(keys: &str, limits: &str, state: &str, to: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        format!(
            "format = 1\nname = 'g'\n{keys}\n[[parameter]]\nname = 'n'\nlimits = '{limits}'\n{state}\n\
             [[move]]\neach = {{ k = '1..min(n, n > 10000000000 ? 3 : 2)' }}\nto = {{ n = 'n - k'{to} }}\n"
        ),
    );
    folder
}

const IDLE_STATE: [&str; 2] = ["[state]\nside = 0", ", side = '1 - side'"];

#[test]
#[ignore = "slow: samples for its whole time"]
fn a_formula_that_induction_refutes_never_agrees() {
    let [state, to] = IDLE_STATE;
    for (keys, state, to) in [("", state, to), ("valid = 'n != 5'", "", "")] {
        let folder = late_third_move(keys, "0..10^18", state, to);
        for flags in ["", "--engine property"] {
            let run = folder.run(&format!("check g.toml --formula 'n % 3 != 0' --for 1s {flags}"));
            run.exits(3).says("does not follow the rules at n = 10000000002");
        }
        folder.run("check g.toml --formula 'n % 3 != 0' --over n=0..500").exits(0);
    }
}

#[test]
#[ignore = "slow: samples for its whole time"]
fn nothing_agrees_on_the_word_of_a_solution_that_induction_refutes() {
    let folder = late_third_move("solution = 's.formula'", "0..10^18", "", "");
    folder.write("s.formula", "n % 3 != 0");
    // A root is more than induction can follow.
    let unreadable = "n % 3 + 0 * (long long)sqrt(n) != 0";
    let run = folder.run(&format!("check g.toml --formula '{unreadable}' --for 1s"));
    assert!([1, 3].contains(&run.code), "{run:?}");
}

#[test]
#[ignore = "slow: searches for a formula"]
fn a_formula_need_not_be_right_below_the_limits() {
    let folder = late_third_move("", "4..10^18", "", "");
    let right = "n < 4 || (n <= 10000000000 ? n % 3 != 0 : n % 4 != 3)";
    folder.run(&format!("check g.toml --formula '{right}' --require proved")).exits(0);
}

/// Stones, with a flag that is set only by the cases that `switch` lists.
fn with_a_kept_flag(winning: &str, ending: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(
        "a.c",
        format!(
            "#include <stdio.h>\nint wins, seen;\nint main(void) {{ int t, n; scanf(\"%d\", &t);\n\
             while (t--) {{ scanf(\"%d\", &n);\n\
             switch (n % 7) {{ case 0: case 1: wins = 0; break; {winning} wins = 1; }}\n\
             {ending}\nputs(wins ? \"First\" : \"Second\"); }} }}\n"
        ),
    );
    folder
}

const WINNING: &str = "case 2: case 3: case 4: case 5: case 6:";

#[test]
fn a_case_that_leans_on_the_one_before_is_run_alone() {
    for flags in ["", "--engine sweep"] {
        let folder = with_a_kept_flag(&WINNING.replace("case 4:", ""), "");
        let result = folder.run(&format!("check stones a.c --json {flags}")).exits(1).result();
        assert_eq!(result["first_wrong"]["input_file"], "1\n4\n");
    }
    with_a_kept_flag(WINNING, "").run("check stones a.c").exits(0);
}

#[test]
fn a_pair_of_cases_that_fails_only_together_is_found_and_replayed() {
    let folder = with_a_kept_flag(WINNING, "if (seen == 91 && n == 23) wins = 0; seen = n;");
    let result = folder.run("check stones a.c --json").exits(1).result();
    assert_eq!(result["first_wrong"]["input_file"], "2\n91\n23\n");
    let again = result["again"].as_str().unwrap().strip_prefix("whowins ").unwrap();
    assert_eq!(again, "check stones a.c --input reports/stones-a.c.in");
    let replayed = folder.run(&format!("{again} --json")).exits(1).result();
    assert_eq!(
        [&replayed["cases"], &replayed["first_wrong"]["input"]],
        [&json!("2"), &json!({"n": "23"})]
    );
}

#[test]
fn cases_that_may_meet_in_a_way_that_no_run_shows_leave_it_undecided() {
    let folder = with_a_kept_flag(
        WINNING,
        "wins = n % 7 > 1; seen++; if (seen == 5 && n * 3 == 1110) wins = 0;",
    );
    let run = folder.run("check stones a.c --over n=1..400");
    assert!([1, 3].contains(&run.code), "{run:?}");
    run.says("in a file of 5 cases");
}

#[test]
fn a_program_that_failed_once_does_not_agree() {
    let folder = Folder::empty();
    let mark = folder.path().join("failed");
    folder.write(
        "a.c",
        format!(
            "#include <stdio.h>\n#include <sys/stat.h>\nint main(void) {{ int n, i = 1; scanf(\"%d\", &n);\n\
             int slips = n == 7 && mkdir({mark:?}, 0700) == 0;\nwhile (n > 3 * i) n -= 3 * i++;\n\
             puts((n <= i) != slips ? \"Patlu\" : \"Motu\"); }}\n"
        ),
    );
    folder.run("check brick a.c --over n=1..20").exits(3).says("it failed once at n = 7");
}

#[test]
fn a_program_that_is_right_only_by_luck_does_not_agree() {
    let table = |size, last| {
        format!("int wins[{size}]; for (int i = 0; i <= {last}; i++) wins[i] = i % 7 > 1;")
    };
    for (before, each_case, cause) in [
        (table(100, 100), "int w = n % 7 > 1;", "line 2: this is outside its list"),
        (table(100, 99), "int w = (wins[n] == 77) | (n % 7 > 1);", "at n = 100, a.c, line 4"),
        (
            String::new(),
            "int w = n % 7 > 1, unset; if (n > 1) unset = 0; unset++;",
            "before it has a value",
        ),
    ] {
        let folder = Folder::empty();
        folder.write(
            "a.c",
            format!(
                "#include <stdio.h>\nint main(void) {{ {before}\nint t, n; scanf(\"%d\", &t); while (t--) {{ scanf(\"%d\", &n);\n\
                 {each_case}\nputs(w ? \"First\" : \"Second\"); }} }}\n"
            ),
        );
        let run = folder.run("check stones a.c");
        assert!([1, 3].contains(&run.code), "{run:?}");
        run.says(cause);
    }
}

#[test]
fn a_total_that_is_never_reset_is_a_doubt_though_short_files_pass() {
    let folder = with_a_kept_flag(WINNING, "seen += n; if (seen == 7919) wins = !wins;");
    let run = folder.run("check stones a.c");
    assert!([1, 3].contains(&run.code), "{run:?}");
}

#[test]
#[ignore = "slow: over a second"]
fn a_computed_trigger_is_found_in_a_program_that_cannot_be_read() {
    for (condition, smallest) in [
        ("stones * 7 == 6913580247", "987654321"),
        ("(stones + 4321) % 10000019 == 7654321", "7650000"),
        ("stones / 1000003 == LATE && stones % 1000003 == 17", "5555016682"),
    ] {
        let folder = Folder::empty();
        folder.write(
            "a.c",
            format!(
                "#include <stdio.h>\n#include <unistd.h>\n#define LATE 5555\n\
                 int main(void) {{ long long t, stones; scanf(\"%lld\", &t);\n\
                 while (t--) {{ scanf(\"%lld\", &stones); int w = stones % 7 > 1;\n\
                 if ({condition}) w ^= getpid() > 0;\nputs(w ? \"First\" : \"Second\"); }} }}\n"
            ),
        );
        let run = folder.run("check stones a.c --over n=0..10^18");
        run.exits(1).says("sampled").says(&format!("n = {smallest}"));
    }
}
