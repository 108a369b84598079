//! Lists every position that play can reach, and fills in their Grundy values from the bottom up.
//!
//! It tries every move, so it also meets the faults in the rules that a search passes by.

use super::graph::{Allowance, Graph, MAX_OPEN, Method, Unsolved};
use super::store::Store;
use crate::model::{Answer, Player};

const UNLISTED: u32 = 0;
const LISTED: u32 = 1;
/// An entry from here up is this plus a value.
const FILLED: u32 = 2;

pub struct Table<G: Graph> {
    entries: Store<G, u32>,
    /// For each value, the last look that met it.
    met: Vec<u64>,
    looks: u64,
}

impl<G: Graph> Method<G> for Table<G> {
    /// It tries each move once to list it, and again to fill the table in.
    const WORK: u64 = 600_000_000;

    fn new(graph: &G) -> Self {
        Self { entries: Store::new(graph), met: Vec::new(), looks: 0 }
    }

    fn verdict(
        &mut self,
        graph: &G,
        start: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<Answer, Unsolved> {
        Ok(Player::first_if(self.value(graph, start, allowance)? != 0).into())
    }
}

impl<G: Graph> Table<G> {
    /// The least value that no move reaches. In misère play, a position without moves has 1.
    pub fn value(
        &mut self,
        graph: &G,
        start: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<u32, Unsolved> {
        if self.entries.get(graph, start) == UNLISTED {
            let mut listed = Vec::new();
            let filled = self.list(graph, start, &mut listed, allowance).and_then(|()| {
                listed.retain(|position| self.entries.get(graph, position) == LISTED);
                listed.sort_unstable();
                self.fill(graph, &listed, allowance)
            });
            if let Err(fault) = filled {
                for position in listed.iter() {
                    self.entries.set(graph, position, UNLISTED);
                }
                return Err(fault);
            }
        }
        Ok(self.entries.get(graph, start) - FILLED)
    }

    fn list(
        &mut self,
        graph: &G,
        start: &G::Position,
        listed: &mut Vec<G::Position>,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        add(&mut self.entries, graph, start, listed)?;
        let mut next = 0;
        while let Some(position) = listed.get(next).cloned() {
            self.look(graph, &position, listed, allowance)?;
            next += 1;
        }
        Ok(())
    }

    /// Lists the new positions that are one move away, and fills this one in if all are filled.
    /// Says whether it did.
    fn look(
        &mut self,
        graph: &G,
        position: &G::Position,
        listed: &mut Vec<G::Position>,
        allowance: &mut Allowance,
    ) -> Result<bool, Unsolved> {
        self.looks += 1;
        let (mut can_move, mut is_ready, mut added) = (false, true, Ok(()));
        graph.find(position, &mut G::Cursor::default(), allowance, |next| {
            can_move = true;
            match self.entries.get(graph, next) {
                UNLISTED => {
                    (is_ready, added) = (false, add(&mut self.entries, graph, next, listed));
                    return added.is_err();
                }
                LISTED => is_ready = false,
                entry => self.met[(entry - FILLED) as usize] = self.looks,
            }
            false
        })?;
        if is_ready {
            let least = self.met.iter().take_while(|&&look| look == self.looks).count();
            let value = if can_move { least } else { graph.is_misere().into() };
            self.met.resize(self.met.len().max(value + 1), 0);
            self.entries.set(graph, position, FILLED + value as u32);
        }
        added.map(|()| is_ready)
    }

    /// Takes the positions in ascending order. One that is not ready waits for what it lacks.
    fn fill(
        &mut self,
        graph: &G,
        open: &[G::Position],
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        let mut cursors = vec![G::Cursor::default(); open.len()];
        let mut waiting_for = vec![Vec::new(); open.len()];
        let mut lacks = vec![None; open.len()];
        let mut due: Vec<usize> = (0..open.len()).rev().collect();
        while let Some(at) = due.pop() {
            // Most are ready at their first turn. One that has waited goes on from where it stopped.
            let has_waited = lacks[at].is_some();
            if has_waited || !self.look(graph, &open[at], &mut Vec::new(), allowance)? {
                let is_open = |next: &G::Position| self.entries.get(graph, next) < FILLED;
                let lacking = graph.find(&open[at], &mut cursors[at], allowance, is_open)?;
                lacks[at] =
                    lacking.map(|next| open.binary_search(&next).expect("the moves changed"));
                match lacks[at] {
                    Some(lacking) => waiting_for[lacking].push(at),
                    None => due.push(at),
                }
            } else {
                due.extend(std::mem::take(&mut waiting_for[at]));
            }
        }
        let Some(stuck) = lacks.iter().position(Option::is_some) else { return Ok(()) };
        // Each that is left waits for another, so a walk as long as the list ends on a loop.
        let walk = |from| std::iter::successors(Some(from), |&at| lacks[at]);
        let on_loop = walk(stuck).take(open.len() + 1).last().unwrap_or(stuck);
        let mut cycle: Vec<usize> = walk(on_loop).skip(1).take_while(|&at| at != on_loop).collect();
        cycle.push(on_loop);
        let lowest = (0..cycle.len()).min_by_key(|&at| cycle[at]).unwrap_or(0);
        cycle.rotate_left(lowest);
        let closing = &cursors[cycle[cycle.len() - 1]];
        Err(Unsolved::looping(graph, cycle.iter().map(|&at| &open[at]), closing))
    }
}

fn add<G: Graph>(
    entries: &mut Store<G, u32>,
    graph: &G,
    position: &G::Position,
    listed: &mut Vec<G::Position>,
) -> Result<(), Unsolved> {
    if listed.len() == MAX_OPEN {
        return Err(Unsolved::too_many_open(&graph.show(position)));
    }
    entries.make_room(graph, position)?;
    entries.set(graph, position, LISTED);
    listed.push(position.clone());
    Ok(())
}
