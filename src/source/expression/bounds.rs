//! Bounds an expression on ranges of its variables, by interval arithmetic.

use super::tree::{Compound, Expr, Expression};
use crate::ir::bounds::Interval;
use crate::source::number_functions::NumberFunction;
use crate::source::syntax::Operator;

impl Expression {
    /// Holds every value that it has while each variable is between its two ends, and perhaps more.
    pub fn bounds(&self, variables: &[[i64; 2]]) -> [i64; 2] {
        let Interval { low, high, .. } = bounds(&self.0, variables);
        [low as i64, high as i64]
    }
}

fn bounds(term: &Expr, variables: &[[i64; 2]]) -> Interval {
    let [low, high] = match term {
        Expr::Constant(value) => [(*value).into(); 2],
        Expr::Variable(at) => variables[*at].map(i128::from),
        Expr::Compound(compound) => {
            let known = compound_bounds(compound, |operand| bounds(operand, variables));
            known.map_or([i128::MIN, i128::MAX], |it| [it.low, it.high])
        }
    };
    // What overflows has no value.
    let clamp = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into());
    Interval::between(clamp(low), clamp(high))
}

/// `None` if it may be anything.
fn compound_bounds(compound: &Compound, of: impl Fn(&Expr) -> Interval) -> Option<Interval> {
    let rising = |a: Interval, op: fn(i128) -> i128| Interval::between(op(a.low), op(a.high));
    Some(match compound {
        Compound::Operation(operator, a, b) => operation(*operator, of(a), of(b))?,
        Compound::Choice(condition, then, otherwise) => match of(condition) {
            truth if !truth.straddles(0) => of(then),
            truth if truth.constant().is_some() => of(otherwise),
            _ => {
                let (a, b) = (of(then), of(otherwise));
                Interval::between(a.low.min(b.low), a.high.max(b.high))
            }
        },
        Compound::Isqrt(a) => rising(of(a), |a| a.max(0).isqrt()),
        Compound::Abs(a) => {
            let a = of(a);
            Interval::between(a.low.max(-a.high).max(0), magnitude(a))
        }
        Compound::Min(a, b) => of(a).corners(of(b), |a, b| Some(a.min(b)))?,
        Compound::Max(a, b) => of(a).corners(of(b), |a, b| Some(a.max(b)))?,
        Compound::Apply(function, a, b) => match function {
            NumberFunction::IsPrime => up_to(1),
            NumberFunction::Gcd => up_to(magnitude(of(a)).max(magnitude(of(b)))),
            NumberFunction::Popcount => up_to(bit_length(of(a).high).into()),
            NumberFunction::Log2 => rising(of(a), |a| a.max(1).ilog2().into()),
        },
    })
}

fn operation(operator: Operator, a: Interval, b: Interval) -> Option<Interval> {
    let counts = Interval::between(b.low.clamp(0, 63), b.high.clamp(0, 63));
    let are_natural = a.low >= 0 && b.low >= 0;
    match operator {
        Operator::Add => a.corners(b, i128::checked_add),
        Operator::Subtract => a.corners(b, i128::checked_sub),
        Operator::Multiply => a.corners(b, i128::checked_mul),
        Operator::Divide if b.straddles(0) => Some(Interval::between(-magnitude(a), magnitude(a))),
        Operator::Divide => a.corners(b, i128::checked_div),
        Operator::Remainder => {
            let most = (magnitude(b) - 1).max(0);
            Some(Interval::between(a.low.clamp(-most, 0), a.high.clamp(0, most)))
        }
        Operator::ShiftLeft => a.corners(counts, |a, count| Some(a << count)),
        Operator::ShiftRight => a.corners(counts, |a, count| Some(a >> count)),
        Operator::BitAnd => are_natural.then(|| up_to(a.high.min(b.high))),
        Operator::BitOr | Operator::BitXor => {
            are_natural.then(|| up_to((1 << bit_length(a.high.max(b.high))) - 1))
        }
        Operator::Less => a.corners(b, |a, b| Some((a < b).into())),
        Operator::AtMost => a.corners(b, |a, b| Some((a <= b).into())),
        Operator::Greater => a.corners(b, |a, b| Some((a > b).into())),
        Operator::AtLeast => a.corners(b, |a, b| Some((a >= b).into())),
        Operator::Equal | Operator::Unequal | Operator::And | Operator::Or => Some(up_to(1)),
        _ => None,
    }
}

fn up_to(high: i128) -> Interval {
    Interval::between(0, high)
}

fn magnitude(values: Interval) -> i128 {
    values.magnitude() as i128
}

fn bit_length(number: i128) -> u32 {
    i128::BITS - number.max(0).leading_zeros()
}

#[test]
fn every_value_is_within_the_bounds() {
    let operators = "+ - * / % << >> & | ^ < <= > >= == != && ||".split(' ');
    let calls = "min(a,b) max(a,b) gcd(a,b) abs(a) isqrt(a) log2(a) popcount(a) is_prime(a) a?b:3";
    let texts = operators.map(|it| format!("a {it} b")).chain(calls.split(' ').map(String::from));
    let near = |at: i64| [at, at + 2];
    let ranges = [[-9, -2], [-4, 5], [0, 0], [0, 7], [3, 3], [5, 12], [60, 66]];
    let ranges = [&ranges[..], &[near(i64::MIN), near(i64::MAX - 2)]].concat();
    for text in texts {
        let expression = Expression::read(&text, &["a", "b"]).unwrap();
        for (a, b) in ranges.iter().flat_map(|&a| ranges.iter().map(move |&b| (a, b))) {
            let [low, high] = expression.bounds(&[a, b]);
            let points = (a[0]..=a[1]).flat_map(|a| (b[0]..=b[1]).map(move |b| [a, b]));
            let mut values = points.filter_map(|point| expression.evaluate(&point).ok());
            assert!(values.all(|value| (low..=high).contains(&value)), "{text} on {a:?}, {b:?}");
        }
    }
}
