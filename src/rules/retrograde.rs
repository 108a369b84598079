//! Solves a game whose positions may repeat, backwards from its ends, by counting open moves.
//!
//! Positions are settled in the order of their distance from the end. What is never settled is drawn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Allowance, Graph, MAX_OPEN, Method, Unsolved};
use super::store::Store;
use crate::model::Answer;
use crate::support::number::grouped;

/// The most moves between unsolved positions that are kept, at eight bytes each.
const MAX_ARROWS: usize = 1 << 25;
const NONE: u32 = u32::MAX;

/// For the player to move, with the number of moves that best play lasts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Won(u32),
    Lost(u32),
    Drawn,
}

pub struct Retrograde<G: Graph> {
    /// One more than a position's number, so that 0 is unlisted.
    numbers: Store<G, u32>,
    /// Of the solved positions, by their numbers.
    prospects: Vec<Prospect>,
}

/// The positions that one case adds, counted from 0.
#[derive(Default)]
struct Analysis {
    positions: Vec<Open>,
    /// Where a move comes from, and the previous arrow to the same position.
    arrows: Vec<[u32; 2]>,
    /// How long play lasts from a position, the position, and whether it is won.
    due: BinaryHeap<Reverse<(u32, u32, bool)>>,
}

#[derive(Clone, Copy)]
struct Open {
    /// Its moves that are not known to lose, and one more until all are listed.
    hopes: u32,
    shortest_win: u32,
    longest_loss: u32,
    last_arrow: u32,
}

impl<G: Graph> Method<G> for Retrograde<G> {
    const WORK: u64 = 300_000_000;

    fn new(graph: &G) -> Self {
        Self { numbers: Store::new(graph), prospects: Vec::new() }
    }

    fn verdict(
        &mut self,
        graph: &G,
        start: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<Answer, Unsolved> {
        Ok(match self.solve(graph, start, allowance)? {
            Prospect::Won(_) => Answer::First,
            Prospect::Lost(_) => Answer::Second,
            Prospect::Drawn => Answer::Draw,
        })
    }
}

impl<G: Graph> Retrograde<G> {
    /// What the best move leaves: the shortest win, the longest loss, or another draw.
    pub fn best_move(
        &mut self,
        graph: &G,
        from: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<Option<G::Position>, Unsolved> {
        let left = match self.solve(graph, from, allowance)? {
            Prospect::Won(0) | Prospect::Lost(0) => return Ok(None),
            Prospect::Won(length) => Prospect::Lost(length - 1),
            Prospect::Lost(length) => Prospect::Won(length - 1),
            Prospect::Drawn => Prospect::Drawn,
        };
        let is_best = |next: &G::Position| self.prospect(graph, next) == Some(left);
        graph.find(from, &mut G::Cursor::default(), allowance, is_best)
    }

    fn prospect(&self, graph: &G, position: &G::Position) -> Option<Prospect> {
        self.prospects.get(self.numbers.get(graph, position).checked_sub(1)? as usize).copied()
    }

    fn solve(
        &mut self,
        graph: &G,
        start: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<Prospect, Unsolved> {
        if let Some(prospect) = self.prospect(graph, start) {
            return Ok(prospect);
        }
        let mut listed = Vec::new();
        let prospects = self
            .list(graph, start, &mut listed, allowance)
            .and_then(|analysis| analysis.settle(allowance, || graph.show(start)))
            .inspect_err(|_| listed.iter().for_each(|at| self.numbers.set(graph, at, 0)))?;
        self.prospects.extend(&prospects);
        Ok(prospects[0])
    }

    /// Numbers every new position that play can reach, and notes the moves that lead to it.
    fn list(
        &mut self,
        graph: &G,
        start: &G::Position,
        listed: &mut Vec<G::Position>,
        allowance: &mut Allowance,
    ) -> Result<Analysis, Unsolved> {
        let (mut analysis, mut from) = (Analysis::default(), 0);
        self.number(graph, start, listed)?;
        while let Some(position) = listed.get(from as usize).cloned() {
            let (mut can_move, mut noted) = (false, Ok(()));
            graph.find(&position, &mut G::Cursor::default(), allowance, |next| {
                can_move = true;
                noted = self.number(graph, next, listed).and_then(|number| {
                    analysis.open(from).hopes += 1;
                    match self.prospects.get(number) {
                        Some(&prospect) => analysis.learn(from, prospect),
                        None => analysis.add_arrow(from, (number - self.prospects.len()) as u32)?,
                    }
                    Ok(())
                });
                noted.is_err()
            })?;
            noted?;
            if can_move {
                analysis.lose_a_hope(from);
            } else {
                analysis.due.push(Reverse((0, from, graph.is_misere())));
            }
            from += 1;
        }
        analysis.open(from - 1);
        Ok(analysis)
    }

    fn number(
        &mut self,
        graph: &G,
        position: &G::Position,
        listed: &mut Vec<G::Position>,
    ) -> Result<usize, Unsolved> {
        if let Some(number) = self.numbers.get(graph, position).checked_sub(1) {
            return Ok(number as usize);
        }
        if listed.len() == MAX_OPEN {
            return Err(Unsolved::too_many_open(&graph.show(position)));
        }
        self.numbers.make_room(graph, position)?;
        let number = self.prospects.len() + listed.len();
        self.numbers.set(graph, position, number as u32 + 1);
        listed.push(position.clone());
        Ok(number)
    }
}

impl Analysis {
    fn open(&mut self, at: u32) -> &mut Open {
        let new = Open { hopes: 1, shortest_win: NONE, longest_loss: 0, last_arrow: NONE };
        self.positions.resize(self.positions.len().max(at as usize + 1), new);
        &mut self.positions[at as usize]
    }

    fn add_arrow(&mut self, from: u32, to: u32) -> Result<(), Unsolved> {
        let arrow = self.arrows.len();
        if arrow == MAX_ARROWS {
            let most = grouped(MAX_ARROWS as u128);
            return Err(Unsolved::TooLarge(format!("too many moves: over {most} are unsolved")));
        }
        let previous = std::mem::replace(&mut self.open(to).last_arrow, arrow as u32);
        self.arrows.push([from, previous]);
        Ok(())
    }

    /// Takes in the prospect of a position that is one move on from this one.
    fn learn(&mut self, at: u32, next: Prospect) {
        let open = self.open(at);
        match next {
            Prospect::Lost(length) if length + 1 < open.shortest_win => {
                open.shortest_win = length + 1;
                self.due.push(Reverse((length + 1, at, true)));
            }
            Prospect::Won(length) => {
                open.longest_loss = open.longest_loss.max(length + 1);
                self.lose_a_hope(at);
            }
            Prospect::Lost(_) | Prospect::Drawn => {}
        }
    }

    fn lose_a_hope(&mut self, at: u32) {
        let open = self.open(at);
        open.hopes -= 1;
        if let Open { hopes: 0, longest_loss, .. } = *open {
            self.due.push(Reverse((longest_loss, at, false)));
        }
    }

    fn settle(
        mut self,
        allowance: &mut Allowance,
        place: impl Fn() -> String,
    ) -> Result<Vec<Prospect>, Unsolved> {
        let mut prospects = vec![Prospect::Drawn; self.positions.len()];
        while let Some(Reverse((length, at, is_won))) = self.due.pop() {
            // A shorter win has overtaken this one.
            if prospects[at as usize] != Prospect::Drawn {
                continue;
            }
            let prospect = if is_won { Prospect::Won(length) } else { Prospect::Lost(length) };
            prospects[at as usize] = prospect;
            let (mut arrow, mut followed) = (self.open(at).last_arrow, 0);
            while let Some(&[from, previous]) = self.arrows.get(arrow as usize) {
                self.learn(from, prospect);
                (arrow, followed) = (previous, followed + 1);
            }
            allowance.spend_at(followed, &place)?;
        }
        Ok(prospects)
    }
}
