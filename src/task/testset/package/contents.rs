//! What goes into a package.

use std::path::Path;
use std::time::Duration;

use crate::catalog::Game;
use crate::model::Domain;
use crate::program::Options;
use crate::task::mutate::{Fate, FileRun, Suspect, TestFile};
use crate::task::testset::TestSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// The ICPC package that problemtools takes.
    Legacy,
    /// The ICPC package that BAPCtools takes.
    Version2025,
    HackerRank,
}

/// A candidate's file, which runs as it is.
pub(crate) struct Submission {
    pub candidate: String,
    pub file_name: String,
    pub text: String,
}

pub(crate) struct Package<'a> {
    pub game: &'a Game,
    pub folder: &'a Path,
    pub limits: Domain,
    pub format: Format,
    /// The limits that the user gave to programs.
    pub options: &'a Options,
    /// That of `--for`.
    pub time: Duration,
    pub set: &'a TestSet,
    pub suspects: &'a [Suspect],
    pub programs: &'a [Submission],
    /// Those that are wrong, and yet pass every file as the verifier runs them. Filing finds them.
    pub let_through: Vec<usize>,
}

impl Package<'_> {
    pub(super) fn program_of(&self, suspect: &Suspect) -> Option<&Submission> {
        self.programs.iter().find(|program| program.candidate == suspect.candidate.name())
    }

    pub(super) fn is_wrong(&self, suspect: usize) -> bool {
        self.suspects[suspect].witness().is_some() || self.set.catches(suspect)
    }

    /// Why a suspect that has not failed cannot be taken for right either.
    pub(super) fn doubt(&self, suspect: usize) -> Option<String> {
        match (&self.suspects[suspect].fate, &self.set.full_runs[suspect]) {
            _ if self.is_wrong(suspect) => None,
            (Fate::Undecided(why), _) => Some(format!("its check is undecided: {why}")),
            (_, Some(FileRun::Unfinished)) => {
                Some("it could not be run to the end of the full files".to_owned())
            }
            (Fate::Sampled, _) if !self.set.has_the_largest => {
                Some("it was not checked on the largest inputs".to_owned())
            }
            _ => None,
        }
    }

    /// The user's or the formats' default, but at least twice the longest answer file, as BAPCtools advises.
    pub(super) fn output_limit_mib(&self) -> u64 {
        let bytes = |file: &TestFile| {
            file.cases
                .iter()
                .map(|case| self.game.show_answer(case.answer).len() + 1)
                .sum::<usize>()
        };
        let needed = 2 * self.set.all_files().map(bytes).max().unwrap_or(0) as u64;
        self.options.output_bytes.unwrap_or(8 << 20).max(needed).div_ceil(1 << 20)
    }

    pub(super) fn paths(&self, test: &TestFile) -> [String; 2] {
        let number = self.set.all_files().take_while(|other| other.name != test.name).count();
        match self.format {
            Format::HackerRank => ["input", "output"].map(|it| format!("{it}/{it}{number:02}.txt")),
            _ => ["in", "ans"].map(|extension| format!("data/{}.{extension}", test.name)),
        }
    }
}
