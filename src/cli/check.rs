//! `whowins check`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::arguments::{Effort, EngineFlags, Variant, game_help, require_a_current_build};
use super::candidates::{CANDIDATE_HELP, CandidateFlags, Named};
use super::output::{Output, progress_bar};
use super::output_file::OutputFile;
use super::{duel, merge, slurm};
use crate::catalog::Game;
use crate::check::{Engine, Request, check};
use crate::judge::Candidate;
use crate::model::Budget;
use crate::problem::Origin;
use crate::report::summary::Summary;
use crate::report::{self, Checked, Status, terminal};
use crate::support::files::digest;
use crate::task::self_check;

const EXAMPLES: &str = "\
Examples:
  whowins check towers --formula '(n%2==0 || m==1) ? 2 : 1' --require proved
  whowins check brick closed-form --over n=1..10^18";

/// Check candidates, or with none, a game's own implementations and specimens
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct CheckArguments {
    #[arg(help = game_help())]
    game: Option<String>,
    #[arg(value_name = "CANDIDATE", help = CANDIDATE_HELP)]
    named: Vec<String>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    method: EngineFlags,
    /// Stop at the smallest wrong input
    #[arg(long, conflicts_with_all = ["shard", "slurm"])]
    first: bool,
    /// Write the claim that the formula is right as SMT-LIB, for another solver to confirm
    #[arg(long, value_name = "FILE")]
    emit_smt: Option<OutputFile>,
    #[command(flatten)]
    candidates: CandidateFlags,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &CheckArguments, budget: &Budget) -> Result<Status> {
    let CheckArguments { named, candidates: flags, output, .. } = arguments;
    if named.is_empty() && !flags.name_any() {
        return check_games(arguments, budget);
    }
    let game =
        arguments.variant.game(arguments.game.as_ref().context("name the game first")?, budget)?;
    let request = arguments.request(&game, budget)?;
    let candidates = flags.load(&game, named, budget)?;
    if let Some(file) = &arguments.emit_smt {
        emit_smt(&game, &candidates, &request, file)?;
    }
    if let Some(shards) = arguments.method.sharing.slurm {
        return slurm::run(shards, candidates.len(), &arguments.effort, output, budget);
    }
    let check = |candidate| compare(&game, &[candidate], flags, &request);
    let mut results = candidates.iter().map(check).collect::<Result<Vec<_>>>()?;
    match request.shard {
        Some(_) => merge::leave_shard(&game, &candidates, &request, results, output),
        None => {
            duel::hold_against_each_other(&mut results, &request, |places, request| {
                let chosen = Vec::from_iter(places.iter().map(|&at| &candidates[at]));
                compare(&game, &chosen, flags, request)
            })?;
            output.publish(&mut results)
        }
    }
}

impl CheckArguments {
    fn request(&self, game: &Game, budget: &Budget) -> Result<Request> {
        Ok(Request {
            first: self.first,
            ..self.method.request(&self.effort, game, &self.output, budget)?
        })
    }
}

/// One candidate, or the two of a `diff`.
pub(super) fn compare(
    game: &Game,
    candidates: &[&Named],
    flags: &CandidateFlags,
    request: &Request,
) -> Result<Checked> {
    let solvers: Vec<&Candidate<'_>> = candidates.iter().map(|it| &it.candidate).collect();
    let request = Request { progress: progress_bar(solvers[0].name()), ..request.clone() };
    let started = Instant::now();
    let outcome = check(game, &solvers, &request)?;
    if let Some(fault) = &outcome.findings.reference_fault
        && game.origin == Origin::File
    {
        bail!("{}: {fault}", game.selector[0]);
    }
    // A replay must not overwrite, or remove, the file that it was given.
    let replayed = request
        .file
        .as_ref()
        .map(|(path, _)| format!("again-{}", &digest([path.as_os_str().as_encoded_bytes()])[..6]));
    let subjects =
        outcome.candidates.iter().cloned().chain(flags.programs.build_words()).chain(replayed);
    Ok(Checked {
        stem: report::stem(game, &Vec::from_iter(subjects), &outcome.asked),
        took: started.elapsed(),
        arguments: Some(flags.arguments(candidates)),
        texts: candidates
            .iter()
            .map(|it| it.candidate.text.as_deref().map(str::to_owned))
            .collect(),
        ..Checked::new(game, outcome)
    })
}

fn emit_smt(game: &Game, candidates: &[Named], request: &Request, file: &OutputFile) -> Result<()> {
    let [Named { candidate, .. }] = candidates else { bail!("--emit-smt takes one candidate") };
    if game.has_lists() {
        bail!("--emit-smt takes games of integers");
    }
    if let Some(induction) = game.oracle.induction.as_deref() {
        let claim =
            induction.smt(candidate.formula(game)?.ssa(), game, &request.over, &request.budget)?;
        return Ok(file.write(&claim)?);
    }
    let regions = game
        .oracle
        .regions
        .as_ref()
        .context("the game has no known regions of constant verdict")?;
    Ok(file.write(&candidate.formula(game)?.smt(game, regions, &request.over)?)?)
}

/// Every implementation must agree, and every specimen be caught.
fn check_games(arguments: &CheckArguments, budget: &Budget) -> Result<Status> {
    let (output, sharing) = (&arguments.output, &arguments.method.sharing);
    if sharing.shard.is_some()
        || sharing.slurm.is_some()
        || arguments.emit_smt.is_some()
        || arguments.method.input.is_some()
    {
        bail!("--shard, --slurm, --input and --emit-smt need a candidate");
    }
    let games = arguments.variant.games(arguments.game.as_deref(), budget)?;
    require_a_current_build(&games)?;
    let requests =
        games.iter().map(|game| arguments.request(game, budget)).collect::<Result<Vec<_>>>()?;
    let (mut results, mut blocks, mut written) = (Vec::new(), Vec::new(), Ok(()));
    for (game, request) in games.iter().zip(&requests) {
        let mut own = check_game(game, &arguments.candidates, request)?;
        let stem = report::stem(game, &[], &own[0].outcome.asked);
        written = written.and(report::write(&mut own, &output.out, &stem));
        blocks.push(terminal::table(&own.iter().map(Summary::of).collect::<Vec<_>>(), true));
        results.extend(own);
    }
    let troubled = results.iter().filter(|checked| checked.status() != Status::Good);
    blocks.extend(troubled.map(|checked| terminal::render(checked, true)));
    blocks.push(closing_line(&results, written.is_ok().then_some(&output.out)));
    output.finish(&results, &blocks.join("\n"), written.map_err(Into::into))
}

fn check_game(game: &Game, flags: &CandidateFlags, request: &Request) -> Result<Vec<Checked>> {
    if game.implementations.is_empty() {
        bail!("{} has no implementations of its own to compare; name a candidate", game.name);
    }
    let implementations = game.implementations.iter().map(|entry| {
        // Each is held to what it claims to reach, and only a formula can be held to a proof.
        let reached = request.over.intersect(&entry.candidate.reach());
        let is_provable = entry.candidate.source().is_some();
        let engine = request.engine.filter(|&engine| is_provable || engine != Engine::Prove);
        let over = match reached {
            Some(reached) if request.require.is_some() => reached,
            _ => request.over,
        };
        compare(
            game,
            &[&Named::built_in(game, entry, &request.budget)?],
            flags,
            &Request { over, engine, ..request.clone() },
        )
    });
    let specimens = game.specimens.iter().map(|entry| {
        let name = entry.candidate.name();
        let request = Request { progress: progress_bar(name), ..request.clone() };
        let (specimen, started) =
            (Named::built_in(game, entry, &request.budget)?.candidate, Instant::now());
        let checked = Checked::new(game, self_check::hunt(game, &specimen, &request)?);
        Ok(Checked {
            is_hunted: true,
            took: started.elapsed(),
            arguments: Some(vec![name.to_owned()]),
            ..checked
        })
    });
    implementations.chain(specimens).collect()
}

fn closing_line(results: &[Checked], folder: Option<&PathBuf>) -> String {
    let score = |is_hunted: bool| {
        let group = || results.iter().filter(move |checked| checked.is_hunted == is_hunted);
        format!(
            "{} of {}",
            group().filter(|checked| checked.status() == Status::Good).count(),
            group().count()
        )
    };
    let reports = folder
        .map(|folder| format!(" Reports are in {}", folder.join("").display()))
        .unwrap_or_default();
    format!("{} implementations agree; {} specimens caught.{reports}\n", score(false), score(true))
}
