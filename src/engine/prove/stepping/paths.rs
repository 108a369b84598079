//! A path: inputs that have gone the same way through a formula, and what they hold.

use std::rc::Rc;

use super::forms::{Linear, Obstacle, Operands, Symbolic};
use crate::engine::prove::families::{Band, Family};
use crate::engine::prove::polynomial::Polynomial;
use crate::ir::exact::VERDICTS;
use crate::ir::{Id, Loop, Op, Ssa, Value};
use crate::model::Answer;

/// So few inputs are taken one by one where an operation is not linear.
const MOST_INPUTS_SEPARATED: i128 = 64;

#[derive(Clone)]
pub struct Path {
    pub family: Family,
    /// Those of the nodes so far.
    pub values: Vec<Symbolic>,
    /// One for each loop that it has gone round and is still in, innermost last.
    pub laps: Vec<Laps>,
}

/// How often a path has gone round a loop, and when to try induction.
#[derive(Clone)]
pub struct Laps {
    pub number: usize,
    pub count: u64,
    pub due: u64,
    pub period: u64,
    /// The state one and two periods before that.
    pub seen: Vec<Rc<(Band, Vec<Symbolic>)>>,
}

/// Where a path stops.
pub enum Halt {
    Answer(Answer),
    /// It has gone back to the start of this loop's body.
    WentRound(usize),
    Left(usize),
    /// It goes on with some of its inputs, and this path with the rest.
    Fork(Path),
    /// An operation that matters is not linear. A part of the inputs may go on from this node.
    NotLinear(Option<Id>),
}

/// A formula, and what its parameter is in terms of `x`.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub ssa: &'a Ssa,
    pub parameter: Linear,
}

impl Path {
    /// Counts the nodes that it works out in `work`.
    pub fn advance(&mut self, course: Course, work: &mut usize) -> Halt {
        let nodes = course.ssa.nodes();
        while let Some(id) = course.ssa.id_at(self.values.len()) {
            *work += 1;
            let node = &nodes[id.index()];
            let guard = node.guard.map(|guard| self.values[guard.index()]);
            let is_reached = guard.is_some_and(|guard| guard != Symbolic::Constant(Value(0)));
            let stop = match (self.operands(course).apply(node), guard, node.op) {
                (_, _, Op::Repeat(number)) if !is_reached => {
                    self.values.push(Symbolic::Opaque);
                    self.laps.pop_if(|laps| laps.number == number);
                    Some(Halt::Left(number))
                }
                (Ok(value), ..) => self.take(value),
                (Err(obstacle), ..) if !is_reached => self.take(match obstacle {
                    Obstacle::Fault(_) => Symbolic::Opaque,
                    Obstacle::Operand(unknown) => unknown,
                    Obstacle::Sign(_) | Obstacle::NotLinear => Symbolic::Waiting(id),
                }),
                (_, Some(guard @ (Symbolic::Waiting(_) | Symbolic::Opaque)), _) => {
                    self.demand(guard, course)
                }
                (_, _, Op::Repeat(number)) => self.go_round(number, course),
                (Err(Obstacle::Fault(fault)), ..) => {
                    Some(Halt::Answer(course.ssa.meaning(fault.answer())))
                }
                (Err(Obstacle::Operand(unknown)), ..) => self.demand(unknown, course),
                (Err(_), ..) => self.demand(Symbolic::Waiting(id), course),
            };
            if let Some(stop) = stop {
                return stop;
            }
        }
        match self.values[course.ssa.verdict().index()] {
            Symbolic::Constant(verdict) => Halt::Answer(VERDICTS[verdict.0 as usize]),
            unknown => self.demand(unknown, course).unwrap_or_else(|| self.advance(course, work)),
        }
    }

    fn take(&mut self, value: Symbolic) -> Option<Halt> {
        self.values.push(value);
        None
    }

    fn operands<'a>(&'a self, Course { ssa, parameter }: Course<'a>) -> Operands<'a> {
        Operands { nodes: ssa.nodes(), values: &self.values, family: &self.family, parameter }
    }

    fn is_linear(&self, id: Id, course: Course) -> bool {
        !matches!(self.operands(course).apply(course.ssa.node(id)), Err(Obstacle::NotLinear))
    }

    /// Goes back to the node that a value waits for, with the inputs cut so that it gets further.
    fn demand(&mut self, unknown: Symbolic, course: Course) -> Option<Halt> {
        let Symbolic::Waiting(id) = unknown else { return Some(Halt::NotLinear(None)) };
        let parts = match self.operands(course).apply(course.ssa.node(id)) {
            Err(Obstacle::Sign(gap)) => by_sign(self.family, gap),
            Err(Obstacle::NotLinear) => None,
            _ => {
                self.values.truncate(id.index());
                return None;
            }
        };
        Some(
            parts.map_or(Halt::NotLinear(Some(id)), |parts| {
                Halt::Fork(self.fork(parts, id.index()))
            }),
        )
    }

    /// Keeps the first part. Both go on from the node at this place.
    pub fn fork(&mut self, [own, other]: [Family; 2], at: usize) -> Self {
        self.values.truncate(at);
        self.family = own;
        let mut values = Vec::with_capacity(self.values.capacity());
        values.extend_from_slice(&self.values);
        Self { family: other, values, laps: self.laps.clone() }
    }

    fn go_round(&mut self, number: usize, course: Course) -> Option<Halt> {
        let Loop { carried, body, .. } = &course.ssa.loops()[number];
        let is_first = self.laps.last().is_none_or(|laps| laps.number != number);
        // No value may wait across iterations, since going back to its node would undo them.
        let earlier = if is_first { 0..*body } else { 0..0 };
        for at in earlier.chain(carried.iter().map(|(_, next)| next.index())) {
            match self.values[at] {
                waiting @ Symbolic::Waiting(id) if self.is_linear(id, course) => {
                    return self.demand(waiting, course);
                }
                Symbolic::Waiting(_) => self.values[at] = Symbolic::Opaque,
                _ => {}
            }
        }
        let end = self.values.len();
        for (_, next) in carried {
            self.values.push(self.values[next.index()]);
        }
        for (at, (variable, _)) in carried.iter().enumerate() {
            self.values[variable.index()] = self.values[end + at];
        }
        self.values.truncate(*body);
        if is_first {
            self.laps.push(Laps::new(number));
        }
        Some(Halt::WentRound(number))
    }

    /// Where it has one index, puts that in place of `t`. Says whether it has.
    pub fn fix_index(&mut self) -> bool {
        let Family { inputs: Band { low, high }, indices: [t, last] } = self.family;
        if t != last {
            return false;
        }
        let fixed = |polynomial: Polynomial| polynomial.at(t).map(Polynomial::from);
        let Some((low, high)) = fixed(low).zip(fixed(high)) else { return false };
        for value in &mut self.values {
            if let Symbolic::Linear(Linear { slope, offset }) = *value {
                *value = fixed(offset)
                    .map_or(Symbolic::Opaque, |offset| Linear { slope, offset }.into());
            }
        }
        self.family = Family { inputs: Band { low, high }, indices: [0, 0] };
        true
    }
}

impl Laps {
    /// Four iterations clear the halves of triangular numbers, even where two players alternate.
    pub const PERIODS: [u64; 2] = [4, 12];

    pub fn new(number: usize) -> Self {
        let period = Self::PERIODS[0];
        Self { number, count: 0, due: 2 * period + 1, period, seen: Vec::new() }
    }
}

/// Its indices in two halves, or else its inputs if they are few.
pub fn halves(family: Family) -> Option<[Family; 2]> {
    let [from, to] = family.indices;
    if from < to {
        let middle = from.midpoint(to);
        return Some(
            [[from, middle], [middle + 1, to]].map(|indices| Family { indices, ..family }),
        );
    }
    let (low, high) = (family.inputs.low.at(from)?, family.inputs.high.at(from)?);
    let is_short = (1..MOST_INPUTS_SEPARATED).contains(&(high - low));
    if is_short { cut_after(family, low.midpoint(high).into()) } else { None }
}

/// Two parts that come closer to having one sign of `gap` each, the one to go on with first.
fn by_sign(family: Family, gap: Linear) -> Option<[Family; 2]> {
    let last_of_lower = match gap.slope {
        0 => return halves(family),
        1.. => Polynomial::from(0).minus(gap.offset)?.divided(gap.slope)?,
        _ => gap.offset.minus(1)?.divided(gap.slope.checked_neg()?)?,
    };
    cut_after(family, last_of_lower).or_else(|| halves(family))
}

/// The smaller part comes first, so that few paths wait at a time. `None` if either may be empty.
fn cut_after(
    Family { inputs: Band { low, high }, indices }: Family,
    last: Polynomial,
) -> Option<[Family; 2]> {
    let next = last.plus(1)?;
    let [lower, upper] =
        [last.minus(low)?.extremes(indices)?, high.minus(next)?.extremes(indices)?];
    let mut parts = [Band { low, high: last }, Band { low: next, high }];
    if lower.1 > upper.1 {
        parts.reverse();
    }
    (lower.0 >= 0 && upper.0 >= 0).then(|| parts.map(|inputs| Family { inputs, indices }))
}
