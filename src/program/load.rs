//! Makes a solver of a source file or a shell command.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::languages::Language;
use super::options::{Limits, Options};
use super::output::Printer;
use super::runner::{Runner, Wording};
use super::shape::{SourceFile, smallest_file};
use super::sharing::SharedRuns;
use super::solver::{Label, Program};
use super::tracer::Tracer;
use super::trial::Trials;
use super::{calls, long_width};
use crate::model::{Budget, References, Source, Syntax, Topic};
use crate::problem::Problem;
use crate::source::outline::Signature;
use crate::support::files::digest;
use crate::support::text::quote;
use crate::support::{Error, Result};

/// Whether the extension is that of a language that can be built. While the user's file of languages
/// is at fault any may be, and [`load`] names the fault.
pub(crate) fn is_source_file(path: &Path) -> bool {
    !matches!(Language::of(path), Ok(None))
}

/// What judges allow a program in the language of this file.
pub(crate) fn usual_time(path: &Path) -> Duration {
    Language::of(path).ok().flatten().map_or(super::options::USUAL_TIME, |language| language.time)
}

/// Builds `text`, which is or was the file at `path`. The references tell it which of its files have
/// failed, and so are worth narrowing down.
pub(crate) fn load(
    problem: &Problem,
    references: &References,
    name: &str,
    path: &Path,
    text: &str,
    options: &Options,
    budget: &Budget,
) -> Result<Arc<Program>> {
    let program = SourceFile::new(path, text)
        .and_then(|file| build(problem, references, name, &file, options, budget));
    Ok(Arc::new(program.map_err(|error| error.in_file(path.display()))?))
}

fn build(
    problem: &Problem,
    references: &References,
    name: &str,
    file: &SourceFile,
    options: &Options,
    budget: &Budget,
) -> Result<Program> {
    let language = file.language;
    let (mut built, function) = file.build(problem, options, budget)?;
    if options.plain {
        built.warm = None;
    }
    if options.build_flags.is_none() && !language.flags.is_empty() {
        built.note += "; --build-flags changes that";
    }
    let mut label = label(problem, name);
    label.text = Some(file.text.to_string());
    label.function = function.map(|it| it.name.clone());
    if let Some((function, arguments)) = function.zip(built.arguments.as_ref()) {
        let call = calls::show(&function.name, arguments, problem);
        label.notes.push(
            Topic::Method.note(format!("called `{call}` for each case; no main was checked")),
        );
    }
    let is_provable = !built.is_altered && problem.may_be_proved();
    // Flags such as -D and -fwrapv change what the text means, and a prover sees only the text.
    let harmful = options.build_flags.iter().flatten().find(|flag| !language.is_harmless(flag));
    match (built.syntax.or(language.syntax), harmful) {
        _ if !is_provable => {}
        (None, _) => {
            label.notes.push(Topic::NoProof.note("no proof: its language is run, and not read"))
        }
        (_, Some(flag)) => {
            label.notes.push(
                Topic::NoProof.note(format!("no proof: {} may change its meaning", quote(flag))),
            );
        }
        (Some(syntax), None) => {
            let (origin, text) =
                (file.path.display().to_string(), file.text.with_facts(built.facts.clone()));
            let function = Some(function.map_or(Source::WHOLE_PROGRAM, |it| &it.name).to_owned());
            label.source = Some(Source { syntax, origin, text, function });
        }
    }
    if matches!(language.syntax, Some(Syntax::C | Syntax::Cpp)) {
        let note = long_width::note(&file.outline, label.source.as_ref(), problem, budget);
        label.notes.extend(note.map(|it| Topic::Risk.note(it)));
    }
    // A build that could be kept depends on nothing that its folder's name does not show.
    let shaping = Options { home: None, ..options.clone() };
    label.fingerprint = built.entries[0]
        .is_keyed()
        .then(|| digest([&*file.text, &format!("{:?} {shaping:?}", built.plain)]));
    // Without a fingerprint, it takes code from files whose text is not at hand.
    let may_share = function.is_some()
        && problem.layout.batch() == 1
        && !options.plain
        && label.fingerprint.is_some()
        && language.syntax.is_some_and(|it| file.outline.is_stateless(&file.text, it));
    let wording = Wording {
        origin: file.name().to_owned(),
        files_opened: file.files_opened(),
        given: options.clone(),
    };
    let limits = options.limits(problem, language.time);
    let printer = match function {
        None => Printer::Program,
        Some(function) if function.returns_a_truth(&problem.verdicts) => Printer::TruthDriver,
        Some(_) => Printer::Driver,
    };
    let runner = Runner::new(problem, built, limits, printer, wording);
    let tracer = language.can_be_traced.then(|| tracer(problem, file, options, function.cloned()));
    Ok(Program::new(label, Trials::new(runner, references), SharedRuns::new(may_share), tracer))
}

fn tracer(
    problem: &Problem,
    file: &SourceFile,
    options: &Options,
    function: Option<Signature>,
) -> Tracer {
    let (problem, options) = (problem.clone(), options.clone());
    let (path, text) = (file.path.to_owned(), file.text.to_string());
    Tracer::new(Box::new(move |budget| {
        SourceFile::new(&path, &text)?.build_traced(&problem, &options, function.as_ref(), budget)
    }))
}

fn label(problem: &Problem, name: &str) -> Label {
    Label {
        name: name.to_owned(),
        reach: problem.full_limits,
        judge_limits: problem.judge_limits,
        function: None,
        source: None,
        text: None,
        fingerprint: None,
        notes: Vec::new(),
    }
}

/// What a C program of our own prints, within the time that is left.
pub(crate) fn output_of_c(text: &str, budget: &Budget) -> Result<String> {
    const LIMITS: Limits =
        Limits { time: Duration::from_secs(60), memory_bytes: 1 << 30, output_bytes: 1 << 29 };
    let file = SourceFile::new(Path::new("table.c"), text)?;
    let flags = Vec::from_iter(file.language.flags.iter().map(|&flag| flag.to_owned()));
    let built = file.language.build(&file.job(&flags, &LIMITS, budget))?;
    let limits = Limits { time: budget.time_left().min(LIMITS.time), ..LIMITS };
    let run = built.plain.run("", &limits, budget).map_err(Error::new)?;
    if run.end.is_success() { Ok(run.output) } else { Err(Error::new("that takes too long")) }
}

/// A shell command that reads the judge's input and prints its output.
pub(crate) fn command(
    problem: &Problem,
    references: &References,
    command: &str,
    options: &Options,
    budget: &Budget,
) -> Result<Arc<Program>> {
    use super::build::Built;
    use super::options::USUAL_TIME;
    use super::process::{End, Launch};
    use crate::support::text::excerpt;

    /// Long enough for a shell to say that it cannot find a command.
    const PROBE_TIME: Duration = Duration::from_millis(200);

    if command.trim().is_empty() {
        return Err(Error::new("--command is empty"));
    }
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::new(format!("cannot run {}: {cause}", quote(command)))
    };
    let folder = Some(std::env::current_dir().map_err(|error| refuse(&error))?);
    let plain = Launch { folder, ..Launch::new("sh").args(["-c", command]) };
    let (input, limits) = (smallest_file(problem, budget), options.limits(problem, USUAL_TIME));
    let probe = plain.run(&input, &Limits { time: PROBE_TIME, ..limits }, budget);
    let probe = probe.map_err(|error| refuse(&error))?;
    // These are a shell's own statuses for "not executable" and "not found".
    if matches!(probe.end, End::Exited(status) if matches!(status.code(), Some(126 | 127))) {
        return Err(refuse(&excerpt(probe.stderr.trim(), 200)));
    }
    let note = "run by `sh`, in a fresh process for each input file".to_owned();
    let wording = Wording { given: options.clone(), ..Wording::default() };
    let runner = Runner::new(
        problem,
        Built { plain, note, ..Built::default() },
        limits,
        Printer::Program,
        wording,
    );
    let trials = Trials::new(runner, references);
    Ok(Arc::new(Program::new(label(problem, command), trials, SharedRuns::new(false), None)))
}
