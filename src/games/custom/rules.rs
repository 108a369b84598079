//! Makes a game of rules that are written in Rust.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::graph::{Allowance, Fault, Graph};
use super::header::is_name;
use super::solved::{add_solvers, bare, probe};
use crate::game::text::{excerpt, quote};
use crate::game::{Domain, Error, Game, Names};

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
    let mut game = bare(Names::new(name, &names, ["First", "Second"]), limits);
    let graph = Arc::new(Coded(rules));
    probe(&*graph, &limits)?;
    add_solvers(&mut game, &graph, limits);
    Ok(game)
}

struct Coded<R>(R);

impl<R: Rules> Graph for Coded<R> {
    type Position = R::Position;
    type Cursor = usize;

    fn is_misere(&self) -> bool {
        R::MISERE
    }

    fn start(&self, input: &[u64]) -> Result<R::Position, Fault> {
        Ok(self.0.start(input))
    }

    fn find(
        &self,
        from: &R::Position,
        cursor: &mut usize,
        allowance: &mut Allowance,
        mut wanted: impl FnMut(&R::Position) -> bool,
    ) -> Result<Option<R::Position>, Fault> {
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
