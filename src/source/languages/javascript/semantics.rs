//! What JavaScript means.

use super::numbers::{self, BIG_INT};
use super::{library, node};
use crate::ir::{Compare, Id};
use crate::source::lower::{
    Arrays, AssignmentOrder, Booleans, Builtins, Datum, FloatToInteger, Lowering, Properties,
    Semantics, TextEquality, Typing, Wrapping,
};
use crate::source::syntax::{Library, Operator, Prefix, Reading, Span, Type};

const JAVASCRIPT: Properties = Properties {
    typing: Typing::Dynamic,
    usual_integer: Type::SAFE_INTEGER,
    has_wider_integers: true,
    has_signed_literals: false,
    wrapping: Wrapping::Never,
    remainder_always_fits: false,
    has_float_remainder: true,
    float_to_integer: FloatToInteger::Overflows,
    keeps_float_width: false,
    min_is_a_comparison: false,
    masks_shift_count: true,
    shift_left_drops_bits: false,

    booleans: Booleans::CastToIntegers,
    promotes_boolean_bits: false,
    not_flips_bits: false,
    choice_depends_on_constants: false,

    operands_are_unsequenced: false,
    assignment_order: AssignmentOrder::TargetFirst,
    unpacks_lazily: true,
    ignores_extra_values: true,

    arrays: Arrays::Shared,
    checks_bounds: false,
    negative_index_counts_back: false,
    takes_boolean_index: false,
    grows_on_write: true,

    letter: None,
    texts_end_in_zero: false,
    boolean_words: ["true", "false"],
    adds_numbers_to_texts: true,
    text_equality: TextEquality::Contents,
    formats_line_ends: false,

    body_is_value: false,
    missing_return_is_undefined: false,
    overloads_on_finer_types: false,
    safe_call_depth: 3000,
    always_checks_assertions: true,
    is_bare: false,
};

#[derive(Debug)]
pub(crate) struct JavaScript;

impl Semantics for JavaScript {
    fn properties(&self) -> &'static Properties {
        &JAVASCRIPT
    }

    fn builtins(&self) -> Builtins {
        Builtins {
            function: library::call,
            method: library::call_method,
            stream_method: node::call_stream,
            intrinsic: library::call_intrinsic,
        }
    }

    fn truth(&self, cx: &mut Lowering, value: &Datum, span: Span) -> Reading<Id> {
        let truth = cx.dynamic_truth(value, span)?;
        match *value {
            // NaN is false.
            Datum::Scalar(float) if cx.is_float(float) => {
                let is_a_number = cx.build.compare(Compare::Eq, float, float);
                Ok(cx.build.and(truth, is_a_number))
            }
            _ => Ok(truth),
        }
    }

    fn number(&self, cx: &mut Lowering, value: &Datum, span: Span) -> Reading<Id> {
        if cx.is_text(value) { numbers::of_text(cx, value, span) } else { cx.scalar(value, span) }
    }

    fn prefix(&self, cx: &mut Lowering, prefix: Prefix, operand: Id, span: Span) -> Reading<Id> {
        numbers::prefix(cx, prefix, operand, span)
    }

    fn operate(
        &self,
        cx: &mut Lowering,
        operator: Operator,
        a: Id,
        b: Id,
        span: Span,
    ) -> Reading<Id> {
        numbers::operate(cx, operator, a, b, span)
    }

    fn arithmetic(
        &self,
        cx: &mut Lowering,
        function: Library,
        _: Span,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        if arguments.iter().any(|&it| cx.build.ty(it) == BIG_INT) {
            return span.outside("this call");
        }
        cx.dynamic_arithmetic(function, arguments, span)
    }

    /// Node prints `1n`, and `-0` for a zero whose sign is not followed here.
    fn prints_digits(&self, cx: &Lowering, ty: Type) -> bool {
        ty != BIG_INT && cx.names.verdicts.printed("0").is_none()
    }

    fn name(&self, cx: &mut Lowering, path: &str, span: Span) -> Reading<Datum> {
        library::name(cx, path, span)
    }

    fn member(&self, cx: &mut Lowering, owner: &Datum, name: &str, span: Span) -> Reading<Datum> {
        match name {
            "length" => cx.length(owner, Type::SAFE_INTEGER, span),
            _ => span.outside("this member"),
        }
    }

    fn environment(&self) -> Option<&'static str> {
        Some("process.env")
    }

    fn run_event_loop(&self, cx: &mut Lowering) -> Reading<()> {
        node::run_event_loop(cx)
    }
}
