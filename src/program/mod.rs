//! Builds and runs outside programs.

mod audit;
mod build;
mod cache;
mod calls;
mod collisions;
mod costs;
mod failures;
mod fault;
mod languages;
mod load;
mod long_width;
mod options;
mod output;
mod passed;
mod process;
mod runner;
mod service;
mod shape;
mod sharing;
mod solver;
mod stress;
mod tokens;
mod tracer;
mod trial;
mod verifier;

pub(crate) use languages::read_languages;
pub(crate) use load::{is_source_file, load, output_of_c, usual_time};
pub(crate) use options::{Options, USUAL_TIME};
pub(crate) use service::{Service, ServiceDeath, ServiceReply};
pub(crate) use solver::Program;
pub(crate) use tracer::{CodeSite, Trace, Visit};
pub(crate) use {load::command, verifier::Submitted, verifier::needs_a_validator};
