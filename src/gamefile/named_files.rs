//! The files that a game file names: a trusted program, Python rules and a fast solution.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::document::{Item, TomlTable};
use super::header;
use crate::judge::Candidate;
use crate::model::Solver;
use crate::model::{Budget, Input, References, Source, ValueKind};
use crate::oracle::{Oracle, TRUSTED};
use crate::problem::Problem;
use crate::program::{self, Options, Program};
use crate::rules::python::{Play, RulesFile};
use crate::source::Formula;
use crate::support::Result;
use crate::support::files::{digest, read_text};

const MAX_PROGRAM_BYTES: usize = 1 << 20;
/// A trusted program that is late ends the run, so a solution gets more time than a judge gives. So
/// does a reference where no flag could give it more.
const AMPLE_TIME: Duration = Duration::from_secs(20);
const AMPLE_OUTPUT_BYTES: u64 = 64 << 20;
const SMALLEST_TRIED: usize = 30;
/// The least and the most that Python rules get for loading, and for a call of `valid`.
const PATIENCE: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(80)];
/// The same for the trial of the smallest cases.
const TRIAL_TIME: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(2)];
/// A run this long may have PyPy solve the rules.
const TIME_FOR_PYPY: Duration = Duration::from_secs(60);

/// What the command line says of the files that a game file names.
#[derive(Default)]
pub struct ReadOptions {
    /// That of `--for`.
    pub time: Option<Duration>,
    /// What candidates may use, if the command has flags for that.
    pub limits: Option<Options>,
}

/// Reads the files that one game file names.
pub struct NamedFiles<'a> {
    /// Without one, no file is read.
    folder: Option<(&'a Path, &'a ReadOptions)>,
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

/// The cases on which a game's files are tried as they are read.
pub fn smallest_cases(problem: &Problem, budget: &Budget) -> Vec<Input> {
    problem.judges_space().smallest(SMALLEST_TRIED, budget)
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

/// The rules' `accepts` must be given a text, and all of it.
fn refuse_what_has_no_line(
    problem: &Problem,
    file: &TomlTable<'_>,
    rules: &Item<'_>,
) -> Result<()> {
    if problem.verdicts.values != Some(ValueKind::Text) {
        return Err(rules.error("rules with a function `accepts` need `answer = \"text\"`"));
    }
    if problem.verdicts.is_by_tokens() && problem.layout.batch() > 1 {
        return Err(file.require("compare")?.must_be(
            "\"lines\" where `accepts` judges a file of several cases, since only a line's end \
             shows where an answer ends",
        ));
    }
    Ok(())
}

impl<'a> NamedFiles<'a> {
    pub fn new(game_file: &str, folder: Option<(&'a Path, &'a ReadOptions)>) -> Self {
        Self { folder, fingerprint: digest([game_file]) }
    }

    pub fn time_for_a_trial(&self) -> Duration {
        self.share_of_the_time(4, TRIAL_TIME)
    }

    fn share_of_the_time(&self, parts: u32, [least, most]: [Duration; 2]) -> Duration {
        let time = self.folder.and_then(|(_, options)| options.time);
        time.map_or(most, |time| (time / parts).clamp(least, most))
    }

    /// A limit that is given for the candidates may raise a trusted program's, and never lowers it.
    /// One that is left unset has a fault name its flag.
    fn limits(&self, usual_time: Duration) -> Options {
        let usual_memory = Options::default().memory_limit_bytes();
        let without_flags = Options {
            time: Some(AMPLE_TIME),
            memory_bytes: Some(usual_memory),
            output_bytes: Some(AMPLE_OUTPUT_BYTES),
            ..Options::default()
        };
        let given = self.folder.and_then(|(_, options)| options.limits.as_ref());
        let given = given.unwrap_or(&without_flags);
        Options {
            time: given.time.map(|time| time.max(usual_time)),
            memory_bytes: given.memory_bytes.map(|bytes| bytes.max(usual_memory)),
            output_bytes: given.output_bytes.map(|bytes| bytes.max(AMPLE_OUTPUT_BYTES)),
            ..Options::default()
        }
    }

    pub fn reference(
        &mut self,
        problem: Problem,
        file: &TomlTable<'_>,
        item: &Item<'_>,
        budget: &Budget,
    ) -> Result<(Problem, Oracle)> {
        refuse_conflicts(file, "reference", &["move", "state", "play", "endless", "rules", "sum"])?;
        let own =
            self.read(item, program::is_source_file, "a source file, such as \"brute.cpp\"")?;
        let options = self.limits(program::usual_time(&own.path));
        let program = self.build(&problem, &own, &options, budget)?;
        Ok((problem, Oracle::new(References::new(vec![program]))))
    }

    pub fn rules(
        &mut self,
        mut problem: Problem,
        file: &TomlTable<'_>,
        item: &Item<'_>,
        budget: &Budget,
    ) -> Result<(Problem, Oracle)> {
        refuse_conflicts(file, "rules", &["move", "state", "sum"])?;
        let plays = [("normal", Play::Normal), ("misere", Play::Misere), ("score", Play::Score)];
        let play = file.read("play", |item| item.choice(plays))?.unwrap_or(Play::Normal);
        let is_endless = header::is_endless(file)?;
        if is_endless && play == Play::Score {
            let cause = "left out of score play, where endless play would have no score";
            return Err(file.require("endless")?.must_be(cause));
        }
        let is_python = |path: &Path| has_extension(path, "py");
        let own = self.read(item, is_python, "a Python file, such as \"rules.py\"")?;
        let patience = self.share_of_the_time(1, PATIENCE);
        let is_long = self.folder.and_then(|(_, options)| options.time) >= Some(TIME_FOR_PYPY);
        let names = problem.names.clone();
        let script =
            RulesFile::load(&own.path, (play, is_endless), names, patience, is_long, budget);
        let script = Arc::new(script.map_err(|error| item.error(error))?);
        if problem.verdicts.values.is_some() && play != Play::Score && !script.has("answer") {
            return Err(item.error(
                "a number or a text as the answer needs `play = \"score\"`, or a function `answer`",
            ));
        }
        if script.has("accepts") {
            refuse_what_has_no_line(&problem, file, item)?;
        }
        if script.has("valid") {
            let script = script.clone();
            let filter = move |inputs: &[Input], budget: &Budget| script.are_valid(inputs, budget);
            problem = problem.with_filter(Arc::new(filter));
        }
        let has_sums = script.has_sums(&smallest_cases(&problem, budget), budget);
        let oracle = Oracle::of_python(&script, problem.full_limits, has_sums);
        Ok((problem, oracle))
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
            let mut options = self.limits(AMPLE_TIME);
            options.time.get_or_insert(AMPLE_TIME);
            Candidate::of_program(self.build(problem, &own, &options, budget)?)
        };
        Ok((solution, own.path))
    }

    fn read(&mut self, item: &Item<'_>, fits: fn(&Path) -> bool, what: &str) -> Result<Neighbour> {
        let written = item.text()?.replace('\\', "/");
        if !fits(Path::new(&written)) {
            return Err(item.must_be(&format!("the path of {what}")));
        }
        let Some((folder, _)) = self.folder else {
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
