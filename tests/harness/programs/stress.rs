//! Agreement rests on fresh processes, and on files that are not in order, distinct or quick.

use serde_json::Value;

use super::desk::{Desk, brick_c, check, stones_c};
use super::warm::{BRICK_JS, two_faced};
use crate::common::{Folder, Run};

/// The result for a wrong program.
fn check_up_to(limit: &str, text: &str, flags: &str) -> Value {
    check_with_limit(limit, text, flags).exits(1).result()
}

/// Checks a program of `stones`, with larger limits.
fn check_with_limit(limit: &str, text: &str, flags: &str) -> Run {
    let folder = Folder::empty();
    let game = format!(
        "format = 1\nname = 'g'\nparameter = [{{ name = 'n', limits = '1..{limit}' }}]\n\
        move = [{{ each = {{ k = [2, 3, 5] }}, when = 'k <= n', to = {{ n = 'n - k' }} }}]"
    );
    folder.write("g.toml", game);
    folder.write("a.c", text);
    folder.run(&format!("check g.toml a.c --json {flags}"))
}

#[test]
fn a_table_that_is_filled_wrongly_shows_when_a_case_comes_again() {
    let each_case = r#"static char known[101], won[101];
        puts(!known[n] ? right : won[n] ? "First" : "Second"); known[n] = 1;"#;
    let desk = Desk::with("a.c", stones_c(each_case));
    let verdict = desk.check("stones", "");
    // The slowest case is repeated too, and which that is depends on the machine.
    let n = verdict.result["first_wrong"]["input"]["n"].as_str().unwrap_or_default().to_owned();
    verdict.fails("wrong-verdict", &n);
    assert_eq!(desk.failing_input(), format!("2\n{n}\n{n}\n"));
}

#[test]
fn an_answer_that_is_left_from_the_case_before_shows_though_its_neighbours_share_it() {
    // 144 leaves 4 when divided by 7, so the cases on both sides are won by the first player too.
    let each_case =
        "static const char *last = \"First\"; if (n * n != 20736) last = right; puts(last);";
    let result = check_up_to("1000", &stones_c(each_case), "");
    assert_eq!(result["first_wrong"]["input"]["n"], "144");
}

fn with_any_number_of_cases(each_case: &str) -> String {
    stones_c(each_case).replace(" || t > 100", "")
}

#[test]
fn two_distant_cases_with_one_key_in_a_memo_are_brought_together() {
    // The second player wins at 1,001, and the first at 4,002.
    let each_case = "static const char *memo[5001]; int key = n * n == 16016004 ? 1001 : n;
        if (!memo[key]) memo[key] = right;
        puts(memo[key]);";
    let result = check_up_to("5000", &with_any_number_of_cases(each_case), "");
    let file = &result["first_wrong"]["input_file"];
    assert!(file == "2\n1001\n4002\n" || file == "2\n4002\n1001\n", "{result}");
}

#[test]
fn cases_whose_digits_join_alike_are_paired_in_a_legal_file() {
    let folder = Folder::empty();
    let parameters = "[{ name = 'n', limits = '1..140' }, { name = 'k', limits = '1..140' }]";
    let moves = "[{ each = { j = '1..k' }, when = 'j <= n', to = { n = 'n - j' } }]";
    folder.write(
        "g.toml",
        format!("format = 1\nname = 'g'\nparameter = {parameters}\nmove = {moves}"),
    );
    // Only keys of five digits are kept, so that no small cases collide.
    folder.write(
        "a.c",
        r#"#include <stdio.h>
        #include <stdlib.h>
        static char memo[100000], key[8];
        int main(void) {
            int t, n, k;
            if (scanf("%d", &t) && t > 100) abort();
            while (t-- && scanf("%d %d", &n, &k)) {
                char own = 0, *known = sprintf(key, "%d%d", n, k) == 5 ? memo + atoi(key) : &own;
                if (!*known) *known = n % (k + 1) ? 1 : 2;
                puts(*known == 1 ? "First" : "Second");
            }
        }"#,
    );
    let result = folder.run("check g.toml a.c --json").exits(1).result();
    let file = result["first_wrong"]["input_file"].as_str().unwrap().replace(' ', "");
    assert!(matches!(Vec::from_iter(file.lines())[..], ["2", a, b] if a == b), "{result}");
}

#[test]
fn a_program_need_not_answer_more_cases_than_a_file_may_hold() {
    let each_case = r#"puts(kept++ < 100 ? right : "First");"#;
    check_with_limit("1000", &with_any_number_of_cases(each_case), "").exits(0);
}

#[test]
fn a_case_that_fails_once_when_run_alone_leaves_the_check_undecided() {
    let marks = Folder::empty();
    let mark = marks.path().join("failed");
    let each_case = format!(
        "int is_alone = !kept++ && !t;
        puts(is_alone && n * n == 1369 && !symlink(\".\", {mark:?}) ? \"Second\" : right);"
    );
    check("stones", "", "a.c", &stones_c(&each_case), |it| {
        it.has("outcome", "undecided").says("failed once at n = 37")
    });
}

#[test]
#[ignore = "needs g++"]
fn an_index_outside_a_vector_is_a_crash() {
    let each_case = "std::vector<const char *> said(100); said[n] = right; puts(said[n]);";
    let text = format!("#include <vector>\n{}", stones_c(each_case));
    check("stones", "", "a.cpp", &text, |it| it.fails("crash", "100"));
    let to_the_end = "std::vector<int> a(n); std::sort(&a[0], &a[n]); puts(right);";
    let text = format!("#include <algorithm>\n#include <vector>\n{}", stones_c(to_the_end));
    check("stones", "", "a.cpp", &text, |it| it.agrees());
}

#[test]
#[ignore = "slow: waits out the time limit"]
fn a_file_full_of_the_largest_or_the_slowest_case_is_timed() {
    for (nap, slowest) in [("n > 90 ? 9000 : 0", "100"), ("n == 37 ? 60000 : 0", "37")] {
        let desk = Desk::with("a.c", stones_c(&format!("if ({nap}) usleep({nap}); puts(right);")));
        desk.check("stones", "--time-limit 0.5").fails("timeout", slowest);
        assert_eq!(desk.failing_input(), format!("100\n{}", format!("{slowest}\n").repeat(100)));
    }
}

#[test]
#[ignore = "slow: sleeps"]
fn cases_past_the_judges_limits_are_not_piled_up() {
    let text = stones_c("usleep(50000); puts(right);");
    check("stones", "--over n=5000 --time-limit 0.6", "a.c", &text, |it| it.agrees());
}

#[test]
fn while_files_are_few_each_is_run_in_a_fresh_process() {
    let text = two_faced("puts(winner(n + (n == 9)));", "puts(winner(n));");
    check("brick", "--over n=1..12", "a.c", &text, |it| it.fails("wrong-verdict", "9"));
    check("brick", "--over n=1..12 --engine sweep", "a.c", &brick_c("puts(winner(n));"), |it| {
        it.agrees().says("13 of the 14 agreeing runs were repeated")
    });
}

#[test]
#[ignore = "slow: hundreds of runs"]
fn a_full_file_is_always_run_in_a_fresh_process() {
    let each_case = r#"char path[999] = ""; readlink("/proc/self/exe", path, 998);
        puts(++kept == 100 && !strstr(path, "/warm") ? "Third" : right);"#;
    check("stones", "--over n=1001..1300", "a.c", &stones_c(each_case), |it| {
        it.has("outcome", "disagrees").says("Third")
    });
}

#[test]
#[ignore = "needs node"]
fn what_a_stream_has_not_written_at_exit_is_lost() {
    let main = r#"const fs = require("fs"), n = Number(fs.readFileSync(0));
        const out = fs.createWriteStream(process.env.OUTPUT_PATH);
        out.write(winner(n));
        if (n == 300) process.exit();"#;
    check("brick", "--over n=1..300 --jobs 1", "a.js", &format!("{BRICK_JS}\n{main}"), |it| {
        it.fails("wrong-format", "300")
    });
}

#[test]
#[ignore = "slow: waits out the time limit"]
fn a_shortcut_for_the_very_largest_case_does_not_hide_that_the_others_are_slow() {
    for slow in ["n % 2 && n > 900000", "n == 999983"] {
        let text = stones_c(&format!("if ({slow}) usleep(20000); puts(right);"));
        let result = check_up_to("10^6", &text, "--time-limit 1");
        assert_eq!(result["first_wrong"]["kind"], "timeout");
    }
}

#[test]
#[ignore = "slow: waits out the time limit"]
fn a_slow_case_is_singled_out_of_a_file_that_no_reference_judges() {
    // No rules reach the slow cases, and none of them is at a limit or a prime.
    let slow = "if (n > 999999000 && n % 32 == 11 && n % 3 == 0) usleep(20000); puts(right);";
    let result = check_up_to("10^9", &stones_c(slow), "--time-limit 1");
    assert_eq!(result["first_wrong"]["kind"], "timeout");
}

#[test]
#[ignore = "slow: waits out the time limit"]
fn a_slow_start_does_not_hide_a_slow_case() {
    let slow = "if (!kept++) usleep(300000); if (n == 999983) usleep(20000); puts(right);";
    let result = check_up_to("10^6", &stones_c(slow), "--time-limit 1");
    assert_eq!(result["first_wrong"]["input"]["n"], "999983");
}

#[test]
#[ignore = "slow: hundreds of runs"]
fn cases_past_the_smallest_are_run_alone_too() {
    let alone = "puts(!kept++ && !t && n > 128 && n % 10 == 3 && n < 900 ? \"Third\" : right);";
    let result = check_up_to("1000", &stones_c(alone), "");
    assert_eq!(result["first_wrong"]["kind"], "wrong-format");
}

#[test]
fn a_merge_counts_no_more_exactly_than_its_shards_did() {
    let folder = Folder::empty();
    let third_time = r#"static int seen[101]; puts(++seen[n] == 3 ? "Second" : right);"#;
    folder.write("a.c", stones_c(third_time));
    for shard in 1..=2 {
        folder.run(&format!("check stones a.c --engine sweep --shard {shard}/2 --out shards"));
    }
    let result = folder.run("merge shards --json").exits(1).result();
    assert_eq!(result["evidence"], "sampled");
    assert_eq!(result["shortfall"], Value::Null);
}

#[test]
#[ignore = "slow: runs every kind of long list"]
fn the_longest_lists_come_sorted_and_full_of_a_prime() {
    let game = "format = 1\nname = 'g'\ninput = 'single'\nlayout = ['n', 'a']\nreference = 'r.c'\n\
        parameter = [{ name = 'n', limits = '1..500' }, { name = 'a', length = 'n', limits = '1..10^6' }]";
    let program = |wrong: &str| {
        format!(
            r#"#include <stdio.h>
            int main(void) {{
                int n, item, last = 0, rises = 0, primes = 0;
                scanf("%d", &n);
                for (; scanf("%d", &item) == 1; last = item) rises += item > last, primes += item % 999979 == 4;
                puts({wrong} ? "Second" : "First");
            }}"#
        )
    };
    for wrong in ["rises > 490", "primes == 500 && last > 4"] {
        let folder = Folder::empty();
        folder.write("g.toml", game);
        folder.write("r.c", program("0"));
        folder.write("a.c", program(wrong));
        folder.run("check g.toml a.c").exits(1);
    }
}

#[test]
#[ignore = "slow: waits out the time limit"]
fn short_cases_that_pay_for_a_long_one_before_them_are_timed() {
    let folder = Folder::empty();
    let game = "format = 1\nname = 'g'\ncases = 1000\nlayout = ['n', 'a']\nreference = 'r.c'\nparameter = [\
        { name = 'n', limits = '1..1000', total = '1000' }, { name = 'a', length = 'n', limits = '1..9' }]";
    let program = |clearing: &str| {
        format!(
            r#"#include <stdio.h>
            #include <unistd.h>
            int main(void) {{
                int t, n, item, room = 0;
                for (scanf("%d", &t); t-- && scanf("%d", &n); puts("First")) {{
                    {clearing};
                    for (room = n > room ? n : room; n--;) scanf("%d", &item);
                }}
            }}"#
        )
    };
    folder.write("g.toml", game);
    folder.write("r.c", program(""));
    folder.write("a.c", program("if (room > 400) usleep(4000)"));
    let result = folder.run("check g.toml a.c --time-limit 1 --json").exits(1).result();
    assert_eq!(result["first_wrong"]["kind"], "timeout");
}
