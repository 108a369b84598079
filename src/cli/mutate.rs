//! `whowins mutate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::arguments::{Effort, GAME_HELP, Variant};
use super::candidates::{CANDIDATE_HELP, CandidateFlags};
use super::check;
use super::output::{Output, progress_bar, say};
use crate::engine::mutation::audit::Audit;
use crate::engine::testset::Addition;
use crate::engine::{Plan, mutation};
use crate::formula::Formula;
use crate::game::Game;
use crate::game::files::write_whole;
use crate::report::html::Section;
use crate::report::mutants::{Entry, Mutation, Standing, Tests};
use crate::report::package::{folder, test_files};
use crate::report::summary::Fact;
use crate::report::{Status, html, json, markdown, terminal};

const EXAMPLES: &str = "\
Examples:
  whowins mutate brick closed-form
  whowins mutate stones --formula 'n%7 > 1'";

/// Try every off-by-one of a formula, and see which a judge's tests let through
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: String,
    #[arg(help = CANDIDATE_HELP)]
    candidate: Option<String>,
    /// Audit the tests in this folder: NAME.in and NAME.ans, or inputNN.txt and outputNN.txt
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

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { candidates: flags, output, .. } = arguments;
    let game = arguments.variant.game(&arguments.game)?;
    let plan = arguments.effort.plan(&game)?;
    let candidates = flags.load(&game, arguments.candidate.as_slice())?;
    let [candidate] = &candidates[..] else {
        bail!("mutate takes one formula: a name from `whowins list`, a file or --formula");
    };
    let name = candidate.solver.name();
    let source = candidate.solver.source().with_context(|| {
        format!("{name} is not a formula; in a whole program, name its function with --function")
    })?;
    let formula = Formula::read(source, &game)?;
    let audit =
        arguments.tests.as_ref().map(|tests| Audit::of(&game, &plan.over, tests)).transpose()?;
    let original = check::compare(&game, &[candidate], flags, &plan)?;
    if original.status() != Status::Good {
        // The mutants of a wrong formula would tell nothing.
        return output.publish(&mut [original]);
    }
    let plan = Plan { progress: progress_bar(name), ..plan };
    let mut suspects = mutation::mutants(&game, &formula, "", &plan)?;
    if audit.is_some() {
        suspects.extend(mutation::specimens(&game, &plan)?);
    }
    let entries: Vec<Entry> =
        suspects.into_iter().map(|it| Entry::new(it, audit.as_ref())).collect();
    let stem = format!("{}-mutants", original.stem);
    let tests = audit.map(|audit| {
        let survivors = entries.iter().filter(|entry| entry.standing == Standing::Survived);
        let survivors: Vec<_> = survivors.map(|entry| &entry.suspect).collect();
        let addition = Addition::catching(&game, &plan, &survivors);
        Tests { audit, addition, folder: output.out.join(format!("{stem}-to-add")) }
    });
    drop(plan);
    publish(&game, &Mutation { original, entries, tests }, &stem, output)
}

fn publish(game: &Game, mutation: &Mutation, stem: &str, output: &Output) -> Result<Status> {
    let written = write(game, mutation, &output.out, stem);
    let mut brief = mutation.brief();
    let report = output.out.join(format!("{stem}.md")).display().to_string();
    brief.facts.extend(written.is_ok().then(|| Fact::code("report", &report)));
    say(&if output.json {
        json::text(&mutation.document())
    } else {
        terminal::block(&brief, true)
    })?;
    written?;
    output.write_junit(&[mutation.summary()])?;
    Ok(mutation.status())
}

fn write(game: &Game, mutation: &Mutation, out: &Path, stem: &str) -> Result<()> {
    let path = |extension| out.join(format!("{stem}.{extension}"));
    write_whole(&path("md"), markdown::page(&[mutation.summary()]))?;
    write_whole(
        &path("html"),
        html::page(&[Section { summary: mutation.summary(), picture: None }]),
    )?;
    write_whole(&path("json"), json::text(&mutation.document()))?;
    if let Some(tests) = &mutation.tests {
        let files = tests.addition.files(game).into_iter().flat_map(|test| {
            test_files(game, &test, ["in", "ans"].map(|end| format!("added-{}.{end}", test.name)))
        });
        folder::write(&tests.folder, &files.collect::<Vec<_>>())?;
    }
    Ok(())
}
