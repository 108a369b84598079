//! Loops over lanes that the compiler turns into vector instructions, for each instruction set.

use super::arithmetic::{
    bits, divided_by, float, isqrt, shifted, small_div, small_div_by, small_rem_by, small_to_float,
    small_to_int,
};
use crate::ir::exact::{float_binary, float_unary};
use crate::ir::{Binary, Compare, Unary};

pub const LANES: usize = 512;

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
    /// [`Self::SmallToFloat`] with the tail's `head`, and then the square root.
    SmallRoot,
    /// Compares the difference of two integers with a third.
    DifferenceCompare(Compare),
}

impl Kernel {
    pub fn has_float_tail(self) -> bool {
        self.is_a_root()
            || matches!(self, Self::ToFloat | Self::SmallToFloat | Self::Float(Binary::Div))
    }

    pub fn is_a_root(self) -> bool {
        matches!(self, Self::SmallRoot | Self::FloatUnary(Unary::Sqrt))
    }
}

/// What some kernels go on to do to their result.
#[derive(Clone, Copy)]
pub struct Tail {
    /// For the operand of a root.
    pub head: Scaling,
    pub line: Scaling,
    /// A root is then divided and rounded to a whole number, while the next root is under way.
    pub divisor: Option<u32>,
    pub rounding: Option<Unary>,
    /// A product that is not negative is shifted right.
    pub shift: u32,
    /// What a comparison gives if it holds, and if not.
    pub picks: [i64; 2],
}

/// A double is multiplied and rounded, then added to and rounded.
#[derive(Clone, Copy)]
pub struct Scaling {
    pub scale: f64,
    pub offset: f64,
}

impl Scaling {
    /// Adding +0 would change -0.
    pub const NONE: Self = Self { scale: 1.0, offset: -0.0 };

    #[inline(always)]
    fn of(self, value: f64) -> f64 {
        value * self.scale + self.offset
    }
}

impl Tail {
    pub const NONE: Self = Self {
        head: Scaling::NONE,
        line: Scaling::NONE,
        divisor: None,
        rounding: None,
        shift: 0,
        picks: [1, 0],
    };

    #[inline(always)]
    fn pick(self, holds: bool) -> i64 {
        std::hint::select_unpredictable(holds, self.picks[0], self.picks[1])
    }
}

/// Says whether `out` may have changed. Kernels whose result often stands still look, and the others
/// say yes. A comparison keeps in `held` the number of lanes in which it last held.
#[inline(always)]
pub fn run(
    kernel: Kernel,
    &tail: &Tail,
    registers: &[Register],
    operands: &[usize; 3],
    out: &mut Register,
    held: &mut Option<usize>,
) -> bool {
    let (a, b, c) =
        (&registers[operands[0]].0, &registers[operands[1]].0, &registers[operands[2]].0);
    // A closure could be left out of line, where it would lack the vector instructions.
    macro_rules! each {
        (|$($operand:pat_param),+| $result:expr) => {{
            for at in 0..LANES {
                let ($($operand),+, ..) = (a[at], b[at], c[at]);
                out.0[at] = i64::from($result);
            }
            true
        }};
    }
    macro_rules! watched {
        (|$($operand:pat_param),+| $result:expr) => {{
            let mut differences = 0;
            for at in 0..LANES {
                let ($($operand),+, ..) = (a[at], b[at], c[at]);
                let result = i64::from($result);
                differences |= result ^ out.0[at];
                out.0[at] = result;
            }
            differences != 0
        }};
    }
    // Roots are slow. One that is rounded keeps order, so between two operands that give the same
    // whole number every operand gives it.
    macro_rules! stepwise {
        (|$a:ident| $result:expr) => {{
            let ends = (a[0].min(a[LANES - 1]), a[0].max(a[LANES - 1]));
            let (low, high) = (
                {
                    let $a = ends.0;
                    $result
                },
                {
                    let $a = ends.1;
                    $result
                },
            );
            // The bits of a negative double are out of order, and a zero has two signs.
            let is_flat = low == high && low << 1 != 0 && !float(low).is_nan() && ends.0 >= 0;
            if is_flat && all_within(&registers[operands[0]], ends) {
                fill(out, low)
            } else {
                watched!(|$a| $result)
            }
        }};
    }
    macro_rules! rounded {
        (|$a:ident| $result:expr) => {
            match tail.rounding {
                None => each!(|$a| bits($result)),
                Some(Unary::Floor) => stepwise!(|$a| bits($result.floor())),
                Some(_) => stepwise!(|$a| bits($result.ceil())),
            }
        };
    }
    macro_rules! root {
        (|$a:ident| $square:expr) => {
            match tail.divisor.map(f64::from) {
                None => rounded!(|$a| tail.line.of($square.sqrt())),
                Some(divisor) => rounded!(|$a| divided_by(tail.line.of($square.sqrt()), divisor)),
            }
        };
    }
    // What held in all lanes or in none is likely to do so again, and then nothing need be written.
    macro_rules! counted {
        (|$($operand:ident),+| $holds:expr) => {{
            // A check for overflow would keep these loops from being vectorised.
            let mut count = 0usize;
            if matches!(*held, Some(0 | LANES)) {
                for at in 0..LANES {
                    let ($($operand),+, ..) = (a[at], b[at], c[at]);
                    count = count.wrapping_add(usize::from($holds));
                }
                if *held == Some(std::mem::take(&mut count)) {
                    return false;
                }
            }
            for at in 0..LANES {
                let ($($operand),+, ..) = (a[at], b[at], c[at]);
                count = count.wrapping_add(usize::from($holds));
                out.0[at] = tail.pick($holds);
            }
            *held = Some(count);
            true
        }};
    }
    macro_rules! compare {
        ($op:expr, |$($operand:ident),+| $left:expr, $right:expr) => {
            match $op {
                Compare::Eq => counted!(|$($operand),+| $left == $right),
                Compare::Ne => counted!(|$($operand),+| $left != $right),
                Compare::Lt => counted!(|$($operand),+| $left < $right),
                Compare::Le => counted!(|$($operand),+| $left <= $right),
                Compare::Gt => counted!(|$($operand),+| $left > $right),
                Compare::Ge => counted!(|$($operand),+| $left >= $right),
            }
        };
    }
    match kernel {
        Kernel::Copy => each!(|a| a),
        Kernel::Select => each!(|a, b, c| std::hint::select_unpredictable(a != 0, b, c)),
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
        Kernel::Int(Binary::MulPow2 | Binary::Gcd) => unreachable!("no plan has this kernel"),
        Kernel::IntCompare(op) => compare!(op, |a, b| a, b),
        Kernel::DifferenceCompare(op) => compare!(op, |a, b, c| a.wrapping_sub(b), c),
        Kernel::IntUnary(Unary::Neg) => each!(|a| a.wrapping_neg()),
        Kernel::IntUnary(Unary::Abs) => each!(|a| a.wrapping_abs()),
        Kernel::IntUnary(Unary::Not) => each!(|a| a ^ 1),
        Kernel::IntUnary(_) => stepwise!(|a| isqrt(a)),
        Kernel::ShortMul => each!(|a, b| shifted(a as i32 as i64 * b as i32 as i64, tail.shift)),
        Kernel::IsNonzero => each!(|a| a != 0),
        Kernel::ShiftBy(count) => each!(|a| shifted(a, count)),
        Kernel::Mask(mask) => each!(|a| a & mask),
        Kernel::SmallDiv => each!(|a, b| small_div(a, b)),
        Kernel::SmallRem => each!(|a, b| a.wrapping_sub(small_div(a, b).wrapping_mul(b))),
        Kernel::SmallDivBy(b) => watched!(|a| small_div_by(a, b)),
        Kernel::SmallRemBy(b) => each!(|a| small_rem_by(a, b)),
        Kernel::ToFloat => each!(|a| bits(tail.line.of(a as f64))),
        Kernel::SmallToFloat => each!(|a| bits(tail.line.of(small_to_float(a)))),
        Kernel::SmallToInt => watched!(|a| small_to_int(float(a))),
        Kernel::Float(Binary::Add) => each!(|a, b| bits(float(a) + float(b))),
        Kernel::Float(Binary::Sub) => each!(|a, b| bits(float(a) - float(b))),
        Kernel::Float(Binary::Mul) => each!(|a, b| bits(float(a) * float(b))),
        Kernel::Float(Binary::Div) => each!(|a, b| bits(tail.line.of(float(a) / float(b)))),
        Kernel::FloatDivBy(b) => each!(|a| bits(divided_by(float(a), b.into()))),
        Kernel::Float(op) => each!(|a, b| bits(float_binary(op, float(a), float(b)))),
        Kernel::FloatCompare(op) => compare!(op, |a, b| float(a), float(b)),
        Kernel::FloatUnary(Unary::Sqrt) => root!(|a| float(a)),
        Kernel::SmallRoot => root!(|a| tail.head.of(small_to_float(a))),
        Kernel::FloatUnary(Unary::Floor) => watched!(|a| bits(float(a).floor())),
        Kernel::FloatUnary(Unary::Ceil) => watched!(|a| bits(float(a).ceil())),
        Kernel::FloatUnary(op) => each!(|a| bits(float_unary(op, float(a)))),
    }
}

/// The range must be narrower than 2^63. One of a lane's two distances is then negative just if it
/// lies outside, even where they wrap.
#[inline(always)]
pub fn all_within(register: &Register, (min, max): (i64, i64)) -> bool {
    let mut distances = 0;
    for &lane in &register.0 {
        distances |= lane.wrapping_sub(min) | max.wrapping_sub(lane);
    }
    distances >= 0
}

/// Says whether that changed anything. It seldom does, and reading is quicker than writing.
#[inline(always)]
fn fill(register: &mut Register, value: i64) -> bool {
    let mut differences = 0;
    for &lane in &register.0 {
        differences |= lane ^ value;
    }
    if differences != 0 {
        register.0.fill(value);
    }
    differences != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(kernel: Kernel, tail: &Tail, operand: [i64; LANES]) -> [i64; LANES] {
        let mut out = Register([0; LANES]);
        run(kernel, tail, &[Register(operand)], &[0; 3], &mut out, &mut None);
        out.0
    }

    #[test]
    fn a_rounded_root_is_right_in_a_lane_that_is_not_between_the_ends() {
        let ceiling = Tail { rounding: Some(Unary::Ceil), ..Tail::NONE };
        for odd_one in [0, 99, 100, 101, 120, 121, 122, 1 << 40] {
            let mut squares = std::array::from_fn(|at| 102 + at as i64 % 9);
            squares[LANES / 2] = odd_one;
            assert_eq!(
                results(Kernel::IntUnary(Unary::Isqrt), &Tail::NONE, squares),
                squares.map(i64::isqrt)
            );
            let expected = squares.map(|square| bits((square as f64).sqrt().ceil()));
            assert_eq!(results(Kernel::SmallRoot, &ceiling, squares), expected);
            let doubles = squares.map(|square| bits(square as f64));
            assert_eq!(results(Kernel::FloatUnary(Unary::Sqrt), &ceiling, doubles), expected);
        }
    }

    #[test]
    fn a_lane_is_within_a_range_only_if_it_is_between_its_ends() {
        let lanes = [i64::MIN, i64::MIN + 1, -6, -5, -1, 0, 1, 9, 10, i64::MAX - 1, i64::MAX];
        for (min, max) in [(0, 0), (-5, 9), (1, 9), (0, i64::MAX)] {
            for lane in lanes {
                let mut register = Register([max; LANES]);
                register.0[3] = lane;
                assert_eq!(all_within(&register, (min, max)), (min..=max).contains(&lane));
            }
        }
    }

    #[test]
    fn a_negative_double_is_not_taken_to_lie_between_two_zeros() {
        let tail = Tail {
            line: Scaling { scale: 1.0, offset: 5.0 },
            rounding: Some(Unary::Floor),
            ..Tail::NONE
        };
        let mut doubles = [bits(-0.0); LANES];
        (doubles[7], doubles[LANES - 1]) = (bits(-4.0), bits(0.0));
        assert!(float(results(Kernel::FloatUnary(Unary::Sqrt), &tail, doubles)[7]).is_nan());
    }
}
