//! Gives a game all that follows from its moves: two solvers, Grundy values and an explanation.

use std::sync::Arc;

use super::graph::{Allowance, Fault, Graph, Method};
use super::minimax::Minimax;
use super::solver::Solving;
use super::table::Table;
use crate::game::play::{Moves, narrate};
use crate::game::{Domain, Entry, Game, Input, Layout, Names, Result, Solver};

/// A few milliseconds.
const PROBE_WORK: u64 = 1_000_000;
const PROBE_CASES: u128 = 4096;

/// A game that nothing solves yet.
pub fn bare(names: Names, limits: Domain) -> Game {
    Game {
        summary: format!("a game on {}", names.parameters.join(", ")),
        fingerprint: names.name.clone(),
        names,
        judge_limits: limits,
        full_limits: limits,
        layout: Layout::Counted { most: 100 },
        samples: vec![limits.low()],
        function: None,
        implementations: Vec::new(),
        specimens: Vec::new(),
        references: Vec::new(),
        explain: None,
        regions: None,
        landmarks: None,
        grundy: None,
        recurrence: None,
    }
}

/// Looks briefly for a fault in the rules: all through the smallest cases, and one move from the
/// largest.
pub fn probe<G: Graph>(graph: &G, limits: &Domain) -> Result<()> {
    let side = (PROBE_CASES as f64).powf(1.0 / limits.parameters() as f64) as u64;
    let far: Input = limits.low().iter().map(|low| low.saturating_add(side - 1)).collect();
    let (mut table, mut allowance) = (Table::new(graph), Allowance::new(PROBE_WORK));
    let smallest = Domain::between(limits.low(), limits.clamp(&far))
        .inputs()
        .try_for_each(|input| table.value(graph, &graph.start(&input)?, &mut allowance).map(drop));
    let largest = || {
        let (start, mut left) = (graph.start(&limits.high())?, PROBE_CASES);
        let enough = |_: &G::Position| {
            left -= 1;
            left == 0
        };
        graph.find(&start, &mut G::Cursor::default(), &mut Allowance::new(PROBE_WORK), enough)
    };
    match (smallest, largest()) {
        (Err(Fault::Rules(error)), _) | (_, Err(Fault::Rules(error))) => Err(*error),
        _ => Ok(()),
    }
}

/// The solvers answer the cases of `reach`.
pub fn add_solvers<G: Graph>(game: &mut Game, graph: &Arc<G>, reach: Domain) {
    let gave_up = Arc::default();
    let search = Solving::<G, Minimax<G>>::new("minimax", reach, graph, &gave_up);
    let table = Solving::<G, Table<G>>::new("table", reach, graph, &gave_up);
    game.implementations.extend([
        Entry::new("searches from the top, with a memo", search.clone()),
        Entry::new("fills in Grundy values from the bottom", table.clone()),
    ]);
    // The reference that is closest to the rules goes first and the quickest last; one is both.
    game.references.extend([search.clone() as Arc<dyn Solver>, table.clone(), search.clone()]);
    add_explanation(game, graph, move |graph, position| {
        search.ask(|memo, allowance| memo.mover_wins(graph, position, allowance)).ok()
    });
    if !graph.is_misere() {
        game.grundy = Some(Arc::new(move |input| {
            let graph = reach.contains(input).then_some(&*table.graph)?;
            table.ask(|table, allowance| table.value(graph, &graph.start(input)?, allowance)).ok()
        }));
    }
}

pub fn add_explanation<G: Graph>(
    game: &mut Game,
    graph: &Arc<G>,
    mover_wins: impl Fn(&G, &G::Position) -> Option<bool> + Send + Sync + 'static,
) {
    let playing = Playing { graph: graph.clone(), mover_wins };
    let players = ["the first player", "the second player"];
    game.explain = Some(Arc::new(move |input| narrate(&playing, input, players)));
}

struct Playing<G, F> {
    graph: Arc<G>,
    mover_wins: F,
}

impl<G: Graph, F: Fn(&G, &G::Position) -> Option<bool>> Moves for Playing<G, F> {
    /// `None` after a fault in the rules.
    type Position = Option<G::Position>;

    fn start(&self, input: &[u64]) -> Self::Position {
        self.graph.start(input).ok()
    }

    /// Only the first winning move, or else the first of all.
    fn moves(&self, position: &Self::Position) -> Vec<(String, Self::Position)> {
        let (graph, Some(from)) = (&*self.graph, position) else { return Vec::new() };
        let is_won = (self.mover_wins)(graph, from) == Some(true);
        let will_do = |next: &_| !is_won || (self.mover_wins)(graph, next) != Some(true);
        let mut allowance = Allowance::new(Minimax::<G>::WORK);
        match graph.find(from, &mut G::Cursor::default(), &mut allowance, will_do) {
            Ok(Some(next)) => vec![(format!("moves to {}", graph.show(&next)), Some(next))],
            Ok(None) => Vec::new(),
            Err(_) => vec![("moves".to_owned(), None)],
        }
    }

    fn mover_wins(&self, position: &Self::Position) -> Option<bool> {
        (self.mover_wins)(&self.graph, position.as_ref()?)
    }
}
