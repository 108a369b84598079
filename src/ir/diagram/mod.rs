//! Sets of inputs as binary decision diagrams over their bits, and arithmetic on all inputs at once.

mod formula;
mod members;
mod products;
mod residues;
mod set;
mod word;

pub(crate) use set::{BITS, DiagramError, DiagramResult, Diagrams, SLOTS, Set};
pub(crate) use word::Word;
