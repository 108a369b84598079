//! Makes a formula that is proved from the moves the reference of a game on lists.

use std::sync::Arc;

use super::grounds::{Oracle, TRUSTED};
use super::proved::{by_theorem, first_wins, reference, reference_name};
use crate::engine::prove::folds::{GrundyTable, ListInduction, ListRules, ListTheorem, Unfolded};
use crate::engine::prove::induction::AnyWritten;
use crate::ir::Ssa;
use crate::model::{Answer, Budget, Input};
use crate::problem::{Part, Problem};
use crate::rules::graph::{Allowance, Graph, Method};
use crate::rules::minimax::Minimax;

/// For all the positions that a formula is first held to: a few hundredths of a second.
const WORK_FOR_SMALL_POSITIONS: u64 = 4_000_000;

impl Oracle {
    /// Lets formulas be proved from these moves, which `graph` plays. Nothing is proved yet.
    /// `input_of` gives the input that starts at a position.
    pub fn with_induction_on_lists<G: Graph>(
        self,
        problem: &Problem,
        (graph, written): (&Arc<G>, Arc<dyn AnyWritten>),
        input_of: impl Fn(&G::Position) -> Input + Clone + Send + Sync + 'static,
    ) -> Self {
        let played = graph.clone();
        let solve = move |inputs: &[Input], budget: &Budget| {
            let (mut search, mut allowance) =
                (Minimax::new(&*played), Allowance::new(WORK_FOR_SMALL_POSITIONS, budget));
            let wins = |input| {
                let verdict = search.verdict(&*played, &played.start(input).ok()?, &mut allowance);
                Some(verdict.ok()? == Answer::First)
            };
            inputs.iter().map(wins).collect()
        };
        let induction = Arc::new(ListInduction::new(ListRules {
            grundy_table: self.table_of_heaps(problem, &*written),
            written: written.clone(),
            names: problem.parameters.clone(),
            space: problem.space(problem.full_limits),
            solve: Box::new(solve),
        }));
        let oracle = Self { list_induction: Some(induction.clone()), ..self };
        // Grundy values judge a sum in normal play.
        if !written.rules().is_on_a_list && !written.rules().is_misere {
            return oracle;
        }
        let (graph, limits) = (graph.clone(), problem.full_limits);
        oracle.with_search(Arc::new(move |budget| {
            let (ListTheorem { formula, losing, .. }, input_of) =
                (induction.known(budget).ok()?.clone(), input_of.clone());
            let mover_wins =
                move |position: &G::Position| first_wins(&formula, &input_of(position));
            Some(reference(&graph, reference_name(&losing), limits, mover_wins))
        }))
    }

    /// Where a heap's Grundy value depends on its one item alone.
    fn table_of_heaps(
        &self,
        problem: &Problem,
        written: &dyn AnyWritten,
    ) -> Option<Arc<GrundyTable>> {
        let (rules, grundy, schema) =
            (written.rules(), self.grundy.clone()?, problem.schema.clone());
        let (&[list], least) = (&rules.summed[..], problem.full_limits.low()) else { return None };
        if (0..least.len())
            .any(|at| at != list && (rules.mentions(at) || schema.fields[at].is_list()))
        {
            return None;
        }
        Some(Arc::new(move |heap, budget| {
            let parts =
                Vec::from_iter(least.with(list, heap).iter().map(|&value| Part::row(vec![value])));
            grundy(&schema.input(&parts), budget)
        }))
    }

    /// What the rules show of every list: by themselves, or else with the help of one of these
    /// formulas or of the `solution`.
    pub fn list_theorem(
        &self,
        problem: &Problem,
        formulas: &[(&str, &Ssa)],
        budget: &Budget,
    ) -> Option<Result<ListTheorem, Unfolded>> {
        let induction = self.list_induction.as_ref()?;
        let mut why = match induction.known(budget) {
            Ok(theorem) => return Some(Ok(theorem.clone())),
            Err(why) => why,
        };
        let solution = self.solution.iter().filter_map(|it| {
            Some((it.name().trim_end_matches(TRUSTED), it.formula(problem).ok()?.ssa()))
        });
        for (name, formula) in formulas.iter().copied().chain(solution) {
            match induction.prove_from(name, formula, budget) {
                Ok(theorem) => {
                    self.references.add_proved(by_theorem(theorem, problem.full_limits).solver);
                    return Some(Ok(theorem.clone()));
                }
                Err(unproved) if matches!(why, Unfolded::NothingFits) => why = unproved,
                Err(_) => {}
            }
        }
        Some(induction.by_table().ok_or(why))
    }
}
