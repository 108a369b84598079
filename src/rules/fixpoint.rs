//! Solves a game whose positions may repeat, by going over them until nothing changes.

use super::graph::{Allowance, Graph, MAX_OPEN, Method, Unsolved};
use super::store::Store;
use crate::model::Answer;

const UNSEEN: u8 = 0;
/// Once nothing changes, this is a draw.
const UNDECIDED: u8 = 1;
const WON: u8 = 2;
const LOST: u8 = 3;

/// What is known of each position, for the player to move.
pub struct Fixpoint<G: Graph>(Store<G, u8>);

impl<G: Graph> Method<G> for Fixpoint<G> {
    /// It tries each move once to find the positions, and again in each round.
    const WORK: u64 = 600_000_000;

    fn new(graph: &G) -> Self {
        Self(Store::new(graph))
    }

    fn verdict(
        &mut self,
        graph: &G,
        start: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<Answer, Unsolved> {
        if self.0.get(graph, start) == UNSEEN {
            let mut seen = Vec::new();
            let solved = self
                .walk(graph, start, &mut seen, allowance)
                .and_then(|order| self.repeat(graph, &seen, order, allowance));
            solved.inspect_err(|_| seen.iter().for_each(|at| self.0.set(graph, at, UNSEEN)))?;
        }
        Ok(match self.0.get(graph, start) {
            WON => Answer::First,
            LOST => Answer::Second,
            _ => Answer::Draw,
        })
    }
}

impl<G: Graph> Fixpoint<G> {
    /// Finds the new positions, depth first. It gives their places in the order in which it leaves
    /// them, in which one round decides all that lead to no loop.
    fn walk(
        &mut self,
        graph: &G,
        start: &G::Position,
        seen: &mut Vec<G::Position>,
        allowance: &mut Allowance,
    ) -> Result<Vec<usize>, Unsolved> {
        let (mut path, mut order, mut new) = (Vec::new(), Vec::new(), Some(start.clone()));
        loop {
            if let Some(position) = new {
                if seen.len() == MAX_OPEN {
                    return Err(Unsolved::too_many_open(&graph.show(&position)));
                }
                self.0.make_room(graph, &position)?;
                self.0.set(graph, &position, UNDECIDED);
                path.push((seen.len(), G::Cursor::default()));
                seen.push(position);
            }
            let Some((at, cursor)) = path.last_mut() else { return Ok(order) };
            let is_new = |next: &G::Position| self.0.get(graph, next) == UNSEEN;
            new = graph.find(&seen[*at], cursor, allowance, is_new)?;
            if new.is_none() {
                order.push(*at);
                path.pop();
            }
        }
    }

    fn repeat(
        &mut self,
        graph: &G,
        seen: &[G::Position],
        mut undecided: Vec<usize>,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        loop {
            let mut left = Vec::new();
            for &at in &undecided {
                match self.decide(graph, &seen[at], allowance)? {
                    UNDECIDED => left.push(at),
                    decided => self.0.set(graph, &seen[at], decided),
                }
            }
            if left.len() == undecided.len() {
                return Ok(());
            }
            // Along moves that can be undone, news travels against the first order too.
            left.reverse();
            undecided = left;
        }
    }

    fn decide(
        &self,
        graph: &G,
        position: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<u8, Unsolved> {
        let (mut can_move, mut all_lose) = (false, true);
        let winning = graph.find(position, &mut G::Cursor::default(), allowance, |next| {
            let known = self.0.get(graph, next);
            (can_move, all_lose) = (true, all_lose && known == WON);
            known == LOST
        })?;
        Ok(match winning {
            Some(_) => WON,
            None if !can_move && graph.is_misere() => WON,
            None if all_lose => LOST,
            None => UNDECIDED,
        })
    }
}
