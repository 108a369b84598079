//! Rust's blocks, loops and other expressions.

use syn::{Block, Expr, ExprForLoop, Label, Lifetime, RangeLimits, Stmt, UnOp};

use super::items::span_of;
use super::reader::{Reader, literal_form, segments, unreached};
use crate::source::parse::scopes::{Jumps, LoopParts};
use crate::source::syntax::{Array, Ast, Form, Intrinsic, Operator, Prefix, Reading, Span};

impl Reader<'_> {
    pub(super) fn block(&mut self, block: &Block) -> Reading<Ast> {
        let (outer, mut all) = (self.scopes.position(), Vec::new());
        for statement in &block.stmts {
            match statement {
                Stmt::Local(local) => self.local(local, &mut all)?,
                Stmt::Expr(expression, _) => all.push(self.expression(expression)?),
                Stmt::Macro(call) => all.push(self.macro_call(&call.mac)?.at(span_of(statement))),
                Stmt::Item(_) => return span_of(statement).outside("an item inside a function"),
            }
        }
        if !matches!(
            block.stmts.last(),
            Some(Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. }))
        ) {
            all.push(Ast::default());
        }
        self.scopes.restore(outer);
        Ok(Form::Block(all).at(span_of(&block.brace_token.span.join())))
    }

    fn local(&mut self, local: &syn::Local, all: &mut Vec<Ast>) -> Reading<()> {
        let span = span_of(local);
        let value = match &local.init {
            Some(init) if init.diverge.is_some() => return span.outside("`let … else`"),
            Some(init) => Some(self.expression(&init.expr)?),
            None => None,
        };
        let target = self.typed_target(&local.pat, None, span, all)?;
        all.extend(value.map(|value| Form::assign(target, value).at(span)));
        Ok(())
    }

    pub(super) fn all<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Reading<Vec<Ast>> {
        all.into_iter().map(|expression| self.expression(expression)).collect()
    }

    fn optional(&mut self, expression: Option<&Expr>) -> Reading<Ast> {
        Ok(expression.map(|it| self.expression(it)).transpose()?.unwrap_or_default())
    }

    pub(super) fn expression(&mut self, expression: &Expr) -> Reading<Ast> {
        let (span, outer) = (span_of(expression), self.scopes.position());
        self.scopes.descend(span)?;
        let read = match expression {
            Expr::Paren(inside) => self.expression(&inside.expr)?,
            // Nothing can change through a shared reference, so it is as good as a copy.
            Expr::Reference(shared) if shared.mutability.is_none() => {
                self.expression(&shared.expr)?
            }
            Expr::Unary(syn::ExprUnary { op: UnOp::Deref(_), expr, .. }) => {
                self.expression(expr)?
            }
            _ => self.form(expression, span)?.at(span),
        };
        self.scopes.restore(outer);
        Ok(read)
    }

    /// The names that a `let` in it binds stay in scope.
    fn condition(&mut self, condition: &Expr) -> Reading<Ast> {
        let Expr::Let(test) = condition else { return self.expression(condition) };
        let value = self.expression(&test.expr)?;
        self.matching(value, &test.pat)
    }

    fn form(&mut self, expression: &Expr, span: Span) -> Reading<Form> {
        let name = |label: &Option<Lifetime>| label.as_ref().map(|it| it.ident.to_string());
        Ok(match expression {
            Expr::Lit(literal) => literal_form(&literal.lit, span)?,
            Expr::Path(_) => self.path(&segments(expression).unwrap_or_default(), span)?,
            Expr::Unary(unary) => {
                let prefix =
                    if matches!(unary.op, UnOp::Neg(_)) { Prefix::Minus } else { Prefix::Not };
                Form::Unary(prefix, Box::new(self.expression(&unary.expr)?))
            }
            Expr::Binary(binary) => self.binary(binary)?,
            Expr::Assign(assign) => {
                let target = self.expression(&assign.left)?;
                self.require_local(&target)?;
                Form::assign(target, self.expression(&assign.right)?)
            }
            Expr::Cast(cast) => match self.stated(&cast.ty)?.ty {
                Some(ty) => Form::Cast(ty, Box::new(self.expression(&cast.expr)?)),
                None => return span.outside("this cast"),
            },
            Expr::If(choice) => {
                let otherwise =
                    self.optional(choice.else_branch.as_ref().map(|(_, other)| &**other))?;
                Form::choice(
                    self.condition(&choice.cond)?,
                    self.block(&choice.then_branch)?,
                    otherwise,
                )
            }
            Expr::Block(syn::ExprBlock { label: None, block, .. }) => self.block(block)?.form,
            Expr::Match(choice) => self.matched(choice)?,
            Expr::Return(value) => Form::Return(Box::new(self.optional(value.expr.as_deref())?)),
            Expr::Break(jump) => {
                let label = self.scopes.label(name(&jump.label).as_deref(), true, span)?;
                Form::Leave(label, Box::new(self.optional(jump.expr.as_deref())?))
            }
            Expr::Continue(jump) => {
                Form::leave(self.scopes.label(name(&jump.label).as_deref(), false, span)?)
            }
            Expr::Loop(looped) => {
                self.jumps(&looped.label)
                    .looping(LoopParts::default(), self.block(&looped.body)?, span)
                    .form
            }
            Expr::While(looped) => {
                let (jumps, condition) =
                    (self.jumps(&looped.label), Some(self.condition(&looped.cond)?));
                jumps
                    .looping(
                        LoopParts { condition, ..LoopParts::default() },
                        self.block(&looped.body)?,
                        span,
                    )
                    .form
            }
            Expr::ForLoop(looped) => self.for_loop(looped, span)?,
            Expr::Range(syn::ExprRange { start: Some(first), limits, end: Some(end), .. }) => {
                let is_closed = Form::Bool(matches!(limits, RangeLimits::Closed(_))).made_up();
                Form::intrinsic(
                    Intrinsic::Range,
                    vec![self.expression(first)?, self.expression(end)?, is_closed],
                )
            }
            Expr::Tuple(tuple) if tuple.elems.is_empty() => Form::Nothing,
            Expr::Tuple(tuple) => Form::Tuple(self.all(&tuple.elems)?),
            Expr::Array(array) => Form::list(self.all(&array.elems)?),
            Expr::Repeat(array) => self.repeated(&array.expr, &array.len)?,
            Expr::Index(item) => {
                Form::Index(Box::new([self.expression(&item.expr)?, self.expression(&item.index)?]))
            }
            Expr::Closure(closure) if closure.capture.is_none() && closure.asyncness.is_none() => {
                self.closure(closure)?
            }
            // What it passes up ends the program, or else is handled: then faults are left open.
            Expr::Try(attempt) => {
                self.scopes.module.catches = true;
                Form::method(self.expression(&attempt.expr)?, "unwrap", Vec::new())
            }
            Expr::MethodCall(call) => self.method_call(call)?,
            Expr::Call(call) => self.call(call, span)?,
            Expr::Macro(call) => self.macro_call(&call.mac)?,
            _ => return span.outside("this expression"),
        })
    }

    pub(super) fn repeated(&mut self, item: &Expr, length: &Expr) -> Reading<Form> {
        let (fill, length) = (Some(self.expression(item)?), Some(self.expression(length)?));
        Ok(Form::Array(Box::new(Array { fill, length, ..Array::default() })))
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Reading<Form> {
        let span = span_of(&binary.op);
        let (symbol, sides) = (
            span.of(self.text),
            Box::new([self.expression(&binary.left)?, self.expression(&binary.right)?]),
        );
        match (Operator::spelled(symbol), symbol.strip_suffix('=').and_then(Operator::spelled)) {
            (Some(operator), _) => Ok(Form::Binary(operator, span, sides)),
            (None, None) => span.outside("this operator"),
            (None, compound) => {
                self.require_local(&sides[0]).map(|()| Form::Assign(compound, sides))
            }
        }
    }

    /// A change to a constant, or to the value of a block or a call, is made to a copy.
    pub(super) fn require_local(&self, target: &Ast) -> Reading<()> {
        match &target.form {
            Form::Variable(own) if self.scopes.module.variables[*own].routine.is_some() => Ok(()),
            Form::Index(parts) => self.require_local(&parts[0]),
            Form::Tuple(all) => all.iter().try_for_each(|it| self.require_local(it)),
            _ => target.span.outside("a change to anything but a local variable"),
        }
    }

    fn jumps(&mut self, label: &Option<Label>) -> Jumps {
        self.scopes.begin_jumps(label.as_ref().map(|it| it.name.ident.to_string()).as_deref(), true)
    }

    fn for_loop(&mut self, looped: &ExprForLoop, span: Span) -> Reading<Form> {
        let Expr::Range(syn::ExprRange { start: Some(first), limits, end, .. }) = &*looped.expr
        else {
            let (list, target) =
                (self.expression(&looped.expr)?, self.target(&looped.pat, None, span)?);
            let jumps = self.jumps(&looped.label);
            return Ok(jumps.each(target, list, self.block(&looped.body)?, Ast::default()));
        };
        let (first, last) =
            (self.expression(first)?, end.as_ref().map(|it| self.expression(it)).transpose()?);
        let (target, is_endless) = (self.target(&looped.pat, None, span)?, last.is_none());
        let is_closed = matches!(limits, RangeLimits::Closed(_));
        let test = if is_closed { Operator::AtMost } else { Operator::Less };
        let (mut all, take, mut own) =
            self.scopes.counting(target, [first, last.unwrap_or_default()], test, None);
        let (jumps, mut body) = (self.jumps(&looped.label), vec![take]);
        if is_closed && let Some(Ast { form: Form::Binary(_, _, sides), .. }) = &own.condition {
            // The last value may be the type's greatest, which has no next.
            let has_next = Form::Binary(Operator::Less, Span::default(), sides.clone()).made_up();
            own.step.insert(0, jumps.test(has_next, Ast::default()));
        }
        if is_endless {
            // It steps before it yields.
            own.condition = None;
            body.extend(own.step.drain(..).map(|step| Ast { span, ..step }));
        }
        body.push(self.block(&looped.body)?);
        all.push(jumps.looping(own, Form::Block(body).made_up(), span));
        Ok(Form::Block(all))
    }

    fn closure(&mut self, closure: &syn::ExprClosure) -> Reading<Form> {
        let number = self.scopes.new_routine(true);
        let (outer, mut all) = (self.scopes.begin_routine(number), Vec::new());
        let parameters = closure
            .inputs
            .iter()
            .map(|it| self.parameter(it, None, span_of(it), &mut all))
            .collect::<Reading<_>>()?;
        if let syn::ReturnType::Type(_, spelled) = &closure.output {
            all.push(unreached(Form::Return(Box::new(self.stated(spelled)?.witness))));
        }
        all.push(self.expression(&closure.body)?);
        self.scopes.end_routine(outer, parameters, None, Form::Block(all).made_up()).has_value =
            true;
        Ok(Form::Routine(number))
    }
}
