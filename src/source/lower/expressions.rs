//! Runs each form of the syntax tree.

use super::flow::branch_at;
use super::memory::{Datum, ListKind};
use super::properties::Arrays;
use super::state::{JumpTarget, Lowering};
use crate::ir::Id;
use crate::source::syntax::{Ast, Form, Operator, Prefix, Reading, Refusal, Span, Type};

/// In forms within forms, through calls.
const MAX_DEPTH: usize = 4000;
const FACTS_IN_A_STEP: usize = 2;
const STEPS_BETWEEN_LOOKS: usize = 4096;

/// How many writes there have been, and how many paths have ended the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Effects {
    writes: usize,
    exits: usize,
}

impl Lowering<'_> {
    /// Whatever repeats must call this, so that it keeps to the limits of work and time.
    pub fn take_step(&mut self, span: Span) -> Reading<()> {
        self.steps += 1 + self.build.take_work() / FACTS_IN_A_STEP;
        if self.build.operations() > self.most_operations {
            return span.refuse(format!("past the limit of {} operations", self.most_operations));
        }
        if self.steps > self.most_steps || self.depth > MAX_DEPTH {
            return span.refuse("past the limit of the work that is followed");
        }
        if self.steps >= self.next_look {
            self.next_look = self.steps + STEPS_BETWEEN_LOOKS;
            if self.budget.is_spent() {
                return Err(Refusal::of_all("the time ran out while it was read"));
            }
        }
        Ok(())
    }

    pub fn run(&mut self, node: &Ast) -> Reading<Datum> {
        self.take_step(node.span)?;
        let outer = std::mem::replace(&mut self.running, branch_at(node));
        self.depth += 1;
        let datum = self.form(&node.form, node.span);
        self.depth -= 1;
        if let (Some(pragma), Ok(Datum::Scalar(value))) = (self.module.loose_floats, &datum)
            && self.is_float(*value)
            && !is_a_plain_number(node)
        {
            return pragma.outside("floating point under this pragma");
        }
        // A truth may choose a value by arithmetic, with no `if` in sight.
        if let Ok(Datum::Scalar(truth)) = datum
            && self.build.ty(truth) == Type::Bool
        {
            self.build.mark_sides(truth, self.running);
        }
        self.running = outer;
        datum
    }

    fn form(&mut self, form: &Form, span: Span) -> Reading<Datum> {
        Ok(match form {
            Form::Nothing => Datum::Nothing,
            Form::Int(magnitude, ty) => Datum::Scalar(self.integer(*magnitude, false, *ty, span)?),
            Form::Float(digits, ty) => Datum::Scalar(self.float(digits, *ty, span)?),
            Form::Bool(truth) => Datum::Scalar(self.build.boolean(*truth)),
            Form::Text(text) => self.literal_text(text, span)?,
            Form::Winner(winner) => self.text(self.names.word(*winner)),
            Form::Variable(variable) => self.load(*variable, span)?,
            Form::Routine(number) => {
                Datum::Routine(*number, self.frames.last().map_or(0, |it| it.number))
            }
            Form::Class(methods) => Datum::Class(methods[..].into()),
            Form::Name(name) => self.semantics.name(self, name, span)?,
            Form::Intrinsic(intrinsic) => Datum::Intrinsic(*intrinsic),
            Form::IntrinsicMethod(..) | Form::IndexOf(_) => return span.outside("this member"),
            Form::Opaque(opaque) => Datum::Opaque(*opaque),
            Form::Member(owner, name) => {
                let owner = self.run(owner)?;
                self.member(&owner, name, span)?
            }
            Form::Index(parts) => {
                let parts = self.operands(&parts[..])?;
                self.item(&parts[0], &parts[1], span)?
            }
            Form::Tuple(items) => {
                let items = self.operands(items)?;
                if self.language.arrays == Arrays::Copied
                    && items.iter().any(|it| matches!(it, Datum::List(_)))
                {
                    return span.outside("an array in a tuple");
                }
                Datum::Tuple(items.into())
            }
            Form::Array(array) => self.array(array, span)?,
            Form::Unary(prefix, operand) => Datum::Scalar(self.unary(*prefix, operand, span)?),
            Form::Binary(operator, _, operands) => self.binary(*operator, operands, span)?,
            Form::Cast(ty, operand) => {
                let operand = self.run(operand)?;
                self.converted(operand, *ty, span, Self::cast)?
            }
            Form::Call(library, name, arguments) => {
                let arguments = self.operands(arguments)?;
                self.arithmetic(*library, *name, &arguments, span)?
            }
            Form::Apply(callee, arguments) => self.apply(callee, arguments, span)?,
            Form::If(parts) => self.choice(parts, span)?,
            Form::Block(statements) => self.block(statements)?,
            Form::Assign(operator, sides) => self.assign(*operator, sides, span)?,
            Form::Postfix(operator, target) => self.postfix(*operator, target, span)?,
            Form::Scan(target, ty, reader) => self.scan(target, *ty, *reader, span)?,
            Form::Unset(variable) => {
                self.set(*variable, None);
                Datum::Nothing
            }
            Form::Unassigned(variable) if self.memory.get(*variable).is_some() => {
                return span.outside("a global variable that is assigned before its declaration");
            }
            Form::Unassigned(_) => Datum::Nothing,
            Form::Return(_) if self.frames.is_empty() => {
                return span.outside("a `return` outside a function");
            }
            Form::Return(value) => self.give_back(value, 0)?,
            Form::Labelled(label, body) => {
                self.landing(JumpTarget::Label(*label), &mut |this| this.run(body))?
            }
            Form::Leave(label, value) => {
                let value = self.run(value)?;
                self.jump(JumpTarget::Label(*label), value);
                Datum::Nothing
            }
            Form::Repeat(body) => self.repeat(span, &mut |this| this.run(body))?,
            Form::Each(parts) => self.each(parts)?,
            Form::Refused(refusal) => return Err(refusal.clone()),
        })
    }

    /// From left to right. Where the order is open, none may change what another sees.
    pub fn operands(&mut self, nodes: &[Ast]) -> Reading<Vec<Datum>> {
        let mut values = Vec::with_capacity(nodes.len());
        for (at, node) in nodes.iter().enumerate() {
            let mark = self.effects();
            values.push(self.run(node)?);
            let is_changed = |(value, node): (&Datum, &Ast)| {
                let is_assigned = |form: &Form| matches!(*form, Form::Variable(own) if self.memory.written_since(mark.writes).any(|it| it == own));
                self.has_changed(value, mark.writes)
                    || matches!(value, Datum::List(_)) && node.has(&is_assigned)
            };
            if self.language.arrays == Arrays::Copied
                && values[..at].iter().zip(nodes).any(is_changed)
            {
                return node.span.outside("a change to an array that an earlier operand copies");
            }
            self.require_unseen(mark, nodes[..at].iter().chain(&nodes[at + 1..]), node.span)?;
        }
        Ok(values)
    }

    pub fn effects(&self) -> Effects {
        let ends = self.landings.iter().filter(|landing| landing.target == JumpTarget::Exit);
        Effects { writes: self.memory.mark(), exits: ends.map(|it| it.arrivals.len()).sum() }
    }

    /// Refuses the effects since the mark, if other nodes that are unsequenced might see them or
    /// have effects of their own.
    pub fn require_unseen<'n>(
        &self,
        mark: Effects,
        mut others: impl Iterator<Item = &'n Ast>,
        span: Span,
    ) -> Reading<()> {
        if !self.language.operands_are_unsequenced || self.effects() == mark {
            return Ok(());
        }
        let written = self.memory.changes_since(mark.writes, |_| true);
        let may_have_ended = self.effects().exits > mark.exits;
        let is_variable = |slot: &usize| *slot < self.module.variables.len();
        let may_see = |form: &Form| match form {
            Form::Variable(variable) => written.contains_key(variable),
            Form::Index(_) => may_have_ended || !written.keys().all(is_variable),
            Form::Binary(..) | Form::Assign(..) | Form::Postfix(..) => may_have_ended,
            Form::Apply(..) | Form::Scan(..) => true,
            _ => false,
        };
        if others.any(|other| other.has(&may_see)) {
            return span.outside("a side effect whose order C leaves open");
        }
        Ok(())
    }

    fn unary(&mut self, prefix: Prefix, operand: &Ast, span: Span) -> Reading<Id> {
        match (prefix, &operand.form) {
            (Prefix::Minus, Form::Int(magnitude, ty)) if self.language.has_signed_literals => {
                self.integer(*magnitude, true, *ty, operand.span)
            }
            (Prefix::Not, _) if self.is_dynamic() => {
                let truth = self.condition(operand)?;
                Ok(self.build.not(truth))
            }
            _ => {
                let operand = self.run(operand)?;
                let operand = self.number(&operand, span)?;
                self.semantics.prefix(self, prefix, operand, span)
            }
        }
    }

    fn binary(&mut self, operator: Operator, operands: &[Ast; 2], span: Span) -> Reading<Datum> {
        if !matches!(operator, Operator::And | Operator::Or) {
            let values = self.operands(operands)?;
            return self.combine(operator, &values[0], &values[1], span);
        }
        if !self.is_dynamic() {
            return self.short_circuit(operator, operands).map(Datum::Scalar);
        }
        // The value is that of the operand that decides.
        let first = self.run(&operands[0])?;
        let truth = self.truthiness(&first, span)?;
        let goes_on = if operator == Operator::And { truth } else { self.build.not(truth) };
        self.choose(goes_on, &mut |this| this.run(&operands[1]), &mut |_| Ok(first.clone()))
    }

    /// Any operator that does not short-circuit, on any values.
    pub fn combine(
        &mut self,
        operator: Operator,
        a: &Datum,
        b: &Datum,
        span: Span,
    ) -> Reading<Datum> {
        if let Some(value) = self.semantics.overload(self, operator, [a, b], span)? {
            return Ok(value);
        }
        let has_text = self.is_text(a) || self.is_text(b);
        if operator == Operator::Add && has_text {
            return self.concatenate(a, b, span);
        }
        if self.is_text(a) && self.is_text(b) {
            if operator.tests_equality() {
                return self.compare_texts(operator, a, b, span).map(Datum::Scalar);
            }
            if operator.orders() {
                return span.outside("the order of two strings");
            }
        }
        if operator.tests_identity() && has_text {
            return span.outside("a comparison of a string with a number");
        }
        let (a, b) = (self.number(a, span)?, self.number(b, span)?);
        self.operate(operator, a, b, span).map(Datum::Scalar)
    }

    fn each(&mut self, [target, list, body]: &[Ast; 3]) -> Reading<Datum> {
        let source = match self.run(list)? {
            Datum::List(list)
                if self.language.arrays == Arrays::Copied
                    && self.memory.lists[list].kind == ListKind::Array =>
            {
                self.copied(list)
            }
            source => source,
        };
        let work = &mut |this: &mut Self, target: &Ast, item| {
            let mark = this.memory.mark();
            this.bind(target, item)?;
            this.run(body)?;
            let is_assigned = |form: &Form| matches!(*form, Form::Variable(own) if this.memory.written_since(mark).any(|it| it == own));
            let has_changed =
                this.is_resized(&source, mark) || this.is_text(&source) && list.has(&is_assigned);
            if !this.is_dynamic() && has_changed && !this.is_unreached() {
                return list.span.outside("a vector that grows in a loop over it");
            }
            Ok(())
        };
        match &target.form {
            Form::IndexOf(counter) => {
                let items = self.sequence(&source, list.span)?;
                let [start, _] = self.ends(items, list.span)?;
                self.for_each_place(items, list.span, &mut |this, place| {
                    let index = this.place_plus(place, -1, start);
                    work(this, &Form::Variable(*counter).made_up(), Datum::Scalar(index))
                })
            }
            _ => self.for_each(&source, list.span, &mut |this, item| work(this, target, item)),
        }?;
        Ok(Datum::Nothing)
    }
}

/// As `1e9` and `1e9 + 7` are, which come out alike however they are worked out.
fn is_a_plain_number(node: &Ast) -> bool {
    let is_a_literal = |it: &Ast| matches!(it.form, Form::Float(..) | Form::Int(..));
    match &node.form {
        Form::Binary(Operator::Add | Operator::Subtract, _, sides) => {
            sides.iter().all(is_a_literal)
        }
        Form::Unary(_, operand) => is_a_literal(operand),
        _ => is_a_literal(node),
    }
}
