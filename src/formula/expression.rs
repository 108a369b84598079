//! The integer expressions of game files: C's syntax, with every value a signed 64-bit integer.

mod line;

use super::syntax::{Form, Library, Node, Operator, Prefix, Reading};
use crate::game::{Names, Result, Source, Syntax};

/// Why an expression has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undefined {
    #[error("overflows a signed 64-bit integer")]
    Overflow,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("takes the root of a negative number")]
    NegativeRoot,
}

/// A comparison gives 0 or 1, and any value but 0 is true.
#[derive(Debug, Clone)]
pub(crate) struct Expression(Term);

#[derive(Debug, Clone)]
enum Term {
    Constant(i64),
    Variable(usize),
    Compound(Box<Compound>),
}

#[derive(Debug, Clone)]
enum Compound {
    Operation(Operator, Term, Term),
    Choice(Term, Term, Term),
    Isqrt(Term),
    Abs(Term),
    Min(Term, Term),
    Max(Term, Term),
}

impl Expression {
    /// An error names neither a file nor a line: those are the game file's.
    pub fn read(text: &str, variables: &[impl AsRef<str>]) -> Result<Self> {
        let variables: Vec<&str> = variables.iter().map(AsRef::as_ref).collect();
        let names = Names::new("", &variables, ["", ""]);
        let origin = String::new();
        let source = Source { syntax: Syntax::Bare, origin, text: text.to_owned(), function: None };
        let term = super::parsed(&source, &names).and_then(|function| {
            match function.body.children().first().map(|first| &first.form) {
                Some(Form::Return(value)) if !text.contains("return") => term(value),
                _ => function.body.span.refuse("expected one expression"),
            }
        });
        term.map(Self).map_err(|refusal| refusal.quoting(text))
    }

    /// `values` are those of the variables, in the order that they were named in.
    #[inline]
    pub fn evaluate(&self, values: &[i64]) -> Result<i64, Undefined> {
        self.0.evaluate(values)
    }
}

fn term(node: &Node) -> Reading<Term> {
    let compound = match &node.form {
        Form::Int(value, _) => {
            let too_large = |_| node.span.refuse("too large for a signed 64-bit integer");
            return i64::try_from(*value).map(Term::Constant).or_else(too_large);
        }
        Form::Bool(truth) => return Ok(Term::Constant((*truth).into())),
        Form::Variable(at) => return Ok(Term::Variable(*at)),
        Form::Unary(prefix, operand) => {
            let (operator, left) = match prefix {
                Prefix::Plus => return term(operand),
                Prefix::Minus => (Operator::Subtract, 0),
                Prefix::Not => (Operator::Equal, 0),
                Prefix::Complement => (Operator::BitXor, -1),
            };
            Compound::Operation(operator, Term::Constant(left), term(operand)?)
        }
        Form::Binary(operator, _, operands) => {
            Compound::Operation(*operator, term(&operands[0])?, term(&operands[1])?)
        }
        Form::If(condition, then, Some(otherwise)) => {
            Compound::Choice(term(condition)?, term(then)?, term(otherwise)?)
        }
        Form::Call(Library::Isqrt, _, of) => Compound::Isqrt(term(&of[0])?),
        Form::Call(Library::Abs, _, of) => Compound::Abs(term(&of[0])?),
        Form::Call(Library::Min, _, of) => Compound::Min(term(&of[0])?, term(&of[1])?),
        Form::Call(Library::Max, _, of) => Compound::Max(term(&of[0])?, term(&of[1])?),
        _ => {
            let cause = "expected whole numbers, operators, isqrt, abs, min and max only";
            return node.span.refuse(cause);
        }
    };
    Ok(Term::Compound(Box::new(compound)))
}

impl Term {
    /// Most operands are leaves, which are worth no call.
    #[inline(always)]
    fn evaluate(&self, values: &[i64]) -> Result<i64, Undefined> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(at) => Ok(values[*at]),
            Self::Compound(compound) => compound.evaluate(values),
        }
    }
}

impl Compound {
    fn evaluate(&self, values: &[i64]) -> Result<i64, Undefined> {
        match self {
            Self::Operation(operator, left, right) => match (operator, left.evaluate(values)?) {
                (Operator::And, 0) => Ok(0),
                (Operator::Or, left) if left != 0 => Ok(1),
                (_, left) => operate(*operator, left, right.evaluate(values)?),
            },
            Self::Choice(condition, then, otherwise) => {
                if condition.evaluate(values)? == 0 { otherwise } else { then }.evaluate(values)
            }
            Self::Isqrt(of) => of.evaluate(values)?.checked_isqrt().ok_or(Undefined::NegativeRoot),
            Self::Abs(of) => of.evaluate(values)?.checked_abs().ok_or(Undefined::Overflow),
            Self::Min(a, b) => Ok(a.evaluate(values)?.min(b.evaluate(values)?)),
            Self::Max(a, b) => Ok(a.evaluate(values)?.max(b.evaluate(values)?)),
        }
    }
}

#[inline(always)]
fn operate(operator: Operator, a: i64, b: i64) -> Result<i64, Undefined> {
    let count = || u32::try_from(b).ok().filter(|&count| count < i64::BITS);
    let result = match operator {
        Operator::Divide | Operator::Remainder if b == 0 => return Err(Undefined::DivisionByZero),
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => a.checked_div(b),
        Operator::Remainder => a.checked_rem(b),
        Operator::BitAnd => Some(a & b),
        Operator::BitOr => Some(a | b),
        Operator::BitXor => Some(a ^ b),
        Operator::ShiftLeft => count().and_then(|count| (i128::from(a) << count).try_into().ok()),
        Operator::ShiftRight | Operator::ShiftZerosIn => count().map(|count| a >> count),
        Operator::Less => Some((a < b).into()),
        Operator::AtMost => Some((a <= b).into()),
        Operator::Greater => Some((a > b).into()),
        Operator::AtLeast => Some((a >= b).into()),
        Operator::Equal => Some((a == b).into()),
        Operator::Unequal => Some((a != b).into()),
        // The left side has settled nothing.
        Operator::And | Operator::Or => Some((b != 0).into()),
    };
    result.ok_or(Undefined::Overflow)
}

#[cfg(all(test, feature = "parsers"))]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<i64, Undefined> {
        Expression::read(text, &["n", "k"]).unwrap().evaluate(&[17, 3])
    }

    #[test]
    fn operators_mean_what_they_do_in_c_on_64_bits() {
        let expected = [
            ("(n)-k * k", 8),
            ("n * k", 51),
            ("-n / k * 10 + -n % k", -52),
            ("100000 * 100000 + (1 << 40 >> 38)", 10_000_000_004),
            ("(n ^ k) + (n & k) * 100 + (n | k) * 1000 + ~n", 19_100),
            ("(n < 17) + (n <= 17) * 2 + (n > 17) * 4 + (n >= 17) * 8", 10),
            ("(n == k) + (n != k) * 2 + !n * 4 + (n && k) * 8 + (0 || k) * 16", 26),
            ("isqrt(n) * 1000 + min(n, k) * 100 + max(n, k) + abs(k - n)", 4331),
            ("k == 3 ? n : n / 0", 17),
            ("(0 && n / 0) + (k || n / 0)", 1),
        ];
        for (text, expected) in expected {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
        assert_eq!(value("n % (k - 3)"), Err(Undefined::DivisionByZero));
        assert_eq!(value("isqrt(k - n)"), Err(Undefined::NegativeRoot));
        assert_eq!(value("n << 59"), Err(Undefined::Overflow));
        assert_eq!(value("n >> 64"), Err(Undefined::Overflow));
    }

    #[test]
    fn anything_but_one_integer_expression_is_refused() {
        for text in ["", "n +", "m", "sqrt(n)", "1.5", "n = 1", "int a = 1; return a;", "(int)n"] {
            assert!(Expression::read(text, &["n"]).is_err(), "{text}");
        }
    }
}
