//! Rules that are written in Rust, as a graph and as a sum.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::graph::{Allowance, Graph, Unsolved};
use super::sum::Summands;
use crate::model::Input;
use crate::support::text::excerpt;

/// The rules of a game in which two players move in turn, for [`from_rules`](crate::games::from_rules).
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

pub(crate) struct Coded<R>(pub Arc<R>);

impl<R: Rules> Graph for Coded<R> {
    type Position = R::Position;
    type Cursor = usize;

    fn is_misere(&self) -> bool {
        R::MISERE
    }

    fn start(&self, input: &Input) -> Result<R::Position, Unsolved> {
        Ok(self.0.start(input.integers()))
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
        let whole = self.0.start(input.integers());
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
