//! Game files and Rust rules, against what their text means.

mod graphs;
mod heaps;
mod limits;
mod lists;
mod periods;
mod reading;
mod signs;
mod solving;

use super::moves::read;
use super::{document, header, parse};
use crate::catalog::Game;
use crate::model::Budget;
use crate::problem::Problem;
use crate::rules::written::Written;
use crate::support::Result;

/// A game on `n`, whose rules start on line 6.
fn pile(limits: &str, rules: &str) -> String {
    format!("format = 1\nname = 'g'\n[[parameter]]\nname = 'n'\nlimits = '{limits}'\n{rules}\n")
}

/// Four lines.
fn taking(amounts: &str, when: &str) -> String {
    format!("[[move]]\neach = {{ k = {amounts} }}\nwhen = '{when}'\nto = {{ n = 'n - k' }}\n")
}

/// Three lines.
fn step(when: &str, to: &str) -> String {
    format!("[[move]]\nwhen = '{when}'\nto = {{ n = '{to}' }}\n")
}

/// Three lines.
fn parameter(name: &str, limits: &str) -> String {
    format!("[[parameter]]\nname = '{name}'\nlimits = '{limits}'\n")
}

#[track_caller]
fn game(text: &str) -> Game {
    parse(text, None, &Budget::unlimited()).unwrap()
}

#[track_caller]
fn refusal(text: &str) -> String {
    parse(text, None, &Budget::unlimited()).unwrap_err().to_string()
}

/// A game with these keys and parameters, and no rules.
fn statement(keys: &str, parameters: &str) -> Result<Problem> {
    let text = format!("format = 1\nname = 'g'\n{keys}\nparameter = [{parameters}]");
    Ok(document::read(&text, |whole| header::read(&header::top_level(&whole)?))?.problem)
}

/// The moves alone, with no search for faults in them.
fn graph(text: &str) -> Written<2> {
    let written = document::read(text, |whole| {
        let file = header::top_level(&whole)?;
        let game = header::read(&file)?.problem;
        Ok(Written::new(read(&file, &game.parameters, &game.schema)?, &game))
    });
    written.unwrap()
}
