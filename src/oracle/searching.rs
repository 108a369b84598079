//! All that follows from a graph of moves: two solvers, Grundy values and an explanation.

use std::sync::Arc;
use std::time::Duration;

use super::Oracle;
use super::grounds::Explain;
use crate::model::play::{Moves, PLAYERS, narrate};
use crate::model::{Answer, Budget, Domain, Input, References};
use crate::problem::Problem;
use crate::rules::graph::{Allowance, Graph, Method, Unsolved};
use crate::rules::minimax::Minimax;
use crate::rules::solver::Solving;
use crate::rules::table::Table;
use crate::support::Result;

/// A few milliseconds.
const PROBE_WORK: u64 = 1_000_000;
/// For moves that cost far more than their text suggests.
const PROBE_TIME: Duration = Duration::from_secs(1);
pub(super) const PROBE_CASES: usize = 4096;

/// Looks briefly for a fault in the rules, all through the smallest cases.
pub fn probe<G: Graph>(graph: &G, problem: &Problem, budget: &Budget) -> Result<()> {
    let smallest = problem.judges_space().smallest(PROBE_CASES, budget);
    let mut table = Table::new(graph);
    first_fault(
        &smallest,
        |input, allowance| table.value(graph, &graph.start(input)?, allowance),
        budget,
    )
}

/// Only a fault in the rules is an error. Cases that are too large for a probe are left.
pub(super) fn first_fault<T>(
    cases: &[Input],
    mut solve: impl FnMut(&Input, &mut Allowance) -> Result<T, Unsolved>,
    budget: &Budget,
) -> Result<()> {
    let mut allowance = Allowance::new(PROBE_WORK, &budget.lasting(PROBE_TIME));
    match cases.iter().try_for_each(|input| solve(input, &mut allowance).map(drop)) {
        Err(Unsolved::Rules(error)) => Err(*error),
        _ => Ok(()),
    }
}

impl Oracle {
    /// Two searches of the moves, which answer the cases of `reach`.
    pub fn searching<G: Graph>(graph: &Arc<G>, reach: Domain) -> Self {
        let gave_up = Arc::default();
        let search = Solving::<G, Minimax<G>>::new("minimax", reach, graph, &gave_up);
        let table = Solving::<G, Table<G>>::new("table", reach, graph, &gave_up);
        let mut oracle = Self::new(References::in_one_order(vec![search.clone(), table.clone()]));
        oracle.methods = vec![
            ("searches from the top, with a memo", search.clone()),
            ("fills in Grundy values from the bottom", table.clone()),
        ];
        oracle.explain = Some(explaining(graph, move |graph, position, budget| {
            let verdict =
                search.ask(budget, |memo, allowance| memo.verdict(graph, position, allowance));
            Some(verdict.ok()? == Answer::First)
        }));
        if !graph.is_misere() {
            let graph = graph.clone();
            oracle.grundy = Some(Arc::new(move |input, budget| {
                if !reach.contains(&input.point()) {
                    return None;
                }
                let start = graph.start(input).ok()?;
                table.ask(budget, |table, allowance| table.value(&*graph, &start, allowance)).ok()
            }));
        }
        oracle
    }
}

/// Tells the play by the moves, given who wins each position.
pub fn explaining<G: Graph>(
    graph: &Arc<G>,
    mover_wins: impl Fn(&G, &G::Position, &Budget) -> Option<bool> + Send + Sync + 'static,
) -> Arc<Explain> {
    let graph = graph.clone();
    Arc::new(move |input, budget| {
        let mover_wins = |graph: &G, position: &G::Position| mover_wins(graph, position, budget);
        narrate(&Playing { graph: &*graph, mover_wins, budget }, input, PLAYERS)
    })
}

struct Playing<'a, G, F> {
    graph: &'a G,
    mover_wins: F,
    budget: &'a Budget,
}

impl<G: Graph, F: Fn(&G, &G::Position) -> Option<bool>> Moves for Playing<'_, G, F> {
    /// `None` after a fault in the rules, or a move that took too long to find.
    type Position = Option<G::Position>;

    fn start(&self, input: &Input) -> Self::Position {
        self.graph.start(input).ok()
    }

    /// Only the first winning move, or else the first of all.
    fn moves(&self, position: &Self::Position) -> Vec<(String, Self::Position)> {
        let unknown = || vec![("moves".to_owned(), None)];
        let (graph, Some(from)) = (self.graph, position) else { return unknown() };
        let is_won = (self.mover_wins)(graph, from) == Some(true);
        let will_do = |next: &_| !is_won || (self.mover_wins)(graph, next) != Some(true);
        let mut allowance = Allowance::new(Minimax::<G>::WORK, self.budget);
        match graph.find(from, &mut G::Cursor::default(), &mut allowance, will_do) {
            Ok(Some(next)) => vec![(graph.tell_move(from, &next), Some(next))],
            Ok(None) => Vec::new(),
            Err(_) => unknown(),
        }
    }

    fn mover_wins(&self, position: &Self::Position) -> Option<bool> {
        (self.mover_wins)(self.graph, position.as_ref()?)
    }
}
