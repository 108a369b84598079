//! Keeps the progress of a sweep or a proof, so that the same command goes on from it.
//!
//! A checkpoint is written whole, and is true whichever run wrote it, so runs need no lock.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Plan;
use super::cover::Covered;
use crate::game::files::{digest, read_text, write_whole};
use crate::game::{Domain, Error};
use crate::judge::Judge;

const FORMAT: u32 = 1;
const INTERVAL: Duration = Duration::from_secs(1);
const MAX_BYTES: usize = 16 << 20;

/// The checkpoints of runs that have ended, kept until their reports are safely written.
static SPENT: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// Of the build, the run and `covered`: it also catches a file that was damaged or renamed.
    digest: String,
    covered: Covered,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    run: String,
    saved_at: Instant,
    on_disk: bool,
    /// Why the last save failed. The run goes on without it.
    pub trouble: Option<Error>,
}

/// Changes whenever this program's code does.
pub(crate) fn build() -> Option<&'static str> {
    static BUILD: OnceLock<Option<String>> = OnceLock::new();
    BUILD
        .get_or_init(|| {
            // The link still leads to the running program after a rebuild has replaced its file.
            let running = Path::new("/proc/self/exe");
            let path =
                if running.exists() { running.into() } else { std::env::current_exe().ok()? };
            crate::game::files::digest_file(&path).ok()
        })
        .as_deref()
}

/// Removes the checkpoints of the runs that have ended. Call it once their reports are written.
pub(crate) fn clear_spent() {
    for path in SPENT.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
        let _ = fs::remove_file(&path);
        let _ = path.parent().map(fs::remove_dir);
    }
}

impl Checkpoint {
    pub fn new(judge: &Judge<'_>, plan: &Plan, over: &Domain, engine: &str) -> Option<Self> {
        let folder = plan.checkpoints.as_ref()?;
        let mut parts = vec![
            judge.game.fingerprint.clone(),
            format!("{engine} {over:?} {:?} {}", plan.shard, plan.first),
        ];
        for candidate in &judge.candidates {
            parts.extend([candidate.name().to_owned(), candidate.fingerprint()?]);
        }
        let run = digest(parts);
        let path = folder.join(format!("{run}.json"));
        Some(Self { path, run, saved_at: Instant::now(), on_disk: false, trouble: None })
    }

    fn digest(&self, covered: &Covered) -> Option<String> {
        Some(digest([build()?, &self.run, &serde_json::to_string(covered).ok()?]))
    }

    pub fn load(&mut self) -> Option<Covered> {
        let stored: Stored = serde_json::from_str(&read_text(&self.path, MAX_BYTES).ok()?).ok()?;
        self.on_disk = true;
        (stored.format == FORMAT && stored.digest == self.digest(&stored.covered)?)
            .then_some(stored.covered)
    }

    pub fn save_when_due(&mut self, covered: &Covered) {
        if self.saved_at.elapsed() >= INTERVAL {
            self.save(covered);
        }
    }

    /// A run too short to have saved anything leaves nothing behind.
    pub fn close(&mut self, covered: &Covered, is_finished: bool) {
        if self.on_disk {
            self.save(covered);
        }
        if is_finished && self.on_disk {
            SPENT.lock().unwrap_or_else(PoisonError::into_inner).push(self.path.clone());
        }
    }

    pub fn is_kept(&self) -> bool {
        self.on_disk && self.trouble.is_none()
    }

    pub fn save(&mut self, covered: &Covered) {
        let Some(digest) = self.digest(covered) else { return };
        let stored = Stored { format: FORMAT, digest, covered: covered.clone() };
        let text = serde_json::to_string(&stored).expect("findings are plain data");
        self.trouble = write_whole(&self.path, text).err();
        self.on_disk |= self.trouble.is_none();
        self.saved_at = Instant::now();
    }
}
