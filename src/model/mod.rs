//! The words that every layer above speaks: games, inputs, answers and solvers.

mod answer;
mod budget;
mod case_reader;
pub(crate) mod case_words;
mod cell;
mod corner;
mod domain;
mod field;
mod function;
mod game;
mod input;
pub(crate) mod judge_io;
mod layout;
mod names;
mod numbering;
mod packed;

pub(crate) mod play;
mod point;
mod references;
mod regions;
mod schema;
mod shorten;
mod solution;
mod solver;
mod text_answer;
mod vocabulary;

pub use answer::Player;
pub(crate) use answer::{Answer, Diagnostic, Kind};
pub(crate) use budget::Budget;
pub(crate) use case_reader::Line;
pub(crate) use cell::Cell;
pub(crate) use corner::corners;
pub(crate) use domain::Domain;
pub(crate) use field::{Arrangement, Extent, Field, Forest, Quantity};
pub(crate) use function::{Reply, RustFunction};
pub use game::Game;
pub(crate) use game::{Implementation, Landmarks, Origin, OwnFile, Recurrence};
pub(crate) use input::{Input, List};
pub(crate) use layout::{Framing, Layout, LayoutLine, MAX_CASES};
pub(crate) use names::{Names, ValueShape};
pub(crate) use numbering::Numbering;
pub(crate) use packed::Packed;

pub(crate) use point::{MAX_PARAMETERS, Point};
pub(crate) use references::References;
pub(crate) use regions::{Regions, Shape, Stretch};
pub(crate) use schema::{MAX_ITEMS, Part, Schema};
pub(crate) use shorten::shorten;
pub(crate) use solution::Solution;
pub(crate) use solver::{Block, Solver, Source, Syntax};
pub(crate) use text_answer::TextAnswer;
pub(crate) use vocabulary::{ValueKind, Vocabulary};
