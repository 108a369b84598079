//! Keeps built programs between runs, each in a folder named by a digest of all that shaped it.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use tempfile::TempDir;

use super::process::cannot_write;
use crate::support::{Error, Result};

/// Changes when the layout of an entry does.
const FOLDER: &str = "programs-1";
const DRAFT: &str = "draft-";
const MOST_ENTRIES: usize = 200;
/// A run may still be using anything younger.
const SAFE_AGE: Duration = Duration::from_secs(7 * 24 * 3600);

pub(super) enum Cached {
    Kept(PathBuf),
    /// It has no key, or no place to be kept.
    Temporary {
        folder: TempDir,
        is_keyed: bool,
    },
}

impl Cached {
    /// The entry with this key, which `fill` makes if need be. Without a key it is not kept.
    pub fn get(key: Option<&str>, fill: impl FnOnce(&Path) -> Result<()>) -> Result<Self> {
        let place = root().zip(key).map(|(root, key)| root.join(key));
        if let Some(place) = place.as_ref().filter(|place| place.is_dir()) {
            let _ = File::open(place).and_then(|folder| folder.set_modified(SystemTime::now()));
            return Ok(Self::Kept(place.clone()));
        }
        let draft = draft().map_err(|error| Error::new(cannot_write(&env::temp_dir(), &error)))?;
        fill(draft.path())?;
        // If another run got there first the rename fails, and the draft serves this one.
        match place.filter(|place| fs::rename(draft.path(), place).is_ok()) {
            Some(place) => Ok(Self::Kept(place)),
            None => Ok(Self::Temporary { folder: draft, is_keyed: key.is_some() }),
        }
    }

    pub fn is_keyed(&self) -> bool {
        !matches!(self, Self::Temporary { is_keyed: false, .. })
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Kept(path) => path,
            Self::Temporary { folder, .. } => folder.path(),
        }
    }
}

fn root() -> Option<PathBuf> {
    let setting = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let cache = setting("WHOWINS_CACHE")
        .or_else(|| Some(setting("XDG_CACHE_HOME")?.join("whowins")))
        .or_else(|| Some(setting("HOME")?.join(".cache/whowins")))?;
    // Tools name files by their real paths, which must be recognised in their messages.
    fs::create_dir_all(cache.join(FOLDER)).ok()?;
    cache.join(FOLDER).canonicalize().ok()
}

fn draft() -> io::Result<TempDir> {
    let in_cache = root().and_then(|root| {
        prune(&root);
        TempDir::with_prefix_in(DRAFT, root).ok()
    });
    in_cache.map_or_else(|| TempDir::with_prefix("whowins-"), Ok)
}

/// Removes the entries that were used longest ago, and drafts that a killed run left.
fn prune(root: &Path) {
    let entries = fs::read_dir(root).into_iter().flatten().flatten();
    let mut entries: Vec<_> =
        entries.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it))).collect();
    entries.sort_by_key(|(used, _)| Reverse(*used));
    for (newer, (used, entry)) in entries.into_iter().enumerate() {
        let surplus =
            newer >= MOST_ENTRIES || entry.file_name().to_string_lossy().starts_with(DRAFT);
        if surplus && used.elapsed().is_ok_and(|age| age > SAFE_AGE) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
