//! The front ends. Each gives the one syntax tree, and refuses whatever it is not sure of.

mod expressions;
pub(super) mod literal;
pub(super) mod nodes;
pub(super) mod rewritten;
pub(super) mod scopes;
mod statements;
pub(super) mod walker;
pub(super) mod wanted;

use super::languages::{c, java, javascript, python, rust};
use super::syntax::{Module, Reading, Refusal};
use crate::ir::Span;
use crate::model::{Names, Source, Syntax};
use wanted::Wanted;

const MAX_SOURCE_BYTES: usize = 64 << 10;

/// It needs a deep stack.
pub(super) fn module(source: &Source, names: &Names) -> Reading<Module> {
    if source.text.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 10;
        return Err(Refusal::of_all(format!("longer than a formula's limit of {limit} KiB")));
    }
    let (text, wanted) = (&source.text, Wanted { function: source.function.as_deref(), names });
    let module = match source.syntax {
        Syntax::Bare => bare(text, Wanted { function: None, names }),
        Syntax::C | Syntax::Cpp => c::read(text, source.syntax, wanted),
        Syntax::Java => java::read(text, wanted),
        Syntax::Rust => rust::read(text, wanted),
        Syntax::Python => python::read(text, wanted),
        Syntax::JavaScript if source.origin.ends_with(".mjs") => {
            Err(Refusal::of_all("a module is only run"))
        }
        Syntax::JavaScript => javascript::read(text, wanted),
    }?;
    // Compilers take several spellings of such a name for one variable.
    match module.variables.iter().find(|variable| !variable.name.is_ascii()) {
        Some(variable) => variable.span.outside("a name that is not ASCII"),
        None => Ok(module),
    }
}

fn bare(text: &str, wanted: Wanted) -> Reading<Module> {
    let slip = refuse_floor_division(text, wanted).err();
    match c::bare(text, wanted) {
        Ok(module) => Ok(Module { slip, ..module }),
        Err(refusal) => Err(slip.unwrap_or(refusal)),
    }
}

/// Whoever knows Python may write `n // 2`, of which C keeps only the `n`.
fn refuse_floor_division(text: &str, wanted: Wanted) -> Reading<()> {
    let Some((code, comment)) = text.split_once("//") else { return Ok(()) };
    let comment = comment.trim_start();
    let is_a_parameter = wanted.names.parameters.iter().any(|name| comment.starts_with(name));
    // As in `// First`, which would read as a verdict.
    let is_prose = comment.starts_with(char::is_uppercase) && !is_a_parameter;
    if is_prose || c::bare(&text.replace("//", "/ "), wanted).is_err() {
        return Ok(());
    }
    let span = Span { start: code.len(), end: text.len() };
    span.refuse("`//` starts a comment; `/` divides whole numbers and drops the rest")
}
