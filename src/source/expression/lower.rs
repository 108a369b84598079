//! Turns an expression's syntax tree into typed operations.

use crate::ir::{Binary, Compare, Expression, ExpressionBuilder, Id, Unary};
use crate::source::number_functions::NumberFunction;
use crate::source::syntax::{Ast, Form, Library, Operator, Prefix, Reading};

const EXPECTED: &str = "expected whole numbers, operators, isqrt, abs, min, max, is_prime, gcd, \
                        popcount and log2 only";

pub(super) fn lower(tree: &Ast) -> Reading<Expression> {
    let mut builder = ExpressionBuilder::default();
    let result = value(&mut builder, tree)?;
    Ok(builder.finish(result))
}

fn value(builder: &mut ExpressionBuilder, node: &Ast) -> Reading<Id> {
    match &node.form {
        Form::Int(number, _) => match i64::try_from(*number) {
            Ok(number) => Ok(builder.constant(number)),
            Err(_) => node.span.refuse("too large for a signed 64-bit integer"),
        },
        Form::Bool(truth) => Ok(builder.boolean(*truth)),
        Form::Variable(at) => Ok(builder.variable(*at)),
        Form::Unary(prefix, operand) => prefixed(builder, *prefix, operand),
        Form::Binary(operator, _, sides) => infix(builder, node, *operator, &sides[0], &sides[1]),
        Form::If(parts) => {
            let condition = value(builder, &parts[0])?;
            builder.branch(condition, |it| value(it, &parts[1]), |it| value(it, &parts[2]))
        }
        Form::Call(Library::Isqrt, _, of) => unary(builder, Unary::Isqrt, &of[0]),
        Form::Call(Library::Abs, _, of) => unary(builder, Unary::Abs, &of[0]),
        Form::Call(Library::Min, _, of) => binary(builder, Binary::Min, &of[0], &of[1]),
        Form::Call(Library::Max, _, of) => binary(builder, Binary::Max, &of[0], &of[1]),
        Form::Apply(callee, operands) => match &callee.form {
            Form::Name(name) => call(builder, node, name, operands),
            _ => node.span.refuse(EXPECTED),
        },
        _ => node.span.refuse(EXPECTED),
    }
}

fn prefixed(builder: &mut ExpressionBuilder, prefix: Prefix, operand: &Ast) -> Reading<Id> {
    let operand = value(builder, operand)?;
    let [zero, all_bits] = [0, -1].map(|number| builder.constant(number));
    Ok(match prefix {
        Prefix::Plus => operand,
        Prefix::Minus => builder.binary(Binary::Sub, zero, operand),
        Prefix::Not => builder.compare(Compare::Eq, zero, operand),
        Prefix::Complement => builder.binary(Binary::Xor, all_bits, operand),
    })
}

fn infix(
    builder: &mut ExpressionBuilder,
    node: &Ast,
    operator: Operator,
    a: &Ast,
    b: &Ast,
) -> Reading<Id> {
    match operator {
        Operator::Add => binary(builder, Binary::Add, a, b),
        Operator::Subtract => binary(builder, Binary::Sub, a, b),
        Operator::Multiply => binary(builder, Binary::Mul, a, b),
        Operator::Divide => binary(builder, Binary::Div, a, b),
        Operator::Remainder => binary(builder, Binary::Rem, a, b),
        Operator::BitAnd => binary(builder, Binary::And, a, b),
        Operator::BitOr => binary(builder, Binary::Or, a, b),
        Operator::BitXor => binary(builder, Binary::Xor, a, b),
        Operator::ShiftLeft => binary(builder, Binary::MulPow2, a, b),
        Operator::ShiftRight => binary(builder, Binary::Shr, a, b),
        Operator::Less => compare(builder, Compare::Lt, a, b),
        Operator::AtMost => compare(builder, Compare::Le, a, b),
        Operator::Greater => compare(builder, Compare::Gt, a, b),
        Operator::AtLeast => compare(builder, Compare::Ge, a, b),
        Operator::Equal => compare(builder, Compare::Eq, a, b),
        Operator::Unequal => compare(builder, Compare::Ne, a, b),
        Operator::And => {
            let left = value(builder, a)?;
            builder.branch(left, |it| truth(it, b), |it| Ok(it.boolean(false)))
        }
        Operator::Or => {
            let left = value(builder, a)?;
            builder.branch(left, |it| Ok(it.boolean(true)), |it| truth(it, b))
        }
        _ => node.span.refuse(EXPECTED),
    }
}

fn call(builder: &mut ExpressionBuilder, node: &Ast, name: &str, of: &[Ast]) -> Reading<Id> {
    let Some((function, operands)) = NumberFunction::named(name) else {
        return node.span.refuse(EXPECTED);
    };
    if operands != of.len() {
        return node.span.refuse(format!("expected {operands} operands, found {}", of.len()));
    }
    match function {
        NumberFunction::IsPrime => unary(builder, Unary::IsPrime, &of[0]),
        NumberFunction::Gcd => binary(builder, Binary::Gcd, &of[0], &of[1]),
        NumberFunction::Popcount => unary(builder, Unary::Popcount, &of[0]),
        NumberFunction::Log2 => unary(builder, Unary::Log2, &of[0]),
    }
}

fn truth(builder: &mut ExpressionBuilder, node: &Ast) -> Reading<Id> {
    let number = value(builder, node)?;
    Ok(builder.truth(number))
}

fn unary(builder: &mut ExpressionBuilder, op: Unary, a: &Ast) -> Reading<Id> {
    let a = value(builder, a)?;
    Ok(builder.unary(op, a))
}

fn binary(builder: &mut ExpressionBuilder, op: Binary, a: &Ast, b: &Ast) -> Reading<Id> {
    let (a, b) = (value(builder, a)?, value(builder, b)?);
    Ok(builder.binary(op, a, b))
}

fn compare(builder: &mut ExpressionBuilder, op: Compare, a: &Ast, b: &Ast) -> Reading<Id> {
    let (a, b) = (value(builder, a)?, value(builder, b)?);
    Ok(builder.compare(op, a, b))
}
