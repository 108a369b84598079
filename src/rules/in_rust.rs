//! Makes a game of rules that are written in Rust.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::graph::{Allowance, Graph, Unsolved};
use super::solved::{add_solvers, probe};
use super::solved_sum::add_nim_sum;
use super::sum::{Summands, Whole};
use crate::model::{Budget, Domain, Game, Input, Names, References};
use crate::support::Error;
use crate::support::text::{excerpt, is_name, quote};

/// The rules of a game in which two players move in turn, for [`from_rules`].
pub trait Rules: Send + Sync + 'static {
    /// All that decides which moves there are. Any order will do, but solving is quickest if
    /// moves lead to smaller positions.
    type Position: Clone + Ord + Hash + Debug + Send;

    /// Whether a player who cannot move wins, rather than loses.
    const MISERE: bool = false;

    /// The opening position, given a value for each parameter.
    fn start(&self, input: &[u64]) -> Self::Position;

    /// The position that each legal move leaves: the same list every time. Play must end.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Position>;

    /// For a game whose positions fall into independent parts, of which a move changes one: those
    /// parts, or the position alone if it is in one piece. Give `Some` for every position or none.
    ///
    /// In normal play the game then also gets the implementation `parts`, which adds up Grundy values
    /// and reaches far larger inputs. The search of whole positions stays, as its check.
    fn parts(&self, _position: &Self::Position) -> Option<Vec<Self::Position>> {
        None
    }
}

/// A game with these parameters and limits, whose verdicts are `First` and `Second`. Its
/// implementations are `minimax` and `table`.
///
/// ```
/// use whowins::games::{self, Rules};
/// use whowins::{Check, Player};
///
/// struct TakeOneOrTwo;
///
/// impl Rules for TakeOneOrTwo {
///     type Position = u64;
///
///     fn start(&self, input: &[u64]) -> u64 {
///         input[0]
///     }
///
///     fn moves(&self, pile: &u64) -> Vec<u64> {
///         [1, 2].into_iter().filter_map(|taken| pile.checked_sub(taken)).collect()
///     }
/// }
///
/// let game = games::from_rules("one-or-two", &[("n", 0..=1000)], TakeOneOrTwo)?;
/// Check::new(&game).function("thirds", |n| Player::first_if(n[0] % 3 != 0))?.assert_agrees();
/// # Ok::<(), whowins::Error>(())
/// ```
///
/// # Errors
///
/// Unless there are one to six parameters, with different names and ranges that are not empty; and
/// if the moves loop in one of the smallest cases.
pub fn from_rules(
    name: &str,
    parameters: &[(&str, RangeInclusive<u64>)],
    rules: impl Rules,
) -> Result<Game, Error> {
    let (names, ranges): (Vec<&str>, Vec<_>) = parameters.iter().cloned().unzip();
    let limits = Domain::try_new(&ranges)?;
    if let Some(at) =
        (0..names.len()).find(|&at| !is_name(names[at]) || names[..at].contains(&names[at]))
    {
        return Err(Error::new(format!("{} is not a name, or is given twice", quote(names[at]))));
    }
    let mut game = Game::new(Names::new(name, &names, ["First", "Second"]), limits);
    let has_parts = !is_misere(&rules) && rules.parts(&rules.start(&limits.low())).is_some();
    let rules = Arc::new(rules);
    let graph = Arc::new(Coded(rules.clone()));
    probe(&*graph, &game, &Budget::unlimited())?;
    add_solvers(&mut game, &graph, limits);
    if has_parts {
        let parts = add_nim_sum(&mut game, &Arc::new(Whole(Coded(rules))), "parts", limits);
        game.references = References::in_one_order([&[parts], game.references.trusted()].concat());
    }
    Ok(game)
}

fn is_misere<R: Rules>(_: &R) -> bool {
    R::MISERE
}

struct Coded<R>(Arc<R>);

impl<R: Rules> Graph for Coded<R> {
    type Position = R::Position;
    type Cursor = usize;

    fn is_misere(&self) -> bool {
        R::MISERE
    }

    fn start(&self, input: &Input) -> Result<R::Position, Unsolved> {
        Ok(self.0.start(input))
    }

    fn find(
        &self,
        from: &R::Position,
        cursor: &mut usize,
        allowance: &mut Allowance,
        mut wanted: impl FnMut(&R::Position) -> bool,
    ) -> Result<Option<R::Position>, Unsolved> {
        let moves = self.0.moves(from);
        allowance.spend(moves.len() as u64, self, from)?;
        let found = moves.into_iter().enumerate().skip(*cursor).find(|(_, next)| wanted(next));
        *cursor = found.as_ref().map_or(*cursor, |(at, _)| *at);
        Ok(found.map(|(_, next)| next))
    }

    fn show(&self, position: &R::Position) -> String {
        excerpt(&format!("{position:?}"), 100)
    }
}

impl<R: Rules> Summands for Coded<R> {
    type Part = R::Position;

    fn is_misere(&self) -> bool {
        R::MISERE
    }

    fn start(&self, input: &Input) -> Result<Vec<R::Position>, Unsolved> {
        let whole = self.0.start(input);
        Ok(self.0.parts(&whole).unwrap_or_else(|| vec![whole]))
    }

    fn find(
        &self,
        part: &R::Position,
        allowance: &mut Allowance,
        wanted: &mut dyn FnMut(&[R::Position]) -> bool,
    ) -> Result<(), Unsolved> {
        let leaves = |next: &R::Position| match self.0.parts(next) {
            Some(parts) => wanted(&parts),
            None => wanted(std::slice::from_ref(next)),
        };
        Graph::find(self, part, &mut 0, allowance, leaves).map(drop)
    }

    fn show(&self, part: &R::Position) -> String {
        Graph::show(self, part)
    }
}
