//! Reads an expression into a tree, and evaluates it.

use crate::model::{Names, Source, Syntax};
use crate::source::number_functions::NumberFunction;
use crate::source::parse;
use crate::source::stack::with_deep_stack;
use crate::source::syntax::{Ast, Form, Library, Operator, Prefix, Reading};
use crate::support::{Error, Result};

const EXPECTED: &str = "expected whole numbers, operators, isqrt, abs, min, max, is_prime, gcd, \
                        popcount and log2 only";

/// Why an expression has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undefined {
    #[error("overflows a signed 64-bit integer")]
    Overflow,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("takes the root of a negative number")]
    NegativeRoot,
    #[error("gives a function a number for which it has no value")]
    OutsideDomain,
}

/// A comparison gives 0 or 1, and any value but 0 is true.
#[derive(Debug, Clone)]
pub(crate) struct Expression(pub(super) Expr);

#[derive(Debug, Clone)]
pub(super) enum Expr {
    Constant(i64),
    Variable(usize),
    Compound(Box<Compound>),
}

#[derive(Debug, Clone)]
pub(super) enum Compound {
    Operation(Operator, Expr, Expr),
    Choice(Expr, Expr, Expr),
    Isqrt(Expr),
    Abs(Expr),
    Min(Expr, Expr),
    Max(Expr, Expr),
    Apply(NumberFunction, Expr, Expr),
}

impl Expression {
    /// An error names neither a file nor a line: those are the game file's.
    pub fn read(text: &str, variables: &[impl AsRef<str>]) -> Result<Self> {
        let (expression, slip) = Self::read_despite_a_slip(text, variables)?;
        slip.map_or(Ok(expression), Err)
    }

    /// Stored game files must still open, so `n // 2` and `n & 1 == 0` get C's reading, and beside
    /// it why that was hardly meant.
    pub fn read_despite_a_slip(
        text: &str,
        variables: &[impl AsRef<str>],
    ) -> Result<(Self, Option<Error>)> {
        let variables: Vec<&str> = variables.iter().map(AsRef::as_ref).collect();
        let names = Names::new("", &variables, ["", ""]);
        let origin = String::new();
        let source = Source { syntax: Syntax::Bare, origin, text: text.to_owned(), function: None };
        let read = with_deep_stack(|| {
            let module = parse::module(&source, &names)?;
            let function = &module.routines[0];
            match function.body.children().first().map(|first| &first.form) {
                Some(Form::Return(value)) if !text.contains("return") => {
                    throughout(value, text, refuse_chain)?;
                    let slip = throughout(value, text, refuse_bits_of_a_comparison).err();
                    Ok((term(value)?, module.slip.clone().or(slip)))
                }
                _ => function.body.span.refuse("expected one expression"),
            }
        });
        if read.is_err() && text.contains("**") && !text.contains("/*") {
            return Err(Error::new("there is no `**`: write `k * k` or `1 << k`"));
        }
        let (term, slip) = read.map_err(|refusal| refusal.quoting(text))?;
        Ok((Self(term), slip.map(|slip| slip.quoting(text))))
    }

    /// `values` are those of the variables, in the order that they were named in.
    #[inline]
    pub fn evaluate(&self, values: &[i64]) -> Result<i64, Undefined> {
        self.0.evaluate(values)
    }

    pub fn mentions(&self, variable: usize) -> bool {
        self.0.mentions(variable)
    }
}

fn throughout(node: &Ast, text: &str, refuse: fn(&Ast, &str) -> Reading<()>) -> Reading<()> {
    refuse(node, text)?;
    node.children().into_iter().try_for_each(|child| throughout(child, text, refuse))
}

/// In C, `n & 1 == 0` is `n & (1 == 0)`. A comparison of two numbers is never what was meant.
fn refuse_bits_of_a_comparison(node: &Ast, text: &str) -> Reading<()> {
    use Operator::{BitAnd, BitOr, BitXor, Equal, Unequal};
    if let Form::Binary(BitAnd | BitOr | BitXor, sign, operands) = &node.form
        && let Form::Binary(comparison, inner, sides) = &operands[1].form
        && (comparison.orders() || matches!(comparison, Equal | Unequal))
        && sides.iter().all(|side| matches!(side.form, Form::Int(..)))
        && is_balanced(&text[sign.end..inner.start])
    {
        let sign = sign.of(text);
        return node.span.refuse(format!("C compares before it works out `{sign}`: add brackets"));
    }
    Ok(())
}

/// C would compare the 0 or 1 of `a < b` with `c`, which nobody who writes `a < b < c` means.
fn refuse_chain(node: &Ast, text: &str) -> Reading<()> {
    if let Form::Binary(last, outer, operands) = &node.form
        && let Form::Binary(first, inner, _) = &operands[0].form
        && first.orders()
        && last.orders()
    {
        let middle = &text[inner.end..outer.start];
        if is_balanced(middle) {
            let (left, right) =
                (&text[node.span.start..outer.start], &text[outer.start..node.span.end]);
            let (left, middle) = (left.trim_end(), middle.trim());
            return node
                .span
                .refuse(format!("comparisons do not chain: write `{left} && {middle} {right}`"));
        }
    }
    Ok(())
}

fn is_balanced(text: &str) -> bool {
    text.matches(')').count() == text.matches('(').count()
}

fn term(node: &Ast) -> Reading<Expr> {
    let compound = match &node.form {
        Form::Int(value, _) => {
            let too_large = |_| node.span.refuse("too large for a signed 64-bit integer");
            return i64::try_from(*value).map(Expr::Constant).or_else(too_large);
        }
        Form::Bool(truth) => return Ok(Expr::Constant((*truth).into())),
        Form::Variable(at) => return Ok(Expr::Variable(*at)),
        Form::Unary(prefix, operand) => {
            let (operator, left) = match prefix {
                Prefix::Plus => return term(operand),
                Prefix::Minus => (Operator::Subtract, 0),
                Prefix::Not => (Operator::Equal, 0),
                Prefix::Complement => (Operator::BitXor, -1),
            };
            Compound::Operation(operator, Expr::Constant(left), term(operand)?)
        }
        Form::Binary(operator, _, operands) => {
            Compound::Operation(*operator, term(&operands[0])?, term(&operands[1])?)
        }
        Form::If(parts) => Compound::Choice(term(&parts[0])?, term(&parts[1])?, term(&parts[2])?),
        Form::Call(Library::Isqrt, _, of) => Compound::Isqrt(term(&of[0])?),
        Form::Call(Library::Abs, _, of) => Compound::Abs(term(&of[0])?),
        Form::Call(Library::Min, _, of) => Compound::Min(term(&of[0])?, term(&of[1])?),
        Form::Call(Library::Max, _, of) => Compound::Max(term(&of[0])?, term(&of[1])?),
        Form::Apply(callee, of) => {
            let Form::Name(name) = &callee.form else { return node.span.refuse(EXPECTED) };
            match NumberFunction::named(name) {
                Some((function, operands)) if operands == of.len() => {
                    let second = of.get(1).map_or(Ok(Expr::Constant(0)), term)?;
                    Compound::Apply(function, term(&of[0])?, second)
                }
                Some((_, operands)) => {
                    return node
                        .span
                        .refuse(format!("expected {operands} operands, found {}", of.len()));
                }
                None => return node.span.refuse(EXPECTED),
            }
        }
        _ => return node.span.refuse(EXPECTED),
    };
    Ok(Expr::Compound(Box::new(compound)))
}

impl Expr {
    fn mentions(&self, variable: usize) -> bool {
        let operands = match self {
            Self::Constant(_) => return false,
            Self::Variable(at) => return *at == variable,
            Self::Compound(compound) => match &**compound {
                Compound::Isqrt(a) | Compound::Abs(a) => vec![a],
                Compound::Operation(_, a, b)
                | Compound::Min(a, b)
                | Compound::Max(a, b)
                | Compound::Apply(_, a, b) => {
                    vec![a, b]
                }
                Compound::Choice(a, b, c) => vec![a, b, c],
            },
        };
        operands.into_iter().any(|operand| operand.mentions(variable))
    }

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
            Self::Apply(function, a, b) => function
                .apply(a.evaluate(values)?, b.evaluate(values)?)
                .ok_or(Undefined::OutsideDomain),
            Self::Max(a, b) => Ok(a.evaluate(values)?.max(b.evaluate(values)?)),
        }
    }
}

#[inline(always)]
pub(super) fn operate(operator: Operator, a: i64, b: i64) -> Result<i64, Undefined> {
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
        Operator::FloorDivide | Operator::Power | Operator::Identical | Operator::NotIdentical => {
            unreachable!("C has no such operator")
        }
    };
    result.ok_or(Undefined::Overflow)
}

#[cfg(test)]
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
            ("is_prime(n) * 1000 + gcd(n + 1, -4 * k) * 100 + popcount(n) * 10 + log2(n)", 1624),
            ("((0 < k) < n) + (k < n == 1)", 2),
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
    fn a_chain_of_comparisons_is_refused_with_the_way_to_write_it() {
        let refusal =
            Expression::read("n > 1 && 0 < (n - 1) <= n", &["n"]).unwrap_err().to_string();
        assert!(refusal.contains("write `0 < (n - 1) && (n - 1) <= n`"), "{refusal}");
        assert_eq!(value("log2(k - 3)"), Err(Undefined::OutsideDomain));
    }

    #[test]
    fn what_c_would_misread_is_refused_and_its_plain_spelling_is_not() {
        for (slip, cause) in [
            ("n // 2", "`//` starts a comment"),
            ("n//k >= 1", "`//` starts a comment"),
            ("2**k", "there is no `**`"),
            ("n & 1 == 0 && n > 0", "C compares before it works out `&`"),
            ("n ^ (3) != 0", "C compares before it works out `^`"),
        ] {
            let refusal = Expression::read(slip, &["n", "k"]).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{slip}: {refusal}");
        }
        for (text, expected) in [
            ("n / 2 // half of the pile", 8),
            ("n / 2 // **half** of it", 8),
            ("(n & 1) == 1", 1),
            ("n & k == 3", 1),
            ("n & ((1) == (1))", 1),
            ("n > 1 & k == 3 & n < 99", 1),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn anything_but_one_integer_expression_is_refused() {
        for text in ["", "n +", "m", "sqrt(n)", "1.5", "n = 1", "int a = 1; return a;", "(int)n"] {
            assert!(Expression::read(text, &["n"]).is_err(), "{text}");
        }
    }
}
