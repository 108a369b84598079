//! Gives a game file with `[[move]]` its solvers: searches, and a period or an induction if it has one.

use std::sync::Arc;

use super::document::TomlTable;
use super::header::{self, Header};
use super::heaps;
use super::moves;

use crate::model::{Budget, Domain, Player, RustFunction};
use crate::oracle::{Oracle, explaining, probe};
use crate::problem::{Part, Problem};
use crate::rules::written::{MAX_IN_POSITION, Period, RuleBook, Written, WrittenLists};
use crate::support::{Error, Result};

/// Where a period is certified, the full limits reach this far unless the file gives its own.
const PERIODIC_LIMIT: u64 = 10u64.pow(18);
/// Beside a period, the other solvers reach as many piles as have this many moves in all.
const MAX_MOVES_WITH_PERIOD: u64 = 2_000_000;

pub fn from_moves(
    header: Header,
    file: &TomlTable<'_>,
    budget: &Budget,
) -> Result<(Problem, Oracle)> {
    let (problem, moves) = (&header.problem, file.require("move")?);
    let is_endless = header::is_endless(file)?;
    if problem.verdicts.values.is_some() || problem.verdicts.draw.is_some() && !is_endless {
        return Err(moves.error(
            "`[[move]]` gives only a winner; a draw, a number or a text needs `rules`, \
             unless the draw is by `endless = \"draw\"`",
        ));
    }
    let rules = moves::read(file, &problem.parameters, &problem.schema)?;
    if is_endless {
        refuse_heaps(file, &rules)?;
    }
    let is_list = |at: usize| problem.schema.fields[at].is_list();
    let is_misread = |&at: &usize| is_list(at) && !rules.summed.contains(&at) && rules.mentions(at);
    if let Some(list) = (0..problem.parameters.len()).find(is_misread) {
        let name = &problem.parameters[list];
        return Err(moves.error(format!(
            "`{name}` is a list, so the moves need it in `sum`, or an item such as `{name}[i]`"
        )));
    }
    if rules.is_on_a_list {
        let lists = Vec::from_iter((0..problem.parameters.len()).filter(|&at| is_list(at)));
        if let Some(&other) = lists.iter().find(|&&at| {
            problem.schema.fields[at].is_text() || problem.schema.fields[at].depth() > 1
        }) {
            return Err(moves.error(format!(
                "`{}` is no list of numbers, so the game needs `rules`",
                problem.parameters[other]
            )));
        }
        if rules.moves.iter().all(|rule| rule.items.is_empty()) {
            let cause =
                "no move names an item, such as `a[i]`; a list needs that, `sum` or `rules`";
            return Err(moves.error(cause));
        }
        return on_a_list(header.problem, rules, lists, is_endless, budget);
    }
    let is_text = |&&at: &&usize| problem.schema.fields[at].is_text();
    if let Some(&string) = rules.summed.iter().find(is_text) {
        let cause =
            format!("`{}` has letters, not heaps; it needs `rules`", problem.parameters[string]);
        return Err(file.require("sum")?.error(cause));
    }
    match rules.variables.len() {
        ..=2 => with_moves::<2>(header, rules, is_endless, budget),
        3..=4 => with_moves::<4>(header, rules, is_endless, budget),
        _ => with_moves::<MAX_IN_POSITION>(header, rules, is_endless, budget),
    }
}

fn refuse_heaps(file: &TomlTable<'_>, rules: &RuleBook) -> Result<()> {
    let cause = |key| format!("`{key}` cannot go with `endless`: Grundy values need play to end");
    if let Some(sum) = file.get("sum") {
        return Err(sum.error(cause("sum")));
    }
    let splitting = rules.moves.iter().find(|rule| rule.split.is_some());
    splitting.map_or(Ok(()), |rule| Err(Error::on_line(rule.to_line, cause("split"))))
}

fn on_a_list(
    problem: Problem,
    rules: RuleBook,
    lists: Vec<usize>,
    is_endless: bool,
    budget: &Budget,
) -> Result<(Problem, Oracle)> {
    let mut written = Written::new(rules, &problem);
    written.lift_ceiling();
    let written = Arc::new(written);
    let graph = WrittenLists { written: written.clone(), lists };
    if is_endless {
        return Oracle::of_endless_play(graph, &problem, budget).map(|oracle| (problem, oracle));
    }
    let graph = Arc::new(graph);
    probe(&*graph, &problem, budget)?;
    let (played, schema) = (graph.clone(), problem.schema.clone());
    let input_of = move |position: &Vec<i64>| {
        let values = |at| played.position(position).items(at).iter();
        let held = |at: usize, &value: &i64| schema.fields[at].bias().nearest(value.into());
        let part = |at| Part::row(values(at).map(|value| held(at, value)).collect());
        schema.input(&Vec::from_iter((0..schema.fields.len()).map(part)))
    };
    let oracle = Oracle::searching(&graph, problem.full_limits).with_induction_on_lists(
        &problem,
        (&graph, written),
        input_of,
    );
    Ok((problem, oracle))
}

fn with_moves<const N: usize>(
    Header { problem, has_full_limits }: Header,
    rules: RuleBook,
    is_endless: bool,
    budget: &Budget,
) -> Result<(Problem, Oracle)> {
    let mut graph = Written::<N>::new(rules, &problem);
    let mut periodic_limits = problem.full_limits;
    if !has_full_limits {
        graph.lift_ceiling();
        let (low, high) = problem.full_limits.range(0).into_inner();
        periodic_limits = Domain::new(&[low..=high.max(PERIODIC_LIMIT)]);
    }
    if is_endless {
        Oracle::of_endless_play(graph, &problem, budget).map(|oracle| (problem, oracle))
    } else if graph.rules.has_heaps() {
        heaps::solve(problem, graph, periodic_limits, budget)
    } else {
        solve(problem, graph, periodic_limits, budget)
    }
}

/// `periodic_limits` become the full limits if a period is certified.
fn solve<const N: usize>(
    problem: Problem,
    mut graph: Written<N>,
    periodic_limits: Domain,
    budget: &Budget,
) -> Result<(Problem, Oracle)> {
    probe(&graph, &problem, budget)?;
    let limits = problem.full_limits;
    if problem.is_box() {
        // A period is sought, and then answers, up to `top`. Without one, the ceiling comes back.
        let top = limits.high()[0].max(PERIODIC_LIMIT);
        let ceiling = std::mem::replace(&mut graph.ceiling[0], top);
        if let Some(period) = Period::certify(&graph, top as i64, budget) {
            let oracle = by_period(&Arc::new(graph), Arc::new(period), &periodic_limits);
            return Ok((problem.periodic_within(periodic_limits), oracle));
        }
        graph.ceiling[0] = ceiling;
    }
    let graph = Arc::new(graph);
    Ok((problem, Oracle::searching(&graph, limits).with_induction(&graph, limits)))
}

fn by_period<const N: usize>(
    graph: &Arc<Written<N>>,
    period: Arc<Period>,
    limits: &Domain,
) -> Oracle {
    // From 0, where a period is counted from.
    let searched = Domain::new(&[0..=MAX_MOVES_WITH_PERIOD / period.amounts.max(2) as u64]);
    let mut oracle = Oracle::searching(graph, searched);
    oracle.regions = period.regions(limits).map(Arc::new);
    oracle.recurrence = Some(period.recurrence);
    let (reach, known) = (Domain::new(&[0..=limits.high()[0]]), period.clone());
    let periodic = RustFunction::new("period", reach).plain(move |n| known.winner(n[0]));
    oracle.methods.push(("finds and certifies the period", periodic.clone()));
    oracle.references.add_quickest(periodic);
    oracle.explain = Some(explaining(graph, move |_, pile, _| {
        Some(period.winner(pile[0] as u64) == Player::First)
    }));
    oracle
}
