//! What is known of each node, and the questions that can be asked of it.

use super::Interval;
use crate::ir::{Id, Node, Op, Ssa, Type, Value, exact};
use crate::model::Answer;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Bound {
    Exactly(Value),
    /// At least two integers, booleans or texts.
    Interval(Interval),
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

pub(super) type Bounded = (Bound, Risk);

impl From<Interval> for Bound {
    fn from(interval: Interval) -> Self {
        if interval.low == interval.high {
            Self::Exactly(Value(interval.low))
        } else {
            Self::Interval(interval)
        }
    }
}

impl Bound {
    pub(super) fn whole(ty: Type) -> Self {
        if ty.is_float() || ty == Type::U128 {
            return Self::Unknown;
        }
        Interval::between(ty.min(), ty.max() as i128).into()
    }

    pub(super) fn truth(truth: Option<bool>) -> Self {
        truth.map_or(Self::whole(Type::Bool), |truth| Self::Exactly(Value(truth.into())))
    }
}

/// All that is known of an operation that nothing more was worked out for.
pub(super) fn anything(node: &Node) -> Bounded {
    (Bound::whole(node.ty), if node.guard.is_some() { Risk::Maybe } else { Risk::Never })
}

pub(super) fn always(answer: Answer) -> Bounded {
    (Bound::Exactly(Value(0)), Risk::Always(answer))
}

/// A formula's bounds over the cell that it was last given.
pub(crate) struct Bounds<'a> {
    pub(super) ssa: &'a Ssa,
    pub(super) inputs: Vec<Interval>,
    pub(super) nodes: Vec<Bounded>,
}

impl<'a> Bounds<'a> {
    pub fn new(ssa: &'a Ssa) -> Self {
        Self { ssa, inputs: Vec::new(), nodes: Vec::with_capacity(ssa.nodes.len()) }
    }

    pub fn ssa(&self) -> &'a Ssa {
        self.ssa
    }

    /// The answer to every case, or else the node that leaves it open.
    pub fn answer(&self) -> Result<Answer, Id> {
        if let Some((id, guard)) = self.ssa.ids().find_map(|id| Some((id, self.live_guard(id)?))) {
            return match (self.constant(guard), self.risk(id)) {
                (None, _) => Err(guard),
                (_, Risk::Always(fault)) => Ok(self.ssa.meaning(fault)),
                _ => Err(id),
            };
        }
        let verdict = self.constant(self.ssa.verdict).ok_or(self.ssa.verdict)?;
        Ok(exact::VERDICTS[verdict.0 as usize])
    }

    /// The cell's values of each parameter.
    pub fn inputs(&self) -> &[Interval] {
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
        let guard = self.ssa.node(id).guard?;
        (self.risk(id) != Risk::Never && self.constant(guard) != Some(Value(0))).then_some(guard)
    }

    pub fn constant(&self, id: Id) -> Option<Value> {
        match self.of(id) {
            Bound::Exactly(value) => Some(value),
            _ => None,
        }
    }

    pub fn interval(&self, id: Id) -> Option<Interval> {
        let ty = self.ssa.node(id).ty;
        match self.of(id) {
            Bound::Exactly(Value(number)) if !ty.is_float() && ty.holds(number) => {
                Some(Interval::between(number, number))
            }
            Bound::Interval(interval) => Some(interval),
            _ => None,
        }
    }

    pub fn floats(&self, id: Id) -> Option<(f64, f64)> {
        match self.of(id) {
            Bound::Exactly(value) if self.ssa.node(id).ty.is_float() => {
                Some((value.float(), value.float())).filter(|(low, _)| !low.is_nan())
            }
            Bound::Floats(low, high) => Some((low, high)),
            _ => None,
        }
    }

    /// The roots, and the nodes whose changes can reach them, in order.
    pub fn influences(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut reached = vec![false; self.nodes.len()];
        for root in roots {
            reached[root.index()] = true;
        }
        for id in self.ssa.ids().rev() {
            if reached[id.index()] {
                let op = self.ssa.node(id).op;
                let chosen = self.chosen(op);
                for operand in op.operands().filter(|&id| chosen.is_none_or(|only| id == only)) {
                    reached[operand.index()] |= self.constant(operand).is_none();
                }
            }
        }
        self.ssa.ids().filter(|id| reached[id.index()]).collect()
    }

    /// The operand that a node passes on in every case.
    pub(super) fn chosen(&self, op: Op) -> Option<Id> {
        if let Op::Carried(first) = op {
            return Some(first);
        }
        let Op::Select(condition, then, otherwise) = op else { return None };
        Some(if self.constant(condition)?.is_true() { then } else { otherwise })
    }
}
