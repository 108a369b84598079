//! Users' own games: read from a file, or written in Rust.

mod cycle;
mod document;
mod graph;
mod header;
mod minimax;
mod moves;
mod period;
mod reference;
mod rules;
mod solved;
mod solver;
mod store;
mod table;
#[cfg(all(test, feature = "parsers"))]
mod tests;
mod written;

use std::path::Path;
use std::sync::Arc;

pub(crate) use cycle::Cycle;
pub use rules::{Rules, from_rules};

use crate::game::files::{digest, read_text};
use crate::game::{Domain, Entry, Error, Function, Game, Player, Result};
use header::Header;
use moves::{MAX_IN_POSITION, RuleBook};
use period::Period;
use written::Written;

const MAX_FILE_BYTES: usize = 64 << 10;
/// Where a period is certified, the full limits reach this far unless the file gives its own.
const PERIODIC_LIMIT: u64 = 10u64.pow(18);
/// Beside a period, the other solvers reach as many piles as have this many moves in all.
const MOVES_BESIDE_A_PERIOD: u64 = 2_000_000;

/// Reads a game file, and builds its reference program if it has one.
///
/// # Errors
///
/// If the file cannot be read, is not a game file, or has rules that fail on the smallest cases.
pub fn from_file(path: impl AsRef<Path>) -> Result<Game, Error> {
    load(path.as_ref())
}

pub(crate) fn load(path: &Path) -> Result<Game> {
    let text = read_text(path, MAX_FILE_BYTES)?;
    let given = path.display().to_string();
    let mut game = parse(&text, path.parent()).map_err(|error| error.in_file(&given))?;
    // A file is told from a built-in game by a selector that is not its name.
    game.names.selector = vec![if given == game.name { format!("./{given}") } else { given }];
    Ok(game)
}

/// Reads a game file's text. Without its `folder`, no other file is read and no program run.
pub(crate) fn parse(text: &str, folder: Option<&Path>) -> Result<Game> {
    document::read(text, |whole| {
        let file = header::top_level(&whole)?;
        let mut header = header::read(&file)?;
        header.game.fingerprint = digest([text]);
        if let Some(item) = file.get("reference") {
            reference::add(&mut header.game, &file, &item, folder)?;
            return Ok(header.game);
        }
        if file.get("move").is_none() {
            return Err(whole.error("the rules are missing: give `[[move]]` or `reference`"));
        }
        let rules = moves::read(&file, &header.game.parameters)?;
        match rules.variables.len() {
            ..=2 => with_moves::<2>(header, rules),
            3..=4 => with_moves::<4>(header, rules),
            _ => with_moves::<MAX_IN_POSITION>(header, rules),
        }
    })
}

fn with_moves<const N: usize>(header: Header, rules: RuleBook) -> Result<Game> {
    let Header { mut game, has_full_limits } = header;
    let mut graph = Written::<N>::new(rules, &game);
    solved::probe(&graph, &game.judge_limits)?;
    let (declared, low) = (game.full_limits, game.full_limits.low()[0]);
    graph.ceiling[0] = declared.high()[0].max(PERIODIC_LIMIT);
    let Some(period) = Period::certify(&graph, graph.ceiling[0] as i64) else {
        graph.ceiling = declared.high();
        solved::add_solvers(&mut game, &Arc::new(graph), declared);
        return Ok(game);
    };
    if !has_full_limits {
        game.full_limits = Domain::new(&[low..=graph.ceiling[0]]);
    }
    let graph = Arc::new(graph);
    // From 0, where a period is counted from.
    let reach = Domain::new(&[0..=MOVES_BESIDE_A_PERIOD / period.amounts.max(2) as u64]);
    solved::add_solvers(&mut game, &graph, reach);
    add_period(&mut game, &graph, Arc::new(period));
    Ok(game)
}

fn add_period<const N: usize>(game: &mut Game, graph: &Arc<Written<N>>, period: Arc<Period>) {
    game.regions = period.regions(&game.full_limits).map(Arc::new);
    game.recurrence = Some(period.recurrence);
    let (reach, known) = (Domain::new(&[0..=game.full_limits.high()[0]]), period.clone());
    let periodic = Function::new("period", reach).plain(move |n| known.winner(n[0]));
    game.implementations.push(Entry::new("finds and certifies the period", periodic.clone()));
    game.references.push(periodic);
    solved::add_explanation(game, graph, move |_, pile| {
        Some(period.winner(pile[0] as u64) == Player::First)
    });
}
