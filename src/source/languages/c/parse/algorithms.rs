//! C++'s algorithms on a pair of iterators, and the lambdas and function objects that they take.

use crate::source::parse::nodes::{Parsed, descendants, parts};
use crate::source::parse::walker::{Nature, Walker};
use crate::source::syntax::{Ast, Form, Intrinsic, Operator, Reading, Span, Type};

const ALGORITHMS: &str = "accumulate all_of any_of count count_if for_each none_of reverse";
/// These give an iterator, which is followed only where `*` stands before it.
const SEARCHES: [&str; 2] = ["max_element", "min_element"];
const FUNCTION_OBJECTS: [(&str, Operator); 5] = [
    ("bit_and", Operator::BitAnd),
    ("bit_or", Operator::BitOr),
    ("bit_xor", Operator::BitXor),
    ("minus", Operator::Subtract),
    ("plus", Operator::Add),
];

/// An iterator into a variable.
struct Position<'a> {
    list: Parsed<'a>,
    is_reversed: bool,
    /// From its first item in that direction, as an `i128`.
    offset: Ast,
}

pub(super) fn is_an_algorithm(name: &str) -> bool {
    ALGORITHMS.split(' ').any(|it| it == name)
}

fn wide(value: Ast) -> Ast {
    Form::Cast(Type::I128, Box::new(value)).made_up()
}

impl<'a> Walker<'a> {
    /// `*max_element(…)` and its like.
    pub(super) fn cpp_dereference(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let call = self.field(node, "argument")?;
        match call.child_by_field_name("function").and_then(|it| self.library_name(it)) {
            Some(name) if SEARCHES.contains(&name) && self.field_text(node, "operator") == "*" => {
                self.cpp_algorithm(name, call)
            }
            _ => self.unsupported(node),
        }
    }

    pub(super) fn cpp_algorithm(&mut self, name: &str, call: Parsed<'a>) -> Reading<Form> {
        let [first, last, rest @ ..] = &parts(self.field(call, "arguments")?)[..] else {
            return self.unsupported(call);
        };
        let (first, last) = (self.position(*first)?, self.position(*last)?);
        if (self.text(first.list), first.is_reversed) != (self.text(last.list), last.is_reversed) {
            return self.span(call).outside("a pair of iterators into different lists");
        }
        let list = self.expression(first.list)?;
        let mut arguments =
            vec![list, Form::Bool(first.is_reversed).made_up(), first.offset, last.offset];
        for &argument in rest {
            arguments.push(self.callable(argument)?);
        }
        Ok(Form::library(name, arguments))
    }

    fn position(&mut self, node: Parsed<'a>) -> Reading<Position<'a>> {
        let callee = node.child_by_field_name("function");
        let arguments = node.child_by_field_name("arguments").map(parts).unwrap_or_default();
        let (mut list, name) = match (node.kind(), callee, &arguments[..]) {
            ("parenthesized_expression", ..) => return self.position(self.only_part(node)?),
            ("binary_expression", ..) => {
                let Some(sign @ (Operator::Add | Operator::Subtract)) =
                    Operator::spelled(self.field_text(node, "operator"))
                else {
                    return self.span(node).outside("this iterator");
                };
                let (from, more) =
                    (self.position(self.field(node, "left")?)?, self.operand(node, "right")?);
                return Ok(Position {
                    offset: Form::binary(sign, from.offset, wide(more)).made_up(),
                    ..from
                });
            }
            ("identifier", ..) => (node, "begin"),
            (_, Some(callee), []) if callee.kind() == "field_expression" => {
                (self.field(callee, "argument")?, self.field_text(callee, "field"))
            }
            (_, Some(callee), &[only]) => (only, self.library_name(callee).unwrap_or_default()),
            _ => return self.span(node).outside("this iterator"),
        };
        while list.kind() == "parenthesized_expression" {
            list = self.only_part(list)?;
        }
        let name = name.strip_prefix('c').unwrap_or(name);
        let (is_reversed, name) = name.strip_prefix('r').map_or((false, name), |name| (true, name));
        // The end of an array of `char` is not that of its text.
        let has_an_end = self.c_nature(list)? != Some(Nature::Buffer);
        let offset = match (list.kind(), name) {
            ("identifier", "begin") if has_an_end || !is_reversed => {
                wide(Form::Int(0, None).made_up())
            }
            ("identifier", "end") if has_an_end => {
                let unwritten = Ast { span: Span::default(), ..self.expression(list)? };
                Form::intrinsic(Intrinsic::Length, vec![unwritten]).made_up()
            }
            _ => return self.span(node).outside("this iterator"),
        };
        Ok(Position { list, is_reversed, offset })
    }

    /// An algorithm's argument, which may also be a function.
    fn callable(&mut self, node: Parsed<'a>) -> Reading<Ast> {
        let (text, span) = (self.text(node), self.span(node));
        if self.definitions.contains_key(text) && self.scopes.local(text).is_none() {
            return Ok(Form::Routine(self.routine_named(text, span)?).at(span));
        }
        let bare: String = text.trim_start_matches("std::").split_whitespace().collect();
        let head = bare.split(['<', '(', '{']).next().unwrap_or_default();
        match FUNCTION_OBJECTS.iter().find(|it| it.0 == head && self.is_of_the_library(head)) {
            Some(&(_, operator))
                if matches!(node.kind(), "call_expression" | "compound_literal_expression")
                    && (bare.ends_with("()") || bare.ends_with("{}")) =>
            {
                self.function_object(operator, node).map(|it| it.at(span))
            }
            _ => self.expression(node),
        }
    }

    /// `bit_xor<T>()` and its like convert their operands and their value to `T`, if it is given.
    fn function_object(&mut self, operator: Operator, node: Parsed<'a>) -> Reading<Form> {
        let given = descendants(node).into_iter().find(|it| it.kind() == "template_argument_list");
        let ty = match given.map(parts).unwrap_or_default()[..] {
            [] => None,
            [only] if only.kind() == "type_descriptor" => Some(self.c_described(only)?),
            [only] => Some(self.c_type(only)?),
            _ => return self.unsupported(node),
        };
        let number = self.scopes.new_routine(false);
        let outer = self.scopes.begin_routine(number);
        let parameters = [(); 2].map(|()| self.scopes.declare("", Span::default(), ty));
        let [a, b] = parameters.map(|it| Form::Variable(it).made_up());
        let value = Form::binary(operator, a, b).at(self.span(node));
        self.scopes.end_routine(
            outer,
            parameters.into(),
            ty,
            Form::Return(Box::new(value)).made_up(),
        );
        Ok(Form::Routine(number))
    }

    /// It sees the variables around it as they are when it is called, as if it took each by reference.
    pub(super) fn cpp_lambda(&mut self, lambda: Parsed<'a>) -> Reading<Form> {
        let (captures, body) = (self.field(lambda, "captures")?, self.field(lambda, "body")?);
        let taken = self.text(captures).trim_matches(['[', ']']).split(',').map(str::trim);
        let copies = taken.clone().any(|it| !it.is_empty() && !it.starts_with('&') && it != "this");
        let calls_a_closure = descendants(body).into_iter().any(|it| {
            it.kind() == "call_expression"
                && self.scopes.find(self.field_text(it, "function")).is_some()
        });
        // A copy is as good as a reference while nothing but the lambda itself runs.
        let taker = lambda.parent().and_then(|it| it.parent()?.child_by_field_name("function"));
        let is_brief = taker.and_then(|it| self.library_name(it)).is_some_and(is_an_algorithm)
            && !calls_a_closure;
        let mixes = copies && taken.clone().any(|it| it.starts_with('&'));
        if copies && !is_brief
            || mixes
            || taken.clone().any(|it| it.contains(['=', '(', '{']) && it != "=")
        {
            return self.span(captures).outside("a lambda that keeps a copy of a variable");
        }
        let signature = lambda.child_by_field_name("declarator");
        let mut returns = None;
        for part in signature.map(parts).unwrap_or_default() {
            match part.kind() {
                "parameter_list" => {}
                "trailing_return_type" if self.text(self.only_part(part)?) == "void" => {}
                "trailing_return_type" => returns = Some(self.c_described(self.only_part(part)?)?),
                _ => return self.unsupported(part),
            }
        }
        if parts(lambda).len() > 2 + usize::from(signature.is_some()) {
            return self.unsupported(lambda);
        }
        let number = self.scopes.new_routine(true);
        let outer = self.scopes.begin_routine(number);
        let parameters = self.c_parameter_variables(number, signature)?;
        let body = self.statement(body)?;
        self.scopes.end_routine(outer, parameters, returns, body);
        Ok(Form::Routine(number))
    }
}
