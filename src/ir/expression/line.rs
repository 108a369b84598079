//! Shows that an expression is a straight line between two points, from its form alone.

use crate::ir::{Binary, Id, Op, Ssa, Type, Unary, Value, exact};

/// A line's values at its two ends. What does not overflow at either does not between them.
pub(super) type Ends = [i64; 2];

/// A boolean that is a line is level, since each test that makes one must keep to one side.
pub(super) fn line(ssa: &Ssa, id: Id, ends: [&[i64]; 2]) -> Option<Ends> {
    let (node, of) = (ssa.node(id), |operand| line(ssa, operand, ends));
    let (left, a, b) = match node.op {
        Op::Constant(value) => return Some([value.0 as i64; 2]),
        Op::Parameter(at) => return Some(ends.map(|values| values[at])),
        Op::Select(condition, then, otherwise) => {
            return of(if of(condition)?[0] != 0 { then } else { otherwise });
        }
        Op::Unary(_, _, a) | Op::Cast(_, a) => (a, of(a)?, [0; 2]),
        Op::Binary(_, _, a, b) | Op::Compare(_, a, b) => (a, of(a)?, of(b)?),
        Op::Item(..) | Op::Fail(_) | Op::Carried(_) | Op::Repeat(_) => return None,
    };
    if !is_straight(node.op, node.ty, a, b) {
        return None;
    }
    let at = |end: usize| {
        let operand = |id| {
            let values = if id == left { a } else { b };
            (Value(values[end].into()), ssa.node(id).ty)
        };
        Some(exact::apply(node, operand, |_| 0).ok()?.0 as i64)
    };
    Some([at(0)?, at(1)?])
}

/// Whether an operation on lines gives one. `b` is zero for an operation on `a` alone.
fn is_straight(op: Op, ty: Type, a: Ends, b: Ends) -> bool {
    match op {
        Op::Binary(Binary::Add | Binary::Sub, ..) => true,
        Op::Binary(Binary::Mul, ..) => is_level(a) || is_level(b),
        Op::Cast(..) if ty == Type::Bool => keeps_to_one_side(a, b),
        Op::Compare(..) | Op::Binary(Binary::Min | Binary::Max, ..) | Op::Unary(Unary::Abs, ..) => {
            keeps_to_one_side(a, b)
        }
        _ => is_level(a) && is_level(b),
    }
}

fn is_level(line: Ends) -> bool {
    line[0] == line[1]
}

/// Two lines that compare alike at both ends do so everywhere between.
fn keeps_to_one_side(a: Ends, b: Ends) -> bool {
    a[0].cmp(&b[0]) == a[1].cmp(&b[1])
}
