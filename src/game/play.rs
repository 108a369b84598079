//! Tells the play that decides a game, from its legal moves.

use serde::{Deserialize, Serialize};

use super::Player;

const MAX_MOVES_TOLD: usize = 20;

/// The legal moves of a game in which the players take turns.
pub(crate) trait Moves {
    type Position;

    fn start(&self, input: &[u64]) -> Self::Position;

    /// Each move in words, such as `takes 2, leaving 5`, with the position that it leaves.
    /// Where there are too many to list, the list must hold a winning move if there is one.
    fn moves(&self, position: &Self::Position) -> Vec<(String, Self::Position)>;

    /// Whether the player to move wins with best play, if that can be found in reasonable time.
    fn mover_wins(&self, position: &Self::Position) -> Option<bool>;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Explanation {
    pub winner: Player,
    /// The one sentence that settles it.
    pub deciding: String,
    /// The play, a line for each move, shortened if it is long.
    pub moves: Vec<String>,
}

/// Plays the game out: the winner makes a winning move each turn, and the loser the first legal one.
pub(crate) fn narrate(rules: &impl Moves, input: &[u64], names: [&str; 2]) -> Option<Explanation> {
    let name = |player: Player| names[player as usize];
    let mut position = rules.start(input);
    let winner = Player::first_if(rules.mover_wins(&position)?);
    let can_start = !rules.moves(&position).is_empty();
    let mut mover = Player::First;
    let mut told = Vec::new();
    loop {
        let mut options = rules.moves(&position).into_iter().peekable();
        if options.peek().is_none() {
            let fate = if mover == winner { "wins" } else { "loses" };
            told.push(format!("{} has no move, and {fate}", name(mover)));
            break;
        }
        if told.len() == MAX_MOVES_TOLD {
            told.push(format!("… and so on: {} has an answer to every move", name(winner)));
            break;
        }
        let (words, next) =
            options.find(|(_, next)| mover != winner || rules.mover_wins(next) == Some(false))?;
        told.push(format!("{} {words}", name(mover)));
        (position, mover) = (next, !mover);
    }
    let deciding = match winner {
        _ if !can_start => told[0].clone(),
        Player::First => format!("{}, and from there {} loses", told[0], names[1]),
        Player::Second => format!("every move loses for {}: if {}, {}", names[0], told[0], told[1]),
    };
    Some(Explanation { winner, deciding, moves: told })
}
