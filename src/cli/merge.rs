//! `whowins merge`, and what a shard leaves for it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::candidates::Named;
use super::output::{Output, in_full};
use crate::catalog::Game;
use crate::check::{Request, checkpoint, merge_shards};
use crate::judge::Shard;
use crate::model::Topic;
use crate::report::{Checked, Status};
use crate::support::Error;
use crate::support::files::{digest, digest_file};
use crate::support::text::quote;

use crate::task::cluster::shard_file::ShardFile;
use crate::task::fuzz::log::Log;

/// Join the shards of a run into the report that one machine would have given
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  whowins merge shards/1 shards/2 shards/3")]
pub(super) struct MergeArguments {
    /// The folders that the shards wrote to, or their shard files
    #[arg(value_name = "DIR", required = true)]
    places: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &MergeArguments) -> Result<Status> {
    join(&arguments.places, &arguments.output)
}

pub(super) fn join(places: &[PathBuf], output: &Output) -> Result<Status> {
    let paths = shard_files(places)?;
    match paths.iter().filter(|path| Log::is_named_like_a_shard(path)).count() {
        0 => join_checks(&paths, output),
        all if all == paths.len() => join_campaigns(&paths, output),
        _ => bail!("these are from different runs: some shards are of `fuzz`, and some are not"),
    }
}

fn join_checks(paths: &[PathBuf], output: &Output) -> Result<Status> {
    let (files, _) =
        gather(paths, ShardFile::read, |file| (&file.run, file.shard, file.is_finished()))?;
    let join = |(at, checked): (usize, &Checked)| {
        let parts: Vec<_> =
            files.iter().map(|file| (file.shard, &file.results[at].outcome)).collect();
        Checked { outcome: merge_shards(&parts), ..checked.clone() }
    };
    output.publish(&mut files[0].results.iter().enumerate().map(join).collect::<Vec<_>>())
}

fn join_campaigns(paths: &[PathBuf], output: &Output) -> Result<Status> {
    let (logs, missing) = gather(paths, Log::read, |log| (&log.run, log.shard, log.is_finished))?;
    output.publish_campaign(&Log::join(&logs, &missing), false)
}

fn shard_files(places: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for place in places {
        if place.is_file() {
            paths.push(place.clone());
            continue;
        }
        let entries = fs::read_dir(place).with_context(|| place.display().to_string())?;
        paths
            .extend(entries.flatten().map(|entry| entry.path()).filter(|path| is_shard_file(path)));
    }
    paths.sort();
    Ok(paths)
}

fn is_shard_file(path: &Path) -> bool {
    ShardFile::is_named_like_one(path) || Log::is_named_like_a_shard(path)
}

/// The shards of one run in order, each once, and the numbers of those missing or unfinished.
/// `heading` gives a file's run, its shard, and whether that finished.
fn gather<F>(
    paths: &[PathBuf],
    read: fn(&Path) -> Result<F, Error>,
    heading: fn(&F) -> (&String, Shard, bool),
) -> Result<(Vec<F>, Vec<u32>)> {
    let is_finished = |file: Option<&F>| file.is_some_and(|file| heading(file).2);
    let (mut files, mut count) = (BTreeMap::<u32, F>::new(), None);
    for path in paths {
        let file = read(path)?;
        let (run, shard, _) = heading(&file);
        if files.values().next().is_some_and(|other| heading(other).0 != run) {
            bail!(
                "{} and {} are from different runs: the build, game, candidates, domain, engine, \
                 seed and number of shards must all be the same",
                paths[0].display(),
                path.display()
            );
        }
        count = Some(shard.count);
        if !is_finished(files.get(&shard.index)) {
            files.insert(shard.index, file);
        }
    }
    let count = count
        .context("no shard files there; a run with --shard I/N writes one to its --out folder")?;
    let missing = (1..=count).filter(|index| !is_finished(files.get(index))).collect();
    Ok((files.into_values().collect(), missing))
}

/// Writes a shard's results for `merge`, and prints them.
pub(super) fn leave_shard(
    game: &Game,
    candidates: &[Named],
    request: &Request,
    mut results: Vec<Checked>,
    output: &Output,
) -> Result<Status> {
    let shard = request.shard.unwrap_or(Shard::WHOLE);
    let Request { over, engine, require, seed, .. } = request;
    let mut run = vec![
        checkpoint::build().context("cannot read this program's own file")?.to_owned(),
        game.fingerprint.clone(),
        format!("{over:?} {engine:?} {require:?} {seed} {} {}", shard.count, results.len()),
    ];
    for named in candidates {
        run.push(named.candidate.name().to_owned());
        run.push(named.candidate.fingerprint().unwrap_or_else(|| visible_contents(named)));
    }
    let solvers =
        candidates.iter().map(|it| &it.candidate.solver).chain(game.oracle.references.solvers());
    for solver in solvers.filter(|it| it.fingerprint().is_none()) {
        let name = quote(solver.name());
        let caveat = format!("nothing shows that all that {name} uses was the same in each shard");
        for checked in results.iter_mut() {
            checked.outcome.notes.push(Topic::Scope.note(&caveat));
        }
    }
    let mut file = ShardFile { run: digest(run), shard, results };
    let written = file.write(&output.out);
    for checked in &mut file.results {
        let place =
            written.as_ref().map(|path| format!("; `whowins merge` reads {}", path.display()));
        checked
            .outcome
            .notes
            .push(Topic::Scope.note(format!("only shard {shard}{}", place.unwrap_or_default())));
    }
    let written = written.map(drop).map_err(Into::into);
    let status = output.finish(&file.results, &in_full(&file.results), written)?;
    let is_idle = file.results.iter().all(|checked| checked.outcome.is_an_idle_shard());
    Ok(if is_idle { Status::Good } else { status })
}

/// For a candidate that may use other files: its own text, and any file that its command names.
fn visible_contents(named: &Named) -> String {
    let words = named.arguments.iter().filter_map(|word| shlex::split(word)).flatten();
    let files = words.map(PathBuf::from).filter(|path| path.is_file());
    digest(
        files
            .filter_map(|path| digest_file(&path).ok())
            .chain(named.candidate.text.as_deref().map(str::to_owned)),
    )
}
