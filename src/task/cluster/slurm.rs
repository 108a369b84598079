//! Runs the shards of a command as a Slurm array job.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use super::controller::{Controller, arrays};
use super::shard_file::ShardFile;
use crate::model::Budget;
use crate::support::files::{digest, read_text, write_whole};
use crate::support::text::shell_line;
use crate::support::{Error, Result};
use crate::task::fuzz::log::Log;

/// A shard that is lost this often is named as missing.
const MAX_SUBMISSIONS: usize = 3;
/// How long the controller may be out of reach, as during a restart.
const CONTROLLER_TIMEOUT: Duration = Duration::from_secs(600);
/// The pauses after `sbatch` fails.
const RETRY_SECONDS: [u64; 4] = [1, 2, 4, 8];
/// What `sbatch` says when the fault is the controller's, and may pass.
const PASSING: [&str; 4] = ["timed out", "Unable to contact", "temporarily", "Zero Bytes"];
/// Beyond its budget, a task needs time to build programs and to write its result.
const SPARE_MINUTES: u64 = 5;

/// What each shard does, and needs.
pub(crate) struct ShardTask {
    pub words: Vec<String>,
    pub cpus: Option<u16>,
    pub time: Option<Duration>,
}

pub(crate) struct ArrayJob<'a> {
    task: ShardTask,
    shards: u32,
    /// Holds the script, and a folder for each shard. The same command gets the same one.
    folder: PathBuf,
    controller: Controller,
    budget: &'a Budget,
    tell: &'a dyn Fn(&str),
}

impl<'a> ArrayJob<'a> {
    pub fn new(
        task: ShardTask,
        shards: u32,
        out: &Path,
        tell: &'a dyn Fn(&str),
        budget: &'a Budget,
    ) -> Result<Self> {
        let out = path::absolute(out).map_err(Error::new)?;
        let places =
            [&out, &env::current_dir().map_err(Error::new)?].map(|it| it.display().to_string());
        let key = &digest(task.words.iter().chain(&places).chain([&shards.to_string()]))[..8];
        let folder = out.join(format!("slurm-{key}"));
        let controller =
            Controller { job_name: format!("whowins-{key}"), cluster_file: folder.join("cluster") };
        Ok(Self { task, shards, folder, controller, budget, tell })
    }

    /// The folders that the shards wrote to, unless every one was lost.
    pub fn run(&self) -> Result<Option<Vec<PathBuf>>> {
        self.controller.queue()?;
        let _lock = self.prepare().map_err(|it| Error::new(it).in_file(self.folder.display()))?;
        // A run that was killed may have left tasks behind. Their checkpoints are still of use.
        self.cancel_and_wait()?;
        let mut earlier = self.keep_finished();
        for submission in 0..MAX_SUBMISSIONS {
            let lost = self.lost()?;
            if lost.is_empty() || self.budget.is_interrupted() {
                break;
            }
            let mut submitted =
                arrays(&lost).into_iter().map(|it| self.submit(&it, submission > 0));
            let refusal = submitted.find_map(Result::err);
            if let Some(error) = refusal.clone()
                && submission == 0
            {
                let _ = self.controller.cancel();
                return Err(error);
            }
            self.wait(true)?;
            self.vet(&mut earlier);
            if let Some(error) = refusal {
                (self.tell)(&format!("{error}; the same command goes on from the finished shards"));
                break;
            }
        }
        if self.budget.is_interrupted() {
            self.cancel_and_wait()?;
            self.vet(&mut earlier);
        }
        let ours: Vec<u32> = (1..=self.shards).filter(|it| !earlier.contains(it)).collect();
        if ours.iter().all(|&shard| self.results(shard).next().is_none()) {
            (self.tell)(&format!(
                "every shard was lost; their logs are in {}",
                self.folder.display()
            ));
            return Ok(None);
        }
        Ok(Some(ours.into_iter().map(|shard| self.place(shard)).collect()))
    }

    fn place(&self, shard: u32) -> PathBuf {
        self.folder.join(shard.to_string())
    }

    /// Writes the script, and gives the lock on the folder.
    fn prepare(&self) -> io::Result<File> {
        (1..=self.shards).try_for_each(|shard| fs::create_dir_all(self.place(shard)))?;
        let lock = File::create(self.folder.join("lock"))?;
        // Some cluster file systems have no locks at all.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(io::Error::other("the same command is already running with this --out"));
        }
        let quoted = |path: PathBuf| shell_line(&[path.display().to_string()]);
        let words = &self.task.words;
        let (options, rest) = words.split_at(words.iter().take_while(|it| *it != "--").count());
        // A task may see all of its node's CPUs, whatever it was given.
        let allocated = r#" --jobs "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}""#;
        // The exit code is noted last, so a task that is cancelled or killed leaves none.
        let script = format!(
            "#!/bin/sh\nout={}/\"$SLURM_ARRAY_TASK_ID\"\ncd {} || exit\n\
             {} {}{} --shard \"$SLURM_ARRAY_TASK_ID/{}\" --out \"$out\" {}\necho $? >\"$out/exit\"\n",
            quoted(self.folder.clone()),
            quoted(env::current_dir()?),
            quoted(env::current_exe()?),
            shell_line(options),
            if self.task.cpus.is_none() { allocated } else { "" },
            self.shards,
            shell_line(rest),
        );
        write_whole(&self.folder.join("task.sh"), script).map_err(io::Error::other)?;
        Ok(lock)
    }

    fn results(&self, shard: u32) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(self.place(shard)).into_iter().flatten().flatten();
        paths.map(|it| it.path()).filter(|it| it.extension().is_some_and(|it| it == "json"))
    }

    /// The run that a shard's result belongs to, and whether the shard finished.
    fn heading(&self, shard: u32) -> Option<(String, bool)> {
        self.results(shard).find_map(|path| match ShardFile::read(&path) {
            Ok(file) => Some((file.run.clone(), file.is_finished())),
            Err(_) => Log::read(&path).ok().map(|log| (log.run, log.is_finished)),
        })
    }

    fn forget(&self, shard: u32) {
        let files = self.results(shard).chain([self.place(shard).join("exit")]);
        for path in files {
            let _ = fs::remove_file(path);
        }
    }

    /// The shards that an earlier run finished, unless it finished all. The others are forgotten.
    fn keep_finished(&self) -> BTreeSet<u32> {
        let is_finished = |&shard: &u32| self.heading(shard).is_some_and(|(_, finished)| finished);
        let mut kept: BTreeSet<u32> = (1..=self.shards).filter(is_finished).collect();
        if kept.len() == self.shards as usize {
            kept.clear();
        } else if !kept.is_empty() {
            (self.tell)(&format!("kept {} shards that an earlier run finished", kept.len()));
        }
        for shard in (1..=self.shards).filter(|it| !kept.contains(it)) {
            self.forget(shard);
        }
        kept
    }

    /// Earlier results may be of another version of the candidate, which any new result shows.
    fn vet(&self, earlier: &mut BTreeSet<u32>) {
        let mut new = (1..=self.shards).filter(|shard| !earlier.contains(shard));
        let Some((run, _)) = new.find_map(|shard| self.heading(shard)) else { return };
        for shard in std::mem::take(earlier) {
            if self.heading(shard).is_none_or(|(theirs, _)| theirs != run) {
                self.forget(shard);
            }
        }
    }

    /// The shards whose tasks did not run to their end. One that was refused stops the run.
    fn lost(&self) -> Result<Vec<u32>> {
        let mut lost = Vec::new();
        for shard in 1..=self.shards {
            let read = |name| read_text(&self.place(shard).join(name), 1 << 20).unwrap_or_default();
            match read("exit").trim() {
                "0" | "1" | "3" => {}
                "2" | "126" | "127" => {
                    return Err(Error::new(format!(
                        "shard {shard} failed: {}",
                        read("log").trim()
                    )));
                }
                _ if self.heading(shard).is_some_and(|(_, finished)| finished) => {}
                _ => lost.push(shard),
            }
        }
        Ok(lost)
    }

    /// What Slurm has taken once is not at fault, so then any error is worth another try.
    fn submit(&self, array: &str, is_again: bool) -> Result<()> {
        let folder = self.folder.display().to_string();
        let mut words = vec![format!("--output={}/%a/log", folder.replace('%', "%%"))];
        words.extend(self.task.cpus.map(|cpus| format!("--cpus-per-task={cpus}")));
        if let Some(time) = self.task.time
            && env::var_os("SBATCH_TIMELIMIT").is_none()
        {
            words.push(format!("--time={}", time.as_secs() / 60 * 101 / 100 + SPARE_MINUTES));
        }
        words.push(format!("{folder}/task.sh"));
        let mut pauses = RETRY_SECONDS.into_iter().map(Duration::from_secs);
        loop {
            let error = match self.controller.submit(array, &words) {
                Ok(id) => {
                    let what = if is_again { "resubmitted the lost" } else { "submitted the" };
                    (self.tell)(&format!("{what} shards {array} as Slurm job {id}"));
                    return Ok(());
                }
                Err(error) => error,
            };
            let may_pass = is_again || PASSING.iter().any(|it| error.to_string().contains(it));
            if !may_pass
                || !pauses.next().is_some_and(|pause| pause_unless_interrupted(pause, self.budget))
            {
                return Err(error);
            }
            // The job may have been taken although the reply was lost.
            if self.controller.queue().is_ok_and(|tasks| !tasks.is_empty()) {
                return Ok(());
            }
        }
    }

    fn cancel_and_wait(&self) -> Result<()> {
        if !self.controller.queue()?.is_empty() {
            self.controller.cancel()?;
            self.wait(false)?;
        }
        Ok(())
    }

    /// Asks less often as time goes by, since the controller serves everyone.
    fn wait(&self, may_be_interrupted: bool) -> Result<()> {
        let (started, mut answered) = (Instant::now(), Instant::now());
        let mut told = BTreeSet::from(["None".to_owned()]);
        loop {
            let pause =
                (started.elapsed() / 20).clamp(Duration::from_millis(250), CONTROLLER_TIMEOUT / 20);
            if !may_be_interrupted {
                thread::sleep(pause);
            } else if !pause_unless_interrupted(pause, self.budget) {
                return Ok(());
            }
            match self.controller.queue() {
                Ok(tasks) if tasks.is_empty() => return Ok(()),
                Ok(tasks) => {
                    answered = Instant::now();
                    let reasons = tasks.iter().filter_map(|task| task.strip_prefix("PENDING "));
                    for reason in reasons.filter(|&reason| told.insert(reason.to_owned())) {
                        (self.tell)(&format!("tasks are waiting, and Slurm's reason is {reason}"));
                    }
                }
                Err(error) if answered.elapsed() > CONTROLLER_TIMEOUT => return Err(error),
                Err(_) => {}
            }
        }
    }
}

fn pause_unless_interrupted(time: Duration, budget: &Budget) -> bool {
    let started = Instant::now();
    while started.elapsed() < time && !budget.is_interrupted() {
        thread::sleep(Duration::from_millis(50));
    }
    !budget.is_interrupted()
}
