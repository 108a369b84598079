//! Reads a formula from the text that really runs.

// Without the front ends, nothing makes a syntax tree.
#![cfg_attr(not(feature = "parsers"), allow(dead_code))]

mod expression;
mod in_c;
mod lower;
mod mutants;
#[cfg(feature = "parsers")]
mod parse;
#[cfg(test)]
pub(crate) mod random;
mod smt;
mod syntax;
#[cfg(all(test, feature = "parsers"))]
mod tests;
pub(crate) mod tree;

use std::sync::Arc;

pub(crate) use expression::{Expression, Undefined};
pub(crate) use mutants::Mutant;
use syntax::{Function, Reading, Refusal};
use tree::Tree;

use crate::game::{Domain, Names, Regions, Result, Solver, Source};

const MAX_SOURCE_BYTES: usize = 64 << 10;

/// A function from a game's parameters to its verdict, without loops.
#[derive(Debug, Clone)]
pub(crate) struct Formula {
    source: Source,
    names: Names,
    function: Function,
    tree: Tree,
}

impl Formula {
    /// An error names the first construct that is outside the subset, with its line.
    pub fn read(source: &Source, names: &Names) -> Result<Self> {
        let read = || {
            let function = parsed(source, names)?;
            let tree = lower::lower(&function, source, names)?;
            Ok(Self { source: source.clone(), names: names.clone(), function, tree })
        };
        read().map_err(|refusal: Refusal| refusal.located_in(source))
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn solver(&self, name: &str, reach: Domain) -> Arc<dyn Solver> {
        self.tree.solver(name, reach, self.source.clone())
    }

    /// How many operands, operations and statements its text has.
    pub fn parts(&self) -> usize {
        self.function.constants.iter().chain([&self.function.body]).map(syntax::Node::size).sum()
    }

    /// Every off-by-one that is still a formula, in the order of the text.
    pub fn mutants(&self) -> Vec<Mutant> {
        mutants::of(self)
    }

    /// A C function `int verdict(const unsigned long long *input)` that does what the formula
    /// does: 0 if the first player wins, 1 if the second does, and 2 for anything else.
    pub fn in_c(&self) -> String {
        in_c::function(&self.tree)
    }

    /// The claim that it is right on the whole domain, in SMT-LIB: `unsat` confirms it.
    pub fn smt(&self, names: &Names, regions: &Regions, domain: &Domain) -> Result<String> {
        smt::claim(&self.tree, names, regions, domain)
            .map_err(|error| error.in_file(&self.source.origin))
    }
}

fn parsed(source: &Source, names: &Names) -> Reading<Function> {
    if source.text.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 10;
        return Err(Refusal::of_all(format!("longer than a formula's limit of {limit} KiB")));
    }
    #[cfg(feature = "parsers")]
    return parse::function(source, names);
    #[cfg(not(feature = "parsers"))]
    Err(Refusal::of_all(format!(
        "reading a formula for {} needs the `parsers` feature",
        names.name
    )))
}
