//! The inputs that a search has learnt from, kept from one night to the next.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::stored::StoredInput;
use crate::model::Input;
use crate::support::files::{read_text, write_whole};
use crate::support::stored::parse_versioned;
use crate::support::{Result, lock};

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 256 << 20;
/// The smallest are kept.
const MOST_INPUTS: usize = 10_000;

pub(crate) struct CorpusFile {
    path: PathBuf,
    inputs: Mutex<BTreeSet<Input>>,
}

#[derive(Serialize, Deserialize)]
struct StoredCorpus {
    format: u32,
    inputs: Vec<StoredInput>,
}

impl CorpusFile {
    /// The file need not exist yet.
    pub fn open(path: &Path) -> Result<Self> {
        let read = || {
            let stored: StoredCorpus = parse_versioned(&read_text(path, MAX_BYTES)?, FORMAT)?;
            stored.inputs.into_iter().map(StoredInput::read).collect::<Result<_>>()
        };
        let inputs = if path.exists() { read() } else { Ok(BTreeSet::new()) };
        let remedy = "delete the file to search without it";
        let inputs = inputs.map_err(|error| error.with_remedy(remedy).in_file(path.display()))?;
        Ok(Self { path: path.to_owned(), inputs: Mutex::new(inputs) })
    }

    pub fn inputs(&self) -> Vec<Input> {
        lock(&self.inputs).iter().cloned().collect()
    }

    /// Takes what a search has `kept` in place of what it was `given`, and says how many there are
    /// then. What other searches have added meanwhile stays.
    pub fn replace(&self, given: &[Input], kept: &[Input]) -> Result<usize> {
        let mut inputs = lock(&self.inputs);
        // A check that ended before its search has kept nothing.
        if kept.is_empty() {
            return Ok(inputs.len());
        }
        for input in given {
            inputs.remove(input);
        }
        inputs.extend(kept.iter().cloned());
        while inputs.len() > MOST_INPUTS {
            inputs.pop_last();
        }
        let stored =
            StoredCorpus { format: FORMAT, inputs: inputs.iter().map(StoredInput::of).collect() };
        write_whole(&self.path, serde_json::to_string(&stored).expect("plain data") + "\n")?;
        Ok(inputs.len())
    }
}
