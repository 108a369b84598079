//! The targets that set a game's implementations against each other, and whom they blame.

use std::sync::Arc;
use std::time::Duration;

use arbitrary::Unstructured;

use super::cases;
use super::find::{self, Find};
use crate::engine::{Plan, check};
use crate::game::{Answer, Domain, Game, Input, Player, Solver};
use crate::judge::{Judge, Outcome, shrink};

const SEARCH_FOR_THE_SMALLEST: Duration = Duration::from_secs(2);

/// An input on which one implementation is held to be wrong, on the word of another.
pub(crate) struct Suspect {
    pub game: Game,
    pub input: Input,
    pub culprit: Arc<dyn Solver>,
    pub witness: Arc<dyn Solver>,
    /// For a game with variants: looks for the same fault in a plainer one.
    pub simplify: fn(Self) -> Self,
}

/// Compares the implementation that the bytes choose, on the case that they describe.
pub(crate) fn probe(game: &Game, bytes: &[u8]) -> Option<Suspect> {
    let mut bytes = Unstructured::new(bytes);
    let choice: u8 = bytes.arbitrary().ok()?;
    compare(game, choice.into(), &cases::input(game, &mut bytes).ok()?)
}

/// `choice` picks the implementation to judge and then, if several are at fault, the one to name.
pub(crate) fn compare(game: &Game, choice: usize, input: &Input) -> Option<Suspect> {
    let count = game.implementations.len();
    let solver = &*game.implementations[choice % count].solver;
    find::last_words(|| format!("comparing {} at {}", solver.name(), game.show_input(input)));
    Judge::new(game, &[solver]).compare_one(input).first_sought()?;
    let mut suspects = suspects(game, input);
    let at = (choice / count).checked_rem(suspects.len());
    Some(suspects.swap_remove(at.expect("an implementation's answer changed between two calls")))
}

/// Every implementation that is at fault here.
///
/// A faulty reference makes every other implementation look wrong, and hides those that share its
/// fault. So it is overruled where the game's play and other implementations both contradict it.
fn suspects(game: &Game, input: &Input) -> Vec<Suspect> {
    let solvers = || game.implementations.iter().map(|entry| &entry.solver);
    let answers: Vec<_> = solvers().map(|solver| (solver, solver.answer_one(input))).collect();
    let saying = |winner: Player| answers.iter().filter(move |it| it.1 == winner.into());
    let mut references = game.references.iter();
    let Some(mut winner) = references.find_map(|it| it.answer_one(input).winner()) else {
        return Vec::new();
    };
    if game.explain(input).is_some_and(|play| play.winner != winner)
        && saying(!winner).count() >= saying(winner).count().min(2)
    {
        winner = !winner;
    }
    let mut witnesses = game.references.iter().chain(solvers());
    let witness = witnesses.find(|solver| solver.answer_one(input) == winner.into());
    let at_fault = answers.iter().filter(|it| ![winner.into(), Answer::Unanswered].contains(&it.1));
    let suspect = |&(culprit, _): &(&Arc<dyn Solver>, _)| {
        let (culprit, witness) = (culprit.clone(), witness?.clone());
        Some(Suspect { game: game.clone(), input: *input, culprit, witness, simplify: |same| same })
    };
    at_fault.filter_map(suspect).collect()
}

pub(crate) fn blamed(game: &Game, culprit: &str, input: &Input) -> Option<Suspect> {
    suspects(game, input).into_iter().find(|suspect| suspect.culprit.name() == culprit)
}

/// Where this implementation is never compared.
pub(crate) fn beyond_reach(game: &Game, solver: &dyn Solver, over: &Domain) -> Option<String> {
    match Judge::new(game, &[solver]).reach(over) {
        Some(reach) if reach == *over => None,
        Some(reach) => Some(format!("{} outside {}", solver.name(), game.show_domain(&reach))),
        None => Some(format!("{} anywhere", solver.name())),
    }
}

impl Suspect {
    /// Finds that share this are taken to have one cause.
    pub fn cause(&self) -> String {
        format!("{} · {}", self.game.name, self.culprit.name())
    }

    /// Shrinks it, and tells it as a check would.
    pub fn examine(self, bytes: &[u8]) -> Find {
        let smallest = (self.simplify)(self.shrunk());
        let outcome = smallest.outcome();
        Find {
            cause: smallest.cause(),
            detail: format!(
                "{} is wrong at {}, by {}",
                [&smallest.game.selector.join(" "), smallest.culprit.name()].join(" "),
                smallest.game.show_input(&smallest.input),
                smallest.witness.name()
            ),
            bytes: bytes.to_vec(),
            outcome,
        }
    }

    fn shrunk(self) -> Self {
        let (game, culprit) = (&self.game, self.culprit.name());
        let input = shrink(self.input, &game.full_limits, game.landmarks, |input| {
            blamed(game, culprit, input).is_some()
        });
        blamed(game, culprit, &input).unwrap_or(self)
    }

    /// Shrinking stops at a small input. A proof or a sweep below it finds the smallest.
    fn outcome(&self) -> Option<Outcome> {
        let game = Game { references: vec![self.witness.clone()], ..self.game.clone() };
        let starts = [game.full_limits.low(), self.input];
        starts.into_iter().find_map(|start| {
            let plan = Plan {
                budget: SEARCH_FOR_THE_SMALLEST,
                jobs: 1,
                first: true,
                replay: vec![self.input],
                ..Plan::new(Domain::between(start, self.input))
            };
            let outcome = check(&game, &[&*self.culprit], &plan).ok()?;
            let (first, _) = outcome.wrong(0).first()?;
            blamed(&self.game, self.culprit.name(), &first).map(|_| outcome)
        })
    }
}
