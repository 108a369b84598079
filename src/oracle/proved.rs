//! Makes a proved formula the reference of a game that is too large for its tables.

use std::path::PathBuf;
use std::sync::Arc;

use super::grounds::{FormulaSearch, Oracle, ProvedReference, ReferenceProof, TRUSTED};
use super::searching::explaining;
use crate::engine::prove::folds::ListTheorem;
use crate::engine::prove::induction::{RuleInduction, is_beyond_tables};
use crate::ir::{Scratch, Ssa};
use crate::judge::Candidate;
use crate::model::{
    Answer, Block, Budget, Diagnostic, Domain, Input, Player, Solution, Solver, Texts,
};
use crate::problem::Problem;
use crate::rules::graph::Graph;
use crate::rules::written::Written;
use crate::support::Result;

impl Oracle {
    /// Lets formulas be proved from these moves. Nothing is proved yet.
    pub fn with_induction<const N: usize>(self, graph: &Arc<Written<N>>, limits: Domain) -> Self {
        let induction = Arc::new(RuleInduction::new(graph.clone(), limits));
        let oracle = Self { induction: Some(induction.clone()), ..self };
        if !is_beyond_tables(&limits) {
            return oracle;
        }
        let graph = graph.clone();
        oracle.with_search(Arc::new(move |budget| {
            let (losing, _) = induction.found(budget)?;
            let name = format!("losing where `{}` (proved by induction)", losing.text);
            let losing = losing.expression.clone();
            let mover_wins = move |position: &[i64; N]| Some(losing.evaluate(position).ok()? == 0);
            Some(reference(&graph, name, limits, mover_wins))
        }))
    }

    /// The same for a sum of heaps, each of which starts within `heap_limits`.
    pub fn with_induction_on_heaps<const N: usize, G: Graph<Position = Vec<[i64; N]>>>(
        self,
        graph: &Arc<G>,
        [limits, heap_limits]: [Domain; 2],
    ) -> Self {
        let induction = self
            .list_induction
            .clone()
            .filter(|_| !graph.is_misere() && is_beyond_tables(&heap_limits));
        let (Some(induction), graph) = (induction, graph.clone()) else { return self };
        self.with_search(Arc::new(move |budget| {
            let Some((formula, range)) = induction.grundy_formula(budget) else {
                return Some(by_theorem(induction.known(budget).ok()?, limits));
            };
            let name = format!("XOR of the Grundy values `{}` (proved by induction)", formula.text);
            let (grundy, range) = (formula.expression.clone(), range.clone());
            let mover_wins = move |heaps: &Vec<[i64; N]>| {
                let mut sum = 0;
                for heap in heaps {
                    if !range.holds_position(heap) {
                        return None;
                    }
                    sum ^= grundy.evaluate(heap).ok()?;
                }
                Some(sum != 0)
            };
            Some(reference(&graph, name, limits, mover_wins))
        }))
    }

    pub(super) fn with_search(self, search: Arc<FormulaSearch>) -> Self {
        let proof = ReferenceProof { search, result: Arc::default() };
        Self { reference_proof: Some(proof), ..self }
    }

    /// Has a fast solution judge the cases that the rules do not reach.
    pub fn with_solution(
        mut self,
        solution: Candidate<'static>,
        path: PathBuf,
        texts: Texts,
    ) -> Self {
        let text = solution.text.as_deref().unwrap_or_default();
        self.references.add_solution(Solution::new(solution.solver.clone(), path, text, texts));
        Self { solution: Some(solution), ..self }
    }

    /// Seeks a formula and proves it, if the game needs one, and makes it the first reference. Only
    /// the first call does any work. An error is a sample that contradicts the rules.
    pub fn prove_reference(&self, problem: &Problem, budget: &Budget) -> Result<()> {
        let Some(proof) = &self.reference_proof else { return Ok(()) };
        let result = proof.result.get_or_init(|| {
            let proved = (proof.search)(budget)
                .or_else(|| self.prove_solution(self.solution.as_ref()?, problem, budget));
            if let Some(proved) = &proved {
                self.references.add_proved(proved.solver.clone());
            }
            self.confirm_samples(problem, budget).map(|()| proved)
        });
        match result {
            Ok(_) => Ok(()),
            Err(error) => Err(error.clone().in_file(&problem.selector[0])),
        }
    }

    fn prove_solution(
        &self,
        solution: &Candidate<'_>,
        problem: &Problem,
        budget: &Budget,
    ) -> Option<ProvedReference> {
        let (name, formula) =
            (solution.name().trim_end_matches(TRUSTED), solution.formula(problem).ok()?.ssa());
        if let Some(induction) = &self.list_induction {
            return Some(by_theorem(
                induction.prove_from(name, formula, budget).ok()?,
                problem.full_limits,
            ));
        }
        let induction = self.induction.as_ref()?;
        let theorem = induction.prove(name, formula, budget).ok()?;
        let winning = induction.of_the_solution.get_or_init(|| theorem).winning.clone();
        let solver = Arc::new(ProvedFormula {
            name: format!("{name} (proved by induction)"),
            reach: problem.full_limits,
            first_wins: move |input: &Input| Some(winning.contains(input.integers())),
        });
        Some(ProvedReference { solver, explain: None })
    }
}

pub(super) fn reference<G: Graph>(
    graph: &Arc<G>,
    name: String,
    reach: Domain,
    mover_wins: impl Fn(&G::Position) -> Option<bool> + Clone + Send + Sync + 'static,
) -> ProvedReference {
    let (graph, explained) = (graph.clone(), mover_wins.clone());
    let explain = explaining(&graph, move |_, position, _| explained(position));
    let first_wins = move |input: &Input| mover_wins(&graph.start(input).ok()?);
    let solver = Arc::new(ProvedFormula { name, reach, first_wins });
    ProvedReference { solver, explain: Some(explain) }
}

pub(super) fn by_theorem(theorem: &ListTheorem, reach: Domain) -> ProvedReference {
    let (name, formula) = (reference_name(&theorem.losing), theorem.formula.clone());
    let first_wins = move |input: &Input| first_wins(&formula, input);
    ProvedReference { solver: Arc::new(ProvedFormula { name, reach, first_wins }), explain: None }
}

pub(super) fn reference_name(losing: &str) -> String {
    format!("losing where {losing} (proved by induction)")
}

pub(super) fn first_wins(formula: &Ssa, input: &Input) -> Option<bool> {
    let answer = formula.answer(input, &mut Scratch::default());
    answer.is_result().then_some(answer == Answer::First)
}

struct ProvedFormula<F> {
    name: String,
    reach: Domain,
    first_wins: F,
}

impl<F: Fn(&Input) -> Option<bool> + Send + Sync> Solver for ProvedFormula<F> {
    fn name(&self) -> &str {
        &self.name
    }

    fn reach(&self) -> Domain {
        self.reach
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer], _: &Budget) {
        for (input, answer) in block.cases().zip(answers) {
            let wins = (self.first_wins)(&input);
            *answer = wins.map_or(Answer::Unanswered, |wins| Player::first_if(wins).into());
        }
    }

    fn fingerprint(&self) -> Option<String> {
        Some(self.name().to_owned())
    }

    fn diagnose(&self, _: &Input, _: &Budget) -> Diagnostic {
        Diagnostic::default()
    }
}
