//! What one shard leaves for `merge`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Checked;
use crate::game::files::{digest, parse_versioned, read_text, write_whole};
use crate::game::{Error, Result};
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

/// The contents stay text, so that the digest holds whatever a later version adds to them.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    digest: String,
    contents: String,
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
        let contents = serde_json::to_string(self).expect("plain data");
        let stored = Stored { format: FORMAT, digest: digest([&contents]), contents };
        write_whole(&path, serde_json::to_string(&stored).expect("plain data") + "\n")?;
        Ok(path)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path, MAX_BYTES)?).map_err(|error| error.in_file(path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let stored: Stored = parse_versioned(text, FORMAT)?;
        if stored.digest != digest([&stored.contents]) {
            return Err(Error::new("it was changed or damaged after it was written"));
        }
        serde_json::from_str(&stored.contents).map_err(Error::new)
    }
}
