//! Answers whole spans of a one-parameter formula from their two ends.
//!
//! The claim, shown node by node, is that each value only rises or only falls along the span.
//! Then a value that is equal at both ends is constant. The parameter rises. An operation that
//! keeps or reverses order in one operand passes the claim on if its other operands are constant,
//! and any operation does if all are.

use super::kernels::{Kernel, LANES};
use super::plan::{Plan, Step};
use super::{Isa, Lanes};
use crate::ir::bounds::Bounds;
use crate::ir::{Binary, Compare, Id, Op, Unary};
use crate::model::Answer;

/// A span's first case is in one of the lower lanes, and its last this far above.
const HALF: usize = LANES / 2;

/// What must hold of a span, between the registers named.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// At least one of the two is constant.
    Either(usize, usize),
    /// Two integers are in the same order at both ends.
    SameOrder(usize, usize),
}

struct Monotony {
    node: Id,
    /// If a kernel gave the node's value, without wrapping or faulting.
    usually: Vec<Need>,
    scalar: Vec<Need>,
}

pub(crate) struct Spans<'a> {
    lanes: Lanes<'a>,
    rules: Vec<Monotony>,
    finally: Vec<Need>,
}

impl<'a> Spans<'a> {
    /// For spans within the cell that `bounds` cover.
    pub fn new(bounds: &Bounds<'a>) -> Option<Self> {
        let ssa = bounds.ssa();
        let lanes = Lanes::following(Plan::new(bounds)?, ssa);
        let varying = |id: &Id| bounds.constant(*id).is_none();
        let mut roots: Vec<Id> = Vec::from_iter(Some(ssa.verdict).filter(varying));
        for id in ssa.ids() {
            if let Some(guard) = bounds.live_guard(id) {
                roots.extend([id].into_iter().chain(Some(guard).filter(varying)));
            }
        }
        let matter = bounds.influences(roots);
        let steps = lanes.plan.steps.iter().filter(|step| matter.binary_search(&step.node).is_ok());
        let home = |id: Id| varying(&id).then(|| lanes.plan.home(id));
        let rules = steps.map(|step| Monotony::new(step, bounds, home)).collect();
        let finally = constant([home(ssa.verdict)]);
        Some(Self { lanes, rules, finally })
    }

    /// Gives `Unanswered` for a span whose answer may change along it.
    pub fn answer<A: Copy + From<Answer>>(
        &mut self,
        isa: Isa,
        spans: &[[u64; 2]],
        answers: &mut [A],
    ) {
        isa.run(
            #[inline(always)]
            || {
                for (spans, answers) in spans.chunks(HALF).zip(answers.chunks_mut(HALF)) {
                    let input = &mut self.lanes.registers[0].0;
                    if spans.len() < HALF {
                        input.fill(spans[0][0] as i64);
                    }
                    for (at, [first, last]) in spans.iter().enumerate() {
                        (input[at], input[at + HALF]) = (*first as i64, *last as i64);
                    }
                    self.lanes.run(isa, 0);
                    self.lanes.read_answers(answers);
                    for (answer, unmet) in answers.iter_mut().zip(self.unmet()) {
                        *answer = if unmet == 0 { *answer } else { Answer::Unanswered.into() };
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn unmet(&self) -> [i64; HALF] {
        let mut unmet = [0; HALF];
        for rule in &self.rules {
            let scalar = self.lanes.scalar[rule.node.index()];
            self.mark(if scalar { &rule.scalar } else { &rule.usually }, &mut unmet);
        }
        self.mark(&self.finally, &mut unmet);
        unmet
    }

    #[inline(always)]
    fn mark(&self, needs: &[Need], unmet: &mut [i64; HALF]) {
        for &need in needs {
            let (Need::Either(a, b) | Need::SameOrder(a, b)) = need;
            let (a, b) = (&self.lanes.registers[a].0, &self.lanes.registers[b].0);
            if matches!(need, Need::Either(..)) {
                for at in 0..HALF {
                    unmet[at] |= i64::from((a[at] != a[at + HALF]) & (b[at] != b[at + HALF]));
                }
            } else {
                for at in 0..HALF {
                    unmet[at] |= i64::from(a[at].cmp(&b[at]) != a[at + HALF].cmp(&b[at + HALF]));
                }
            }
        }
    }
}

fn constant(registers: impl IntoIterator<Item = Option<usize>>) -> Vec<Need> {
    registers.into_iter().flatten().map(|register| Need::Either(register, register)).collect()
}

impl Monotony {
    /// `home` gives the register of a node that the bounds do not show to be constant.
    fn new(step: &Step, bounds: &Bounds, home: impl Fn(Id) -> Option<usize>) -> Self {
        let node = bounds.ssa().node(step.node);
        let operands: Vec<Option<usize>> = match node.op {
            Op::Parameter(index) => vec![Some(index)],
            op => op.operands().map(&home).collect(),
        };
        let guard = bounds.live_guard(step.node).and_then(&home);
        let scalar = constant(operands.iter().copied().chain([guard]));
        let may_be_nan =
            |id: Id| bounds.ssa().node(id).ty.is_float() && bounds.floats(id).is_none();
        let either = || operands[0].zip(operands[1]).map(|(a, b)| Need::Either(a, b));
        let usually = match step.kernel {
            Some(Kernel::Select) => constant([operands[0]]),
            _ if node.op.operands().chain([step.node]).any(may_be_nan) => scalar.clone(),
            Some(Kernel::IntCompare(Compare::Eq | Compare::Ne)) => {
                let order = Need::SameOrder(step.operands[0], step.operands[1]);
                either().into_iter().chain([order]).collect()
            }
            Some(kernel) if keeps_order(kernel, bounds, node.op) => {
                if operands.len() == 2 {
                    Vec::from_iter(either())
                } else {
                    Vec::new()
                }
            }
            _ => scalar.clone(),
        };
        Self { node: step.node, usually, scalar }
    }
}

/// Whether it keeps or reverses the order of each operand while the other stands still.
/// No divisor straddles zero here: an integer would have no kernel, and a float no bounds.
fn keeps_order(kernel: Kernel, bounds: &Bounds, op: Op) -> bool {
    use Binary::{Add, And, Div, Max, Min, Mul, Or, Shl, ShlExact, Shr, Sub};
    let of_booleans = || op.operands().all(|id| bounds.ssa().node(id).ty.bits() == 1);
    match kernel {
        Kernel::Int(And | Or) => of_booleans(),
        Kernel::Int(op) | Kernel::Float(op) => {
            matches!(op, Add | Sub | Mul | Div | Min | Max | Shl | ShlExact | Shr)
        }
        Kernel::IntCompare(op) | Kernel::FloatCompare(op) => {
            !matches!(op, Compare::Eq | Compare::Ne)
        }
        Kernel::IntUnary(op) | Kernel::FloatUnary(op) => op != Unary::Abs,
        Kernel::Copy
        | Kernel::ShortMul
        | Kernel::ShiftBy(_)
        | Kernel::SmallDiv
        | Kernel::SmallDivBy(_) => true,
        Kernel::ToFloat | Kernel::SmallToFloat | Kernel::SmallToInt | Kernel::FloatDivBy(_) => true,
        Kernel::Select
        | Kernel::IsNonzero
        | Kernel::SmallRoot
        | Kernel::DifferenceCompare(_)
        | Kernel::Mask(_)
        | Kernel::SmallRem
        | Kernel::SmallRemBy(_) => false,
    }
}
