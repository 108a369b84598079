//! The names and calls of C and C++, and their other expressions.

use super::algorithms::is_an_algorithm;
use crate::model::Syntax;
use crate::source::number_functions::NumberFunction;
use crate::source::parse::literal;
use crate::source::parse::nodes::{Parsed, parts};
use crate::source::parse::scopes::player_named;
use crate::source::parse::walker::{Nature, Walker};
use crate::source::syntax::{Ast, Form, Intrinsic, Library, Opaque, Prefix, Reading, Type};

/// The library's other functions that are followed. A file's own may not have their names.
const FOLLOWED: &str = "assert exit fclose fflush fopen fprintf getenv memset pow printf puts scanf \
 strlen to_string";

pub(super) fn is_followed(name: &str) -> bool {
    FOLLOWED.split(' ').any(|it| it == name)
}

impl<'a> Walker<'a> {
    pub(super) fn c_form(&mut self, node: Parsed<'a>) -> Reading<Form> {
        match node.kind() {
            "identifier" | "qualified_identifier" => self.c_name(node),
            "null" | "nullptr" => Ok(Form::Opaque(Opaque::Null)),
            "number_literal" => self.c_number(node),
            "cast_expression" => {
                let ty = self.c_described(self.field(node, "type")?)?;
                Ok(Form::Cast(ty, Box::new(self.operand(node, "value")?)))
            }
            "subscript_expression" => {
                let index = match node.child_by_field_name("indices") {
                    Some(indices) => self.only_part(indices)?,
                    None => self.field(node, "index")?,
                };
                self.c_item(self.field(node, "argument")?, index)
            }
            "call_expression" => self.c_call(node),
            "char_literal" if self.wanted.names.has_lists() => self.character(node, Type::ASCII),
            "pointer_expression" if self.syntax == Syntax::Cpp => self.cpp_dereference(node),
            "lambda_expression" => self.cpp_lambda(node),
            "comma_expression" if self.syntax != Syntax::Bare => {
                let first = self.effect(self.field(node, "left")?)?;
                Ok(Form::Block(vec![first, self.operand(node, "right")?]))
            }
            _ => self.unsupported(node),
        }
    }

    /// The name without `std::`, unless the file gives it a meaning.
    pub(super) fn library_name(&self, node: Parsed<'a>) -> Option<&'a str> {
        let name = self.text(node).strip_prefix("std::").unwrap_or(self.text(node));
        let is_hidden = self.scopes.local(self.text(node)).is_some();
        if is_hidden || !self.is_of_the_library(name) { None } else { Some(name) }
    }

    /// Whether nothing outside the functions has this name, or a method only in a class that is not used.
    pub(super) fn is_of_the_library(&self, name: &str) -> bool {
        let is_seen = |function: &Parsed<'a>| {
            let class = function.parent().filter(|it| it.kind() == "field_declaration_list");
            class.is_none() || self.called.iter().any(|(_, called)| called.parent() == class)
        };
        !self.globals.contains_key(name)
            && !self.definitions.get(name).into_iter().flatten().any(is_seen)
            && !self.taken.contains(name)
    }

    /// A global is read at its first use, and until then has no nature.
    fn c_variable(&mut self, node: Parsed<'a>) -> Reading<Option<usize>> {
        let name = self.text(node);
        Ok(match (self.scopes.local(name), self.globals.get(name)) {
            (None, Some(&declared)) if declared.1.start_byte() <= node.start_byte() => {
                Some(self.c_global(declared)?)
            }
            (local, _) => local,
        })
    }

    pub(super) fn c_nature(&mut self, node: Parsed<'a>) -> Reading<Option<Nature>> {
        self.c_variable(node)?;
        Ok(self.nature(node))
    }

    fn c_name(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let (name, span, variable) = (self.text(node), self.span(node), self.c_variable(node)?);
        let limit = |ty: Type| Ok(Form::Int(ty.max(), Some(ty)));
        let least = |ty: Type| {
            let bits = Form::Int(ty.min().unsigned_abs(), Some(Type::U64)).made_up();
            Ok(Form::Cast(ty, Box::new(bits)))
        };
        match (variable, self.library_name(node)) {
            (Some(_), _) if self.nature(node) == Some(Nature::Changeable) => {
                span.outside("a global variable that can change")
            }
            (Some(variable), _) if let Some(Some(item)) = self.references.get(&variable) => {
                Ok(item.form.clone())
            }
            // A pointer to it would see what is read into it later.
            (Some(_), _) if self.nature(node) == Some(Nature::Buffer) && !is_used_at_once(node) => {
                span.outside("a pointer to an array of `char`")
            }
            (Some(variable), _) => Ok(Form::Variable(variable)),
            _ if self.syntax == Syntax::Bare => {
                let known = self.wanted.names.parameters.join(", ");
                let unknown =
                    || span.refuse(format!("an unknown name (the known ones are {known})"));
                player_named(name, self.wanted.names)
                    .map_or_else(unknown, |it| Ok(Form::Winner(it)))
            }
            (_, Some("INT_MAX")) => limit(Type::I32),
            (_, Some("LONG_MAX")) => limit(Type::signed(self.long_bits())),
            (_, Some("LLONG_MAX")) => limit(Type::I64),
            (_, Some("INT_MIN")) => least(Type::I32),
            (_, Some("LLONG_MIN")) => least(Type::I64),
            (_, Some("EXIT_SUCCESS")) => Ok(Form::Int(0, Some(Type::I32))),
            (_, Some("EOF")) => {
                Ok(Form::Unary(Prefix::Minus, Box::new(Form::Int(1, Some(Type::I32)).made_up())))
            }
            (_, Some(name @ ("stdout" | "cin" | "cout" | "cerr" | "endl" | "fixed" | "flush"))) => {
                Ok(Form::Name(name.to_owned()))
            }
            _ => span.refuse("not a local variable, nor a constant of this file"),
        }
    }

    /// The grammar makes a sign part of the literal, which C does not.
    fn c_number(&self, node: Parsed<'a>) -> Reading<Form> {
        let text = self.text(node);
        let digits = text.trim_start_matches(['+', '-']);
        let span = self.code.span(node.end_byte() - digits.len()..node.end_byte());
        let Some(number) = number_literal(digits, self.long_bits()) else {
            return span.outside("this literal");
        };
        let sign = if text.starts_with('-') { Prefix::Minus } else { Prefix::Plus };
        Ok(if digits == text { number } else { Form::Unary(sign, Box::new(number.at(span))) })
    }

    fn c_call(&mut self, call: Parsed<'a>) -> Reading<Form> {
        let callee = self.field(call, "function")?;
        let named = match callee.kind() {
            "parenthesized_expression" => self.only_part(callee)?,
            "field_expression" => return self.cpp_method(call, callee),
            _ => callee,
        };
        if let Some(ty) = self.conversion_named(named)? {
            let value = self.only_part(self.field(call, "arguments")?)?;
            return Ok(Form::Cast(ty, Box::new(self.expression(value)?)));
        }
        match self.library_name(callee) {
            Some(name) => self.c_arithmetic_call(name, call, callee),
            None => self.c_own_call(call, callee),
        }
    }

    fn c_own_call(&mut self, call: Parsed<'a>, callee: Parsed<'a>) -> Reading<Form> {
        let (name, span) = (self.text(callee), self.span(callee));
        if self.scopes.local(name).is_some()
            || self.globals.contains_key(name) && !self.definitions.contains_key(name)
        {
            let closure = self.expression(callee)?;
            return Ok(Form::Apply(Box::new(closure), self.arguments(call)?));
        }
        if let Some(helper) = self.hackerrank_helper(name) {
            return Ok(Form::intrinsic(helper, self.arguments(call)?));
        }
        let is_global = |it: &Parsed| it.parent() == Some(self.file[0]);
        let is_built_in = self.facts.builtins.contains(name)
            && self.definitions.get(name).into_iter().flatten().any(is_global);
        if is_built_in
            || name.starts_with("__")
            || is_followed(name)
            || !self.definitions.contains_key(name)
        {
            return span.outside("a library function that the file gives another use");
        }
        let (arguments, routine) = (self.arguments(call)?, self.routine_named(name, span)?);
        if !self.is_visible_to(name, call, arguments.len()) {
            return span.outside("a call where its function is not declared");
        }
        Ok(Form::Apply(Box::new(Form::Routine(routine).at(span)), arguments))
    }

    /// Passes any other call of the library on to [`Self::c_library_call`].
    fn c_arithmetic_call(
        &mut self,
        name: &str,
        call: Parsed<'a>,
        callee: Parsed<'a>,
    ) -> Reading<Form> {
        let (span, long) = (self.span(callee), Type::signed(self.long_bits()));
        let (library, takes, gives) = match (self.syntax, name, Library::named(name)) {
            (_, "fabs", _) => (Library::Fabs, None, None),
            (_, "labs", _) => (Library::Abs, Some(long), None),
            (_, "llabs", _) => (Library::Abs, Some(Type::I64), None),
            (_, "lround", _) => (Library::Round, Some(Type::F64), Some(long)),
            (_, "llround", _) => (Library::Round, Some(Type::F64), Some(Type::I64)),
            (Syntax::Bare, "isqrt", _) => (Library::Isqrt, None, None),
            (Syntax::C, "abs", _) => (Library::Abs, Some(Type::I32), None),
            (Syntax::C, "min" | "max", _) | (_, _, None) => return self.c_library_call(name, call),
            (_, _, Some(library)) => (library, None, None),
        };
        if self.syntax == Syntax::Cpp && takes.is_none() && !self.reaches_std(callee, name) {
            self.scopes.module.unsure_calls.push(span);
        }
        let cast = |ty: Option<Type>, node: Ast| match (ty, node.span) {
            (Some(ty), span) => Form::Cast(ty, Box::new(node)).at(span),
            (None, _) => node,
        };
        let arguments: Vec<Ast> =
            self.arguments(call)?.into_iter().map(|argument| cast(takes, argument)).collect();
        library.require_operands(arguments.len(), span)?;
        Ok(cast(gives, Form::Call(library, span, arguments).at(self.span(call))).form)
    }

    fn c_library_call(&mut self, name: &str, call: Parsed<'a>) -> Reading<Form> {
        let arguments = parts(self.field(call, "arguments")?);
        let size_of = |array, size| {
            self.text(size).replace([' ', '(', ')'], "") == format!("sizeof{}", self.text(array))
        };
        match (name, &arguments[..]) {
            ("scanf", [format, targets @ ..]) => self.scanf(*format, targets),
            ("printf", printed) | ("fprintf", [_, printed @ ..]) => {
                let values = self.arguments(call)?;
                self.require_no_string_object(printed).map(|()| Form::library(name, values))
            }
            _ if self.syntax == Syntax::Cpp && is_an_algorithm(name) => {
                self.cpp_algorithm(name, call)
            }
            ("getline", &[stream, line]) => self.cpp_getline(stream, line),
            ("stoi" | "stol" | "stoll", [_]) if self.syntax == Syntax::Cpp => {
                let bits = if name == "stoi" {
                    32
                } else if name == "stol" {
                    self.long_bits()
                } else {
                    64
                };
                let like = Form::Int(0, Some(Type::signed(bits))).made_up();
                Ok(Form::library("stoi", [self.arguments(call)?, vec![like]].concat()))
            }
            ("setprecision", [_]) => Ok(Form::library(name, self.arguments(call)?)),
            ("assert", [_]) => Ok(Form::intrinsic(Intrinsic::Assert, self.arguments(call)?)),
            ("memset", &[array, value, size])
                if size_of(array, size)
                    && ["0", "false"].contains(&self.text(value))
                    && self.c_nature(array)?.is_none() =>
            {
                Ok(Form::intrinsic(
                    Intrinsic::FillArray,
                    vec![self.expression(array)?, self.expression(value)?],
                ))
            }
            _ if name.starts_with("__builtin_")
                || name.ends_with("::sync_with_stdio")
                || is_followed(name)
                || (self.syntax == Syntax::Bare && NumberFunction::named(name).is_some()) =>
            {
                Ok(Form::library(name, self.arguments(call)?))
            }
            _ => self.unsupported(call),
        }
    }
}

/// Whether it is indexed, read into or given to a function.
fn is_used_at_once(name: Parsed<'_>) -> bool {
    let mut around = std::iter::successors(name.parent(), Parsed::parent);
    around.find(|it| it.kind() != "binary_expression").is_some_and(|user| {
        matches!(
            user.kind(),
            "subscript_expression" | "argument_list" | "expression_statement" | "condition_clause"
        )
    })
}

fn number_literal(text: &str, long_bits: u8) -> Option<Form> {
    let text = text.replace('\'', "").to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        return literal::float(&text);
    }
    let digits = text.trim_end_matches(['u', 'l']);
    let (value, radix) = literal::integer(digits)?;
    let (narrowest, unsigned) = match &text[digits.len()..] {
        "" => (32, false),
        "u" => (32, true),
        "l" => (long_bits, false),
        "ul" | "lu" => (long_bits, true),
        "ll" => (64, false),
        "ull" | "llu" => (64, true),
        _ => return None,
    };
    let allowed = |&(bits, signed): &(u8, bool)| {
        bits >= narrowest && if signed { !unsigned } else { unsigned || radix != 10 }
    };
    let types = [(32, true), (32, false), (64, true), (64, false)].into_iter().filter(allowed);
    let fitting =
        types.map(|(bits, signed)| Type::Int { bits, signed }).find(|ty| value <= ty.max());
    Some(Form::Int(value, Some(fitting?)))
}
