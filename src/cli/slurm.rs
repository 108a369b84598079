//! `--slurm N`: the same command as an array job of shards.

use std::env;
use std::ffi::OsString;

use anyhow::{Result, anyhow};

use super::arguments::Effort;
use super::merge;
use super::output::{Output, warn};
use crate::model::Budget;
use crate::report::Status;
use crate::task::cluster::slurm::{ArrayJob, ShardTask};

/// Each shard does so many `checks`, each with the time of `--for`.
pub(super) fn run(
    shards: u32,
    checks: usize,
    effort: &Effort,
    output: &Output,
    budget: &Budget,
) -> Result<Status> {
    let words = env::args_os().skip(1).map(OsString::into_string).collect::<Result<Vec<_>, _>>();
    let words = words.map_err(|word| anyhow!("{} is not Unicode", word.display()))?;
    let time = effort.time.map(|each| each.saturating_mul(checks as u32));
    let task = ShardTask { words: task_words(&words), cpus: effort.jobs, time };
    let places = ArrayJob::new(task, shards, &output.out, &warn, budget)?.run()?;
    places.map_or(Ok(Status::Undecided), |places| merge::join(&places, output))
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
}
