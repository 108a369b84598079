//! The engines on candidates with planted bugs, whose wrong inputs are known.

use std::sync::atomic::{AtomicU64, Ordering};

use super::*;
use crate::check::regressions;
use crate::model::{Kind, Reply};
use crate::task::self_check;

#[test]
fn a_sweep_tries_each_case_once_whatever_the_shape_of_the_domain() {
    let game = games::towers();
    for over in [["n=3..900", "m=7..9"], ["n=5..7", "m=2..70000"], ["n=4", "m=4"]] {
        let request = request(&game, &over, None);
        let outcome = run(&game, &wrong_where(&game, |_| true), &request);
        assert_eq!(
            (outcome.evidence, outcome.wrong(0).count()),
            (Evidence::Exhausted, request.over.cases())
        );
        assert_eq!(outcome.wrong(0).enclosing_cell(), Some(request.over.into()));
    }
}

#[test]
fn a_sweep_reaches_the_last_case_of_the_full_limits() {
    let game = games::stones();
    let candidate = wrong_where(&game, |n| n[0] == u64::MAX);
    let outcome = run(&game, &candidate, &request(&game, &["n=2^64-100000..2^64-1"], None));
    assert_eq!((outcome.findings.compared, first(&outcome)), (100_000, vec![u64::MAX]));
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let game = games::towers();
    let candidate = wrong_where(&game, |v| v[0] > 20 && (v[0] * 31 + v[1]) % 97 == 0);
    for engine in [Engine::Sweep, Engine::Property] {
        let request = request(&game, &["n=1..300", "m=1..999"], Some(engine));
        let [one, five] =
            [1, 5].map(|jobs| run(&game, &candidate, &Request { jobs, ..request.clone() }));
        assert_eq!((one.verdict(0), &one), (Verdict::Disagrees, &five));
    }
}

#[test]
fn sampling_tries_limits_powers_of_two_and_old_failures_and_shrinks() {
    let game = games::stones();
    let request = Request {
        replay: vec![Input::new(&[777_777_777_777])],
        ..request(&game, &["n=0..10^18"], None)
    };
    let found = |is_wrong| {
        let outcome = run(&game, &wrong_where(&game, is_wrong), &request);
        assert_eq!(outcome.evidence, Evidence::Sampled);
        first(&outcome)[0]
    };
    assert_eq!(found(|n| n[0] == 10u64.pow(18)), 10u64.pow(18));
    assert_eq!(found(|n| n[0] == (1 << 53) + 1), (1 << 53) + 1);
    assert_eq!(found(|n| n[0] == 777_777_777_777), 777_777_777_777);
    assert_eq!(found(|n| n[0] == 4000), 4000);
    assert_eq!(found(|n| n[0] > 123_456_789_012), 123_456_789_013);
    assert_eq!(found(|n| (3 << 40..7 << 39).contains(&n[0])), 3 << 40);
}

#[test]
fn weaker_evidence_than_required_is_undecided() {
    let game = games::stones();
    let right = wrong_where(&game, |_| false);
    let verdict = |engine, require| {
        let request =
            Request { require, time: Duration::from_secs(5), ..request(&game, &[], Some(engine)) };
        run(&game, &right, &request).verdict(0)
    };
    assert_eq!(verdict(Engine::Property, None), Verdict::Agrees);
    assert_eq!(verdict(Engine::Property, Some(Evidence::Exhausted)), Verdict::Undecided);
    assert_eq!(verdict(Engine::Sweep, Some(Evidence::Exhausted)), Verdict::Agrees);
    assert_eq!(verdict(Engine::Sweep, Some(Evidence::Proved)), Verdict::Undecided);
}

#[test]
fn what_is_out_of_reach_is_not_claimed() {
    let game = games::stones();
    let reach = Domain::new(&[0..=40]);
    let short = function("short", reach, by_the_rules);
    let outcome = run(&game, &short, &request(&game, &["n=0..100"], None));
    assert_eq!((outcome.over, outcome.verdict(0)), (reach, Verdict::Agrees));
    assert!(outcome.note_texts()[0].contains("reaches only n = 0..40"));

    let required =
        Request { require: Some(Evidence::Exhausted), ..request(&game, &["n=0..100"], None) };
    assert_eq!(run(&game, &short, &required).verdict(0), Verdict::Undecided);
    assert_eq!(
        run(&game, &short, &request(&game, &["n=41..100"], None)).verdict(0),
        Verdict::Undecided
    );
}

#[test]
fn unanswered_cases_are_not_exhausted() {
    let game = games::stones();
    let shy = function("shy", game.full_limits, |n| {
        if n[0] == 50 { Reply::OutOfReach } else { by_the_rules(n).into() }
    });
    let outcome = run(&game, &shy, &request(&game, &[], None));
    assert_eq!((outcome.evidence, outcome.findings.compared), (Evidence::Sampled, 99));
}

#[test]
fn a_panic_or_an_overflow_is_a_discrepancy_and_the_run_goes_on() {
    let game = games::stones();
    let faulty = function("faulty", game.full_limits, |n| {
        assert_ne!(n[0], 9, "planted");
        let _ = std::hint::black_box(n[0] as u8 + 160);
        by_the_rules(n)
    });
    let outcome = run(&game, &faulty, &request(&game, &[], None));
    assert_eq!(
        Vec::from_iter(outcome.wrong(0).kinds()),
        [(Kind::Overflow, 5u64.into()), (Kind::Crash, 1u64.into())]
    );
    assert_eq!((outcome.evidence, first(&outcome)), (Evidence::Exhausted, vec![9]));
}

#[test]
fn a_run_out_of_time_says_how_far_it_got_and_samples_the_rest() {
    let game = games::stones();
    let request = Request {
        time: Duration::from_millis(500),
        ..request(&game, &["full"], Some(Engine::Sweep))
    };
    let outcome = run(&game, &wrong_where(&game, |_| false), &request);
    assert_eq!(outcome.evidence, Evidence::Sampled);
    assert!(outcome.findings.compared >= outcome.settled && outcome.seed.is_some());
    assert!(
        outcome.note_texts()[0].starts_with("cut short by the time budget"),
        "{:?}",
        outcome.note_texts()
    );
}

#[test]
fn first_narrows_the_domain_to_what_was_covered() {
    let game = games::towers();
    let candidate = wrong_where(&game, |v| v[0] >= 3 && v[1] >= 500);
    let request = Request {
        first: true,
        require: Some(Evidence::Exhausted),
        ..request(&game, &["m=1..1000"], None)
    };
    let outcome = run(&game, &candidate, &request);
    assert_eq!(
        (outcome.over, outcome.evidence),
        (Domain::new(&[1..=3, 1..=500]), Evidence::Exhausted)
    );
    assert_eq!((outcome.findings.compared, outcome.wrong(0).count()), (1500, 1));
    assert!(!outcome.findings.references.is_empty());
}

struct TimesOut(AtomicU64);

impl Solver for TimesOut {
    fn name(&self) -> &str {
        "times-out"
    }

    fn reach(&self) -> Domain {
        Domain::new(&[0..=u64::MAX])
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer], _: &Budget) {
        self.0.fetch_add(block.len() as u64, Ordering::Relaxed);
        answers.fill(Answer::Timeout);
    }

    fn diagnose(&self, _: &Input, _: &Budget) -> Diagnostic {
        Diagnostic::default()
    }
}

#[test]
fn a_limit_is_paid_once() {
    let game = games::stones();
    for engine in [Engine::Sweep, Engine::Property] {
        let solver = Arc::new(TimesOut(AtomicU64::new(0)));
        let candidate = Candidate::new(solver.clone());
        let outcome =
            run(&game, &candidate, &Request { jobs: 1, ..request(&game, &[], Some(engine)) });
        assert_eq!((outcome.verdict(0), solver.0.load(Ordering::Relaxed)), (Verdict::Disagrees, 1));
        assert_eq!(outcome.shortfall.unwrap(), "a limit stopped the run");
    }
}

#[test]
fn a_specimen_is_hunted_past_the_judges_limits_and_a_right_one_is_missed() {
    let game = games::stones();
    let request = Request { time: Duration::from_secs(2), ..request(&game, &[], None) };
    let hunt = |is_wrong| self_check::hunt(&game, &wrong_where(&game, is_wrong), &request).unwrap();
    assert_eq!(first(&hunt(|n| n[0] > 100)), [101]);
    assert_eq!(hunt(|_| false).verdict(0), Verdict::Agrees);
}

#[test]
fn a_specimen_needs_no_proof_and_only_sampling_hunts_it_on_the_full_limits() {
    let game = games::stones();
    let hunt = |engine, is_wrong| {
        let request =
            Request { require: Some(Evidence::Proved), ..request(&game, &[], Some(engine)) };
        let found = self_check::hunt(&game, &wrong_where(&game, is_wrong), &request).unwrap();
        (found.evidence, found.over, found.settled, found.shortfall)
    };
    let (judges, full) = (game.judge_limits, game.full_limits);
    assert_eq!(hunt(Engine::Prove, |_| true), (Evidence::Exhausted, judges, 100, None));
    // The first batch of samples has the find, and the range is that of the batch.
    assert_eq!(
        hunt(Engine::Property, |_| true),
        (Evidence::Sampled, Domain::new(&[1..=64]), 0, None)
    );
    assert_eq!(hunt(Engine::Sweep, |n| n[0] > 100), (Evidence::Sampled, full, 0, None));
}

#[test]
fn a_regression_of_the_first_format_still_opens() {
    let stored = r#"{"format": 1, "game": ["towers"], "candidate": "mine", "input": ["1", "2"], "seed": "7"}"#;
    let regression = regressions::Regression::parse(stored).unwrap();
    assert_eq!((regression.input.integers(), regression.seed), (&[1, 2][..], Some(7)));

    let folder = tempfile::tempdir().unwrap();
    regression.save(folder.path()).unwrap();
    assert_eq!(regressions::inputs(folder.path(), &games::towers()).unwrap(), [regression.input]);
    assert_eq!(regressions::inputs(folder.path(), &games::brick()).unwrap(), []);
    let newer = regressions::Regression::parse(&stored.replace("\": 1", "\": 2")).unwrap_err();
    assert!(newer.to_string().contains("its format is 2"));
}

#[test]
fn a_regression_needs_a_game_and_an_input() {
    for (game, input) in [("", "\"1\""), ("\"brick\"", "")] {
        let text =
            format!(r#"{{"format": 1, "game": [{game}], "candidate": "", "input": [{input}]}}"#);
        let refusal = regressions::Regression::parse(&text).unwrap_err().to_string();
        assert_eq!(refusal, "it needs a game and 1 to 6 values");
    }
}
