//! Runs that end before their last case, and what they may claim.

use super::*;
use crate::engine::conclude::Attempt;
use crate::engine::cover::Covered;
use crate::engine::sweep::sweep;
use crate::game::{Reply, interrupt, testing};
use crate::judge::{Findings, Judge};

#[test]
fn ctrl_c_leaves_a_sweep_undecided_and_says_how_far_it_got() {
    if !testing::is_alone() {
        return;
    }
    let game = games::stones();
    let candidate = Function::new("interrupting", game.full_limits).plain(|n| {
        (n[0] == 1).then(interrupt::request);
        by_the_rules(n)
    });
    let plan = Plan { jobs: 1, ..plan(&game, &[], None) };
    let outcome = run(&game, &*candidate, &plan);
    assert_eq!(outcome.shortfall.unwrap(), "it was interrupted");
    assert_eq!(outcome.notes, ["interrupted: every case up to n = 1 is exhausted"]);
    let sampled = Plan { engine: Some(Engine::Property), shard: Some(Shard::WHOLE), ..plan };
    assert_eq!(run(&game, &*candidate, &sampled).shard_evidence, None);
}

#[test]
fn a_fault_of_the_only_reference_ends_the_run_undecided() {
    let mut game = games::stones();
    let shaky = Function::new("shaky", game.full_limits).plain(|n| {
        assert_ne!(n[0], 40, "planted");
        by_the_rules(n)
    });
    game.references = vec![shaky];
    for engine in [Engine::Sweep, Engine::Property] {
        let plan = plan(&game, &["full"], Some(engine));
        let outcome = run(&game, &*wrong_where(&game, |_| false), &plan);
        assert!(outcome.shortfall.unwrap().starts_with("the reference shaky failed at n = 40"));
        assert_eq!((outcome.evidence, outcome.notes), (Evidence::Sampled, Vec::new()));
    }
}

#[test]
fn what_no_reference_reaches_and_what_went_unanswered_are_noted() {
    let mut game = games::stones();
    let right = wrong_where(&game, |_| false);
    let shy = Function::new("shy", game.full_limits)
        .plain(|n| if n[0] % 50 == 0 { Reply::OutOfReach } else { by_the_rules(n).into() });
    let plan = plan(&game, &[], None);
    assert_eq!(run(&game, &*right, &plan).notes, [""; 0]);
    let outcome = run(&game, &*shy, &plan);
    assert_eq!((&outcome.notes[..], outcome.settled), (&["2 cases went unanswered".into()][..], 0));

    game.references = vec![Function::new("near", Domain::new(&[0..=60])).plain(by_the_rules)];
    let outcome = run(&game, &*right, &plan);
    assert_eq!(outcome.over, Domain::new(&[1..=60]));
    assert_eq!(outcome.notes, ["no reference reaches all of it; the rest is left out"]);
}

#[test]
fn a_wrong_input_is_called_the_smallest_only_with_no_gap_below_it() {
    let game = games::stones();
    let is_smallest = |gap: u64, engine| {
        let candidate = Function::new("planted", game.full_limits).plain(move |n| match n[0] {
            70 => Reply::from(!by_the_rules(n)),
            _ if n[0] == gap => Reply::OutOfReach,
            _ => by_the_rules(n).into(),
        });
        let plan = Plan { first: true, ..plan(&game, &[], Some(engine)) };
        run(&game, &*candidate, &plan).is_settled_below(&Input::new(&[70]))
    };
    assert!(is_smallest(0, Engine::Sweep));
    assert!(!is_smallest(30, Engine::Sweep) && !is_smallest(0, Engine::Property));
}

#[test]
fn samples_past_a_sweep_that_fell_short_count_no_case_twice() {
    let (game, budget) = (games::stones(), Duration::from_millis(200));
    let slow_start = Function::new("slow", game.full_limits).plain(move |n| {
        std::thread::sleep(budget * u32::from(n[0] == 1));
        by_the_rules(n)
    });
    let program = Program::of(slow_start, 1);
    let outcome = run(&game, &program, &Plan { budget, jobs: 1, ..plan(&game, &[], None) });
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
    let plan = Plan { budget: Duration::from_millis(150), ..plan(&game, &["n=0..10^9"], None) };
    for plan in [
        Plan { engine: Some(Engine::Sweep), ..plan.clone() },
        Plan { require: Some(Evidence::Exhausted), ..plan.clone() },
        Plan { shard: Some(Shard::WHOLE), ..plan.clone() },
        Plan { first: true, ..plan },
    ] {
        assert!(time_before_sampling(&game, &*wrong_where(&game, |_| false), &plan) >= plan.budget);
    }
}

#[test]
fn a_program_gets_whole_files_whatever_the_shape_of_the_domain() {
    let game = games::towers();
    for over in [["n=1..100", "m=1..3"], ["n=1..2", "m=1..150"]] {
        let program = Program::of(wrong_where(&game, |_| false), 100);
        run(&game, &program, &plan(&game, &over, None));
        let lengths = Vec::from_iter(program.files().iter().map(Vec::len));
        assert!(lengths.iter().all(|length| length % 100 == 0), "{lengths:?}");
    }
}

#[test]
fn sampling_that_runs_out_of_time_says_so() {
    let (game, budget) = (games::stones(), Duration::from_millis(50));
    let slow = Function::new("slow", game.full_limits).plain(|n| {
        std::thread::sleep(budget);
        by_the_rules(n)
    });
    let plan = Plan { budget, jobs: 1, ..plan(&game, &[], Some(Engine::Property)) };
    assert_eq!(run(&game, &*slow, &plan).notes, ["cut short by the time budget"]);
}

#[test]
fn before_sampling_all_that_lies_past_the_first_gap_is_forgotten() {
    let plan = plan(&games::stones(), &[], None);
    let findings = |compared, left_out| Findings { compared, left_out, ..Findings::new(1) };
    for (front, kept) in [(findings(30, 0), 30), (findings(29, 1), 0)] {
        let (covered, beyond) = (Covered { next: 30, findings: front }, findings(5, 0));
        let mut attempt =
            Attempt::covering(Evidence::Exhausted, plan.over, &plan, &covered, &beyond);
        attempt.drop_what_is_past_the_gap();
        assert_eq!((attempt.findings, attempt.settled), (findings(kept, 0), kept));
    }
}

#[test]
fn a_sweep_that_is_told_to_stop_is_not_finished() {
    let game = games::stones();
    let (candidate, mut findings) = (wrong_where(&game, |_| false), Findings::new(1));
    let judge = Judge::new(&game, &[&*candidate]);
    assert!(!sweep(&judge, &game.judge_limits, 0..100, &|| false, &mut findings));
    assert_eq!(findings.compared, 0);
}
