//! What one shard leaves for `merge`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Checked;
use crate::game::Result;
use crate::game::files::{read_text, write_whole};
use crate::game::stored::{seal, unseal};
use crate::judge::Shard;

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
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
        write_whole(&path, seal(self, FORMAT))?;
        Ok(path)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path, MAX_BYTES)?).map_err(|error| error.in_file(path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        unseal(text, FORMAT)
    }
}
