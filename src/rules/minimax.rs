//! Searches from the top down, with a memo, and leaves a position at its first winning move.

use super::graph::{Allowance, Graph, MAX_OPEN, Method, Unsolved};
use super::store::Store;
use crate::model::{Answer, Player};

// Bytes rather than an enum, so that a new memo is zeroed pages that cost nothing until used.
const UNKNOWN: u8 = 0;
const SEARCHING: u8 = 1;
const WON: u8 = 2;
const LOST: u8 = 3;

/// What is known of each position, for the player to move.
pub struct Minimax<G: Graph>(Store<G, u8>);

/// The calls in progress, which a long game would not fit on the real stack.
type Calls<G> = Vec<(<G as Graph>::Position, <G as Graph>::Cursor)>;

impl<G: Graph> Method<G> for Minimax<G> {
    const WORK: u64 = 300_000_000;

    fn new(graph: &G) -> Self {
        Self(Store::new(graph))
    }

    fn verdict(
        &mut self,
        graph: &G,
        start: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<Answer, Unsolved> {
        if self.0.get(graph, start) == UNKNOWN {
            let mut calls = Vec::new();
            self.call(graph, start.clone(), &mut calls)?;
            let searched = self.search(graph, &mut calls, allowance);
            for (abandoned, _) in calls.iter() {
                self.0.set(graph, abandoned, UNKNOWN);
            }
            searched?;
        }
        Ok(Player::first_if(self.0.get(graph, start) == WON).into())
    }
}

impl<G: Graph> Minimax<G> {
    fn search(
        &mut self,
        graph: &G,
        calls: &mut Calls<G>,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        while let Some((position, cursor)) = calls.last_mut() {
            let mut can_move = false;
            let hopeful = graph.find(position, cursor, allowance, |next| {
                can_move = true;
                self.0.get(graph, next) != WON
            })?;
            let wins = match hopeful.map(|next| (self.0.get(graph, &next), next)) {
                None => !can_move && graph.is_misere(),
                Some((LOST, _)) => true,
                Some((SEARCHING, next)) => {
                    let cursor = cursor.clone();
                    let cycle = calls.iter().map(|(at, _)| at).skip_while(|&at| *at != next);
                    return Err(Unsolved::looping(graph, cycle, &cursor));
                }
                Some((_, next)) => {
                    self.call(graph, next, calls)?;
                    continue;
                }
            };
            self.0.set(graph, position, if wins { WON } else { LOST });
            calls.pop();
        }
        Ok(())
    }

    fn call(&mut self, graph: &G, next: G::Position, calls: &mut Calls<G>) -> Result<(), Unsolved> {
        if calls.len() == MAX_OPEN {
            return Err(Unsolved::too_many_open(&graph.show(&next)));
        }
        self.0.make_room(graph, &next)?;
        self.0.set(graph, &next, SEARCHING);
        calls.push((next, G::Cursor::default()));
        Ok(())
    }
}
