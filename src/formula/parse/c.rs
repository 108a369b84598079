//! C, bare formulas, and all of C++ that is also C.

use tree_sitter::Tree;

use super::c_types::{innermost, is_type_name, type_aliases};
use super::rewritten::Rewritten;
use super::walker::{self, Declared, Parsed, Walker, descendants, fields, parts};
use super::{Defined, Wanted, cpp, literal, preprocessor};
use crate::formula::syntax::{Form, Function, Library, Node, Prefix, Reading, Refusal, Span, Type};
use crate::game::{Names, Syntax};

pub(super) fn bare(text: &str, names: &Names) -> Reading<Function> {
    let mut code = preprocessor::expand(text)?;
    let written = code.text.trim_end().trim_end_matches(';');
    if written.is_empty() {
        return Err(Refusal::of_all("the formula is empty"));
    }
    let mut words = written.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_expression = !written.contains(';') && !words.any(|word| word == "return");
    code.insert(code.text.len(), ";}");
    code.insert(0, if is_expression { "int f(){return " } else { "int f(){" });
    let tree = parse(&mut code, Syntax::Bare)?;
    let mut walker = Walker::new(&code, &tree, Syntax::Bare, names);
    let [definition] = parts(tree.root_node())[..] else {
        return Err(Refusal::of_all("a `}` closes nothing"));
    };
    for name in &names.parameters {
        walker.scopes.declare(name, Span::default(), Some(Type::I64));
    }
    let body = walker.statement(walker.field(definition, "body")?)?;
    Ok(walker.scopes.finish(None, body))
}

pub(super) fn read(text: &str, syntax: Syntax, wanted: Wanted) -> Reading<Function> {
    let mut code = preprocessor::expand(text)?;
    let tree = parse(&mut code, syntax)?;
    let mut walker = Walker::new(&code, &tree, syntax, wanted.names);
    let defined = walker.file.iter().filter_map(|&node| walker.c_defined(node)).collect();
    let definition = wanted.among(defined)?;
    walker.aliases = type_aliases(tree.root_node(), &code.text);
    walker.classes = walker.class_names();
    let items = parts(tree.root_node());
    if !items.contains(&definition) {
        return walker.span(definition).outside("a method or a template");
    }
    for item in items {
        match item.kind() {
            "namespace_definition" | "linkage_specification" => return walker.unsupported(item),
            "declaration" => {
                for declarator in fields(item, "declarator") {
                    walker.globals.insert(walker.text(innermost(declarator)), (item, declarator));
                }
            }
            _ => {}
        }
    }
    walker.c_function(definition)
}

fn parse(code: &mut Rewritten, syntax: Syntax) -> Reading<Tree> {
    let language = match syntax {
        Syntax::Cpp => tree_sitter_cpp::LANGUAGE,
        _ => tree_sitter_c::LANGUAGE,
    };
    walker::parse(code, &language.into(), misread)
}

/// The variables that were taken for the name of a type or of a template.
fn misread<'t>(root: Parsed<'t>, text: &str) -> Vec<Parsed<'t>> {
    let nodes = descendants(root);
    let aliases = type_aliases(root, text);
    let part = |node: &Parsed<'t>| {
        let (part, follower) = match node.kind() {
            "cast_expression" => {
                (node.child_by_field_name("type")?, node.child_by_field_name("value")?)
            }
            _ => return cpp::misread_comparison(*node, text),
        };
        let written = &text[part.byte_range()];
        let first_word = written.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let is_type = (is_type_name(first_word) || aliases.contains_key(first_word))
            && !written.contains('(');
        // `(struct point *) p` has one reading only.
        let is_ambiguous = text[follower.byte_range()].starts_with(['+', '-', '*', '&'])
            && !written.trim_end().ends_with(['*', '&']);
        (is_ambiguous && !is_type).then_some(part)
    };
    nodes.iter().filter_map(part).collect()
}

/// The part of a function's declarator that holds its name and its parameters.
fn signature(definition: Parsed<'_>) -> Option<Parsed<'_>> {
    let inner = |node: &Parsed<'_>| node.kind() == "function_declarator";
    descendants(definition.child_by_field_name("declarator")?).into_iter().find(inner)
}

impl<'a> Walker<'a> {
    fn c_defined(&self, node: Parsed<'a>) -> Option<Defined<Parsed<'a>>> {
        let signature = signature(Some(node).filter(|it| it.kind() == "function_definition")?)?;
        let parameters = parts(signature.child_by_field_name("parameters")?);
        Some(Defined {
            name: self.text(innermost(signature)).to_owned(),
            parameters: parameters.iter().filter(|&&one| self.text(one) != "void").count(),
            definition: node,
        })
    }

    fn c_function(mut self, definition: Parsed<'a>) -> Reading<Function> {
        let returns = self.c_declared(definition, Some(self.field(definition, "declarator")?))?;
        let Some((returns, signature)) = returns.ty.zip(signature(definition)) else {
            return self.span(definition).outside("a deduced return type");
        };
        for parameter in parts(self.field(signature, "parameters")?) {
            let declarator = parameter.child_by_field_name("declarator");
            let declared = self.c_declared(parameter, declarator)?;
            let name = declarator.map_or("", |declarator| self.text(innermost(declarator)));
            self.scopes.declare(name, self.span(parameter), declared.ty);
        }
        let body = self.statement(self.field(definition, "body")?)?;
        Ok(self.scopes.finish(Some(returns), body))
    }

    pub(super) fn c_locals(&mut self, declaration: Parsed<'a>) -> Reading<Form> {
        let mut assignments = Vec::new();
        for declarator in fields(declaration, "declarator") {
            let declared = self.c_declared(declaration, Some(declarator))?;
            if declared.is_static && !declared.is_constant {
                return self.span(declaration).outside("a static variable");
            }
            let (name, span) = (self.text(innermost(declarator)), self.span(declarator));
            // The name is in scope in its own first value.
            let variable = self.scopes.declare(name, span, declared.ty);
            if let Some(value) = self.first_value(declarator)? {
                // C++ works such a value out on the first call, and keeps it.
                if declared.is_static && mentions_a_variable(&value) {
                    return self.span(declaration).outside("a static variable");
                }
                assignments.push(Form::Assign(variable, None, Box::new(value)).at(span));
            }
        }
        Ok(Form::Block(assignments, None))
    }

    pub(super) fn c_constant(
        &mut self,
        (declaration, declarator): Declared<'a>,
    ) -> Reading<Option<(Option<Type>, Node)>> {
        let declared = self.c_declared(declaration, Some(declarator))?;
        let value = if declared.is_constant { self.first_value(declarator)? } else { None };
        Ok(value.map(|value| (declared.ty, value)))
    }

    fn first_value(&mut self, declarator: Parsed<'a>) -> Reading<Option<Node>> {
        declarator.child_by_field_name("value").map(|value| self.expression(value)).transpose()
    }

    pub(super) fn c_form(&mut self, node: Parsed<'a>) -> Reading<Form> {
        match node.kind() {
            "number_literal" => self.c_number(node),
            "cast_expression" => {
                let ty = self.c_described(self.field(node, "type")?)?;
                Ok(Form::Cast(ty, self.boxed(self.field(node, "value")?)?))
            }
            "call_expression" => self.c_call(node),
            _ => self.unsupported(node),
        }
    }

    /// The grammar makes a sign part of the literal, which C does not.
    fn c_number(&self, node: Parsed<'a>) -> Reading<Form> {
        let text = self.text(node);
        let digits = text.trim_start_matches(['+', '-']);
        let span = self.code.span(node.end_byte() - digits.len()..node.end_byte());
        let Some(number) = literal::c_number(digits) else { return span.outside("this literal") };
        let sign = if text.starts_with('-') { Prefix::Minus } else { Prefix::Plus };
        Ok(if digits == text { number } else { Form::Unary(sign, Box::new(number.at(span))) })
    }

    fn c_call(&mut self, call: Parsed<'a>) -> Reading<Form> {
        let callee = self.field(call, "function")?;
        let named = match callee.kind() {
            "parenthesized_expression" => self.only_part(callee)?,
            _ => callee,
        };
        if let Some(ty) = self.conversion_named(named)? {
            let value = self.only_part(self.field(call, "arguments")?)?;
            return Ok(Form::Cast(ty, self.boxed(value)?));
        }
        let (name, span) = (self.text(callee), self.span(callee));
        let name = name.strip_prefix("std::").unwrap_or(name);
        let (library, takes, gives) = match (self.syntax, name, Library::named(name)) {
            (_, "fabs", _) => (Library::Fabs, None, None),
            (_, "labs" | "llabs", _) => (Library::Abs, Some(Type::I64), None),
            (_, "lround" | "llround", _) => (Library::Round, Some(Type::F64), Some(Type::I64)),
            (Syntax::Bare, "isqrt", _) => (Library::Isqrt, None, None),
            (Syntax::C, "abs", _) => (Library::Abs, Some(Type::I32), None),
            (Syntax::C, "min" | "max", _) | (_, _, None) => return self.unsupported(call),
            (_, _, Some(library)) => (library, None, None),
        };
        if self.library_calls.insert(("", name)) {
            self.require_library(callee, name)?;
        }
        if self.syntax == Syntax::Cpp && takes.is_none() && !self.reaches_std(callee, name) {
            self.scopes.unsure_calls.push(span);
        }
        let cast = |ty: Option<Type>, node: Node| match (ty, node.span) {
            (Some(ty), span) => Form::Cast(ty, Box::new(node)).at(span),
            (None, _) => node,
        };
        let arguments = self.arguments(call)?.into_iter().map(|argument| cast(takes, argument));
        Ok(cast(gives, library.call(span, arguments.collect())?.at(self.span(call))).form)
    }

    /// Refuses a function that the file may define, overload or hide: one that it does more than call.
    fn require_library(&self, callee: Parsed<'a>, name: &str) -> Reading<()> {
        let is_the_name = |node: &&Parsed<'a>| node.child_count() == 0 && self.text(**node) == name;
        let is_used = |node: &&Parsed<'a>| match node.kind() {
            "call_expression" => node.child_by_field_name("function").is_some_and(|function| {
                self.text(function).strip_prefix("std::").unwrap_or(self.text(function)) == name
            }),
            _ => self.imports_from_std(**node, name),
        };
        if self.file.iter().filter(is_the_name).count() != self.file.iter().filter(is_used).count()
        {
            return self.span(callee).outside("a library function that the file gives another use");
        }
        Ok(())
    }
}

fn mentions_a_variable(node: &Node) -> bool {
    matches!(node.form, Form::Variable(_)) || node.children().into_iter().any(mentions_a_variable)
}
