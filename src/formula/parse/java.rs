//! Java: a method, and the `static final` constants of its class.

use super::rewritten::Rewritten;
use super::walker::{self, Declared, Parsed, Walker, descendants, fields, parts};
use super::{Defined, Wanted, literal};
use crate::formula::syntax::{Form, Function, Library, Node, Reading, Span, Type};
use crate::game::Syntax;

pub(super) fn read(text: &str, wanted: Wanted) -> Reading<Function> {
    // Java reads `\u000a` as a line end even in a comment.
    if let Some(start) = text.find("\\u").or(text.find('\r')) {
        return Span { start, end: start + 1 }
            .outside("a Unicode escape or a lone carriage return");
    }
    let mut code = Rewritten::default();
    code.copy(text, 0);
    let tree = walker::parse(&mut code, &tree_sitter_java::LANGUAGE.into(), misread)?;
    let mut walker = Walker::new(&code, &tree, Syntax::Java, wanted.names);
    let defined = walker.file.iter().filter_map(|&node| walker.java_defined(node)).collect();
    let method = wanted.among(defined)?;
    let members = method.parent().map(parts).unwrap_or_default();
    for field in members.into_iter().filter(|member| member.kind() == "field_declaration") {
        for declarator in fields(field, "declarator") {
            let name = walker.text(walker.field(declarator, "name")?);
            walker.globals.insert(name, (field, declarator));
        }
    }
    walker.java_function(method)
}

/// Only a primitive type can be cast from a value that starts with a sign.
fn misread<'t>(root: Parsed<'t>, text: &str) -> Vec<Parsed<'t>> {
    let part = |node: Parsed<'t>| {
        let part = node.child_by_field_name("type").filter(|_| node.kind() == "cast_expression")?;
        let signed = text[node.child_by_field_name("value")?.byte_range()].starts_with(['+', '-']);
        (signed && part.kind() == "type_identifier").then_some(part)
    };
    descendants(root).into_iter().filter_map(part).collect()
}

impl<'a> Walker<'a> {
    fn java_defined(&self, node: Parsed<'a>) -> Option<Defined<Parsed<'a>>> {
        let method = Some(node).filter(|node| node.kind() == "method_declaration")?;
        Some(Defined {
            name: self.text(method.child_by_field_name("name")?).to_owned(),
            parameters: parts(method.child_by_field_name("parameters")?).len(),
            definition: method,
        })
    }

    fn java_function(mut self, method: Parsed<'a>) -> Reading<Function> {
        let returns = self.java_declared(method, method)?;
        for parameter in parts(self.field(method, "parameters")?) {
            let ty = self.java_declared(parameter, parameter)?;
            self.scopes.declare(
                self.text(self.field(parameter, "name")?),
                self.span(parameter),
                ty,
            );
        }
        let body = self.statement(self.field(method, "body")?)?;
        Ok(self.scopes.finish(returns, body))
    }

    /// `None` for `var`.
    fn java_declared(
        &mut self,
        holder: Parsed<'a>,
        declarator: Parsed<'a>,
    ) -> Reading<Option<Type>> {
        if declarator.child_by_field_name("dimensions").is_some() {
            return self.span(declarator).outside("an array");
        }
        match self.field(holder, "type")? {
            spelled if self.text(spelled) == "var" => Ok(None),
            spelled => self.java_type(spelled).map(Some),
        }
    }

    fn java_type(&mut self, spelled: Parsed<'a>) -> Reading<Type> {
        let ty = match self.text(spelled) {
            "boolean" => Type::Bool,
            "byte" => Type::signed(8),
            "short" => Type::signed(16),
            "int" => Type::I32,
            "long" => Type::I64,
            "float" => Type::F32,
            "double" => Type::F64,
            "String" => Type::Text,
            _ => return self.span(spelled).outside("this type"),
        };
        Ok(self.scopes.spelled(self.span(spelled), ty))
    }

    pub(super) fn java_locals(&mut self, declaration: Parsed<'a>) -> Reading<Form> {
        let mut assignments = Vec::new();
        for declarator in fields(declaration, "declarator") {
            let ty = self.java_declared(declaration, declarator)?;
            let (name, span) = (self.text(self.field(declarator, "name")?), self.span(declarator));
            let variable = self.scopes.declare(name, span, ty);
            if let Some(value) = declarator.child_by_field_name("value") {
                assignments.push(Form::Assign(variable, None, self.boxed(value)?).at(span));
            }
        }
        Ok(Form::Block(assignments, None))
    }

    pub(super) fn java_constant(
        &mut self,
        (field, declarator): Declared<'a>,
    ) -> Reading<Option<(Option<Type>, Node)>> {
        let modifiers = parts(field).into_iter().filter(|part| part.kind() == "modifiers");
        let keywords: Vec<&str> = modifiers.flat_map(descendants).map(|word| word.kind()).collect();
        let is_constant = keywords.contains(&"static") && keywords.contains(&"final");
        let Some(value) = declarator.child_by_field_name("value").filter(|_| is_constant) else {
            return Ok(None);
        };
        Ok(Some((self.java_declared(field, declarator)?, self.expression(value)?)))
    }

    pub(super) fn java_form(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let span = self.span(node);
        match node.kind() {
            kind if kind.ends_with("integer_literal") || kind.ends_with("point_literal") => {
                literal::java_number(self.text(node), span)
                    .map_or_else(|| span.outside("this literal"), Ok)
            }
            "cast_expression" => {
                let ty = self.java_type(self.field(node, "type")?)?;
                Ok(Form::Cast(ty, self.boxed(self.field(node, "value")?)?))
            }
            "method_invocation" => {
                let name = self.field(node, "name")?;
                let owner = node.child_by_field_name("object").map_or("", |it| self.text(it));
                let is_new = self.library_calls.insert((owner, self.text(name)));
                match Library::named(self.text(name)) {
                    Some(library) if !is_new || self.calls_math(owner, self.text(name)) => {
                        library.call(self.span(name), self.arguments(node)?)
                    }
                    _ => self.unsupported(node),
                }
            }
            _ => self.unsupported(node),
        }
    }

    /// Whether a call is sure to reach `java.lang.Math`.
    fn calls_math(&self, owner: &str, method: &str) -> bool {
        let imports = self.file.iter().filter(|node| node.kind() == "import_declaration");
        let imports: Vec<String> = imports.map(|&node| self.text(node).replace(' ', "")).collect();
        let declares = |name: &str| {
            let declarations = self
                .file
                .iter()
                .filter(|node| !matches!(node.kind(), "method_invocation" | "scoped_identifier"));
            let mut names = declarations.filter_map(|node| node.child_by_field_name("name"));
            names.any(|declared| self.text(declared) == name)
        };
        match owner {
            "Math" => {
                let is_foreign = |import: &String| {
                    import.ends_with(".Math;") && import != "importjava.lang.Math;"
                };
                !declares("Math") && !imports.iter().any(is_foreign)
            }
            "" => {
                let mut statics = imports.iter().filter_map(|it| it.strip_prefix("importstatic"));
                let inherits = self.file.iter().any(|node| node.kind() == "superclass");
                !declares(method)
                    && !inherits
                    && statics.all(|it| it.starts_with("java.lang.Math."))
            }
            _ => false,
        }
    }
}
