//! `whowins tests`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::arguments::{Effort, GAME_HELP, Variant};
use super::candidates::{CANDIDATE_HELP, Candidate, CandidateFlags};
use super::output::{progress_bar, say, warn};
use crate::engine::Plan;
use crate::engine::mutation::{self, Role, Suspect};
use crate::engine::testset::TestSet;
use crate::formula::Formula;
use crate::game::text::excerpt;
use crate::game::{Game, interrupt};
use crate::program::{Options, is_whole};
use crate::report::package::{Format, Package, Program, folder};
use crate::report::{Status, json, terminal};

const EXAMPLES: &str = "\
Examples:
  whowins tests brick --out brick
  whowins tests stones --formula 'n%7 > 2' --format hackerrank --out stones";

/// Write a small test set that fails every wrong solution
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: String,
    #[arg(value_name = "CANDIDATE", help = CANDIDATE_HELP)]
    named: Vec<String>,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value = "legacy", ignore_case = true)]
    format: FormatName,
    /// Print the report as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    candidates: CandidateFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// An ICPC problem package, as problemtools takes it
    Legacy,
    /// An ICPC problem package, as BAPCtools takes it
    #[value(name = "2025-09")]
    Version2025,
    /// input/ and output/ folders
    Hackerrank,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let game = arguments.variant.game(&arguments.game)?;
    let plan = Plan { progress: progress_bar(&game.name), ..arguments.effort.plan(&game)? };
    ensure!(!arguments.out.is_file(), "{}: not a folder", arguments.out.display());
    let candidates = arguments.candidates.load(&game, &arguments.named)?;
    let suspects = suspects(&game, &candidates, &plan)?;
    let (set, limits) = (TestSet::new(&game, &plan, &suspects)?, plan.over);
    drop(plan);
    if interrupt::requested() {
        warn("nothing was written");
        return Ok(Status::Undecided);
    }
    let format = match arguments.format {
        FormatName::Legacy => Format::Legacy,
        FormatName::Version2025 => Format::Version2025,
        FormatName::Hackerrank => Format::HackerRank,
    };
    let options = arguments.candidates.programs.options()?;
    let programs = candidates.iter().filter_map(|it| whole_program(&game, it, &options));
    let programs = &programs.collect::<Vec<_>>();
    let package = Package {
        game: &game,
        folder: &arguments.out,
        limits,
        format,
        set: &set,
        suspects: &suspects,
        programs,
    };
    let (files, mut notes) = package.files();
    let kept = folder::write(&arguments.out, &files)?;
    notes.extend(kept.iter().map(|path| format!("kept your {path}")));
    if suspects.iter().all(|suspect| suspect.witness().is_none()) {
        notes.push("no wrong solution is known; name some, or a right formula to mutate".into());
    }
    say(&match arguments.json {
        true => json::text(&package.document(&notes)),
        false => terminal::block(&package.summary(&notes), true),
    })?;
    Ok(package.status())
}

/// The game's specimens and formulas, the candidates, and the mutants of each right formula.
fn suspects(game: &Game, candidates: &[Candidate], plan: &Plan) -> Result<Vec<Suspect>> {
    let mut suspects = mutation::specimens(game, plan)?;
    let own = game.implementations.iter().map(|entry| &entry.solver);
    let formulas = own.filter(|solver| solver.source().is_some());
    for solver in formulas.chain(candidates.iter().map(|candidate| &candidate.solver)) {
        if suspects.iter().any(|known| known.solver.name() == solver.name()) {
            continue;
        }
        let suspect = Suspect::settle(game, Role::Candidate, solver.clone(), plan)?;
        let source = solver.source().filter(|_| suspect.witness().is_none());
        suspects.push(suspect);
        if let Some(formula) = source.and_then(|source| Formula::read(source, game).ok()) {
            let prefix = format!("{}, ", excerpt(solver.name(), 40));
            suspects.extend(mutation::mutants(game, &formula, &prefix, plan)?);
        }
    }
    Ok(suspects)
}

fn whole_program(game: &Game, candidate: &Candidate, options: &Options) -> Option<Program> {
    let (name, text) = (candidate.solver.name(), candidate.text.clone()?);
    // The name may be `REV:path`.
    let path = Path::new(name.rsplit(':').next()?);
    let file_name = path.file_name()?.to_str()?.to_owned();
    let is_whole = candidate.solver.is_program() && is_whole(game, path, &text, options);
    is_whole.then(|| Program { candidate: name.to_owned(), file_name, text })
}
