//! `whowins list`.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::arguments::{GAME_HELP, Variant};
use super::output::say;
use crate::game::text::printable;
use crate::game::{Entry, Game};
use crate::report::{Status, json};

/// List the games, with their limits, implementations and specimens
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  whowins list brick")]
pub(super) struct Arguments {
    #[arg(help = GAME_HELP)]
    game: Option<String>,
    #[command(flatten)]
    variant: Variant,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let games = arguments.variant.games(arguments.game.as_deref())?;
    if arguments.json {
        let mut document = json::document(&[]);
        document["games"] = games.iter().map(as_json).collect();
        say(&json::text(&document))?;
    } else {
        say(&printable(&games.iter().map(as_text).collect::<Vec<_>>().join("\n")))?;
    }
    Ok(Status::Good)
}

fn as_text(game: &Game) -> String {
    let mut text = format!(
        "{}   {}\n  verdicts        {}\n  judge's limits  {}\n  full limits     {}\n",
        game.name,
        game.summary,
        game.verdicts.join(", "),
        game.show_domain(&game.judge_limits),
        game.show_domain(&game.full_limits),
    );
    let widest = |width: fn(&Entry) -> usize| game.entries().map(width).max().unwrap_or(0);
    let (names, ideas) =
        (widest(|it| it.solver.name().len()), widest(|it| it.idea.chars().count()));
    for (heading, entries) in
        [("implementations", &game.implementations), ("specimens", &game.specimens)]
    {
        text.extend((!entries.is_empty()).then(|| format!("  {heading}, with their reach\n")));
        for Entry { idea, solver } in entries {
            let (name, reach) = (solver.name(), game.show_domain(&solver.reach()));
            let _ = writeln!(text, "    {name:names$}  {idea:ideas$}  {reach}");
        }
    }
    text
}

fn as_json(game: &Game) -> Value {
    let entry = |Entry { idea, solver }: &Entry| json!({"name": solver.name(), "idea": idea, "reach": json::domain(game, &solver.reach())});
    json!({
        "name": game.name,
        "summary": game.summary,
        "verdicts": game.verdicts,
        "judge_limits": json::domain(game, &game.judge_limits),
        "full_limits": json::domain(game, &game.full_limits),
        "implementations": game.implementations.iter().map(entry).collect::<Value>(),
        "specimens": game.specimens.iter().map(entry).collect::<Value>(),
    })
}
