//! Evaluates a formula on every input at once, with the meaning that `exact.rs` gives it.

use std::collections::BTreeMap;

use super::set::{DiagramError, DiagramResult, Diagrams, Set};
use super::word::Word;
use crate::ir::exact::VERDICTS;
use crate::ir::{Binary, Circuit, Fault, Id, Loop, Node, Op, Overflow, Ssa, Type, Unary};
use crate::model::Answer;

/// Enough for a loop over the bits of a number.
const MOST_ITERATIONS_UNROLLED: usize = 130;

/// One operation's faults, each with where it happens. Of two in one place, the earlier counts.
type Faults = Vec<(Fault, Set)>;

impl Diagrams {
    /// Where the formula gives each answer. The sets are disjoint, and together hold everything.
    pub fn answers(&self, ssa: &Ssa, parameters: &[Word]) -> DiagramResult<BTreeMap<Answer, Set>> {
        if ssa.nodes().iter().any(|node| node.ty.is_float()) {
            return Err(DiagramError::Unsupported("floating point"));
        }
        let (mut values, mut answers) = (Vec::<Word>::new(), BTreeMap::new());
        let mut running = Set::all_if(true);
        let mut end = |answer: Answer, there: &Set| {
            let ended = self.and(&running, there)?;
            if !ended.is_empty() {
                running = self.without(&running, &ended)?;
                let known = answers.entry(answer).or_insert_with(|| Set::all_if(false));
                *known = self.or(known, &ended)?;
            }
            Ok(())
        };
        for node in ssa.nodes() {
            let mut faults = Faults::new();
            let mut value = self.operate(node, &values, parameters, &mut faults)?;
            for (fault, there) in faults.iter().filter(|(_, there)| !there.is_empty()) {
                end(ssa.meaning(fault.answer()), &self.guarded(there, node, &values)?)?;
                value = self.select(there, &Word::constant(0), &value)?;
            }
            values.push(value);
        }
        for (number, verdict) in (0u8..).zip(VERDICTS) {
            end(verdict, &self.equal(&values[ssa.verdict().index()], &Word::constant(number))?)?;
        }
        Ok(answers)
    }

    /// The value returned, unless a fault counts anywhere in `reached`. Elsewhere it means nothing.
    pub(in crate::ir) fn returned(
        &self,
        ssa: &Ssa,
        parameters: &[Word],
        reached: &Set,
    ) -> DiagramResult<Option<Word>> {
        let (mut values, mut faulty) = (Vec::new(), Set::all_if(false));
        for node in ssa.nodes() {
            let mut faults = Faults::new();
            // No value is made zero where it faults, since an expression reads none there.
            values.push(self.operate(node, &values, parameters, &mut faults)?);
            for (_, there) in &faults {
                let there = self.guarded(&self.and(there, reached)?, node, &values)?;
                faulty = self.or(&faulty, &there)?;
            }
        }
        if !faulty.is_empty() {
            return Ok(None);
        }
        Ok(Some(values.swap_remove(ssa.returned.index())))
    }

    /// A circuit's outputs, and where it faults. Outside `reached` they mean nothing.
    pub fn outputs<W>(
        &self,
        circuit: &Circuit<W>,
        inputs: &[Word],
        reached: &Set,
    ) -> DiagramResult<(Vec<Word>, Set)> {
        let ssa = &circuit.ssa;
        if ssa.nodes().iter().any(|node| node.ty.is_float()) {
            return Err(DiagramError::Unsupported("floating point"));
        }
        let (mut values, mut faulty, mut iterations) = (Vec::<Word>::new(), Set::all_if(false), 0);
        while let Some(node) = ssa.nodes().get(values.len()) {
            let mut faults = Faults::new();
            let mut value = match node.op {
                Op::Carried(first) => values[first.index()].clone(),
                Op::Repeat(number) => {
                    let again = self.without(&self.guarded(reached, node, &values)?, &faulty)?;
                    if !again.is_empty() {
                        iterations += 1;
                        if iterations > MOST_ITERATIONS_UNROLLED {
                            return Err(DiagramError::Unsupported("long loops"));
                        }
                        self.go_round(&ssa.loops()[number], node, &mut values)?;
                        continue;
                    }
                    Word::constant(0)
                }
                _ => self.operate(node, &values, inputs, &mut faults)?,
            };
            // A test of the place against the length would otherwise be part of all that follows.
            if matches!(node.op, Op::Compare(..)) {
                if self.and(reached, value.holds())?.is_empty() {
                    value = Word::constant(0);
                } else if self.without(reached, value.holds())?.is_empty() {
                    value = Word::constant(1);
                }
            }
            for (_, there) in &faults {
                if !self.and(there, reached)?.is_empty() {
                    faulty = self.or(&faulty, &self.guarded(there, node, &values)?)?;
                    value = self.select(there, &Word::constant(0), &value)?;
                }
            }
            values.push(value);
        }
        Ok((circuit.outputs.iter().map(|id| values[id.index()].clone()).collect(), faulty))
    }

    /// Where the loop has ended its variables stay, so that its last iteration is worked out again.
    fn go_round(&self, looped: &Loop, end: &Node, values: &mut Vec<Word>) -> DiagramResult<()> {
        let again = self.guarded(&Set::all_if(true), end, values)?;
        let next = |&(variable, next): &(Id, Id)| {
            Ok((variable, self.select(&again, &values[next.index()], &values[variable.index()])?))
        };
        for (variable, next) in
            looped.carried.iter().map(next).collect::<DiagramResult<Vec<_>>>()?
        {
            values[variable.index()] = next;
        }
        values.truncate(looped.body);
        Ok(())
    }

    /// The part of a set in which the node's guard holds.
    fn guarded(&self, set: &Set, node: &Node, values: &[Word]) -> DiagramResult<Set> {
        match node.guard {
            Some(guard) => self.and(set, values[guard.index()].bit(0)),
            None => Ok(set.clone()),
        }
    }

    fn operate(
        &self,
        node: &Node,
        values: &[Word],
        parameters: &[Word],
        faults: &mut Faults,
    ) -> DiagramResult<Word> {
        let ty = node.ty;
        let (exact, overflow) = match node.op {
            Op::Constant(value) => (Word::constant(value.0), Overflow::Wrap),
            Op::Parameter(index) => (parameters[index].clone(), Overflow::Fault),
            Op::Cast(overflow, a) => (values[a.index()].clone(), overflow),
            Op::Unary(Unary::Not, _, a) => (values[a.index()].complement(), Overflow::Wrap),
            Op::Unary(Unary::Abs, overflow, a) => (self.abs(&values[a.index()])?, overflow),
            Op::Unary(Unary::Neg, overflow, a) => {
                (self.subtract(&Word::constant(0), &values[a.index()])?, overflow)
            }
            Op::Unary(Unary::Popcount, overflow, a) => {
                faults.push((Fault::OutsideDomain, values[a.index()].negative().clone()));
                (self.count_ones(&values[a.index()])?, overflow)
            }
            Op::Unary(Unary::Log2, ..) => return Err(DiagramError::Unsupported("logarithms")),
            Op::Unary(Unary::IsPrime, ..) => return Err(DiagramError::Unsupported("primes")),
            Op::Unary(..) => return Err(DiagramError::Unsupported("roots")),
            Op::Binary(op, overflow, a, b) => {
                self.binary(op, overflow, ty, [a, b].map(|id| &values[id.index()]), faults)?
            }
            Op::Compare(order, a, b) => {
                return self
                    .compare(order, &values[a.index()], &values[b.index()])
                    .map(Word::truth);
            }
            Op::Select(condition, a, b) => {
                let condition = values[condition.index()].bit(0);
                return self.select(condition, &values[a.index()], &values[b.index()]);
            }
            Op::Carried(_) | Op::Repeat(_) => return Err(DiagramError::Unsupported("loops")),
            Op::Item(..) => return Err(DiagramError::Unsupported("lists")),
            Op::Fail(fault) => {
                faults.push((fault, Set::all_if(true)));
                return Ok(Word::constant(0));
            }
        };
        if ty == Type::Bool && matches!(node.op, Op::Cast(..) | Op::Parameter(_)) {
            return self.nonzero(&exact).map(Word::truth);
        }
        self.fit(&exact, ty, overflow, faults)
    }

    fn fit(
        &self,
        exact: &Word,
        ty: Type,
        overflow: Overflow,
        faults: &mut Faults,
    ) -> DiagramResult<Word> {
        match overflow {
            Overflow::Wrap => {}
            Overflow::Fault => faults.push((Fault::Overflow, self.overflows(exact, ty)?)),
            Overflow::Saturate => {
                let greatest = Word::constant(ty.max() as i128).wrapped(ty);
                return self.min(&self.max(exact, &Word::constant(ty.min()))?, &greatest);
            }
        }
        Ok(exact.wrapped(ty))
    }

    /// The result before it is fitted to its type, and how it is to be fitted.
    fn binary(
        &self,
        op: Binary,
        overflow: Overflow,
        ty: Type,
        [a, b]: [&Word; 2],
        faults: &mut Faults,
    ) -> DiagramResult<(Word, Overflow)> {
        if matches!(op, Binary::Div | Binary::Rem) {
            faults.push((Fault::DivisionByZero, self.nonzero(b)?.complement()));
        }
        let exact = match op {
            Binary::Add => self.add(a, b)?,
            Binary::Sub => self.subtract(a, b)?,
            Binary::Mul => self.multiply(a, b)?,
            Binary::Div => self.quotient(a, b)?,
            Binary::Rem => {
                if overflow == Overflow::Fault {
                    faults.push((Fault::Overflow, self.quotient_overflows(a, b, ty)?));
                }
                self.remainder(a, b)?
            }
            Binary::Min => self.min(a, b)?,
            Binary::Max => self.max(a, b)?,
            Binary::And => self.bitwise(a, b, Self::and)?,
            Binary::Or => self.bitwise(a, b, Self::or)?,
            Binary::Xor => self.bitwise(a, b, Self::xor)?,
            Binary::Gcd => return Err(DiagramError::Unsupported("common divisors")),
            Binary::Shl | Binary::ShlExact | Binary::Shr | Binary::MulPow2 => {
                if !ty.bits().is_power_of_two() {
                    return Err(DiagramError::Unsupported("this shift"));
                }
                if overflow == Overflow::Fault {
                    faults.push((Fault::ShiftCount, self.is_bad_count(b, ty.bits())?));
                }
                let shifted = self.shift(a, b, ty.bits(), op != Binary::Shr)?;
                if matches!(op, Binary::Shl | Binary::Shr) {
                    return Ok((shifted, Overflow::Wrap));
                }
                if op == Binary::ShlExact {
                    faults.push((Fault::Overflow, a.negative().clone()));
                }
                return Ok((shifted, Overflow::Fault));
            }
        };
        Ok((exact, overflow))
    }

    /// Where the least value of the type is divided by -1.
    fn quotient_overflows(&self, a: &Word, b: &Word, ty: Type) -> DiagramResult<Set> {
        match self.equal(b, &Word::constant(-1))? {
            never if never.is_empty() => Ok(never),
            there => self.and(&there, &self.equal(a, &Word::constant(ty.min()))?),
        }
    }
}
