//! The engines on candidates with planted bugs, whose wrong inputs are known.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::*;
use crate::game::{
    Account, Answer, Block, Domain, Function, Game, Input, Kind, Player, Reply, Solver,
};
use crate::games;
use crate::judge::{Evidence, Outcome, Shard, Verdict, pattern};

fn by_the_rules(input: &[u64]) -> Player {
    match *input {
        [stones] => Player::first_if(stones % 7 > 1),
        [towers, height] => Player::first_if(towers % 2 == 1 && height > 1),
        _ => unreachable!(),
    }
}

fn wrong_where(game: &Game, is_wrong: fn(&[u64]) -> bool) -> Arc<dyn Solver> {
    let flipped = move |v: &[u64]| if is_wrong(v) { !by_the_rules(v) } else { by_the_rules(v) };
    Function::new("planted", game.full_limits).plain(flipped)
}

fn plan(game: &Game, over: &[&str], engine: Option<Engine>) -> Plan {
    Plan { engine, budget: Duration::from_secs(60), ..Plan::new(game.domain(over).unwrap()) }
}

fn run(game: &Game, candidate: &dyn Solver, plan: &Plan) -> Outcome {
    check(game, &[candidate], plan).unwrap()
}

fn first(outcome: &Outcome) -> Vec<u64> {
    outcome.first_wrong[0].as_ref().unwrap().input.to_vec()
}

#[test]
fn a_sweep_tries_each_case_once_whatever_the_shape_of_the_domain() {
    let game = games::towers();
    for over in [["n=3..900", "m=7..9"], ["n=5..7", "m=2..70000"], ["n=4", "m=4"]] {
        let plan = plan(&game, &over, None);
        let outcome = run(&game, &*wrong_where(&game, |_| true), &plan);
        assert_eq!(
            (outcome.evidence, outcome.wrong(0).count()),
            (Evidence::Exhausted, plan.over.cases())
        );
        assert_eq!(outcome.wrong(0).outline(), Some(plan.over.into()));
    }
}

#[test]
fn a_sweep_reaches_the_last_case_of_the_full_limits() {
    let game = games::stones();
    let candidate = wrong_where(&game, |n| n[0] == u64::MAX);
    let outcome = run(&game, &*candidate, &plan(&game, &["n=2^64-100000..2^64-1"], None));
    assert_eq!((outcome.findings.compared, first(&outcome)), (100_000, vec![u64::MAX]));
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let game = games::towers();
    let candidate = wrong_where(&game, |v| v[0] > 20 && (v[0] * 31 + v[1]) % 97 == 0);
    for engine in [Engine::Sweep, Engine::Property] {
        let plan = plan(&game, &["n=1..300", "m=1..999"], Some(engine));
        let [one, five] =
            [1, 5].map(|jobs| run(&game, &*candidate, &Plan { jobs, ..plan.clone() }));
        assert_eq!((one.verdict(0), &one), (Verdict::Disagrees, &five));
    }
}

#[test]
fn sampling_tries_limits_powers_of_two_and_old_failures_and_shrinks() {
    let game = games::stones();
    let plan =
        Plan { replay: vec![Input::new(&[777_777_777_777])], ..plan(&game, &["n=0..10^18"], None) };
    let found = |is_wrong| {
        let outcome = run(&game, &*wrong_where(&game, is_wrong), &plan);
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
        let plan =
            Plan { require, budget: Duration::from_secs(5), ..plan(&game, &[], Some(engine)) };
        run(&game, &*right, &plan).verdict(0)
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
    let short = Function::new("short", reach).plain(by_the_rules);
    let outcome = run(&game, &*short, &plan(&game, &["n=0..100"], None));
    assert_eq!((outcome.over, outcome.verdict(0)), (reach, Verdict::Agrees));
    assert!(outcome.notes[0].contains("reaches only n = 0..40"));

    let required = Plan { require: Some(Evidence::Exhausted), ..plan(&game, &["n=0..100"], None) };
    assert_eq!(run(&game, &*short, &required).verdict(0), Verdict::Undecided);
    assert_eq!(
        run(&game, &*short, &plan(&game, &["n=41..100"], None)).verdict(0),
        Verdict::Undecided
    );
}

#[test]
fn unanswered_cases_are_not_exhausted() {
    let game = games::stones();
    let shy = Function::new("shy", game.full_limits)
        .plain(|n| if n[0] == 50 { Reply::OutOfReach } else { by_the_rules(n).into() });
    let outcome = run(&game, &*shy, &plan(&game, &[], None));
    assert_eq!((outcome.evidence, outcome.findings.compared), (Evidence::Sampled, 99));
}

#[test]
fn a_panic_or_an_overflow_is_a_discrepancy_and_the_run_goes_on() {
    let game = games::stones();
    let faulty = Function::new("faulty", game.full_limits).plain(|n| {
        assert_ne!(n[0], 9, "planted");
        let _ = std::hint::black_box(n[0] as u8 + 160);
        by_the_rules(n)
    });
    let outcome = run(&game, &*faulty, &plan(&game, &[], None));
    assert_eq!(Vec::from_iter(outcome.wrong(0).kinds()), [(Kind::Overflow, 5), (Kind::Crash, 1)]);
    assert_eq!((outcome.evidence, first(&outcome)), (Evidence::Exhausted, vec![9]));
}

#[test]
fn a_run_out_of_time_says_how_far_it_got_and_samples_the_rest() {
    let game = games::stones();
    let plan =
        Plan { budget: Duration::from_millis(500), ..plan(&game, &["full"], Some(Engine::Sweep)) };
    let outcome = run(&game, &*wrong_where(&game, |_| false), &plan);
    assert_eq!(outcome.evidence, Evidence::Sampled);
    assert!(outcome.findings.compared >= outcome.settled && outcome.seed.is_some());
    assert!(outcome.notes[0].starts_with("cut short by the time budget"), "{:?}", outcome.notes);
}

#[test]
fn first_narrows_the_domain_to_what_was_covered() {
    let game = games::towers();
    let candidate = wrong_where(&game, |v| v[0] >= 3 && v[1] >= 500);
    let plan = Plan {
        first: true,
        require: Some(Evidence::Exhausted),
        ..plan(&game, &["m=1..1000"], None)
    };
    let outcome = run(&game, &*candidate, &plan);
    assert_eq!(
        (outcome.over, outcome.evidence),
        (Domain::new(&[1..=3, 1..=500]), Evidence::Exhausted)
    );
    assert_eq!((outcome.findings.compared, outcome.wrong(0).count()), (1500, 1));
}

struct TimesOut(AtomicU64);

impl Solver for TimesOut {
    fn name(&self) -> &str {
        "times-out"
    }

    fn reach(&self) -> Domain {
        Domain::new(&[0..=u64::MAX])
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer]) {
        self.0.fetch_add(block.len() as u64, Ordering::Relaxed);
        answers.fill(Answer::Timeout);
    }

    fn account(&self, _: &Input) -> Account {
        Account::default()
    }
}

#[test]
fn a_limit_is_paid_once() {
    let game = games::stones();
    for engine in [Engine::Sweep, Engine::Property] {
        let candidate = TimesOut(AtomicU64::new(0));
        let outcome = run(&game, &candidate, &Plan { jobs: 1, ..plan(&game, &[], Some(engine)) });
        assert_eq!((outcome.verdict(0), candidate.0.into_inner()), (Verdict::Disagrees, 1));
    }
}

#[test]
fn shards_join_into_the_whole_and_not_without_one() {
    let game = games::towers();
    let candidate = wrong_where(&game, |v| v[0] % 5 == 3 && v[1] % 11 < 3);
    for (over, count) in [(["n=1..100", "m=1..300"], 4), (["n=3", "m=1..2"], 5)] {
        let plan = plan(&game, &over, None);
        let share = |index| Plan { shard: Some(Shard { index, count }), ..plan.clone() };
        let parts: Vec<Outcome> =
            (1..=count).map(|index| run(&game, &*candidate, &share(index))).collect();
        assert!(parts.iter().all(|part| part.evidence == Evidence::Sampled));
        let parts: Vec<&Outcome> = parts.iter().collect();
        assert_eq!(shards::join(&parts, &[]), run(&game, &*candidate, &plan));
        let partial = shards::join(&parts[1..], &[1]);
        assert_eq!(partial.evidence, Evidence::Sampled);
        assert_eq!(partial.shortfall.unwrap(), "missing or unfinished shards: 1");
    }
}

#[test]
fn a_shard_is_finished_only_when_its_engine_is() {
    let game = games::stones();
    let share = |engine| {
        let (shard, budget) = (Some(Shard { index: 2, count: 3 }), Duration::from_millis(100));
        let plan = Plan { shard, budget, ..plan(&game, &["full"], Some(engine)) };
        run(&game, &*wrong_where(&game, |_| false), &plan)
    };
    let swept = share(Engine::Sweep);
    assert_eq!((swept.shard_evidence, swept.verdict(0)), (None, Verdict::Undecided));
    assert_eq!(share(Engine::Property).shard_evidence, Some(Evidence::Sampled));
}

#[test]
fn a_pattern_says_only_what_holds() {
    let pattern = |game: Game, over: &[&str], is_wrong| {
        let outcome = run(&game, &*wrong_where(&game, is_wrong), &plan(&game, over, None));
        pattern::describe(outcome.wrong(0), &outcome, None).unwrap_or_default()
    };
    let towers = |is_wrong| pattern(games::towers(), &["n=1..100", "m=1..100"], is_wrong);
    let stones = |is_wrong| pattern(games::stones(), &["n=0..9999"], is_wrong);
    assert_eq!(towers(|v| v[1] == 2 && v[0] % 2 == 1), "exactly those with m = 2 and n odd");
    assert_eq!(towers(|v| v[1] == 2 && v[0] % 2 == 0 && v[0] != 50), "each has m = 2 and n even");
    assert_eq!(towers(|v| v[0] > 10 && v[1] < 100), "exactly those with n >= 11 and m <= 99");
    assert_eq!(towers(|v| v[0] == v[1]), "");
    assert_eq!(stones(|_| true), "every input");
    assert_eq!(stones(|n| n[0] % 7 == 3), "exactly those with n mod 7 = 3");
    assert_eq!(stones(|n| n[0] == 5 || n[0] == 500), "exactly those with n = 5 or 500");
    assert_eq!(stones(|n| n[0] % 7 < 2), "each of the smallest 1,000 has n mod 7 = 0 or 1");
    assert_eq!(stones(|n| n[0].isqrt().pow(2) == n[0] && n[0] < 30), "");
}

#[test]
fn a_pattern_knows_the_ends_of_turns() {
    let game = games::brick();
    let outcome = run(&game, &*game.solver("strict-compare").unwrap(), &plan(&game, &[], None));
    let pattern = pattern::describe(outcome.wrong(0), &outcome, game.landmarks);
    assert_eq!(pattern.unwrap(), "each is the last brick of a turn");
}

#[test]
fn a_specimen_is_hunted_past_the_judges_limits_and_a_right_one_is_missed() {
    let game = games::stones();
    let plan = Plan { budget: Duration::from_secs(2), ..plan(&game, &[], None) };
    let hunt = |is_wrong| self_check::hunt(&game, &*wrong_where(&game, is_wrong), &plan).unwrap();
    assert_eq!(first(&hunt(|n| n[0] > 100)), [101]);
    assert_eq!(hunt(|_| false).verdict(0), Verdict::Agrees);
}

#[test]
fn a_regression_of_the_first_format_still_opens() {
    let stored = r#"{"format": 1, "game": ["towers"], "candidate": "mine", "input": ["1", "2"], "seed": "7"}"#;
    let regression = regressions::Regression::parse(stored).unwrap();
    assert_eq!((&*regression.input, regression.seed), (&[1, 2][..], Some(7)));

    let folder = tempfile::tempdir().unwrap();
    regression.save(folder.path()).unwrap();
    assert_eq!(regressions::inputs(folder.path(), &games::towers()).unwrap(), [regression.input]);
    assert_eq!(regressions::inputs(folder.path(), &games::brick()).unwrap(), []);
    let newer = regressions::Regression::parse(&stored.replace("\": 1", "\": 2")).unwrap_err();
    assert!(newer.to_string().contains("its format is 2"));
}
