//! Evaluates a formula on one case. This is what each operation means; the rest must agree with it.

use std::cmp::Ordering;

use num_integer::gcd;
use rustc_hash::FxHashSet;

use super::{Binary, Fault, Id, Loop, Node, Op, Overflow, Ssa, Type, Unary, Value};
use crate::model::{Answer, Diagnostic, Input, Point, Source};
use crate::support::primes::is_prime;
use crate::support::text::excerpt;

/// The answers that a formula's verdict node numbers.
pub(crate) const VERDICTS: [Answer; 3] = [Answer::First, Answer::Second, Answer::WrongFormat];

/// After so many iterations of its loops, a case is left unsettled.
pub(crate) const MOST_ITERATIONS: u64 = 1 << 21;
const TOO_LONG: Fault = Fault::Unsettled("goes round too often to be followed");

/// What a formula is evaluated on.
pub(crate) trait Arguments {
    fn parameter(&self, at: usize) -> i128;

    fn item(&self, _list: usize, _index: i128) -> i128 {
        unreachable!("integers have no items")
    }
}

impl Arguments for [u64] {
    #[inline]
    fn parameter(&self, at: usize) -> i128 {
        self[at].into()
    }
}

impl Arguments for Point {
    #[inline]
    fn parameter(&self, at: usize) -> i128 {
        self[at].into()
    }
}

impl Arguments for Input {
    #[inline]
    fn parameter(&self, at: usize) -> i128 {
        self.list(at).map_or_else(|| self[at].into(), |list| list.items.len() as i128)
    }

    fn item(&self, list: usize, index: i128) -> i128 {
        let item = usize::try_from(index).ok().and_then(|index| self.items(list).get(index));
        item.map_or(0, |&item| item.into())
    }
}

struct Computed<F>(F);

impl<F: Fn(usize) -> i128> Arguments for Computed<F> {
    fn parameter(&self, at: usize) -> i128 {
        self.0(at)
    }
}

/// Room for a formula's values, so that evaluating it again allocates nothing. Any formula can use it.
#[derive(Default)]
pub(crate) struct Scratch {
    values: Vec<Value>,
    next: Vec<Value>,
    /// How often a loop that is no pass went round again in the last case.
    pub iterations: u64,
    /// The marks that have been passed, in a formula that has any. Its user empties this.
    pub marks: FxHashSet<Id>,
}

impl Scratch {
    /// Works out every node once, going on past faults.
    #[cfg(feature = "selftest")]
    pub fn fill(&mut self, nodes: &[Node], input: &[u64]) {
        self.values.clear();
        for node in nodes {
            let operand = |id: Id| (self.of(id), nodes[id.index()].ty);
            self.values.push(apply(node, operand, |index| input[index].into()).unwrap_or_default());
        }
    }

    pub fn of(&self, id: Id) -> Value {
        self.values[id.index()]
    }

    fn go_round(&mut self, looped: &Loop, most_iterations: u64) -> Result<(), Fault> {
        self.next.clear();
        self.next.extend(looped.carried.iter().map(|(_, next)| self.values[next.index()]));
        let mut has_changed = false;
        for ((variable, _), &next) in looped.carried.iter().zip(&self.next) {
            has_changed |= std::mem::replace(&mut self.values[variable.index()], next) != next;
        }
        self.values.truncate(looped.body);
        self.iterations += u64::from(looped.pass.is_none());
        if !has_changed {
            return Err(Fault::Endless);
        }
        if self.iterations > most_iterations {
            return Err(TOO_LONG);
        }
        Ok(())
    }
}

impl Ssa {
    pub fn answer(&self, input: &(impl Arguments + ?Sized), scratch: &mut Scratch) -> Answer {
        self.answer_within(MOST_ITERATIONS, input, scratch)
    }

    pub fn answer_within(
        &self,
        iterations: u64,
        input: &(impl Arguments + ?Sized),
        scratch: &mut Scratch,
    ) -> Answer {
        match self.run(iterations, input, scratch) {
            Ok(()) => VERDICTS[scratch.of(self.verdict).0 as usize],
            Err((_, fault)) => self.meaning(fault.answer()),
        }
    }

    /// The first fault, if there is one within so many iterations.
    pub fn fault(&self, iterations: u64, input: &Input) -> Option<Fault> {
        self.run(iterations, input, &mut Scratch::default()).err().map(|it| it.1)
    }

    /// The value returned, or the first fault.
    pub(super) fn returns(&self, input: impl Fn(usize) -> i128) -> Result<Value, Fault> {
        let mut scratch = Scratch::default();
        self.run_on(input, &mut scratch)?;
        Ok(scratch.of(self.returned))
    }

    pub(super) fn run_on(
        &self,
        input: impl Fn(usize) -> i128,
        scratch: &mut Scratch,
    ) -> Result<(), Fault> {
        self.run(MOST_ITERATIONS, &Computed(input), scratch).map_err(|(_, fault)| fault)
    }

    /// What stands in place of a verdict: the value returned, or a fault with its line and cause.
    pub fn diagnose(&self, input: &Input, source: &Source) -> Diagnostic {
        let mut scratch = Scratch::default();
        let (got, detail) = match self.run(MOST_ITERATIONS, input, &mut scratch) {
            Ok(()) if scratch.of(self.verdict).0 < 2 => (None, None),
            Ok(()) => (Some(self.printed(scratch.of(self.returned))), None),
            Err((at, fault)) => {
                let got = match self.meaning(fault.answer()) {
                    Answer::Overflow => Some("an overflow"),
                    Answer::Crash => Some("a crash"),
                    Answer::Timeout => Some("no end"),
                    _ => None,
                };
                let (line, cause) =
                    (self.sites[at].line(&source.text), self.cause(at, fault, source));
                (got.map(str::to_owned), Some(format!("{}, line {line}: {cause}", source.origin)))
            }
        };
        Diagnostic { got, detail, input_file: None }
    }

    fn printed(&self, value: Value) -> String {
        match self.node(self.returned).ty {
            Type::Text => self.texts[value.0 as usize].clone(),
            Type::Bool => value.is_true().to_string(),
            Type::F32 | Type::F64 => value.float().to_string(),
            Type::U128 => (value.0 as u128).to_string(),
            Type::Int { .. } => value.0.to_string(),
        }
    }

    fn cause(&self, at: usize, fault: Fault, source: &Source) -> String {
        let (Node { op, ty, .. }, written) = (self.nodes[at], self.sites[at].of(&source.text));
        let written =
            if matches!(op, Op::Repeat(_)) { written.lines().next() } else { Some(written) };
        let words: Vec<&str> = written.unwrap_or_default().split_whitespace().take(100).collect();
        let text = excerpt(&words.join(" "), 100);
        match (fault, op) {
            (Fault::Overflow, Op::Parameter(_)) if text.is_empty() => {
                format!("the input does not fit `long long`, {ty}")
            }
            (Fault::Overflow, Op::Parameter(_)) => format!("the input does not fit `{text}`, {ty}"),
            (Fault::Overflow, _) => format!("`{text}` overflows {ty}"),
            (Fault::ShiftCount, _) => format!("`{text}` has a count outside 0..{}", ty.bits() - 1),
            (Fault::DivisionByZero, _) => format!("`{text}` divides by zero"),
            (Fault::NegativeRoot, _) => format!("`{text}` takes the root of a negative integer"),
            (Fault::OutsideDomain, _) => format!("`{text}` has no value"),
            (Fault::Mark, _) => unreachable!("a mark ends no run"),
            (Fault::Endless, _) => format!("`{text}` never ends"),
            (Fault::Failed(cause) | Fault::Unsettled(cause) | Fault::Undefined(cause), _) => {
                format!("`{text}` {cause}")
            }
        }
    }

    fn run(
        &self,
        iterations: u64,
        input: &(impl Arguments + ?Sized),
        scratch: &mut Scratch,
    ) -> Result<(), (usize, Fault)> {
        scratch.values.clear();
        scratch.iterations = 0;
        while let Some(node) = self.nodes.get(scratch.values.len()) {
            let at = scratch.values.len();
            let operand = |id: Id| (scratch.of(id), self.node(id).ty);
            match (apply(node, operand, |at| input.parameter(at)), node.op) {
                (Ok(value), _) => scratch.values.push(value),
                (_, Op::Item(list, index)) => {
                    scratch.values.push(Value(input.item(list, scratch.of(index).0)));
                }
                _ if node.guard.is_some_and(|id| !scratch.of(id).is_true()) => {
                    scratch.values.push(Value(0));
                }
                (Err(Fault::Mark), _) => {
                    scratch.marks.insert(Id(at as u32));
                    scratch.values.push(Value(0));
                }
                (_, Op::Repeat(number)) => {
                    scratch
                        .go_round(&self.loops[number], iterations)
                        .map_err(|fault| (at, fault))?;
                }
                (Err(fault), _) => return Err((at, fault)),
            }
        }
        Ok(())
    }
}

/// One operation. Where it faults and its guard does not hold, a node's value is zero.
#[inline]
pub(crate) fn apply(
    node: &Node,
    operand: impl Fn(Id) -> (Value, Type),
    input: impl Fn(usize) -> i128,
) -> Result<Value, Fault> {
    let (ty, value) = (node.ty, |id| operand(id).0);
    match node.op {
        Op::Constant(value) => Ok(value),
        Op::Parameter(index) => cast((Value(input(index)), Type::I128), ty, Overflow::Fault),
        Op::Unary(op, _, a) if ty.is_float() => {
            Ok(Value::from_float(ty.round(float_unary(op, value(a).float()))))
        }
        Op::Unary(op, overflow, a) => int_unary(op, overflow, ty, value(a).0),
        Op::Binary(op, _, a, b) if ty.is_float() => {
            Ok(Value::from_float(ty.round(float_binary(op, value(a).float(), value(b).float()))))
        }
        Op::Binary(op, overflow, a, b) => int_binary(op, overflow, ty, value(a).0, value(b).0),
        Op::Compare(op, a, b) => Ok(Value(op.holds(order(operand(a), value(b))).into())),
        Op::Cast(overflow, a) => cast(operand(a), ty, overflow),
        Op::Select(condition, a, b) => Ok(value(if value(condition).is_true() { a } else { b })),
        Op::Carried(first) => Ok(value(first)),
        Op::Item(..) => Err(Fault::Unsettled("reads a list")),
        Op::Fail(fault) => Err(fault),
        Op::Repeat(_) => Err(TOO_LONG),
    }
}

/// Rounding this double to a float gives what the operation gives on floats, since a double has
/// more than twice their precision. The same holds for [`float_binary`].
#[inline(always)]
pub(crate) fn float_unary(op: Unary, a: f64) -> f64 {
    match op {
        Unary::Neg => -a,
        Unary::Abs => a.abs(),
        Unary::Sqrt => a.sqrt(),
        Unary::Floor => a.floor(),
        Unary::Ceil => a.ceil(),
        Unary::Trunc => a.trunc(),
        Unary::Round => a.round(),
        Unary::RoundHalfUp => a.floor() + if a - a.floor() >= 0.5 { 1.0 } else { 0.0 },
        Unary::Not | Unary::Isqrt | Unary::Popcount | Unary::Log2 | Unary::IsPrime => {
            unreachable!("the builder checks types")
        }
    }
}

#[inline(always)]
pub(crate) fn float_binary(op: Binary, a: f64, b: f64) -> f64 {
    match op {
        Binary::Add => a + b,
        Binary::Sub => a - b,
        Binary::Mul => a * b,
        Binary::Div => a / b,
        Binary::Rem => a % b,
        Binary::Min | Binary::Max => {
            let a_wins = a.total_cmp(&b).is_lt() == (op == Binary::Min);
            if b.is_nan() || (a_wins && !a.is_nan()) { a } else { b }
        }
        _ => unreachable!("the builder checks types"),
    }
}

fn order((a, ty): (Value, Type), b: Value) -> Option<Ordering> {
    match ty {
        Type::F32 | Type::F64 => a.float().partial_cmp(&b.float()),
        Type::U128 => Some((a.0 as u128).cmp(&(b.0 as u128))),
        _ => Some(a.0.cmp(&b.0)),
    }
}

/// `low_bits` are those of the true result, which is `beyond` 128 bits if it is not just they.
#[inline(always)]
fn fit(
    (low_bits, beyond): (i128, bool),
    negative: bool,
    ty: Type,
    overflow: Overflow,
) -> Result<Value, Fault> {
    let wrapped = ty.wrap(low_bits);
    match overflow {
        _ if !beyond && wrapped.0 == low_bits => Ok(wrapped),
        Overflow::Fault => Err(Fault::Overflow),
        Overflow::Wrap => Ok(wrapped),
        Overflow::Saturate => Ok(Value(if negative { ty.min() } else { ty.max() as i128 })),
    }
}

#[inline(always)]
pub(super) fn int_unary(op: Unary, overflow: Overflow, ty: Type, a: i128) -> Result<Value, Fault> {
    let negative = ty.is_signed() && a < 0;
    match op {
        Unary::Abs if !negative => Ok(Value(a)),
        Unary::Neg | Unary::Abs => int_binary(Binary::Sub, overflow, ty, 0, a),
        Unary::Not => Ok(ty.wrap(!a)),
        Unary::Isqrt if negative => Err(Fault::NegativeRoot),
        Unary::Isqrt if ty.bits() <= 64 => Ok(Value((a as u64).isqrt().into())),
        Unary::Isqrt => Ok(Value((a as u128).isqrt() as i128)),
        Unary::Popcount if negative => Err(Fault::OutsideDomain),
        Unary::Popcount => Ok(Value((a as u64).count_ones().into())),
        Unary::Log2 if a < 1 => Err(Fault::OutsideDomain),
        Unary::Log2 => Ok(Value(a.ilog2().into())),
        Unary::IsPrime => Ok(Value(u64::try_from(a).is_ok_and(is_prime).into())),
        _ => unreachable!("the builder checks types"),
    }
}

#[inline(always)]
pub(super) fn int_binary(
    op: Binary,
    overflow: Overflow,
    ty: Type,
    a: i128,
    b: i128,
) -> Result<Value, Fault> {
    let (wide, ua, ub) = (matches!(ty, Type::U128), a as u128, b as u128);
    let bits_of = |(number, beyond): (u128, bool)| (number as i128, beyond);
    let less = if wide { ua < ub } else { a < b };
    let are_short = (ua | ub) >> u64::BITS == 0;
    let (result, negative) = match op {
        Binary::Div | Binary::Rem if b == 0 => return Err(Fault::DivisionByZero),
        // Dividing in 128 bits is a call, and many times as slow.
        Binary::Div if are_short => return Ok(Value((a as u64 / b as u64).into())),
        Binary::Rem if are_short => return Ok(Value((a as u64 % b as u64).into())),
        Binary::Add if wide => (bits_of(ua.overflowing_add(ub)), false),
        Binary::Sub if wide => (bits_of(ua.overflowing_sub(ub)), less),
        Binary::Mul if wide => (bits_of(ua.overflowing_mul(ub)), false),
        Binary::Div if wide => (((ua / ub) as i128, false), false),
        Binary::Rem if wide => (((ua % ub) as i128, false), false),
        Binary::Add => (a.overflowing_add(b), a < 0),
        Binary::Sub => (a.overflowing_sub(b), less),
        Binary::Mul => (a.overflowing_mul(b), (a < 0) != (b < 0)),
        Binary::Div => (a.overflowing_div(b), false),
        Binary::Rem => {
            let overflows = overflow == Overflow::Fault && a == ty.min() && b == -1;
            ((a.wrapping_rem(b), overflows), false)
        }
        Binary::Min | Binary::Max => {
            return Ok(Value(if less == (op == Binary::Min) { a } else { b }));
        }
        Binary::And => return Ok(Value(a & b)),
        Binary::Or => return Ok(Value(a | b)),
        Binary::Xor => return Ok(Value(a ^ b)),
        Binary::Shl | Binary::ShlExact | Binary::Shr | Binary::MulPow2 => {
            return shift(op, overflow, ty, a, ub);
        }
        Binary::Gcd => {
            let divisor = gcd(a.unsigned_abs() as u64, b.unsigned_abs() as u64).into();
            return if ty.holds(divisor) { Ok(Value(divisor)) } else { Err(Fault::OutsideDomain) };
        }
    };
    fit(result, negative, ty, overflow)
}

#[inline(always)]
fn shift(op: Binary, overflow: Overflow, ty: Type, a: i128, count: u128) -> Result<Value, Fault> {
    if overflow == Overflow::Fault && count >= ty.bits().into() {
        return Err(Fault::ShiftCount);
    }
    let count = count as u32 % ty.bits();
    match op {
        Binary::Shr if ty.is_signed() => Ok(Value(a >> count)),
        Binary::Shr => Ok(Value((a as u128 >> count) as i128)),
        Binary::ShlExact if a as u128 > ty.max() >> count => Err(Fault::Overflow),
        Binary::MulPow2 => fit((a << count, false), a < 0, ty, overflow),
        _ => Ok(ty.wrap(a << count)),
    }
}

fn cast((a, from): (Value, Type), to: Type, overflow: Overflow) -> Result<Value, Fault> {
    if from.is_float() {
        return cast_float(a.float(), to, overflow);
    }
    let huge = from == Type::U128 && a.0 < 0;
    let negative = a.0 < 0 && !huge;
    Ok(match to {
        Type::Bool => Value(a.is_true().into()),
        Type::F32 => Value::from_float(if huge { a.0 as u128 as f32 } else { a.0 as f32 }.into()),
        Type::F64 => Value::from_float(if huge { a.0 as u128 as f64 } else { a.0 as f64 }),
        _ => fit((a.0, huge || (negative && !to.is_signed())), negative, to, overflow)?,
    })
}

fn cast_float(a: f64, to: Type, overflow: Overflow) -> Result<Value, Fault> {
    if to == Type::Bool {
        return Ok(Value((a != 0.0).into()));
    }
    if to.is_float() {
        return Ok(Value::from_float(to.round(a)));
    }
    let past_max = (to.max() / 2 + 1) as f64 * 2.0;
    if overflow == Overflow::Fault && !(a.trunc() >= to.min() as f64 && a < past_max) {
        return Err(Fault::Overflow);
    }
    Ok(Value(if a < 0.0 { to.min().max(a as i128) } else { to.max().min(a as u128) as i128 }))
}
