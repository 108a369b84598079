//! All that follows from a sum of parts: its solvers, its Grundy values and an explanation.

use std::sync::Arc;

use super::Oracle;
use super::searching::{PROBE_CASES, explaining, first_fault};
use crate::model::{Budget, Domain, Input, References, Solver};
use crate::problem::Problem;
use crate::rules::graph::{Allowance, Graph, Method};
use crate::rules::minimax::Minimax;
use crate::rules::nim_sum::NimSum;
use crate::rules::solver::Solving;
use crate::rules::sparse::{Heaps, Sparse};
use crate::rules::sum::{Summands, Whole};
use crate::support::Result;

/// Whole positions multiply so fast that a search of them reaches only this far past the lowest
/// limits: with one parameter, and with several.
const SEARCH_SIDES: [u64; 2] = [24, 5];
/// Beside the sparse method, the plain one reaches heaps of this size.
const PLAIN_HEAPS: u64 = 2000;
/// A few hundredths of a second, since every command pays it.
const WORK_FOR_A_QUICK_PERIOD: u64 = 2_000_000;

/// Looks briefly for a fault in the rules, part by part.
pub fn probe_parts<S: Summands>(
    graph: &Whole<S>,
    problem: &Problem,
    budget: &Budget,
) -> Result<()> {
    let near = problem.biases.cube(&problem.judge_limits, SEARCH_SIDES[0]);
    let smallest = problem.space(near).smallest(PROBE_CASES, budget);
    let (mut table, rules) = (NimSum::new(graph), &graph.0);
    first_fault(
        &smallest,
        |input, allowance| table.value(rules, &rules.start(input)?, allowance),
        budget,
    )
}

impl Oracle {
    /// A search of whole positions and, in normal play, the parts' Grundy values.
    pub fn of_sum<S: Summands>(graph: &Arc<Whole<S>>, reach: Domain) -> Self {
        if graph.is_misere() {
            return Self::searching(graph, reach);
        }
        let near = graph.biases().cube(&reach, SEARCH_SIDES[usize::from(reach.parameters() > 1)]);
        let search = Solving::<_, Minimax<_>>::new("minimax", near, graph, &Arc::default());
        let mut oracle = Self::new(References::in_one_order(vec![search.clone()]));
        oracle.methods.push(("searches whole positions", search));
        oracle.with_nim_sum(graph, "table", reach)
    }

    /// The methods of any sum, and the sparse one, which reaches any size once it has found a period.
    pub fn of_heaps<H: Heaps>(graph: &Arc<Whole<H>>, limits: Domain, so_far: Sparse) -> Self {
        let far = limits.clamp(&vec![PLAIN_HEAPS; limits.parameters()]);
        let mut oracle = Self::of_sum(graph, Domain::between(limits.low(), far));
        let sparse = Solving::<_, Sparse>::new("sparse", limits, graph, &Arc::default());
        sparse.remember(so_far);
        let idea = "finds Grundy values among rare heaps, and certifies their period";
        oracle.methods.push((idea, sparse.clone()));
        oracle.references.add_quickest(sparse.clone());
        let rules = graph.clone();
        oracle.with_values(graph, move |heaps, budget| {
            sparse.ask(budget, |sparse, allowance| sparse.value(&rules, heaps, allowance)).ok()
        })
    }

    /// Has the XOR of the parts' values answer first, and give the Grundy values and the play.
    pub fn with_nim_sum<S: Summands>(
        mut self,
        graph: &Arc<Whole<S>>,
        name: &'static str,
        reach: Domain,
    ) -> Self {
        let table = Solving::<_, NimSum<S>>::new(name, reach, graph, &Arc::default());
        self.methods.push(("XORs the parts' Grundy values", table.clone()));
        let mut references: Vec<Arc<dyn Solver>> = vec![table.clone()];
        references.extend(self.references.trusted().cloned());
        self.references = References::in_one_order(references);
        let rules = graph.clone();
        self.with_values(graph, move |parts, budget| {
            table.ask(budget, |table, allowance| table.value(&rules.0, parts, allowance)).ok()
        })
    }

    fn with_values<S: Summands>(
        self,
        graph: &Arc<Whole<S>>,
        value: impl Fn(&[S::Part], &Budget) -> Option<u32> + Clone + Send + Sync + 'static,
    ) -> Self {
        let (rules, of_parts) = (graph.clone(), value.clone());
        let explain =
            explaining(graph, move |_, parts, budget| Some(of_parts(parts, budget)? != 0));
        let grundy = move |input: &Input, budget: &Budget| value(&rules.start(input).ok()?, budget);
        Self { explain: Some(explain), grundy: Some(Arc::new(grundy)), ..self }
    }
}

/// Works out the first Grundy values of one heap, up to their period if that shows soon.
pub fn seek_a_quick_period<H: Heaps>(graph: &Whole<H>, sparse: &mut Sparse, budget: &Budget) {
    let mut allowance = Allowance::new(WORK_FOR_A_QUICK_PERIOD, budget);
    // Running out of work only means that there is no period yet.
    let _ = sparse.value(graph, &[graph.0.heap(i64::MAX as usize)], &mut allowance);
}
