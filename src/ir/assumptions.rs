//! What a builder knows of its nodes' values. `facts.rs` draws on it.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{Compare, Id, LinearForm};

#[derive(Default)]
pub(super) struct Facts {
    /// Of the nodes that are more than a term of their own.
    pub forms: FxHashMap<Id, LinearForm>,
    /// Of the terms that keep to less than their type allows.
    pub ranges: FxHashMap<Id, [i128; 2]>,
    /// Of the items of each list.
    pub items: FxHashMap<usize, [i128; 2]>,
    /// None of these is negative.
    pub assumed: Vec<LinearForm>,
    pub tests: Vec<SignTest>,
    /// How many assumptions and forms have been looked at, since that was last asked.
    pub work: Cell<usize>,
}

/// A comparison with 0 that was asked for, whether or not the facts decided it.
#[derive(Clone)]
pub(crate) struct SignTest {
    pub difference: LinearForm,
    pub order: Compare,
}

impl Facts {
    pub fn truncate(&mut self, size: usize) {
        self.work.update(|work| work + self.forms.len());
        self.forms.retain(|id, _| id.index() < size);
        self.ranges.retain(|id, _| id.index() < size);
    }
}
