//! Rust's patterns: those that only bind, and those that are also tests.

use syn::{Expr, ExprMatch, Pat, PatOr, PatTuple, RangeLimits};

use super::items::span_of;
use super::reader::{Reader, Stated, unreached};
use crate::source::syntax::{
    Ast, Form, Intrinsic, ListParameter, Operator, Prefix, Reading, Span, Type,
};

/// In a choice or a tuple of patterns, whose tests nest as deeply as they are many.
const MOST_CHOICES: usize = 100;

fn connected(tests: impl IntoIterator<Item = Ast>, connective: Operator) -> Ast {
    let joined = tests.into_iter().reduce(|a, b| Form::binary(connective, a, b).made_up());
    joined.unwrap_or_else(|| Form::Bool(true).made_up())
}

impl Reader<'_> {
    /// A name that starts with a capital is a constant or a variant, or may be taken for one.
    fn bound_name(&self, pattern: &Pat) -> Option<String> {
        let Pat::Ident(syn::PatIdent { by_ref: None, subpat: None, ident, .. }) = pattern else {
            return None;
        };
        let name = ident.to_string();
        let is_constant =
            name.starts_with(char::is_uppercase) || self.items.constants.contains_key(&name);
        if is_constant || name.starts_with("r#") || self.items.imported.contains(&name) {
            return None;
        }
        Some(name)
    }

    /// Declares the names of a pattern that always matches.
    pub(super) fn target(&mut self, pattern: &Pat, ty: Option<Type>, span: Span) -> Reading<Ast> {
        Ok(match (pattern, self.bound_name(pattern)) {
            (_, Some(name)) => Form::Variable(self.scopes.declare(&name, span, ty)),
            (Pat::Wild(_), _) => Form::Variable(self.scopes.declare("", span, ty)),
            (Pat::Reference(shared), _) if shared.mutability.is_none() => {
                return self.target(&shared.pat, ty, span);
            }
            (Pat::Tuple(tuple), _) => Form::Tuple(
                tuple.elems.iter().map(|it| self.target(it, None, span)).collect::<Reading<_>>()?,
            ),
            _ => return span_of(pattern).outside("this pattern"),
        }
        .made_up())
    }

    /// Declares a pattern with its type, and adds what tells the inference of that to `all`.
    pub(super) fn typed_target(
        &mut self,
        pattern: &Pat,
        stated: Option<Stated>,
        span: Span,
        all: &mut Vec<Ast>,
    ) -> Reading<Ast> {
        if let Pat::Type(typed) = pattern {
            let stated = self.stated(&typed.ty)?;
            return self.typed_target(&typed.pat, Some(stated), span, all);
        }
        let target = self.target(pattern, stated.as_ref().and_then(|it| it.ty), span)?;
        if let Some(Stated { ty: None, witness }) = stated {
            all.push(unreached(Form::assign(target.clone(), witness)));
        }
        Ok(target)
    }

    pub(super) fn parameter(
        &mut self,
        pattern: &Pat,
        stated: Option<Stated>,
        span: Span,
        all: &mut Vec<Ast>,
    ) -> Reading<usize> {
        let element = match stated.as_ref().map(|it| it.witness.children()).as_deref() {
            Some([Ast { form: Form::Int(_, ty), .. }]) => *ty,
            _ => None,
        };
        let target = self.typed_target(pattern, stated, span, all)?;
        let Form::Variable(variable) = target.form else {
            let whole = self.scopes.hidden_variable();
            all.push(Form::assign(target, Form::Variable(whole).made_up()).at(span));
            return Ok(whole);
        };
        self.scopes.module.variables[variable].items =
            element.map(|element| ListParameter { element, is_copied: false });
        Ok(variable)
    }

    /// A test of a value that binds the pattern's names as it goes.
    pub(super) fn matching(&mut self, value: Ast, pattern: &Pat) -> Reading<Ast> {
        let (held, span) = (self.scopes.hidden_variable(), span_of(pattern));
        self.scopes.descend(span)?;
        let test = self.test(held, pattern)?;
        self.scopes.ascend();
        Ok(Form::Block(vec![Form::set(held, value).made_up(), test]).made_up())
    }

    fn test(&mut self, held: usize, pattern: &Pat) -> Reading<Ast> {
        let (subject, span) = (|| Form::Variable(held).made_up(), span_of(pattern));
        let compared = |operator, value| Form::binary(operator, subject(), value).made_up();
        let is_present = || Form::method(subject(), "is_some", Vec::new()).made_up();
        let variant = |path: &syn::Path| {
            path.get_ident()
                .map(ToString::to_string)
                .filter(|it| self.is_standard(std::slice::from_ref(it)))
        };
        let is_absent = || Form::Unary(Prefix::Not, Box::new(is_present())).made_up();
        Ok(match pattern {
            _ if matches!(pattern, Pat::Wild(_)) || self.bound_name(pattern).is_some() => {
                let sides = [self.target(pattern, None, span)?, subject()];
                Form::Block(vec![
                    Form::Assign(None, Box::new(sides)).made_up(),
                    Form::Bool(true).made_up(),
                ])
                .made_up()
            }
            Pat::Ident(named)
                if named.ident == "None" && self.is_standard(&["None".to_owned()]) =>
            {
                is_absent()
            }
            Pat::Ident(named)
                if named.subpat.is_none()
                    && self.items.constants.contains_key(&named.ident.to_string()) =>
            {
                compared(Operator::Equal, self.path(&[named.ident.to_string()], span)?.at(span))
            }
            Pat::Path(path) => {
                compared(Operator::Equal, self.expression(&Expr::Path(path.clone()))?)
            }
            Pat::Lit(literal) => {
                compared(Operator::Equal, self.pattern_number(&Expr::Lit(literal.clone()))?)
            }
            Pat::Range(range) => {
                let upper = if matches!(range.limits, RangeLimits::Closed(_)) {
                    Operator::AtMost
                } else {
                    Operator::Less
                };
                let ends = [(Operator::AtLeast, &range.start), (upper, &range.end)].into_iter();
                let tests = ends.filter_map(|(order, end)| {
                    Some(self.pattern_number(end.as_ref()?).map(|it| compared(order, it)))
                });
                connected(tests.collect::<Reading<Vec<_>>>()?, Operator::And)
            }
            Pat::Or(choices) if choices.cases.len() <= MOST_CHOICES => {
                self.choices_test(held, choices)?
            }
            Pat::Tuple(tuple) if tuple.elems.len() <= MOST_CHOICES => {
                self.tuple_test(held, tuple)?
            }
            Pat::TupleStruct(outer)
                if outer.elems.len() == 1
                    && matches!(variant(&outer.path).as_deref(), Some("Some" | "Ok")) =>
            {
                let inner = self.matching(
                    Form::method(subject(), "unwrap", Vec::new()).at(span),
                    &outer.elems[0],
                )?;
                connected([is_present(), inner], Operator::And)
            }
            _ => return span.outside("this pattern"),
        })
    }

    fn choices_test(&mut self, held: usize, choices: &PatOr) -> Reading<Ast> {
        let before = self.scopes.module.variables.len();
        let tests = choices.cases.iter().map(|it| self.test(held, it));
        let tests = tests.collect::<Reading<Vec<_>>>()?;
        // Each would make variables of its own for one name.
        if self.scopes.module.variables[before..].iter().any(|it| !it.name.is_empty()) {
            return span_of(choices).outside("a name that is bound in a choice of patterns");
        }
        Ok(connected(tests, Operator::Or))
    }

    fn tuple_test(&mut self, held: usize, tuple: &PatTuple) -> Reading<Ast> {
        let variable = |it| Form::Variable(it).made_up();
        let fields: Vec<usize> =
            tuple.elems.iter().map(|_| self.scopes.hidden_variable()).collect();
        let targets = Form::Tuple(fields.iter().copied().map(variable).collect()).made_up();
        let tests = fields.iter().zip(&tuple.elems).map(|(&field, it)| self.test(field, it));
        let test = connected(tests.collect::<Reading<Vec<_>>>()?, Operator::And);
        Ok(Form::Block(vec![Form::assign(targets, variable(held)).made_up(), test]).made_up())
    }

    /// In a pattern a sign is part of the literal.
    fn pattern_number(&mut self, number: &Expr) -> Reading<Ast> {
        let span = span_of(number);
        match (number, span.of(self.text).strip_prefix('-').map(str::parse)) {
            (Expr::Lit(_), Some(Ok(size))) => {
                Ok(Form::Unary(Prefix::Minus, Box::new(Form::Int(size, None).at(span))).made_up())
            }
            _ => self.expression(number),
        }
    }

    pub(super) fn matched(&mut self, choice: &ExprMatch) -> Reading<Form> {
        let (subject, held, mut arms) =
            (self.expression(&choice.expr)?, self.scopes.hidden_variable(), Vec::new());
        for arm in &choice.arms {
            self.scopes.descend(span_of(&arm.pat))?;
            let outer = self.scopes.position();
            let test = self.test(held, &arm.pat)?;
            let earlier = self.scopes.module.variables.len();
            let guard = arm.guard.as_ref().map(|(_, guard)| self.expression(guard)).transpose()?;
            // A later arm would see the change, where the subject is a variable.
            let is_earlier = |form: &Form| matches!(*form, Form::Variable(own) if own < earlier);
            let assigns =
                |form: &Form| matches!(form, Form::Assign(_, sides) if sides[0].has(&is_earlier));
            if let Some(guard) = guard.as_ref().filter(|guard| guard.has(&assigns)) {
                return guard.span.outside("a guard that assigns");
            }
            arms.push((
                connected([test].into_iter().chain(guard), Operator::And),
                self.expression(&arm.body)?,
            ));
            self.scopes.restore(outer);
        }
        let none = Form::intrinsic(Intrinsic::Throw, Vec::new()).at(span_of(&choice.match_token));
        let chain = arms
            .into_iter()
            .rev()
            .fold(none, |later, (test, body)| Form::choice(test, body, later).made_up());
        Ok(Form::Block(vec![Form::set(held, subject).made_up(), chain]))
    }
}
