//! Solves rules that are written in Python.

mod acceptor;
mod hangs;
mod play;
mod response;
mod script;
mod solver;

pub(crate) use acceptor::Accepts;
pub(crate) use play::PlayLengths;
pub(crate) use script::{Play, RulesFile};
pub(crate) use solver::Scripted;
