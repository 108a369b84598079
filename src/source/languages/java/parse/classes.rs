//! What Java's classes set up and inherit, as far as a method can see it.

use std::collections::HashSet;

use super::file::{BOXES, zero};
use crate::source::parse::nodes::{Parsed, descendants, fields, is_in_scope_of, parts};
use crate::source::parse::walker::{Declared, Nature, Walker};
use crate::source::syntax::{Ast, Form, Opaque, Reading};

pub(super) fn has_modifier(declaration: Parsed<'_>, keyword: &str) -> bool {
    let modifiers = parts(declaration).into_iter().filter(|part| part.kind() == "modifiers");
    modifiers.flat_map(descendants).any(|word| word.kind() == keyword)
}

/// The classes and interfaces that a declaration extends or implements.
pub(super) fn parents(declaration: Parsed<'_>) -> Vec<Parsed<'_>> {
    let is_a_clause =
        |it: &Parsed| matches!(it.kind(), "superclass" | "super_interfaces" | "extends_interfaces");
    let named = parts(declaration).into_iter().filter(is_a_clause).flat_map(parts);
    named.flat_map(|it| if it.kind() == "type_list" { parts(it) } else { vec![it] }).collect()
}

/// Whether a field's first value, if it has one, names nothing.
fn is_inert(declarator: Parsed<'_>) -> bool {
    !descendants(declarator).iter().skip(2).any(|it| it.kind().ends_with("identifier"))
}

impl<'a> Walker<'a> {
    /// Reads what runs before the first method does.
    pub(super) fn set_up_classes(&mut self, first: Parsed<'a>) -> Reading<()> {
        if self.wanted.function_only()
            && let Some(constants) = self.constants_alone(first)
        {
            self.is_self_contained = true;
            return constants.into_iter().try_for_each(|constant| self.java_field(constant));
        }
        for members in self.file.clone().into_iter().filter(|it| it.kind() == "class_body") {
            self.java_statics(members, Some(members) == first.parent())?;
        }
        Ok(())
    }

    /// Whether the file shows all that the classes around a method inherit.
    fn shows_all_inherited(&self, method: Parsed<'a>) -> bool {
        let is_shown = |parent: Parsed<'a>| {
            let name = self.text(parent);
            let is_it = |it: &&Parsed<'a>| {
                matches!(it.kind(), "class_declaration" | "interface_declaration")
                    && self.field_text(**it, "name") == name
            };
            match self.file.iter().filter(is_it).collect::<Vec<_>>()[..] {
                [] => name == "Runnable" && !self.taken.contains(name),
                [&own] => is_in_scope_of(parent, own) && parents(own).is_empty(),
                _ => false,
            }
        };
        // An enum, a record and a class without a name have members that the file does not show.
        let has_others = |it: Parsed| {
            matches!(
                it.kind(),
                "enum_declaration" | "record_declaration" | "object_creation_expression"
            )
        };
        let around = || std::iter::successors(method.parent(), Parsed::parent);
        !around().any(has_others) && around().flat_map(parents).all(is_shown)
    }

    /// The constants that a method and those it calls may name, if all of these are in one class,
    /// name no other field, and make no object.
    fn constants_alone(&self, method: Parsed<'a>) -> Option<Vec<Declared<'a>>> {
        let (mut pending, mut seen, mut constants) = (vec![method], HashSet::new(), Vec::new());
        let is_in_its_class = |member: Parsed| member.parent() == method.parent();
        while let Some(reached) = pending.pop() {
            let nodes = descendants(reached);
            if !is_in_its_class(reached)
                || nodes.iter().any(|it| it.kind() == "object_creation_expression")
            {
                return None;
            }
            let names = nodes.into_iter().filter(|it| it.kind() == "identifier");
            for name in names.map(|it| self.text(it)).filter(|&name| seen.insert(name)) {
                pending.extend(self.definitions.get(name).into_iter().flatten());
                constants.extend(self.globals.get(name));
            }
        }
        let is_constant = |&(field, declarator): &Declared<'a>| {
            is_in_its_class(field)
                && ["static", "final"].iter().all(|keyword| has_modifier(field, keyword))
                && declarator.child_by_field_name("value").is_some()
                && is_inert(declarator)
                && !self.text(field).contains('[')
        };
        if !constants.iter().all(is_constant) || !self.shows_all_inherited(method) {
            return None;
        }
        Some(constants)
    }

    /// The static fields and blocks of a class, in order. Only the class that the run starts in
    /// is sure to be set up first, so the fields of others may depend on nothing.
    fn java_statics(&mut self, members: Parsed<'a>, is_first: bool) -> Reading<()> {
        for member in parts(members) {
            let is_field = member.kind() == "field_declaration" && has_modifier(member, "static");
            if member.kind() == "static_initializer" && is_first {
                let block = self.statement(self.only_part(member)?)?;
                self.scopes.module.setup.push(block);
            }
            for declarator in fields(member, "declarator") {
                if is_field && (is_first || is_inert(declarator)) {
                    self.java_field((member, declarator))?;
                }
            }
        }
        Ok(())
    }

    fn java_field(&mut self, declared: Declared<'a>) -> Reading<()> {
        let (variable, value) = self.java_field_variable(declared)?;
        self.scopes.set_up(variable, value.or(self.default_value(variable)), self.span(declared.1));
        Ok(())
    }

    /// Declares a field, and reads its first value.
    pub(super) fn java_field_variable(
        &mut self,
        (field, declarator): Declared<'a>,
    ) -> Reading<(usize, Option<Ast>)> {
        let (name, span) = (self.field_text(declarator, "name"), self.span(declarator));
        let (ty, element) = self.java_declared(field, declarator)?;
        if BOXES.contains(&self.field_text(field, "type")) {
            return span.outside("a field that holds a boxed number");
        }
        let variable =
            self.scopes.global(name).unwrap_or_else(|| self.scopes.declare_global(name, span, ty));
        self.note_nature(variable, field);
        if self.wanted.function_only() && ty.is_some() && !has_modifier(field, "final") {
            self.natures.insert(variable, Nature::Changeable);
        }
        Ok((variable, self.java_first_value(declarator, element)?))
    }

    /// What a field holds until it is given a value.
    pub(super) fn default_value(&self, field: usize) -> Option<Ast> {
        let null = || Some(Form::Opaque(Opaque::NoObject).made_up());
        self.scopes.module.variables[field].declared.map_or_else(null, zero)
    }

    /// A class that runs code of its own when it is set up or made, or inherits some, is refused.
    pub(super) fn require_plain_class(&self, members: Parsed<'a>) -> Reading<()> {
        if self.is_self_contained {
            return Ok(());
        }
        let is_first = self.called[0].1.parent() == Some(members);
        let is_read = |it: &Parsed<'a>| self.scopes.global(self.field_text(*it, "name")).is_some();
        let is_plain = |member: &Parsed<'a>| match member.kind() {
            "method_declaration" | "class_declaration" => true,
            "static_initializer" => is_first,
            // A whole program makes its objects itself, and these are read then.
            "constructor_declaration" => !self.wanted.function_only(),
            "field_declaration" if !has_modifier(*member, "static") => !self.wanted.function_only(),
            "field_declaration" => is_first || fields(*member, "declarator").iter().all(is_read),
            _ => false,
        };
        let inherits =
            |class: Parsed| class.kind() != "class_declaration" || !parents(class).is_empty();
        let odd = parts(members)
            .into_iter()
            .find(|it| !is_plain(it))
            .or(members.parent().filter(|&it| inherits(it)));
        odd.map_or(Ok(()), |odd| {
            self.span(odd).outside("a class with a parent, a constructor or data of its own")
        })
    }
}
