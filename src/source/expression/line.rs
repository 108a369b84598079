//! Shows that an expression is a straight line between two points, from its form alone.

use super::tree::{Compound, Expr, Expression, operate};
use crate::source::syntax::Operator;

/// A line's values at its two ends. What does not overflow at either does not between them.
type Ends = [i64; 2];

impl Expression {
    /// As the variables move evenly from `ends[0]` to `ends[1]`: the expression's values at both
    /// ends, if it is sure to move evenly too, and to be defined all the way.
    pub fn line(&self, ends: [&[i64]; 2]) -> Option<Ends> {
        line(&self.0, ends)
    }
}

fn line(term: &Expr, ends: [&[i64]; 2]) -> Option<Ends> {
    let of = |term| line(term, ends);
    let truth = |term| of(term).and_then(|value| keeps_to_one_side(value, [0; 2]));
    let compound = match term {
        Expr::Constant(value) => return Some([*value; 2]),
        Expr::Variable(at) => return Some(ends.map(|values| values[*at])),
        Expr::Compound(compound) => &**compound,
    };
    match compound {
        Compound::Operation(Operator::And, left, right) => {
            Some([(truth(left)?.is_ne() && truth(right)?.is_ne()).into(); 2])
        }
        Compound::Operation(Operator::Or, left, right) => {
            Some([(truth(left)?.is_ne() || truth(right)?.is_ne()).into(); 2])
        }
        Compound::Operation(operator, left, right) => operation(*operator, of(left)?, of(right)?),
        Compound::Choice(condition, then, otherwise) => {
            of(if truth(condition)?.is_ne() { then } else { otherwise })
        }
        Compound::Min(a, b) | Compound::Max(a, b) => {
            let (a, b) = (of(a)?, of(b)?);
            let wants_less = matches!(compound, Compound::Min(..));
            Some(if keeps_to_one_side(a, b)?.is_lt() == wants_less { a } else { b })
        }
        Compound::Abs(operand) => {
            let [first, last] = truth(operand).and(of(operand))?;
            Some([first.checked_abs()?, last.checked_abs()?])
        }
        Compound::Apply(function, a, b) => {
            Some([function.apply(of(a).filter(is_level)?[0], of(b).filter(is_level)?[0])?; 2])
        }
        Compound::Isqrt(operand) => Some([of(operand).filter(is_level)?[0].checked_isqrt()?; 2]),
    }
}

fn operation(operator: Operator, a: Ends, b: Ends) -> Option<Ends> {
    use Operator::{Add, AtLeast, AtMost, Equal, Greater, Less, Multiply, Subtract, Unequal};
    let is_straight = match operator {
        Add | Subtract => true,
        Multiply => is_level(&a) || is_level(&b),
        Less | AtMost | Greater | AtLeast | Equal | Unequal => keeps_to_one_side(a, b).is_some(),
        _ => is_level(&a) && is_level(&b),
    };
    let at = |end: usize| operate(operator, a[end], b[end]).ok().filter(|_| is_straight);
    Some([at(0)?, at(1)?])
}

fn is_level(line: &Ends) -> bool {
    line[0] == line[1]
}

/// Two lines that compare alike at both ends do so everywhere between.
fn keeps_to_one_side(a: Ends, b: Ends) -> Option<std::cmp::Ordering> {
    Some(a[0].cmp(&b[0])).filter(|&order| order == a[1].cmp(&b[1]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::TestRunner;

    use super::*;

    fn texts() -> impl Strategy<Value = String> {
        let operators =
            "+ - * / % & | ^ << >> < <= > >= == != && ||".split(' ').collect::<Vec<_>>();
        let leaf =
            select(vec!["n", "n", "n", "0", "1", "3", "9", "12", "20"]).prop_map(String::from);
        leaf.prop_recursive(3, 12, 3, move |inner| {
            let parts = (0..9, select(operators.clone()), [inner.clone(), inner.clone(), inner]);
            parts.prop_map(|(form, operator, [a, b, c])| match form {
                0 => format!("({a} ? {b} : {c})"),
                1 => format!("min({a}, {b})"),
                2 => format!("max({a}, {b})"),
                3 => format!("abs({a} - {b})"),
                4 => format!("isqrt({a})"),
                _ => format!("({a} {operator} {b})"),
            })
        })
    }

    #[test]
    fn what_is_called_a_line_is_one_at_every_point() {
        let (texts, mut runner, mut lines) = (texts(), TestRunner::deterministic(), 0);
        for _ in 0..1500 {
            let text = texts.new_tree(&mut runner).unwrap().current();
            let expression = Expression::read(&text, &["n"]).unwrap();
            for (low, high) in [(0, 24), (4, 16), (13, 40)] {
                let Some([first, last]) = expression.line([&[low], &[high]]) else { continue };
                lines += 1;
                for n in low..=high {
                    let risen = i128::from(expression.evaluate(&[n]).expect(&text) - first);
                    let expected = i128::from(last - first) * i128::from(n - low);
                    assert_eq!(risen * i128::from(high - low), expected, "{text} at {n}");
                }
            }
        }
        assert!(lines > 1000, "only {lines} lines were found");
    }
}
