//! The generalised input, which names its own moves before its cases.

use super::moves::{MAX_MOVES, parse_moves};
use super::stones_with_moves;
use crate::catalog::Game;
use crate::problem::Line;
use crate::support::Result;

/// If the lines begin with a set of moves: that game, and the lines that hold its cases.
pub(crate) fn read_stones_file<'a>(
    lines: &'a [Line<'a>],
) -> Result<Option<(Game, &'a [Line<'a>])>> {
    let [count, listed, cases @ ..] = lines else { return Ok(None) };
    let several_moves = parse_moves(listed.text).is_ok_and(|moves| moves.len() > 1);
    // One move looks like one case, until a count follows that matches the lines after it.
    let one_move = count.text == "1"
        && cases
            .split_first()
            .is_some_and(|(t, rest)| !rest.is_empty() && t.text.parse() == Ok(rest.len()));
    if !several_moves && !one_move {
        return Ok(None);
    }
    let announced = count.count("the number of moves", MAX_MOVES as u64)?;
    let moves = parse_moves(listed.text).map_err(|error| listed.error(error))?;
    if moves.len() != announced {
        let (line, found) = (count.number, moves.len());
        return Err(
            listed.error(format!("line {line} announces {announced} moves, but {found} are here"))
        );
    }
    let game = stones_with_moves(&moves).map_err(|error| listed.error(error))?;
    if cases.is_empty() {
        return Err(listed.error("the number of cases must follow the moves"));
    }
    Ok(Some((game, cases)))
}
