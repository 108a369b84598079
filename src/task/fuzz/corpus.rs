//! The inputs that a target keeps from one campaign to the next.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Past this many, even inputs that add coverage are dropped, the longest first.
const MAX_FILES: usize = 10_000;

pub(super) struct Corpus {
    pub folder: PathBuf,
}

pub(super) fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

impl Corpus {
    /// Copies the seeds in, so that one which kills the target can be dropped like any other input.
    pub fn seeded(folder: PathBuf, seeds: &[PathBuf]) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        for seed in seeds.iter().flat_map(|seeds| files(seeds)) {
            fs::copy(&seed, folder.join(seed.file_name().unwrap_or_default()))?;
        }
        Ok(Self { folder })
    }

    pub fn len(&self) -> usize {
        files(&self.folder).len()
    }

    /// An input that kills the target would otherwise end every later turn at its start.
    pub fn drop_input(&self, bytes: &[u8]) {
        for path in files(&self.folder) {
            if fs::read(&path).is_ok_and(|held| held == bytes) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Drops those of `considered` that have no copy in `kept`. What came in since then stays,
    /// so campaigns side by side lose nothing.
    pub fn keep_only(considered: &[PathBuf], kept: &Path) {
        let mut kept: Vec<_> = files(kept).iter().filter_map(|path| fs::read(path).ok()).collect();
        kept.sort_by_key(Vec::len);
        let mut kept: HashSet<Vec<u8>> = kept.into_iter().take(MAX_FILES).collect();
        for path in considered {
            if fs::read(path).is_ok_and(|bytes| !kept.remove(&bytes)) {
                let _ = fs::remove_file(path);
            }
        }
    }
}
