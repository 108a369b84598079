//! The legal inputs: which they are, how many, in what order, and how to draw and shrink them.
//!
//! Everything here works on [`Part`]s, whose items are places in a range rather than what a judge
//! would read. Only [`Schema::input`] and [`Schema::parts`] turn one into the other, so another kind
//! of value, or of row, is added there and in [`Field`].

mod corner;
mod diagram;
mod field;
mod generator;
mod legal;
mod numbering;
mod overflow;
mod patterns;
mod quantity;
mod schema;
mod shrink;
mod strategy;

pub(crate) use field::{Arrangement, Field};
pub(crate) use generator::Generator;
pub(crate) use legal::Space;
pub(crate) use numbering::Numbering;
pub(crate) use quantity::{Extent, Quantity};
pub(crate) use schema::{Filter, MAX_ITEMS, Part, Schema};
