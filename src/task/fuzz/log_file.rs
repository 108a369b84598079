//! Format 1 of a campaign's log. A field may be added, with a default, but never changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::find::StoredFind;
use super::log::{Cause, Driver, Log, TargetLog};
use crate::check::stored::{StoredOutcome, StoredShard};
use crate::support::Result;
use crate::support::files::{read_text, write_whole};
use crate::support::stored::{seal, unseal};

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
struct StoredLog {
    run: String,
    shard: StoredShard,
    driver: String,
    seed: u64,
    started: Option<SystemTime>,
    commit: Option<String>,
    targets: Vec<StoredTargetLog>,
    causes: BTreeMap<String, StoredCause>,
    doubts: BTreeSet<String>,
    notes: BTreeSet<String>,
    is_finished: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredTargetLog {
    name: String,
    turns: u64,
    time: Duration,
    executions: u128,
    coverage: u128,
    corpus_files: Option<u64>,
    peak_megabytes: Option<u64>,
    out_of_reach: Vec<String>,
    outcome: Option<StoredOutcome>,
    arguments: Option<Vec<String>>,
    is_spent: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredCause {
    target: String,
    find: StoredFind,
    regression: String,
}

impl Log {
    pub fn is_named_like_a_shard(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("fuzz-shard-") && name.ends_with(".json")
    }

    pub fn write_shard(&self, folder: &Path) -> Result<PathBuf> {
        let (run, index, count) = (&self.run[..8], self.shard.index, self.shard.count);
        let path = folder.join(format!("fuzz-shard-{run}-{index}-of-{count}.json"));
        self.write(&path).map(|()| path)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let cause = |(name, Cause { target, find, regression })| {
            (name, StoredCause { target, find: StoredFind::of(find), regression })
        };
        let log = self.clone();
        let stored = StoredLog {
            run: log.run,
            shard: StoredShard::of(log.shard),
            driver: log.driver.name().to_owned(),
            seed: log.seed,
            started: log.started,
            commit: log.commit,
            targets: log.targets.into_iter().map(StoredTargetLog::of).collect(),
            causes: log.causes.into_iter().map(cause).collect(),
            doubts: log.doubts,
            notes: log.notes,
            is_finished: log.is_finished,
        };
        write_whole(path, seal(&stored, FORMAT))
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path, MAX_BYTES)?).map_err(|error| error.in_file(path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let cause = |(name, StoredCause { target, find, regression })| {
            Ok((name, Cause { target, find: find.read()?, regression }))
        };
        let log: StoredLog = unseal(text, FORMAT)?;
        Ok(Self {
            run: log.run,
            shard: log.shard.read()?,
            driver: if log.driver == "libFuzzer" { Driver::LibFuzzer } else { Driver::Proptest },
            seed: log.seed,
            started: log.started,
            commit: log.commit,
            targets: log.targets.into_iter().map(StoredTargetLog::read).collect::<Result<_>>()?,
            causes: log.causes.into_iter().map(cause).collect::<Result<_>>()?,
            doubts: log.doubts,
            notes: log.notes,
            is_finished: log.is_finished,
        })
    }
}

impl StoredTargetLog {
    fn of(record: TargetLog) -> Self {
        Self {
            name: record.name,
            turns: record.turns,
            time: record.time,
            executions: record.executions,
            coverage: record.coverage,
            corpus_files: record.corpus_files,
            peak_megabytes: record.peak_megabytes,
            out_of_reach: record.out_of_reach,
            outcome: record.outcome.as_ref().map(StoredOutcome::of),
            arguments: record.arguments,
            is_spent: record.is_spent,
        }
    }

    fn read(self) -> Result<TargetLog> {
        Ok(TargetLog {
            name: self.name,
            turns: self.turns,
            time: self.time,
            executions: self.executions,
            coverage: self.coverage,
            corpus_files: self.corpus_files,
            peak_megabytes: self.peak_megabytes,
            out_of_reach: self.out_of_reach,
            outcome: self.outcome.map(StoredOutcome::read).transpose()?,
            arguments: self.arguments,
            is_spent: self.is_spent,
        })
    }
}
