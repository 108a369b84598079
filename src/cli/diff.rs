//! `whowins diff`.

use anyhow::{Result, bail};
use clap::ArgMatches;

use super::arguments::{Effort, GAME_HELP, Method, Variant};
use super::candidates::{CANDIDATE_HELP, CandidateFlags};
use super::output::Output;
use super::{check, merge, slurm};
use crate::report::Status;

const EXAMPLES: &str = "\
A --formula or --command may stand for either. The one that is typed first is OLD.

Examples:
  whowins diff brick zero-remainder closed-form
  whowins diff stones --formula 'n%7 >= 1' --formula 'n%7 > 1'";

/// Show which inputs a change fixed, broke and left wrong
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: String,
    #[arg(help = CANDIDATE_HELP)]
    old: Option<String>,
    /// The same, after the change
    new: Option<String>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    candidates: CandidateFlags,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &Arguments, typed: &ArgMatches) -> Result<Status> {
    let Arguments { candidates: flags, method, output, .. } = arguments;
    let game = arguments.variant.game(&arguments.game)?;
    let plan = method.plan(&arguments.effort, &game, output)?;
    let named: Vec<String> = arguments.old.iter().chain(&arguments.new).cloned().collect();
    let mut candidates = flags.load(&game, &named)?;
    let places = ["old", "new", "formula", "command"].map(|kind| typed.indices_of(kind));
    if !places.into_iter().flatten().flatten().is_sorted() {
        candidates.reverse();
    }
    let [old, new] = &candidates[..] else {
        bail!("diff takes two candidates, OLD and NEW, not {}", candidates.len());
    };
    if let Some(shards) = method.sharing.slurm {
        return slurm::run(shards, output);
    }
    let checked = check::compare(&game, &[old, new], flags, &plan)?;
    match plan.shard {
        Some(_) => merge::leave_shard(&game, &candidates, &plan, vec![checked], output),
        None => output.publish(&mut [checked]),
    }
}
