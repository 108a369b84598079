//! `whowins tests`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::arguments::{Effort, Variant, game_help};
use super::candidates::{CANDIDATE_HELP, CandidateFlags, Named, by_name};
use super::output::{progress_bar, say, warn};
use crate::catalog::{Game, Implementation};
use crate::check::Request;
use crate::model::{Budget, Solution};
use crate::program::Options;
use crate::report::{Status, json, terminal};
use crate::support::text::excerpt;
use crate::task::mutate::{self, Fate, Role, Suspect};
use crate::task::testset::package::{Format, Package, Submission, folder};
use crate::task::testset::{Demands, OwnInput, TestSet};

const EXAMPLES: &str = "\
Examples:
  whowins tests brick --out brick
  whowins tests stones --formula 'n%7 > 2' --format hackerrank --out stones";

/// Write a small test set that fails every wrong solution
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct TestsetArguments {
    #[arg(help = game_help())]
    game: String,
    #[arg(value_name = "CANDIDATE", help = CANDIDATE_HELP)]
    named: Vec<String>,
    /// A solution that must fail; if no case kills it, that is exit 1
    #[arg(long, value_name = "FILE")]
    wrong: Vec<String>,
    /// An input file of your own, which is validated, answered and added to the secret files
    #[arg(long, value_name = "FILE")]
    include: Vec<PathBuf>,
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

pub(super) fn run(arguments: &TestsetArguments, budget: &Budget) -> Result<Status> {
    let game = arguments.variant.solved_game(&arguments.game, budget)?;
    let request =
        Request { progress: progress_bar(&game.name), ..arguments.effort.request(&game, budget)? };
    ensure!(!arguments.out.is_file(), "{}: not a folder", arguments.out.display());
    let inputs = arguments.include.iter().map(|path| OwnInput::read(&game, path, &request));
    let inputs = inputs.collect::<Result<_, _>>()?;
    let options = arguments.candidates.programs.options()?;
    // A pattern such as `*.cpp` names the wrong ones too.
    let mut named = arguments.named.clone();
    named.retain(|word| arguments.wrong.iter().all(|wrong| !is_the_same_file(word, wrong)));
    let mut candidates = arguments.candidates.load(&game, &named, budget)?;
    let mut wrong = Vec::new();
    for word in &arguments.wrong {
        let named = by_name(&game, word, &options, budget)?;
        wrong.push(named.candidate.name().to_owned());
        candidates.push(named);
    }
    // A package needs an accepted submission, and the game's own solution is one.
    let is_unnamed = |own: &&Solution| {
        !candidates
            .iter()
            .any(|it| it.candidate.text.as_deref().is_some_and(|text| own.is_written_as(text)))
    };
    if let Some(own) = game.oracle.references.solution().filter(is_unnamed) {
        let path = own.path.display().to_string();
        candidates.push(by_name(&game, &path, &Options::default(), budget)?);
    }
    let suspects = suspects(&game, &candidates, &wrong, &request)?;
    if budget.is_interrupted() {
        return Ok(nothing_was_written());
    }
    let must_fail = |&at: &usize| wrong.iter().any(|name| name == suspects[at].candidate.name());
    let demands = Demands { inputs, must_fail: (0..suspects.len()).filter(must_fail).collect() };
    let (set, limits, time) =
        (TestSet::new(&game, &request, &suspects, demands)?, request.over, request.time);
    drop(request);
    game.oracle.refuse_a_hang(&limits).map_err(|error| error.in_file(&game.selector[0]))?;
    let format = match arguments.format {
        FormatName::Legacy => Format::Legacy,
        FormatName::Version2025 => Format::Version2025,
        FormatName::Hackerrank => Format::HackerRank,
    };
    let programs = &Vec::from_iter(candidates.iter().filter_map(whole_program));
    let mut package = Package {
        game: &game,
        folder: &arguments.out,
        limits,
        format,
        options: &options,
        time,
        set: &set,
        suspects: &suspects,
        programs,
        let_through: Vec::new(),
    };
    let (files, mut notes) = package.files(budget)?;
    if budget.is_interrupted() {
        return Ok(nothing_was_written());
    }
    let kept = folder::write(&arguments.out, &files, budget)?;
    notes.extend(kept.iter().map(|path| format!("kept your {path}")));
    let may_be_right = |(at, it): (_, &Suspect)| it.witness().is_none() && !set.catches(at);
    if wrong.is_empty() && suspects.iter().enumerate().all(may_be_right) {
        notes.push("no wrong solution is known; name some, or a right formula to mutate".into());
    }
    say(&if arguments.json {
        json::text(&package.document(&notes))
    } else {
        terminal::block(&package.summary(&notes), true)
    })?;
    Ok(package.status())
}

fn is_the_same_file(one: &str, other: &str) -> bool {
    let real = |path: &str| Path::new(path).canonicalize().ok();
    real(one).is_some_and(|path| Some(path) == real(other))
}

fn nothing_was_written() -> Status {
    warn("nothing was written");
    Status::Undecided
}

/// The game's specimens and formulas, the candidates, and the mutants of each right formula
/// that is not said to be `wrong`.
fn suspects(
    game: &Game,
    candidates: &[Named],
    wrong: &[String],
    request: &Request,
) -> Result<Vec<Suspect>> {
    let mut suspects = mutate::specimens(game, request)?;
    // A built-in of short reach plays the game out, and its mutants may never end.
    let plays =
        |it: &Implementation| it.file.is_some() && !it.candidate.reach().covers(&game.full_limits);
    let own = game.implementations.iter().filter(|it| !plays(it)).map(|it| &it.candidate);
    let formulas = own.filter(|solver| solver.source().is_some());
    for solver in formulas.chain(candidates.iter().map(|named| &named.candidate)) {
        if suspects.iter().any(|known| known.candidate.name() == solver.name()) {
            continue;
        }
        let suspect = Suspect::settle(game, Role::Candidate, solver.clone(), request)?;
        let agrees = matches!(suspect.fate, Fate::Right(_) | Fate::Sampled);
        let is_trusted = agrees && wrong.iter().all(|name| name != solver.name());
        let formula = if is_trusted { solver.formula(game).ok() } else { None };
        suspects.push(suspect);
        if let Some(formula) = formula.filter(|it| it.parts() <= mutate::MAX_PARTS) {
            let prefix = format!("{}, ", excerpt(solver.name(), 40));
            suspects.extend(mutate::mutants(game, formula, &prefix, request)?);
        }
    }
    Ok(suspects)
}

fn whole_program(named: &Named) -> Option<Submission> {
    let (name, text) = (named.candidate.name(), named.candidate.text.as_deref()?.to_owned());
    // The name may be `REV:path`.
    let path = Path::new(name.rsplit(':').next()?);
    let file_name = path.file_name()?.to_str()?.to_owned();
    let is_whole = named.candidate.is_program() && named.candidate.function().is_none();
    is_whole.then(|| Submission { candidate: name.to_owned(), file_name, text })
}
