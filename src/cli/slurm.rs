//! `--slurm N`: the same command as an array job of shards.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{self, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use anyhow::{Context, Result, anyhow, bail};

use super::merge;
use super::output::{Output, warn};
use crate::game::files::{digest, read_text, write_whole};
use crate::game::interrupt;
use crate::game::text::shell_line;
use crate::report::Status;

/// A shard that is lost this often is named as missing.
const MAX_SUBMISSIONS: usize = 3;
/// How long the controller may be out of reach, as during a restart.
const PATIENCE: Duration = Duration::from_secs(600);

struct Job {
    name: String,
    /// Holds the script, and a folder for each shard. The same command gets the same one.
    folder: PathBuf,
    shards: u32,
    cpus: Option<String>,
}

pub(super) fn run(shards: u32, output: &Output) -> Result<Status> {
    let words = env::args_os().skip(1).map(OsString::into_string).collect::<Result<Vec<_>, _>>();
    let words = words.map_err(|word| anyhow!("{} is not Unicode", word.display()))?;
    let (out, here) = (path::absolute(&output.out)?, env::current_dir()?);
    let places = [&out, &here].map(|path| path.display().to_string());
    let task = task_words(&words);
    let key = digest(task.iter().chain(&places).chain([&shards.to_string()]));
    let folder = out.join(format!("slurm-{}", &key[..8]));
    let job = Job { name: format!("whowins-{}", &key[..8]), folder, shards, cpus: threads(&words) };
    // A run that was killed may have left tasks behind. Their checkpoints are still of use.
    job.tasks_queued()?;
    let _lock = job.prepare(&task).with_context(|| job.folder.display().to_string())?;
    job.cancel_and_wait()?;
    job.forget_results();
    for submission in 0..MAX_SUBMISSIONS {
        let lost = job.lost()?;
        if lost.is_empty() || interrupt::requested() {
            break;
        }
        let id = job.submit(&lost)?;
        warn(&match submission {
            0 => format!("submitted {shards} shards as Slurm job {id}"),
            _ => format!("resubmitted the lost shards {} as Slurm job {id}", listed(&lost)),
        });
        job.wait(true)?;
    }
    if interrupt::requested() {
        job.cancel_and_wait()?;
    }
    let places: Vec<PathBuf> = (1..=shards).map(|shard| job.place(shard)).collect();
    if job.lost()?.len() == places.len() && job.results().next().is_none() {
        warn(&format!("every shard was lost; their logs are in {}", job.folder.display()));
        return Ok(Status::Undecided);
    }
    merge::join(&places, output)
}

/// The command line without the options that speak of the whole run.
fn task_words(words: &[String]) -> Vec<String> {
    let (mut kept, mut words) = (Vec::new(), words.iter());
    while let Some(word) = words.next() {
        match word.split_once('=').map_or((&**word, false), |(name, _)| (name, true)) {
            ("--slurm" | "--out" | "--junit", false) => _ = words.next(),
            ("--slurm" | "--out" | "--junit" | "--json", _) => {}
            ("--", false) => kept.extend([word].into_iter().chain(&mut words).cloned()),
            _ => kept.push(word.clone()),
        }
    }
    kept
}

/// The value of `--jobs`, which the command line has already been checked for.
fn threads(words: &[String]) -> Option<String> {
    words.iter().enumerate().find_map(|(at, word)| {
        let rest = word.strip_prefix("--jobs").or_else(|| word.strip_prefix("-j"))?;
        let value = if rest.is_empty() { words.get(at + 1)? } else { rest.trim_start_matches('=') };
        value.parse::<u16>().ok().map(|count| count.to_string())
    })
}

fn listed(shards: &[u32]) -> String {
    shards.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

impl Job {
    fn place(&self, shard: u32) -> PathBuf {
        self.folder.join(shard.to_string())
    }

    /// Writes the script, and gives the lock on the folder.
    fn prepare(&self, task: &[String]) -> Result<File> {
        (1..=self.shards).try_for_each(|shard| fs::create_dir_all(self.place(shard)))?;
        let lock = File::create(self.folder.join("lock"))?;
        // Some cluster file systems have no locks at all.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            bail!("the same command is already running with this --out");
        }
        let quoted = |path: PathBuf| shell_line(&[path.display().to_string()]);
        let (options, rest) = task.split_at(task.iter().take_while(|word| *word != "--").count());
        // The exit code is noted last, so a task that is cancelled or killed leaves none.
        let script = format!(
            "#!/bin/sh\nout={}/\"$SLURM_ARRAY_TASK_ID\"\ncd {} || exit\n\
             {} {} --shard \"$SLURM_ARRAY_TASK_ID/{}\" --out \"$out\" {}\necho $? >\"$out/exit\"\n",
            quoted(self.folder.clone()),
            quoted(env::current_dir()?),
            quoted(env::current_exe()?),
            shell_line(options),
            self.shards,
            shell_line(rest),
        );
        write_whole(&self.folder.join("task.sh"), script)?;
        Ok(lock)
    }

    fn results(&self) -> impl Iterator<Item = PathBuf> {
        let folders = (1..=self.shards).filter_map(|shard| fs::read_dir(self.place(shard)).ok());
        folders.flatten().flatten().map(|entry| entry.path()).filter(|it| merge::is_shard_file(it))
    }

    /// An earlier run's results may be of another version of the candidate.
    fn forget_results(&self) {
        let exits = (1..=self.shards).map(|shard| self.place(shard).join("exit"));
        self.results().chain(exits).for_each(|path| drop(fs::remove_file(path)));
    }

    /// The shards whose tasks did not run to their end. One that was refused stops the run.
    fn lost(&self) -> Result<Vec<u32>> {
        let mut lost = Vec::new();
        for shard in 1..=self.shards {
            let read = |name| read_text(&self.place(shard).join(name), 1 << 20).unwrap_or_default();
            match read("exit").trim() {
                "0" | "1" | "3" => {}
                "2" | "126" | "127" => bail!("shard {shard} failed: {}", read("log").trim()),
                _ => lost.push(shard),
            }
        }
        Ok(lost)
    }

    fn submit(&self, shards: &[u32]) -> Result<String> {
        let folder = self.folder.display().to_string();
        let mut words = vec![
            "--parsable".to_owned(),
            format!("--job-name={}", self.name),
            format!("--array={}", listed(shards)),
            format!("--output={}/%a/log", folder.replace('%', "%%")),
        ];
        words.extend(self.cpus.iter().map(|cpus| format!("--cpus-per-task={cpus}")));
        words.push(format!("{folder}/task.sh"));
        Ok(slurm("sbatch", &words)?.split(';').next().unwrap_or_default().trim().to_owned())
    }

    fn ours(&self) -> [String; 2] {
        ["--me".to_owned(), format!("--name={}", self.name)]
    }

    fn tasks_queued(&self) -> Result<bool> {
        let words = [&self.ours()[..], &["--noheader".to_owned(), "--all".to_owned()]].concat();
        Ok(!slurm("squeue", &words)?.trim().is_empty())
    }

    fn cancel_and_wait(&self) -> Result<()> {
        if self.tasks_queued()? {
            slurm("scancel", &self.ours())?;
            self.wait(false)?;
        }
        Ok(())
    }

    /// Asks less often as time goes by, since the controller serves everyone.
    fn wait(&self, may_be_interrupted: bool) -> Result<()> {
        let (started, mut answered) = (Instant::now(), Instant::now());
        loop {
            let pause = (started.elapsed() / 20).clamp(Duration::from_millis(250), PATIENCE / 20);
            let paused = Instant::now();
            while paused.elapsed() < pause {
                if may_be_interrupted && interrupt::requested() {
                    return Ok(());
                }
                thread::sleep(Duration::from_millis(50));
            }
            match self.tasks_queued() {
                Ok(false) => return Ok(()),
                Ok(true) => answered = Instant::now(),
                Err(error) if answered.elapsed() > PATIENCE => return Err(error),
                Err(_) => {}
            }
        }
    }
}

fn slurm(program: &str, words: &[String]) -> Result<String> {
    match Command::new(program).args(words).stdin(Stdio::null()).output() {
        Ok(ran) if ran.status.success() => Ok(String::from_utf8_lossy(&ran.stdout).into_owned()),
        Ok(ran) => bail!("{program} failed: {}", String::from_utf8_lossy(&ran.stderr).trim()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("--slurm needs Slurm's {program} on the PATH; --shard I/N works without it")
        }
        Err(error) => bail!("cannot run {program}: {error}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<String> {
        line.split(' ').map(str::to_owned).collect()
    }

    #[test]
    fn a_task_gets_every_option_but_those_of_the_whole_run() {
        let line = "check brick --slurm 4 --json --over n=1..9 --out=a --junit b -- --out";
        assert_eq!(task_words(&words(line)), words("check brick --over n=1..9 -- --out"));
    }

    #[test]
    fn a_task_gets_a_cpu_for_each_thread() {
        for line in ["check -j 8", "check -j8", "check --json --jobs=8", "check --jobs 8"] {
            assert_eq!(threads(&words(line)).as_deref(), Some("8"), "{line}");
        }
        assert_eq!(threads(&words("check --json")), None);
    }
}
