//! Bounds each node of a formula over every case of a cell at once.
//!
//! A bound holds every value that [`exact`] gives the node, counting zero where it faults.

mod bits;
mod floats;
mod integers;
mod interval;
mod table;

pub(crate) use interval::Interval;
pub(crate) use table::{Bound, Bounds, Risk};
use table::{Bounded, always, anything};

use super::{Compare, Id, Loop, Node, Op, Overflow, Type, Value, exact};
use crate::model::Cell;

impl Bounds<'_> {
    /// Takes one iteration of each loop.
    pub fn cover(&mut self, cell: &Cell) {
        self.follow(cell, 0);
    }

    /// As [`Self::cover`], for signed parameters that each lie between two ends.
    pub fn cover_ranges(&mut self, ranges: &[[i64; 2]]) {
        self.inputs.clear();
        for (at, &ends) in ranges.iter().enumerate() {
            self.inputs.push(Interval::signed_parameter(at, ends));
        }
        self.bound_nodes(0);
    }

    /// Goes round a loop for as long as every case does, and none can have faulted.
    /// Returns the number of nodes that it bounded.
    pub fn follow(&mut self, cell: &Cell, iterations: u64) -> usize {
        self.inputs.clear();
        self.inputs.extend((0..cell.low.len()).map(|at| Interval::parameter(cell, at)));
        self.bound_nodes(iterations)
    }

    fn bound_nodes(&mut self, mut iterations: u64) -> usize {
        self.nodes.clear();
        let (mut work, mut may_have_faulted) = (0, false);
        while let Some(node) = self.ssa.nodes.get(self.nodes.len()) {
            work += 1;
            if let Op::Repeat(number) = node.op
                && iterations > 0
                && !may_have_faulted
                && node.guard.and_then(|guard| self.constant(guard)) == Some(Value(1))
            {
                iterations -= 1;
                let Loop { carried, body, .. } = &self.ssa.loops[number];
                let next: Vec<Bound> = carried.iter().map(|&(_, next)| self.of(next)).collect();
                for ((variable, _), bound) in carried.iter().zip(next) {
                    self.nodes[variable.index()].0 = bound;
                }
                self.nodes.truncate(*body);
                continue;
            }
            self.nodes.push(self.bound(node));
            may_have_faulted |= self.live_guard(Id(self.nodes.len() as u32 - 1)).is_some();
        }
        work
    }

    fn bound(&self, node: &Node) -> Bounded {
        if let Op::Parameter(index) = node.op {
            return integers::cast(self.inputs[index], node.ty, Overflow::Fault);
        }
        if node.op.operands().all(|id| self.constant(id).is_some()) {
            let operand = |id| (self.constant(id).unwrap_or_default(), self.ssa.node(id).ty);
            return match exact::apply(node, operand, |_| 0) {
                Ok(value) => (Bound::Exactly(value), Risk::Never),
                Err(fault) => always(fault.answer()),
            };
        }
        if let Some(branch) = self.chosen(node.op) {
            return (self.of(branch), Risk::Never);
        }
        let on_floats = node.op.operands().any(|id| self.ssa.node(id).ty.is_float());
        let bounded = if on_floats { floats::bound(node, self) } else { self.bound_integers(node) };
        bounded.unwrap_or_else(|| anything(node))
    }

    fn bound_integers(&self, node: &Node) -> Option<Bounded> {
        let truth = |truth| Some((Bound::truth(truth), Risk::Never));
        match node.op {
            Op::Unary(op, overflow, a) => integers::unary(op, overflow, node.ty, self.interval(a)?),
            Op::Binary(op, overflow, a, b) => {
                integers::binary(op, overflow, node.ty, self.interval(a)?, self.interval(b)?)
            }
            Op::Compare(op, a, b) => truth(self.interval(a)?.compare(op, self.interval(b)?)),
            Op::Cast(_, a) if node.ty == Type::Bool => {
                truth(self.interval(a)?.compare(Compare::Ne, Interval::between(0, 0)))
            }
            Op::Cast(overflow, a) => Some(integers::cast(self.interval(a)?, node.ty, overflow)),
            Op::Select(_, a, b) => {
                Some((self.interval(a)?.hull(self.interval(b)?).into(), Risk::Never))
            }
            Op::Constant(_)
            | Op::Parameter(_)
            | Op::Item(..)
            | Op::Fail(_)
            | Op::Carried(_)
            | Op::Repeat(_) => None,
        }
    }
}
