//! `whowins explain`.

use anyhow::Result;
use serde_json::json;

use super::arguments::{GAME_HELP, Variant};
use super::output::say;
use super::solve::verdict;
use crate::game::text::printable;
use crate::report::{Status, json};

/// Tell the play that decides one case
#[derive(clap::Args)]
#[group(skip)]
#[command(
    after_help = "Examples:\n  whowins explain brick n=13\n  whowins explain towers n=3 m=12"
)]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: String,
    /// A value for each parameter
    #[arg(value_name = "NAME=VALUE")]
    values: Vec<String>,
    #[command(flatten)]
    variant: Variant,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let game = arguments.variant.game(&arguments.game)?;
    let input = game.input(&arguments.values)?;
    let word = verdict(&game, None, &input)?;
    let play = game.explain(&input).map(|play| play.moves);
    if arguments.json {
        let mut document = json::document(&[]);
        document["explanation"] = json!({
            "game": game.name,
            "game_arguments": game.selector,
            "input": json::input(&game, &input),
            "verdict": word,
            "play": play,
        });
        say(&json::text(&document))?;
    } else {
        let why_not = match game.explain {
            Some(_) => "the play is too large to tell",
            None => "this game has no moves to tell: a program gives its verdicts",
        };
        let play = play.map_or(why_not.to_owned(), |moves| moves.join("\n  "));
        say(&printable(&format!(
            "{} · {}   {word}\n\n  {play}\n",
            game.title(),
            game.show_input(&input)
        )))?;
    }
    Ok(Status::Good)
}
