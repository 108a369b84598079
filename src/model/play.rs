//! Tells the play that decides a game, from its legal moves.

use serde::Deserialize;

use super::{Answer, Input, Player};

pub(crate) const MAX_MOVES_TOLD: usize = 20;
/// For players who have no names of their own.
pub(crate) const PLAYERS: [&str; 2] = ["the first player", "the second player"];

/// The legal moves of a game in which the players take turns.
pub(crate) trait Moves {
    type Position;

    fn start(&self, input: &Input) -> Self::Position;

    /// Each move in words, such as `takes 2, leaving 5`, with the position that it leaves.
    /// Where there are too many to list, the list must hold a winning move if there is one.
    fn moves(&self, position: &Self::Position) -> Vec<(String, Self::Position)>;

    /// Whether the player to move wins with best play, if that can be found in reasonable time.
    fn mover_wins(&self, position: &Self::Position) -> Option<bool>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub answer: Answer,
    /// The one sentence that settles it.
    pub deciding: String,
    /// The play, a line for each move, shortened if it is long.
    pub moves: Vec<String>,
}

/// What follows the last move that is told.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    NoMove,
    /// The same where the gains decide, and not who is left without a move.
    Scored,
    Untold,
    Never,
}

impl Explanation {
    /// `moves` are those of both players in turn, such as `moves to 5`.
    pub fn of_best_play(
        answer: Answer,
        moves: impl Iterator<Item = String>,
        ending: Ending,
    ) -> Self {
        let tell = |(at, words)| format!("{} {words}", PLAYERS[at % 2]);
        let mut moves = Vec::from_iter(moves.enumerate().map(tell));
        let mover = Player::first_if(moves.len().is_multiple_of(2));
        let stuck = format!("{} has no move", PLAYERS[mover as usize]);
        moves.push(match (ending, answer.winner()) {
            (Ending::NoMove, Some(winner)) if winner == mover => stuck + ", and wins",
            (Ending::NoMove, Some(_)) => stuck + ", and loses",
            (Ending::NoMove, None) => stuck + ", and it is a draw",
            (Ending::Scored, _) => stuck,
            (Ending::Untold, _) => "… and so on".to_owned(),
            (Ending::Never, _) => "… and so on for ever: neither player can force a win".to_owned(),
        });
        if ending == Ending::Never {
            let deciding =
                format!("neither player can force a win: {}, and play goes on for ever", moves[0]);
            return Self { answer, deciding, moves };
        }
        Self::of_play(answer, moves, PLAYERS)
    }

    /// `moves` has a line for each move of the best play, and then one on how it ends.
    pub fn of_play(answer: Answer, moves: Vec<String>, [first, second]: [&str; 2]) -> Self {
        let deciding = match answer {
            _ if moves.len() == 1 => moves[0].clone(),
            Answer::First => format!("{}, and from there {second} loses", moves[0]),
            Answer::Second => {
                format!("every move loses for {first}: if {}, {}", moves[0], moves[1])
            }
            _ => format!("with best play {}, then {}", moves[0], moves[1]),
        };
        Self { answer, deciding, moves }
    }
}

/// Plays the game out: the winner makes a winning move each turn, and the loser the first legal one.
pub(crate) fn narrate(rules: &impl Moves, input: &Input, names: [&str; 2]) -> Option<Explanation> {
    let name = |player: Player| names[player as usize];
    let mut position = rules.start(input);
    let winner = Player::first_if(rules.mover_wins(&position)?);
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
    Some(Explanation::of_play(winner.into(), told, names))
}
