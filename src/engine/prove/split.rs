//! Chooses how to split a cell that bounds leave open. A poor choice costs time, never truth.

use num_integer::gcd;

use crate::ir::bounds::{Bounds, Risk};
use crate::ir::{Binary, Id, Op, Type, Unary};
use crate::model::Cell;

/// About how many cells halving takes to find one place where a value changes.
const HALVING_COST: u128 = 32;
const MOST_ITERATIONS_TRIED: u64 = 64;
const GREATEST_FACTOR_TRIED: u64 = 64;

pub enum Split {
    Halves { parameter: usize },
    Residues { parameter: usize, modulus: u64 },
}

/// `bounds` cover the cell, which has several cases, and leave `doubt` open. They are spoilt after.
pub fn choose(bounds: &mut Bounds, cell: &Cell, doubt: Id) -> Split {
    let is_condition = |id: &Id| bounds.ssa().node(*id).ty == Type::Bool;
    let target = bounds.influences([doubt]).into_iter().find(is_condition).unwrap_or(doubt);
    let causes = bounds.influences([target]);
    let widest = |among: &[usize]| among.iter().copied().max_by_key(|&at| cell.steps(at));
    let widest = widest(&parameters(bounds, &causes))
        .filter(|&at| cell.steps(at) > 0)
        .or_else(|| widest(&Vec::from_iter(0..cell.low.len())))
        .unwrap_or(0);
    let halves = Split::Halves { parameter: widest };
    let Some((parameter, period)) = causes.iter().find_map(|&id| period(bounds, cell, id)) else {
        return halves;
    };
    let modulus = (2..=GREATEST_FACTOR_TRIED).find(|&factor| period.is_multiple_of(factor));
    let (modulus, steps) = (modulus.unwrap_or(period), cell.steps(parameter));
    let is_fault = bounds.live_guard(target).is_some() && target == doubt;
    let mut decides = |part: Cell| {
        bounds.follow(&part, MOST_ITERATIONS_TRIED);
        if is_fault {
            bounds.risk(target) != Risk::Maybe
        } else {
            bounds.constant(target).is_some()
        }
    };
    let by_residue = modulus <= steps
        && !cell.halves(widest).into_iter().any(&mut decides)
        && (u128::from(period).pow(2) <= HALVING_COST * u128::from(steps)
            || cell
                .residue_classes(parameter, modulus)
                .take(2)
                .any(|class| modulus < period && decides(class)));
    if by_residue { Split::Residues { parameter, modulus } } else { halves }
}

fn parameters(bounds: &Bounds, nodes: &[Id]) -> Vec<usize> {
    let parameter = |id: &Id| match bounds.ssa().node(*id).op {
        Op::Parameter(index) => Some(index),
        _ => None,
    };
    nodes.iter().filter_map(parameter).collect()
}

/// A parameter, and the number of its steps after which this node's operand repeats its residue.
fn period(bounds: &Bounds, cell: &Cell, id: Id) -> Option<(usize, u64)> {
    let (operand, modulus) = modulus(bounds, id)?;
    let values = bounds.interval(operand)?;
    let period = u64::try_from(modulus / gcd(values.stride, modulus)).ok().filter(|&n| n > 1)?;
    if let Some(affine) = values.affine {
        return Some((affine.parameter.into(), period));
    }
    // Sums and products repeat with their parameters, or a little later once they are divided.
    let causes = bounds.influences([operand]);
    let repeats = |id: &Id| {
        let node = bounds.ssa().node(*id);
        !node.ty.is_float() && !matches!(node.op, Op::Unary(Unary::Isqrt, ..))
    };
    let finest = parameters(bounds, &causes).into_iter().min_by_key(|&at| cell.step[at])?;
    let is_fine = u128::from(cell.step[finest]) / 8 < modulus;
    (is_fine && causes.iter().all(repeats)).then_some((finest, period))
}

/// The operand whose residue a node looks at, and the modulus.
fn modulus(bounds: &Bounds, id: Id) -> Option<(Id, u128)> {
    let Op::Binary(op, _, a, b) = bounds.ssa().node(id).op else { return None };
    let constant = |id| bounds.interval(id)?.constant();
    let low_bits = |mask: i128| (mask.max(!mask) as u128 + 1).next_power_of_two();
    let found = match op {
        Binary::Div | Binary::Rem => (a, constant(b)?.unsigned_abs()),
        Binary::Shr => (a, 1u128.checked_shl(constant(b)?.try_into().ok()?)?),
        Binary::And | Binary::Or | Binary::Xor => match (constant(a), constant(b)) {
            (_, Some(mask)) => (a, low_bits(mask)),
            (Some(mask), _) => (b, low_bits(mask)),
            _ => return None,
        },
        _ => return None,
    };
    Some(found).filter(|(_, modulus)| *modulus > 1)
}
