//! Python's statements.

use crate::source::parse::nodes::{Parsed, descendants, fields, has_token, parts};
use crate::source::parse::scopes::LoopParts;
use crate::source::parse::walker::Walker;
use crate::source::syntax::{Ast, Form, Intrinsic, Operator, Prefix, Reading};

/// What a `for` goes through.
pub(super) enum Iterable {
    List(Ast),
    /// The arguments of `range`.
    Range(Vec<Ast>),
}

impl<'a> Walker<'a> {
    pub(super) fn python_block(&mut self, block: Parsed<'a>) -> Ast {
        let statement = |node| self.deferring(node, |this| this.python_statement(node));
        Form::Block(parts(block).into_iter().map(statement).collect()).at(self.span(block))
    }

    fn python_statement(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (inner, span) = (parts(node), self.span(node));
        Ok(match (node.kind(), &inner[..]) {
            ("pass_statement" | "global_statement" | "nonlocal_statement", _) => Form::Nothing,
            ("expression_statement", &[only]) if self.is_docstring(only) => Form::Nothing,
            ("expression_statement", &[only]) => {
                if let Some(annotation) = only.child_by_field_name("type")
                    && !self.scopes.is_in_routine()
                {
                    self.require_inert_annotation(annotation)?;
                }
                self.python_expression(only)?.form
            }
            ("return_statement", []) => Form::Return(Box::default()),
            ("return_statement", &[value]) => {
                Form::Return(Box::new(self.python_expression(value)?))
            }
            ("break_statement" | "continue_statement", _) => {
                Form::leave(self.scopes.label(None, node.kind() == "break_statement", span)?)
            }
            ("if_statement", _) => self.python_choice(node, &fields(node, "alternative"))?,
            ("while_statement" | "for_statement", _) if !self.text(node).starts_with("async") => {
                self.python_loop(node)?
            }
            ("match_statement", _) => self.python_match(node)?,
            ("assert_statement", [test, ..]) => {
                Form::intrinsic(Intrinsic::Assert, vec![self.python_expression(*test)?])
            }
            ("try_statement", [body, clauses @ ..])
                if clauses.iter().all(|it| it.kind() == "except_clause") =>
            {
                self.scopes.module.catches = true;
                self.python_block(*body).form
            }
            ("function_definition", _) => {
                let routine = Form::Routine(self.python_function(node)?).made_up();
                Form::assign(self.python_operand(node, "name")?, routine)
            }
            ("class_definition", _) => self.python_class(node)?,
            ("import_statement" | "import_from_statement", _) => self.python_import(node)?,
            _ => return self.unsupported(node),
        })
    }

    pub(super) fn is_docstring(&self, node: Parsed<'a>) -> bool {
        node.kind() == "string" && self.text(node).starts_with(['"', '\''])
    }

    /// An `if` or an `elif`, and the clauses after it.
    fn python_choice(&mut self, node: Parsed<'a>, later: &[Parsed<'a>]) -> Reading<Form> {
        let (condition, then) = (
            self.python_operand(node, "condition")?,
            self.python_block(self.field(node, "consequence")?),
        );
        let otherwise = match later {
            [] => Ast::default(),
            [last] if last.kind() == "else_clause" => self.python_block(self.field(*last, "body")?),
            [next, rest @ ..] => self.nested(*next, |this| this.python_choice(*next, rest))?,
        };
        Ok(Form::choice(condition, then, otherwise))
    }

    fn python_match(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let &[subject] = &fields(node, "subject")[..] else { return self.unsupported(node) };
        let (subject, held) = (self.python_expression(subject)?, self.scopes.hidden_variable());
        let mut chain = Ast::default();
        for case in parts(self.field(node, "body")?).into_iter().rev() {
            self.scopes.descend(self.span(case))?;
            let &[pattern, body] = &parts(case)[..] else { return self.unsupported(case) };
            let leaves: Vec<Parsed> = descendants(pattern)
                .into_iter()
                .filter(|it| it.child_count() == 0 && it.kind() != "|")
                .collect();
            let has_comma = has_token(case, ",") || has_token(node, ",");
            let body = self.python_block(body);
            chain = match self.text(pattern) {
                _ if has_comma => return self.unsupported(case),
                "_" => body,
                _ if leaves.iter().all(|it| it.kind() == "integer") => {
                    let values = leaves
                        .into_iter()
                        .map(|it| self.python_expression(it))
                        .collect::<Reading<_>>()?;
                    let is_it = Form::intrinsic(
                        Intrinsic::IsAmong,
                        vec![Form::Variable(held).made_up(), Form::Tuple(values).made_up()],
                    );
                    Form::choice(is_it.made_up(), body, chain).made_up()
                }
                _ => return self.unsupported(pattern),
            };
        }
        Ok(Form::Block(vec![Form::set(held, subject).made_up(), chain]))
    }

    fn python_loop(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let body = self.field(node, "body")?;
        let clause =
            node.child_by_field_name("alternative").map(|it| self.field(it, "body")).transpose()?;
        let otherwise = clause.map(|it| self.python_block(it)).unwrap_or_default();
        if node.kind() == "for_statement" {
            let source = self.python_source(self.field(node, "right")?)?;
            return self.python_for(node, source, otherwise, |this| Ok(this.python_block(body)));
        }
        let condition = Some(self.python_operand(node, "condition")?);
        let jumps = self.scopes.begin_jumps(None, true);
        Ok(jumps
            .looping(
                LoopParts { condition, step: Vec::new(), otherwise },
                self.python_block(body),
                self.span(node),
            )
            .form)
    }

    pub(super) fn python_source(&mut self, node: Parsed<'a>) -> Reading<Iterable> {
        if node.kind() != "call"
            || self.field_text(node, "function") != "range"
            || self.scopes.find("range").is_some()
        {
            return self.python_expression(node).map(Iterable::List);
        }
        parts(self.field(node, "arguments")?)
            .into_iter()
            .map(|it| self.python_expression(it))
            .collect::<Reading<_>>()
            .map(Iterable::Range)
    }

    pub(super) fn python_for(
        &mut self,
        node: Parsed<'a>,
        source: Iterable,
        otherwise: Ast,
        body: impl FnOnce(&mut Self) -> Reading<Ast>,
    ) -> Reading<Form> {
        let (target, jumps) =
            (self.python_operand(node, "left")?, self.scopes.begin_jumps(None, true));
        let mut ends = match source {
            Iterable::List(list) => return Ok(jumps.each(target, list, body(self)?, otherwise)),
            Iterable::Range(ends) => ends,
        };
        let step = if ends.len() == 3 { ends.pop() } else { None };
        let test = match step.as_ref().map(|step| &step.form) {
            None | Some(Form::Int(1.., _)) => Operator::Less,
            Some(Form::Unary(Prefix::Minus, size)) if matches!(size.form, Form::Int(1.., _)) => {
                Operator::Greater
            }
            _ => return self.span(node).outside("a range whose step is not a literal"),
        };
        if ends.len() == 1 {
            ends.insert(0, Form::Int(0, None).made_up());
        }
        let Ok(ends) = <[Ast; 2]>::try_from(ends) else { return self.unsupported(node) };
        let ends =
            ends.map(|end| Form::intrinsic(Intrinsic::WholeNumber, vec![end]).at(self.span(node)));
        let (mut all, take, own) = self.scopes.counting(target, ends, test, step);
        let body = Form::Block(vec![take, body(self)?]).made_up();
        all.push(jumps.looping(LoopParts { otherwise, ..own }, body, self.span(node)));
        Ok(Form::Block(all))
    }
}
