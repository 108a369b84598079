//! `whowins list`.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::arguments::{Variant, game_help};
use super::output::say;
use crate::catalog::{Game, Implementation};
use crate::model::{Budget, ValueKind};
use crate::report::{Status, json};
use crate::support::text::printable;

/// List the games, with their limits, implementations and specimens
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  whowins list brick")]
pub(super) struct ListArguments {
    #[arg(help = game_help())]
    game: Option<String>,
    #[command(flatten)]
    variant: Variant,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &ListArguments, budget: &Budget) -> Result<Status> {
    let games = arguments.variant.games(arguments.game.as_deref(), budget)?;
    if arguments.json {
        let mut document = json::document(&[]);
        document["games"] = games.iter().map(as_json).collect();
        say(&json::text(&document))?;
    } else {
        say(&printable(&games.iter().map(as_text).collect::<Vec<_>>().join("\n")))?;
    }
    Ok(Status::Good)
}

fn answers(game: &Game) -> Vec<&str> {
    match game.verdicts.values {
        Some(ValueKind::Number) => vec!["a number"],
        Some(ValueKind::Text) => vec!["a line of text"],
        None => game.verdicts.verdicts().into_iter().map(|(_, word)| word).collect(),
    }
}

fn as_text(game: &Game) -> String {
    let mut text = format!(
        "{}   {}\n  verdicts        {}\n  judge's limits  {}\n  full limits     {}\n",
        game.name,
        game.summary,
        answers(game).join(", "),
        game.show_domain(&game.judge_limits),
        game.show_domain(&game.full_limits),
    );
    let widest = |width: fn(&Implementation) -> usize| game.entries().map(width).max().unwrap_or(0);
    let (names, ideas) =
        (widest(|it| it.candidate.name().len()), widest(|it| it.idea.chars().count()));
    for (heading, entries) in
        [("implementations", &game.implementations), ("specimens", &game.specimens)]
    {
        if !entries.is_empty() {
            text.push_str(&format!("  {heading}, with their reach\n"));
        }
        for Implementation { idea, candidate: solver, .. } in entries {
            let (name, reach) = (solver.name(), game.show_domain(&solver.reach()));
            let _ = writeln!(text, "    {name:names$}  {idea:ideas$}  {reach}");
        }
    }
    text
}

fn as_json(game: &Game) -> Value {
    let entry = |Implementation { idea, candidate: solver, .. }: &Implementation| json!({"name": solver.name(), "idea": idea, "reach": json::domain(game, &solver.reach())});
    json!({
        "name": game.name,
        "summary": game.summary,
        "verdicts": answers(game),
        "judge_limits": json::domain(game, &game.judge_limits),
        "full_limits": json::domain(game, &game.full_limits),
        "implementations": game.implementations.iter().map(entry).collect::<Value>(),
        "specimens": game.specimens.iter().map(entry).collect::<Value>(),
    })
}
