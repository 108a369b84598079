//! The front ends. Each gives the one syntax tree, and refuses whatever it is not sure of.

mod c;
mod c_types;
mod cpp;
mod java;
mod literal;
mod preprocessor;
mod rewritten;
mod rust;
mod rust_items;
mod scopes;
mod walker;

use super::syntax::{Function, Reading, Refusal};
use crate::game::text::quote;
use crate::game::{Names, Source, Syntax};

/// How deep expressions and statements may nest, each operator of a chain counting as a level.
const MAX_DEPTH: usize = 200;

pub(super) fn function(source: &Source, names: &Names) -> Reading<Function> {
    let wanted = Wanted { function: source.function.as_deref(), names };
    let function = match source.syntax {
        Syntax::Bare => c::bare(&source.text, names),
        Syntax::C | Syntax::Cpp => c::read(&source.text, source.syntax, wanted),
        Syntax::Java => java::read(&source.text, wanted),
        Syntax::Rust => rust_items::read(&source.text, wanted),
    }?;
    // Compilers take several spellings of such a name for one variable.
    match function.variables.iter().find(|variable| !variable.name.is_ascii()) {
        Some(variable) => variable.span.outside("a name that is not ASCII"),
        None => Ok(function),
    }
}

/// The function to look for in a file.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    function: Option<&'a str>,
    names: &'a Names,
}

/// A function that a file defines.
struct Defined<T> {
    name: String,
    parameters: usize,
    definition: T,
}

impl Wanted<'_> {
    fn among<T>(self, mut defined: Vec<Defined<T>>) -> Reading<T> {
        let parameters = &self.names.parameters;
        let name = match self.function {
            Some(name) => name.to_owned(),
            None => self.only_candidate(&defined)?,
        };
        defined.retain(|function| function.name == name);
        let cause = match defined.pop() {
            None => format!("there is no function {}", quote(&name)),
            Some(_) if !defined.is_empty() => format!("{} is defined twice", quote(&name)),
            Some(function) if function.parameters != parameters.len() => {
                format!("{} must take the parameters ({})", quote(&name), parameters.join(", "))
            }
            Some(function) => return Ok(function.definition),
        };
        Err(Refusal::of_all(cause))
    }

    fn only_candidate<T>(self, defined: &[Defined<T>]) -> Reading<String> {
        let parameters = &self.names.parameters;
        let fits = |function: &&Defined<T>| {
            function.parameters == parameters.len() && function.name != "main"
        };
        match defined.iter().filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(only.name.clone()),
            [] => Err(Refusal::of_all(format!(
                "no function takes the parameters ({})",
                parameters.join(", ")
            ))),
            ref several => {
                let names: Vec<String> = several.iter().map(|one| quote(&one.name)).collect();
                let names = names.join(", ");
                Err(Refusal::of_all(format!("several functions could be the formula: {names}")))
            }
        }
    }
}
