//! The targets that set a game's implementations against each other, and whom they blame.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use arbitrary::Unstructured;

use super::cases::{self, LARGEST_MOVE, MOST_MOVES};
use super::find::{self, Find};
use crate::engine::{Plan, check};
use crate::game::{Answer, Domain, Game, Input, Player, Solver};
use crate::games;
use crate::judge::{Judge, Outcome, shrink};

/// With moves other than the judge's, each case fills its tables anew.
const LARGEST_FRESH_PILE: u64 = 1023;
const SEARCH_FOR_THE_SMALLEST: Duration = Duration::from_secs(2);

static BUILT_IN: LazyLock<Vec<Game>> = LazyLock::new(games::all);

/// An input on which one implementation is held to be wrong, on the word of another.
pub(crate) struct Suspect {
    game: Game,
    input: Input,
    culprit: Arc<dyn Solver>,
    witness: Arc<dyn Solver>,
}

pub(crate) fn built_in(name: &str) -> Option<&'static Game> {
    BUILT_IN.iter().find(|game| game.name == name)
}

/// Compares the implementation that the bytes choose, on the case that they describe.
pub(crate) fn probe(game: &Game, bytes: &[u8]) -> Option<Suspect> {
    let mut bytes = Unstructured::new(bytes);
    let (choice, other_moves): (u8, bool) = bytes.arbitrary().ok()?;
    let mut input = cases::input(game, &mut bytes).ok()?;
    if game.name != "stones" {
        return compare(game, choice.into(), &input);
    }
    if other_moves {
        let game = games::stones_with_moves(&cases::moves(&mut bytes).ok()?).ok()?;
        input[0] %= LARGEST_FRESH_PILE + 1;
        return compare(&game, choice.into(), &input);
    }
    let found = compare(game, choice.into(), &input)?;
    // Past the tables only `period` can judge, and it also gives the play, so nothing contradicts
    // it. Small piles show whether it can be believed.
    let rests_on_period = found.witness.name() == "period";
    rests_on_period.then(|| first_on_small_piles(game, "period", 100)).flatten().or(Some(found))
}

/// `choice` picks the implementation to judge and then, if several are at fault, the one to name.
fn compare(game: &Game, choice: usize, input: &Input) -> Option<Suspect> {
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
        Some(Suspect { game: game.clone(), input: *input, culprit, witness })
    };
    at_fault.filter_map(suspect).collect()
}

fn blamed(game: &Game, culprit: &str, input: &Input) -> Option<Suspect> {
    suspects(game, input).into_iter().find(|suspect| suspect.culprit.name() == culprit)
}

fn first_on_small_piles(game: &Game, culprit: &str, largest: u64) -> Option<Suspect> {
    (0..=largest).find_map(|pile| blamed(game, culprit, &Input::new(&[pile])))
}

/// What a differential target never tries.
pub(super) fn out_of_reach(game: &Game) -> Vec<String> {
    let solvers = game.implementations.iter().map(|entry| &*entry.solver);
    let mut limits: Vec<String> =
        solvers.filter_map(|solver| beyond_reach(game, solver, &game.full_limits)).collect();
    if game.name == "stones" {
        limits.push(format!(
            "with other moves than the judge's: more than {MOST_MOVES} of them, one past \
             {LARGEST_MOVE}, or a pile past {LARGEST_FRESH_PILE}"
        ));
    }
    limits
}

pub(super) fn beyond_reach(game: &Game, solver: &dyn Solver, over: &Domain) -> Option<String> {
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
        let smallest = self.shrunk().with_plainer_moves();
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

    /// For Stones: the judge's own moves if they show it too, or else fewer and smaller ones.
    fn with_plainer_moves(self) -> Self {
        let Some(Ok(moves)) = self.game.selector.get(2).map(|text| games::parse_moves(text)) else {
            return self;
        };
        let without = (0..moves.len()).map(|at| [&moves[..at], &moves[at + 1..]].concat());
        let lowered = (0..moves.len()).map(|at| {
            let mut moves = moves.clone();
            moves[at] -= 1;
            moves
        });
        let others = without.chain(lowered).filter_map(|set| games::stones_with_moves(&set).ok());
        let plainer = std::iter::once(games::stones()).chain(others).find_map(|game| {
            first_on_small_piles(&game, self.culprit.name(), self.input[0].max(100))
        });
        plainer.map_or(self, Self::with_plainer_moves)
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
