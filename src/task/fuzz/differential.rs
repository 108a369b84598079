//! The targets that set a game's implementations against each other, and whom they blame.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arbitrary::Unstructured;

use super::cases;
use super::find::{self, CALLER, Caller, Find, StoredFind};
use crate::catalog::Game;
use crate::check::{Request, check};
use crate::judge::{AnswerBuffers, Candidate, Findings, Outcome};
use crate::model::{Answer, Block, Budget, Domain, Input, References, Solver};

const SEARCH_FOR_THE_SMALLEST: Duration = Duration::from_secs(2);
/// A quick implementation gets so many cases around each input, since an input costs libFuzzer far
/// more than a case costs it.
const NEIGHBOURS: u64 = 128;
/// An implementation passes its inputs on once it has had this much more time than another.
const MOST_TIME_AHEAD: Duration = Duration::from_millis(100);

thread_local! {
    /// What each implementation has taken in this campaign's process.
    static TIME_TAKEN: RefCell<Vec<Duration>> = RefCell::default();
}

/// An input on which one implementation is held to be wrong, on the word of another.
pub(crate) struct Accusation {
    pub game: Game,
    pub input: Input,
    pub culprit: Candidate<'static>,
    pub witness: Arc<dyn Solver>,
    /// For a game with variants: looks for the same fault in a plainer one.
    pub simplify: fn(Self) -> Self,
}

/// Compares implementations on the case that they describe.
pub(crate) fn probe(game: &Game, bytes: &[u8]) -> Option<Accusation> {
    let mut bytes = Unstructured::new(bytes);
    let choice: u8 = bytes.arbitrary().ok()?;
    compare(game, choice.into(), &cases::folded_input(game, &mut bytes).ok()?)
}

/// `choice` picks the implementation to judge and then, if several are at fault, the one to name.
///
/// In a campaign the implementations share the time, so another may be judged in its place. Elsewhere
/// all of them are, so that a replay fails whichever that was.
pub(crate) fn compare(game: &Game, choice: usize, input: &Input) -> Option<Accusation> {
    let count = game.implementations.len();
    let wrong = match *CALLER {
        Caller::Campaign(_) => TIME_TAKEN.with_borrow_mut(|taken| {
            taken.resize(count, Duration::ZERO);
            let reaches =
                |&at: &usize| game.implementations[at].candidate.reach().contains(&input.point());
            let furthest_behind = (0..count).filter(reaches).min_by_key(|&at| taken[at])?;
            let is_due = reaches(&(choice % count))
                && taken[choice % count] <= taken[furthest_behind] + MOST_TIME_AHEAD;
            let (at, started) =
                (if is_due { choice % count } else { furthest_behind }, Instant::now());
            let wrong = wrong_near(game, at, input);
            taken[at] += started.elapsed();
            wrong
        }),
        _ => (0..count).find_map(|further| wrong_near(game, (choice + further) % count, input)),
    };
    let input = &wrong?;
    let mut accusations = accusations(game, input);
    let at = (choice / count).checked_rem(accusations.len());
    Some(accusations.swap_remove(at.expect("an implementation's answer changed between two calls")))
}

/// An input at which this implementation is wrong: this one or, if it is quick, one beside it.
fn wrong_near(game: &Game, implementation: usize, input: &Input) -> Option<Input> {
    let solver = &game.implementations[implementation].candidate;
    find::last_words(|| format!("comparing {} at {}", solver.name(), game.show_input(input)));
    let (judge, budget, limits) = (game.judge(&[solver]), &Budget::unlimited(), &game.full_limits);
    if judge.reach(limits) != Some(*limits) {
        return judge.compare_one(input, budget).first_sought();
    }
    let first = input.last().saturating_sub(NEIGHBOURS / 2).max(limits.low().last());
    let last = first.saturating_add(NEIGHBOURS - 1).min(limits.high().last());
    let run =
        Block::Run { start: input.point().with_last(first), len: (last - first) as usize + 1 };
    let mut findings = Findings::new(1, game.biases);
    judge.compare(run, &mut AnswerBuffers::default(), &mut findings, budget);
    findings.first_sought()
}

/// Proves or sweeps each implementation as far as it reaches, and prints what that finds. A fault at a
/// single input hides from a fuzzer, and not from a proof.
pub(crate) fn check_each(game: &Game, time: Duration) {
    let (deadline, mut waiting) = (Instant::now() + time, game.implementations.len() as u32);
    for entry in &game.implementations {
        let time = deadline.saturating_duration_since(Instant::now()) / waiting;
        waiting -= 1;
        let request = Request {
            time,
            jobs: 1,
            first: true,
            picture: false,
            ..Request::new(game.full_limits)
        };
        let found = check(game, &[&entry.candidate], &request)
            .ok()
            .and_then(|it| it.findings.first_sought());
        for accusation in found.iter().flat_map(|input| accusations(game, input)) {
            StoredFind::of(accusation.examine(&[])).print();
        }
    }
}

/// Every implementation that is at fault here.
///
/// A faulty reference makes every other implementation look wrong, and hides those that share its
/// fault. So it is overruled where the game's play and other implementations both contradict it.
fn accusations(game: &Game, input: &Input) -> Vec<Accusation> {
    let budget = &Budget::unlimited();
    let solvers = || game.implementations.iter().map(|entry| &entry.candidate);
    let answers: Vec<_> =
        solvers().map(|solver| (solver, solver.answer_one(input, budget))).collect();
    let saying = |result: Answer| answers.iter().filter(move |it| it.1 == result);
    let Ok((mut winner, _)) = game.oracle.references.verdict(game, input, budget) else {
        return Vec::new();
    };
    if let Some(play) = game.oracle.explain(input, budget).filter(|play| play.answer != winner)
        && saying(play.answer).count() >= saying(winner).count().min(2)
    {
        winner = play.answer;
    }
    let mut witnesses = game.oracle.references.trusted().chain(solvers().map(|it| &it.solver));
    let witness = witnesses.find(|solver| solver.answer_one(input, budget) == winner);
    let at_fault = answers.iter().filter(|it| ![winner, Answer::Unanswered].contains(&it.1));
    let accusation = |&(culprit, _): &(&Candidate<'static>, _)| {
        let (culprit, witness) = (culprit.clone(), witness?.clone());
        Some(Accusation {
            game: game.clone(),
            input: input.clone(),
            culprit,
            witness,
            simplify: |same| same,
        })
    };
    at_fault.filter_map(accusation).collect()
}

pub(crate) fn blamed(game: &Game, culprit: &str, input: &Input) -> Option<Accusation> {
    accusations(game, input).into_iter().find(|accusation| accusation.culprit.name() == culprit)
}

/// Where this implementation is never compared.
pub(crate) fn beyond_reach(game: &Game, solver: &Candidate<'_>, over: &Domain) -> Option<String> {
    match game.judge(&[solver]).reach(over) {
        Some(reach) if reach == *over => None,
        Some(reach) => Some(format!("{} outside {}", solver.name(), game.show_domain(&reach))),
        None => Some(format!("{} anywhere", solver.name())),
    }
}

impl Accusation {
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
        let is_blamed = |input: &Input| Some(blamed(game, culprit, input).is_some());
        let input =
            game.space(game.full_limits).shrink(&self.input, &Budget::unlimited(), is_blamed);
        blamed(game, culprit, &input).unwrap_or(self)
    }

    /// Shrinking stops at a small input. A proof or a sweep below it finds the smallest.
    fn outcome(&self) -> Option<Outcome> {
        let game = self.game.judged_by(References::new(vec![self.witness.clone()]));
        let starts = [game.full_limits.low(), self.input.point()];
        starts.into_iter().find_map(|start| {
            let request = Request {
                time: SEARCH_FOR_THE_SMALLEST,
                jobs: 1,
                first: true,
                replay: vec![self.input.clone()],
                ..Request::new(Domain::between(start, self.input.point()))
            };
            let outcome = check(&game, &[&self.culprit], &request).ok()?;
            let (first, _) = outcome.wrong(0).first()?;
            blamed(&self.game, self.culprit.name(), &first).map(|_| outcome)
        })
    }
}
