//! `whowins fuzz`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::arguments::{Effort, Sharing, Variant, game_help, require_a_current_build};
use super::candidates::{CANDIDATE_HELP, CandidateFlags, Named};
use super::output::{Output, progress_bar, warn};
use super::slurm;
use crate::catalog::Game;
use crate::check::Request;
use crate::check::corpus::CorpusFile;
use crate::games;
use crate::judge::Shard;
use crate::model::Budget;
use crate::report::{self, Status};
use crate::support::text::printable;
use crate::task::checkout;
use crate::task::checkout::Checkout;
use crate::task::fuzz::campaign::{Campaign, Target};
use crate::task::fuzz::cargo_fuzz;
use crate::task::fuzz::log::{Cause, Driver};
use crate::task::fuzz::rounds::ProptestTarget;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
const EXAMPLES: &str = "\
Examples:
  whowins fuzz --for 8h
  whowins fuzz brick double-sqrt --over full --for 1m";

/// Fuzz the games and the parsers, or a candidate, and report each cause of failure once
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |it| it.help("The time for the whole run, such as 30s or 8h [default: 1m]")))]
#[command(mut_arg("seed", |it| it.help("The seed of random choices [default: a new one each time]")))]
pub(super) struct FuzzArguments {
    #[arg(help = game_help())]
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

pub(super) fn run(arguments: &FuzzArguments, budget: &Budget) -> Result<Status> {
    let FuzzArguments { effort, sharing, output, .. } = arguments;
    let games = arguments.variant.games(arguments.game.as_deref(), budget)?;
    let checkout = Checkout::here();
    let (driver, targets, why) = match (arguments.against_libfuzzer(&games), &checkout) {
        (None, Some(checkout)) => {
            let of_the_game = arguments.game.as_ref().map(|_| vec![games[0].name.clone()]);
            let wanted = of_the_game.as_ref().unwrap_or(&arguments.target);
            (Driver::LibFuzzer, cargo_fuzz::build(checkout, wanted)?, None)
        }
        _ if !arguments.target.is_empty() => bail!("--target needs a checkout of whowins"),
        (why, _) => {
            let why =
                why.unwrap_or("this is not a checkout of whowins, which has the fuzz targets");
            (
                Driver::Proptest,
                arguments.rounds(&games, budget)?,
                Some(format!("proptest was used: {why}")),
            )
        }
    };
    if let Some(shards) = sharing.slurm {
        return slurm::run(shards, 1, effort, output, budget);
    }
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let (mut log, checkpoint) = Campaign {
        driver,
        targets,
        time: effort.time.unwrap_or(DEFAULT_TIME),
        budget: budget.clone(),
        jobs: effort.jobs.map_or_else(cores, usize::from),
        seed: effort.seed,
        commit: checkout::commit(Path::new(".")),
        shard: sharing.shard.unwrap_or(Shard::WHOLE),
        root: match checkout {
            Some(checkout) if driver == Driver::LibFuzzer => checkout.root,
            _ => Default::default(),
        },
        checkpoints: output.out.join(".state"),
        progress: &*progress_bar("fuzz"),
        announce: &announce,
    }
    .run();
    log.notes.extend(why);
    let status = output.publish_campaign(&log, sharing.shard.is_some())?;
    if let Some(spent) = checkpoint
        && log.is_finished
    {
        spent.remove();
    }
    Ok(status)
}

impl FuzzArguments {
    fn has_candidates(&self) -> bool {
        !self.named.is_empty() || self.candidates.name_any()
    }

    /// Why the cargo-fuzz targets cannot do what was asked.
    fn against_libfuzzer(&self, games: &[Game]) -> Option<&'static str> {
        let has_a_target = |game: &Game| games::all().iter().any(|it| it.names == game.names);
        let reasons = [
            (self.engine.is_some(), "it was asked for"),
            (self.has_candidates(), "no fuzz target holds a candidate"),
            (!games.iter().all(has_a_target), "no fuzz target holds just this game"),
            (!self.effort.over.is_empty(), "the fuzz targets take no --over"),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// The candidates on the judge's limits, or else every implementation on the full limits.
    fn rounds<'a>(&self, games: &'a [Game], budget: &Budget) -> Result<Vec<Box<dyn Target + 'a>>> {
        let mut targets: Vec<Box<dyn Target>> = Vec::new();
        for game in games {
            let mut request: Request = self.effort.request(game, budget)?;
            let candidates = if self.has_candidates() {
                self.game.as_ref().context("name the game first")?;
                self.candidates.load(game, &self.named, budget)?
            } else {
                if self.effort.over.is_empty() {
                    request.over = game.full_limits;
                }
                require_a_current_build(games)?;
                let listed = game.implementations.iter();
                listed.map(|it| Named::built_in(game, it, budget)).collect::<Result<_>>()?
            };
            for named in candidates {
                let arguments = self.candidates.arguments(&[&named]);
                let (candidate, request) = (named.candidate, request.clone());
                let stem = report::stem(game, &[candidate.name().to_owned()], &request.over);
                let corpus =
                    CorpusFile::open(&self.output.out.join(format!("corpus/{stem}.json")))?;
                targets.push(Box::new(ProptestTarget {
                    game,
                    candidate,
                    arguments,
                    request,
                    corpus,
                }));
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
