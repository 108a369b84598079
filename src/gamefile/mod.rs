//! Users' own games, read from a file.

mod beside;
pub(crate) mod document;
pub(crate) mod header;
mod heaps;
mod hull;
mod layout;
pub(crate) mod moves;
mod parameters;
mod proved;

mod samples;
mod solvers;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::model::{Budget, Game, Origin};
use crate::support::files::{digest, read_text};
use crate::support::{Error, Result};

const MAX_FILE_BYTES: usize = 64 << 10;

/// Reads a game file, and builds the programs that it names.
///
/// # Errors
///
/// If the file cannot be read, is not a game file, or has rules that fail on the smallest cases.
pub fn from_file(path: impl AsRef<Path>) -> Result<Game, Error> {
    read(path.as_ref(), &Budget::unlimited())
}

pub(crate) fn read(path: &Path, budget: &Budget) -> Result<Game> {
    let text = read_text(path, MAX_FILE_BYTES)?;
    let given = path.display().to_string();
    let mut game = parse(&text, path.parent(), budget).map_err(|error| error.in_file(&given))?;
    game.origin = Origin::File;
    // A bare name would choose a built-in game.
    game.names.selector = vec![if given == game.name { format!("./{given}") } else { given }];
    Ok(game)
}

/// Reads a game file's text. Without its `folder`, no other file is read and no program run.
pub(crate) fn parse(text: &str, folder: Option<&Path>, budget: &Budget) -> Result<Game> {
    document::read(text, |whole| {
        let file = header::top_level(&whole)?;
        let mut header = header::read(&file)?;
        header.game.fingerprint = digest([text]);
        let mut game = if let Some(item) = file.get("reference") {
            beside::add_reference(&mut header.game, &file, &item, folder, budget)?;
            header.game
        } else if let Some(item) = file.get("rules") {
            beside::add_rules(&mut header.game, &file, &item, folder, budget)?;
            header.game
        } else if file.get("move").is_some() {
            solvers::from_moves(header, &file, budget)?
        } else {
            return Err(
                whole.error("the rules are missing: give `[[move]]`, `rules` or `reference`")
            );
        };
        if let Some(item) = file.get("solution") {
            beside::add_solution(&mut game, &item, folder, budget)?;
            proved::prove_solution(&mut game, budget);
        }
        let samples =
            file.read("samples", |item| samples::read(&item, &game, budget))?.unwrap_or_default();
        game.samples = match samples.is_empty() {
            true => game.smallest(&game.judge_limits, 1, budget),
            false => samples.iter().map(|sample| sample.input.clone()).collect(),
        };
        let is_untried = file.get("rules").is_some() || file.get("solution").is_some();
        samples::confirm(&game, &samples, is_untried, budget).map(|()| game)
    })
}
