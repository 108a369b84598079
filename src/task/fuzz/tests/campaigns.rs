//! Campaigns on scripted targets: their turns, finds, checkpoints and shards.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::catalog::Game;
use crate::check::Request;
use crate::games;
use crate::judge::{Candidate, Shard};
use crate::model::{Budget, Domain, Player, RustFunction};
use crate::support::{Error, Result};
use crate::task::fuzz::campaign::{Campaign, SavedLog, Target, Turn};
use crate::task::fuzz::corpus::files;
use crate::task::fuzz::find::Find;
use crate::task::fuzz::log::{Driver, Log, TargetLog};
use crate::task::fuzz::report;
use crate::task::fuzz::rounds::ProptestTarget;

/// Does what its script says for the turn with this number.
struct Scripted {
    name: &'static str,
    turns: AtomicU64,
    script: fn(u64, &Turn<'_>) -> Result<()>,
}

impl Target for Scripted {
    fn record(&self) -> TargetLog {
        TargetLog { name: self.name.to_owned(), ..TargetLog::default() }
    }

    fn is_a_games(&self) -> bool {
        self.name != "parser"
    }

    fn fingerprint(&self) -> String {
        self.name.to_owned()
    }

    fn take(&self, turn: &Turn<'_>) -> Result<TargetLog> {
        (self.script)(self.turns.fetch_add(1, Ordering::Relaxed), turn)?;
        // Three turns end it, so that the result does not depend on the clock.
        let is_spent = self.turns.load(Ordering::Relaxed) >= 3;
        Ok(TargetLog { executions: 10, is_spent, ..TargetLog::default() })
    }
}

type Behaviour = (&'static str, fn(u64, &Turn<'_>) -> Result<()>);

fn target(&(name, script): &Behaviour) -> Box<dyn Target> {
    Box::new(Scripted { name, turns: AtomicU64::new(0), script })
}

fn campaign(folder: &Path, scripts: &[Behaviour]) -> (Log, Option<SavedLog>) {
    ten_minutes(folder, scripts.iter().map(target).collect()).run()
}

fn ten_minutes<'a>(folder: &Path, targets: Vec<Box<dyn Target + 'a>>) -> Campaign<'a> {
    Campaign {
        driver: Driver::LibFuzzer,
        targets,
        time: Duration::from_secs(600),
        budget: Budget::unlimited(),
        jobs: 1,
        seed: Some(0),
        commit: None,
        shard: Shard::WHOLE,
        root: folder.to_owned(),
        checkpoints: folder.join("state"),
        progress: &|_, _| {},
        announce: &|_| {},
    }
}

const QUIET: Behaviour = ("quiet", |_, _| Ok(()));
const FAILING: Behaviour = ("failing", |number, turn| {
    let cause = format!("cause {}", number % 2);
    (turn.found)(Find { cause, detail: String::new(), bytes: vec![number as u8], outcome: None });
    Ok(())
});

#[test]
fn a_campaign_goes_on_after_a_find_and_saves_each_cause_once() {
    let folder = tempfile::tempdir().unwrap();
    let (log, _) = campaign(folder.path(), &[FAILING, QUIET]);
    assert_eq!(log.targets.iter().map(|it| it.executions).collect::<Vec<_>>(), [30, 30]);
    let saved = log.causes.values().map(|it| std::fs::read(folder.path().join(&it.regression)));
    assert_eq!(saved.map(|bytes| bytes.unwrap()).collect::<Vec<_>>(), [[0], [1]]);
    assert_eq!(files(&folder.path().join("fuzz/regressions/failing")).len(), 2);
}

#[test]
fn a_target_that_could_not_run_leaves_a_doubt() {
    let folder = tempfile::tempdir().unwrap();
    let stumbling: Behaviour =
        ("stumbling", |number, _| if number == 0 { Err(Error::new("no room")) } else { Ok(()) });
    let (log, _) = campaign(folder.path(), &[stumbling]);
    assert_eq!(Vec::from_iter(log.doubts), ["stumbling: no room"]);
}

#[test]
fn a_checkpoint_serves_only_the_same_run_and_one_run_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let resumed = |log: &Log| log.notes.contains("went on from a checkpoint");
    let (first, held) = campaign(folder.path(), &[FAILING]);
    assert!(!resumed(&campaign(folder.path(), &[FAILING]).0));
    drop(held);
    assert!(!resumed(&campaign(folder.path(), &[QUIET]).0));
    let (again, _) = campaign(folder.path(), &[FAILING]);
    assert!(resumed(&again));
    assert_eq!((again.targets, again.causes), (first.targets, first.causes));
}

#[test]
fn a_finished_campaign_leaves_no_state_and_an_interrupted_one_is_not_finished() {
    let folder = tempfile::tempdir().unwrap();
    let (log, checkpoint) = campaign(folder.path(), &[QUIET]);
    checkpoint.unwrap().remove();
    assert!(log.is_finished && !folder.path().join("state").exists());
    assert_eq!(log.targets[0].corpus_files, None);
    let interrupting: Behaviour = ("interrupting", |_, turn| {
        turn.budget.interrupt();
        Ok(())
    });
    let (log, _) = campaign(folder.path(), &[interrupting, QUIET]);
    assert!(!log.is_finished);
    assert_eq!([log.targets[0].turns, log.targets[1].turns], [1, 0]);
}

#[test]
fn a_turn_is_a_third_of_a_targets_share_within_limits_and_has_a_seed_of_its_own() {
    let telling: Behaviour = ("telling", |_, turn| {
        (turn.doubt)(format!("{:?} {}", turn.time, turn.seed));
        Ok(())
    });
    for (seconds, turn) in [(600, "40s"), (6000, "120s"), (150, "15s"), (50, "10s")] {
        let folder = tempfile::tempdir().unwrap();
        let mut targets = Vec::from_iter([QUIET; 9].iter().map(target));
        targets.push(target(&telling));
        let time = Duration::from_secs(seconds);
        let (log, _) = Campaign { time, jobs: 2, ..ten_minutes(folder.path(), targets) }.run();
        let full_turns = log.doubts.iter().filter(|told| told.contains(&format!(" {turn} ")));
        assert!(full_turns.count() >= 2, "{:?}", log.doubts);
    }
}

#[test]
fn with_no_time_left_each_target_still_gets_one_turn() {
    let folder = tempfile::tempdir().unwrap();
    let campaign = ten_minutes(folder.path(), vec![target(&QUIET), target(&FAILING)]);
    let (log, _) = Campaign { time: Duration::from_nanos(1), ..campaign }.run();
    assert_eq!([log.targets[0].turns, log.targets[1].turns], [1, 1]);
}

#[test]
fn shards_add_up_and_keep_the_smaller_find_of_a_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (mut one, _) = campaign(folder.path(), &[FAILING]);
    (one.targets[0].time, one.targets[0].coverage) = (Duration::from_secs(3), 7);
    let mut two = Log { is_finished: false, ..one.clone() };
    (two.targets[0].coverage, two.targets[0].is_spent) = (5, false);
    one.causes.get_mut("cause 0").unwrap().find.bytes = vec![9; 3];
    two.causes.get_mut("cause 1").unwrap().find.bytes = vec![9; 3];
    let whole = Log::join(&[one.clone(), two], &[3]);
    let TargetLog { turns, time, executions, coverage, is_spent, .. } = whole.targets[0];
    assert_eq!((turns, time.as_secs(), executions, coverage, is_spent), (6, 6, 60, 7, true));
    assert_eq!(Vec::from_iter(whole.causes.into_values().map(|it| it.find.bytes)), [[0], [1]]);
    assert_eq!(Vec::from_iter(whole.doubts), ["missing or unfinished shards: 3"]);
    assert!(!whole.is_finished);
    assert_eq!(Log::join(std::slice::from_ref(&one), &[]), one);
}

/// Proptest's rounds on Stones, for a candidate that is wrong from this pile on.
fn rounds(game: &Game, most: u64, wrong_from: u64) -> Box<dyn Target + '_> {
    let solver = RustFunction::new("planted", Domain::new(&[0..=most]))
        .plain(move |n| Player::first_if((n[0] % 7 > 1) != (n[0] >= wrong_from)));
    let request = Request::new(Domain::new(&[0..=10_000]));
    Box::new(ProptestTarget {
        corpus: crate::check::corpus::CorpusFile::open("no-corpus.json".as_ref()).unwrap(),
        game,
        candidate: Candidate::new(solver),
        arguments: vec!["planted".to_owned()],
        request,
    })
}

#[test]
fn proptests_rounds_end_at_the_smallest_wrong_input_or_once_every_case_is_tried() {
    let (game, folder) = (games::stones(), tempfile::tempdir().unwrap());
    let (log, _) = ten_minutes(folder.path(), vec![rounds(&game, 10_000, 5000)]).run();
    let cause = &log.causes["stones · planted"];
    assert_eq!((cause.find.detail.as_str(), log.targets[0].turns), ("wrong at n = 5000", 1));
    assert!(folder.path().join(&cause.regression).exists() && log.targets[0].executions > 0);
    assert!(cause.find.outcome.as_ref().unwrap().settled > 5000);

    let campaign = ten_minutes(folder.path(), vec![rounds(&game, 99, u64::MAX)]);
    let (log, _) = Campaign { time: Duration::from_secs(1), ..campaign }.run();
    let record = &log.targets[0];
    assert_eq!((log.causes.len(), record.turns, record.is_spent), (0, 1, true));
    assert_eq!((record.executions, record.coverage), (100, 100));
    assert_eq!(record.outcome.as_ref().unwrap().findings.compared, 100);
    assert_eq!(record.out_of_reach, ["planted outside n = 0..99"]);
    assert_eq!(record.arguments.as_ref().unwrap(), &["planted"]);
}

#[test]
fn the_games_get_most_of_the_time_however_many_parsers_there_are() {
    let telling = |_, turn: &Turn<'_>| {
        (turn.doubt)(turn.time.as_millis().to_string());
        Ok(())
    };
    let scripts = [vec![("game", telling as _)], vec![("parser", telling as _); 12]].concat();
    let folder = tempfile::tempdir().unwrap();
    let campaign = ten_minutes(folder.path(), scripts.iter().map(target).collect());
    let (log, _) = Campaign { time: Duration::from_secs(10), ..campaign }.run();
    let longest = |name: &str| {
        let times =
            log.doubts.iter().filter_map(|told| told.strip_prefix(name)?.parse::<u32>().ok());
        times.max().unwrap()
    };
    assert!(longest("game: ") >= 4 * 12 * longest("parser: "), "{:?}", log.doubts);
}

#[test]
fn without_a_seed_each_campaign_draws_its_own_and_an_unfinished_one_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let night =
        || Campaign { seed: None, ..ten_minutes(folder.path(), vec![target(&QUIET)]) }.run();
    let (first, _) = night();
    let (resumed, checkpoint) = night();
    checkpoint.unwrap().remove();
    let (second, _) = night();
    assert_eq!((resumed.seed, report::stem(&resumed)), (first.seed, report::stem(&first)));
    assert!(second.seed != first.seed && report::stem(&second) != report::stem(&first));
}
