//! Turns names, files, git revisions, formulas and commands into candidates.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::programs::ProgramFlags;
use crate::catalog::{Game, Implementation};
use crate::judge::Candidate;
use crate::model::{Budget, Source, Syntax, Topic};
use crate::program;
use crate::source::Formula;
use crate::source::outline::Outline;
use crate::support::files::read_text;
use crate::support::text::decode;
use crate::task::checkout::{Checkout, OldFile, load_module};

pub(super) const CANDIDATE_HELP: &str =
    "A name from `whowins list`, a source file, or REV:path for a file as git has it";
const MAX_SOURCE_BYTES: usize = 1 << 20;

pub(super) struct Named {
    pub candidate: Candidate<'static>,
    /// The words that choose it on the command line.
    pub arguments: Vec<String>,
}

#[derive(clap::Args)]
pub(super) struct CandidateFlags {
    /// A C expression, or C statements, whose parameters are `long long`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    formula: Vec<String>,
    /// A shell command that reads the judge's input and prints its output
    #[arg(long, value_name = "CMD")]
    command: Vec<String>,
    #[command(flatten)]
    pub programs: ProgramFlags,
}

impl CandidateFlags {
    /// Whether there is a `--formula` or a `--command`.
    pub fn name_any(&self) -> bool {
        !self.formula.is_empty() || !self.command.is_empty()
    }

    /// The named candidates, then the formulas, then the commands.
    pub fn load(&self, game: &Game, named: &[String], budget: &Budget) -> Result<Vec<Named>> {
        let options = self.programs.options()?;
        let named = named.iter().map(|word| by_name(game, word, &options, budget));
        let formulas = self.formula.iter().map(|text| {
            // It may come straight from a file, with a byte order mark and CRLF.
            let text = &decode(text.as_bytes());
            let formula = Formula::read(&Source::bare("--formula", text), game)?;
            let candidate = Candidate::of_formula(formula, text, game.full_limits);
            Ok(Named { candidate, arguments: flag("--formula", text) })
        });
        let commands = self.command.iter().map(|command| {
            let program =
                program::command(game, &game.oracle.references, command, &options, budget)?;
            Ok(Named {
                candidate: Candidate::of_program(program),
                arguments: flag("--command", command),
            })
        });
        named.chain(formulas).chain(commands).collect()
    }

    /// The words that choose these candidates again.
    pub fn arguments(&self, candidates: &[&Named]) -> Vec<String> {
        let own = candidates.iter().flat_map(|candidate| candidate.arguments.iter().cloned());
        own.chain(self.programs.words()).collect()
    }
}

fn flag(name: &str, value: &str) -> Vec<String> {
    vec![name.to_owned(), value.to_owned()]
}

impl Named {
    /// In a checkout, it is the file on disk that counts.
    pub fn built_in(game: &Game, listed: &Implementation, budget: &Budget) -> Result<Self> {
        let on_disk =
            Checkout::here().map(|checkout| checkout.current(game, listed, budget)).transpose()?;
        let candidate = on_disk.unwrap_or_else(|| listed.candidate.clone());

        Ok(Self { arguments: vec![candidate.name().to_owned()], candidate })
    }
}

pub(super) fn by_name(
    game: &Game,
    word: &str,
    options: &program::Options,
    budget: &Budget,
) -> Result<Named> {
    let is_a_file = Path::new(word).exists();
    match (game.entry(word), word.split_once(':')) {
        (Ok(listed), _) => Named::built_in(game, listed, budget),
        (_, Some((revision, path))) if !is_a_file => {
            let old = OldFile::read(revision, path);
            let old = old.map_err(|error| anyhow!("{word}: no such file, and {error}"))?;
            let (folder, options) = old.beside_its_neighbours(options, budget)?;
            let mut named = of_file(game, word, Path::new(path), old.text, &options, budget)?;
            named.candidate.notes.extend(old.note.map(|it| Topic::Scope.note(it)));
            named.candidate.folder = folder.map(Into::into);
            Ok(named)
        }
        (Err(unknown), _) if !is_a_file && !word.contains(['/', '.']) => Err(unknown.into()),
        _ => {
            let text = read_text(Path::new(word), MAX_SOURCE_BYTES)?;
            of_file(game, word, Path::new(word), text, options, budget)
        }
    }
}

fn of_file(
    game: &Game,
    word: &str,
    path: &Path,
    text: String,
    options: &program::Options,
    budget: &Budget,
) -> Result<Named> {
    let candidate = match formula_syntax(path, &text) {
        Some(Syntax::Rust) => load_module(game, word, path, &text, options, budget)?,
        Some(syntax) => {
            let function = options.function.clone();
            let source = Source { syntax, origin: word.to_owned(), text: (&text).into(), function };
            Candidate::of_formula(Formula::read(&source, game)?, word, game.full_limits)
        }
        None => {
            let references = &game.oracle.references;
            Candidate::of_program(program::load(
                game, references, word, path, &text, options, budget,
            )?)
        }
    };
    let argument = if word.starts_with('-') { format!("./{word}") } else { word.to_owned() };
    Ok(Named { candidate, arguments: vec![argument] })
}

/// For a file that is no program by itself.
fn formula_syntax(path: &Path, text: &str) -> Option<Syntax> {
    let is_a_module = || {
        let outline = Outline::of(&text.into(), Syntax::Rust);
        let is_its_own = |rest: &str| {
            let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
            let items = ["enum", "struct", "mod", "trait", "type", "const", "static", "fn"];
            items.iter().any(|item| outline.has(&format!("{item} {name}")))
        };
        let imports_from_outside = |line: &str| {
            line.starts_with("use super::")
                || line.strip_prefix("use crate::").is_some_and(|rest| !is_its_own(rest))
        };
        text.lines().any(|line| line.starts_with("use whowins::"))
            || !outline.has("fn main") && text.lines().any(imports_from_outside)
    };
    match &*path.extension()?.to_string_lossy().to_lowercase() {
        "formula" | "txt" => Some(Syntax::Bare),
        "rs" if is_a_module() => Some(Syntax::Rust),
        _ => None,
    }
}
