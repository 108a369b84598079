//! Runs that end before their last case, and what they may claim.

use super::*;

use crate::engine::sweep::sweep;
use crate::judge::Findings;
use crate::model::{References, Reply};

#[test]
fn ctrl_c_leaves_a_sweep_undecided_and_says_how_far_it_got() {
    let (game, budget) = (games::stones(), Budget::unlimited());
    let candidate = function("interrupting", game.full_limits, |n| {
        if n[0] == 20 {
            budget.interrupt();
        }
        by_the_rules(n)
    });
    let request = Request { jobs: 1, budget: budget.clone(), ..request(&game, &[], None) };
    let outcome = run(&game, &candidate, &request);
    assert_eq!(outcome.shortfall.as_ref().unwrap(), "it was interrupted");
    assert_eq!(
        outcome.note_texts(),
        [format!("interrupted: every case up to n = {} is exhausted", outcome.settled)]
    );
    assert!((20..99).contains(&outcome.settled));
    let sampled = Request { engine: Some(Engine::Property), shard: Some(Shard::WHOLE), ..request };
    assert_eq!(run(&game, &candidate, &sampled).shard_evidence, None);
}

#[test]
fn a_fault_of_the_only_reference_ends_the_run_undecided() {
    let mut game = games::stones();
    let shaky = RustFunction::new("shaky", game.full_limits).plain(|n| {
        assert_ne!(n[0], 40, "planted");
        by_the_rules(n)
    });
    game.oracle.references = References::new(vec![shaky]);
    for engine in [Engine::Sweep, Engine::Property] {
        let request = request(&game, &["full"], Some(engine));
        let outcome = run(&game, &wrong_where(&game, |_| false), &request);
        assert!(
            outcome.shortfall.as_ref().unwrap().starts_with("the reference shaky failed at n = 40")
        );
        assert_eq!((outcome.evidence, outcome.note_texts()), (Evidence::Sampled, Vec::new()));
    }
}

#[test]
fn what_no_reference_reaches_and_what_went_unanswered_are_noted() {
    let mut game = games::stones();
    let right = wrong_where(&game, |_| false);
    let shy = function("shy", game.full_limits, |n| {
        if n[0] % 50 == 0 { Reply::OutOfReach } else { by_the_rules(n).into() }
    });
    let request = request(&game, &[], None);
    assert_eq!(run(&game, &right, &request).note_texts(), [""; 0]);
    let outcome = run(&game, &shy, &request);
    assert_eq!(
        (&outcome.note_texts()[..], outcome.settled),
        (&["2 cases went unanswered".into()][..], 0)
    );

    game.oracle.references = References::new(vec![
        RustFunction::new("near", Domain::new(&[0..=60])).plain(by_the_rules),
    ]);
    let outcome = run(&game, &right, &request);
    assert_eq!(outcome.over, Domain::new(&[1..=60]));
    assert!(
        outcome.note_texts()[0].starts_with("no reference reaches all of it; the rest is left out")
    );
    assert!(outcome.note_texts()[1].starts_with("the largest inputs ran without a crash"));
}

#[test]
fn a_wrong_input_is_called_the_smallest_only_with_no_gap_below_it() {
    let game = games::stones();
    let is_smallest = |gap: u64, engine| {
        let candidate = function("planted", game.full_limits, move |n| match n[0] {
            70 => Reply::from(!by_the_rules(n)),
            _ if n[0] == gap => Reply::OutOfReach,
            _ => by_the_rules(n).into(),
        });
        let request = Request { first: true, ..request(&game, &[], Some(engine)) };
        run(&game, &candidate, &request).is_settled_below(&Input::new(&[70]))
    };
    assert!(is_smallest(0, Engine::Sweep));
    assert!(!is_smallest(30, Engine::Sweep) && !is_smallest(0, Engine::Property));
}

#[test]
fn samples_past_a_sweep_that_fell_short_count_no_case_twice() {
    let (game, time) = (games::stones(), Duration::from_millis(200));
    let slow_start = function("slow", game.full_limits, move |n| {
        std::thread::sleep(time * u32::from(n[0] == 1));
        by_the_rules(n)
    });
    let (candidate, program) = FakeProgram::of(slow_start, 1);
    let outcome = run(&game, &candidate, &Request { time, jobs: 1, ..request(&game, &[], None) });
    let tried = program.files().concat();
    assert_eq!(std::collections::BTreeSet::from_iter(&tried).len(), tried.len());
    assert_eq!(
        (outcome.evidence, outcome.findings.compared),
        (Evidence::Sampled, tried.len() as u128)
    );
}

#[test]
fn a_sweep_that_is_asked_for_keeps_on_for_all_its_time() {
    let game = games::stones();
    let request =
        Request { time: Duration::from_millis(150), ..request(&game, &["n=0..10^9"], None) };
    for request in [
        Request { engine: Some(Engine::Sweep), ..request.clone() },
        Request { require: Some(Evidence::Exhausted), ..request.clone() },
        Request { shard: Some(Shard::WHOLE), ..request.clone() },
        Request { first: true, ..request },
    ] {
        assert!(
            time_before_sampling(&game, &wrong_where(&game, |_| false), &request) >= request.time
        );
    }
}

#[test]
fn a_program_gets_whole_files_whatever_the_shape_of_the_domain() {
    let game = games::towers();
    for over in [["n=1..100", "m=1..3"], ["n=1..2", "m=1..150"]] {
        let (candidate, program) = FakeProgram::of(wrong_where(&game, |_| false), 100);
        run(&game, &candidate, &request(&game, &over, None));
        // The sample and the four limits come first, each alone.
        let lengths =
            Vec::from_iter(program.files().iter().map(Vec::len).skip_while(|&it| it == 1));
        assert!(lengths.iter().all(|length| length % 100 == 0), "{lengths:?}");
        assert_eq!(lengths.iter().sum::<usize>(), 300);
    }
}

#[test]
fn sampling_that_runs_out_of_time_says_so() {
    let (game, time) = (games::stones(), Duration::from_millis(50));
    let slow = function("slow", game.full_limits, |n| {
        std::thread::sleep(time);
        by_the_rules(n)
    });
    let request = Request { time, jobs: 1, ..request(&game, &[], Some(Engine::Property)) };
    let outcome = run(&game, &slow, &request);
    assert_eq!(outcome.note_texts(), ["cut short by the time budget; a longer --for goes further"]);
    assert!(
        outcome
            .shortfall
            .as_ref()
            .unwrap()
            .starts_with("the time ran out before the largest inputs")
    );
}

#[test]
fn a_sweep_that_is_near_its_end_is_finished_unless_its_budget_was_chosen() {
    let (game, time) = (games::stones(), Duration::from_millis(50));
    let slow = function("slow", game.full_limits, |n| {
        std::thread::sleep(time / 25);
        by_the_rules(n)
    });
    let evidence = |over, may_finish| {
        let sweep = request(&game, &[over], Some(Engine::Sweep));
        run(&game, &slow, &Request { time, may_finish, jobs: 1, ..sweep }).evidence
    };
    assert_eq!(evidence("n=1..150", true), Evidence::Exhausted);
    assert_eq!(evidence("n=1..150", false), Evidence::Sampled);
    assert_eq!(evidence("n=1..10^5", true), Evidence::Sampled);
}

#[test]
fn a_sweep_that_is_told_to_stop_is_not_finished() {
    let game = games::stones();
    let (candidate, mut findings) =
        (wrong_where(&game, |_| false), Findings::new(1, Default::default()));
    let judge = game.judge(&[&candidate]);
    assert!(!sweep(
        &judge,
        &game.judges_space().numbering(100).unwrap(),
        0..100,
        &|| false,
        &mut findings,
        &Budget::unlimited()
    ));
    assert_eq!(findings.compared, 0);
}
