//! Where C departs from what the front ends share.

use super::{bare, file};
use crate::model::Source;
use crate::source::languages::c::semantics::CFamily;
use crate::source::parse::front_end::FrontEnd;
use crate::source::parse::nodes::Parsed;
use crate::source::parse::walker::{Dialect, Nature, Walker};
use crate::source::parse::wanted::Wanted;
use crate::source::syntax::{Ast, Form, Intrinsic, Module, Operator, Reading};

impl FrontEnd for CFamily {
    fn read(&self, source: &Source, wanted: Wanted) -> Reading<Module> {
        match self {
            Self::Bare => bare::read(source, Wanted { function: None, ..wanted }),
            Self::C | Self::Cpp => file::read(source, self, wanted),
        }
    }
}

impl Dialect for CFamily {
    fn statement<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        match node.kind() {
            "declaration" => Ok(walker.c_locals(node)?.at(walker.span(node))),
            _ => walker.nested(node, |walker| walker.statement_form(node, None)),
        }
    }

    fn expression<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        match (self, node.kind()) {
            // In a formula it is a slip for `==`.
            (Self::Bare, "assignment_expression" | "update_expression") => {
                walker.span(node).outside("an inner assignment")
            }
            (Self::C | Self::Cpp, "binary_expression") if walker.without_offset(node) != node => {
                walker.expression(walker.field(node, "left")?).map(|buffer| buffer.form)
            }
            (Self::Cpp, "binary_expression") if let Some(form) = walker.cpp_operator(node)? => {
                Ok(form)
            }
            _ => walker.expression_form(node),
        }
    }

    fn own_expression<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.c_form(node)
    }

    fn effect<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        // As a statement, `T(x)` declares a new `x`.
        if node.kind() == "call_expression"
            && walker.conversion_named(walker.field(node, "function")?)?.is_some()
        {
            return walker.span(node).outside("a declaration with its name in brackets");
        }
        walker.expression(node)
    }

    fn target<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        let is_global =
            node.kind() == "identifier" && walker.scopes.local(walker.text(node)).is_none();
        if walker
            .scopes
            .local(walker.text(node))
            .is_some_and(|it| matches!(walker.references.get(&it), Some(None)))
        {
            return walker.span(node).outside("an assignment through a reference");
        }
        if is_global && walker.wanted.function_only() {
            return walker.span(node).outside("an assignment to anything but a local variable");
        }
        if let Some(method) = node
            .child_by_field_name("function")
            .filter(|&it| walker.field_text(it, "field") == "at")
        {
            let (list, index) = (
                walker.field(method, "argument")?,
                walker.only_part(walker.field(node, "arguments")?)?,
            );
            if walker.c_nature(list)? == Some(Nature::Vector) {
                return Ok(walker.c_item(list, index)?.at(walker.span(node)));
            }
        }
        walker.expression(node)
    }

    fn each<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<(Ast, Ast)> {
        walker.cpp_each(node)
    }

    /// The value is converted to the subject's type, where `==` would convert both.
    fn case_test(&self, subject: Ast, value: Ast) -> Form {
        let value = Form::intrinsic(Intrinsic::CaseValue, vec![subject.clone(), value]).made_up();
        Form::binary(Operator::Equal, subject, value)
    }

    fn has_loop_labels(&self) -> bool {
        false
    }
}
