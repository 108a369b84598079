//! A test set as the files that a judge takes.

mod checktestdata;
mod contents;
mod filing;
pub(crate) mod folder;
mod kills;
mod problem;
mod python_validators;
mod statement;
mod submissions;
mod validator;

use crate::catalog::Game;
use crate::model::{Budget, Input};
use crate::report::markdown::escape;
use crate::support::Result;
use crate::support::text::printable;
use crate::task::mutate::TestFile;
pub(crate) use contents::{Format, Package, Submission};
use filing::LeftOut;
use folder::File;

/// An input file and its answer file.
pub(crate) fn test_files(game: &Game, test: &TestFile, [input, answer]: [String; 2]) -> [File; 2] {
    let inputs: Vec<Input> = test.cases.iter().map(|case| case.input.clone()).collect();
    let answers = test.cases.iter().map(|case| format!("{}\n", game.show_answer(case.answer)));
    [File::new(input, game.layout.write(&inputs)), File::new(answer, answers.collect::<String>())]
}

impl Package<'_> {
    /// Its files, and a note on each thing that it lacks.
    pub fn files(&mut self, budget: &Budget) -> Result<(Vec<File>, Vec<String>)> {
        let (mut files, mut notes, mut table) = (Vec::new(), Vec::new(), String::new());
        for test in self.set.all_files().take_while(|_| !budget.is_interrupted()) {
            files.extend(test_files(self.game, test, self.paths(test)));
        }
        let references = &self.game.oracle.references;
        if references.solution().is_some() && references.has_several_answers() {
            notes.push(
                "the `solution` answers no test: `accepts` must be able to judge each".into(),
            );
        } else if let Some(solution) = references.solution() {
            let trust = format!("answers past the rules' reach rest on {}", solution.solver.name());
            table += &format!("\nThe {}.\n", escape(&printable(&trust)));
            notes.push(trust);
        }
        if self.format == Format::HackerRank && references.has_several_answers() {
            notes.push("other right answers need a custom checker, which this format lacks".into());
        }
        if self.format != Format::HackerRank {
            let (filings, time_limit) = self.filings(&self.telling_mutants(), budget);
            let passing = filings.iter().filter(|it| matches!(it.folder, Err(LeftOut::LetThrough)));
            self.let_through = passing.map(|filing| filing.suspect).collect();
            files.extend(self.newer_files(&files));
            files.extend(self.problem_files(time_limit));
            files.extend(python_validators::of_valid(self.game)?);
            files.extend(self.output_validator()?);
            files.extend(self.submissions(&filings, &mut notes, budget));
            table += &self.filing_table(&filings);
        }
        files.push(File::new("kills.md", self.kill_table() + &table));
        Ok((files, notes))
    }
}
