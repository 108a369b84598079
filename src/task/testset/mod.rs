//! Chooses few cases that together catch every wrong solution.

mod full;
mod included;
pub(crate) mod package;
mod pool;
mod set_cover;

use full::FullFiles;
use included::Included;
pub(crate) use included::OwnInput;
use pool::{LEAST_TIME, Pool};

use super::mutate::{Case, FileRun, Role, Suspect, TestFile};
use crate::catalog::Game;
use crate::check::Request;
use crate::engine::search::spot_checks;
use crate::judge::Candidate;
use crate::model::{Answer, Input, Player, RustFunction};
use crate::support::{Error, Result};

/// A wrong solution that needs a longer file to fail gets it whole, among the full ones.
const MOST_LISTED_CASES: usize = 100;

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
    pub fn catching(game: &Game, request: &Request, survivors: &[&Suspect]) -> Self {
        if survivors.is_empty() {
            return Self { is_fewest: true, ..Self::default() };
        }
        let (single, stateful): (Vec<&Suspect>, Vec<&Suspect>) = survivors
            .iter()
            .partition(|it| it.witness().is_some_and(|found| found.file.len() == 1));
        let pool = Pool::new(game, request, &single);
        let cover = set_cover::cover(&pool.catches);
        let count = |at: usize| pool.catches[at].iter().filter(|&&caught| caught).count();
        Self {
            cases: cover.chosen.iter().map(|&at| (pool.cases[at].clone(), count(at))).collect(),
            sequences: stateful
                .iter()
                .map(|suspect| witness_file(game, suspect, request))
                .collect(),
            is_fewest: cover.is_fewest && pool.is_whole && stateful.is_empty(),
        }
    }

    pub fn files(&self, game: &Game) -> Vec<TestFile> {
        let cases: Vec<Case> = self.cases.iter().map(|(case, _)| case.clone()).collect();
        numbered("", batched(game, &cases).chain(self.sequences.iter().cloned()))
    }
}

fn witness_file(game: &Game, suspect: &Suspect, request: &Request) -> Vec<Case> {
    pool::witnessed(game, request, suspect.witness().map_or(&[], |witness| &witness.file))
}

fn batched<'a>(game: &Game, cases: &'a [Case]) -> impl Iterator<Item = Vec<Case>> + use<'a> {
    let (layout, mut rest) = (game.layout.clone(), cases);
    std::iter::from_fn(move || {
        let file = rest.split_off(..layout.fitting(rest.iter().map(|case| &case.input)))?;
        (!file.is_empty()).then(|| file.to_vec())
    })
}

fn numbered(folder: &str, files: impl IntoIterator<Item = Vec<Case>>) -> Vec<TestFile> {
    let name = |(at, cases)| TestFile { name: format!("{folder}{:02}", at + 1), cases };
    files.into_iter().enumerate().map(name).collect()
}

/// What the user asks of a test set, besides killing what is known to be wrong.
#[derive(Default)]
pub(crate) struct Demands {
    pub inputs: Vec<OwnInput>,
    /// The places of the suspects that must fail, whatever their checks have found.
    pub must_fail: Vec<usize>,
}

pub(crate) struct TestSet {
    /// Named `sample/NN`, then `secret/NN`.
    pub files: Vec<TestFile>,
    /// The user's own files, which are secret too.
    pub included: Vec<Included>,
    /// Those of them that are left out, each with the name of the file that it repeats.
    pub repeated: Vec<(String, String)>,
    pub must_fail: Vec<usize>,
    /// Secret files with the largest or the most cases, which are there to take time. By name.
    pub full: Vec<TestFile>,
    /// Whether a reference reaches one of the largest inputs, so that the set has it.
    pub has_the_largest: bool,
    /// For each suspect, what it answers in place of each case's answer, through all `files`.
    pub misses: Vec<Vec<Option<Answer>>>,
    /// For each suspect that misses none of those and may yet fail: its run on the `full` files.
    pub full_runs: Vec<Option<FileRun>>,
}

impl TestSet {
    /// The samples, the extremes, and the fewest further cases that were found to catch the rest.
    pub fn new(
        game: &Game,
        request: &Request,
        suspects: &[Suspect],
        demands: Demands,
    ) -> Result<Self> {
        let time = request.time.max(LEAST_TIME);
        let budget = request.budget.per_case(time / 20);
        Self::choose(game, &Request { budget, time, ..request.clone() }, suspects, demands)
    }

    fn choose(
        game: &Game,
        request: &Request,
        suspects: &[Suspect],
        demands: Demands,
    ) -> Result<Self> {
        let (samples, mut secret) = fixed_cases(game, request)?;
        // Samples are public, and some judges do not run them, so they count for nothing here.
        let fixed = numbered("", batched(game, &secret));
        let guessers =
            if game.verdicts.values.is_some() { Vec::new() } else { guessers(game, request)? };
        let is_listed =
            |it: &&Suspect| it.witness().is_some_and(|it| it.file.len() <= MOST_LISTED_CASES);
        let sample_files = numbered("sample/", batched(game, &samples));
        let (included, repeated) = include(&demands.inputs, &sample_files, suspects, request);
        let left = (0..suspects.len()).filter(|&at| !included.iter().any(|it| it.kills(at)));
        let wrong = left.map(|at| &suspects[at]).chain(&guessers).filter(is_listed);
        let survivors =
            wrong.clone().filter(|suspect| suspect.caught_by(&fixed, &request.budget).is_none());
        let addition = Addition::catching(game, request, &survivors.collect::<Vec<_>>());
        secret.extend(addition.cases.iter().map(|(case, _)| case.clone()));
        secret.sort_by_key(|case| case.input.clone());
        secret.dedup();
        if secret.is_empty() {
            secret = samples.clone();
        }
        let mut secret: Vec<Vec<Case>> = batched(game, &secret).chain(addition.sequences).collect();
        let all = |secret: &[Vec<Case>]| {
            [sample_files.clone(), numbered("secret/", secret.to_vec())].concat()
        };
        // In the company of other cases, a program may get right what it got wrong alone.
        for program in wrong.filter(|suspect| suspect.candidate.is_program()) {
            if program.caught_by(&all(&secret), &request.budget).is_none() {
                secret.push(witness_file(game, program, request));
            }
        }
        let is_new = |cases: &[Case]| included.iter().all(|own| own.file.cases != cases);
        secret.retain(|file| !file.is_empty() && is_new(file));
        let files = all(&secret);
        let misses_of = |it: &Suspect| {
            files.iter().flat_map(|file| it.misses(&file.cases, &request.budget)).collect()
        };
        let misses = suspects.iter().map(misses_of).collect();
        let FullFiles { files: mut full, has_the_largest } =
            FullFiles::new(game, request, suspects);
        full.retain(|file| is_new(&file.cases) && files.iter().all(|it| it.cases != file.cases));
        let (must_fail, full_runs) = (demands.must_fail, Vec::new());
        let mut set =
            Self { files, included, repeated, must_fail, full, has_the_largest, misses, full_runs };
        for (at, suspect) in suspects.iter().enumerate() {
            let run = set.run_on_the_full_files(game, request, at, suspect);
            set.full_runs.push(run);
        }
        set.full.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(set)
    }

    /// Adds the file that a wrong suspect is known to fail, if it passes all that are there.
    fn run_on_the_full_files(
        &mut self,
        game: &Game,
        request: &Request,
        at: usize,
        suspect: &Suspect,
    ) -> Option<FileRun> {
        if suspect.cannot_fail() || self.catchers(at) > 0 {
            return None;
        }
        let is_unfinished = self.included.iter().any(|own| own.runs[at] == FileRun::Unfinished);
        let run = match suspect.run(self.full.iter(), &request.budget) {
            FileRun::Passed if is_unfinished => FileRun::Unfinished,
            run => run,
        };
        let needs_its_own = suspect.witness().is_some_and(|it| it.file.len() > MOST_LISTED_CASES);
        if !needs_its_own || matches!(run, FileRun::Failed { .. }) {
            return Some(run);
        }
        let name = format!("secret/sequence-{:02}", self.full.len() + 1);
        let own = TestFile { name, cases: witness_file(game, suspect, request) };
        if own.cases.is_empty() || self.full.iter().any(|file| file.cases == own.cases) {
            return Some(run);
        }
        let run = suspect.run([&own].into_iter(), &request.budget);
        self.full.push(own);
        Some(run)
    }

    /// In the order in which a verifier runs them.
    pub fn all_files(&self) -> impl Iterator<Item = &TestFile> {
        self.files.iter().chain(self.included.iter().map(|own| &own.file)).chain(&self.full)
    }

    pub fn cases(&self) -> impl Iterator<Item = (&TestFile, Case)> {
        self.files.iter().flat_map(|file| file.cases.iter().map(move |case| (file, case.clone())))
    }

    pub fn catches(&self, suspect: usize) -> bool {
        self.catchers(suspect) > 0
            || matches!(self.full_runs[suspect], Some(FileRun::Failed { .. }))
    }

    pub fn is_caught_once(&self, suspect: usize) -> bool {
        self.catchers(suspect) == 1
    }

    /// How many of the listed cases and the included files it fails.
    fn catchers(&self, suspect: usize) -> usize {
        self.misses[suspect].iter().flatten().count()
            + self.included.iter().filter(|own| own.kills(suspect)).count()
    }
}

/// Verifiers refuse two files that are alike, so one that repeats a sample or another is set apart.
fn include(
    inputs: &[OwnInput],
    samples: &[TestFile],
    suspects: &[Suspect],
    request: &Request,
) -> (Vec<Included>, Vec<(String, String)>) {
    let (mut included, mut repeated) = (Vec::<Included>::new(), Vec::new());
    for own in inputs {
        let mut earlier = samples.iter().chain(included.iter().map(|it| &it.file));
        match earlier.find(|file| file.cases == own.cases) {
            Some(file) => repeated.push((own.origin.clone(), file.name.clone())),
            None => included.push(Included::new(own, included.len(), suspects, &request.budget)),
        }
    }
    (included, repeated)
}

/// The samples, and the extremes that are not among them. Where the rules reach no extreme, the
/// largest case that they were found to reach stands in.
fn fixed_cases(game: &Game, request: &Request) -> Result<(Vec<Case>, Vec<Case>)> {
    let over = &request.over;
    let mut samples = game.samples.clone();
    samples.retain(|sample| game.space(*over).holds(sample, &request.budget));
    if samples.is_empty() {
        samples = spot_checks(&game.space(*over), request.seed, &request.budget)
            .into_iter()
            .min()
            .into_iter()
            .collect();
    }
    let judged = |inputs: Vec<Input>| Case::those_judged(game, &inputs, &request.budget);
    let mut extremes = if game.is_box() {
        Vec::from_iter(pool::extremes(over))
    } else {
        game.space(*over).smallest(4, &request.budget)
    };
    if game.oracle.references.may_fall_short(over)
        && game.oracle.references.solution().is_none()
        && game.is_box()
    {
        let mut tried = spot_checks(&game.space(*over), request.seed, &request.budget);
        tried.sort_by_key(|input| input.point().iter().max().copied());
        let reached = judged(tried);
        let is_short = extremes.iter().any(|it| {
            reached.iter().all(|case| case.input != *it)
                && Case::judged(game, it.clone(), &request.budget).is_none()
        });
        if is_short && let Some(case) = reached.last() {
            extremes.push(case.input.clone());
        }
    }
    extremes.retain(|extreme| !samples.contains(extreme));
    let (samples, extremes) = (judged(samples), judged(extremes));
    if samples.is_empty() && extremes.is_empty() {
        let limits = game.show_domain(over);
        return Err(Error::new(format!(
            "no reference reaches {limits}; narrow the limits with --over"
        )));
    }
    Ok((if samples.is_empty() { extremes[..1].to_vec() } else { samples }, extremes))
}

/// Solutions that always name one player, so that both verdicts are tested if both occur.
fn guessers(game: &Game, request: &Request) -> Result<Vec<Suspect>> {
    let guesser = |winner: Player| {
        let candidate =
            Candidate::new(RustFunction::new("a guess", request.over).plain(move |_| winner));
        Suspect::settle(game, Role::Specimen, candidate, request)
    };
    [Player::First, Player::Second].into_iter().map(guesser).collect()
}
