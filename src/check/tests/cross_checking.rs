//! A proof of one text, held to a program that does something else in one rare branch.
//!
//! No reader has to be wrong for these: the program is built from another text than is proved.

use std::path::Path;

use super::*;
use crate::judge::SourceForm;
use crate::model::Syntax;
use crate::program::{self, Options};

type IsWrong = fn(&[u64]) -> bool;

const HUGE: [&str; 1] = ["n=0..10^18"];

fn in_c(function: &str, text: &str) -> Source {
    let function = Some(function.to_owned());
    Source { syntax: Syntax::C, origin: "a.c".into(), text: text.into(), function }
}

/// Its text runs `statements` to no effect, and its code is wrong where `is_wrong` says.
fn misread(game: &Game, statements: &str, is_wrong: IsWrong) -> Candidate<'static> {
    let text =
        format!("_Bool wins(long long n) {{ int idle = 0;\n{statements}\nreturn n % 7 > 1; }}");
    wrong_where(game, is_wrong).with_source(in_c("wins", &text), SourceForm::Function)
}

#[test]
fn a_branch_that_the_proof_simplified_away_is_run() {
    let game = games::stones();
    let branches: [(&str, IsWrong); 7] = [
        ("if (n == 987654321987) idle = 1;", |n| n[0] == 987_654_321_987),
        ("if (n * 3 == 370370367036) idle = 1;", |n| n[0] == 123_456_789_012),
        ("idle = 5 * (n / 9 == 77777777777 && n % 9 == 4);", |n| n[0] == 699_999_999_997),
        ("if ((n ^ (n >> 7)) == 555555555555) idle = 1;", |n| {
            n[0] ^ (n[0] >> 7) == 555_555_555_555
        }),
        ("switch (n - 4000000000) { case 31: idle = 1; }", |n| n[0] == 4_000_000_031),
        ("if (n > 9999999999 && n % 1000003 == 123457) idle = 1;", |n| {
            n[0] > 9_999_999_999 && n[0] % 1_000_003 == 123_457
        }),
        // Wrong only for one of the verdicts that the branch sees.
        ("if (n / 16 == 31415926535) idle = 1;", |n| n[0] / 16 == 31_415_926_535 && n[0] % 7 == 0),
    ];
    for (statements, is_wrong) in branches {
        let outcome =
            run(&game, &misread(&game, statements, is_wrong), &request(&game, &HUGE, None));
        assert_eq!(
            (outcome.verdict(0), outcome.evidence),
            (Verdict::Disagrees, Evidence::Sampled),
            "{statements}"
        );
        assert!(is_wrong(&first(&outcome)), "{statements}");
        let honest =
            run(&game, &misread(&game, statements, |_| false), &request(&game, &HUGE, None));
        assert_eq!(
            (honest.verdict(0), honest.evidence),
            (Verdict::Agrees, Evidence::Proved),
            "{statements}"
        );
    }
}

#[test]
fn a_branch_within_a_loop_is_run() {
    let game = games::stones();
    let statements = "long long left = n; for (long long i = 1; left > 0; i++) { if (i == 5000) idle = 1; left -= 200000; }";
    let candidate = misread(&game, statements, |n| (999_800_001..999_800_100).contains(&n[0]));
    // The proof cannot finish, and would use any time that it was given.
    let (time, asked) = (Duration::from_millis(500), request(&game, &["n=0..10^10"], None));
    let request = Request { time, may_finish: true, may_sweep: false, ..asked };
    assert_eq!(first(&run(&game, &candidate, &request)), [999_800_001]);
}

#[test]
fn a_branch_that_no_input_was_found_for_leaves_nothing_proved() {
    let game = games::stones();
    let hashed =
        "if ((unsigned long long)n * 11400714819323198485u % 1000000000039 == 5) idle = 1;";
    let request = Request { time: Duration::from_secs(2), ..request(&game, &HUGE, None) };
    let outcome = run(&game, &misread(&game, hashed, |_| false), &request);
    assert_eq!(outcome.evidence, Evidence::Sampled);
    assert!(
        outcome.note_texts()[0].ends_with("one side of the branch at a.c, line 2"),
        "{:?}",
        outcome.note_texts()
    );
    let dead = misread(&game, "if (n % 2 == 0 && n % 4 == 1) idle = 1;", |_| false);
    assert_eq!(run(&game, &dead, &request).evidence, Evidence::Proved);
}

#[test]
fn a_cheap_domain_is_swept_though_the_text_has_no_branch_there() {
    let game = games::stones();
    let candidate = misread(&game, "", |n| n[0] == 2718);
    assert_eq!(first(&run(&game, &candidate, &request(&game, &["n=0..5000"], None))), [2718]);
}

#[test]
fn a_right_answer_that_the_text_does_not_give_voids_the_proof_and_its_counterexamples_are_run() {
    let game = games::stones();
    let check = |wrong_in_the_text: &str, is_wrong| {
        let text =
            format!("_Bool wins(long long n) {{ return (n % 7 > 1) != ({wrong_in_the_text}); }}");
        let candidate =
            wrong_where(&game, is_wrong).with_source(in_c("wins", &text), SourceForm::Function);
        run(
            &game,
            &candidate,
            &Request { time: Duration::from_secs(2), ..request(&game, &HUGE, None) },
        )
    };
    let outcome = check("n / 40 == 1000000007", |n| n[0] == 40_000_000_310);
    assert_eq!((first(&outcome), outcome.evidence), (vec![40_000_000_310], Evidence::Sampled));
    let all_run = check("n / 40 == 1000000007", |_| false);
    assert_eq!((all_run.verdict(0), all_run.evidence), (Verdict::Agrees, Evidence::Sampled));
    let too_many = check("n / 4000 == 1000000007", |_| false);
    assert!(
        too_many
            .shortfall
            .unwrap()
            .starts_with("a proof that was set aside calls 4,000 inputs wrong")
    );
}

#[test]
fn a_built_program_is_held_to_its_proof_in_a_fresh_process() {
    let game = games::stones();
    let text = |rarely: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int t; scanf(\"%d\", &t); while (t--) {{\n\
             long long n; scanf(\"%lld\", &n); int wins = n % 7 > 1;\n\
             if (n * 3 == 370370367036) {{ {rarely} }}\nputs(wins ? \"First\" : \"Second\"); }} }}"
        )
    };
    let (references, budget) = (&game.oracle.references, &Budget::unlimited());
    let built = program::load(
        &game,
        references,
        "a.c",
        Path::new("a.c"),
        &text("wins = !wins;"),
        &Options::default(),
        budget,
    );
    let source = in_c(Source::WHOLE_PROGRAM, &text(""));
    let candidate =
        Candidate::of_program(built.unwrap()).with_source(source, SourceForm::WholeProgram);
    assert_eq!(first(&run(&game, &candidate, &request(&game, &HUGE, None))), [123_456_789_012]);
}

#[test]
fn a_wrong_branch_past_the_end_of_an_unfinished_proof_is_a_find() {
    let game = games::stones();
    let text = "_Bool wins(long long n) { int few[9] = {0};\nreturn n == 20 ? few[n] || 1 : (n % 7 > 1) != (n * 3 == 370370367036); }";
    let candidate = wrong_where(&game, |n| n[0] == 123_456_789_012)
        .with_source(in_c("wins", text), SourceForm::Function);
    assert_eq!(first(&run(&game, &candidate, &request(&game, &HUGE, None))), [123_456_789_012]);
}
