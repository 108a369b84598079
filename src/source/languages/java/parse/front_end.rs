//! Where Java departs from what the front ends share.

use super::file;
use crate::model::Source;
use crate::source::languages::java::semantics::Java;
use crate::source::parse::front_end::FrontEnd;
use crate::source::parse::nodes::Parsed;
use crate::source::parse::walker::{Dialect, Walker};
use crate::source::parse::wanted::Wanted;
use crate::source::syntax::{Ast, Form, Module, Reading};

impl FrontEnd for Java {
    fn read(&self, source: &Source, wanted: Wanted) -> Reading<Module> {
        file::read(source, wanted)
    }
}

impl Dialect for Java {
    fn statement<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        match node.kind() {
            "local_variable_declaration" => Ok(walker.java_locals(node)?.at(walker.span(node))),
            _ => walker.nested(node, |walker| walker.statement_form(node, None)),
        }
    }

    fn own_statement<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.java_statement(node)
    }

    fn expression<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        if node.kind() == "binary_expression" {
            walker.require_a_primitive_side(node)?;
        }
        walker.expression_form(node)
    }

    fn own_expression<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.java_form(node)
    }

    fn each<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<(Ast, Ast)> {
        walker.java_each(node)
    }
}
