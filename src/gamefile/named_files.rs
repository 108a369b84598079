//! The files that a game file names: a trusted program, Python rules and a fast solution.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::document::{Item, TomlTable};
use crate::judge::Candidate;
use crate::model::Solver;
use crate::model::{Budget, Input, References, Source};
use crate::oracle::{Oracle, TRUSTED};
use crate::problem::Problem;
use crate::program::{self, Options, Program};
use crate::rules::python::{Play, RulesFile};
use crate::source::Formula;
use crate::support::Result;
use crate::support::files::{digest, read_text};

const MAX_PROGRAM_BYTES: usize = 1 << 20;
/// A solution that is late ends the run, so it gets more time than a judge gives.
const SOLUTION_TIME: Duration = Duration::from_secs(20);

/// Reads the files that one game file names.
pub struct NamedFiles<'a> {
    /// Without one, no file is read.
    folder: Option<&'a Path>,
    /// Of the game file, and of all that has been read and built for it.
    pub fingerprint: String,
}

struct Neighbour {
    /// Its path from the game file's folder.
    written: String,
    path: PathBuf,
    text: String,
}

impl Neighbour {
    fn name(&self) -> String {
        format!("{}{TRUSTED}", self.written)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

fn refuse_conflicts(file: &TomlTable<'_>, key: &str, rivals: &[&str]) -> Result<()> {
    match rivals.iter().find_map(|rival| file.get(rival)) {
        Some(rival) => Err(rival.must_be(&format!("left out where `{key}` gives the rules"))),
        None => Ok(()),
    }
}

impl<'a> NamedFiles<'a> {
    pub fn new(game_file: &str, folder: Option<&'a Path>) -> Self {
        Self { folder, fingerprint: digest([game_file]) }
    }

    pub fn reference(
        &mut self,
        problem: Problem,
        file: &TomlTable<'_>,
        item: &Item<'_>,
        budget: &Budget,
    ) -> Result<(Problem, Oracle)> {
        refuse_conflicts(file, "reference", &["move", "state", "play", "rules", "sum"])?;
        let own =
            self.read(item, program::is_source_file, "a source file, such as \"brute.cpp\"")?;
        let program = self.build(&problem, &own, &Options::default(), budget)?;
        Ok((problem, Oracle::new(References::new(vec![program]))))
    }

    pub fn rules(
        &mut self,
        problem: Problem,
        file: &TomlTable<'_>,
        item: &Item<'_>,
        budget: &Budget,
    ) -> Result<(Problem, Oracle)> {
        refuse_conflicts(file, "rules", &["move", "state", "sum"])?;
        let plays = [("normal", Play::Normal), ("misere", Play::Misere), ("score", Play::Score)];
        let play = file.read("play", |item| item.choice(plays))?.unwrap_or(Play::Normal);
        let is_python = |path: &Path| has_extension(path, "py");
        let own = self.read(item, is_python, "a Python file, such as \"rules.py\"")?;
        let script = RulesFile::load(&own.path, play, problem.verdicts.clone(), budget);
        let script = Arc::new(script.map_err(|error| item.error(error))?);
        if problem.verdicts.values.is_some() && play != Play::Score && !script.has("answer") {
            return Err(item.error(
                "a number or a text as the answer needs `play = \"score\"`, or a function `answer`",
            ));
        }
        let oracle = Oracle::of_python(&script, &own.text, problem.full_limits);
        if !script.has("valid") {
            return Ok((problem, oracle));
        }
        let filter = move |inputs: &[Input], budget: &Budget| script.are_valid(inputs, budget);
        Ok((problem.with_filter(Arc::new(filter)), oracle))
    }

    /// The solution, and its path.
    pub fn solution(
        &mut self,
        problem: &Problem,
        item: &Item<'_>,
        budget: &Budget,
    ) -> Result<(Candidate<'static>, PathBuf)> {
        let fits = |path: &Path| program::is_source_file(path) || has_extension(path, "formula");
        let own = self.read(item, fits, "a source file or a .formula file")?;
        let solution = if has_extension(&own.path, "formula") {
            let source = Source::bare(&own.path.display().to_string(), &own.text);
            Candidate::of_formula(
                Formula::read(&source, problem)?,
                &own.name(),
                problem.full_limits,
            )
        } else {
            let options = Options { time: Some(SOLUTION_TIME), ..Options::default() };
            Candidate::of_program(self.build(problem, &own, &options, budget)?)
        };
        Ok((solution, own.path))
    }

    fn read(&mut self, item: &Item<'_>, fits: fn(&Path) -> bool, what: &str) -> Result<Neighbour> {
        let written = item.text()?.replace('\\', "/");
        if !fits(Path::new(&written)) {
            return Err(item.must_be(&format!("the path of {what}")));
        }
        let Some(folder) = self.folder else {
            return Err(item.must_be("left out of a game that has no folder"));
        };
        let path = folder.join(&written);
        let text = read_text(&path, MAX_PROGRAM_BYTES).map_err(|error| item.error(error))?;
        self.fingerprint = digest([&self.fingerprint, &text]);
        Ok(Neighbour { written, path, text })
    }

    fn build(
        &mut self,
        problem: &Problem,
        own: &Neighbour,
        options: &Options,
        budget: &Budget,
    ) -> Result<Arc<Program>> {
        // The references compare it with one another, so it need not ask them itself.
        let none = &References::default();
        let program =
            program::load(problem, none, &own.name(), &own.path, &own.text, options, budget)?;
        self.fingerprint = digest([&self.fingerprint, &program.fingerprint().unwrap_or_default()]);
        Ok(program)
    }
}
