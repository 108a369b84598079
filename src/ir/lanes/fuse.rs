//! Folds a cheap step and its neighbour into one, which saves a pass over memory.

use super::kernels::{Kernel, Scaling, Tail};
use super::plan::{Plan, Step, needed};
use crate::ir::{Binary, Op, Ssa, Unary, Value};

/// Afterwards, the register of a node that was folded over holds nothing.
pub fn fuse(plan: &mut Plan, ssa: &Ssa) {
    let mut readers = vec![0; plan.registers];
    let nodes = ssa.nodes.iter().zip(needed(ssa)).filter(|(_, needed)| *needed);
    let read = nodes.flat_map(|(node, _)| node.op.operands().chain(node.guard));
    for id in read.chain([ssa.verdict]) {
        readers[plan.home(id)] += 1;
    }
    plan.steps.dedup_by(|next, step| {
        let is_private = readers[step.result] == 1 && step.allowed.or(next.allowed).is_none();
        if !is_private {
            return false;
        }
        let Some(both) = joined(step, next, ssa) else { return false };
        *step = Step { result: next.result, ..both };
        true
    });
}

/// The step that does the work of both, if `next` works on the result of `step`.
fn joined(step: &Step, next: &Step, ssa: &Ssa) -> Option<Step> {
    let side = next.operands[..2].iter().position(|&register| register == step.result)?;
    match (step.kernel?, next.kernel?, side) {
        (Kernel::SmallToFloat, Kernel::FloatUnary(Unary::Sqrt), _) => {
            let tail = Tail { head: step.tail.line, ..Tail::NONE };
            Some(Step { kernel: Some(Kernel::SmallRoot), tail, ..*step })
        }
        (Kernel::Int(Binary::Sub), Kernel::IntCompare(op), 0) => {
            let operands = [step.operands[0], step.operands[1], next.operands[1]];
            Some(Step { kernel: Some(Kernel::DifferenceCompare(op)), operands, ..*step })
        }
        _ => Some(Step { tail: longer_tail(step, next, side, ssa)?, ..*step }),
    }
}

/// The tail that does `step`'s own and then `next`, if the operand of `next` at `side` is its result
/// and the others are constants.
fn longer_tail(step: &Step, next: &Step, side: usize, ssa: &Ssa) -> Option<Tail> {
    let constant = |at| match ssa.node(ssa.node(next.node).op.operands().nth(at)?).op {
        Op::Constant(value) => Some(value),
        _ => None,
    };
    let (tail, other) = (step.tail, constant(1 - side).map(Value::float));
    let is_undivided = tail.divisor.is_none() && tail.rounding.is_none();
    let is_unmoved = is_undivided && tail.line.offset.to_bits() == Scaling::NONE.offset.to_bits();
    match (step.kernel?, next.kernel?, side) {
        (
            Kernel::IntCompare(_) | Kernel::FloatCompare(_) | Kernel::DifferenceCompare(_),
            Kernel::Select,
            0,
        ) => {
            let picks = [constant(1)?.0 as i64, constant(2)?.0 as i64];
            (tail.picks == Tail::NONE.picks).then_some(Tail { picks, ..tail })
        }
        (Kernel::Int(Binary::Mul) | Kernel::ShortMul, Kernel::ShiftBy(shift), 0)
            if tail.shift == 0 =>
        {
            Some(Tail { shift, ..tail })
        }
        (kernel, Kernel::FloatDivBy(divisor), _) if kernel.is_a_root() && is_undivided => {
            Some(Tail { divisor: Some(divisor), ..tail })
        }
        (kernel, Kernel::FloatUnary(way @ (Unary::Floor | Unary::Ceil)), _)
            if kernel.is_a_root() =>
        {
            tail.rounding.is_none().then_some(Tail { rounding: Some(way), ..tail })
        }
        (kernel, Kernel::Float(op), _) if kernel.has_float_tail() && is_unmoved => {
            let line = match op {
                Binary::Mul if tail.line.scale == 1.0 => Scaling { scale: other?, ..tail.line },
                Binary::Add => Scaling { offset: other?, ..tail.line },
                Binary::Sub if side == 0 => Scaling { offset: -other?, ..tail.line },
                _ => return None,
            };
            Some(Tail { line, ..tail })
        }
        _ => None,
    }
}
