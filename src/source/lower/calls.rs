//! Calls of the file's own routines: inlined, or made a loop where one ends by calling itself.

use super::memory::{Datum, Home};
use super::properties::{Arrays, Booleans, Typing};
use super::state::{CallFrame, JumpTarget, Lowering};
use crate::ir::{Binary, Compare, Id, Overflow};
use crate::source::syntax::{Ast, Form, ListParameter, Operator, Prefix, Reading, Span, Type};

const MAX_CALLS_INLINED: usize = 400;
const LOCALS_IN_A_USUAL_FRAME: usize = 20;

impl Lowering<'_> {
    pub fn apply(&mut self, callee: &Ast, arguments: &[Ast], span: Span) -> Reading<Datum> {
        if let Form::Member(receiver, name) = &callee.form {
            let receiver = self.run(receiver)?;
            let arguments = self.operands(arguments)?;
            return self.call_method(&receiver, name, arguments, span);
        }
        if let Form::IntrinsicMethod(receiver, intrinsic) = &callee.form {
            let mut all = vec![self.run(receiver)?];
            all.extend(self.operands(arguments)?);
            return self.call_intrinsic(*intrinsic, &all, span);
        }
        let callee = self.run(callee)?;
        let arguments = self.operands(arguments)?;
        self.call(&callee, arguments, span)
    }

    pub fn call(&mut self, callee: &Datum, arguments: Vec<Datum>, span: Span) -> Reading<Datum> {
        match callee {
            &Datum::Routine(number, made_in) => {
                self.require_in_scope(number, made_in, span)?;
                self.call_routine(number, arguments, span)
            }
            Datum::Class(methods) if arguments.is_empty() => Ok(Datum::Instance(methods.clone())),
            Datum::Library(path) => self.leaving_no_trace(|this| {
                (this.semantics.builtins().function)(this, path, &arguments, span)
            }),
            Datum::Intrinsic(intrinsic) => self.call_intrinsic(*intrinsic, &arguments, span),
            _ => span.outside("this call"),
        }
    }

    /// A closure's variables are those of the innermost calls of the routines around it.
    fn require_in_scope(&self, number: usize, made_in: usize, span: Span) -> Reading<()> {
        let Some(within) = self.module.routines[number].within else { return Ok(()) };
        let around = std::iter::successors(Some(within), |&it| self.module.routines[it].within);
        let calls: Vec<_> = around
            .map(|routine| self.frames.iter().rposition(|it| it.routine == routine))
            .collect();
        match calls[0] {
            Some(at) if self.frames[at].number == made_in && calls.iter().rev().is_sorted() => {
                Ok(())
            }
            _ => span.outside("a closure that outlives its function"),
        }
    }

    pub fn call_routine(
        &mut self,
        number: usize,
        arguments: Vec<Datum>,
        span: Span,
    ) -> Reading<Datum> {
        let routine = &self.module.routines[number];
        if self.is_unreached() {
            return Ok(routine
                .returns
                .map_or(Datum::Nothing, |ty| Datum::Scalar(self.placeholder(ty))));
        }
        if self.frames.len() >= MAX_CALLS_INLINED {
            return span.outside("a recursion of this kind");
        }
        self.frames.push(CallFrame { routine: number, number: self.steps + 1, counters: None });
        self.steps += 1;
        let lists = self.memory.lists.len();
        let mut arrivals = self.arrivals_at(JumpTarget::Return(number), &mut |this| {
            this.enter(number, &arguments, span)?;
            if !this.ends_by_recurring(&routine.body, !routine.has_value) {
                return this.run_body();
            }
            let zero = Datum::Scalar(this.build.integer(Type::I64, 0));
            let zero = this.held(zero);
            let counters =
                [(); 2].map(|()| this.memory.allocate(Home::Routine(number), Some(zero.clone())));
            this.frame_mut().counters = Some(counters);
            this.repeat(routine.body.span, &mut |this| {
                // Each iteration is a new call, with variables that no earlier closure sees.
                this.steps += 1;
                this.frame_mut().number = this.steps;
                this.landing(JumpTarget::Again, &mut Self::run_body)
            })
        })?;
        let may_be_referred_to = |&slot: &usize| match self.memory.home(slot) {
            Home::List(list) => list < lists,
            home => home != Home::Stream,
        };
        if routine.has_references
            && arrivals.iter().flat_map(|it| it.changes.keys()).any(may_be_referred_to)
        {
            return span.outside(
                "a function that takes a number or a string by reference, and changes something",
            );
        }
        self.unify_returns(&mut arrivals, span)?;
        let value = self.meet(arrivals);
        self.frames.pop();
        Ok(value)
    }

    /// Gives the parameters their values, and takes those of the other variables away.
    fn enter(&mut self, number: usize, arguments: &[Datum], span: Span) -> Reading<()> {
        let routine = &self.module.routines[number];
        let (wanted, found) = (routine.parameters.len(), arguments.len());
        if found < wanted || (found > wanted && !self.language.ignores_extra_values) {
            return span.refuse(format!("expected {wanted} arguments, found {found}"));
        }
        for &local in &routine.locals {
            self.set(local, None);
        }
        for (&parameter, argument) in routine.parameters.iter().zip(arguments) {
            let given = match (argument, self.module.variables[parameter].items) {
                (&Datum::List(list), Some(ListParameter { is_copied: true, .. })) => {
                    self.copied(list)
                }
                (Datum::List(_), None) if self.language.arrays == Arrays::Scoped => {
                    return span.outside("a list as a parameter that is declared `auto`");
                }
                _ => argument.clone(),
            };
            let stored = self.set_variable(parameter, given, span)?;
            let is_blurred = self.language.overloads_on_finer_types
                && matches!(
                    self.module.variables[parameter].declared,
                    Some(Type::Int { bits: 64, .. } | Type::Text)
                );
            if routine.is_overloaded
                && (is_blurred || stored != *argument || matches!(stored, Datum::List(_)))
            {
                return span.outside("a library function that the file gives another use");
            }
        }
        Ok(())
    }

    fn frame(&self) -> CallFrame {
        *self.frames.last().expect("only a routine returns")
    }

    fn frame_mut(&mut self) -> &mut CallFrame {
        self.frames.last_mut().expect("a routine is running")
    }

    fn run_body(&mut self) -> Reading<Datum> {
        let routine = &self.module.routines[self.frame().routine];
        if !routine.has_value {
            self.last_act(&routine.body)?;
        } else if self.language.body_is_value {
            self.give_back(&routine.body, 0)?;
        } else {
            self.run(&routine.body)?;
        }
        self.fall_off(routine)?;
        self.jump(JumpTarget::Return(self.frame().routine), Datum::Nothing);
        Ok(Datum::Nothing)
    }

    /// The arguments, if this calls the running routine.
    fn own_call<'n>(&self, node: &'n Ast) -> Option<&'n [Ast]> {
        let Form::Apply(callee, arguments) = &node.form else { return None };
        let CallFrame { routine, .. } = self.frame();
        let is_own = match callee.form {
            Form::Routine(number) => number == routine,
            Form::Variable(variable) => match self.peek(variable) {
                Datum::Routine(number, made_in) => {
                    number == routine && self.require_in_scope(number, made_in, node.span).is_ok()
                }
                _ => false,
            },
            _ => false,
        };
        if is_own { Some(arguments) } else { None }
    }

    /// Whether a call of the running routine can be its last act. `is_last` says that the node is.
    fn ends_by_recurring(&self, node: &Ast, is_last: bool) -> bool {
        let is_last = is_last || (self.language.body_is_value && self.is_body(node));
        match &node.form {
            Form::Return(value) => self.ends_by_recurring(value, true),
            Form::Unary(Prefix::Not, operand) => self.ends_by_recurring(operand, is_last),
            Form::If(parts) => parts[1..].iter().any(|side| self.ends_by_recurring(side, is_last)),
            Form::Block(all) => all.iter().enumerate().any(|(at, it)| {
                self.ends_by_recurring(it, is_last && all[at + 1..].iter().all(is_empty))
            }),
            _ => is_last && self.own_call(node).is_some(),
        }
    }

    fn is_body(&self, node: &Ast) -> bool {
        std::ptr::eq(node, &self.module.routines[self.frame().routine].body)
    }

    fn is_looping_through(&self, node: &Ast) -> bool {
        self.frame().counters.is_some() && self.ends_by_recurring(node, true)
    }

    /// Runs what a routine without a value ends with.
    fn last_act(&mut self, node: &Ast) -> Reading<Datum> {
        match (&node.form, self.own_call(node)) {
            _ if !self.is_looping_through(node) || self.is_unreached() => self.run(node),
            (_, Some(arguments)) => self.go_again(arguments, 0, node.span),
            (Form::If(parts), _) => {
                let holds = self.condition(&parts[0])?;
                self.choose(holds, &mut |this| this.last_act(&parts[1]), &mut |this| {
                    this.last_act(&parts[2])
                })
            }
            (Form::Block(all), _) => {
                let last = all.iter().rposition(|it| !is_empty(it)).unwrap_or(0);
                self.block(&all[..last])?;
                self.last_act(&all[last])
            }
            _ => self.run(node),
        }
    }

    /// Returns the node's value, with so many `!` before it.
    pub fn give_back(&mut self, node: &Ast, negations: i128) -> Reading<Datum> {
        let CallFrame { routine, counters, .. } = self.frame();
        let returns = self.module.routines[routine].returns;
        // On an integer Rust's `!` is another operator, and C's `?:` may convert its sides.
        let is_plain = returns.is_none_or(|ty| matches!(ty, Type::Bool | Type::Text));
        match (&node.form, self.own_call(node)) {
            _ if self.is_unreached() => return Ok(Datum::Nothing),
            _ if !self.is_looping_through(node) => {}
            (_, Some(arguments)) => return self.go_again(arguments, negations, node.span),
            (Form::Unary(Prefix::Not, operand), _)
                if is_plain || self.language.booleans == Booleans::AreNumbers =>
            {
                return self.give_back(operand, negations + 1);
            }
            (Form::If(parts), _)
                if is_plain
                    || self.language.typing == Typing::Exact
                    || parts[1..].iter().all(|it| self.is_simple(it)) =>
            {
                let holds = self.condition(&parts[0])?;
                let mut sides =
                    [1, 2].map(|at| move |this: &mut Self| this.give_back(&parts[at], negations));
                let [then, otherwise] = &mut sides;
                return self.choose(holds, then, otherwise);
            }
            (Form::Block(all), _) => {
                self.block(&all[..all.len() - 1])?;
                return self.give_back(&all[all.len() - 1], negations);
            }
            _ => {}
        }
        let mut value = self.run(node)?;
        if self.is_unreached() {
            return Ok(Datum::Nothing);
        }
        if negations > 0 {
            let truth = self.truthiness(&value, node.span)?;
            value = Datum::Scalar(if negations % 2 == 1 { self.build.not(truth) } else { truth });
        }
        if let Some(ty) = returns {
            value = self.converted(value, ty, node.span, Self::implicitly)?;
        }
        // The function's own lists end with it.
        if let (Datum::List(list), Arrays::Scoped) = (&value, self.language.arrays) {
            value = self.copied(*list);
        }
        if let Some([_, negated]) = counters {
            value = self.negated(value, negated, node.span)?;
        }
        self.jump(JumpTarget::Return(routine), value);
        Ok(Datum::Nothing)
    }

    /// Whether a side of `?:` keeps its value in whatever type the two are given.
    fn is_simple(&self, node: &Ast) -> bool {
        match &node.form {
            Form::If(parts) => parts[1..].iter().all(|it| self.is_simple(it)),
            Form::Int(number, ty) => *number < 128 && *ty == Some(Type::I32),
            Form::Bool(_) | Form::Unary(Prefix::Not, _) => true,
            _ => self.own_call(node).is_some(),
        }
    }

    /// What the callers that the loop stands for would make of a value.
    fn negated(&mut self, value: Datum, counter: usize, span: Span) -> Reading<Datum> {
        let count = self.scalar(&self.peek(counter), span)?;
        let [zero, two] = [0, 2].map(|number| self.build.integer(Type::I64, number));
        if count == zero {
            return Ok(value);
        }
        let (truth, plain) = (self.truthiness(&value, span)?, self.scalar(&value, span)?);
        let parity = self.build.binary(Binary::Rem, Overflow::Wrap, count, two, span);
        let is_odd = self.build.compare(Compare::Ne, parity, zero);
        let negated = self.build.compare(Compare::Ne, truth, is_odd);
        let ty = self.build.ty(plain);
        if ty == Type::Bool {
            return Ok(Datum::Scalar(negated));
        }
        if self.language.booleans != Booleans::AreNumbers {
            return self.mismatch(plain, "a boolean", span);
        }
        let (negated, is_plain) =
            (self.cast(negated, ty, span)?, self.build.compare(Compare::Eq, count, zero));
        Ok(Datum::Scalar(self.build.select(is_plain, plain, negated)))
    }

    fn go_again(&mut self, arguments: &[Ast], negations: i128, span: Span) -> Reading<Datum> {
        let arguments = self.operands(arguments)?;
        if arguments.iter().any(|argument| matches!(argument, Datum::Routine(..))) {
            return span.outside("a function that is passed down a recursion");
        }
        let CallFrame { routine, counters, .. } = self.frame();
        let [depth, negated] = counters.expect("the routine is a loop");
        self.count(negated, negations, span)?;
        let depth = self.count(depth, 1, span)?;
        let deepest = self.build.integer(Type::I64, self.deepest_recursion());
        let is_too_deep = self.operate(Operator::Greater, depth, deepest, span)?;
        self.unsettle_if(is_too_deep, "recurses so deeply that the stack may overflow", span)?;
        self.enter(routine, &arguments, span)?;
        self.jump(JumpTarget::Again, Datum::Nothing);
        Ok(Datum::Nothing)
    }

    fn count(&mut self, counter: usize, more: i128, span: Span) -> Reading<Id> {
        let (old, more) =
            (self.scalar(&self.peek(counter), span)?, self.build.integer(Type::I64, more));
        let new = self.build.binary(Binary::Add, Overflow::Wrap, old, more, span);
        self.store(counter, Datum::Scalar(new));
        Ok(new)
    }

    /// Calls that are sure to fit on the stack. A loop within another's calls gets few.
    fn deepest_recursion(&self) -> i128 {
        let locals = self.module.routines[self.frame().routine].locals.len();
        let calls = self.language.safe_call_depth / (1 + locals / LOCALS_IN_A_USUAL_FRAME) as i128;
        let is_within_another = self.frames.iter().filter(|it| it.counters.is_some()).count() > 1;
        if is_within_another { 8 } else { calls - self.frames.len() as i128 }
    }
}

fn is_empty(statement: &Ast) -> bool {
    matches!(statement.form, Form::Nothing)
}
