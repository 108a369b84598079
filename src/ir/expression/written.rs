//! Writes an expression for the validators of a package, which define the `f_` functions.

use crate::ir::{Binary, Id, Op, Ssa, Type};
use crate::model::Syntax;

/// In Python, or else in C++ with a 128-bit `Number`. Nothing of the user's own text is left in it.
pub(super) fn written(ssa: &Ssa, id: Id, syntax: Syntax, variables: &[String]) -> String {
    let (node, is_python) = (ssa.node(id), syntax == Syntax::Python);
    let of = |operand| written(ssa, operand, syntax, variables);
    match node.op {
        Op::Constant(value) if is_python => value.0.to_string(),
        Op::Constant(value) => format!("Number({})", value.0),
        Op::Parameter(at) => variables[at].clone(),
        Op::Unary(op, _, a) => format!("{}({})", function(op), of(a)),
        Op::Binary(op, _, a, b) => match (symbol(op), [of(a), of(b)]) {
            // Python's own division rounds down, and C's towards zero.
            (Some(symbol), [a, b]) if !is_python || !matches!(op, Binary::Div | Binary::Rem) => {
                let a =
                    if is_python || !symbol.starts_with('<') { a } else { format!("Number({a})") };
                format!("({a} {symbol} {b})")
            }
            (_, [a, b]) => format!("{}({a}, {b})", function(op)),
        },
        Op::Compare(op, a, b) => format!("({} {} {})", of(a), op.symbol(), of(b)),
        Op::Cast(_, a) if node.ty == Type::Bool => format!("({} != 0)", of(a)),
        Op::Cast(_, a) => of(a),
        Op::Select(test, a, b) if is_python => {
            format!("({} if {} else {})", of(a), of(test), of(b))
        }
        Op::Select(test, a, b) => format!("({} ? {} : {})", of(test), of(a), of(b)),
        Op::Item(..) | Op::Fail(_) | Op::Carried(_) | Op::Repeat(_) => {
            unreachable!("an expression has no statements")
        }
    }
}

fn function(op: impl std::fmt::Debug) -> String {
    format!("f_{op:?}").to_lowercase()
}

fn symbol(op: Binary) -> Option<&'static str> {
    Some(match op {
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::Div => "/",
        Binary::Rem => "%",
        Binary::And => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::Shl | Binary::ShlExact | Binary::MulPow2 => "<<",
        Binary::Shr => ">>",
        Binary::Min | Binary::Max | Binary::Gcd => return None,
    })
}
