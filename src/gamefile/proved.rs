//! Makes a proved formula the reference of a game that is too large for its tables.

use std::sync::Arc;

use super::beside::TRUSTED;
use crate::engine::prove::induction::{RuleInduction, grundy_formula, is_beyond_tables};
use crate::model::{Answer, Block, Budget, Diagnostic, Domain, Game, Input, Player, Solver};
use crate::rules::graph::Graph;
use crate::rules::solved::add_explanation;
use crate::rules::written::Written;
use crate::source::Formula;

pub fn add<const N: usize>(game: &mut Game, graph: &Arc<Written<N>>, budget: &Budget) {
    let induction = Arc::new(RuleInduction::new(graph.clone(), game.full_limits));
    game.induction = Some(induction.clone());
    if !is_beyond_tables(&game.full_limits) {
        return;
    }
    let Some((losing, _)) = induction.found(budget) else { return };
    let name = format!("losing where `{}` (proved by induction)", losing.text);
    let expression = losing.expression.clone();
    add_formula(game, graph, name, move |position| Some(expression.evaluate(position).ok()? == 0));
}

/// Where the search has found nothing, the file's `solution` may be the formula.
pub fn prove_solution(game: &mut Game, budget: &Budget) {
    let is_needed =
        |it: &&RuleInduction| is_beyond_tables(&game.full_limits) && it.found(budget).is_none();
    let proved = || {
        let (induction, solver) =
            (RuleInduction::of(game).filter(is_needed)?, &game.references.solution()?.solver);
        let name = solver.name().trim_end_matches(TRUSTED);
        let theorem =
            induction.prove(name, Formula::of(&**solver, game).ok()?.ssa(), budget).ok()?;
        let winning = induction.of_the_solution.get_or_init(|| theorem).winning.clone();
        Some((format!("{name} (proved by induction)"), winning))
    };
    let Some((name, winning)) = proved() else { return };
    let first_wins = move |input: &Input| Some(winning.contains(input));
    game.references.add_foremost(Arc::new(ProvedFormula {
        name,
        reach: game.full_limits,
        first_wins,
    }));
}

/// For a sum of heaps in normal play. `limits` hold the start of each heap.
pub fn add_to_sum<const N: usize, G: Graph<Position = Vec<[i64; N]>>>(
    game: &mut Game,
    graph: &Arc<G>,
    written: &Written<N>,
    limits: &Domain,
    budget: &Budget,
) {
    if written.rules.is_misere || !is_beyond_tables(limits) {
        return;
    }
    let Some((formula, range)) = grundy_formula(written, limits, budget) else { return };
    let name = format!("XOR of the Grundy values `{}` (proved by induction)", formula.text);
    let value = move |heap: &[i64; N]| {
        let is_covered = range.holds(&heap.map(|it| it as u64)[..range.bounds.parameters()]);
        formula.expression.evaluate(heap).ok().filter(|_| is_covered)
    };
    add_formula(game, graph, name, move |heaps| {
        Some(heaps.iter().try_fold(0, |sum, heap| Some(sum ^ value(heap)?))? != 0)
    });
}

fn add_formula<G: Graph>(
    game: &mut Game,
    graph: &Arc<G>,
    name: String,
    mover_wins: impl Fn(&G::Position) -> Option<bool> + Clone + Send + Sync + 'static,
) {
    let (reach, graph, explained) = (game.full_limits, graph.clone(), mover_wins.clone());
    add_explanation(game, &graph, move |_, position, _| explained(position));
    let first_wins = move |input: &Input| mover_wins(&graph.start(input).ok()?);
    game.references.add_foremost(Arc::new(ProvedFormula { name, reach, first_wins }));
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
