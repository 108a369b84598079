//! Turns names, files, git revisions, formulas and commands into solvers.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::programs::ProgramFlags;
use crate::formula::Formula;
use crate::game::files::{read_stream, read_text};
use crate::game::text::{decode, quote};
use crate::game::{Game, Solver, Source, Syntax};
use crate::program;

pub(super) const CANDIDATE_HELP: &str =
    "A name from `whowins list`, a source file, or REV:path for a file as git has it";
const MAX_SOURCE_BYTES: usize = 1 << 20;

pub(super) struct Candidate {
    pub solver: Arc<dyn Solver>,
    /// The words that choose it on the command line.
    pub arguments: Vec<String>,
    pub text: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct CandidateFlags {
    /// A C expression, or C statements, whose parameters are `long long`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub formula: Vec<String>,
    /// A shell command that reads the judge's input and prints its output
    #[arg(long, value_name = "CMD")]
    pub command: Vec<String>,
    #[command(flatten)]
    pub programs: ProgramFlags,
}

impl CandidateFlags {
    /// The named candidates, then the formulas, then the commands.
    pub fn load(&self, game: &Game, named: &[String]) -> Result<Vec<Candidate>> {
        let options = self.programs.options()?;
        let named = named.iter().map(|word| by_name(game, word, &options));
        let formulas = self.formula.iter().map(|text| {
            // It may come straight from a file, with a byte order mark and CRLF.
            let text = &decode(text.as_bytes());
            let solver = Formula::read(&Source::bare("--formula", text), game)?
                .solver(text, game.full_limits);
            Ok(Candidate { solver, arguments: flag("--formula", text), text: Some(text.clone()) })
        });
        let commands = self.command.iter().map(|command| {
            let solver = program::command(game, command, &options)?;
            Ok(Candidate { solver, arguments: flag("--command", command), text: None })
        });
        named.chain(formulas).chain(commands).collect()
    }

    /// The words that choose these candidates again.
    pub fn arguments(&self, candidates: &[&Candidate]) -> Vec<String> {
        let own = candidates.iter().flat_map(|candidate| candidate.arguments.iter().cloned());
        own.chain(self.programs.words()).collect()
    }
}

fn flag(name: &str, value: &str) -> Vec<String> {
    vec![name.to_owned(), value.to_owned()]
}

impl Candidate {
    pub fn built_in(solver: Arc<dyn Solver>) -> Self {
        let text = solver.source().map(|source| source.text.clone());
        Self { arguments: vec![solver.name().to_owned()], text, solver }
    }
}

fn by_name(game: &Game, word: &str, options: &program::Options) -> Result<Candidate> {
    let is_a_file = Path::new(word).exists();
    let (path, text) = match (game.solver(word), word.split_once(':')) {
        (Ok(solver), _) => return Ok(Candidate::built_in(solver)),
        (_, Some((revision, path))) if !is_a_file => (Path::new(path), from_git(revision, path)?),
        (Err(unknown), _) if !is_a_file && !word.contains(['/', '.']) => return Err(unknown.into()),
        _ => (Path::new(word), read_text(Path::new(word), MAX_SOURCE_BYTES)?),
    };
    let solver = match formula_syntax(path, &text) {
        Some(syntax) => {
            let function = options.function.clone();
            let source = Source { syntax, origin: word.to_owned(), text: text.clone(), function };
            Formula::read(&source, game)?.solver(word, game.full_limits)
        }
        None if program::is_source_file(path) => program::load(game, word, path, &text, options)?,
        None => bail!(
            "{word}: not a C, C++, Java, Python, JavaScript, Rust or .formula file; \
             to run anything else, use --command"
        ),
    };
    let argument = if word.starts_with('-') { format!("./{word}") } else { word.to_owned() };
    Ok(Candidate { solver, arguments: vec![argument], text: Some(text) })
}

/// For a file that cannot be built alone, and so can only be read.
fn formula_syntax(path: &Path, text: &str) -> Option<Syntax> {
    let is_a_module = text.lines().any(|line| {
        ["use super::", "use crate::", "use whowins::"]
            .iter()
            .any(|import| line.starts_with(import))
    });
    match &*path.extension()?.to_string_lossy().to_lowercase() {
        "formula" | "txt" => Some(Syntax::Bare),
        "rs" if is_a_module => Some(Syntax::Rust),
        _ => None,
    }
}

/// The path may be from the current folder or, as git itself reads it, from the repository's root.
fn from_git(revision: &str, path: &str) -> Result<String> {
    let mut complaint = String::new();
    for object in [format!("{revision}:{path}"), format!("{revision}:./{path}")] {
        let mut git = Command::new("git");
        git.args(["cat-file", "blob", "--end-of-options", &object]).stdin(Stdio::null());
        let output = git.output().with_context(|| format!("{} needs git", quote(&object)))?;
        if output.status.success() {
            return Ok(read_stream(&*output.stdout, MAX_SOURCE_BYTES)
                .map_err(|error| error.in_file(object))?);
        }
        if complaint.is_empty() {
            complaint = String::from_utf8_lossy(&output.stderr).trim().to_owned();
        }
    }
    bail!("{revision}:{path}: no such file, and git says: {complaint}")
}
