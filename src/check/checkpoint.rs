//! Keeps the progress of a sweep or a proof, so that the same command goes on from it.
//!
//! A checkpoint is written whole, and is true whichever run wrote it, so runs need no lock.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Request;
use super::stored::StoredFindings;
use crate::engine::cover::Covered;
use crate::judge::Judge;
use crate::model::{Domain, Names};
use crate::support::Error;
use crate::support::files::{digest, read_text, write_whole};
use crate::support::stored::{seal, unseal};

const FORMAT: u32 = 1;
const INTERVAL: Duration = Duration::from_secs(1);
const MAX_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
struct StoredCheckpoint {
    build: String,
    run: String,
    next: u128,
    findings: StoredFindings,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    run: String,
    game: Names,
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
            crate::support::files::digest_file(&path).ok()
        })
        .as_deref()
}

/// Removes a checkpoint, and its folder if that is then empty.
pub(crate) fn remove(path: &Path) {
    let _ = fs::remove_file(path);
    let _ = path.parent().map(fs::remove_dir);
}

impl Checkpoint {
    pub fn new(
        rules: &str,
        judge: &Judge<'_>,
        request: &Request,
        over: &Domain,
        engine: &str,
    ) -> Option<Self> {
        let folder = request.checkpoints.as_ref()?;
        // The game's fingerprint covers a reference only if that has one itself.
        if judge.references().solvers().any(|reference| reference.fingerprint().is_none()) {
            return None;
        }
        let mut parts = vec![
            rules.to_owned(),
            format!("{engine} {over:?} {:?} {}", request.shard, request.first),
        ];
        for candidate in &judge.candidates {
            parts.extend([candidate.name().to_owned(), candidate.fingerprint()?]);
        }
        let run = digest(parts);
        let path = folder.join(format!("{run}.json"));
        let game = judge.problem.names.clone();
        Some(Self { path, run, game, saved_at: Instant::now(), on_disk: false, trouble: None })
    }

    pub fn load(&mut self) -> Option<Covered> {
        let text = read_text(&self.path, MAX_BYTES).ok()?;
        self.on_disk = true;
        let stored: StoredCheckpoint = unseal(&text, FORMAT).ok()?;
        let findings = stored.findings.read(&self.game).ok()?;
        (stored.build == build()? && stored.run == self.run)
            .then_some(Covered { next: stored.next, findings })
    }

    pub fn save_when_due(&mut self, covered: &Covered) {
        if self.saved_at.elapsed() >= INTERVAL {
            self.save(covered);
        }
    }

    /// Gives the file, if it holds the run's progress. A run too short to have saved has none.
    pub fn close(&mut self, covered: &Covered) -> Option<PathBuf> {
        if self.on_disk {
            self.save(covered);
        }
        (self.on_disk && self.trouble.is_none()).then(|| self.path.clone())
    }

    pub fn save(&mut self, Covered { next, findings }: &Covered) {
        let Some(build) = build() else { return };
        let (build, run) = (build.to_owned(), self.run.clone());
        let text = seal(
            &StoredCheckpoint {
                build,
                run,
                next: *next,
                findings: StoredFindings::of(findings, &self.game.verdicts.texts),
            },
            FORMAT,
        );
        self.trouble = write_whole(&self.path, text).err();
        self.on_disk |= self.trouble.is_none();
        self.saved_at = Instant::now();
    }
}
