//! Python's expressions.

use super::file::bound;
use crate::source::parse::literal;
use crate::source::parse::nodes::{Parsed, descendants, fields, has_token, parts};
use crate::source::parse::walker::Walker;
use crate::source::syntax::{Ast, Form, Intrinsic, Operator, Prefix, Reading};

const FROM_MATH: [&str; 7] = ["ceil", "fabs", "floor", "isqrt", "pow", "sqrt", "trunc"];

impl<'a> Walker<'a> {
    pub(super) fn python_operand(&mut self, node: Parsed<'a>, field: &str) -> Reading<Ast> {
        self.python_expression(self.field(node, field)?)
    }

    pub(super) fn python_expression(&mut self, node: Parsed<'a>) -> Reading<Ast> {
        let is_bracketed = node.kind() == "parenthesized_expression"
            || (node.kind() == "tuple_pattern" && !has_token(node, ","));
        if !is_bracketed {
            return self.nested(node, |this| this.python_form(node));
        }
        self.scopes.descend(self.span(node))?;
        let inside = self.python_expression(self.only_part(node)?)?;
        self.scopes.ascend();
        Ok(inside)
    }

    fn python_all(&mut self, nodes: Vec<Parsed<'a>>) -> Reading<Vec<Ast>> {
        nodes.into_iter().map(|node| self.python_expression(node)).collect()
    }

    fn python_form(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (text, span) = (self.text(node), self.span(node));
        Ok(match node.kind() {
            "identifier" => self.python_name(node)?,
            "integer" | "float" => {
                literal::unsuffixed(text).map_or_else(|| span.outside("this literal"), Ok)?
            }
            "true" | "false" => Form::Bool(node.kind() == "true"),
            "none" => Form::Nothing,
            "string" => self.python_string(node)?,
            "tuple" | "expression_list" | "pattern_list" | "tuple_pattern" | "list_pattern" => {
                Form::Tuple(self.python_all(parts(node))?)
            }
            "list" => Form::list(self.python_all(parts(node))?),
            "list_comprehension" => self.comprehension(node, None)?,
            "attribute" => Form::Member(
                Box::new(self.python_operand(node, "object")?),
                self.field_text(node, "attribute").to_owned(),
            ),
            "subscript" => self.python_subscript(node)?,
            "not_operator" => {
                Form::Unary(Prefix::Not, Box::new(self.python_operand(node, "argument")?))
            }
            "unary_operator" => {
                let prefix = match self.field_text(node, "operator") {
                    "+" => Prefix::Plus,
                    "-" => Prefix::Minus,
                    _ => Prefix::Complement,
                };
                Form::Unary(prefix, Box::new(self.python_operand(node, "argument")?))
            }
            "binary_operator" if self.is_and_or_xor(node) => self.ands_and_xors(node)?,
            "binary_operator" | "boolean_operator" => {
                let operands =
                    [self.python_operand(node, "left")?, self.python_operand(node, "right")?];
                self.python_binary(self.field(node, "operator")?, operands)?
            }
            "comparison_operator" => self.comparisons(node)?,
            "conditional_expression" => {
                let Ok([then, condition, otherwise]) =
                    <[Ast; 3]>::try_from(self.python_all(parts(node))?)
                else {
                    return self.unsupported(node);
                };
                Form::choice(condition, then, otherwise)
            }
            // With only an annotation, any target but a name is still worked out.
            "assignment" if node.child_by_field_name("right").is_none() => {
                match self.field(node, "left")?.kind() {
                    "identifier" => Form::Nothing,
                    _ => return self.unsupported(node),
                }
            }
            "assignment" | "augmented_assignment" => self.python_assignment(node)?,
            "lambda" => Form::Routine(self.python_function(node)?),
            "call" => self.python_call(node)?,
            _ => return self.unsupported(node),
        })
    }

    fn python_name(&self, node: Parsed<'a>) -> Reading<Form> {
        let name = self.text(node);
        // Only a function's driver imports what the file forgets to.
        let needs_import = name == "os"
            || (["functools", "math", "operator", "sys"].contains(&name)
                && !self.wanted.function_only());
        Ok(match self.scopes.find(name) {
            Some(variable) => Form::Variable(variable),
            None if self.opened.contains_key("math") && FROM_MATH.contains(&name) => {
                Form::Name(format!("math.{name}"))
            }
            None if self.is_leetcode() && name == "reduce" => {
                Form::Name("functools.reduce".to_owned())
            }
            None if self.is_leetcode() && ["add", "and_", "or_", "xor"].contains(&name) => {
                Form::Name(format!("operator.{name}"))
            }
            None if needs_import => return self.span(node).refuse("this module is not imported"),
            None => Form::Name(name.to_owned()),
        })
    }

    fn python_assignment(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let symbol = self.field_text(node, "operator");
        let operator = symbol.strip_suffix('=').and_then(Operator::spelled);
        let targets = parts(self.field(node, "left")?);
        if let [first @ .., rest] = &targets[..]
            && rest.kind() == "list_splat_pattern"
        {
            return self.starred_assignment(
                first,
                self.only_part(*rest)?,
                self.field(node, "right")?,
            );
        }
        let target = self.python_operand(node, "left")?;
        let value = self.python_operand(node, "right")?;
        // Python sets the targets of `a = b = …` from the left, and the tree from the right.
        let order_matters = match &value.form {
            Form::Assign(_, sides) => !are_independent(&sides[0], &target),
            _ => false,
        };
        if order_matters || (operator.is_none() && !symbol.is_empty()) {
            return self.unsupported(node);
        }
        Ok(Form::Assign(operator, Box::new([target, value])))
    }

    /// `a, b, *rest = value`.
    fn starred_assignment(
        &mut self,
        first: &[Parsed<'a>],
        rest: Parsed<'a>,
        value: Parsed<'a>,
    ) -> Reading<Form> {
        if value.kind() == "assignment"
            || first.iter().chain([&rest]).any(|it| it.kind() != "identifier")
        {
            return self.unsupported(rest);
        }
        let (items, span) = (self.scopes.hidden_variable(), self.span(value));
        let taking = |name| Form::library(name, vec![Form::Variable(items).made_up()]).at(span);
        let all = Form::library("iter", vec![self.python_expression(value)?]).at(span);
        let values = first.iter().map(|_| taking("next")).chain([taking("list")]).collect();
        let targets = Form::Tuple(self.python_all([first, &[rest]].concat())?).made_up();
        let assign = Form::assign(targets, Form::Tuple(values).made_up()).at(span);
        Ok(Form::Block(vec![Form::set(items, all).made_up(), assign]))
    }

    fn python_binary(&self, symbol: Parsed<'a>, operands: [Ast; 2]) -> Reading<Form> {
        match (symbol.kind(), Operator::spelled(symbol.kind())) {
            ("in", _) => Ok(Form::intrinsic(Intrinsic::IsAmong, operands.into())),
            ("not in", _) => Ok(Form::Unary(
                Prefix::Not,
                Box::new(
                    Form::intrinsic(Intrinsic::IsAmong, operands.into()).at(self.span(symbol)),
                ),
            )),
            (_, Some(operator)) => {
                Ok(Form::Binary(operator, self.span(symbol), Box::new(operands)))
            }
            _ => self.span(symbol).outside("this operator"),
        }
    }

    fn is_and_or_xor(&self, node: Parsed<'a>) -> bool {
        node.kind() == "binary_operator" && ["&", "^"].contains(&self.field_text(node, "operator"))
    }

    /// The grammar binds `^` tighter than `&`, and Python the other way round. So a chain of them
    /// is taken apart, and grouped anew.
    fn ands_and_xors(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (mut chain, mut pending) = (Vec::new(), vec![node]);
        while let Some(part) = pending.pop() {
            if self.is_and_or_xor(part) {
                self.scopes.descend(self.span(part))?;
                for field in ["right", "operator", "left"] {
                    pending.push(self.field(part, field)?);
                }
            } else {
                chain.push(part);
            }
        }
        self.grouped(&chain)
    }

    /// Operands with `&` or `^` between them. The last `^` is worked out last, or else the last `&`.
    fn grouped(&mut self, chain: &[Parsed<'a>]) -> Reading<Form> {
        let at = chain.iter().rposition(|it| it.kind() == "^").unwrap_or(chain.len() - 2);
        let [left, right] = [&chain[..at], &chain[at + 1..]].map(|side| match *side {
            [only] => self.python_expression(only),
            _ => {
                let span = self.code.span(side[0].start_byte()..side[side.len() - 1].end_byte());
                Ok(self.grouped(side)?.at(span))
            }
        });
        self.python_binary(chain[at], [left?, right?])
    }

    /// `a < b < c` works `b` out once, which is the same as twice unless it calls something.
    fn comparisons(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (symbols, mut operands) = (fields(node, "operators"), Vec::new());
        for (at, part) in parts(node).into_iter().enumerate() {
            self.scopes.descend(self.span(part))?;
            let is_members = at > 0
                && part.kind() == "set"
                && symbols.get(at - 1).is_some_and(|it| it.kind().ends_with("in"));
            let operand = if is_members {
                Form::Tuple(self.python_all(parts(part))?).at(self.span(part))
            } else {
                self.python_expression(part)?
            };
            if (1..symbols.len()).contains(&at)
                && operand.has(&|form| {
                    matches!(
                        form,
                        Form::Apply(..) | Form::Block(_) | Form::Binary(Operator::And, ..)
                    )
                })
            {
                return self.unsupported(node);
            }
            operands.push(operand);
        }
        let mut whole: Option<Ast> = None;
        for (&symbol, pair) in symbols.iter().zip(operands.windows(2)) {
            let test =
                self.python_binary(symbol, [pair[0].clone(), pair[1].clone()])?.at(self.span(node));
            whole = Some(match whole {
                Some(earlier) => Form::binary(Operator::And, earlier, test).made_up(),
                None => test,
            });
        }
        Ok(whole.unwrap_or_default().form)
    }

    fn python_subscript(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (list, index) = (self.python_operand(node, "value")?, self.field(node, "subscript")?);
        match index.kind() {
            _ if has_token(node, ",") => self.unsupported(node),
            "slice" => {
                let (mut bounds, mut at) = (vec![Ast::default(); 3], 0);
                for part in index.children(&mut index.walk()).filter(|it| !it.is_extra()) {
                    match part.kind() {
                        ":" => at += 1,
                        _ => bounds[at] = self.python_expression(part)?,
                    }
                }
                Ok(Form::intrinsic_method(list, Intrinsic::Slice, bounds))
            }
            _ => Ok(Form::Index(Box::new([list, self.python_expression(index)?]))),
        }
    }

    fn python_string(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let mut pieces = Vec::new();
        for part in parts(node) {
            let text = self.text(part);
            match part.kind() {
                "string_start" if text.trim_start_matches('f').starts_with(['"', '\'']) => {}
                "string_end" => {}
                "string_content" if !text.contains("{{") && !text.contains("}}") => {
                    pieces.push(self.unescaped(text, part)?.made_up())
                }
                "interpolation" if part.child_count() == 3 => {
                    pieces.push(self.python_expression(self.only_part(part)?)?)
                }
                _ => return self.span(node).outside("a string of this kind"),
            }
        }
        Ok(match &pieces[..] {
            [] => Form::Text(String::new()),
            [Ast { form: text @ Form::Text(_), .. }] => text.clone(),
            _ => Form::intrinsic(Intrinsic::JoinTexts, pieces),
        })
    }

    fn python_call(&mut self, call: Parsed<'a>) -> Reading<Form> {
        let (callee, arguments) =
            (self.python_operand(call, "function")?, self.field(call, "arguments")?);
        let name = match &callee.form {
            Form::Name(name) => name,
            Form::Member(owner, name) if name == "join" && matches!(owner.form, Form::Text(_)) => {
                name
            }
            _ => "",
        };
        if arguments.kind() == "generator_expression" {
            // These go through it at once, so that it does not matter that it is lazy.
            return match name {
                "any" | "all" => self.comprehension(arguments, Some(name == "any")),
                "join" | "list" | "max" | "min" | "sum" | "tuple" => {
                    let items =
                        self.nested(arguments, |this| this.comprehension(arguments, None))?;
                    Ok(Form::Apply(Box::new(callee), vec![items]))
                }
                _ => self.unsupported(arguments),
            };
        }
        let (named, plain): (Vec<_>, _) =
            parts(arguments).into_iter().partition(|it| it.kind() == "keyword_argument");
        if let [_, generator, ..] = plain[..]
            && generator.kind() == "generator_expression"
            && self.field_text(call, "function").ends_with("reduce")
            && named.is_empty()
        {
            let mut all = Vec::new();
            for argument in plain {
                all.push(match argument == generator {
                    true => self.nested(generator, |this| this.comprehension(generator, None))?,
                    false => self.python_expression(argument)?,
                });
            }
            return Ok(Form::intrinsic_method(callee, Intrinsic::ReduceAtOnce, all));
        }
        if named.is_empty() {
            return Ok(Form::Apply(Box::new(callee), self.python_all(plain)?));
        }
        let mut ends = [" ", "\n"].map(|end| Form::Text(end.to_owned()).made_up());
        for argument in named {
            let value = self.python_operand(argument, "value")?;
            match (name, self.field_text(argument, "name"), &value.form) {
                ("print", "sep", Form::Text(_)) => ends[0] = value,
                ("print", "end", Form::Text(_)) => ends[1] = value,
                ("print", "flush", Form::Bool(_)) => {}
                _ => return self.unsupported(argument),
            }
        }
        let values = match plain[..] {
            [lines] if lines.kind() == "list_splat" => {
                let lines = self.python_expression(self.only_part(lines)?)?;
                vec![
                    Form::method(ends[0].form.clone().made_up(), "join", vec![lines])
                        .at(self.span(call)),
                ]
            }
            _ => self.python_all(plain)?,
        };
        Ok(Form::intrinsic(Intrinsic::PrintWithEnds, [ends.into(), values].concat()))
    }

    /// A list; or, given `stop`, whether `any` or `all` meets an item whose truth is that.
    fn comprehension(&mut self, node: Parsed<'a>, stop: Option<bool>) -> Reading<Form> {
        let (inner, span) = (parts(node), self.span(node));
        let (item, each, filter) = match inner[..] {
            [item, each] => (item, each, None),
            [item, each, filter] if filter.kind() == "if_clause" => {
                (item, each, Some(self.only_part(filter)?))
            }
            _ => return self.unsupported(node),
        };
        if fields(each, "right").len() != 1
            || descendants(node).iter().any(|it| it.kind() == "lambda")
        {
            return self.unsupported(node);
        }
        let (source, result) =
            (self.python_source(self.field(each, "right")?)?, self.scopes.hidden_variable());
        for name in bound(self.field(each, "left")?) {
            self.scopes.declare(self.text(name), self.span(name), None);
        }
        let held = || Form::Variable(result).made_up();
        let looped = self.python_for(each, source, Ast::default(), |this| {
            let item = this.python_expression(item)?;
            let take = match stop {
                None => Form::method(held(), "append", vec![item]),
                Some(truth) => {
                    let leave = Form::leave(this.scopes.label(None, true, span)?).made_up();
                    let stop = Form::Block(vec![
                        Form::set(result, Form::Bool(truth).made_up()).made_up(),
                        leave,
                    ])
                    .made_up();
                    if truth {
                        Form::choice(item, stop, Ast::default())
                    } else {
                        Form::choice(item, Ast::default(), stop)
                    }
                }
            };
            Ok(match filter {
                Some(filter) => {
                    Form::when(this.python_expression(filter)?, vec![take.at(span)]).made_up()
                }
                None => take.at(span),
            })
        })?;
        let start = stop.map_or_else(|| Form::list(Vec::new()), |truth| Form::Bool(!truth));
        Ok(Form::Block(vec![Form::set(result, start.made_up()).made_up(), looped.at(span), held()]))
    }
}

/// Whether both are names, or both items with literal places, as in `wins[0] = wins[1] = False`.
fn are_independent(a: &Ast, b: &Ast) -> bool {
    let is_name = |it: &Ast| matches!(it.form, Form::Variable(_));
    let is_literal_item = |it: &Ast| match &it.form {
        Form::Index(parts) => is_name(&parts[0]) && matches!(parts[1].form, Form::Int(..)),
        _ => false,
    };
    (is_name(a) && is_name(b)) || (is_literal_item(a) && is_literal_item(b))
}
