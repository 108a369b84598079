//! Shards, and what they may claim once joined.

use crate::check::merge_shards;
use crate::check::tests::*;

/// Merges these as the shards from `first` on, of `count`.
fn merged(parts: &[&Outcome], first: u32, count: u32) -> Outcome {
    let shards = (first..).map(|index| Shard { index, count });
    merge_shards(&Vec::from_iter(shards.zip(parts.iter().copied())))
}

#[test]
fn shards_join_into_the_whole_and_not_without_one() {
    let game = games::towers();
    let candidate = wrong_where(&game, |v| v[0] % 5 == 3 && v[1] % 11 < 3);
    for (over, count) in [(["n=1..100", "m=1..300"], 4), (["n=3", "m=1..2"], 5)] {
        let request = request(&game, &over, None);
        let share = |index| Request { shard: Some(Shard { index, count }), ..request.clone() };
        let parts: Vec<Outcome> =
            (1..=count).map(|index| run(&game, &candidate, &share(index))).collect();
        assert!(parts.iter().all(|part| part.evidence == Evidence::Sampled && part.settled == 0));
        let parts: Vec<&Outcome> = parts.iter().collect();
        assert_eq!(merged(&parts, 1, count), run(&game, &candidate, &request));
        let partial = merged(&parts[1..], 2, count);
        assert_eq!(partial.evidence, Evidence::Sampled);
        assert_eq!(partial.shortfall.unwrap(), "missing or unfinished shards: 1");
    }
}

#[test]
fn a_shard_is_finished_only_when_its_engine_is() {
    let game = games::stones();
    let share = |engine| {
        let (shard, time) = (Some(Shard { index: 2, count: 3 }), Duration::from_millis(100));
        let request = Request { shard, time, ..request(&game, &["full"], Some(engine)) };
        run(&game, &wrong_where(&game, |_| false), &request)
    };
    let swept = share(Engine::Sweep);
    assert_eq!((swept.shard_evidence, swept.verdict(0)), (None, Verdict::Undecided));
    assert_eq!(share(Engine::Property).shard_evidence, Some(Evidence::Sampled));
}

fn halves(game: &Game, engine: Engine) -> [Outcome; 2] {
    [1, 2].map(|index| {
        let (shard, time) = (Some(Shard { index, count: 2 }), Duration::from_secs(1));
        let request = Request { shard, time, ..request(game, &[], Some(engine)) };
        run(game, &wrong_where(game, |_| false), &request)
    })
}

#[test]
fn shards_that_do_not_add_up_never_agree() {
    let game = games::stones();
    let [one, two] = halves(&game, Engine::Sweep);
    assert_eq!(merged(&[&one, &two], 1, 2).verdict(0), Verdict::Agrees);
    let elsewhere = Outcome { over: Domain::new(&[2..=101]), ..two.clone() };
    for (parts, cases) in [(&[&one][..], 50), (&[&one, &elsewhere], 100)] {
        let joined = merged(parts, 1, parts.len() as u32);
        let shortfall = format!("the shards add up to {cases} cases, not to the whole");
        assert_eq!((joined.evidence, joined.settled), (Evidence::Sampled, 0));
        assert_eq!(joined.shortfall, Some(shortfall));
    }
    let doubtful = Outcome { shortfall: Some("a doubt".to_owned()), ..two };
    assert_eq!(merged(&[&one, &doubtful], 1, 2).shortfall, doubtful.shortfall);
}

#[test]
fn sampled_shards_share_no_case_and_stay_sampled() {
    let [one, two] = halves(&games::stones(), Engine::Property);
    let joined = merged(&[&one, &two], 1, 2);
    assert_eq!((joined.findings.compared, joined.evidence), (100, Evidence::Sampled));
    assert_eq!(joined.verdict(0), Verdict::Agrees);
}

#[test]
fn the_only_shard_of_one_is_the_whole() {
    let game = games::stones();
    let request = Request { shard: Some(Shard::WHOLE), ..request(&game, &[], None) };
    let outcome = run(&game, &wrong_where(&game, |_| false), &request);
    assert_eq!((outcome.evidence, outcome.settled), (Evidence::Exhausted, 100));
}

#[test]
fn a_stored_result_keeps_the_kinds_of_its_parameters_and_of_its_notes() {
    use crate::check::stored::StoredOutcome;
    use crate::model::{Topic, ValueShape};

    let game = games::towers();
    let mut outcome =
        run(&game, &wrong_where(&game, |_| false), &request(&game, &["n=1", "m=1"], None));
    outcome.game.shapes = vec![ValueShape::Integer, ValueShape::List];
    outcome.notes = vec![Topic::Method.note("how"), Topic::NotJudged.note("what")];
    let read = StoredOutcome::of(&outcome).read().unwrap();
    assert_eq!((read.game.shapes, read.notes), (outcome.game.shapes, outcome.notes));
}
