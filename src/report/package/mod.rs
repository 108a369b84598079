//! A test set as the files that a judge takes.

pub(crate) mod folder;
mod kills;
mod problem;
mod submissions;

use std::path::Path;

use folder::File;

use crate::engine::mutation::{Suspect, TestFile};
use crate::engine::testset::TestSet;
use crate::game::{Domain, Game, Input};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// The ICPC package that problemtools takes.
    Legacy,
    /// The ICPC package that BAPCtools takes.
    Version2025,
    HackerRank,
}

/// A candidate's file, which runs as it is.
pub(crate) struct Program {
    pub candidate: String,
    pub file_name: String,
    pub text: String,
}

pub(crate) struct Package<'a> {
    pub game: &'a Game,
    pub folder: &'a Path,
    pub limits: Domain,
    pub format: Format,
    pub set: &'a TestSet,
    pub suspects: &'a [Suspect],
    pub programs: &'a [Program],
}

/// An input file and its answer file.
pub(crate) fn test_files(game: &Game, test: &TestFile, [input, answer]: [String; 2]) -> [File; 2] {
    let inputs: Vec<Input> = test.cases.iter().map(|case| case.input).collect();
    let answers = test.cases.iter().map(|case| format!("{}\n", game.word(case.winner)));
    [File::new(input, game.layout.write(&inputs)), File::new(answer, answers.collect::<String>())]
}

impl Package<'_> {
    /// Its files, and a note on each thing that it lacks.
    pub fn files(&self) -> (Vec<File>, Vec<String>) {
        let mut files = vec![File::new("kills.md", self.kill_table())];
        for test in &self.set.files {
            files.extend(test_files(self.game, test, self.paths(test)));
        }
        if self.format == Format::HackerRank {
            return (files, Vec::new());
        }
        let (submissions, notes) = self.submissions();
        files.extend(self.problem_files().into_iter().chain(self.newer_files()).chain(submissions));
        (files, notes)
    }

    fn paths(&self, test: &TestFile) -> [String; 2] {
        let number = self.set.files.iter().take_while(|other| other.name != test.name).count();
        match self.format {
            Format::HackerRank => ["input", "output"].map(|it| format!("{it}/{it}{number:02}.txt")),
            _ => ["in", "ans"].map(|extension| format!("data/{}.{extension}", test.name)),
        }
    }
}
