//! Stones' differential target, which also varies the set of moves.

use arbitrary::{Result, Unstructured};

use crate::catalog::Game;
use crate::games;
use crate::model::Input;
use crate::task::fuzz::cases;
use crate::task::fuzz::differential::{Accusation, blamed, compare};

// Each new set of moves has its period searched for, and fills its tables anew.
const MOST_MOVES: usize = 6;
const LARGEST_MOVE: u64 = 64;
const LARGEST_PILE: u64 = 1023;

pub(crate) fn limit() -> String {
    format!(
        "with other moves than the judge's: more than {MOST_MOVES} of them, one past \
         {LARGEST_MOVE}, or a pile past {LARGEST_PILE}"
    )
}

pub(crate) fn probe(game: &Game, bytes: &[u8]) -> Option<Accusation> {
    let mut bytes = Unstructured::new(bytes);
    let (choice, has_other_moves): (u8, bool) = bytes.arbitrary().ok()?;
    let mut input = cases::folded_input(game, &mut bytes).ok()?;
    if has_other_moves {
        let game = games::stones_with_moves(&moves(&mut bytes).ok()?).ok()?;
        input = Input::new(&[input[0] % (LARGEST_PILE + 1)]);
        let found = compare(&game, choice.into(), &input)?;
        return Some(Accusation { simplify: with_plainer_moves, ..found });
    }
    compare(game, choice.into(), &input)
}

fn moves(bytes: &mut Unstructured<'_>) -> Result<Vec<u64>> {
    let count = bytes.int_in_range(1..=MOST_MOVES)?;
    (0..count).map(|_| bytes.int_in_range(1..=LARGEST_MOVE)).collect()
}

fn first_on_small_piles(game: &Game, culprit: &str, largest: u64) -> Option<Accusation> {
    (0..=largest).find_map(|pile| blamed(game, culprit, &Input::new(&[pile])))
}

/// The judge's own moves if they show the fault too, or else fewer and smaller ones.
fn with_plainer_moves(found: Accusation) -> Accusation {
    let Some(Ok(moves)) = found.game.selector.get(2).map(|text| games::parse_moves(text)) else {
        return found;
    };
    let without = (0..moves.len()).map(|at| [&moves[..at], &moves[at + 1..]].concat());
    let lowered = (0..moves.len()).map(|at| {
        let mut moves = moves.clone();
        moves[at] -= 1;
        moves
    });
    let others = without.chain(lowered).filter_map(|set| games::stones_with_moves(&set).ok());
    let (culprit, largest) = (found.culprit.name(), found.input[0].max(100));
    let mut plainer_games = std::iter::once(games::stones()).chain(others);
    let plainer = plainer_games.find_map(|game| first_on_small_piles(&game, culprit, largest));
    plainer.map_or(found, with_plainer_moves)
}
