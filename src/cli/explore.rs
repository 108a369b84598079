//! `whowins explore`.

use anyhow::Result;

use super::arguments::{Effort, GAME_HELP, Variant};
use super::output::{Output, progress_bar, say};
use crate::engine::Plan;
use crate::engine::explore::{explore, widest_claim};
use crate::report::exploration::Explored;
use crate::report::summary::Fact;
use crate::report::{Status, json, terminal};

const EXAMPLES: &str = "\
Examples:
  whowins explore stones --moves 1,4,10
  whowins explore examples/games/nim.toml";

/// Show a game's losing positions, and propose a formula
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: String,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { effort, output, .. } = arguments;
    let game = arguments.variant.game(&arguments.game)?;
    let found = {
        let plan = Plan { progress: progress_bar(&game.name), ..effort.plan(&game)? };
        let claim = if effort.over.is_empty() { widest_claim(&game) } else { plan.over };
        explore(&game, &plan, &claim).map_err(|error| error.in_file(&game.selector[0]))?
    };
    let explored = Explored::new(&game, &found);
    let (mut summary, written) = (explored.summary(), explored.write(&output.out));
    summary
        .facts
        .extend(written.iter().map(|page| Fact::code("picture", &page.display().to_string())));
    say(&if output.json { json::text(&explored.json()) } else { terminal::block(&summary, true) })?;
    written?;
    output.write_junit(std::slice::from_ref(&summary))?;
    Ok(summary.status)
}
