//! Evaluates a formula on many cases at once, one operation at a time, in 64-bit lanes.
//!
//! Bounds choose how an operation is carried out, never its result. An operation is passed over only
//! when its operands are, lane for lane, those of the run before, or when it is a rounded root and they
//! all lie between two that have the same one.

mod arithmetic;
mod fuse;
mod isa;
mod kernels;
mod plan;
mod run;
mod spans;

pub(crate) use isa::Isa;
pub(crate) use run::Lanes;
pub(crate) use spans::Spans;
