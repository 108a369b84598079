//! The words that every layer above speaks: inputs, answers, solvers and budgets.

mod acceptor;
mod answer;
mod bias;
mod biases;
mod budget;
mod cell;
mod compiler_facts;
mod domain;
mod function;
mod input;
mod known_answers;
mod layout;
mod names;
mod packed;

pub(crate) mod play;
mod point;
mod references;
mod regions;
mod shorten;
mod solution;
mod solver;
mod source_text;
mod text_answer;
mod vocabulary;

pub(crate) use acceptor::{Acceptor, Ruling};
pub use answer::Player;
pub(crate) use answer::{Answer, Diagnostic, Kind};
pub(crate) use bias::Bias;
pub(crate) use biases::Biases;
pub(crate) use budget::Budget;
pub(crate) use cell::Cell;
pub(crate) use compiler_facts::{CallArgument, CompilerFacts, HeaderMacro};
pub(crate) use domain::Domain;
pub(crate) use function::{Reply, RustFunction};
pub(crate) use input::{Input, List};
pub(crate) use known_answers::KnownAnswers;
pub(crate) use layout::{Framing, Layout, LayoutLine, MAX_CASES};
pub(crate) use names::{Names, ValueShape};
pub(crate) use packed::Packed;

pub(crate) use point::{MAX_PARAMETERS, Point};
pub(crate) use references::References;
pub(crate) use regions::{Landmarks, Recurrence, Regions, Shape, Stretch};
pub(crate) use shorten::shorten;
pub(crate) use solution::Solution;
pub(crate) use solver::{Block, Solver, Source, Syntax};
pub(crate) use source_text::SourceText;
pub(crate) use text_answer::{TextAnswer, Texts};
pub(crate) use vocabulary::{Separator, ValueKind, Vocabulary};
