//! Wrong verdicts, wrong formats and crashes are told apart, with what differs.

use super::desk::{Desk, brick_c, check};

const FEW: &str = "--over n=1..12";

#[test]
fn a_loop_that_ends_undecided_prints_nothing() {
    let main = r#"int left = n;
        for (int i = 1; i <= n / 2; i++) {
            if ((left -= i) <= 0) { puts("Patlu"); break; }
            if ((left -= 2 * i) <= 0) { puts("Motu"); break; }
        }"#;
    check("brick", FEW, "a.c", &brick_c(main), |it| {
        it.fails("wrong-format", "1").says("printed nothing")
    });
}

#[test]
fn a_guess_is_wrong_first_at_three_and_leaves_that_input() {
    let desk = Desk::with("a.c", brick_c(r#"puts(n % 3 != 2 ? "Patlu" : "Motu");"#));
    desk.check("brick", FEW).fails("wrong-verdict", "3");
    assert_eq!(desk.failing_input(), "3\n");
}

#[test]
#[ignore = "slow: builds four times"]
fn a_wrong_format_is_shown_and_right_verdicts_are_credited() {
    for (main, what_differs) in [
        (r#"printf("Enter n: %s\n", winner(n));"#, "extra text `Enter n: `"),
        (r#"printf("\n%s\n", winner(n));"#, "line 1 is blank"),
        (r#"printf("\"%s\"\n", winner(n));"#, "quotes"),
        (r#"printf("%c%s\n", *winner(n) + 32, winner(n) + 1);"#, "letter case"),
    ] {
        check("brick", FEW, "a.c", &brick_c(main), |it| {
            it.fails("wrong-format", "1")
                .says(what_differs)
                .says("the verdicts themselves are right")
        });
    }
}

#[test]
fn a_wrong_verdict_in_a_wrong_format_is_not_credited() {
    check("brick", "--over n=1", "a.c", &brick_c(r#"puts("motu");"#), |it| {
        assert!(!it.result.to_string().contains("are right"));
        it.fails("wrong-format", "1")
    });
}

#[test]
fn trailing_spaces_and_line_ends_are_forgiven() {
    let main = r#"const char *ends[] = {"", " \n", "\r\n", "\n\n"}; printf("%s%s", winner(n), ends[n % 4]);"#;
    check("brick", FEW, "a.c", &brick_c(main), |it| it.agrees());
}

#[test]
fn a_void_main_crashes_after_the_right_answer() {
    // The status is whatever `printf` returned.
    let text = brick_c(r#"printf("%s", winner(n));"#).replace("int main", "void main");
    check("brick", FEW, "a.c", &text, |it| {
        it.fails("crash", "1").says("exit status 5").says("the answer was right")
    });
}

#[test]
fn a_failed_assertion_is_a_crash_with_its_signal_and_stderr() {
    check("brick", FEW, "a.c", &brick_c("assert(n != 7); puts(winner(n));"), |it| {
        it.fails("crash", "7").has("wrong", "1").says("SIGABRT").says("a.c:").says("n != 7")
    });
}

#[test]
fn a_wrong_format_does_not_hide_a_wrong_verdict() {
    let main = r#"printf("n? %s\n", winner(n + (n == 5 || n == 9)));"#;
    check("brick", FEW, "a.c", &brick_c(main), |it| {
        assert!(!it.result.to_string().contains("are right"));
        it.fails("wrong-format", "1")
            .has("wrong", "12")
            .says("the verdict is wrong on 2 of them, first at n = 5: expected Patlu, got Motu")
    });
}
