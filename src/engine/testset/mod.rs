//! Chooses few cases that together catch every wrong solution.

mod pool;
mod set_cover;

use pool::Pool;

use super::Plan;
use super::mutation::{Case, Role, Suspect, TestFile};
use crate::game::{Answer, Error, Function, Game, Input, Player, Result};

/// The cases that some tests lack.
#[derive(Default)]
pub(crate) struct Addition {
    /// Each with the number of suspects that it catches.
    pub cases: Vec<(Case, usize)>,
    /// Files for programs that fail only after other cases.
    pub sequences: Vec<Vec<Case>>,
    /// Whether it is certain that no fewer cases would do.
    pub is_fewest: bool,
}

impl Addition {
    /// Every survivor is known to be wrong.
    pub fn catching(game: &Game, plan: &Plan, survivors: &[&Suspect]) -> Self {
        if survivors.is_empty() {
            return Self { is_fewest: true, ..Self::default() };
        }
        let (single, stateful): (Vec<&Suspect>, Vec<&Suspect>) = survivors
            .iter()
            .partition(|it| it.witness().is_some_and(|found| found.file.len() == 1));
        let pool = Pool::new(game, plan, &single);
        let cover = set_cover::cover(&pool.catches);
        let count = |at: usize| pool.catches[at].iter().filter(|&&caught| caught).count();
        Self {
            cases: cover.chosen.iter().map(|&at| (pool.cases[at], count(at))).collect(),
            sequences: stateful.iter().map(|suspect| witness_file(game, suspect)).collect(),
            is_fewest: cover.is_fewest && pool.is_whole && stateful.is_empty(),
        }
    }

    pub fn files(&self, game: &Game) -> Vec<TestFile> {
        let cases: Vec<Case> = self.cases.iter().map(|&(case, _)| case).collect();
        numbered("", batched(game, &cases).chain(self.sequences.iter().cloned()))
    }
}

fn witness_file(game: &Game, suspect: &Suspect) -> Vec<Case> {
    let inputs = suspect.witness().into_iter().flat_map(|witness| &witness.file);
    inputs.filter_map(|&input| Case::judged(game, input)).collect()
}

fn batched<'a>(game: &Game, cases: &'a [Case]) -> impl Iterator<Item = Vec<Case>> + use<'a> {
    cases.chunks(game.layout.batch()).map(<[Case]>::to_vec)
}

fn numbered(folder: &str, files: impl IntoIterator<Item = Vec<Case>>) -> Vec<TestFile> {
    let name = |(at, cases)| TestFile { name: format!("{folder}{:02}", at + 1), cases };
    files.into_iter().enumerate().map(name).collect()
}

pub(crate) struct TestSet {
    /// Named `sample/NN`, then `secret/NN`.
    pub files: Vec<TestFile>,
    /// For each suspect, what it answers in place of each case's winner, through all the files.
    pub misses: Vec<Vec<Option<Answer>>>,
}

impl TestSet {
    /// The samples, the extremes, and the fewest further cases that were found to catch the rest.
    pub fn new(game: &Game, plan: &Plan, suspects: &[Suspect]) -> Result<Self> {
        let (samples, mut secret) = fixed_cases(game, plan)?;
        // Samples are public, and some judges do not run them, so they count for nothing here.
        let fixed = numbered("", batched(game, &secret));
        let guessers = guessers(game, plan)?;
        let wrong = suspects.iter().chain(&guessers).filter(|suspect| suspect.witness().is_some());
        let survivors = wrong.clone().filter(|suspect| suspect.caught_by(&fixed).is_none());
        let addition = Addition::catching(game, plan, &survivors.collect::<Vec<_>>());
        secret.extend(addition.cases.iter().map(|&(case, _)| case));
        secret.sort_by_key(|case| case.input);
        secret.dedup();
        if secret.is_empty() {
            secret = samples.clone();
        }
        let mut secret: Vec<Vec<Case>> = batched(game, &secret).chain(addition.sequences).collect();
        let samples = numbered("sample/", batched(game, &samples));
        let all =
            |secret: &[Vec<Case>]| [samples.clone(), numbered("secret/", secret.to_vec())].concat();
        // In the company of other cases, a program may get right what it got wrong alone.
        for program in wrong.filter(|suspect| suspect.solver.is_program()) {
            if program.caught_by(&all(&secret)).is_none() {
                secret.push(witness_file(game, program));
            }
        }
        let files = all(&secret);
        let misses_of =
            |it: &Suspect| files.iter().flat_map(|file| it.misses(&file.cases)).collect();
        Ok(Self { misses: suspects.iter().map(misses_of).collect(), files })
    }

    pub fn cases(&self) -> impl Iterator<Item = (&TestFile, Case)> {
        self.files.iter().flat_map(|file| file.cases.iter().map(move |&case| (file, case)))
    }

    pub fn catches(&self, suspect: usize) -> bool {
        self.misses[suspect].iter().any(Option::is_some)
    }
}

/// The samples, and the extremes that are not among them.
fn fixed_cases(game: &Game, plan: &Plan) -> Result<(Vec<Case>, Vec<Case>)> {
    let mut samples = game.samples.clone();
    samples.retain(|sample| plan.over.contains(sample));
    if samples.is_empty() {
        samples.push(plan.over.low());
    }
    let mut extremes = pool::extremes(&plan.over);
    extremes.retain(|extreme| !samples.contains(extreme));
    let judged = |input: Input| {
        let unknown = || {
            format!(
                "no reference reaches {}; narrow the limits with --over",
                game.show_input(&input)
            )
        };
        Case::judged(game, input).ok_or_else(|| Error::new(unknown()))
    };
    Ok((
        samples.into_iter().map(judged).collect::<Result<_>>()?,
        extremes.into_iter().map(judged).collect::<Result<_>>()?,
    ))
}

/// Solutions that always name one player, so that both verdicts are tested if both occur.
fn guessers(game: &Game, plan: &Plan) -> Result<Vec<Suspect>> {
    let guesser = |winner: Player| {
        let solver = Function::new("a guess", plan.over).plain(move |_| winner);
        Suspect::settle(game, Role::Specimen, solver, plan)
    };
    [Player::First, Player::Second].into_iter().map(guesser).collect()
}
