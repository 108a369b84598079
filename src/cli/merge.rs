//! `whowins merge`, and what a shard leaves for it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::candidates::Candidate;
use super::output::{Output, in_full};
use crate::engine::{Plan, checkpoint, shards};
use crate::game::Game;
use crate::game::files::digest;
use crate::judge::Shard;
use crate::report::shard_file::ShardFile;
use crate::report::{Checked, Status};

/// Join the shards of a run into the report that one machine would have given
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  whowins merge shards/1 shards/2 shards/3")]
pub(super) struct Arguments {
    /// The folders that the shards wrote to, or their shard files
    #[arg(value_name = "DIR", required = true)]
    places: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let files = gather(&arguments.places)?;
    let Some(any) = files.values().next() else {
        bail!("no shard files there; a run with --shard I/N writes one to its --out folder");
    };
    let is_missing = |index: &u32| !files.get(index).is_some_and(ShardFile::is_finished);
    let missing: Vec<u32> = (1..=any.shard.count).filter(is_missing).collect();
    let join = |(at, checked): (usize, &Checked)| {
        let parts: Vec<_> = files.values().map(|file| &file.results[at].outcome).collect();
        Checked { outcome: shards::join(&parts, &missing), ..checked.clone() }
    };
    arguments.output.publish(&mut any.results.iter().enumerate().map(join).collect::<Vec<_>>())
}

/// The shards of one run by their numbers, each once.
fn gather(places: &[PathBuf]) -> Result<BTreeMap<u32, ShardFile>> {
    let mut paths = Vec::new();
    for place in places {
        if place.is_file() {
            paths.push(place.clone());
            continue;
        }
        let entries = fs::read_dir(place).with_context(|| place.display().to_string())?;
        let entries = entries.flatten().map(|entry| entry.path());
        paths.extend(entries.filter(|path| ShardFile::is_named_like_one(path)));
    }
    paths.sort();
    let mut files = BTreeMap::<u32, ShardFile>::new();
    for path in &paths {
        let file = ShardFile::read(path)?;
        if files.values().next().is_some_and(|other| other.run != file.run) {
            bail!(
                "{} and {} are from different runs: the build, game, candidates, domain, engine, \
                 seed and number of shards must all be the same",
                paths[0].display(),
                path.display()
            );
        }
        if !files.get(&file.shard.index).is_some_and(ShardFile::is_finished) {
            files.insert(file.shard.index, file);
        }
    }
    Ok(files)
}

/// Writes a shard's results for `merge`, and prints them.
pub(super) fn leave_shard(
    game: &Game,
    candidates: &[Candidate],
    plan: &Plan,
    results: Vec<Checked>,
    output: &Output,
) -> Result<Status> {
    let shard = plan.shard.unwrap_or(Shard::WHOLE);
    let Plan { over, engine, require, seed, .. } = plan;
    let mut run = vec![
        checkpoint::build().context("cannot read this program's own file")?.to_owned(),
        game.fingerprint.clone(),
        format!("{over:?} {engine:?} {require:?} {seed} {} {}", shard.count, results.len()),
    ];
    for Candidate { solver, .. } in candidates {
        run.extend([solver.name().to_owned(), solver.fingerprint().unwrap_or_default()]);
    }
    let mut file = ShardFile { run: digest(run), shard, results };
    let written = file.write(&output.out);
    for checked in &mut file.results {
        let place =
            written.as_ref().map(|path| format!("; `whowins merge` reads {}", path.display()));
        checked.outcome.notes.push(format!("only shard {shard}{}", place.unwrap_or_default()));
    }
    output.finish(&file.results, &in_full(&file.results), written.map(drop).map_err(Into::into))
}
