//! Gives a sum of parts its solvers, its Grundy values and an explanation.

use std::sync::Arc;

use super::cycle::Cycle;
use super::graph::{Allowance, Graph, Method};
use super::minimax::Minimax;
use super::nim_sum::NimSum;
use super::solved::{PROBE_CASES, add_explanation, add_solvers, first_fault};
use super::solver::Solving;
use super::sparse::{Heaps, Sparse};
use super::sum::{Summands, Whole};
use crate::model::{Budget, Domain, Game, Implementation, References, Solver};
use crate::support::Result;

/// Whole positions multiply so fast that a search of them reaches only this far past the lowest
/// limits: with one parameter, and with several.
const SEARCH_SIDES: [u64; 2] = [24, 5];
/// Beside the sparse method, the plain one reaches heaps of this size.
const PLAIN_HEAPS: u64 = 2000;
/// A few hundredths of a second, since every command pays it.
const WORK_FOR_A_QUICK_PERIOD: u64 = 2_000_000;

/// Looks briefly for a fault in the rules, part by part.
pub fn probe_parts<S: Summands>(graph: &Whole<S>, game: &Game, budget: &Budget) -> Result<()> {
    let smallest = game.smallest(&game.judge_limits.cube(SEARCH_SIDES[0]), PROBE_CASES, budget);
    let (mut table, rules) = (NimSum::new(graph), &graph.0);
    first_fault(
        &smallest,
        |input, allowance| table.value(rules, &rules.start(input)?, allowance),
        budget,
    )
}

/// A search of whole positions and, in normal play, the parts' Grundy values.
pub fn add_sum_solvers<S: Summands>(game: &mut Game, graph: &Arc<Whole<S>>, reach: Domain) {
    if graph.is_misere() {
        return add_solvers(game, graph, reach);
    }
    let side = SEARCH_SIDES[usize::from(reach.parameters() > 1)];
    let near = reach.cube(side);
    let search = Solving::<_, Minimax<_>>::new("minimax", near, graph, &Arc::default());
    game.implementations.push(Implementation::new("searches whole positions", search.clone()));
    let table = add_nim_sum(game, graph, "table", reach);
    game.references = References::in_one_order(vec![table, search]);
}

/// Adds the implementation, and has it give the game's Grundy values and its play.
pub fn add_nim_sum<S: Summands>(
    game: &mut Game,
    graph: &Arc<Whole<S>>,
    name: &'static str,
    reach: Domain,
) -> Arc<dyn Solver> {
    let table = Solving::<_, NimSum<S>>::new(name, reach, graph, &Arc::default());
    game.implementations.push(Implementation::new("XORs the parts' Grundy values", table.clone()));
    let (rules, asked) = (graph.clone(), table.clone());
    add_values(game, graph, move |parts, budget| {
        asked.ask(budget, |table, allowance| table.value(&rules.0, parts, allowance)).ok()
    });
    table
}

/// The solvers of any sum, and the sparse method, which reaches any size once it has found a period.
pub fn add_heap_solvers<H: Heaps>(game: &mut Game, graph: &Arc<Whole<H>>) {
    let limits = game.full_limits;
    let far = limits.clamp(&vec![PLAIN_HEAPS; limits.parameters()]);
    add_sum_solvers(game, graph, Domain::between(limits.low(), far));
    let sparse = Solving::<_, Sparse>::new("sparse", game.full_limits, graph, &Arc::default());
    let idea = "finds Grundy values among rare heaps, and certifies their period";
    game.implementations.push(Implementation::new(idea, sparse.clone()));
    game.references.add_quickest(sparse.clone());
    let rules = graph.clone();
    add_values(game, graph, move |heaps, budget| {
        sparse.ask(budget, |sparse, allowance| sparse.value(&rules, heaps, allowance)).ok()
    });
}

/// The period of one heap's Grundy values, if it shows soon.
pub fn quick_period<H: Heaps>(graph: &Whole<H>, budget: &Budget) -> Option<Cycle> {
    graph.0.form().recurrence()?;
    let (mut sparse, mut allowance) =
        (Sparse::new(graph), Allowance::new(WORK_FOR_A_QUICK_PERIOD, budget));
    sparse.value(graph, &[graph.0.heap(i64::MAX as usize)], &mut allowance).ok()?;
    sparse.cycle
}

fn add_values<S: Summands>(
    game: &mut Game,
    graph: &Arc<Whole<S>>,
    value: impl Fn(&[S::Part], &Budget) -> Option<u32> + Clone + Send + Sync + 'static,
) {
    let (rules, of_a_position) = (graph.clone(), value.clone());
    game.grundy = Some(Arc::new(move |input, budget| value(&rules.start(input).ok()?, budget)));
    add_explanation(game, graph, move |_, parts, budget| Some(of_a_position(parts, budget)? != 0));
}
