//! The legal inputs.

mod corner;
mod field;
mod numbering;
mod schema;

pub(crate) use corner::corners;
pub(crate) use field::{Arrangement, Extent, Field, Forest, Quantity};
pub(crate) use numbering::Numbering;
pub(crate) use schema::{Filter, MAX_ITEMS, Part, Schema};
