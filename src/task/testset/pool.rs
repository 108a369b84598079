//! The cases to choose tests from, each with the suspects that it catches.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use crate::catalog::Game;
use crate::check::Request;
use crate::engine::search;
use crate::model::{Budget, Domain, Input};
use crate::task::mutate::{Case, Suspect};

/// However short `--for` is, the cases of a file need their answers.
pub(super) const LEAST_TIME: Duration = Duration::from_secs(1);
/// A domain of up to this many cases is tried whole.
const WHOLE_CASES: u128 = 1 << 16;
/// A program may need a process for each case.
const PROGRAM_CASES: usize = 300;

pub(super) struct Pool {
    pub cases: Vec<Case>,
    /// For each case, whether it catches each suspect.
    pub catches: Vec<Vec<bool>>,
    /// Whether every suspect was tried on every case of the domain.
    pub is_whole: bool,
}

impl Pool {
    /// Every suspect is known to be wrong.
    pub fn new(game: &Game, request: &Request, suspects: &[&Suspect]) -> Self {
        let witnesses = suspects.iter().filter_map(|suspect| suspect.witness());
        let witnesses: BTreeSet<Input> = witnesses.map(|witness| witness.input.clone()).collect();
        let is_program = |suspect: &&Suspect| suspect.candidate.is_program();
        let tries_all = game.is_box()
            && request.over.cases() <= WHOLE_CASES
            && !game.oracle.references.solvers().any(|reference| reference.is_program());
        let inputs: BTreeSet<Input> = if tries_all {
            request.over.inputs().collect()
        } else {
            likely(game, request, &witnesses)
        };
        // The witnesses alone catch every suspect, so all else may end when the time does.
        let budget = &request.budget.lasting(request.time);
        let others = Vec::from_iter(inputs.difference(&witnesses).cloned());
        let mut cases = witnessed(game, request, &Vec::from_iter(witnesses.iter().cloned()));
        cases.extend(Case::those_judged(game, &others, budget));
        // Of two cases that catch the same, the earlier is chosen.
        cases.sort_by_cached_key(|case| (game.samples.contains(&case.input), case.input.clone()));
        let is_whole = game.is_box()
            && cases.len() as u128 == request.over.cases()
            && !suspects.iter().any(is_program);
        let catches = vec![vec![false; suspects.len()]; cases.len()];
        let mut pool = Self { cases, catches, is_whole };
        let (programs, quick): (Vec<_>, Vec<_>) =
            suspects.iter().enumerate().partition(|(_, suspect)| is_program(suspect));
        for (at, suspect) in quick {
            pool.try_on(at, suspect, budget);
        }
        pool.thin(&witnesses, if programs.is_empty() { usize::MAX } else { PROGRAM_CASES });
        for (at, suspect) in programs {
            pool.try_on(at, suspect, budget);
        }
        pool
    }

    fn try_on(&mut self, column: usize, suspect: &Suspect, budget: &Budget) {
        let witness = suspect.witness().expect("the suspect is wrong");
        // Each further case that hits a limit would cost that limit.
        let is_costly = witness.got.kind().is_some_and(|kind| kind.is_costly());
        let caught: Vec<bool> = if is_costly || budget.is_spent() {
            self.is_whole &= is_costly;
            self.cases.iter().map(|case| case.input == witness.input).collect()
        } else {
            suspect
                .misses(&self.cases, &budget.without_deadline())
                .iter()
                .map(Option::is_some)
                .collect()
        };
        for (row, caught) in self.catches.iter_mut().zip(caught) {
            row[column] = caught;
        }
    }

    /// Keeps the witnesses, and the smallest of the cases that catch the same suspects.
    fn thin(&mut self, witnesses: &BTreeSet<Input>, most: usize) {
        let mut seen = HashSet::new();
        let rows =
            std::mem::take(&mut self.cases).into_iter().zip(std::mem::take(&mut self.catches));
        let is_kept = |(case, row): &(Case, Vec<bool>)| {
            seen.len() < most && seen.insert(row.clone()) || witnesses.contains(&case.input)
        };
        (self.cases, self.catches) = rows.filter(is_kept).unzip();
    }
}

/// The cases of inputs that a check has judged, in which the rules may have had more time.
pub(super) fn witnessed(game: &Game, request: &Request, inputs: &[Input]) -> Vec<Case> {
    if game.oracle.references.solution().is_some() {
        return Case::those_judged(game, inputs, &request.budget);
    }
    let budget = request.budget.per_case(request.time);
    budget.forget_too_large();
    Case::those_judged(game, inputs, &budget)
}

/// The witnesses, the cases around them, and a few of every kind.
fn likely(game: &Game, request: &Request, witnesses: &BTreeSet<Input>) -> BTreeSet<Input> {
    let mut inputs = witnesses.clone();
    inputs.extend(search::spot_checks(&game.space(request.over), request.seed, &request.budget));
    if game.is_box() {
        for witness in witnesses.iter() {
            for at in 0..witness.parameters() {
                for by in [-2, -1, 1, 2] {
                    let neighbour = witness.point().with(at, witness[at].saturating_add_signed(by));
                    inputs.insert(request.over.clamp(&neighbour).into());
                }
            }
        }
    }
    inputs
}

/// Each corner of the limits; with more than three parameters, the lowest and the highest.
pub(super) fn extremes(limits: &Domain) -> BTreeSet<Input> {
    let (low, high) = (limits.low(), limits.high());
    if low.len() > 3 {
        return BTreeSet::from([low.into(), high.into()]);
    }
    let corner = |ends: usize| {
        (0..low.len()).map(|at| if ends >> at & 1 == 1 { high[at] } else { low[at] }).collect()
    };
    (0..1 << low.len()).map(corner).collect()
}
