//! What goes into a package.

use std::path::Path;

use crate::catalog::Game;
use crate::model::Domain;
use crate::program::Submitted;
use crate::support::Result;
use crate::task::mutate::{Suspect, TestFile};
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
    /// As the verifier would build it.
    pub built: Result<Submitted>,
}

pub(crate) struct Package<'a> {
    pub game: &'a Game,
    pub folder: &'a Path,
    pub limits: Domain,
    pub format: Format,
    pub memory_limit_bytes: u64,
    pub set: &'a TestSet,
    pub suspects: &'a [Suspect],
    pub programs: &'a [Submission],
}

impl Package<'_> {
    pub(super) fn paths(&self, test: &TestFile) -> [String; 2] {
        let number = self.set.all_files().take_while(|other| other.name != test.name).count();
        match self.format {
            Format::HackerRank => ["input", "output"].map(|it| format!("{it}/{it}{number:02}.txt")),
            _ => ["in", "ans"].map(|extension| format!("data/{}.{extension}", test.name)),
        }
    }
}
