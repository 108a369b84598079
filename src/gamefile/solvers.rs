//! Gives a game file with `[[move]]` its solvers: searches, and a period or an induction if it has one.

use std::sync::Arc;

use super::document::TomlTable;
use super::header::Header;
use super::heaps;
use super::moves;
use super::proved;

use crate::model::{Budget, Domain, Game, Implementation, Player, RustFunction};
use crate::rules::solved;
use crate::rules::written::{MAX_IN_POSITION, Period, RuleBook, Written};
use crate::support::Result;

/// Where a period is certified, the full limits reach this far unless the file gives its own.
const PERIODIC_LIMIT: u64 = 10u64.pow(18);
/// Beside a period, the other solvers reach as many piles as have this many moves in all.
const MOVES_BESIDE_A_PERIOD: u64 = 2_000_000;

pub fn from_moves(header: Header, file: &TomlTable<'_>, budget: &Budget) -> Result<Game> {
    let (game, moves) = (&header.game, file.require("move")?);
    if !game.verdicts.names_a_winner() {
        return Err(
            moves.error("`[[move]]` gives only a winner; a draw, a number or a text needs `rules`")
        );
    }
    if game.has_lists() && file.get("sum").is_none() {
        return Err(
            moves.error("`[[move]]` speaks of integers; a list needs `sum`, or else `rules`")
        );
    }
    let rules = moves::read(file, &game.parameters)?;
    let is_list = |at: usize| game.schema.as_ref().is_some_and(|it| it.fields[at].is_list());
    let is_misread = |&at: &usize| is_list(at) && !rules.summed.contains(&at) && rules.mentions(at);
    if let Some(list) = (0..game.parameters.len()).find(is_misread) {
        let name = &game.parameters[list];
        return Err(moves.error(format!("`{name}` is a list, so the moves need it in `sum`")));
    }
    let is_text = |&&at: &&usize| game.schema.as_ref().is_some_and(|it| it.fields[at].is_text());
    if let Some(&string) = rules.summed.iter().find(is_text) {
        let cause =
            format!("`{}` has letters, not heaps; it needs `rules`", game.parameters[string]);
        return Err(file.require("sum")?.error(cause));
    }
    match rules.variables.len() {
        ..=2 => with_moves::<2>(header, rules, budget),
        3..=4 => with_moves::<4>(header, rules, budget),
        _ => with_moves::<MAX_IN_POSITION>(header, rules, budget),
    }
}

fn with_moves<const N: usize>(header: Header, rules: RuleBook, budget: &Budget) -> Result<Game> {
    let Header { mut game, has_full_limits } = header;
    game.warnings = rules.warnings();
    let mut graph = Written::<N>::new(rules, &game);
    if !has_full_limits {
        graph.lift_ceiling();
    }
    let (declared, low) = (game.full_limits, game.full_limits.low()[0]);
    let top = declared.high()[0].max(PERIODIC_LIMIT);
    let periodic_limits = if has_full_limits { declared } else { Domain::new(&[low..=top]) };
    if graph.rules.has_heaps() {
        return heaps::add_solvers(&mut game, graph, periodic_limits, budget).map(|()| game);
    }
    solved::probe(&graph, &game, budget)?;
    // A period is sought, and then answers, up to `top`. Without one, the ceiling comes back.
    let ceiling = std::mem::replace(&mut graph.ceiling[0], top);
    if let Some(period) =
        game.has_ranks().then(|| Period::certify(&graph, top as i64, budget)).flatten()
    {
        game.full_limits = periodic_limits;
        add_with_period(&mut game, &Arc::new(graph), Arc::new(period));
        return Ok(game);
    }
    graph.ceiling[0] = ceiling;
    let graph = Arc::new(graph);
    solved::add_solvers(&mut game, &graph, declared);
    proved::add(&mut game, &graph, budget);
    Ok(game)
}

fn add_with_period<const N: usize>(game: &mut Game, graph: &Arc<Written<N>>, period: Arc<Period>) {
    // From 0, where a period is counted from.
    let searched = Domain::new(&[0..=MOVES_BESIDE_A_PERIOD / period.amounts.max(2) as u64]);
    solved::add_solvers(game, graph, searched);
    game.regions = period.regions(&game.full_limits).map(Arc::new);
    game.recurrence = Some(period.recurrence);
    let (reach, known) = (Domain::new(&[0..=game.full_limits.high()[0]]), period.clone());
    let periodic = RustFunction::new("period", reach).plain(move |n| known.winner(n[0]));
    game.implementations
        .push(Implementation::new("finds and certifies the period", periodic.clone()));
    game.references.add_quickest(periodic);
    solved::add_explanation(game, graph, move |_, pile, _| {
        Some(period.winner(pile[0] as u64) == Player::First)
    });
}
