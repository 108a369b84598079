//! Loops over lanes that the compiler turns into vector instructions, for each instruction set.

use super::arithmetic::{
    bits, divided_by, float, isqrt, shifted, small_div, small_div_by, small_to_float, small_to_int,
};
use crate::formula::tree::exact::{float_binary, float_unary};
use crate::formula::tree::{Binary, Compare, Unary};

pub const LANES: usize = 128;

/// Integers, or the bits of doubles.
#[derive(Clone)]
#[repr(align(64))]
pub struct Register(pub [i64; LANES]);

/// None checks anything: the plan picks one only where its result is right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    Copy,
    Select,
    Int(Binary),
    IntCompare(Compare),
    IntUnary(Unary),
    IsNonzero,
    /// For operands that fit 32 bits.
    ShortMul,
    ShiftBy(u32),
    Mask(i64),
    /// By way of doubles, for small operands.
    SmallDiv,
    SmallRem,
    SmallDivBy(i64),
    SmallRemBy(i64),
    ToFloat,
    SmallToFloat,
    SmallToInt,
    Float(Binary),
    FloatDivBy(u32),
    FloatCompare(Compare),
    FloatUnary(Unary),
}

impl Kernel {
    pub fn has_float_tail(self) -> bool {
        use Kernel::{Float, FloatUnary, SmallToFloat, ToFloat};
        matches!(self, ToFloat | SmallToFloat | Float(Binary::Div) | FloatUnary(Unary::Sqrt))
    }
}

/// What some kernels go on to do to their result.
#[derive(Clone, Copy)]
pub struct Tail {
    /// A double is multiplied and rounded, then added to and rounded.
    pub scale: f64,
    pub offset: f64,
    /// A product that is not negative is shifted right.
    pub shift: u32,
    /// What a comparison gives if it holds, and if not.
    pub picks: [i64; 2],
}

impl Tail {
    /// Adding +0 would change -0.
    pub const NONE: Self = Self { scale: 1.0, offset: -0.0, shift: 0, picks: [1, 0] };

    #[inline(always)]
    fn float(self, result: f64) -> i64 {
        bits(result * self.scale + self.offset)
    }

    #[inline(always)]
    fn pick(self, holds: bool) -> i64 {
        std::hint::select_unpredictable(holds, self.picks[0], self.picks[1])
    }
}

#[inline(always)]
pub fn run(
    kernel: Kernel,
    &tail: &Tail,
    registers: &[Register],
    operands: &[usize; 3],
    out: &mut Register,
) {
    let (a, b) = (&registers[operands[0]].0, &registers[operands[1]].0);
    // A closure could be left out of line, where it would lack the vector instructions.
    macro_rules! each {
        (|$a:pat_param, $b:pat_param| $result:expr) => {
            for at in 0..LANES {
                let ($a, $b) = (a[at], b[at]);
                out.0[at] = i64::from($result);
            }
        };
    }
    macro_rules! compare {
        ($op:expr, $read:expr) => {
            match $op {
                Compare::Eq => each!(|a, b| tail.pick($read(a) == $read(b))),
                Compare::Ne => each!(|a, b| tail.pick($read(a) != $read(b))),
                Compare::Lt => each!(|a, b| tail.pick($read(a) < $read(b))),
                Compare::Le => each!(|a, b| tail.pick($read(a) <= $read(b))),
                Compare::Gt => each!(|a, b| tail.pick($read(a) > $read(b))),
                Compare::Ge => each!(|a, b| tail.pick($read(a) >= $read(b))),
            }
        };
    }
    match kernel {
        Kernel::Copy => each!(|a, _| a),
        Kernel::Select => {
            let otherwise = &registers[operands[2]].0;
            for at in 0..LANES {
                out.0[at] = std::hint::select_unpredictable(a[at] != 0, b[at], otherwise[at]);
            }
        }
        Kernel::Int(Binary::Add) => each!(|a, b| a.wrapping_add(b)),
        Kernel::Int(Binary::Sub) => each!(|a, b| a.wrapping_sub(b)),
        Kernel::Int(Binary::Mul) => each!(|a, b| shifted(a.wrapping_mul(b), tail.shift)),
        Kernel::Int(Binary::Div) => each!(|a, b| a / b),
        Kernel::Int(Binary::Rem) => each!(|a, b| a % b),
        Kernel::Int(Binary::Min) => each!(|a, b| a.min(b)),
        Kernel::Int(Binary::Max) => each!(|a, b| a.max(b)),
        Kernel::Int(Binary::And) => each!(|a, b| a & b),
        Kernel::Int(Binary::Or) => each!(|a, b| a | b),
        Kernel::Int(Binary::Xor) => each!(|a, b| a ^ b),
        Kernel::Int(Binary::Shl | Binary::ShlExact) => each!(|a, b| a.wrapping_shl(b as u32)),
        Kernel::Int(Binary::Shr) => each!(|a, b| a.wrapping_shr(b as u32)),
        Kernel::IntCompare(op) => compare!(op, i64::from),
        Kernel::IntUnary(Unary::Neg) => each!(|a, _| a.wrapping_neg()),
        Kernel::IntUnary(Unary::Abs) => each!(|a, _| a.wrapping_abs()),
        Kernel::IntUnary(Unary::Not) => each!(|a, _| a ^ 1),
        Kernel::IntUnary(_) => each!(|a, _| isqrt(a)),
        Kernel::ShortMul => each!(|a, b| shifted(a as i32 as i64 * b as i32 as i64, tail.shift)),
        Kernel::IsNonzero => each!(|a, _| a != 0),
        Kernel::ShiftBy(count) => each!(|a, _| shifted(a, count)),
        Kernel::Mask(mask) => each!(|a, _| a & mask),
        Kernel::SmallDiv => each!(|a, b| small_div(a, b)),
        Kernel::SmallRem => each!(|a, b| a.wrapping_sub(small_div(a, b).wrapping_mul(b))),
        Kernel::SmallDivBy(b) => each!(|a, _| small_div_by(a, b)),
        Kernel::SmallRemBy(b) => each!(|a, _| a.wrapping_sub(small_div_by(a, b).wrapping_mul(b))),
        Kernel::ToFloat => each!(|a, _| tail.float(a as f64)),
        Kernel::SmallToFloat => each!(|a, _| tail.float(small_to_float(a))),
        Kernel::SmallToInt => each!(|a, _| small_to_int(float(a))),
        Kernel::Float(Binary::Add) => each!(|a, b| bits(float(a) + float(b))),
        Kernel::Float(Binary::Sub) => each!(|a, b| bits(float(a) - float(b))),
        Kernel::Float(Binary::Mul) => each!(|a, b| bits(float(a) * float(b))),
        Kernel::Float(Binary::Div) => each!(|a, b| tail.float(float(a) / float(b))),
        Kernel::FloatDivBy(b) => each!(|a, _| bits(divided_by(float(a), b.into()))),
        Kernel::Float(op) => each!(|a, b| bits(float_binary(op, float(a), float(b)))),
        Kernel::FloatCompare(op) => compare!(op, float),
        Kernel::FloatUnary(Unary::Sqrt) => each!(|a, _| tail.float(float(a).sqrt())),
        Kernel::FloatUnary(Unary::Floor) => each!(|a, _| bits(float(a).floor())),
        Kernel::FloatUnary(Unary::Ceil) => each!(|a, _| bits(float(a).ceil())),
        Kernel::FloatUnary(op) => each!(|a, _| bits(float_unary(op, float(a)))),
    }
}

#[inline(always)]
pub fn all_within(register: &Register, (min, max): (i64, i64)) -> bool {
    let mut outside = false;
    for &lane in &register.0 {
        outside |= (lane < min) | (lane > max);
    }
    !outside
}
