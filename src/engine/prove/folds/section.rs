//! One of a fold's three circuits, while it is built.

use super::fold::Wire;
use crate::ir::{Binary, Builder, Circuit, Compare, Id, Overflow, Span, StandIn, Type};

/// Of an operation that no source has.
pub const NOWHERE: Span = Span { start: 0, end: 0 };

pub struct Section {
    pub build: Builder,
    wires: Vec<Wire>,
}

impl Section {
    pub fn new(build: Builder) -> Self {
        Self { build, wires: Vec::new() }
    }

    pub fn wire(&mut self, wire: Wire, ty: Type) -> Id {
        let at = self.wires.iter().position(|&it| it == wire).unwrap_or(self.wires.len());
        if at == self.wires.len() {
            self.wires.push(wire);
        }
        self.build.input(at, ty)
    }

    pub fn number(&mut self, number: i128) -> Id {
        self.build.integer(Type::I128, number)
    }

    pub fn binary(&mut self, op: Binary, a: Id, b: i128) -> Id {
        let b = self.number(b);
        self.build.binary(op, Overflow::Wrap, a, b, NOWHERE)
    }

    /// Whether a number is at least 0, and below the limit.
    pub fn is_below(&mut self, number: Id, limit: Id) -> Id {
        let zero = self.number(0);
        let [low, high] = [(Compare::Ge, zero), (Compare::Lt, limit)]
            .map(|(order, end)| self.build.compare(order, number, end));
        self.build.and(low, high)
    }

    pub fn guarded<T>(&mut self, condition: Id, work: impl FnOnce(&mut Builder) -> T) -> T {
        let outer = self.build.guard();
        self.build.set_guard(condition);
        let done = work(&mut self.build);
        self.build.set_guard(outer);
        done
    }

    pub fn finish(self, outputs: Vec<Id>) -> Circuit<Wire> {
        let ssa = self.build.so_far();
        let faults = Vec::from_iter(ssa.faulting());
        ssa.circuit_on_parameters(&outputs, &faults, |at| StandIn::Input(self.wires[at]))
    }
}
