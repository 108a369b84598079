//! Picks a kernel for each node, from what the bounds say of its operands.

use super::arithmetic::{SHORT_DIVISORS, SMALL};
use super::kernels::{Kernel, Tail};
use crate::ir::bounds::{Bounds, Interval};
use crate::ir::{Binary, Id, Op, Ssa, Type, Unary};

pub struct Plan {
    pub steps: Vec<Step>,
    /// One for each parameter, then one for each node.
    pub registers: usize,
    /// Each node's register. A cast that changes nothing shares its operand's.
    homes: Vec<usize>,
}

pub struct Step {
    pub node: Id,
    /// Without one, the node takes the scalar fallback: the exact evaluator, lane by lane.
    pub kernel: Option<Kernel>,
    pub tail: Tail,
    /// The first is repeated where there are fewer.
    pub operands: [usize; 3],
    pub result: usize,
    /// If the kernel's result leaves this range in any lane, the node takes the scalar fallback.
    pub allowed: Option<(i64, i64)>,
}

/// A kernel, and the range that its result has to be checked against.
type CheckedKernel = (Kernel, Option<(i64, i64)>);

impl Plan {
    pub fn new(bounds: &Bounds) -> Option<Self> {
        let (ssa, parameters) = (bounds.ssa(), bounds.inputs().len());
        let mut plan =
            Self { steps: Vec::new(), registers: parameters + ssa.nodes.len(), homes: Vec::new() };
        let needed = needed(ssa);
        for id in ssa.ids() {
            let node = ssa.node(id);
            if node.ty.bits() == 128 {
                narrow(bounds, id)?;
            }
            let first = match node.op {
                Op::Parameter(index) => index,
                Op::Fail(_) | Op::Repeat(_) => plan.home(node.guard?),
                op => op.operands().next().map_or(0, |id| plan.home(id)),
            };
            let mut operands = [first; 3];
            for (id, at) in node.op.operands().zip(&mut operands) {
                *at = plan.home(id);
            }
            let (result, choice) = (parameters + id.index(), choose(bounds, id));
            let is_alias = choice == Some((Kernel::Copy, None));
            plan.homes.push(if is_alias { operands[0] } else { result });
            if needed[id.index()] && !is_alias && !matches!(node.op, Op::Constant(_)) {
                let (kernel, allowed) = choice.unzip();
                let allowed = allowed.flatten();
                plan.steps.push(Step {
                    node: id,
                    kernel,
                    tail: Tail::NONE,
                    operands,
                    result,
                    allowed,
                });
            }
        }
        Some(plan)
    }

    #[inline(always)]
    pub fn home(&self, id: Id) -> usize {
        self.homes[id.index()]
    }
}

/// Which nodes bear on the answer. Others only work out the text that is returned.
pub fn needed(ssa: &Ssa) -> Vec<bool> {
    let mut needed = vec![false; ssa.nodes.len()];
    for id in ssa.ids().rev() {
        let node = ssa.node(id);
        needed[id.index()] |= id == ssa.verdict || node.guard.is_some();
        if needed[id.index()] {
            for id in node.op.operands().chain(node.guard) {
                needed[id.index()] = true;
            }
        }
    }
    needed
}

/// A node's bounds, if its lanes can be read as signed integers and negated.
fn narrow(bounds: &Bounds, id: Id) -> Option<Interval> {
    bounds.interval(id).filter(|interval| interval.magnitude() <= i64::MAX as u128)
}

/// For a kernel whose mathematical results are these.
fn giving(kernel: Kernel, results: Interval, ty: Type) -> Option<CheckedKernel> {
    let fits = ty.holds(results.low) && ty.holds(results.high);
    let allowed = (ty.min().max(i64::MIN.into()) as i64, ty.max().min(i64::MAX as u128) as i64);
    (results.magnitude() <= i64::MAX as u128).then_some((kernel, (!fits).then_some(allowed)))
}

fn choose(bounds: &Bounds, id: Id) -> Option<CheckedKernel> {
    let (node, ty_of) = (bounds.ssa().node(id), |id| bounds.ssa().node(id).ty);
    let plain = |kernel| Some((kernel, None));
    match node.op {
        Op::Carried(_) => plain(Kernel::Copy),
        Op::Item(..) => None,
        Op::Select(..) => plain(Kernel::Select),
        Op::Fail(_) | Op::Repeat(_) => Some((Kernel::Copy, Some((0, 0)))),
        Op::Compare(op, a, _) if ty_of(a).is_float() => plain(Kernel::FloatCompare(op)),
        Op::Compare(op, a, b) => {
            narrow(bounds, a).and(narrow(bounds, b)).and(plain(Kernel::IntCompare(op)))
        }
        _ if node.ty == Type::F32 => None,
        Op::Unary(op, ..) if node.ty == Type::F64 => plain(Kernel::FloatUnary(op)),
        Op::Binary(Binary::Div, _, a, b) if node.ty == Type::F64 => plain(
            short_divisor(bounds, a, b).map_or(Kernel::Float(Binary::Div), Kernel::FloatDivBy),
        ),
        Op::Binary(op, ..) if node.ty == Type::F64 => plain(Kernel::Float(op)),
        Op::Unary(op, _, a) => unary(op, node.ty, narrow(bounds, a)?),
        Op::Binary(op, _, a, b) => binary(op, node.ty, narrow(bounds, a)?, narrow(bounds, b)?),
        Op::Cast(_, a) if ty_of(a).is_float() => from_float(node.ty, bounds.floats(a)?),
        Op::Cast(_, a) => from_integer(node.ty, narrow(bounds, a)?),
        Op::Parameter(index) => from_integer(node.ty, bounds.inputs()[index]),
        Op::Constant(_) => None,
    }
}

fn unary(op: Unary, ty: Type, a: Interval) -> Option<CheckedKernel> {
    let results = match op {
        Unary::Neg => Interval::between(-a.high, -a.low),
        Unary::Abs => Interval::between(0, a.magnitude() as i128),
        Unary::Not if ty == Type::Bool => a,
        Unary::Isqrt if a.low >= 0 => a,
        _ => return None,
    };
    giving(Kernel::IntUnary(op), results, ty)
}

fn binary(op: Binary, ty: Type, a: Interval, b: Interval) -> Option<CheckedKernel> {
    let count_fits = b.low >= 0 && b.high < ty.bits().min(64).into();
    let results = match op {
        Binary::Add => a.corners(b, i128::checked_add)?,
        Binary::Sub => a.corners(b, i128::checked_sub)?,
        Binary::Mul => a.corners(b, i128::checked_mul)?,
        Binary::Div | Binary::Rem => return division(op, ty, a, b),
        Binary::Shl if count_fits => a.corners(b, |a, count| Some(a << count))?,
        Binary::ShlExact if count_fits && a.low >= 0 => {
            a.corners(b, |a, count| Some(a << count))?
        }
        Binary::Shr if count_fits => a,
        Binary::Shl | Binary::ShlExact | Binary::Shr => return None,
        Binary::MulPow2 | Binary::Gcd => return None,
        Binary::Min | Binary::Max | Binary::And | Binary::Or | Binary::Xor => a,
    };
    let is_short = op == Binary::Mul && a.magnitude().max(b.magnitude()) < 1 << 31;
    giving(if is_short { Kernel::ShortMul } else { Kernel::Int(op) }, results, ty)
}

fn division(op: Binary, ty: Type, a: Interval, b: Interval) -> Option<CheckedKernel> {
    if b.straddles(0) || (a.low == ty.min() && b.straddles(-1)) {
        return None;
    }
    let by_constant = a.low >= 0 && b.low > 0 && b.constant().is_some();
    let by_power_of_two = by_constant && b.low.count_ones() == 1;
    let kernel = match op {
        Binary::Div if by_power_of_two => Kernel::ShiftBy(b.low.trailing_zeros()),
        Binary::Rem if by_power_of_two => Kernel::Mask(b.low as i64 - 1),
        _ if a.magnitude().max(b.magnitude()) >= SMALL => Kernel::Int(op),
        Binary::Div if by_constant => Kernel::SmallDivBy(b.low as i64),
        Binary::Rem if by_constant => Kernel::SmallRemBy(b.low as i64),
        Binary::Div => Kernel::SmallDiv,
        _ => Kernel::SmallRem,
    };
    Some((kernel, None))
}

/// The divisor, if multiplying by its reciprocal can be corrected exactly.
fn short_divisor(bounds: &Bounds, a: Id, b: Id) -> Option<u32> {
    let ((low, high), divisor) = (bounds.floats(a)?, bounds.constant(b)?.float());
    let is_short = SHORT_DIVISORS.contains(&divisor) && divisor.fract() == 0.0;
    (is_short && low > 1e-100 && high < 1e100).then_some(divisor as u32)
}

fn from_integer(to: Type, a: Interval) -> Option<CheckedKernel> {
    match to {
        Type::Bool => Some((Kernel::IsNonzero, None)),
        Type::F64 if a.magnitude() < SMALL => Some((Kernel::SmallToFloat, None)),
        Type::F64 => giving(Kernel::ToFloat, a, Type::I64),
        _ => giving(Kernel::Copy, a, to),
    }
}

fn from_float(to: Type, (low, high): (f64, f64)) -> Option<CheckedKernel> {
    match to {
        Type::F64 => Some((Kernel::Copy, None)),
        Type::Int { .. } if low.abs().max(high.abs()) < SMALL as f64 => {
            giving(Kernel::SmallToInt, Interval::between(low as i128, high as i128), to)
        }
        _ => None,
    }
}
