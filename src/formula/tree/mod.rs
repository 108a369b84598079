//! A formula as typed operations, with nothing of its language left in it.
//!
//! Every node is evaluated, in order, and names only earlier nodes. Branches are selects. A node's
//! fault counts only where its guard holds, and the first fault that counts is the answer.

pub(crate) mod bounds;
mod build;
pub(crate) mod exact;
pub(crate) mod lanes;
mod ops;
pub(crate) mod random;
mod solver;
mod stand_in;
#[cfg(test)]
mod tests;
mod types;

pub(crate) use build::Builder;
pub(crate) use exact::Scratch;
pub(crate) use ops::{Binary, Compare, Fault, Op, Overflow, Unary};
pub(crate) use stand_in::StandIn;
pub(crate) use types::{Type, Value};

/// A node's place in its tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where an expression stands in its source.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Site {
    /// Counts from 1.
    pub line: usize,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub op: Op,
    pub ty: Type,
    /// The condition on which the source reaches this operation, if the operation can fault.
    pub guard: Option<Id>,
}

#[derive(Debug, Clone)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// One for each node. Only those of nodes that can fault say anything.
    sites: Vec<Site>,
    texts: Vec<String>,
    returned: Id,
    verdict: Id,
}

impl Tree {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (0..self.nodes.len() as u32).map(Id)
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }

    /// A `u8` node: 0 if the first player wins, 1 if the second does, 2 for a wrong format.
    pub fn verdict(&self) -> Id {
        self.verdict
    }
}
