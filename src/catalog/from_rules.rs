//! Makes a game of rules that are written in Rust.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Game;
use crate::model::{Budget, Domain, Names};
use crate::oracle::{Oracle, probe};
use crate::problem::Problem;
use crate::rules::sum::Whole;
use crate::rules::{Coded, Rules};
use crate::support::Error;
use crate::support::text::{is_name, quote};

/// A game with these parameters and limits, whose verdicts are `First` and `Second`. Its
/// implementations are `minimax` and `table`.
///
/// ```
/// use whowins::games::{self, Rules};
/// use whowins::{Check, Player};
///
/// struct TakeOneOrTwo;
///
/// impl Rules for TakeOneOrTwo {
///     type Position = u64;
///
///     fn start(&self, input: &[u64]) -> u64 {
///         input[0]
///     }
///
///     fn moves(&self, pile: &u64) -> Vec<u64> {
///         [1, 2].into_iter().filter_map(|taken| pile.checked_sub(taken)).collect()
///     }
/// }
///
/// let game = games::from_rules("one-or-two", &[("n", 0..=1000)], TakeOneOrTwo)?;
/// Check::new(&game).function("thirds", |n| Player::first_if(n[0] % 3 != 0))?.assert_agrees();
/// # Ok::<(), whowins::Error>(())
/// ```
///
/// # Errors
///
/// Unless there are one to six parameters, with different names and ranges that are not empty; and
/// if the moves loop in one of the smallest cases.
pub fn from_rules(
    name: &str,
    parameters: &[(&str, RangeInclusive<u64>)],
    rules: impl Rules,
) -> Result<Game, Error> {
    let (names, ranges): (Vec<&str>, Vec<_>) = parameters.iter().cloned().unzip();
    let limits = Domain::try_new(&ranges)?;
    if let Some(at) =
        (0..names.len()).find(|&at| !is_name(names[at]) || names[..at].contains(&names[at]))
    {
        return Err(Error::new(format!("{} is not a name, or is given twice", quote(names[at]))));
    }
    let problem = Problem::new(Names::new(name, &names, ["First", "Second"]), limits);
    let has_parts = !is_misere(&rules) && rules.parts(&rules.start(&limits.low())).is_some();
    let rules = Arc::new(rules);
    let graph = Arc::new(Coded(rules.clone()));
    probe(&*graph, &problem, &Budget::unlimited())?;
    let mut oracle = Oracle::searching(&graph, limits);
    if has_parts {
        oracle = oracle.with_nim_sum(&Arc::new(Whole(Coded(rules))), "parts", limits);
    }
    Ok(Game::new(problem, oracle))
}

fn is_misere<R: Rules>(_: &R) -> bool {
    R::MISERE
}
