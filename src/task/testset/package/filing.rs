//! Decides which verdict a package's own verifier will give each solution, if that is certain.

use std::time::Duration;

use super::contents::{Format, Package, Submission};
use crate::model::{Answer, Budget, Input, Kind, Syntax};
use crate::program::Submitted;
use crate::task::mutate::{Fate, Role, Suspect};

/// No accepted solution is waited for longer on one file.
const LONGEST_ACCEPTED: Duration = Duration::from_secs(10);
/// A verifier's time limit is this many times the slowest accepted run, rounded up to a second.
const TIME_MULTIPLIER: f64 = 5.0;

pub(super) struct Filing {
    /// Its place among the suspects.
    pub suspect: usize,
    /// Its folder below `submissions`, or why it has none.
    pub folder: Result<&'static str, String>,
    /// What that rests on.
    pub basis: String,
}

impl Package<'_> {
    /// Every candidate and specimen, the mutants in `telling`, and the time limit.
    pub(super) fn filings(&self, telling: &[usize], budget: &Budget) -> (Vec<Filing>, Duration) {
        let is_wanted =
            |&at: &usize| self.suspects[at].role != Role::Mutant || telling.contains(&at);
        let mut order: Vec<usize> = (0..self.suspects.len()).filter(is_wanted).collect();
        // The right ones set the time limit for the others.
        order.sort_by_key(|&at| self.suspects[at].witness().is_some());
        let mut limit = Duration::from_secs(1);
        let file = |at: usize| {
            let suspect = &self.suspects[at];
            let (folder, how) = match self.program_of(suspect) {
                Some(program) => (
                    self.program_folder(suspect, program, &mut limit, budget),
                    "built, run and timed on every file as the verifier does",
                ),
                None => (self.formula_folder(suspect, budget), "translated to C, and never timed"),
            };
            let evidence = match suspect.fate {
                Fate::Wrong(_) => "wrong".to_owned(),
                Fate::Right(evidence) => evidence.to_string(),
                Fate::Undecided => "only sampled".to_owned(),
            };
            Filing { suspect: at, folder, basis: format!("{evidence}; {how}") }
        };
        (order.into_iter().map(file).collect(), limit)
    }

    pub(super) fn program_of(&self, suspect: &Suspect) -> Option<&Submission> {
        self.programs.iter().find(|program| program.candidate == suspect.candidate.name())
    }

    /// A translated formula prints its fault in place of a verdict.
    fn formula_folder(&self, suspect: &Suspect, budget: &Budget) -> Result<&'static str, String> {
        let formula = suspect.candidate.formula(self.game);
        let formula = formula.map_err(|_| "it is no whole program or formula")?;
        let cases = self.set.all_files().flat_map(|file| &file.cases);
        let (inputs, expected): (Vec<Input>, Vec<Answer>) =
            cases.map(|case| (case.input.clone(), case.answer)).unzip();
        let passes = formula.solver("", self.limits).answer_list(&inputs, budget) == expected;
        match (passes, suspect.witness(), suspect.role) {
            (false, ..) => Ok("wrong_answer"),
            (true, None, Role::Candidate) => Ok("accepted"),
            (true, ..) => Err("the verifier would accept it".to_owned()),
        }
    }

    fn program_folder(
        &self,
        suspect: &Suspect,
        program: &Submission,
        limit: &mut Duration,
        budget: &Budget,
    ) -> Result<&'static str, String> {
        let built = program.built.as_ref().map_err(|error| {
            let error = error.to_string();
            let cause = error.lines().find(|line| line.contains("rror")).or(error.lines().next());
            format!("the verifier cannot build it: {}", cause.unwrap_or_default())
        })?;
        if built.syntax == Syntax::JavaScript && self.format == Format::Version2025 {
            return Err("BAPCtools does not run JavaScript under node".to_owned());
        }
        let is_right = suspect.witness().is_none();
        let (faults, took) =
            self.try_out(built, if is_right { LONGEST_ACCEPTED } else { 3 * *limit }, budget)?;
        match faults.first() {
            None if is_right => {
                let asked = (took.as_secs_f64() * TIME_MULTIPLIER).ceil();
                *limit = Duration::from_secs_f64(asked).max(*limit);
                Ok("accepted")
            }
            None => Err("it is wrong on a judge, yet the verifier would accept it".to_owned()),
            Some(fault) if is_right => Err(format!(
                "it is right on a judge, but the verifier would reject it ({fault}): that defines \
                 no ONLINE_JUDGE or OUTPUT_PATH, takes no flags and limits the address space"
            )),
            Some(_) => self.rejected_folder(&faults, took, *limit).map_err(str::to_owned),
        }
    }

    /// For a wrong program with these faults, whose longest run `took` so long.
    fn rejected_folder(
        &self,
        faults: &[Kind],
        took: Duration,
        limit: Duration,
    ) -> Result<&'static str, &'static str> {
        let is_late = faults.last() == Some(&Kind::Timeout);
        if is_late && took < 2 * limit {
            Err("it waits, and the verifier counts only processor time")
        } else if !is_late && took > limit / 2 {
            Err("it is too near the verifier's time limit")
        } else if faults.contains(&Kind::OutputLimit) {
            Err("no folder is for too much output")
        } else if faults.iter().all(|&it| it == Kind::WrongVerdict) {
            Ok("wrong_answer")
        } else if self.format == Format::Version2025 {
            Ok("rejected")
        } else {
            Ok(if is_late { "time_limit_exceeded" } else { "run_time_error" })
        }
    }

    /// Its faults on the files that the verifier runs, and its longest run.
    fn try_out(
        &self,
        built: &Submitted,
        time: Duration,
        budget: &Budget,
    ) -> Result<(Vec<Kind>, Duration), String> {
        let (mut faults, mut longest) = (Vec::new(), Duration::ZERO);
        for file in self.set.all_files() {
            let cases: Vec<_> =
                file.cases.iter().map(|case| (case.input.clone(), case.answer)).collect();
            let (fault, took) =
                built.run(self.game, &cases, time, budget).map_err(|it| it.to_string())?;
            faults.extend(fault);
            longest = longest.max(took);
            // The legacy format takes the first verdict. The newer one wants all of a kind.
            if fault.is_some_and(|it| self.format == Format::Legacy || it != Kind::WrongVerdict) {
                break;
            }
        }
        Ok((faults, longest))
    }
}
