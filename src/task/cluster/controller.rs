//! Speaks to Slurm through `sbatch`, `squeue` and `scancel`, of the jobs of one name.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use crate::support::files::write_whole;
use crate::support::{Error, Result};

/// Slurm takes only some 4,000 characters of indices.
const RANGES_IN_ONE_JOB: usize = 200;

pub(super) struct Controller {
    pub job_name: String,
    /// Names the cluster that `sbatch` chose, so that a later run looks there too.
    pub cluster_file: PathBuf,
}

impl Controller {
    /// Gives the job's number.
    pub fn submit(&self, array: &str, words: &[String]) -> Result<String> {
        let own = [
            "--parsable".into(),
            format!("--job-name={}", self.job_name),
            format!("--array={array}"),
        ];
        let reply =
            run("sbatch", &[&own, words].concat()).map_err(|it| with_array_limit(it, array))?;
        let reply = reply.lines().last().unwrap_or_default().trim();
        let (id, cluster) = reply.split_once(';').unwrap_or((reply, ""));
        write_whole(&self.cluster_file, cluster)?;
        Ok(id.to_owned())
    }

    /// For each task in the queue, its state and the reason for that, as in `PENDING Resources`.
    pub fn queue(&self) -> Result<BTreeSet<String>> {
        let format = ["--noheader", "--all", "--format=%T %r"].map(str::to_owned);
        let lines = run("squeue", &[&self.ours()[..], &format].concat())?;
        let tasks = lines.lines().map(str::trim);
        Ok(tasks
            .filter(|it| !it.is_empty() && !it.starts_with("CLUSTER:"))
            .map(String::from)
            .collect())
    }

    pub fn cancel(&self) -> Result<()> {
        run("scancel", &self.ours()).map(drop)
    }

    fn ours(&self) -> Vec<String> {
        let mut words = vec!["--me".to_owned(), format!("--name={}", self.job_name)];
        let cluster = fs::read_to_string(&self.cluster_file).unwrap_or_default();
        if !cluster.is_empty() {
            words.extend(["-M".to_owned(), cluster]);
        }
        words
    }
}

/// The indices of each job that it takes to run these shards, as in `1-500,502`.
pub(super) fn arrays(shards: &[u32]) -> Vec<String> {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<String> = shards.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    ranges.chunks(RANGES_IN_ONE_JOB).map(|ranges| ranges.join(",")).collect()
}

/// `sbatch` calls an index past the limit no more than "invalid".
fn with_array_limit(error: Error, array: &str) -> Error {
    let settings = run("scontrol", &["show".into(), "config".into()]).unwrap_or_default();
    let setting = settings.lines().find_map(|line| line.strip_prefix("MaxArraySize"));
    let size = setting.and_then(|it| it.trim_matches([' ', '=']).parse::<u32>().ok());
    let last = array.rsplit([',', '-']).next().and_then(|last| last.parse::<u32>().ok());
    match size.filter(|&size| Some(size) <= last) {
        Some(size) => Error::new(format!(
            "{error}; this cluster's MaxArraySize is {size}, which allows at most {} shards",
            size.saturating_sub(1)
        )),
        None => error,
    }
}

fn run(program: &str, words: &[String]) -> Result<String> {
    let mut command = Command::new(program);
    // These are filters, which would hide our tasks or show those that have ended.
    for (name, _) in env::vars_os() {
        if ["SQUEUE_", "SCANCEL_"].iter().any(|it| name.to_string_lossy().starts_with(it)) {
            command.env_remove(name);
        }
    }
    let ran = command.args(words).stdin(Stdio::null()).output().map_err(|error| {
        Error::new(match error.kind() {
            io::ErrorKind::NotFound => {
                format!("--slurm needs Slurm's {program} on the PATH; --shard I/N works without it")
            }
            _ => format!("cannot run {program}: {error}"),
        })
    })?;
    if !ran.status.success() {
        let said = String::from_utf8_lossy(&ran.stderr);
        return Err(Error::new(format!("{program} failed: {}", said.trim())));
    }
    Ok(String::from_utf8_lossy(&ran.stdout).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_go_as_ranges_and_scattered_ones_in_several_jobs() {
        assert_eq!(arrays(&Vec::from_iter(1..=5000)), ["1-5000"]);
        assert_eq!(arrays(&[1, 2, 4, 7, 8, 9]), ["1-2,4,7-9"]);
        let odd = Vec::from_iter((1..5000).step_by(2));
        let jobs = arrays(&odd);
        assert!(jobs.iter().all(|array| array.len() < 4000));
        assert!(jobs.join(",").split(',').eq(odd.iter().map(u32::to_string)));
    }
}
