//! Bounds the operations on floats. Each is rounded exactly, and rounding keeps order, so the
//! results at the operands' ends bound all others. `None` is "nothing is known".

use super::Interval;
use super::table::{Bound, Bounded, Bounds, Risk, always};
use crate::ir::exact::{self, float_binary, float_unary};
use crate::ir::{Binary, Compare, Node, Op, Type, Unary, Value};
use crate::model::Answer;

type Floats = (f64, f64);

pub fn between(low: f64, high: f64) -> Bound {
    if low == high && low != 0.0 {
        return Bound::Exactly(Value::from_float(low));
    }
    Bound::Floats(low, high)
}

pub(super) fn bound(node: &Node, bounds: &Bounds) -> Option<Bounded> {
    let is_nan = |id| bounds.constant(id).is_some_and(|value| value.float().is_nan());
    let nan = Bound::Exactly(Value::from_float(f64::NAN));
    let rounded = |(low, high): Floats| between(node.ty.round(low), node.ty.round(high));
    let bound = match node.op {
        Op::Unary(Unary::Sqrt, _, a) if bounds.floats(a)?.1 < 0.0 => nan,
        Op::Unary(op, _, a) => rounded(unary(op, bounds.floats(a)?)?),
        Op::Binary(Binary::Add | Binary::Sub | Binary::Mul | Binary::Div, _, a, b)
            if is_nan(a) || is_nan(b) =>
        {
            nan
        }
        Op::Binary(op, _, a, b) => rounded(binary(op, bounds.floats(a)?, bounds.floats(b)?)?),
        Op::Compare(op, a, b) if is_nan(a) || is_nan(b) => Bound::truth(Some(op.holds(None))),
        Op::Compare(op, a, b) => compare(op, bounds.floats(a)?, bounds.floats(b)?),
        Op::Cast(_, a) if node.ty == Type::Bool => {
            compare(Compare::Ne, bounds.floats(a)?, (0.0, 0.0))
        }
        Op::Cast(_, a) if node.ty.is_float() => rounded(bounds.floats(a)?),
        Op::Cast(_, a) => return truncated(node, bounds.floats(a)?),
        Op::Select(_, a, b) => {
            let (a, b) = (bounds.floats(a)?, bounds.floats(b)?);
            between(a.0.min(b.0), a.1.max(b.1))
        }
        Op::Constant(_)
        | Op::Parameter(_)
        | Op::Item(..)
        | Op::Fail(_)
        | Op::Carried(_)
        | Op::Repeat(_) => {
            return None;
        }
    };
    Some((bound, Risk::Never))
}

fn unary(op: Unary, (low, high): Floats) -> Option<Floats> {
    let (a, b) = (float_unary(op, low), float_unary(op, high));
    let turns_round = op == Unary::Abs && low < 0.0 && high > 0.0;
    (!a.is_nan() && !b.is_nan()).then(|| (if turns_round { 0.0 } else { a.min(b) }, a.max(b)))
}

fn binary(op: Binary, a: Floats, b: Floats) -> Option<Floats> {
    let divides = matches!(op, Binary::Div | Binary::Rem);
    if [a.0, a.1, b.0, b.1].iter().any(|end| end.is_infinite())
        || (divides && b.0 <= 0.0 && b.1 >= 0.0)
    {
        return None;
    }
    if op == Binary::Rem {
        let most = b.0.abs().max(b.1.abs());
        return Some((a.0.clamp(-most, 0.0), a.1.clamp(0.0, most)));
    }
    let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
    let [p, q, r, s] = corners.map(|(a, b)| float_binary(op, a, b));
    Some((p.min(q).min(r).min(s), p.max(q).max(r).max(s)))
}

fn compare(op: Compare, a: Floats, b: Floats) -> Bound {
    Bound::truth(op.decided(a.0 < b.1, a.0 <= b.1 && b.0 <= a.1, a.1 > b.0))
}

fn truncated(cast: &Node, (low, high): Floats) -> Option<Bounded> {
    let at = |end| exact::apply(cast, |_| (Value::from_float(end), Type::F64), |_| 0);
    match (at(low), at(high)) {
        (Ok(Value(low)), Ok(Value(high))) if cast.ty.holds(high) => {
            Some((Interval::between(low, high).into(), Risk::Never))
        }
        (Err(_), Err(_)) if (low < 0.0) == (high < 0.0) => Some(always(Answer::Overflow)),
        _ => None,
    }
}
