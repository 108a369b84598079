//! `whowins fuzz`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::arguments::{Effort, GAME_HELP, Sharing, Variant};
use super::candidates::{CANDIDATE_HELP, Candidate, CandidateFlags};
use super::output::{Output, progress_bar, say, warn};
use super::slurm;
use crate::engine::Plan;
use crate::engine::fuzz::campaign::{Campaign, Target};
use crate::engine::fuzz::checkout::Checkout;
use crate::engine::fuzz::log::{Cause, Driver, Log};
use crate::engine::fuzz::rounds::Rounds;
use crate::fuzzing::{built_in, game_limits};
use crate::game::Game;
use crate::game::text::printable;
use crate::judge::Shard;
use crate::report::{Status, campaign, json};

const DEFAULT_BUDGET: Duration = Duration::from_secs(60);
const SHARD_FILE: &str = "fuzz-shard-";
const EXAMPLES: &str = "\
Examples:
  whowins fuzz --for 8h
  whowins fuzz brick double-sqrt --over full --for 1m";

/// Fuzz the games and the parsers, or a candidate, and report each cause of failure once
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("budget", |it| it.help("The time for the whole run, such as 30s or 8h [default: 1m]")))]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: Option<String>,
    #[arg(value_name = "CANDIDATE", help = CANDIDATE_HELP)]
    named: Vec<String>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    effort: Effort,
    /// Use proptest, even where the cargo-fuzz targets could be built
    #[arg(long, value_parser = ["property"], ignore_case = true)]
    engine: Option<String>,
    /// Run only this cargo-fuzz target
    #[arg(long, value_name = "NAME",
          conflicts_with_all = ["game", "engine", "over", "moves", "formula", "command"])]
    target: Vec<String>,
    #[command(flatten)]
    sharing: Sharing,
    #[command(flatten)]
    candidates: CandidateFlags,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { effort, sharing, output, .. } = arguments;
    let games = arguments.variant.games(arguments.game.as_deref())?;
    let checkout = Checkout::around(&std::env::current_dir()?);
    let (driver, targets, why) = match (arguments.against_libfuzzer(&games), &checkout) {
        (None, Some(checkout)) => {
            let of_the_game = arguments.game.as_ref().map(|_| vec![games[0].name.clone()]);
            let wanted = of_the_game.as_ref().unwrap_or(&arguments.target);
            (Driver::LibFuzzer, checkout.build(wanted, game_limits)?, None)
        }
        _ if !arguments.target.is_empty() => bail!("--target needs a checkout of whowins"),
        (why, _) => {
            let why =
                why.unwrap_or("this is not a checkout of whowins, which has the fuzz targets");
            (Driver::Proptest, arguments.rounds(&games)?, Some(format!("proptest was used: {why}")))
        }
    };
    if let Some(shards) = sharing.slurm {
        return slurm::run(shards, output);
    }
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let (mut log, checkpoint) = Campaign {
        driver,
        targets,
        budget: effort.budget.unwrap_or(DEFAULT_BUDGET),
        jobs: effort.jobs.map_or_else(cores, usize::from),
        seed: effort.seed,
        shard: sharing.shard.unwrap_or(Shard::WHOLE),
        root: checkout
            .filter(|_| driver == Driver::LibFuzzer)
            .map(|it| it.root)
            .unwrap_or_default(),
        checkpoints: output.out.join(".state"),
        progress: &*progress_bar("fuzz"),
        announce: &announce,
    }
    .run();
    log.notes.extend(why);
    let status = publish(&log, sharing.shard.is_some(), output)?;
    checkpoint.into_iter().filter(|_| log.is_finished).for_each(|spent| spent.remove());
    Ok(status)
}

impl Arguments {
    fn has_candidates(&self) -> bool {
        let flags = &self.candidates;
        !(self.named.is_empty() && flags.formula.is_empty() && flags.command.is_empty())
    }

    /// Why the cargo-fuzz targets cannot do what was asked.
    fn against_libfuzzer(&self, games: &[Game]) -> Option<&'static str> {
        let has_a_target =
            |game: &Game| built_in(&game.name).is_some_and(|it| it.names == game.names);
        Some(match () {
            () if self.engine.is_some() => "it was asked for",
            () if self.has_candidates() => "no fuzz target holds a candidate",
            () if !games.iter().all(has_a_target) => "no fuzz target holds just this game",
            () if !self.effort.over.is_empty() => "the fuzz targets take no --over",
            () => return None,
        })
    }

    /// The candidates on the judge's limits, or else every implementation on the full limits.
    fn rounds<'a>(&self, games: &'a [Game]) -> Result<Vec<Box<dyn Target + 'a>>> {
        let mut targets: Vec<Box<dyn Target>> = Vec::new();
        for game in games {
            let mut plan: Plan = self.effort.plan(game)?;
            let candidates = if self.has_candidates() {
                self.game.as_ref().context("name the game first")?;
                self.candidates.load(game, &self.named)?
            } else {
                if self.effort.over.is_empty() {
                    plan.over = game.full_limits;
                }
                game.implementations
                    .iter()
                    .map(|it| Candidate::built_in(it.solver.clone()))
                    .collect()
            };
            for candidate in candidates {
                let arguments = self.candidates.arguments(&[&candidate]);
                let (solver, plan) = (candidate.solver, plan.clone());
                targets.push(Box::new(Rounds { game, solver, arguments, plan }));
            }
        }
        if targets.is_empty() {
            bail!(
                "{} has no implementations of its own to compare; name a candidate",
                games[0].name
            );
        }
        Ok(targets)
    }
}

fn announce(cause: &Cause) {
    warn(&printable(&format!("found: {} ({})", cause.find.cause, cause.regression)));
}

/// Prints the report even if its files could not be written, so that nothing is lost.
pub(super) fn publish(log: &Log, is_a_shard: bool, output: &Output) -> Result<Status> {
    let (run, Shard { index, count }) = (&log.run[..8], log.shard);
    let (path, written);
    if is_a_shard {
        path = output.out.join(format!("{SHARD_FILE}{run}-{index}-of-{count}.json"));
        written = log.write(&path);
    } else {
        path = output.out.join(format!("fuzz-{run}.md"));
        written = campaign::write(log, &path);
    }
    if output.json {
        say(&json::text(&campaign::document(log)))?;
    } else {
        say(&campaign::terminal(log, written.is_ok().then_some(&path)))?;
    }
    written?;
    output.write_junit(&campaign::summaries(log))?;
    Ok(campaign::status(log))
}

pub(super) fn is_shard_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(SHARD_FILE) && name.ends_with(".json")
}
