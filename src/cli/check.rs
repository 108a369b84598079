//! `whowins check`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::arguments::{Effort, GAME_HELP, Method, Variant};
use super::candidates::{CANDIDATE_HELP, Candidate, CandidateFlags};
use super::output::{Output, progress_bar};
use super::{merge, slurm};
use crate::engine::{self, Plan, self_check};
use crate::formula::Formula;
use crate::game::files::write_whole;
use crate::game::{Game, Solver};
use crate::report::summary::Summary;
use crate::report::{self, Checked, Status, terminal};

const EXAMPLES: &str = "\
Examples:
  whowins check towers --formula '(n%2==0 || m==1) ? 2 : 1' --require proved
  whowins check brick closed-form --over n=1..10^18";

/// Check candidates, or with none, a game's own implementations and specimens
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: Option<String>,
    #[arg(value_name = "CANDIDATE", help = CANDIDATE_HELP)]
    named: Vec<String>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    method: Method,
    /// Stop at the smallest wrong input
    #[arg(long, conflicts_with_all = ["shard", "slurm"])]
    first: bool,
    /// Write the claim that the formula is right as SMT-LIB, for another solver to confirm
    #[arg(long, value_name = "FILE")]
    emit_smt: Option<PathBuf>,
    #[command(flatten)]
    candidates: CandidateFlags,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { named, candidates: flags, output, .. } = arguments;
    if named.is_empty() && flags.formula.is_empty() && flags.command.is_empty() {
        return check_games(arguments);
    }
    let game = arguments.variant.game(arguments.game.as_ref().context("name the game first")?)?;
    let plan = arguments.plan(&game)?;
    let candidates = flags.load(&game, named)?;
    if let Some(path) = &arguments.emit_smt {
        emit_smt(&game, &candidates, &plan, path)?;
    }
    if let Some(shards) = arguments.method.sharing.slurm {
        return slurm::run(shards, output);
    }
    let check = |candidate| compare(&game, &[candidate], flags, &plan);
    let mut results = candidates.iter().map(check).collect::<Result<Vec<_>>>()?;
    match plan.shard {
        Some(_) => merge::leave_shard(&game, &candidates, &plan, results, output),
        None => output.publish(&mut results),
    }
}

impl Arguments {
    fn plan(&self, game: &Game) -> Result<Plan> {
        Ok(Plan { first: self.first, ..self.method.plan(&self.effort, game, &self.output)? })
    }
}

/// One candidate, or the two of a `diff`.
pub(super) fn compare(
    game: &Game,
    candidates: &[&Candidate],
    flags: &CandidateFlags,
    plan: &Plan,
) -> Result<Checked> {
    let solvers: Vec<&dyn Solver> = candidates.iter().map(|it| &*it.solver as _).collect();
    let plan = Plan { progress: progress_bar(solvers[0].name()), ..plan.clone() };
    let outcome = engine::check(game, &solvers, &plan)?;
    if let Some(fault) = outcome.findings.reference_fault.as_ref().filter(|_| game.is_from_file()) {
        bail!("{}: {fault}", game.selector[0]);
    }
    let subjects = outcome.candidates.iter().cloned().chain(flags.programs.build_words());
    Ok(Checked {
        stem: report::stem(game, &Vec::from_iter(subjects), &outcome),
        arguments: Some(flags.arguments(candidates)),
        texts: candidates.iter().map(|candidate| candidate.text.clone()).collect(),
        ..Checked::new(game, outcome)
    })
}

fn emit_smt(game: &Game, candidates: &[Candidate], plan: &Plan, path: &Path) -> Result<()> {
    let [Candidate { solver, .. }] = candidates else { bail!("--emit-smt takes one candidate") };
    let source = solver.source().with_context(|| format!("{} is not a formula", solver.name()))?;
    let regions =
        game.regions.as_ref().context("the game has no known regions of constant verdict")?;
    Ok(write_whole(path, Formula::read(source, game)?.smt(game, regions, &plan.over)?)?)
}

/// Every implementation must agree, and every specimen be caught.
fn check_games(arguments: &Arguments) -> Result<Status> {
    let (output, sharing) = (&arguments.output, &arguments.method.sharing);
    if sharing.shard.is_some() || sharing.slurm.is_some() || arguments.emit_smt.is_some() {
        bail!("--shard, --slurm and --emit-smt need a candidate");
    }
    let games = arguments.variant.games(arguments.game.as_deref())?;
    let plans = games.iter().map(|game| arguments.plan(game)).collect::<Result<Vec<_>>>()?;
    let (mut results, mut blocks, mut written) = (Vec::new(), Vec::new(), Ok(()));
    for (game, plan) in games.iter().zip(&plans) {
        let mut own = check_game(game, &arguments.candidates, plan)?;
        let stem = report::stem(game, &[], &own[0].outcome);
        written = written.and(report::write(&mut own, &output.out, &stem));
        blocks.push(terminal::table(&own.iter().map(Summary::of).collect::<Vec<_>>(), true));
        results.extend(own);
    }
    let troubled = results.iter().filter(|checked| checked.status() != Status::Good);
    blocks.extend(troubled.map(|checked| terminal::render(checked, true)));
    blocks.push(closing_line(&results, written.is_ok().then_some(&output.out)));
    output.finish(&results, &blocks.join("\n"), written.map_err(Into::into))
}

fn check_game(game: &Game, flags: &CandidateFlags, plan: &Plan) -> Result<Vec<Checked>> {
    if game.implementations.is_empty() {
        bail!("{} has no implementations of its own to compare; name a candidate", game.name);
    }
    let implementations = game.implementations.iter().map(|entry| {
        // Each is held to what it claims to reach, and only a formula can be held to a proof.
        let reached = plan.over.intersect(&entry.solver.reach());
        let is_provable = entry.solver.source().is_some();
        let engine = plan.engine.filter(|&engine| is_provable || engine != engine::Engine::Prove);
        let over = reached.filter(|_| plan.require.is_some()).unwrap_or(plan.over);
        compare(
            game,
            &[&Candidate::built_in(entry.solver.clone())],
            flags,
            &Plan { over, engine, ..plan.clone() },
        )
    });
    let specimens = game.specimens.iter().map(|entry| {
        let name = entry.solver.name();
        let plan = Plan { progress: progress_bar(name), ..plan.clone() };
        let checked = Checked::new(game, self_check::hunt(game, &*entry.solver, &plan)?);
        Ok(Checked { is_hunted: true, arguments: Some(vec![name.to_owned()]), ..checked })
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
