//! Decides whether a file is a whole program, or a function that needs a driver.

use super::languages::Language;
use super::outline::{Function, Outline};
use crate::game::text::quote;
use crate::game::{Error, Game, Result};

/// The function to drive, or `None` to run the file as it is.
pub(super) fn function_to_drive<'a>(
    game: &Game,
    language: &Language,
    outline: &'a Outline<'a>,
    asked_for: Option<&str>,
) -> Result<Option<&'a Function<'a>>> {
    let Some(chosen) = choose(game, language, outline, asked_for)? else { return Ok(None) };
    let is_a_twin = |it: &&Function| it.name == chosen.name && it.takes(game.parameters.len());
    if outline.functions.iter().filter(is_a_twin).count() > 1 {
        let name = quote(chosen.name);
        return Err(Error::new(format!("{name} is defined twice; rename the one not to check")));
    }
    Ok(Some(chosen))
}

fn choose<'a>(
    game: &Game,
    language: &Language,
    outline: &'a Outline<'a>,
    asked_for: Option<&str>,
) -> Result<Option<&'a Function<'a>>> {
    let values = game.parameters.len();
    let fitting = outline.functions.iter().filter(|it| it.takes(values) && it.name != "main");
    let fitting: Vec<&Function> = fitting.collect();
    let wanted = format!("that takes ({})", game.parameters.join(", "));
    if let Some(name) = asked_for {
        let found = fitting.iter().find(|function| function.name == name);
        let missing = || Error::new(format!("no function {} {wanted}", quote(name)));
        return found.map(|&function| Some(function)).ok_or_else(missing);
    }
    let can_start = !language.needs_main || outline.has("main (");
    let reads = outline.mentions_stdin() || language.readers.iter().any(|it| outline.has(it));
    if can_start && reads {
        return Ok(None);
    }
    let usual = game.function.as_deref().map(loosely);
    let named = fitting.iter().find(|function| Some(loosely(function.name)) == usual);
    match (named, fitting.as_slice()) {
        (Some(function), _) | (None, [function]) => Ok(Some(function)),
        // The compiler has more to say about a file in which nothing can be found.
        (None, []) => Ok(None),
        (None, several) => {
            let names: Vec<&str> = several.iter().map(|function| function.name).collect();
            Err(Error::new(format!(
                "it reads no input, and has several functions that take ({}): {}; \
                 choose one with --function",
                game.parameters.join(", "),
                names.join(", ")
            )))
        }
    }
}

/// `towerBreakers` and `tower_breakers` are one name.
fn loosely(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
