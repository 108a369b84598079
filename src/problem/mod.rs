//! A problem's statement: its names, its legal inputs and how a judge writes them.

mod case_reader;
pub(crate) mod case_words;
pub(crate) mod judge_io;
mod space;
mod statement;

pub(crate) use case_reader::Line;
pub(crate) use space::{
    Arrangement, Corner, Direction, Extent, Field, Generator, GraphKind, MAX_ITEMS, NumberPlace,
    Numbering, Part, Quantity, Schema, SizeClass, Space,
};
pub(crate) use statement::{Origin, Problem, SampleAnswer};
