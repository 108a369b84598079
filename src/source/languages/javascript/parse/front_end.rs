//! Where JavaScript departs from what the front ends share.

use super::file;
use crate::model::Source;
use crate::source::languages::javascript::semantics::JavaScript;
use crate::source::parse::front_end::FrontEnd;
use crate::source::parse::nodes::Parsed;
use crate::source::parse::walker::{Dialect, Walker};
use crate::source::parse::wanted::Wanted;
use crate::source::spelling::{Division, Spelling};
use crate::source::syntax::{Ast, Form, Module, Operator, Reading, Refusal};

impl FrontEnd for JavaScript {
    fn read(&self, source: &Source, wanted: Wanted) -> Reading<Module> {
        if source.origin.ends_with(".mjs") {
            return Err(Refusal::of_all("a module is only run"));
        }
        file::read(source, wanted)
    }

    fn spelling(&self) -> Spelling {
        Spelling { division: Division::GivesFloats, ..Spelling::default() }
    }
}

impl Dialect for JavaScript {
    fn statement<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        Ok(walker.deferring(node, |walker| walker.statement_form(node, None)))
    }

    fn own_statement<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.javascript_statement(node)
    }

    fn own_expression<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        walker.javascript_form(node)
    }

    fn assignment<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Form> {
        match walker.field_text(node, "left") {
            "module.exports" => walker.exports(node),
            _ => walker.assignment(node),
        }
    }

    fn target<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<Ast> {
        match node.kind() {
            "array_pattern" => walker.array_pattern(node, Walker::target),
            _ => walker.expression(node),
        }
    }

    fn each<'a>(&self, walker: &mut Walker<'a>, node: Parsed<'a>) -> Reading<(Ast, Ast)> {
        walker.javascript_each(node)
    }

    fn hoist<'a>(&self, walker: &mut Walker<'a>, statements: &[Parsed<'a>]) -> Vec<Ast> {
        walker.hoist_lexical(statements)
    }

    fn case_test(&self, subject: Ast, value: Ast) -> Form {
        Form::binary(Operator::Identical, subject, value)
    }

    fn has_typed_choices(&self) -> bool {
        false
    }
}
