//! The statements that C, C++, Java and JavaScript share.

use super::nodes::{Parsed, fields, parts};
use super::scopes::LoopParts;
use super::walker::Walker;

use crate::source::syntax::{Ast, Form, Intrinsic, Operator, Reading};

/// One entry of a switch: its values, with `None` for `default`, and its statements.
pub(crate) type SwitchCase<'a> = (Vec<Option<Parsed<'a>>>, Vec<Parsed<'a>>);

impl<'a> Walker<'a> {
    pub fn statement(&mut self, node: Parsed<'a>) -> Reading<Ast> {
        self.dialect.statement(self, node)
    }

    pub fn statements(&mut self, nodes: Vec<Parsed<'a>>) -> Reading<Vec<Ast>> {
        nodes.into_iter().map(|node| self.statement(node)).collect()
    }

    /// In C++ a branch may be a bare declaration, whose name ends with it.
    fn branch(&mut self, node: Parsed<'a>) -> Reading<Ast> {
        self.nested(node, |this| Ok(Form::Block(vec![this.statement(node)?])))
    }

    fn test(&mut self, node: Parsed<'a>) -> Reading<Ast> {
        self.expression(self.only_part(self.field(node, "condition")?)?)
    }

    /// `name` is the statement's label.
    pub fn statement_form(&mut self, node: Parsed<'a>, name: Option<&'a str>) -> Reading<Form> {
        let (inner, span) = (parts(node), self.span(node));
        Ok(match (node.kind(), &inner[..]) {
            ("compound_statement" | "block" | "constructor_body", _) => {
                Form::Block(self.statements(inner)?)
            }
            ("if_statement", _) => {
                let (condition, then) =
                    (self.test(node)?, self.branch(self.field(node, "consequence")?)?);
                let otherwise = node.child_by_field_name("alternative").map(|it| self.branch(it));
                Form::choice(condition, then, otherwise.transpose()?.unwrap_or_default())
            }
            ("else_clause", &[only]) => self.statement(only)?.form,
            ("return_statement", []) => Form::Return(Box::default()),
            ("return_statement", &[value]) => Form::Return(Box::new(self.expression(value)?)),
            (";" | "empty_statement" | "expression_statement", []) => Form::Nothing,
            ("expression_statement", &[only]) => self.effect(only)?.form,
            ("while_statement" | "do_statement" | "for_statement", _) => {
                self.plain_loop(node, name)?
            }
            ("for_range_loop" | "enhanced_for_statement" | "for_in_statement", _) => {
                let (target, list) = self.dialect.each(self, node)?;
                let jumps = self.scopes.begin_jumps(name, true);
                jumps.each(target, list, self.branch(self.field(node, "body")?)?, Ast::default())
            }
            ("break_statement" | "continue_statement", _) => {
                let name = inner.first().map(|&name| self.text(name));
                Form::leave(self.scopes.label(name, node.kind() == "break_statement", span)?)
            }
            ("labeled_statement", &[name, body]) if self.dialect.has_loop_labels() => {
                self.statement_form(body, Some(self.text(name)))?
            }
            ("switch_statement", _) => self.plain_switch(node)?,
            _ => self.dialect.own_statement(self, node)?,
        })
    }

    fn plain_loop(&mut self, node: Parsed<'a>, name: Option<&str>) -> Reading<Form> {
        let (mut all, mut own) = (Vec::new(), LoopParts::default());
        if node.kind() == "for_statement" {
            let is_given = |part: &Parsed| part.is_named() && part.kind() != "empty_statement";
            let given = |names: [&str; 2]| {
                names.map(|name| fields(node, name)).concat().into_iter().filter(is_given)
            };
            let starts: Vec<Parsed> = given(["initializer", "init"]).collect();
            all = self.dialect.hoist(self, &starts);
            for start in starts {
                let is_statement =
                    start.kind().ends_with("declaration") || start.kind().ends_with("statement");
                all.push(if is_statement { self.statement(start)? } else { self.effect(start)? });
            }
            if let Some(condition) = node.child_by_field_name("condition").filter(is_given) {
                let is_wrapped = condition.kind() == "expression_statement";
                own.condition = Some(self.expression(if is_wrapped {
                    self.only_part(condition)?
                } else {
                    condition
                })?);
            }
            own.step = given(["update", "increment"])
                .map(|step| self.effect(step))
                .collect::<Reading<_>>()?;
        } else {
            own.condition = Some(self.test(node)?);
        }
        let jumps = self.scopes.begin_jumps(name, true);
        if node.kind() == "do_statement" {
            let condition = own.condition.take().expect("a `do` has a condition");
            own.step.push(jumps.test(condition, Ast::default()));
        }
        let body = self.branch(self.field(node, "body")?)?;
        all.push(jumps.looping(own, body, self.span(node)));
        Ok(Form::Block(all))
    }

    fn plain_switch(&mut self, node: Parsed<'a>) -> Reading<Form> {
        // The grammars differ in what they call it.
        let head = self.field(node, "condition").or_else(|_| self.field(node, "value"))?;
        let mut cases = Vec::new();
        for case in parts(self.field(node, "body")?) {
            if !["case_statement", "switch_case", "switch_default"].contains(&case.kind()) {
                return self.unsupported(case);
            }
            let value = case.child_by_field_name("value");
            cases.push((
                vec![value],
                parts(case).into_iter().filter(|&it| Some(it) != value).collect(),
            ));
        }
        self.switch(self.only_part(head)?, cases, None, Self::statements)
    }

    /// Finds the entry to start at, then runs each entry from there on. `name` is what it is left by.
    pub fn switch(
        &mut self,
        subject: Parsed<'a>,
        cases: Vec<SwitchCase<'a>>,
        name: Option<&str>,
        mut body: impl FnMut(&mut Self, Vec<Parsed<'a>>) -> Reading<Vec<Ast>>,
    ) -> Reading<Form> {
        let [held, start] = [(); 2].map(|()| self.scopes.hidden_variable());
        let number = |at: usize| Form::Int(at as u128, None).made_up();
        let default =
            cases.iter().position(|(values, _)| values.contains(&None)).unwrap_or(cases.len());
        let mut all = vec![
            Form::set(held, self.expression(subject)?).made_up(),
            Form::set(start, number(default)).made_up(),
        ];
        let statements: Vec<Parsed> =
            cases.iter().flat_map(|(_, statements)| statements).copied().collect();
        all.extend(self.dialect.hoist(self, &statements));

        for (at, (values, _)) in cases.iter().enumerate().rev() {
            for &value in values.iter().flatten() {
                let value = self.expression(value)?;
                if value.may_have_effects() {
                    return value.span.outside("a case that is not a constant");
                }
                let is_it = self.dialect.case_test(Form::Variable(held).made_up(), value).made_up();
                all.push(Form::when(is_it, vec![Form::set(start, number(at)).made_up()]).made_up());
            }
        }
        let jumps = self.scopes.begin_jumps(name, false);
        for (at, (_, statements)) in cases.into_iter().enumerate() {
            let is_reached =
                Form::binary(Operator::AtMost, Form::Variable(start).made_up(), number(at));
            all.push(Form::when(is_reached.made_up(), body(self, statements)?).made_up());
        }
        self.scopes.end_jumps();
        if name.is_some() {
            // A switch that has a value has an entry for every subject.
            all.push(Form::intrinsic(Intrinsic::Throw, Vec::new()).made_up());
        }
        Ok(Form::Labelled(jumps.out, Box::new(Form::Block(all).made_up())))
    }
}
