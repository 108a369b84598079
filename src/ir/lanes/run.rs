//! Runs a plan of kernels, and falls back on the exact evaluator where one does not apply.

use super::kernels::{self, LANES, Register};
use super::plan::{Plan, Step};
use super::{Isa, fuse};
use crate::ir::bounds::Bounds;
use crate::ir::{Id, Op, Ssa, Type, Value, exact};
use crate::model::{Answer, Domain, Point};

pub(crate) struct Lanes<'a> {
    ssa: &'a Ssa,
    pub(super) plan: Plan,
    pub(super) registers: Vec<Register>,
    /// For each node, whether the last run took the scalar fallback.
    pub(super) scalar: Vec<bool>,
    /// For each register, whether it may differ from what it held in the run before.
    changed: Vec<bool>,
    /// For each step, what its kernel remembers.
    held: Vec<Option<usize>>,
    has_run: bool,
    /// The last run's first fault in each lane, if any lane had one.
    faults: Option<[Option<Answer>; LANES]>,
}

impl<'a> Lanes<'a> {
    /// For cases within the cell that `bounds` cover. `None` if a value may need more than 64 bits.
    fn new(bounds: &Bounds<'a>) -> Option<Self> {
        let mut plan = Plan::new(bounds)?;
        fuse::fuse(&mut plan, bounds.ssa());
        Some(Self::following(plan, bounds.ssa()))
    }

    pub(super) fn following(plan: Plan, ssa: &'a Ssa) -> Self {
        let mut registers = vec![Register([0; LANES]); plan.registers];
        for id in ssa.ids() {
            if let Op::Constant(value) = ssa.node(id).op {
                registers[plan.home(id)].0.fill(value.0 as i64);
            }
        }
        let (scalar, changed) = (vec![false; ssa.nodes.len()], vec![false; plan.registers]);
        let held = vec![None; plan.steps.len()];
        Self { ssa, plan, registers, scalar, changed, held, has_run: false, faults: None }
    }

    /// Answers the cases that count up from `start` in the last parameter.
    fn answer_run<A: Copy + From<Answer>>(mut self, isa: Isa, start: Point, answers: &mut [A]) {
        for (register, &value) in self.registers.iter_mut().zip(start.iter()) {
            register.0.fill(value as i64);
        }
        let (moving, verdict) = (start.len() - 1, self.plan.home(self.ssa.verdict));
        isa.run(
            #[inline(always)]
            || {
                let (mut latest, mut is_stale) = ([A::from(Answer::Unanswered); LANES], true);
                for (chunk, answers) in answers.chunks_mut(LANES).enumerate() {
                    let first = (start.last() as i64).wrapping_add((chunk * LANES) as i64);
                    let cases = &mut self.registers[moving].0;
                    for (at, lane) in cases.iter_mut().enumerate() {
                        *lane = first.wrapping_add(at as i64);
                    }
                    // Spare lanes repeat a case, so that they too lie within the bounds.
                    cases[answers.len()..].fill(first);
                    self.run(isa, moving);
                    if is_stale || self.changed[verdict] || self.faults.is_some() {
                        self.read_answers(&mut latest);
                        is_stale = self.faults.is_some();
                    }
                    // A copy of a known length needs no call.
                    match answers.first_chunk_mut() {
                        Some(whole) => *whole = latest,
                        None => answers.copy_from_slice(&latest[..answers.len()]),
                    }
                }
            },
        );
    }

    /// Of the parameters, only the one that is `moving` may differ from the run before.
    #[inline(never)]
    pub(super) fn run(&mut self, isa: Isa, moving: usize) {
        isa.run(
            #[inline(always)]
            || self.run_steps(moving),
        );
    }

    #[inline(always)]
    fn run_steps(&mut self, moving: usize) {
        (self.faults, self.changed[moving]) = (None, true);
        for at in 0..self.plan.steps.len() {
            let Step { node, kernel, tail, operands, result, allowed } = &self.plan.steps[at];
            let has_news = operands.iter().any(|&operand| self.changed[operand]);
            // The scalar fallback is run again, since it records the faults.
            if self.has_run && !has_news && !self.scalar[node.index()] {
                self.changed[*result] = false;
                continue;
            }
            let (earlier, later) = self.registers.split_at_mut(*result);
            let (mut done, mut changed) = (kernel.is_some(), true);
            if let Some(kernel) = *kernel {
                changed = kernels::run(
                    kernel,
                    tail,
                    earlier,
                    operands,
                    &mut later[0],
                    &mut self.held[at],
                );
            }
            if let Some(range) = *allowed {
                done &= kernels::all_within(&later[0], range);
            }
            (self.scalar[node.index()], self.changed[*result]) = (!done, changed || !done);
            if !done {
                self.run_scalar(*node);
            }
        }
        self.has_run = true;
    }

    #[inline(never)]
    fn run_scalar(&mut self, id: Id) {
        let node = self.ssa.node(id);
        for lane in 0..LANES {
            let operand = |id: Id| {
                let (bits, ty) = (self.register(id).0[lane], self.ssa.node(id).ty);
                let unsigned = ty == Type::U64 || ty.is_float();
                (Value(if unsigned { (bits as u64).into() } else { bits.into() }), ty)
            };
            let input = |parameter: usize| (self.registers[parameter].0[lane] as u64).into();
            let result = exact::apply(node, operand, input);
            if let Err(fault) = result
                && node.guard.is_none_or(|guard| operand(guard).0.is_true())
            {
                self.faults.get_or_insert([None; LANES])[lane]
                    .get_or_insert(self.ssa.meaning(fault.answer()));
            }
            self.registers[self.plan.home(id)].0[lane] = result.unwrap_or_default().0 as i64;
        }
    }

    #[inline(always)]
    pub(super) fn read_answers<A: From<Answer>>(&self, answers: &mut [A]) {
        for (answer, verdict) in answers.iter_mut().zip(&self.register(self.ssa.verdict).0) {
            *answer = match *verdict as u8 & 3 {
                0 => Answer::First.into(),
                1 => Answer::Second.into(),
                2 => Answer::WrongFormat.into(),
                // No verdict is 3. With this arm the match compiles to a plain narrowing.
                _ => Answer::Overflow.into(),
            };
        }
        if let Some(faults) = &self.faults {
            for (answer, fault) in answers.iter_mut().zip(faults) {
                if let Some(fault) = *fault {
                    *answer = fault.into();
                }
            }
        }
    }

    #[inline(always)]
    fn register(&self, id: Id) -> &Register {
        &self.registers[self.plan.home(id)]
    }
}

impl Ssa {
    /// Answers the cases that count up from `start`, unless a value may need more than 64 bits.
    /// A case for which a loop goes round again is left unanswered.
    pub fn answer_in_lanes<A: Copy + From<Answer>>(
        &self,
        isa: Isa,
        start: Point,
        answers: &mut [A],
    ) -> bool {
        let end = start.with_last(start.last() + (answers.len() as u64 - 1));
        let mut bounds = Bounds::new(self);
        bounds.cover(&Domain::between(start, end).into());
        Lanes::new(&bounds).map(|lanes| lanes.answer_run(isa, start, answers)).is_some()
    }
}
