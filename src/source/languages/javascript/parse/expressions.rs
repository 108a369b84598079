//! The expressions that JavaScript has to itself.

use super::file::FUNCTIONS;
use crate::source::parse::literal;
use crate::source::parse::nodes::{Parsed, descendants, parts};
use crate::source::parse::walker::Walker;
use crate::source::syntax::{Ast, Form, Intrinsic, Opaque, Reading, Type};

impl<'a> Walker<'a> {
    /// `module.exports = …` does nothing that a run could see.
    pub(super) fn exports(&mut self, assignment: Parsed<'a>) -> Reading<Form> {
        let is_inert = |it: &Parsed| {
            !it.is_named() || it.kind() == "object" || it.kind().ends_with("identifier")
        };
        let is_plain = descendants(self.field(assignment, "right")?).iter().all(is_inert);
        // A name that is not defined is then an error on every input.
        let is_always_run = assignment.parent().and_then(|it| it.parent()) == Some(self.file[0]);
        if is_plain && is_always_run && self.scopes.find("module").is_none() {
            Ok(Form::Nothing)
        } else {
            self.unsupported(assignment)
        }
    }

    pub(super) fn javascript_form(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let text = self.text(node);
        match node.kind() {
            "identifier" | "undefined" => match self.scopes.find(text) {
                Some(variable) => Ok(Form::Variable(variable)),
                None => Ok(Form::Name(text.to_owned())),
            },
            "number" => {
                number_literal(text).map_or_else(|| self.span(node).outside("this literal"), Ok)
            }
            "string" => self.unescaped(&text[1..text.len() - 1], node),
            "template_string" => {
                let piece = |piece: Parsed<'a>| match piece.kind() {
                    "template_substitution" => self.expression(self.only_part(piece)?),
                    _ => Ok(self.unescaped(self.text(piece), piece)?.made_up()),
                };
                Ok(Form::intrinsic(
                    Intrinsic::JoinTexts,
                    parts(node).into_iter().map(piece).collect::<Reading<_>>()?,
                ))
            }
            "regex" => match text.trim_end_matches('g') {
                r"/\s+/" => Ok(Form::Opaque(Opaque::AnyBlanks)),
                r"/\s*$/" | r"/\s+$/" => Ok(Form::Opaque(Opaque::TrailingBlanks)),
                _ => self.unsupported(node),
            },
            "array" => {
                let items = self
                    .items_of(node)?
                    .into_iter()
                    .map(|it| self.expression(it))
                    .collect::<Reading<_>>()?;
                Ok(Form::list(items))
            }
            "object" if self.is_stdin_options(node) => Ok(Form::Opaque(Opaque::StdinOptions)),
            _ if node.child_by_field_name("optional_chain").is_some() => self.unsupported(node),
            "subscript_expression" => Ok(Form::Index(Box::new([
                self.operand(node, "object")?,
                self.operand(node, "index")?,
            ]))),
            "member_expression" => Ok(Form::Member(
                Box::new(self.operand(node, "object")?),
                self.field_text(node, "property").to_owned(),
            )),
            "call_expression" if let Some(list) = self.spread_for_an_extreme(node) => {
                let function = Form::Text(self.field_text(node, "function").to_owned()).made_up();
                Ok(Form::intrinsic(Intrinsic::Spread, vec![function, self.expression(list)?]))
            }
            "call_expression" => {
                Ok(Form::Apply(Box::new(self.operand(node, "function")?), self.arguments(node)?))
            }
            "new_expression"
                if self.field_text(node, "constructor") == "Array"
                    && self.scopes.find("Array").is_none() =>
            {
                Ok(Form::Apply(Box::new(self.operand(node, "constructor")?), self.arguments(node)?))
            }
            "function_expression" | "arrow_function" => self.javascript_closure(node),
            _ => self.unsupported(node),
        }
    }

    /// The list in `Math.max(...list)`, or in `Math.min`.
    fn spread_for_an_extreme(&self, call: Parsed<'a>) -> Option<Parsed<'a>> {
        let [only] = parts(call.child_by_field_name("arguments")?)[..] else { return None };
        let is_an_extreme = ["Math.max", "Math.min"].contains(&self.field_text(call, "function"));
        parts(only).pop().filter(|_| {
            only.kind() == "spread_element" && is_an_extreme && self.scopes.find("Math").is_none()
        })
    }

    /// Whether an object has `readline` read the standard input, and do nothing else that matters.
    fn is_stdin_options(&self, object: Parsed<'a>) -> bool {
        const HARMLESS: [&str; 3] =
            ["output:process.stdout", "terminal:false", "crlfDelay:Infinity"];
        let options = parts(object).into_iter().map(|it| self.text(it).replace(' ', ""));
        options.filter(|it| !HARMLESS.contains(&&**it)).eq(["input:process.stdin"])
            && self.scopes.find("process").is_none()
    }

    /// Each iteration of a loop has variables of its own, which a closure that lasts would keep.
    fn javascript_closure(&mut self, function: Parsed<'a>) -> Reading<Form> {
        let call = function.parent().and_then(|arguments| arguments.parent());
        let callee = call.map_or("", |call| self.field_text(call, "function"));
        let is_brief = [".every", ".filter", ".forEach", ".map", ".reduce", ".some"]
            .iter()
            .any(|it| callee.ends_with(it));
        let around = std::iter::successors(function.parent(), Parsed::parent);
        let is_in_a_for = around
            .take_while(|it| !FUNCTIONS.contains(&it.kind()))
            .any(|it| it.kind() == "for_statement");
        if (is_in_a_for || self.scopes.is_in_loop()) && !is_brief {
            return self.span(function).outside("a function that is made in a loop");
        }
        Ok(self.javascript_function(function))
    }

    /// The grammar has no node for a hole, as in `[, b]`.
    fn items_of(&self, list: Parsed<'a>) -> Reading<Vec<Parsed<'a>>> {
        let commas = list.children(&mut list.walk()).filter(|it| it.kind() == ",").count();
        if commas + 1 == parts(list).len().max(1) {
            Ok(parts(list))
        } else {
            self.unsupported(list)
        }
    }

    pub(super) fn array_pattern(
        &mut self,
        pattern: Parsed<'a>,
        target: fn(&mut Self, Parsed<'a>) -> Reading<Ast>,
    ) -> Reading<Ast> {
        self.nested(pattern, |this| {
            this.items_of(pattern)?
                .into_iter()
                .map(|it| target(this, it))
                .collect::<Reading<_>>()
                .map(Form::Tuple)
        })
    }
}

/// A whole number is held as an integer wherever a double holds it exactly.
fn number_literal(text: &str) -> Option<Form> {
    if let Some(digits) = text.strip_suffix('n') {
        return literal::unsuffixed(digits);
    }
    let digits = match literal::unsuffixed(text)? {
        Form::Int(value, _) => value.to_string(),
        Form::Float(digits, _) => digits,
        _ => return None,
    };
    let number: f64 = digits.parse().ok()?;
    let is_safe = number.fract() == 0.0 && number as u128 <= Type::SAFE_INTEGER.max();
    if is_safe {
        Some(Form::Int(number as u128, Some(Type::SAFE_INTEGER)))
    } else {
        literal::float(&digits)
    }
}
