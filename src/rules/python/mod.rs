//! Makes a game of rules that are written in Python.

mod play;
mod script;
mod solver;

use std::path::Path;
use std::sync::Arc;

use crate::model::{Budget, Game, Implementation, References, Solver};
use crate::support::{Error, Result};
pub(crate) use script::Play;
use script::{About, RulesFile};
use solver::Scripted;

/// Gives the game two solvers, an explanation, and the rules' own test of inputs if they have one.
pub(crate) fn add(
    game: &mut Game,
    path: &Path,
    text: &str,
    play: Play,
    budget: &Budget,
) -> Result<()> {
    let script = Arc::new(RulesFile::load(path, play, game.verdicts.clone(), budget)?);
    if game.verdicts.values.is_some() && play != Play::Score && !script.has("answer") {
        let cause =
            "a number or a text as the answer needs `play = \"score\"`, or a function `answer`";
        return Err(Error::new(cause));
    }
    if script.has("valid") {
        let script = script.clone();
        game.keep_only(Arc::new(move |inputs, budget| script.are_valid(inputs, budget)));
    }
    let solver =
        |name| Arc::new(Scripted { name, reach: game.full_limits, script: script.clone() });
    let (search, table) = (solver("minimax"), solver("table"));
    game.implementations.extend([
        Implementation::new("searches the whole position, with a memo", search.clone()),
        Implementation::new("tries every move, and takes a sum part by part", table.clone()),
    ]);
    // Parts make the table much the quicker. Without them, a search passes most moves by.
    let [quicker, slower] = if text.contains("Sum") { [table, search] } else { [search, table] };
    game.references = References::in_one_order(vec![quicker.clone(), slower]);
    if !script.has("answer") {
        game.explain = Some(Arc::new(move |input, budget| {
            let mut told =
                script.ask(About::Play, quicker.name, std::slice::from_ref(input), budget);
            play::explanation(told.results.pop()?, quicker.answer_one(input, budget), play)
        }));
    }
    Ok(())
}
