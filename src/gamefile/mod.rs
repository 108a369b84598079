//! Users' own games, read from a file.

mod arrangement;
pub(crate) mod document;
mod grid_size;
pub(crate) mod header;
mod heaps;
mod hull;
mod items;
mod layout;
pub(crate) mod moves;
mod named_files;
mod numerals;
mod parameters;

mod samples;
mod solvers;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::catalog::Game;
use crate::model::Budget;
use crate::problem::Origin;
use crate::support::files::read_text;
use crate::support::{Error, Result};
pub(crate) use named_files::ReadOptions;
use named_files::{NamedFiles, smallest_cases};

const MAX_FILE_BYTES: usize = 64 << 10;

/// Reads a game file, and builds the programs that it names.
///
/// # Errors
///
/// If the file cannot be read, is not a game file, or has rules that fail on the smallest cases.
pub fn from_file(path: impl AsRef<Path>) -> Result<Game, Error> {
    read(path.as_ref(), &ReadOptions::default(), &Budget::unlimited())
}

pub(crate) fn read(path: &Path, options: &ReadOptions, budget: &Budget) -> Result<Game> {
    let text = read_text(path, MAX_FILE_BYTES)?;
    let given = path.display().to_string();
    let mut game = parse(&text, path.parent().map(|folder| (folder, options)), budget)
        .map_err(|error| error.in_file(&given))?;
    // Its period may not have been certified, nor its samples confirmed.
    if budget.is_interrupted() {
        return Err(Error::new("it was interrupted").in_file(&given));
    }
    game.problem.origin = Origin::File;
    // A bare name would choose a built-in game.
    game.problem.names.selector =
        vec![if given == game.name { format!("./{given}") } else { given }];
    Ok(game)
}

/// Reads a game file's text. Without its `folder`, no other file is read and no program run.
pub(crate) fn parse(
    text: &str,
    folder: Option<(&Path, &ReadOptions)>,
    budget: &Budget,
) -> Result<Game> {
    document::read(text, |whole| {
        let file = header::top_level(&whole)?;
        let header = header::read(&file)?;
        let mut files = NamedFiles::new(text, folder);
        let (mut problem, mut oracle) = if let Some(item) = file.get("reference") {
            files.reference(header.problem, &file, &item, budget)?
        } else if let Some(item) = file.get("rules") {
            files.rules(header.problem, &file, &item, budget)?
        } else if file.get("move").is_some() {
            solvers::from_moves(header, &file, budget)?
        } else {
            return Err(
                whole.error("the rules are missing: give `[[move]]`, `rules` or `reference`")
            );
        };
        if let Some(item) = file.get("solution") {
            let (solution, path) = files.solution(&problem, &item, budget)?;
            oracle = oracle.with_solution(solution, path, problem.verdicts.texts.clone());
        }
        (problem.samples, problem.sample_answers) = match file.get("samples") {
            Some(item) => samples::read(&item, &problem, budget)?,
            None => (problem.judges_space().smallest(1, budget), Vec::new()),
        };
        // Written moves have been probed already.
        let is_untried = file.get("rules").is_some() || file.get("solution").is_some();
        let smallest = if is_untried { smallest_cases(&problem, budget) } else { Vec::new() };
        oracle.confirm(&problem, smallest, &budget.lasting(files.time_for_a_trial()))?;
        Ok(Game { fingerprint: files.fingerprint, ..Game::new(problem, oracle) })
    })
}
