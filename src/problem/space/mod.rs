//! The legal inputs: which they are, how many, in what order, and how to draw and shrink them.
//!
//! Everything here works on [`Part`]s, which are not what a judge would read: a letter is its place,
//! a signed number has its bias, and any graph is pairs of labels. Only [`Schema::input`] and [`Schema::parts`] turn one into the other, so another kind
//! of value, or of row, is added there and in [`Field`].

mod corner;
mod diagram;
mod drawing;
mod field;
mod forest;
mod generator;
mod graph_changes;
mod graph_shapes;
mod graphs;
mod legal;
mod numbering;
mod overflow;
mod patterns;
mod places;
mod pruning;
mod quantity;
mod schema;
mod shrink;
mod signs;
mod size_class;
mod strategy;
mod trees;
mod vary;

pub(crate) use corner::Corner;
pub(crate) use field::{Arrangement, Field};
pub(crate) use generator::Generator;
pub(crate) use graphs::{Direction, GraphKind};
pub(crate) use legal::Space;
pub(crate) use numbering::Numbering;
pub(crate) use places::NumberPlace;
pub(crate) use quantity::{Extent, Quantity};
pub(crate) use schema::{Filter, MAX_ITEMS, Part, Schema};
pub(crate) use size_class::SizeClass;
