//! `whowins diff`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::ArgMatches;

use super::arguments::{Effort, EngineFlags, Variant, game_help, require_a_current_build};
use super::candidates::{CANDIDATE_HELP, CandidateFlags, Named};
use super::output::Output;
use super::{check, merge, slurm};
use crate::catalog::{Game, Implementation};
use crate::check::Request;
use crate::model::{Budget, Topic};
use crate::report::{Checked, Status};
use crate::support::text::printable;
use crate::task::checkout::{Checkout, Versions, load_module};

const EXAMPLES: &str = "\
With no candidates, in a checkout of whowins: every implementation that has been edited.
A --formula or --command may stand for OLD or NEW. The one that is typed first is OLD.

Examples:
  whowins diff
  whowins diff brick zero-remainder closed-form
  whowins diff stones --formula 'n%7 >= 1' --formula 'n%7 > 1'";

/// An implementation reaches far more cases than a judge asks for.
const TIME_FOR_AN_EDIT: Duration = Duration::from_secs(30);

/// Show which inputs a change fixed, broke and left wrong
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct DiffArguments {
    #[arg(help = game_help())]
    game: Option<String>,
    #[arg(help = CANDIDATE_HELP)]
    old: Option<String>,
    /// The same, after the change
    new: Option<String>,
    /// With no candidates: the git revision to compare with [default: HEAD]
    #[arg(long, value_name = "REV", conflicts_with_all = ["old", "formula", "command", "shard", "slurm"])]
    since: Option<String>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    method: EngineFlags,
    #[command(flatten)]
    candidates: CandidateFlags,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(
    arguments: &DiffArguments,
    typed: &ArgMatches,
    budget: &Budget,
) -> Result<Status> {
    let DiffArguments { candidates: flags, method, output, .. } = arguments;
    if arguments.old.is_none() && !flags.name_any() {
        return diff_the_checkout(arguments, budget);
    }
    let game =
        arguments.variant.game(arguments.game.as_ref().context("name the game first")?, budget)?;
    let request = method.request(&arguments.effort, &game, output, budget)?;
    let named: Vec<String> = arguments.old.iter().chain(&arguments.new).cloned().collect();
    let mut candidates = flags.load(&game, &named, budget)?;
    let places = ["old", "new", "formula", "command"].map(|kind| typed.indices_of(kind));
    if !places.into_iter().flatten().flatten().is_sorted() {
        candidates.reverse();
    }
    let [old, new] = &candidates[..] else {
        bail!("diff takes two candidates, OLD and NEW, not {}", candidates.len());
    };
    if let Some(shards) = method.sharing.slurm {
        return slurm::run(shards, 1, &arguments.effort, output, budget);
    }
    let checked = check::compare(&game, &[old, new], flags, &request)?;
    match request.shard {
        Some(_) => merge::leave_shard(&game, &candidates, &request, vec![checked], output),
        None => output.publish(&mut [checked]),
    }
}

fn diff_the_checkout(arguments: &DiffArguments, budget: &Budget) -> Result<Status> {
    let (output, sharing) = (&arguments.output, &arguments.method.sharing);
    let checkout = Checkout::here().context(
        "outside a checkout of whowins, diff takes a game and two candidates, OLD and NEW",
    )?;
    if sharing.shard.is_some() || sharing.slurm.is_some() {
        bail!("--shard and --slurm need a game and two candidates");
    }
    let games = arguments.variant.games(arguments.game.as_deref(), budget)?;
    require_a_current_build(&games)?;
    let (since, mut results) = (arguments.since.as_deref().unwrap_or("HEAD"), Vec::new());
    for game in &games {
        if game.implementations.iter().all(|listed| listed.file.is_none()) {
            bail!("{} has no files in the checkout; name two candidates, OLD and NEW", game.name);
        }
        for (listed, edit) in checkout.edits(game, since)? {
            match diff_an_edit(arguments, game, listed, edit, since, budget) {
                Ok(checked) => results.push(checked),
                // The edits that were compared before Ctrl-C keep their reports.
                Err(_) if budget.is_interrupted() && !results.is_empty() => {
                    return Ok(output.publish(&mut results)?.max(Status::Undecided));
                }
                Err(error) => return Err(error),
            }
        }
    }
    if results.is_empty() {
        output.finish(
            &[],
            &format!("No implementation differs from {}.\n", printable(since)),
            Ok(()),
        )?;
        return Ok(Status::Good);
    }
    output.publish(&mut results)
}

/// A file with no older version that builds is checked by itself.
fn diff_an_edit(
    arguments: &DiffArguments,
    game: &Game,
    listed: &Implementation,
    Versions { path, old, new }: Versions,
    since: &str,
    budget: &Budget,
) -> Result<Checked> {
    let DiffArguments { effort, candidates: flags, method, output, .. } = arguments;
    let asked = method.request(effort, game, output, budget)?;
    let request = Request {
        over: if effort.over.is_empty() { listed.candidate.reach() } else { asked.over },
        time: effort.time.unwrap_or(TIME_FOR_AN_EDIT),
        ..asked
    };
    let options = flags.programs.options()?;
    let load = |name: String, text: String| -> Result<Named> {
        let candidate = load_module(game, &name, Path::new(&path), &text, &options, budget)?;
        Ok(Named { candidate, arguments: vec![name] })
    };
    let new = load(path.clone(), new)?;
    let note = match old.map(|old| load(format!("{since}:{path}"), old)) {
        Some(Ok(old)) => return check::compare(game, &[&old, &new], flags, &request),
        Some(Err(_)) => format!("its version at {since} does not build, so it was checked alone"),
        None => format!("it is new since {since}, so it was checked alone"),
    };
    let mut checked = check::compare(game, &[&new], flags, &request)?;
    checked.outcome.notes.push(Topic::Scope.note(note));
    Ok(checked)
}
