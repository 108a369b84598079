//! Writes an expression as an SMT-LIB integer, for where it is known to have a value.

use super::tree::{Compound, Expr, Expression};
use crate::source::syntax::Operator;

impl Expression {
    /// Defines the functions that [`Self::smt`] names.
    pub fn smt_prelude() -> String {
        let power = (1..63)
            .fold("1".to_owned(), |rest, by| format!("(ite (= n {by}) {} {rest})", 1u64 << by));
        format!(
            "(define-fun number ((truth Bool)) Int (ite truth 1 0))
(define-fun quotient ((a Int) (b Int)) Int (ite (< a 0) (- (div (- a) b)) (div a b)))
(define-fun remainder ((a Int) (b Int)) Int (ite (< a 0) (- (mod (- a) b)) (mod a b)))
(define-fun least ((a Int) (b Int)) Int (ite (< a b) a b))
(define-fun greatest ((a Int) (b Int)) Int (ite (< a b) b a))
(define-fun two_to ((n Int)) Int (ite (= n 63) 9223372036854775808 {power}))
(define-fun bits ((a Int)) (_ BitVec 64) ((_ int2bv 64) a))
(define-fun signed ((a (_ BitVec 64))) Int (ite (bvslt a (_ bv0 64)) (- (bv2nat (bvneg a))) (bv2nat a)))"
        )
    }

    /// Its variables are `x0`, `x1` and so on. `None` if it calls a function that has no term.
    pub fn smt(&self) -> Option<String> {
        term(&self.0)
    }
}

fn term(expression: &Expr) -> Option<String> {
    let compound = match expression {
        Expr::Constant(value @ ..0) => return Some(format!("(- {})", value.unsigned_abs())),
        Expr::Constant(value) => return Some(value.to_string()),
        Expr::Variable(at) => return Some(format!("x{at}")),
        Expr::Compound(compound) => &**compound,
    };
    Some(match compound {
        Compound::Operation(operator, a, b) => operation(*operator, &term(a)?, &term(b)?),
        Compound::Choice(condition, then, otherwise) => {
            format!("(ite (= {} 0) {} {})", term(condition)?, term(otherwise)?, term(then)?)
        }
        Compound::Abs(a) => format!("(abs {})", term(a)?),
        Compound::Min(a, b) => format!("(least {} {})", term(a)?, term(b)?),
        Compound::Max(a, b) => format!("(greatest {} {})", term(a)?, term(b)?),
        _ => return None,
    })
}

fn operation(operator: Operator, a: &str, b: &str) -> String {
    let plain = |symbol| format!("({symbol} {a} {b})");
    let bitwise = |symbol| format!("(signed ({symbol} (bits {a}) (bits {b})))");
    let order = |symbol| format!("(number ({symbol} {a} {b}))");
    let logical = |symbol| format!("(number ({symbol} (distinct {a} 0) (distinct {b} 0)))");
    match operator {
        Operator::Add => plain("+"),
        Operator::Subtract => plain("-"),
        Operator::Multiply => plain("*"),
        Operator::Divide => plain("quotient"),
        Operator::Remainder => plain("remainder"),
        Operator::BitAnd => bitwise("bvand"),
        Operator::BitOr => bitwise("bvor"),
        Operator::BitXor => bitwise("bvxor"),
        Operator::ShiftLeft => format!("(* {a} (two_to {b}))"),
        Operator::ShiftRight | Operator::ShiftZerosIn => format!("(div {a} (two_to {b}))"),
        Operator::Less => order("<"),
        Operator::AtMost => order("<="),
        Operator::Greater => order(">"),
        Operator::AtLeast => order(">="),
        Operator::Equal => order("="),
        Operator::Unequal => order("distinct"),
        Operator::FloorDivide | Operator::Power | Operator::Identical | Operator::NotIdentical => {
            unreachable!("C has no such operator")
        }
        Operator::And => logical("and"),
        Operator::Or => logical("or"),
    }
}
