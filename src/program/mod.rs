//! Builds and runs outside programs.

mod audit;
mod build;
mod cache;
mod fault;
mod languages;
mod narrow;
mod options;
mod outline;
mod output;
mod process;
mod runner;
mod shape;
mod solver;
mod trial;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::game::files::digest;
use crate::game::text::{excerpt, quote};
use crate::game::{Error, Game, Layout, Result, Solver, Source};
use build::{Built, Job};
use languages::Language;
pub(crate) use options::{Limits, Options};
use outline::Outline;
use process::{End, Launch};
use runner::Runner;
use solver::{Label, Program};
use trial::Trials;

/// Long enough for a shell to say that it cannot find a command.
const PROBE_TIME: Duration = Duration::from_millis(200);

/// Whether the extension is that of a language that can be built.
pub(crate) fn is_source_file(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// Whether the file runs as it is, with no driver.
pub(crate) fn is_whole(game: &Game, path: &Path, text: &str, options: &Options) -> bool {
    Language::of(path).is_some_and(|language| {
        let outline = Outline::of(text, language.dialect);
        let asked_for = options.function.as_deref();
        matches!(shape::function_to_drive(game, language, &outline, asked_for), Ok(None))
    })
}

/// Builds `text`, which is or was the file at `path`.
pub(crate) fn load(
    game: &Game,
    name: &str,
    path: &Path,
    text: &str,
    options: &Options,
) -> Result<Arc<dyn Solver>> {
    build(game, name, path, text, options).map_err(|error| error.in_file(path.display()))
}

fn build(
    game: &Game,
    name: &str,
    path: &Path,
    text: &str,
    options: &Options,
) -> Result<Arc<dyn Solver>> {
    let language = Language::of(path).ok_or_else(|| {
        Error::new("not a C, C++, Java, Python, JavaScript or Rust file; run it with --command")
    })?;
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let origin = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let outline = Outline::of(text, language.dialect);
    let function = shape::function_to_drive(game, language, &outline, options.function.as_deref())?;
    let usual_flags = || language.flags.iter().map(|&flag| flag.to_owned()).collect();
    let flags = options.build_flags.clone().unwrap_or_else(usual_flags);
    let job = Job {
        origin: &origin,
        text,
        outline: &outline,
        function,
        values: game.parameters.len(),
        counted: game.layout != Layout::Single,
        flags: &flags,
        limits: &options.limits,
    };
    let mut built = (language.build)(&job)?;
    built.warm = built.warm.filter(|_| !options.plain);
    // Flags such as -D and -fwrapv change what the text means, and a prover sees only the text.
    let provable = language.syntax.zip(function).filter(|_| options.build_flags.is_none());
    let label = Label {
        name: name.to_owned(),
        reach: game.full_limits,
        source: provable.map(|(syntax, function)| Source {
            syntax,
            origin: path.display().to_string(),
            text: text.to_owned(),
            function: Some(function.name.to_owned()),
        }),
        fingerprint: job
            .is_self_contained()
            .then(|| digest([text, &format!("{:?} {options:?}", built.plain)])),
        note: function.map(|it| format!("called `{}` for each case; no main was checked", it.name)),
        origin,
    };
    let runner = Runner::new(game, built, options.limits, function.is_some());
    Ok(Arc::new(Program::new(label, Trials::new(runner, &game.references))))
}

/// A shell command that reads the judge's input and prints its output.
pub(crate) fn command(game: &Game, command: &str, options: &Options) -> Result<Arc<dyn Solver>> {
    if command.trim().is_empty() {
        return Err(Error::new("--command is empty"));
    }
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::new(format!("cannot run {}: {cause}", quote(command)))
    };
    let here = std::env::current_dir().map_err(|error| refuse(&error))?;
    let plain = Launch::new("sh").args(["-c", command]).within(&here);
    let input = game.layout.write(&[game.judge_limits.low()]);
    let probe = plain.run(&input, &Limits { time: PROBE_TIME, ..options.limits });
    let probe = probe.map_err(|error| refuse(&error))?;
    // These are a shell's own statuses for "not executable" and "not found".
    if matches!(probe.end, End::Exited(status) if matches!(status.code(), Some(126 | 127))) {
        return Err(refuse(&excerpt(probe.stderr.trim(), 200)));
    }
    let built = Built {
        plain,
        warm: None,
        note: "run by `sh`, in a fresh process for each input file".to_owned(),
        overhead_bytes: 0,
        alias: String::new(),
        _entries: Vec::new(),
    };
    let (name, origin) = (command.to_owned(), String::new());
    let label = Label {
        name,
        origin,
        reach: game.full_limits,
        source: None,
        fingerprint: None,
        note: None,
    };
    let runner = Runner::new(game, built, options.limits, false);
    Ok(Arc::new(Program::new(label, Trials::new(runner, &game.references))))
}

/// Nothing here is left half updated by a panic, so a poisoned lock is as good as any.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
