//! Bounds each node of a tree over every case of a cell at once.
//!
//! A bound holds every value that [`exact`] gives the node, counting zero where it faults.

mod bits;
mod floats;
mod integers;
mod ints;

pub(crate) use ints::Ints;

use super::{Compare, Id, Node, Op, Overflow, Tree, Type, Value, exact};
use crate::game::{Answer, Cell};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Bound {
    Exactly(Value),
    /// At least two integers, booleans or texts.
    Ints(Ints),
    /// From the first to the second, and never NaN. A zero may have either sign.
    Floats(f64, f64),
    /// A float that may be NaN, or an integer that may pass `i128::MAX`.
    Unknown,
}

/// Whether an operation faults, whatever its guard says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Risk {
    Never,
    Maybe,
    Always(Answer),
}

type Bounded = (Bound, Risk);

impl From<Ints> for Bound {
    fn from(ints: Ints) -> Self {
        if ints.low == ints.high { Self::Exactly(Value(ints.low)) } else { Self::Ints(ints) }
    }
}

impl Bound {
    fn whole(ty: Type) -> Self {
        if ty.is_float() || ty == Type::U128 {
            return Self::Unknown;
        }
        Ints::between(ty.min(), ty.max() as i128).into()
    }

    fn truth(truth: Option<bool>) -> Self {
        truth.map_or(Self::whole(Type::Bool), |truth| Self::Exactly(Value(truth.into())))
    }
}

/// All that is known of an operation that nothing more was worked out for.
fn anything(node: &Node) -> Bounded {
    (Bound::whole(node.ty), if node.guard.is_some() { Risk::Maybe } else { Risk::Never })
}

fn always(answer: Answer) -> Bounded {
    (Bound::Exactly(Value(0)), Risk::Always(answer))
}

/// A tree's bounds over the cell that it was last given.
pub(crate) struct Bounds<'a> {
    tree: &'a Tree,
    inputs: Vec<Ints>,
    nodes: Vec<Bounded>,
}

impl<'a> Bounds<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, inputs: Vec::new(), nodes: Vec::with_capacity(tree.nodes.len()) }
    }

    pub fn tree(&self) -> &'a Tree {
        self.tree
    }

    pub fn cover(&mut self, cell: &Cell) {
        self.inputs.clear();
        self.inputs.extend((0..cell.low.len()).map(|at| Ints::parameter(cell, at)));
        self.nodes.clear();
        for node in &self.tree.nodes {
            self.nodes.push(self.bound(node));
        }
    }

    /// The answer to every case, or else the node that leaves it open.
    pub fn answer(&self) -> Result<Answer, Id> {
        if let Some((id, guard)) = self.tree.ids().find_map(|id| Some((id, self.live_guard(id)?))) {
            return match (self.constant(guard), self.risk(id)) {
                (None, _) => Err(guard),
                (_, Risk::Always(answer)) => Ok(answer),
                _ => Err(id),
            };
        }
        let verdict = self.constant(self.tree.verdict).ok_or(self.tree.verdict)?;
        Ok(exact::VERDICTS[verdict.0 as usize])
    }

    /// The cell's values of each parameter.
    pub fn inputs(&self) -> &[Ints] {
        &self.inputs
    }

    pub fn of(&self, id: Id) -> Bound {
        self.nodes[id.index()].0
    }

    pub fn risk(&self, id: Id) -> Risk {
        self.nodes[id.index()].1
    }

    /// The guard of a node whose fault may count.
    pub fn live_guard(&self, id: Id) -> Option<Id> {
        let guard = self.tree.node(id).guard?;
        (self.risk(id) != Risk::Never && self.constant(guard) != Some(Value(0))).then_some(guard)
    }

    pub fn constant(&self, id: Id) -> Option<Value> {
        match self.of(id) {
            Bound::Exactly(value) => Some(value),
            _ => None,
        }
    }

    pub fn ints(&self, id: Id) -> Option<Ints> {
        let ty = self.tree.node(id).ty;
        match self.of(id) {
            Bound::Exactly(Value(number)) if !ty.is_float() && ty.holds(number) => {
                Some(Ints::between(number, number))
            }
            Bound::Ints(ints) => Some(ints),
            _ => None,
        }
    }

    pub fn floats(&self, id: Id) -> Option<(f64, f64)> {
        match self.of(id) {
            Bound::Exactly(value) if self.tree.node(id).ty.is_float() => {
                Some((value.float(), value.float())).filter(|(low, _)| !low.is_nan())
            }
            Bound::Floats(low, high) => Some((low, high)),
            _ => None,
        }
    }

    /// The roots, and the nodes whose changes can reach them, in order.
    pub fn influences(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut reached = vec![false; self.nodes.len()];
        roots.into_iter().for_each(|root| reached[root.index()] = true);
        for id in self.tree.ids().rev() {
            if reached[id.index()] {
                let op = self.tree.node(id).op;
                let chosen = self.chosen(op);
                for operand in op.operands().filter(|&id| chosen.is_none_or(|only| id == only)) {
                    reached[operand.index()] |= self.constant(operand).is_none();
                }
            }
        }
        self.tree.ids().filter(|id| reached[id.index()]).collect()
    }

    /// The branch that a select takes on every case.
    fn chosen(&self, op: Op) -> Option<Id> {
        let Op::Select(condition, then, otherwise) = op else { return None };
        Some(if self.constant(condition)?.is_true() { then } else { otherwise })
    }

    fn bound(&self, node: &Node) -> Bounded {
        if let Op::Parameter(index) = node.op {
            return integers::cast(self.inputs[index], node.ty, Overflow::Fault);
        }
        if node.op.operands().all(|id| self.constant(id).is_some()) {
            let operand = |id| (self.constant(id).unwrap_or_default(), self.tree.node(id).ty);
            return match exact::apply(node, operand, |_| 0) {
                Ok(value) => (Bound::Exactly(value), Risk::Never),
                Err(fault) => always(fault.answer()),
            };
        }
        if let Some(branch) = self.chosen(node.op) {
            return (self.of(branch), Risk::Never);
        }
        let on_floats = node.op.operands().any(|id| self.tree.node(id).ty.is_float());
        let bounded = if on_floats { floats::bound(node, self) } else { self.bound_integers(node) };
        bounded.unwrap_or_else(|| anything(node))
    }

    fn bound_integers(&self, node: &Node) -> Option<Bounded> {
        let truth = |truth| Some((Bound::truth(truth), Risk::Never));
        match node.op {
            Op::Unary(op, overflow, a) => integers::unary(op, overflow, node.ty, self.ints(a)?),
            Op::Binary(op, overflow, a, b) => {
                integers::binary(op, overflow, node.ty, self.ints(a)?, self.ints(b)?)
            }
            Op::Compare(op, a, b) => truth(self.ints(a)?.compare(op, self.ints(b)?)),
            Op::Cast(_, a) if node.ty == Type::Bool => {
                truth(self.ints(a)?.compare(Compare::Ne, Ints::between(0, 0)))
            }
            Op::Cast(overflow, a) => Some(integers::cast(self.ints(a)?, node.ty, overflow)),
            Op::Select(_, a, b) => Some((self.ints(a)?.hull(self.ints(b)?).into(), Risk::Never)),
            Op::Constant(_) | Op::Parameter(_) | Op::Fail(_) => None,
        }
    }
}
