//! A folder for each language, with all that is particular to it.

pub(super) mod c;
pub(super) mod java;
pub(super) mod javascript;
pub(super) mod python;
pub(super) mod rust;
