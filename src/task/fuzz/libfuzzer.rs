//! Drives one cargo-fuzz target: a process for each turn, and a replay for each find.
//!
//! libFuzzer's own `-fork` mode is not used: it can exit 0 after a crash, and overruns its time.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::campaign::{Target, Turn};
use super::corpus::{Corpus, files};
use super::find::{self, Find, StoredFind};
use super::log::TargetLog;
use super::process::{Death, Ended, Fuzzer};
use super::workspace::Workspace;
use crate::model::{Budget, shorten};
use crate::support::files::digest_file;
use crate::support::text::excerpt;
use crate::support::{Error, Result, lock};

const MAX_INPUT_BYTES: usize = 4096;
const MAX_MEGABYTES: u32 = 2048;
const SECONDS_FOR_ONE_INPUT: u32 = 10;
/// A replay also shrinks, and looks for the smallest input.
const SECONDS_FOR_A_FIND: u32 = 120;
/// How far a turn may overrun, since one that ended within its corpus would have tried nothing new.
const TIME_FOR_A_CORPUS: Duration = Duration::from_secs(30);
const MERGE_TIME: Duration = Duration::from_secs(300);
const FEWEST_FILES_TO_MINIMISE: usize = 500;
/// How libFuzzer's names for the inputs that killed a target begin.
const ARTIFACTS: [&str; 3] = ["crash-", "timeout-", "oom-"];

pub(super) struct LibFuzzer {
    name: String,
    /// A copy, which a rebuild during the night leaves alone.
    program: PathBuf,
    fingerprint: String,
    dictionary: PathBuf,
    /// What it never tries, if it is a game's target rather than a parser's.
    pub game_limits: Option<Vec<String>>,
    corpus: Corpus,
    workspace: Arc<Workspace>,
    files_when_minimised: Mutex<usize>,
    is_checked: AtomicBool,
    /// The finds and the kinds of death that have been dealt with.
    seen: Mutex<BTreeSet<String>>,
}

impl LibFuzzer {
    pub fn new(
        name: &str,
        original: &Path,
        fuzz: &Path,
        workspace: Arc<Workspace>,
    ) -> io::Result<Self> {
        let program = workspace.folder.path().join(name);
        fs::hard_link(original, &program).or_else(|_| fs::copy(original, &program).map(drop))?;
        let [corpus, seeds, regressions] =
            ["corpus", "seeds", "regressions"].map(|kind| fuzz.join(kind).join(name));
        let corpus = Corpus::seeded(corpus, &[seeds, regressions])?;
        Ok(Self {
            name: name.to_owned(),
            fingerprint: digest_file(&program)?,
            program,
            dictionary: fuzz.join("words.dict"),
            game_limits: None,
            files_when_minimised: Mutex::new(corpus.len()),
            corpus,
            workspace,
            is_checked: AtomicBool::new(false),
            seen: Mutex::default(),
        })
    }

    fn command(&self, seconds_for_one_input: u32) -> Command {
        let mut command = Command::new(&self.program);
        command.env(find::GAME, &self.name);
        command.arg(format!("-max_len={MAX_INPUT_BYTES}"));
        command.arg(format!("-rss_limit_mb={MAX_MEGABYTES}"));
        command.arg(format!("-timeout={seconds_for_one_input}"));
        command
    }

    /// Has the target's own build prove and sweep its game, since this binary's may be older. If that
    /// dies or hangs, the fuzzing that follows finds the input and tells of it.
    fn check_the_game(&self, turn: &Turn<'_>) -> io::Result<()> {
        let command = |_: &Path| {
            let mut command = self.command(SECONDS_FOR_A_FIND);
            command.env(find::CHECK_FOR, (turn.time / 2).as_millis().to_string());
            command
        };
        let checking = Fuzzer::start(self.workspace.folder.path(), command)?;
        finds(&checking.stop_after(turn.time, turn.budget)?).for_each(turn.found);
        Ok(())
    }

    fn fuzz(&self, turn: &Turn<'_>) -> io::Result<Ended> {
        let command = |folder: &Path| {
            let mut command = self.command(SECONDS_FOR_ONE_INPUT);
            command.env(find::CAMPAIGN, folder).arg(&self.corpus.folder);
            // libFuzzer takes a seed of 0 for none.
            command.arg(format!("-seed={}", turn.seed % i32::MAX as u64 + 1));
            // It also ends by itself, in case this process is killed.
            command.arg(format!("-max_total_time={}", turn.time.as_secs() + 1));
            command.args(["-print_final_stats=1", "-entropic_scale_per_exec_time=1"]);
            if self.game_limits.is_none() && self.dictionary.exists() {
                command.arg(format!("-dict={}", self.dictionary.display()));
            }
            command
        };
        let ended = Fuzzer::start(self.workspace.folder.path(), command)?.stop_when(
            turn.budget,
            |fuzzer| {
                let is_over = fuzzer.has_run_for(turn.time)
                    && (fuzzer.is_past_its_corpus()
                        || fuzzer.has_run_for(turn.time + TIME_FOR_A_CORPUS));
                if !is_over {
                    self.confirm_new_finds(fuzzer.folder.path(), turn);
                }
                is_over
            },
        )?;
        self.confirm_new_finds(ended.folder.path(), turn);
        Ok(ended)
    }

    fn confirm_new_finds(&self, folder: &Path, turn: &Turn<'_>) {
        for (name, bytes) in inputs_named(folder, &[find::FOUND]) {
            if lock(&self.seen).insert(name) {
                self.confirm(&bytes, SECONDS_FOR_A_FIND, turn);
            }
        }
    }

    fn replay(&self, bytes: &[u8], seconds: u32, budget: &Budget) -> io::Result<Ended> {
        let input = tempfile::NamedTempFile::new_in(self.workspace.folder.path())?;
        fs::write(&input, bytes)?;
        let command = |_: &Path| {
            let mut command = self.command(seconds);
            command.env(find::REPLAY, "1").env_remove(find::CAMPAIGN).arg(input.path());
            command
        };
        let time = Duration::from_secs(2 * u64::from(seconds));
        Fuzzer::start(self.workspace.folder.path(), command)?.stop_after(time, budget)
    }

    /// Believes a failure only if a new process shows it again.
    fn confirm(&self, bytes: &[u8], seconds: u32, turn: &Turn<'_>) -> bool {
        let replayed = self.replay(bytes, seconds, turn.budget).ok();
        let find = replayed.as_ref().and_then(|ended| finds(ended).last());
        let find = find.or_else(|| self.fatal_find(bytes, replayed.as_ref()?, turn.budget));
        let is_confirmed = find.is_some();
        match find {
            Some(find) => (turn.found)(find),
            None => (turn.doubt)(format!(
                "a failure was not confirmed by its replay, on \"{}\"",
                excerpt(&bytes.escape_ascii().to_string(), 200)
            )),
        }
        is_confirmed
    }

    /// Of an input that the process does not live through.
    fn fatal_find(&self, bytes: &[u8], ended: &Ended, budget: &Budget) -> Option<Find> {
        let death = ended.death()?;
        let mut doing = ended.line(find::DOING).map(str::to_owned);
        let bytes = shorten(bytes, &budget.lasting(find::SHRINK_TIME), |shorter| {
            let again = self.replay(shorter, SECONDS_FOR_ONE_INPUT, budget).ok();
            let again = again.filter(|again| again.death() == Some(death));
            again.map(|again| doing = again.line(find::DOING).map(str::to_owned)).is_some()
        });
        let detail = match death {
            Death::Timeout => format!("no answer within {SECONDS_FOR_ONE_INPUT} s"),
            Death::Crash => "the process died, as from a stack overflow".to_owned(),
            Death::OutOfMemory => format!("more than {MAX_MEGABYTES} MB"),
        };
        let detail = doing.map_or(detail.clone(), |doing| format!("{detail}, {doing}"));
        let cause = format!("{} in {}", death.name(), self.name);
        Some(Find { cause, detail, bytes, outcome: None })
    }

    fn minimise(&self, budget: &Budget) -> io::Result<()> {
        let considered = files(&self.corpus.folder);
        let kept = tempfile::TempDir::new_in(self.workspace.folder.path())?;
        let command = |folder: &Path| {
            let mut command = self.command(SECONDS_FOR_ONE_INPUT);
            command.env(find::CAMPAIGN, folder).arg("-merge=1");
            // libFuzzer starts itself again through a shell, and quotes nothing.
            let links = [
                (&*self.program, "target"),
                (kept.path(), "kept"),
                (&self.corpus.folder, "corpus"),
            ];
            for (place, link) in links {
                let _ = symlink(place, folder.join(link));
            }
            command.arg0("./target").args(["kept/", "corpus/"]);
            command
        };
        let ended =
            Fuzzer::start(self.workspace.folder.path(), command)?.stop_after(MERGE_TIME, budget)?;
        if ended.status.success() && !files(kept.path()).is_empty() {
            Corpus::keep_only(&considered, kept.path());
        }
        Ok(())
    }

    /// Minimises if the corpus has grown past `limit`, and no other thread is at it.
    fn minimise_past(&self, budget: &Budget, limit: impl FnOnce(usize) -> usize) {
        if let Ok(mut before) = self.files_when_minimised.try_lock()
            && self.corpus.len() > limit(*before)
            && !budget.is_interrupted()
            && self.minimise(budget).is_ok()
        {
            *before = self.corpus.len();
        }
    }
}

impl Target for LibFuzzer {
    fn record(&self) -> TargetLog {
        let too_long = || vec![format!("inputs of more than {MAX_INPUT_BYTES} bytes")];
        let out_of_reach = self.game_limits.clone().unwrap_or_else(too_long);
        TargetLog { name: self.name.clone(), out_of_reach, ..TargetLog::default() }
    }

    fn is_a_games(&self) -> bool {
        self.game_limits.is_some()
    }

    fn fingerprint(&self) -> String {
        format!("{} {}", self.name, self.fingerprint)
    }

    fn take(&self, turn: &Turn<'_>) -> Result<TargetLog> {
        let cannot_run = |error: io::Error| Error::new(format!("cannot run: {}", error.kind()));
        let started = Instant::now();
        if self.is_a_games() && !self.is_checked.swap(true, Ordering::Relaxed) {
            self.check_the_game(turn).map_err(cannot_run)?;
        }
        let turn = &Turn { time: turn.time - started.elapsed().min(turn.time / 2), ..*turn };
        let ended = self.fuzz(turn).map_err(cannot_run)?;
        let fatal = inputs_named(ended.folder.path(), &ARTIFACTS);
        if let Some(death) = ended.death() {
            let Some((_, bytes)) = fatal.first() else {
                return Err(Error::new(format!(
                    "it ended with {}, and left no input",
                    ended.status
                )));
            };
            self.corpus.drop_input(bytes);
            let is_known = lock(&self.seen).contains(death.name());
            if !is_known && self.confirm(bytes, SECONDS_FOR_ONE_INPUT, turn) {
                lock(&self.seen).insert(death.name().to_owned());
            }
        }
        self.minimise_past(turn.budget, |before| (2 * before).max(FEWEST_FILES_TO_MINIMISE));
        Ok(TargetLog {
            executions: ended.figure("stat::number_of_executed_units:").unwrap_or(0).into(),
            coverage: ended.figure(" cov: ").unwrap_or(0).into(),
            peak_megabytes: ended.figure("stat::peak_rss_mb:"),
            corpus_files: Some(self.corpus.len() as u64),
            ..TargetLog::default()
        })
    }

    fn tidy(&self, budget: &Budget) -> Option<u64> {
        self.minimise_past(budget, |before| before);
        Some(self.corpus.len() as u64)
    }
}

fn finds(ended: &Ended) -> impl Iterator<Item = Find> {
    let read = |json| serde_json::from_str::<StoredFind>(json).ok()?.read().ok();
    ended.lines(find::FOUND).filter_map(read)
}

/// The names and contents of the folder's files whose names begin in one of these ways.
fn inputs_named(folder: &Path, beginnings: &[&str]) -> Vec<(String, Vec<u8>)> {
    let read = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.to_owned();
        let is_wanted = beginnings.iter().any(|beginning| name.starts_with(beginning));
        if !is_wanted {
            return None;
        }
        Some((name, fs::read(&path).ok()?))
    };
    files(folder).into_iter().filter_map(read).collect()
}
