//! All that follows from moves that may go on for ever: two solvers and an explanation.

use std::sync::Arc;

use super::Oracle;
use super::searching::{PROBE_CASES, first_fault};
use crate::model::play::{Ending, Explanation, MAX_MOVES_TOLD};
use crate::model::{Budget, Input, References};
use crate::problem::Problem;
use crate::rules::fixpoint::Fixpoint;
use crate::rules::graph::{Allowance, Graph, Method, Unsolved};
use crate::rules::retrograde::Retrograde;
use crate::rules::solver::{Solving, worded};
use crate::support::Result;

pub(super) const RETROGRADE: [&str; 2] = ["retrograde", "works backwards from the ends of play"];
pub(super) const FIXPOINT: [&str; 2] = ["fixpoint", "goes over the positions until none changes"];

impl Oracle {
    /// It has no Grundy values, period or induction, since each of those needs play to end.
    pub fn of_endless_play<G: Graph>(graph: G, problem: &Problem, budget: &Budget) -> Result<Self> {
        let may_draw = problem.verdicts.draw.is_some();
        let mut probe = Retrograde::new(&graph);
        let solve = |input: &Input, allowance: &mut Allowance| {
            let start = graph.start(input)?;
            worded(probe.verdict(&graph, &start, allowance)?, may_draw, || graph.show(&start))
        };
        first_fault(&problem.judges_space().smallest(PROBE_CASES, budget), solve, budget)?;

        let (graph, reach, gave_up) = (Arc::new(graph), problem.full_limits, Arc::default());
        let backwards =
            Solving::<G, Retrograde<G>>::drawing(RETROGRADE[0], reach, &graph, &gave_up, may_draw);
        let rounds =
            Solving::<G, Fixpoint<G>>::drawing(FIXPOINT[0], reach, &graph, &gave_up, may_draw);
        let references = References::in_one_order(vec![backwards.clone(), rounds.clone()]);
        let mut oracle = Self::new(references);
        oracle.methods = vec![(RETROGRADE[1], backwards.clone()), (FIXPOINT[1], rounds)];
        oracle.explain = Some(Arc::new(move |input, budget| {
            let tell = |method: &mut _, allowance: &mut _| tell(&*graph, input, method, allowance);
            backwards.ask(budget, tell).ok()
        }));
        Ok(oracle)
    }
}

fn tell<G: Graph>(
    graph: &G,
    input: &Input,
    method: &mut Retrograde<G>,
    allowance: &mut Allowance,
) -> Result<Explanation, Unsolved> {
    let mut line = vec![graph.start(input)?];
    let answer = method.verdict(graph, &line[0], allowance)?;
    let ending = loop {
        let Some(next) = method.best_move(graph, &line[line.len() - 1], allowance)? else {
            break Ending::NoMove;
        };
        if line.len() > MAX_MOVES_TOLD {
            break if answer.winner().is_some() { Ending::Untold } else { Ending::Never };
        }
        let is_repeated = line.contains(&next);
        line.push(next);
        if is_repeated {
            break Ending::Never;
        }
    };
    let moves = line.windows(2).map(|pair| graph.tell_move(&pair[0], &pair[1]));
    Ok(Explanation::of_best_play(answer, moves, ending))
}
