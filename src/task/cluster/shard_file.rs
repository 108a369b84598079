//! What one shard leaves for `merge`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::check::stored::{StoredOutcome, StoredShard};
use crate::judge::Shard;
use crate::report::Checked;
use crate::support::Result;
use crate::support::files::{read_text, write_whole};
use crate::support::stored::{seal, unseal};

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
struct StoredShardFile {
    run: String,
    shard: StoredShard,
    results: Vec<StoredResult>,
}

#[derive(Serialize, Deserialize)]
struct StoredResult {
    outcome: StoredOutcome,
    is_hunted: bool,
    arguments: Option<Vec<String>>,
    texts: Vec<Option<String>>,
    stem: String,
}

#[derive(Debug, Clone)]
pub(crate) struct ShardFile {
    /// Equal for the shards of one command and one build, and for no others.
    pub run: String,
    pub shard: Shard,
    pub results: Vec<Checked>,
}

impl ShardFile {
    pub fn is_named_like_one(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("shard-") && name.ends_with(".json")
    }

    pub fn is_finished(&self) -> bool {
        self.results.iter().all(|checked| checked.outcome.shard_evidence.is_some())
    }

    pub fn write(&self, folder: &Path) -> Result<PathBuf> {
        let Shard { index, count } = self.shard;
        let path = folder.join(format!("shard-{}-{index}-of-{count}.json", &self.run[..8]));
        let store = |Checked { outcome, is_hunted, arguments, texts, stem, .. }| StoredResult {
            outcome: StoredOutcome::of(&outcome),
            is_hunted,
            arguments,
            texts,
            stem,
        };
        let results = self.results.iter().cloned().map(store).collect();
        let stored =
            StoredShardFile { run: self.run.clone(), shard: StoredShard::of(self.shard), results };
        write_whole(&path, seal(&stored, FORMAT))?;
        Ok(path)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path, MAX_BYTES)?).map_err(|error| error.in_file(path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let StoredShardFile { run, shard, results } = unseal(text, FORMAT)?;
        let read = |StoredResult { outcome, is_hunted, arguments, texts, stem }| {
            Ok(Checked {
                difference_file: None,
                outcome: outcome.read()?,
                is_hunted,
                arguments,
                texts,
                stem,
                source_file: None,
                program: None,
                written: None,
                took: Duration::ZERO,
            })
        };
        Ok(Self {
            run,
            shard: shard.read()?,
            results: results.into_iter().map(read).collect::<Result<_>>()?,
        })
    }
}
