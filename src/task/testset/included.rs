//! A user's own input files, held to the statement and answered by the references.

use std::path::Path;

use super::pool::LEAST_TIME;
use crate::catalog::Game;
use crate::check::Request;
use crate::model::{Budget, Domain, Input};
use crate::support::number::grouped;
use crate::support::{Error, Result};
use crate::task::mutate::audit::{answered, read_inputs};
use crate::task::mutate::{Case, FileRun, Suspect, TestFile};

const REMEDY: &str =
    "name a fast `solution` in the game file, or give the rules more time with --for";

/// A file as the user gave it.
pub(crate) struct OwnInput {
    pub origin: String,
    pub cases: Vec<Case>,
}

/// Such a file in a test set.
pub(crate) struct Included {
    pub origin: String,
    pub file: TestFile,
    /// What came of running each suspect on it.
    pub runs: Vec<FileRun>,
}

impl OwnInput {
    /// It must be a file that the package's validator would pass, and every case needs an answer.
    pub fn read(game: &Game, path: &Path, request: &Request) -> Result<Self> {
        let read = || {
            let numbered = read_inputs(game, path, &request.budget)?;
            require_one_legal_file(game, &request.over, &numbered)?;
            let cases = answered(game, numbered, &budget_for_answers(game, request))
                .map_err(|error| error.with_remedy(REMEDY))?;
            Ok(cases.into_iter().map(|(_, case)| case).collect())
        };
        let origin = path.display().to_string();
        Ok(Self { cases: read().map_err(|error: Error| error.in_file(&origin))?, origin })
    }
}

/// Without a solution only the rules can answer, so they get all the time, even for one case.
fn budget_for_answers(game: &Game, request: &Request) -> Budget {
    let share = if game.oracle.references.solution().is_some() { 20 } else { 1 };
    request.budget.anew_per_case(request.time.max(LEAST_TIME) / share)
}

fn require_one_legal_file(game: &Game, limits: &Domain, numbered: &[(usize, Input)]) -> Result<()> {
    let (space, layout) = (game.space(*limits), &game.layout);
    let mut sums = vec![0; layout.totals.len()];
    for (earlier, (line, input)) in numbered.iter().enumerate() {
        let refuse = |cause: String| Err(Error::on_line(*line, cause));
        if earlier == layout.batch() {
            let most = grouped(earlier as u128);
            return refuse(format!("too many cases: a file holds at most {most}"));
        }
        if space.flaw(input).is_some() {
            let (input, limits) = (game.show_input(input), game.show_domain(limits));
            return refuse(format!("{input} is outside the limits of the tests ({limits})"));
        }
        for (sum, &(parameter, most)) in sums.iter_mut().zip(&layout.totals) {
            *sum += input.amount(parameter);
            if *sum > most.into() {
                let (name, sum, most) =
                    (&game.parameters[parameter], grouped(*sum), grouped(most.into()));
                return refuse(format!(
                    "the total of {name} reaches {sum}, past the limit of {most}"
                ));
            }
        }
    }
    Ok(())
}

impl Included {
    /// `place` counts from 0.
    pub(super) fn new(own: &OwnInput, place: usize, suspects: &[Suspect], budget: &Budget) -> Self {
        let name = format!("secret/included-{:02}", place + 1);
        let file = TestFile { name, cases: own.cases.clone() };
        let run = |suspect: &Suspect| {
            if suspect.cannot_fail() {
                FileRun::Passed
            } else {
                suspect.run([&file].into_iter(), budget)
            }
        };
        Self { origin: own.origin.clone(), runs: suspects.iter().map(run).collect(), file }
    }

    pub fn kills(&self, suspect: usize) -> bool {
        matches!(self.runs[suspect], FileRun::Failed { .. })
    }
}
