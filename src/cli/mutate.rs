//! `whowins mutate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::arguments::{Effort, Variant, game_help};
use super::candidates::{CANDIDATE_HELP, CandidateFlags};
use super::check;
use super::output::{Output, progress_bar, say};
use crate::catalog::Game;
use crate::check::Request;
use crate::model::Budget;
use crate::report::summary::Fact;
use crate::report::{Status, json, terminal, write_pages};
use crate::task::mutate;
use crate::task::mutate::audit::Audit;
use crate::task::mutate::report::{Mutation, Row, Standing, Tests};
use crate::task::testset::Addition;
use crate::task::testset::package::{folder, test_files};

const EXAMPLES: &str = "\
Examples:
  whowins mutate brick closed-form
  whowins mutate stones --formula 'n%7 > 1'";

/// Try every off-by-one of a formula, and see which a judge's tests let through
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct MutateArguments {
    #[arg(help = game_help())]
    game: String,
    #[arg(help = CANDIDATE_HELP)]
    candidate: Option<String>,
    /// Audit the tests in this folder: an ICPC or Polygon package, or pairs such as NAME.in and NAME.ans
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    candidates: CandidateFlags,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &MutateArguments, budget: &Budget) -> Result<Status> {
    let MutateArguments { candidates: flags, output, .. } = arguments;
    let game = arguments.variant.solved_game(&arguments.game, budget)?;
    let request = arguments.effort.request(&game, budget)?;
    if !game.may_be_proved() {
        bail!("mutate needs a game with two verdicts, on integers, rows of numbers or strings");
    }
    let candidates = flags.load(&game, arguments.candidate.as_slice(), budget)?;
    let [named] = &candidates[..] else {
        bail!("mutate takes one formula: a name from `whowins list`, a file or --formula");
    };
    let name = named.candidate.name();
    let formula = named.candidate.formula(&game)?;
    // The rules may give way to a solution early. Without one, they get `--for` on each case.
    let share = if game.oracle.references.solution().is_some() { 20 } else { 1 };
    let audit = arguments
        .tests
        .as_ref()
        .map(|tests| Audit::of(&game, &request.over, tests, &budget.per_case(request.time / share)))
        .transpose()?;
    let original = check::compare(&game, &[named], flags, &request)?;
    if original.status() != Status::Good {
        // The mutants of a wrong formula would tell nothing.
        return output.publish(&mut [original]);
    }
    let request = Request { progress: progress_bar(name), ..request };
    let mut suspects = mutate::mutants(&game, formula, "", &request)?;
    if audit.is_some() {
        suspects.extend(mutate::specimens(&game, &request)?);
    }
    let rows: Vec<Row> =
        suspects.into_iter().map(|it| Row::new(it, audit.as_ref(), budget)).collect();
    let stem = format!("{}-mutants", original.stem);
    let tests = audit.map(|audit| {
        let survivors = rows.iter().filter(|row| row.standing == Standing::Survived);
        let survivors: Vec<_> = survivors.map(|row| &row.suspect).collect();
        let addition = Addition::catching(&game, &request, &survivors);
        // One that was cut short would not kill them all.
        let addition = if budget.is_interrupted() { Addition::default() } else { addition };
        Tests { audit, addition, folder: output.out.join(format!("{stem}-to-add")) }
    });
    drop(request);
    publish(&game, &Mutation { original, rows, tests }, &stem, output, budget)
}

fn publish(
    game: &Game,
    mutation: &Mutation,
    stem: &str,
    output: &Output,
    budget: &Budget,
) -> Result<Status> {
    let written = write(game, mutation, &output.out, stem, budget);
    let mut brief = mutation.brief();
    let report = output.out.join(format!("{stem}.md")).display().to_string();
    if written.is_ok() {
        brief.facts.push(Fact::code("report", &report));
    }
    say(&if output.json {
        json::text(&mutation.document())
    } else {
        terminal::block(&brief, true)
    })?;
    written?;
    output.write_junit(&[mutation.summary()])?;
    Ok(mutation.status())
}

fn write(game: &Game, mutation: &Mutation, out: &Path, stem: &str, budget: &Budget) -> Result<()> {
    write_pages(&[mutation.summary()], &mutation.document(), out, stem)?;
    if let Some(tests) = &mutation.tests
        && !budget.is_interrupted()
    {
        let files = tests.addition.files(game).into_iter().flat_map(|test| {
            test_files(game, &test, ["in", "ans"].map(|end| format!("added-{}.{end}", test.name)))
        });
        // The report names these few files, so Ctrl-C comes too late for them.
        folder::write(&tests.folder, &files.collect::<Vec<_>>(), &Budget::unlimited())?;
    }
    Ok(())
}
