//! Without the `parsers` feature no text can be read, so these types have no values.

use std::sync::Arc;

use crate::ir::Ssa;
use crate::model::{Answer, Diagnostic, Domain, Game, Input, Names, Solver, Source};
use crate::support::{Error, Result};

pub(crate) enum Formula {}

#[derive(Debug, Clone)]
pub(crate) enum Expression {}

pub(crate) type Undefined = std::convert::Infallible;

fn needs_parsers() -> Error {
    Error::new("reading a formula needs the `parsers` feature")
}

impl Formula {
    pub fn read(source: &Source, _: &Names) -> Result<Self> {
        Err(needs_parsers().in_file(&source.origin))
    }

    pub fn of(_: &dyn Solver, _: &Game) -> Result<Self> {
        Err(needs_parsers())
    }

    pub fn ssa(&self) -> &Ssa {
        match *self {}
    }

    pub fn source(&self) -> &Source {
        match *self {}
    }

    pub fn is_whole_program(&self) -> bool {
        match *self {}
    }

    pub fn diagnose(&self, _: &[u64]) -> Diagnostic {
        match *self {}
    }

    pub fn interpret(&self, _: &[Input]) -> Vec<Answer> {
        match *self {}
    }

    pub fn solver(&self, _: &str, _: Domain) -> Arc<dyn Solver> {
        match *self {}
    }
}

impl Expression {
    pub fn read(_: &str, _: &[impl AsRef<str>]) -> Result<Self> {
        Err(needs_parsers())
    }

    pub fn read_despite_a_slip(_: &str, _: &[impl AsRef<str>]) -> Result<(Self, Option<Error>)> {
        Err(needs_parsers())
    }

    pub fn evaluate(&self, _: &[i64]) -> Result<i64, Undefined> {
        match *self {}
    }

    pub fn bounds(&self, _: &[[i64; 2]]) -> [i64; 2] {
        match *self {}
    }

    pub fn mentions(&self, _: usize) -> bool {
        match *self {}
    }

    pub fn line(&self, _: [&[i64]; 2]) -> Option<[i64; 2]> {
        match *self {}
    }
}
