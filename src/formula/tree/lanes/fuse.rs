//! Folds a cheap operation with constants into the step before it, which saves a pass over memory.

use super::kernels::{Kernel, Tail};
use super::plan::{Plan, Step, needed};
use crate::formula::tree::{Binary, Op, Tree, Value};

/// Afterwards, the register of a node that was folded over holds nothing.
pub fn fuse(plan: &mut Plan, tree: &Tree) {
    let mut readers = vec![0; plan.registers];
    let nodes = tree.nodes.iter().zip(needed(tree)).filter(|(_, needed)| *needed);
    let read = nodes.flat_map(|(node, _)| node.op.operands().chain(node.guard));
    read.chain([tree.verdict]).for_each(|id| readers[plan.home(id)] += 1);
    plan.steps.dedup_by(|next, step| {
        let is_private = readers[step.result] == 1 && step.allowed.or(next.allowed).is_none();
        let Some(tail) = longer_tail(step, next, tree).filter(|_| is_private) else { return false };
        (step.tail, step.result) = (tail, next.result);
        true
    });
}

/// The tail that does `step`'s own and then `next`, if `next` works on its result and constants.
fn longer_tail(step: &Step, next: &Step, tree: &Tree) -> Option<Tail> {
    let constant = |at| match tree.node(tree.node(next.node).op.operands().nth(at)?).op {
        Op::Constant(value) => Some(value),
        _ => None,
    };
    let side = next.operands[..2].iter().position(|&register| register == step.result)?;
    let (tail, other) = (step.tail, constant(1 - side).map(Value::float));
    let is_unmoved = tail.offset.to_bits() == Tail::NONE.offset.to_bits();
    match (step.kernel?, next.kernel?, side) {
        (Kernel::IntCompare(_) | Kernel::FloatCompare(_), Kernel::Select, 0) => {
            let picks = [constant(1)?.0 as i64, constant(2)?.0 as i64];
            (tail.picks == Tail::NONE.picks).then_some(Tail { picks, ..tail })
        }
        (Kernel::Int(Binary::Mul) | Kernel::ShortMul, Kernel::ShiftBy(shift), 0)
            if tail.shift == 0 =>
        {
            Some(Tail { shift, ..tail })
        }
        (kernel, Kernel::Float(op), _) if kernel.has_float_tail() && is_unmoved => match op {
            Binary::Mul if tail.scale == 1.0 => Some(Tail { scale: other?, ..tail }),
            Binary::Add => Some(Tail { offset: other?, ..tail }),
            Binary::Sub if side == 0 => Some(Tail { offset: -other?, ..tail }),
            _ => None,
        },
        _ => None,
    }
}
