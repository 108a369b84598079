//! Java's lambdas, its boxed numbers, and the one object of a class that has data.

use super::classes::{has_modifier, parents};
use super::file::BOXES;
use crate::source::parse::nodes::{Parsed, fields, parts};
use crate::source::parse::walker::{Nature, Walker};
use crate::source::syntax::{Ast, Form, Intrinsic, Opaque, Reading};

/// The library's methods that are followed and give a primitive.
const GIVE_PRIMITIVES: &str = "abs bitCount charAt count getAsInt getAsLong intValue length longValue \
                               nextInt nextLong parseInt parseLong size sum";

impl<'a> Walker<'a> {
    pub(super) fn java_lambda(&mut self, lambda: Parsed<'a>) -> Reading<Form> {
        let (given, body) = (self.field(lambda, "parameters")?, self.field(lambda, "body")?);
        let number = self.scopes.new_routine(true);
        let (outer, mut parameters) = (self.scopes.begin_routine(number), Vec::new());
        for parameter in if given.kind() == "identifier" { vec![given] } else { parts(given) } {
            parameters.push(match parameter.kind() {
                "identifier" => {
                    self.scopes.declare(self.text(parameter), self.span(parameter), None)
                }
                _ => self.java_parameter(parameter)?,
            });
        }
        let body = match body.kind() {
            "block" => self.statement(body)?,
            _ => Form::Return(Box::new(self.expression(body)?)).made_up(),
        };
        self.scopes.end_routine(outer, parameters, None, body);
        Ok(Form::Routine(number))
    }

    /// `Integer::parseInt`, or a static method of the file.
    pub(super) fn java_method_reference(&mut self, node: Parsed<'a>) -> Reading<Form> {
        let [class, method] = parts(node)[..] else { return self.unsupported(node) };
        let (name, span) = (self.text(method), self.span(node));
        let is_static = self
            .definitions
            .get(name)
            .is_some_and(|all| all.iter().all(|&it| has_modifier(it, "static")));
        match self.is_own_class(class) {
            true if is_static => self.routine_named(name, span).map(Form::Routine),
            false if let Form::Name(class) = self.expression(class)?.form => {
                Ok(Form::Name(format!("{class}.{name}")))
            }
            _ => self.unsupported(node),
        }
    }

    /// `==` compares two boxed numbers by their addresses, and they are held as plain numbers.
    pub(super) fn require_a_primitive_side(&self, comparison: Parsed<'a>) -> Reading<()> {
        let is_a_box = |it: &Parsed<'a>| match it.kind() {
            "type_identifier" => BOXES.contains(&self.text(*it)),
            "identifier" => ["valueOf", "boxed", "map", "mapToObj"].contains(&self.text(*it)),
            _ => false,
        };
        let sides = ["left", "right"].map(|side| comparison.child_by_field_name(side));
        if ["==", "!="].contains(&self.field_text(comparison, "operator"))
            && !sides.into_iter().flatten().any(|side| self.is_primitive(side))
            && self.file.iter().any(is_a_box)
        {
            return self.span(comparison).outside("`==` between what may be two boxed numbers");
        }
        Ok(())
    }

    fn is_primitive(&self, node: Parsed<'a>) -> bool {
        match node.kind() {
            "parenthesized_expression" => parts(node).into_iter().all(|it| self.is_primitive(it)),
            "identifier" => self.scopes.find(self.text(node)).is_some_and(|it| {
                self.scopes.module.variables[it].declared.is_some()
                    && self.nature(node) != Some(Nature::Boxed)
            }),
            "method_invocation" => {
                let name = self.field_text(node, "name");
                match self.definitions.get(name) {
                    Some(own) => {
                        own.iter().all(|&it| !BOXES.contains(&self.field_text(it, "type")))
                            && name != "get"
                    }
                    None => {
                        GIVE_PRIMITIVES.split(' ').any(|it| it == name)
                            || self.field_text(node, "object") == "Math"
                    }
                }
            }
            "cast_expression" | "binary_expression" | "unary_expression" | "array_access"
            | "field_access" => true,
            kind => kind.ends_with("_literal") || ["true", "false"].contains(&kind),
        }
    }

    /// Whether a class has fields or constructors for its objects.
    pub(super) fn has_data(&self, members: Parsed<'a>) -> bool {
        parts(members)
            .into_iter()
            .any(|it| is_of_an_object(it) || it.kind() == "constructor_declaration")
    }

    /// Its fields are held as global variables, so the lowering lets it be made just once.
    pub(super) fn java_only_object(
        &mut self,
        class: Parsed<'a>,
        creation: Parsed<'a>,
    ) -> Reading<Form> {
        let (members, span) = (parts(self.field(class, "body")?), self.span(creation));
        let arguments = self.arguments(creation)?;
        let constructors =
            Vec::from_iter(members.iter().filter(|it| it.kind() == "constructor_declaration"));
        let takes_them = |it: &&&Parsed| {
            it.child_by_field_name("parameters")
                .is_some_and(|it| parts(it).len() == arguments.len())
        };
        let chosen = Vec::from_iter(constructors.iter().filter(takes_them));
        if chosen.len() != constructors.len().min(1)
            || !parents(class).is_empty()
            || arguments.iter().any(Ast::may_have_effects)
        {
            return span.outside("making an object of this class");
        }
        let mut steps =
            vec![Form::intrinsic(Intrinsic::OnlyObject(class.id()), Vec::new()).at(span)];
        let (outer, mut first_values) = (self.scopes.hide_locals(), Vec::new());
        for &field in members.iter().filter(|&&it| is_of_an_object(it)) {
            for declarator in fields(field, "declarator") {
                let (variable, value) = self.java_field_variable((field, declarator))?;
                steps.extend(
                    self.default_value(variable).map(|it| Form::set(variable, it).made_up()),
                );
                first_values
                    .extend(value.map(|it| Form::set(variable, it).at(self.span(declarator))));
            }
        }
        self.scopes.restore(outer);
        steps.extend(first_values);
        for &&&constructor in &chosen {
            let routine = Form::Routine(self.routine_of(constructor)).made_up();
            steps.push(Form::Apply(Box::new(routine), arguments.clone()).at(span));
        }
        steps.push(Form::Opaque(Opaque::PlainObject).made_up());
        Ok(Form::Block(steps))
    }
}

fn is_of_an_object(member: Parsed<'_>) -> bool {
    member.kind() == "field_declaration" && !has_modifier(member, "static")
}
