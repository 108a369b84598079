//! Shares cores and hours among targets, in short turns, and keeps what they find.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::find::Find;
use super::log::{Cause, Driver, Log, TargetLog};
use crate::check::checkpoint;
use crate::check::regressions::{self, Regression};
use crate::engine::Progress;
use crate::judge::Shard;
use crate::model::Budget;
use crate::support::files::{digest, write_whole};
use crate::support::{Result, lock};

/// Each turn starts afresh, which keeps memory flat, and ends in a checkpoint.
const LONGEST_TURN: Duration = Duration::from_secs(120);
/// A turn begins by running its whole corpus, so a short budget is not cut up further.
const SHORTEST_TURN: Duration = Duration::from_secs(15);
/// The games' share of the time, where whowins's own parsers are fuzzed too.
const GAMES_SHARE: f64 = 0.88;
const PAUSE_AFTER_TROUBLE: Duration = Duration::from_secs(1);
/// Where a checkout keeps the bytes that once failed, in a folder for each target.
const BYTE_REGRESSIONS: &str = "fuzz/regressions";

pub(crate) trait Target: Sync {
    /// Its name and limits, with no work yet.
    fn record(&self) -> TargetLog;

    /// Whether it fuzzes a game, rather than whowins itself.
    fn is_a_games(&self) -> bool {
        true
    }

    /// Text that changes whenever its behaviour might.
    fn fingerprint(&self) -> String;

    /// Fuzzes for about the turn's time, and says what work that was.
    fn take(&self, turn: &Turn<'_>) -> Result<TargetLog>;

    /// Minimises what it keeps between runs, and counts the files that are left.
    fn tidy(&self, _budget: &Budget) -> Option<u64> {
        None
    }
}

pub(crate) struct Turn<'a> {
    pub budget: &'a Budget,
    pub seed: u64,
    pub time: Duration,
    pub found: &'a dyn Fn(Find),
    /// Hears of a failure that cannot be shown again.
    pub doubt: &'a dyn Fn(String),
}

pub(crate) struct Campaign<'a> {
    pub driver: Driver,
    pub targets: Vec<Box<dyn Target + 'a>>,
    pub time: Duration,
    pub budget: Budget,
    pub jobs: usize,
    /// Without one, each campaign draws its own.
    pub seed: Option<u64>,
    /// Of the code that is fuzzed.
    pub commit: Option<String>,
    pub shard: Shard,
    /// Regressions are saved below this folder.
    pub root: PathBuf,
    pub checkpoints: PathBuf,
    pub progress: &'a Progress,
    /// Hears of each new cause at once.
    pub announce: &'a (dyn Fn(&Cause) + Sync),
}

/// A checkpoint, and the lock that keeps a second run of the same command away from it.
pub(crate) struct SavedLog {
    path: PathBuf,
    _lock: File,
}

struct Running<'a> {
    campaign: &'a Campaign<'a>,
    checkpoint: Option<&'a SavedLog>,
    deadline: Instant,
    log: Mutex<Log>,
    /// For each target: its turns and its time, those under way included.
    claimed: Mutex<Vec<(u64, Duration)>>,
}

impl Campaign<'_> {
    /// Remove the checkpoint once the report of a finished campaign is written.
    pub fn run(&self) -> (Log, Option<SavedLog>) {
        let mut log = self.fresh_log();
        let path = self.checkpoints.join(format!("fuzz-{}-{}.json", log.run, self.shard.index));
        let checkpoint = SavedLog::claim(path);
        let saved = checkpoint.as_ref().and_then(|checkpoint| Log::read(&checkpoint.path).ok());
        if let Some(saved) =
            saved.filter(|saved| (&saved.run, saved.shard) == (&log.run, log.shard))
        {
            log = saved;
            log.notes.insert("went on from a checkpoint".to_owned());
        }
        let spent = log.targets.iter().map(|record| record.time).sum::<Duration>();
        let left = self.time.saturating_sub(spent / self.jobs as u32);
        let running = Running {
            campaign: self,
            checkpoint: checkpoint.as_ref(),
            deadline: Instant::now() + left,
            claimed: Mutex::new(log.targets.iter().map(|it| (it.turns, it.time)).collect()),
            log: Mutex::new(log),
        };
        (running.finish(), checkpoint)
    }

    fn fresh_log(&self) -> Log {
        let Self { driver, time, seed, shard, .. } = *self;
        let asked = format!("{driver:?} {time:?} {seed:?} {}", shard.count);
        Log {
            run: digest(self.targets.iter().map(|target| target.fingerprint()).chain([asked])),
            shard,
            driver,
            seed: seed
                .unwrap_or_else(|| u64::from(RandomState::new().hash_one(shard.index) as u32)),
            started: Some(SystemTime::now()),
            commit: self.commit.clone(),
            targets: self.targets.iter().map(|target| target.record()).collect(),
            causes: Default::default(),
            doubts: Default::default(),
            notes: Default::default(),
            is_finished: false,
        }
    }

    /// The share of the time that a target is due.
    fn share(&self, at: usize) -> f64 {
        let is_a_games = self.targets[at].is_a_games();
        let alike = self.targets.iter().filter(|it| it.is_a_games() == is_a_games).count();
        let together = match () {
            () if alike == self.targets.len() => 1.0,
            () if is_a_games => GAMES_SHARE,
            () => 1.0 - GAMES_SHARE,
        };
        together / alike as f64
    }

    /// Three turns for each target where time allows, so that late ones get their share too.
    fn turn_time(&self, at: usize) -> Duration {
        let share = (self.time * self.jobs as u32).mul_f64(self.share(at));
        (share / 3).clamp(SHORTEST_TURN.min(share), LONGEST_TURN)
    }
}

impl Running<'_> {
    fn finish(self) -> Log {
        let Campaign { time, budget, jobs, progress, targets, .. } = self.campaign;
        thread::scope(|scope| {
            let workers: Vec<_> = (0..*jobs).map(|_| scope.spawn(|| self.work())).collect();
            while !workers.iter().all(|worker| worker.is_finished()) {
                let left = self.deadline.saturating_duration_since(Instant::now());
                progress("fuzzing", 1.0 - left.div_duration_f64(*time));
                thread::sleep(Duration::from_millis(20));
            }
        });
        let is_finished = !budget.is_interrupted();
        for (at, target) in targets.iter().enumerate().take_while(|_| !budget.is_interrupted()) {
            progress("minimising", at as f64 / targets.len() as f64);
            if let Some(files) = target.tidy(budget) {
                lock(&self.log).targets[at].corpus_files = Some(files);
            }
        }
        self.update(|log| log.is_finished = is_finished);
        self.log.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        while let Some((at, number, time)) = self.next_turn() {
            let (Campaign { targets, shard, .. }, seed) = (self.campaign, lock(&self.log).seed);
            let name = lock(&self.log).targets[at].name.clone();
            let key = digest([format!("{seed} {shard} {name} {number}")]);
            let doubt = |why| self.update(|log| _ = log.doubts.insert(format!("{name}: {why}")));
            let turn = Turn {
                budget: &self.campaign.budget,
                seed: u64::from_str_radix(&key[..16], 16).expect("a digest is hexadecimal"),
                time,
                found: &|find| self.keep(&name, find),
                doubt: &doubt,
            };
            let started = Instant::now();
            let work = targets[at].take(&turn).unwrap_or_else(|error| {
                doubt(error.to_string());
                // What failed, such as a full disk, may mend. Until then it must not spin.
                thread::sleep(time.min(PAUSE_AFTER_TROUBLE));
                TargetLog::default()
            });
            let work = TargetLog { turns: 1, time: started.elapsed(), ..work };
            let claimed = &mut lock(&self.claimed)[at].1;
            *claimed = (*claimed + work.time).saturating_sub(time);
            self.update(|log| log.targets[at].add(&work));
        }
    }

    /// The target that has had the least of its share, the number of its turn, and the time for it.
    fn next_turn(&self) -> Option<(usize, u64, Duration)> {
        if self.campaign.budget.is_interrupted() {
            return None;
        }
        let left = self.deadline.saturating_duration_since(Instant::now());
        let mut claimed = lock(&self.claimed);
        let log = lock(&self.log);
        let open = (0..claimed.len()).filter(|&at| !log.targets[at].is_spent);
        let open = open.filter(|&at| !left.is_zero() || claimed[at].0 == 0);
        let campaign = self.campaign;
        let served = |&at: &usize| claimed[at].1.div_f64(campaign.share(at));
        let at = open.min_by_key(served)?;
        // Turns overrun a little, which must not leave the last target without time.
        let waiting = (0..claimed.len()).filter(|&other| other == at || claimed[other].0 == 0);
        let due: f64 = waiting.map(|other| campaign.share(other)).sum();
        let fair = left.mul_f64((campaign.share(at) / due * campaign.jobs as f64).min(1.0));
        let time = campaign.turn_time(at).min(fair);
        claimed[at] = (claimed[at].0 + 1, claimed[at].1 + time);
        Some((at, claimed[at].0, time))
    }

    fn keep(&self, target: &str, find: Find) {
        self.update(|log| {
            log.causes.entry(find.cause.clone()).or_insert_with(|| {
                let regression = match save(&self.campaign.root, target, &find) {
                    Ok(path) => path.display().to_string(),
                    Err(error) => format!("not saved: {error}"),
                };
                let cause = Cause { target: target.to_owned(), find, regression };
                (self.campaign.announce)(&cause);
                cause
            });
        });
    }

    fn update(&self, change: impl FnOnce(&mut Log)) {
        let mut log = lock(&self.log);
        change(&mut log);
        let trouble = match self.checkpoint {
            Some(checkpoint) => {
                log.write(&checkpoint.path).err().map(|_| "it could not be written")
            }
            None => Some("another run holds it, or its folder cannot be written"),
        };
        log.notes.extend(trouble.map(|why| format!("a checkpoint was not kept: {why}")));
    }
}

/// Gives the path from `root`.
fn save(root: &Path, target: &str, find: &Find) -> Result<PathBuf> {
    let first =
        find.outcome.as_ref().and_then(|outcome| Some((outcome, outcome.wrong(0).first()?)));
    let path = if let Some((outcome, (input, _))) = first {
        let (game, candidate) = (outcome.game.selector.clone(), outcome.candidates[0].clone());
        let biases = outcome.game.biases;
        Regression { game, candidate, input, biases, seed: None }
            .save(&root.join(regressions::FOLDER))?
    } else {
        let path = root.join(BYTE_REGRESSIONS).join(target).join(&digest([&find.bytes])[..8]);
        write_whole(&path, &find.bytes)?;
        path
    };
    Ok(path.strip_prefix(root).unwrap_or(&path).to_owned())
}

impl SavedLog {
    fn claim(path: PathBuf) -> Option<Self> {
        fs::create_dir_all(path.parent()?).ok()?;
        let lock = File::create(path.with_extension("lock")).ok()?;
        lock.try_lock().ok()?;
        Some(Self { path, _lock: lock })
    }

    pub fn remove(self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
        checkpoint::remove(&self.path);
    }
}
