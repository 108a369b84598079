//! Evaluates a tree on many cases at once, one operation at a time, in 64-bit lanes.
//!
//! Bounds choose how an operation is carried out, never its result: each is run on every case.

mod arithmetic;
mod fuse;
mod isa;
mod kernels;
mod plan;
mod spans;

pub(crate) use isa::Isa;
pub(crate) use spans::Spans;

use self::kernels::{LANES, Register};
use self::plan::{Plan, Step};
use super::bounds::Bounds;
use super::{Id, Op, Tree, Type, Value, exact};
use crate::game::{Answer, Input};

pub(crate) struct Lanes<'a> {
    tree: &'a Tree,
    plan: Plan,
    registers: Vec<Register>,
    /// For each node, whether the last run had to work it out lane by lane.
    by_hand: Vec<bool>,
    /// The last run's first fault in each lane, if any lane had one.
    faults: Option<[Option<Answer>; LANES]>,
}

impl<'a> Lanes<'a> {
    /// For cases within the cell that `bounds` cover. `None` if a value may need more than 64 bits.
    pub fn new(bounds: &Bounds<'a>) -> Option<Self> {
        let mut plan = Plan::new(bounds)?;
        fuse::fuse(&mut plan, bounds.tree());
        Some(Self::following(plan, bounds.tree()))
    }

    fn following(plan: Plan, tree: &'a Tree) -> Self {
        let mut registers = vec![Register([0; LANES]); plan.registers];
        for id in tree.ids() {
            if let Op::Constant(value) = tree.node(id).op {
                registers[plan.home(id)].0.fill(value.0 as i64);
            }
        }
        Self { tree, plan, registers, by_hand: vec![false; tree.nodes.len()], faults: None }
    }

    /// Answers the cases that count up from `start` in the last parameter.
    pub fn answer_run(&mut self, isa: Isa, start: Input, answers: &mut [Answer]) {
        for (register, &value) in self.registers.iter_mut().zip(start.iter()) {
            register.0.fill(value as i64);
        }
        isa.run(
            #[inline(always)]
            || {
                for (chunk, answers) in answers.chunks_mut(LANES).enumerate() {
                    let first = (start.last() as i64).wrapping_add((chunk * LANES) as i64);
                    // Spare lanes repeat the last case, so that they too lie within the bounds.
                    let last = answers.len() as i64 - 1;
                    for (at, lane) in self.registers[start.len() - 1].0.iter_mut().enumerate() {
                        *lane = first.wrapping_add(last.min(at as i64));
                    }
                    self.run();
                    self.read_answers(answers);
                }
            },
        );
    }

    #[inline(always)]
    fn run(&mut self) {
        self.faults = None;
        for at in 0..self.plan.steps.len() {
            let Step { node, kernel, tail, operands, result, allowed } = &self.plan.steps[at];
            let (earlier, later) = self.registers.split_at_mut(*result);
            let mut done = kernel.is_some();
            if let Some(kernel) = *kernel {
                kernels::run(kernel, tail, earlier, operands, &mut later[0]);
            }
            if let Some(range) = *allowed {
                done &= kernels::all_within(&later[0], range);
            }
            self.by_hand[node.index()] = !done;
            if !done {
                self.run_by_hand(*node);
            }
        }
    }

    #[inline(never)]
    fn run_by_hand(&mut self, id: Id) {
        let node = self.tree.node(id);
        for lane in 0..LANES {
            let operand = |id: Id| {
                let (bits, ty) = (self.register(id).0[lane], self.tree.node(id).ty);
                let unsigned = ty == Type::U64 || ty.is_float();
                (Value(if unsigned { (bits as u64).into() } else { bits.into() }), ty)
            };
            let input = |parameter: usize| (self.registers[parameter].0[lane] as u64).into();
            let result = exact::apply(node, operand, input);
            if let Err(fault) = result
                && node.guard.is_none_or(|guard| operand(guard).0.is_true())
            {
                self.faults.get_or_insert([None; LANES])[lane].get_or_insert(fault.answer());
            }
            self.registers[self.plan.home(id)].0[lane] = result.unwrap_or_default().0 as i64;
        }
    }

    #[inline(always)]
    fn read_answers(&self, answers: &mut [Answer]) {
        for (answer, verdict) in answers.iter_mut().zip(&self.register(self.tree.verdict).0) {
            *answer = match *verdict as u8 & 3 {
                0 => Answer::First,
                1 => Answer::Second,
                2 => Answer::WrongFormat,
                // No verdict is 3. With this arm the match compiles to a plain narrowing.
                _ => Answer::Overflow,
            };
        }
        if let Some(faults) = &self.faults {
            for (answer, fault) in answers.iter_mut().zip(faults) {
                *answer = fault.unwrap_or(*answer);
            }
        }
    }

    #[inline(always)]
    fn register(&self, id: Id) -> &Register {
        &self.registers[self.plan.home(id)]
    }
}
