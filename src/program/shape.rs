//! Builds a file as the whole program that it may be, or else as a function with a driver.

use std::path::{self, Path};

use super::build::{Built, Job};
use super::calls::{self, Argument};
use super::languages::{self, Language};
use super::options::{Limits, Options};
use super::process::{End, Run};
use crate::model::{Budget, SourceText, Syntax};
use crate::problem::Problem;
use crate::source::outline::{Outline, Signature, choose};
use crate::support::text::excerpt;
use crate::support::{Error, Result};

/// Words that open a file by name.
const OPENERS: &str = "freopen fopen open create fstream ifstream ofstream File FileReader \
                       FileWriter FileInputStream FileOutputStream PrintWriter PrintStream \
                       readFileSync writeFileSync createReadStream createWriteStream read_to_string";

/// An array that is an item too short often goes unpunished, until one day it does not.
const BOUNDS_CHECKS: [&str; 2] = ["-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"];

/// The same for `vector`, `array` and `string`, in GCC's library.
const CONTAINER_CHECKS: &str = "-D_GLIBCXX_ASSERTIONS";

/// The input of a trial run.
pub(super) fn smallest_file(problem: &Problem, budget: &Budget) -> String {
    problem.layout.write(&problem.judges_space().smallest(1, budget))
}

/// A user's source file.
pub(super) struct SourceFile<'a> {
    pub path: &'a Path,
    pub text: SourceText,
    pub language: &'static Language,
    pub outline: Outline,
}

impl<'a> SourceFile<'a> {
    pub fn new(path: &'a Path, text: &'a str) -> Result<Self> {
        let language = Language::of(path)?.ok_or_else(languages::unknown)?;
        if text.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        let text = SourceText::from(text);
        let outline = language.syntax.map(|it| Outline::of(&text, it)).unwrap_or_default();
        Ok(Self { path, text, language, outline })
    }

    pub fn name(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    /// To build it as it is, with none of its neighbours.
    pub fn job<'j>(
        &'j self,
        flags: &'j [String],
        limits: &'j Limits,
        budget: &'j Budget,
    ) -> Job<'j> {
        Job {
            origin: self.name(),
            home: None,
            text: &self.text,
            outline: &self.outline,
            function: None,
            arguments: &[],
            flags,
            limits,
            stack_bytes: None,
            budget,
            may_be_proved: false,
            is_for_verifier: false,
            is_traced: false,
        }
    }

    /// The build, and the function that it drives if it is not the whole program.
    pub fn build(
        &self,
        problem: &Problem,
        options: &Options,
        budget: &Budget,
    ) -> Result<(Built, Option<&Signature>)> {
        self.as_a_whole(problem, options, budget, |whole| self.build_shape(problem, options, whole))
    }

    /// A server of traces, for the shape that [`build`](Self::build) has chosen.
    pub fn build_traced(
        &self,
        problem: &Problem,
        options: &Options,
        function: Option<&Signature>,
        budget: &Budget,
    ) -> Result<Built> {
        let arguments = function.and_then(|it| self.arguments(problem, it)).unwrap_or_default();
        self.as_a_whole(problem, options, budget, |whole| {
            self.language.build(&Job { function, arguments: &arguments, is_traced: true, ..whole })
        })
    }

    /// Gives `work` the job of building it as a whole program, with the user's options.
    fn as_a_whole<T>(
        &self,
        problem: &Problem,
        options: &Options,
        budget: &Budget,
        work: impl FnOnce(Job<'_>) -> T,
    ) -> T {
        let (language, outline) = (self.language, &self.outline);
        let bounds_checks: &[&str] = if language.syntax.is_some_and(Syntax::has_undefined_faults) {
            &BOUNDS_CHECKS
        } else {
            &[]
        };
        // They would refuse `sort(&a[0], &a[n])`, which reads nothing outside and works on every judge.
        let checks_containers = language.syntax == Some(Syntax::Cpp) && !outline.has("] , &");
        let container_checks = checks_containers.then_some(&CONTAINER_CHECKS);
        let usual = language.flags.iter().chain(bounds_checks).chain(container_checks);
        let usual_flags = || usual.map(|&flag| flag.to_owned()).collect();
        let flags = options.build_flags.clone().unwrap_or_else(usual_flags);
        let (limits, path) =
            (options.limits(problem, language.time), path::absolute(self.path).ok());
        let home = options.home.as_deref().or(path.as_deref().and_then(Path::parent));
        work(Job {
            home,
            stack_bytes: options.stack_bytes,
            may_be_proved: problem.may_be_proved(),
            ..self.job(&flags, &limits, budget)
        })
    }

    fn build_shape(
        &self,
        problem: &Problem,
        options: &Options,
        whole: Job<'_>,
    ) -> Result<(Built, Option<&Signature>)> {
        let (language, outline, budget) = (self.language, &self.outline, whole.budget);
        if let Some(row) = language.row() {
            return Ok((self.build_unread(&row.name, problem, options, &whole)?, None));
        }
        let function = self.function(problem, options);
        let can_start =
            options.function.is_none() && (!language.needs_main || outline.has("main ("));
        let reads = outline.mentions_stdin() || language.readers.iter().any(|it| outline.has(it));
        // The compiler has more to say about a file in which nothing can be found.
        if can_start && reads || function == Ok(None) {
            return Ok((language.build(&whole)?, None));
        }
        // No list has every way to read, so a program that can start is watched for it.
        let input = smallest_file(problem, budget);
        let is_seen_to_read = |built: &Built| {
            built.plain.run(&input, whole.limits, budget).is_ok_and(|run| run.has_read)
        };
        if can_start
            && let Ok(built) = language.build(&whole)
            && is_seen_to_read(&built)
        {
            return Ok((built, None));
        }
        let function = function?;
        let arguments = function.and_then(|function| self.arguments(problem, function));
        let job = Job { function, arguments: arguments.as_deref().unwrap_or_default(), ..whole };
        let mut built = language.build(&job).map_err(|error| match function {
            Some(function) if job.arguments.len() > 1 => {
                let call = calls::show(&function.name, job.arguments, problem);
                Error::new(format!("{error}\nIt is called as `{call}`."))
            }
            _ => error,
        })?;
        if let Some((function, arguments)) = function.zip(arguments.as_ref()) {
            built.facts.passed = calls::passed(arguments, !function.takes(arguments.len()));
        }
        Ok((Built { arguments, ..built }, function))
    }

    /// Where the text is not read, only a trial run can tell a program from a file of functions.
    fn build_unread(
        &self,
        language: &str,
        problem: &Problem,
        options: &Options,
        whole: &Job<'_>,
    ) -> Result<Built> {
        let only_whole = format!("in {language}, only a whole program can be checked");
        if options.function.is_some() {
            return Err(Error::new(format!("{only_whole}; leave out --function")));
        }
        let built = self.language.build(whole)?;
        let input = smallest_file(problem, whole.budget);
        let cause = match built.plain.run(&input, whole.limits, whole.budget) {
            Err(error) => format!("it could not be started: {error}"),
            Ok(Run { disk_fault: Some(fault), .. }) => return Err(Error::new(fault)),
            Ok(run @ Run { end: End::Exited(_), has_read: false, .. }) if run.output.is_empty() => {
                let said = excerpt(run.stderr.replace(&built.alias, self.name()).trim(), 300);
                let stderr = if said.is_empty() { said } else { format!("\nstderr: {said}") };
                format!("it ends without reading its input or printing an answer{stderr}")
            }
            Ok(_) => return Ok(built),
        };
        Err(Error::new(format!("{only_whole}, and {cause}")))
    }

    fn function(&self, problem: &Problem, options: &Options) -> Result<Option<&Signature>> {
        let (all, parameters) = (&self.outline.functions, &problem.parameters);
        let fits: Vec<_> =
            all.iter().map(|it| (&*it.name, self.arguments(problem, it).is_some())).collect();
        // One that takes every parameter is likelier meant than a helper that takes fewer.
        let whole: Vec<_> = all.iter().map(|it| (&*it.name, it.takes(parameters.len()))).collect();
        let is_named = options.function.is_some() || problem.function.is_some();
        let fits =
            if !is_named && whole.iter().any(|it| it.1 && it.0 != "main") { whole } else { fits };
        let chosen =
            choose(&fits, options.function.as_deref(), problem.function.as_deref(), parameters);
        Ok(chosen.map_err(Error::new)?.map(|at| &all[at]))
    }

    fn arguments(&self, problem: &Problem, function: &Signature) -> Option<Vec<Argument>> {
        let fits = |arguments: &Vec<Argument>| {
            let sizes: usize = arguments.iter().map(Argument::sizes_in_c).sum();
            function.takes(arguments.len())
                || self.language.syntax == Some(Syntax::C)
                    && function.takes(arguments.len() + sizes)
        };
        let mut choices = calls::choices(problem);
        // In C, `(int *s, int size)` has as many parameters as `(int n, int *s)`.
        if function.declarations.first().is_some_and(|it| it.contains(['*', '[']))
            && choices[0][0].depth == 0
        {
            choices.reverse();
        }
        choices.into_iter().find(fits)
    }

    /// The files that its text opens by name.
    pub fn files_opened(&self) -> Vec<String> {
        let calls = OPENERS.split(' ').flat_map(|opener| self.outline.after(opener));
        let names = calls.filter_map(|it| it.iter().take(3).find_map(|it| it.strip_prefix('"')));
        let mut names: Vec<String> =
            names.filter(|it| it.len() > 2 && !it.starts_with("/dev/")).map(String::from).collect();
        names.retain(|name| !["utf8", "utf-8", "ascii"].contains(&&**name));
        names.sort();
        names.dedup();
        names
    }
}
