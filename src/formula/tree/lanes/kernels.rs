//! Loops over lanes that the compiler turns into vector instructions, for each instruction set.

use crate::formula::tree::exact::{float_binary, float_unary};
use crate::formula::tree::{Binary, Compare, Unary};

pub const LANES: usize = 128;

/// Integers, or the bits of doubles.
#[derive(Clone)]
#[repr(align(64))]
pub struct Register(pub [i64; LANES]);

/// An instruction set that this processor has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Isa(Level);

#[derive(Debug, Clone, Copy)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

impl Isa {
    /// The fastest comes first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        let levels = [
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, has!("avx512dq") && has!("avx512bw") && has!("avx512vl")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, has!("avx2")),
            (Level::Portable, true),
        ];
        levels.into_iter().filter(|(_, present)| *present).map(|(level, _)| Self(level))
    }

    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Level::Portable))
    }

    /// Only what is inlined into `work` gets the instructions.
    pub(super) fn run(self, work: impl FnOnce()) {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512dq,avx512bw,avx512vl")]
        fn with_avx512(work: impl FnOnce()) {
            work();
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        match self.0 {
            // SAFETY: only `available` makes this level, once it has detected the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            Level::Portable => work(),
        }
    }
}

/// The magnitude below which integers and doubles convert by one addition.
pub const SMALL: u128 = 1 << 51;
/// In the doubles around this one, the last bit counts ones.
const PIVOT: f64 = (3 * SMALL) as f64;

/// None checks anything: the plan picks one only where its result is right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    Copy,
    Select,
    Int(Binary),
    IntCompare(Compare),
    IntUnary(Unary),
    IsNonzero,
    ShiftBy(u32),
    Mask(i64),
    /// By way of doubles, for [`SMALL`] operands.
    SmallDiv,
    SmallRem,
    ToFloat,
    SmallToFloat,
    SmallToInt,
    Float(Binary),
    FloatCompare(Compare),
    FloatUnary(Unary),
}

#[inline(always)]
fn small_to_float(a: i64) -> f64 {
    float(a.wrapping_add(bits(PIVOT))) - PIVOT
}

#[inline(always)]
fn small_to_int(a: f64) -> i64 {
    bits(a.trunc() + PIVOT).wrapping_sub(bits(PIVOT))
}

#[inline(always)]
fn small_div(a: i64, b: i64) -> i64 {
    small_to_int(small_to_float(a) / small_to_float(b))
}

/// The root in doubles is never too small, and at most one too great.
#[inline(always)]
fn isqrt(a: i64) -> i64 {
    let root = small_to_int((a as f64).sqrt());
    root.wrapping_sub((root.wrapping_mul(root) > a).into())
}

#[inline(always)]
fn float(bits: i64) -> f64 {
    f64::from_bits(bits as u64)
}

#[inline(always)]
fn bits(float: f64) -> i64 {
    float.to_bits() as i64
}

#[inline(always)]
pub fn run(kernel: Kernel, registers: &[Register], operands: &[usize; 3], out: &mut Register) {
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
                Compare::Eq => each!(|a, b| $read(a) == $read(b)),
                Compare::Ne => each!(|a, b| $read(a) != $read(b)),
                Compare::Lt => each!(|a, b| $read(a) < $read(b)),
                Compare::Le => each!(|a, b| $read(a) <= $read(b)),
                Compare::Gt => each!(|a, b| $read(a) > $read(b)),
                Compare::Ge => each!(|a, b| $read(a) >= $read(b)),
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
        Kernel::Int(Binary::Mul) => each!(|a, b| a.wrapping_mul(b)),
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
        Kernel::IsNonzero => each!(|a, _| a != 0),
        Kernel::ShiftBy(count) => each!(|a, _| (a as u64).wrapping_shr(count) as i64),
        Kernel::Mask(mask) => each!(|a, _| a & mask),
        Kernel::SmallDiv => each!(|a, b| small_div(a, b)),
        Kernel::SmallRem => each!(|a, b| a.wrapping_sub(small_div(a, b).wrapping_mul(b))),
        Kernel::ToFloat => each!(|a, _| bits(a as f64)),
        Kernel::SmallToFloat => each!(|a, _| bits(small_to_float(a))),
        Kernel::SmallToInt => each!(|a, _| small_to_int(float(a))),
        Kernel::Float(Binary::Add) => each!(|a, b| bits(float(a) + float(b))),
        Kernel::Float(Binary::Sub) => each!(|a, b| bits(float(a) - float(b))),
        Kernel::Float(Binary::Mul) => each!(|a, b| bits(float(a) * float(b))),
        Kernel::Float(Binary::Div) => each!(|a, b| bits(float(a) / float(b))),
        Kernel::Float(op) => each!(|a, b| bits(float_binary(op, float(a), float(b)))),
        Kernel::FloatCompare(op) => compare!(op, float),
        Kernel::FloatUnary(Unary::Sqrt) => each!(|a, _| bits(float(a).sqrt())),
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
