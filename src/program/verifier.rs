//! Builds and runs a program as the verifiers of ICPC problem packages do.
//!
//! Unlike a judge, they take one file, define no `ONLINE_JUDGE`, read only stdout, compare it token
//! by token unless the package has a validator, limit the address space and count only processor time.

use std::path::Path;
use std::time::Duration;

use super::build::Built;
use super::options::{Limits, Options, USUAL_TIME};
use super::output;
use super::process::{End, Launch};
use super::shape::{SourceFile, smallest_file};
use crate::model::{Answer, Block, Budget, Input, Kind, References, Separator, Syntax};
use crate::problem::Problem;
use crate::support::text::is_name;
use crate::support::{Error, Result};

/// Where BAPCtools builds otherwise than problemtools.
const BAPCTOOLS_FLAGS: [(&str, &str); 2] =
    [("--edition=2021", "--edition=2018"), ("-std=gnu17", "-std=gnu11")];

/// The languages that both verifiers know besides those that whowins reads, each with its extension.
/// Names count too, since `.pl` is Prolog to them.
const KNOWN_ROWS: [(&str, &str); 14] = [
    ("C#", "cs"),
    ("Cobol", "cob"),
    ("Common Lisp", "lisp"),
    ("F#", "fs"),
    ("Go", "go"),
    ("Haskell", "hs"),
    ("Kotlin", "kt"),
    ("Objective C", "m"),
    ("OCaml", "ml"),
    ("Pascal", "pas"),
    ("PHP", "php"),
    ("Prolog", "pl"),
    ("Ruby", "rb"),
    ("Scala", "scala"),
];
/// The extensions of the languages whose address space the verifiers do not limit.
const UNLIMITED: [&str; 4] = ["java", "kt", "lisp", "scala"];

/// Whether the verifiers' own comparison of tokens would judge otherwise than the game file says.
pub(crate) fn needs_a_validator(problem: &Problem, references: &References) -> bool {
    references.has_several_answers() || problem.verdicts.separator == Some(Separator::LineEnd)
}

pub(crate) struct Submitted {
    pub syntax: Option<Syntax>,
    /// The name that its file must have, if any will not do.
    pub stem: Option<String>,
    pub extension: &'static str,
    built: Built,
    memory_bytes: u64,
}

impl Submitted {
    pub fn build(
        problem: &Problem,
        path: &Path,
        text: &str,
        is_for_bapctools: bool,
        options: &Options,
        budget: &Budget,
    ) -> Result<Self> {
        let file = SourceFile::new(path, text)?;
        let (language, memory_bytes) = (file.language, options.memory_limit_bytes());
        let extension = extension(&file)?;
        let flag = |&usual: &&str| match BAPCTOOLS_FLAGS.iter().find(|it| it.0 == usual) {
            Some(&(_, own)) if is_for_bapctools => own.to_owned(),
            _ => usual.to_owned(),
        };
        let flags: Vec<String> = language.verifier_flags.iter().map(flag).collect();
        let limits = options.limits(problem, language.time);
        let mut job = file.job(&flags, &limits, budget);
        job.is_for_verifier = true;
        let mut built = language.build(&job)?;
        // The verifiers leave the stack unlimited. Mono and Ruby would set aside all of a finite one.
        let stack_bytes = if language.row().is_some() { u64::MAX } else { memory_bytes };
        built.plain = Launch {
            is_bare: true,
            stack_bytes: Some(stack_bytes),
            address_bytes: (!UNLIMITED.contains(&extension)).then_some(memory_bytes),
            ..built.plain
        };
        let stem = match extension {
            "kt" => Some(kotlin_stem(&file)?),
            _ => built.alias.strip_suffix(".java").map(str::to_owned),
        };
        Ok(Self { syntax: language.syntax, stem, extension, built, memory_bytes })
    }

    /// Whether its runtime sets aside more address space than the verifier allows, as Go's does.
    pub fn lacks_room_to_start(&self, problem: &Problem, budget: &Budget) -> bool {
        let limits = Limits { time: USUAL_TIME, memory_bytes: u64::MAX, output_bytes: 1 << 20 };
        let starts = |address_bytes| {
            let launch = Launch { address_bytes, ..self.built.plain.clone() };
            let run = launch.run(&smallest_file(problem, budget), &limits, budget);
            run.is_ok_and(|run| run.has_read || run.end.is_success())
        };
        self.syntax.is_none() && !starts(self.built.plain.address_bytes) && starts(None)
    }

    /// How it fails on one file, if it does, and the processor time that it took.
    pub fn run(
        &self,
        (problem, references): (&Problem, &References),
        cases: &[(Input, Answer)],
        time: Duration,
        output_bytes: u64,
        budget: &Budget,
    ) -> Result<(Option<Kind>, Duration)> {
        let memory_bytes = self.memory_bytes + self.built.overhead_bytes;
        let limits = Limits { time, memory_bytes, output_bytes };
        let (inputs, answers): (Vec<Input>, Vec<Answer>) = cases.iter().cloned().unzip();
        let run = self
            .built
            .plain
            .run(&problem.layout.write(&inputs), &limits, budget)
            .map_err(Error::new)?;
        let fault = match run.end {
            end if end.is_success() && needs_a_validator(problem, references) => {
                let mut got = output::verdicts(&run.output, inputs.len(), problem)
                    .unwrap_or_else(|| vec![Answer::WrongFormat; inputs.len()]);
                references.reconcile(Block::List(&inputs), &answers, &mut got, budget);
                if got.contains(&Answer::Unanswered) {
                    return Err(Error::new("`accepts` could not judge all its answers in time"));
                }
                (got != answers).then_some(Kind::WrongVerdict)
            }
            end if end.is_success() => {
                let is_right = problem.verdicts.has_the_tokens_of(&run.output, &answers);
                (!is_right).then_some(Kind::WrongVerdict)
            }
            End::Exited(_) | End::Memory => Some(Kind::Crash),
            End::Timeout => Some(Kind::Timeout),
            End::OutputLimit => Some(Kind::OutputLimit),
            End::Interrupted => return Err(Error::new("it was interrupted")),
        };
        Ok((fault, run.processor))
    }
}

/// The one by which the verifiers know the file's language.
fn extension(file: &SourceFile) -> Result<&'static str> {
    let Some(row) = file.language.row() else { return Ok(file.language.extensions[0]) };
    let is_meant = |(name, extension): &(&str, &str)| {
        name.eq_ignore_ascii_case(&row.name) && file.language.extensions.contains(extension)
    };
    let known = KNOWN_ROWS.into_iter().find(is_meant).map(|(_, extension)| extension);
    known.ok_or_else(|| Error::new(format!("it does not know {}", row.name)))
}

/// The verifiers start the class that Kotlin names after the file, so the stem must be a plain name.
fn kotlin_stem(file: &SourceFile) -> Result<String> {
    let moves_main = ["package ", "@file:JvmName", "@JvmStatic"];
    if file.text.lines().any(|line| moves_main.iter().any(|it| line.trim_start().starts_with(it))) {
        return Err(Error::new("its main must be at the top of the file, outside any package"));
    }
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    Ok(if is_name(&stem) { stem } else { "Main".to_owned() })
}
