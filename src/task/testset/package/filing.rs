//! Decides which verdict a package's own verifier will give each solution, if that is certain.

use std::path::Path;
use std::time::Duration;

use super::contents::{Format, Package};
use crate::judge::Candidate;
use crate::model::{Budget, Kind, Syntax};
use crate::program::{Submitted, USUAL_TIME};
use crate::task::mutate::{Fate, FileRun, Role, Suspect};

/// No accepted program is waited for longer on one file, unless the user allows it more.
const LONGEST_ACCEPTED: Duration = Duration::from_secs(10);
/// Problemtools' time limit is this many times the slowest accepted run, rounded up to a second.
const TIME_MULTIPLIER: f64 = 5.0;
const TIMED: &str = "built, run and timed on every file as the verifier does";
const UNTIMED: &str = "translated to C, and never timed";
const TOO_NEAR: &str = "it is too near the verifier's time limit";

/// Why a solution is not among the submissions.
#[derive(Debug, thiserror::Error)]
pub(super) enum LeftOut {
    #[error(
        "it fails its check, yet the verifier would accept it: that checks no bounds, and compares tokens"
    )]
    LetThrough,
    #[error("{0}")]
    Because(String),
}

impl<T: Into<String>> From<T> for LeftOut {
    fn from(why: T) -> Self {
        Self::Because(why.into())
    }
}

pub(super) struct Filing {
    /// Its place among the suspects.
    pub suspect: usize,
    /// Its folder below `submissions`, or why it has none.
    pub folder: Result<&'static str, LeftOut>,
    /// What that rests on.
    pub basis: String,
    /// Of one that was built: the stem that its file must have, if any, and its extension.
    pub naming: Option<(Option<String>, &'static str)>,
}

impl Package<'_> {
    /// Every candidate and specimen, the mutants in `telling`, and the time limit.
    pub(super) fn filings(&self, telling: &[usize], budget: &Budget) -> (Vec<Filing>, Duration) {
        let is_wanted =
            |&at: &usize| self.suspects[at].role != Role::Mutant || telling.contains(&at);
        let mut order: Vec<usize> = (0..self.suspects.len()).filter(is_wanted).collect();
        // The right ones set the time limit for the others.
        order.sort_by_key(|&at| self.is_wrong(at));
        let mut derived = Duration::from_secs(1);
        let file = |at: usize| {
            let evidence = match &self.suspects[at].fate {
                Fate::Right(evidence) if !self.is_wrong(at) => evidence.to_string(),
                _ if self.is_wrong(at) => "wrong".to_owned(),
                _ => "only sampled".to_owned(),
            };
            let (folder, built) = match self.folder_of(at, &mut derived, budget) {
                Ok((folder, built)) => (Ok(folder), built),
                Err(why) => (Err(why), None),
            };
            let basis = format!("{evidence}; {}", if built.is_some() { TIMED } else { UNTIMED });
            Filing { suspect: at, folder, basis, naming: built.map(|it| (it.stem, it.extension)) }
        };
        let filings =
            order.into_iter().take_while(|_| !budget.is_interrupted()).map(file).collect();
        (filings, self.options.time.unwrap_or(derived))
    }

    /// And the build that was tried out. `derived` is the time limit that the accepted runs so far ask for.
    fn folder_of(
        &self,
        at: usize,
        derived: &mut Duration,
        budget: &Budget,
    ) -> Result<(&'static str, Option<Submitted>), LeftOut> {
        let suspect = &self.suspects[at];
        if self.set.must_fail.contains(&at) && !self.set.catches(at) {
            return Err("--wrong names it, but no case kills it".into());
        }
        if let Some(doubt) = self.doubt(at) {
            return Err(doubt.into());
        }
        if !self.is_wrong(at) && suspect.role != Role::Candidate {
            return Err("the verifier would accept it".into());
        }
        let (path, text, patience) = match self.program_of(suspect) {
            Some(program) => (&*program.file_name, program.text.clone(), LONGEST_ACCEPTED),
            None => match suspect.candidate.formula(self.game) {
                Err(_) => return Err("it is no whole program or formula".into()),
                Ok(_) if self.game.has_lists() => return Err("it is no whole program".into()),
                Ok(formula) if formula.ssa().loops().is_empty() => {
                    return Ok((self.formula_folder(at, budget)?, None));
                }
                Ok(formula) => ("formula.c", self.program("", &formula.in_c()), USUAL_TIME),
            },
        };
        let built = self.build(path, &text, budget)?;
        let folder = if self.is_wrong(at) {
            self.rejected_folder(&built, *derived, budget)?
        } else {
            let took = self.accepted_time(&built, self.options.time.unwrap_or(patience), budget)?;
            let asked = (took.as_secs_f64() * TIME_MULTIPLIER).ceil();
            *derived = Duration::from_secs_f64(asked).max(*derived);
            "accepted"
        };
        Ok((folder, Some(built)))
    }

    /// For one without loops, which takes no time. It prints its fault in place of a verdict.
    fn formula_folder(&self, at: usize, budget: &Budget) -> Result<&'static str, LeftOut> {
        let Suspect { role, candidate, fate } = &self.suspects[at];
        let formula = candidate.formula(self.game).map_err(|error| error.to_string())?;
        let candidate = Candidate::new(formula.solver("", self.limits));
        let translated = Suspect { role: *role, candidate, fate: fate.clone() };
        match translated.run(self.set.all_files(), budget) {
            FileRun::Failed { .. } => Ok("wrong_answer"),
            FileRun::Passed if !self.is_wrong(at) => Ok("accepted"),
            FileRun::Passed => Err(LeftOut::LetThrough),
            FileRun::Unfinished => Err("it could not be run to the end of every file".into()),
        }
    }

    fn build(&self, name: &str, text: &str, budget: &Budget) -> Result<Submitted, String> {
        let (path, is_for_bapctools) = (Path::new(name), self.format == Format::Version2025);
        let built = Submitted::build(self.game, path, text, is_for_bapctools, self.options, budget);
        let built = built.map_err(|error| {
            let error = error.to_string();
            let cause = error.lines().find(|line| line.contains("rror")).or(error.lines().next());
            let is_rust = is_for_bapctools && name.ends_with(".rs");
            let how = if is_rust { " as Rust's edition 2018, which BAPCtools uses" } else { "" };
            format!("the verifier cannot build it{how}: {}", cause.unwrap_or_default())
        })?;
        if built.syntax == Some(Syntax::JavaScript) && is_for_bapctools {
            return Err("BAPCtools does not run JavaScript under node".to_owned());
        }
        if built.lacks_room_to_start(self.game, budget) {
            return Err("its runtime cannot start within the memory limit, to which the verifier \
                        holds the address space; raise --memory-limit, for Go to 1G"
                .to_owned());
        }
        Ok(built)
    }

    /// Its longest run, if the verifier would accept it.
    fn accepted_time(
        &self,
        built: &Submitted,
        time: Duration,
        budget: &Budget,
    ) -> Result<Duration, String> {
        let (faults, took) = self.try_out(built, time, budget)?;
        // The newer format wants a time limit of twice the slowest accepted run.
        let needs_room = self.format == Format::Version2025 && self.options.time.is_some();
        match faults.first() {
            None if needs_room && took > time / 2 => Err(TOO_NEAR.to_owned()),
            None => Ok(took),
            Some(Kind::Timeout) => Err(format!("it is too slow: a file takes it over {time:?}")),
            Some(fault) => Err(format!(
                "it passed its check, but the verifier would reject it ({fault}): that defines \
                 no ONLINE_JUDGE or OUTPUT_PATH, takes no flags and limits the address space"
            )),
        }
    }

    /// The verdict must hold under the package's time limit, and under the one that problemtools
    /// derives in its place.
    fn rejected_folder(
        &self,
        built: &Submitted,
        derived: Duration,
        budget: &Budget,
    ) -> Result<&'static str, LeftOut> {
        let stated = self.options.time.unwrap_or(derived);
        let verifiers = if self.format == Format::Legacy { derived } else { stated };
        let (least, most) = (stated.min(verifiers), stated.max(verifiers));
        let (faults, took) = self.try_out(built, 3 * most, budget)?;
        let is_late = faults.last() == Some(&Kind::Timeout) || faults.is_empty() && took > 2 * most;
        if is_late && took < 2 * most {
            Err("it waits, and the verifier counts only processor time".into())
        } else if !is_late && took > least / 2 {
            Err(TOO_NEAR.into())
        } else if !is_late && faults.is_empty() {
            Err(LeftOut::LetThrough)
        } else if faults.contains(&Kind::OutputLimit) {
            Err("no folder is for too much output".into())
        } else if !is_late && faults.iter().all(|&it| it == Kind::WrongVerdict) {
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
        let output_bytes = self.output_limit_mib() << 20;
        for file in self.set.all_files() {
            let cases: Vec<_> =
                file.cases.iter().map(|case| (case.input.clone(), case.answer)).collect();
            let ran = built.run(
                (self.game, &self.game.oracle.references),
                &cases,
                time,
                output_bytes,
                budget,
            );
            let (fault, took) = ran.map_err(|it| it.to_string())?;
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
