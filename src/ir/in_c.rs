//! Writes a formula as GNU C with no undefined behaviour, so that any judge can run any formula.

use std::ops::RangeInclusive;

use super::spelled;
use super::{Binary, Circuit, Id, Loop, Node, Op, Overflow, Ssa, Type, Unary, Value};
use crate::model::Syntax;

const ONLY_IN_EXPRESSIONS: &str = "no formula has this operation";

/// An operation's value, and the condition on which it faults.
struct Assignment {
    value: String,
    fault: Option<String>,
}

impl From<String> for Assignment {
    fn from(value: String) -> Self {
        Self { value, fault: None }
    }
}

/// It needs `<math.h>`.
pub(crate) fn function(ssa: &Ssa) -> String {
    let (body, verdict) = (statements(ssa, false), name(ssa.verdict()));
    format!(
        "static int verdict(const unsigned long long *input) {{\n{body}\n    return {verdict};\n}}\n"
    )
}

/// A program that prints a line for each number: the circuit's outputs, and whether it faults.
/// Nothing if C lacks one of its types.
pub(crate) fn table(circuit: &Circuit<()>, numbers: RangeInclusive<u64>) -> Option<String> {
    let Circuit { ssa, outputs, .. } = circuit;
    if ssa.nodes().iter().any(|node| !node.ty.bits().is_power_of_two()) {
        return None;
    }
    // What does not fit is printed as no number.
    let printed = |&id: &Id| {
        format!(
            "printf({0} == (long long){0} && ({0} < 0) == ((long long){0} < 0) ? \"%lld \" : \"? \", (long long){0}); ",
            name(id)
        )
    };
    let (body, printing) = (statements(ssa, true), String::from_iter(outputs.iter().map(printed)));
    let (zeros, (first, last)) = ("0 ".repeat(outputs.len()), numbers.into_inner());
    Some(format!(
        "#include <math.h>\n#include <stdio.h>\n\
         static int row(const unsigned long long *input) {{\n{body}\n    {printing}return 0;\n}}\n\
         int main(void) {{\n    unsigned long long number = {first}u;\n    \
         do puts(row(&number) ? \"{zeros}1\" : \"0\"); while (number++ < {last}u);\n}}\n"
    ))
}

/// They return 2 at a fault. A checked cast between integers mostly marks where Python and
/// JavaScript are not followed, so it is a fault only if `is_strict`.
fn statements(ssa: &Ssa, is_strict: bool) -> String {
    let mut lines = Vec::new();
    for (at, node) in ssa.nodes().iter().enumerate() {
        if ssa.loops().iter().any(|looped| looped.body == at) {
            lines.push(format!("body{at}:;"));
        }
        if let (Op::Repeat(number), Some(again)) = (node.op, node.guard) {
            lines.push(go_round(ssa, &ssa.loops()[number], again));
        }
        let Assignment { value, fault } = match node.op {
            Op::Cast(overflow, a) if is_strict && node.ty.is_int() && ssa.node(a).ty.is_int() => {
                checked("add", &name(a), "0", node.ty, overflow)
            }
            _ => step(ssa, node),
        };
        if let Some((guard, fault)) = node.guard.zip(fault) {
            lines.push(format!("    if ({} && ({fault})) return 2;", name(guard)));
        }
        // Otherwise a compiler may fuse two roundings into one.
        let qualifier = if node.ty.is_float() { "volatile " } else { "" };
        lines.push(format!("    {qualifier}{} v{at} = {value};", c_type(node.ty)));
    }
    lines.join("\n")
}

fn go_round(ssa: &Ssa, Loop { carried, body, .. }: &Loop, again: Id) -> String {
    let (mut saved, mut assigned) = (String::new(), String::new());
    for &(variable, next) in carried {
        let (ty, variable) = (c_type(ssa.node(next).ty), name(variable));
        saved += &format!("{ty} next_{variable} = {}; ", name(next));
        assigned += &format!("{variable} = next_{variable}; ");
    }
    format!("    if ({}) {{ {saved}{assigned}goto body{body}; }}", name(again))
}

fn name(id: Id) -> String {
    format!("v{}", id.index())
}

fn c_type(ty: Type) -> String {
    spelled(ty, Syntax::C)
}

fn integer(bits: i128, ty: Type) -> String {
    match i32::try_from(bits) {
        Ok(small) if small >= 0 => small.to_string(),
        _ => {
            let (high, low) = ((bits >> 64) as u64, bits as u64);
            format!("({})((unsigned __int128){high}u << 64 | {low}u)", c_type(ty))
        }
    }
}

fn float(number: f64) -> String {
    match number {
        _ if number.is_nan() => "NAN".to_owned(),
        _ if number.is_infinite() => format!("{}.0 * INFINITY", number.signum()),
        _ => format!("{number:?}"),
    }
}

fn step(ssa: &Ssa, node: &Node) -> Assignment {
    let ty = node.ty;
    match node.op {
        Op::Constant(value) if ty.is_float() => float(value.float()).into(),
        Op::Constant(Value(bits)) => integer(bits, ty).into(),
        Op::Parameter(at) if ty.is_float() => format!("input[{at}]").into(),
        Op::Parameter(at) => checked("add", &format!("input[{at}]"), "0", ty, Overflow::Fault),
        Op::Unary(operation, _, a) if ty.is_float() => float_unary(operation, &name(a)).into(),
        Op::Unary(operation, overflow, a) => int_unary(operation, overflow, &name(a), ty),
        Op::Binary(operation, overflow, a, b) => {
            binary(operation, overflow, &name(a), &name(b), ty)
        }
        Op::Compare(order, a, b) => {
            let symbol = order.symbol();
            format!("{} {symbol} {}", name(a), name(b)).into()
        }
        Op::Cast(overflow, a) if ty.is_int() && ssa.node(a).ty.is_float() => {
            truncated(&name(a), ty, overflow)
        }
        Op::Cast(_, a) | Op::Carried(a) => name(a).into(),
        Op::Item(..) => unreachable!("a formula of lists is not written as C"),
        Op::Repeat(_) => "0".to_owned().into(),
        Op::Select(condition, a, b) => {
            format!("{} ? {} : {}", name(condition), name(a), name(b)).into()
        }
        Op::Fail(_) => Assignment { value: "0".to_owned(), fault: Some("1".to_owned()) },
    }
}

fn checked(operation: &str, a: &str, b: &str, ty: Type, overflow: Overflow) -> Assignment {
    let symbol = match operation {
        "add" => '+',
        "sub" => '-',
        _ => '*',
    };
    let fault = format!("__builtin_{operation}_overflow({a}, {b}, &({}){{0}})", c_type(ty));
    Assignment {
        value: format!("(unsigned __int128){a} {symbol} {b}"),
        fault: (overflow == Overflow::Fault).then_some(fault),
    }
}

fn float_unary(operation: Unary, a: &str) -> String {
    match operation {
        Unary::Neg => format!("-{a}"),
        Unary::Abs => format!("fabs({a})"),
        Unary::RoundHalfUp => format!("floor({a}) + ({a} - floor({a}) >= 0.5)"),
        _ => format!("{}({a})", format!("{operation:?}").to_lowercase()),
    }
}

fn int_unary(operation: Unary, overflow: Overflow, a: &str, ty: Type) -> Assignment {
    let negated = checked("sub", "0", a, ty, overflow);
    match operation {
        Unary::Neg => negated,
        Unary::Abs => Assignment {
            value: format!("{a} < 0 ? {} : {a}", negated.value),
            fault: negated.fault.map(|fault| format!("{a} < 0 && {fault}")),
        },
        Unary::Isqrt => Assignment {
            value: format!(
                "({{ unsigned __int128 root = 0, bit = 1ull << 63; for (; bit; bit /= 2) \
                 if ((root + bit) * (root + bit) <= {a}) root += bit; root; }})"
            ),
            fault: Some(format!("{a} < 0")),
        },
        Unary::Popcount | Unary::Log2 | Unary::IsPrime => unreachable!("{ONLY_IN_EXPRESSIONS}"),
        _ => format!("{}{a}", if ty == Type::Bool { '!' } else { '~' }).into(),
    }
}

fn binary(operation: Binary, overflow: Overflow, a: &str, b: &str, ty: Type) -> Assignment {
    let infix = |symbol| format!("{a} {symbol} {b}").into();
    match (operation, ty.is_float()) {
        (Binary::Add, true) => infix('+'),
        (Binary::Sub, true) => infix('-'),
        (Binary::Mul, true) => infix('*'),
        (Binary::Div, true) => infix('/'),
        (Binary::Rem, true) => format!("fmod({a}, {b})").into(),
        (Binary::Add, _) => checked("add", a, b, ty, overflow),
        (Binary::Sub, _) => checked("sub", a, b, ty, overflow),
        (Binary::Mul, _) => checked("mul", a, b, ty, overflow),
        (Binary::Div | Binary::Rem, _) => {
            let by_minus_one = format!("{b} < 0 && {b} == -1");
            let Assignment { value: negated, fault } = checked("sub", "0", a, ty, overflow);
            let (edge, symbol) =
                if operation == Binary::Div { (&*negated, '/') } else { ("0", '%') };
            Assignment {
                value: format!("!{b} ? 0 : {by_minus_one} ? {edge} : {a} {symbol} {b}"),
                fault: Some(format!("!{b} || {by_minus_one} && {}", fault.unwrap_or("0".into()))),
            }
        }
        (Binary::Min, _) => format!("{a} < {b} ? {a} : {b}").into(),
        (Binary::Max, _) => format!("{a} < {b} ? {b} : {a}").into(),
        (Binary::And, _) => infix('&'),
        (Binary::Or, _) => infix('|'),
        (Binary::Xor, _) => infix('^'),
        (Binary::Shl | Binary::ShlExact | Binary::Shr, _) => shift(operation, a, b, ty),
        (Binary::MulPow2 | Binary::Gcd, _) => unreachable!("{ONLY_IN_EXPRESSIONS}"),
    }
}

/// A shift that masks its count has no guard, so its fault is never written.
fn shift(operation: Binary, a: &str, count: &str, ty: Type) -> Assignment {
    let by = format!("({count} & {})", ty.bits() - 1);
    let mut fault = format!("{count} != {by}");
    if operation == Binary::ShlExact {
        fault += &format!(" || {a} < 0 || {a} > {} >> {by}", integer(ty.max() as i128, ty));
    }
    let value = match operation {
        Binary::Shr => format!("{a} >> {by}"),
        _ => format!("(unsigned __int128){a} << {by}"),
    };
    Assignment { value, fault: Some(fault) }
}

fn truncated(a: &str, ty: Type, overflow: Overflow) -> Assignment {
    let (lowest, past_highest) = (float(ty.min() as f64), float((ty.max() / 2 + 1) as f64 * 2.0));
    let fits = format!("trunc({a}) >= {lowest} && {a} < {past_highest}");
    let (least, greatest) = (integer(ty.min(), ty), integer(ty.max() as i128, ty));
    Assignment {
        value: format!(
            "{fits} ? ({}){a} : {a} < 0 ? {least} : {a} > 0 ? {greatest} : 0",
            c_type(ty)
        ),
        fault: (overflow == Overflow::Fault).then(|| format!("!({fits})")),
    }
}
