//! Lets a long sweep run a built-in formula from its source text, which is many times quicker.

use crate::ir::StandIn;
use crate::judge::Judge;
use crate::model::{Domain, Game, Solver};
use crate::source::Formula;

/// A shorter sweep takes a few seconds at most, and runs the compiled code on every case.
const FEWEST_CASES: u128 = 100_000_000;

/// One place for each of a judge's candidates.
pub(crate) struct StandIns<'a>(Vec<Option<StandIn<'a>>>);

impl<'a> StandIns<'a> {
    pub fn new(judge: &Judge<'a>, over: &Domain) -> Self {
        let is_long = over.cases() >= FEWEST_CASES;
        let of = |&candidate| is_long.then(|| stand_in(judge.game, candidate)).flatten();
        Self(judge.candidates.iter().map(of).collect())
    }

    /// The same judge, with them in place of their candidates.
    pub fn judge(&'a self, judge: &Judge<'a>) -> Judge<'a> {
        let pairs = self.0.iter().zip(&judge.candidates);
        let solvers = pairs.map(|(stand_in, &own)| stand_in.as_ref().map_or(own, |it| it as _));
        Judge::new(judge.game, &solvers.collect::<Vec<&dyn Solver>>())
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.0.iter().flatten().map(StandIn::note)
    }
}

fn stand_in<'a>(game: &Game, candidate: &'a dyn Solver) -> Option<StandIn<'a>> {
    game.entries().find(|entry| std::ptr::addr_eq(&*entry.solver, candidate))?;
    let formula = Formula::of(candidate, game).ok().filter(|it| it.ssa().loops().is_empty())?;
    Some(StandIn::new(formula.ssa(), candidate))
}
