//! What Python means.

use super::{library, numbers, streams};
use crate::ir::Id;
use crate::source::lower::{
    Arrays, AssignmentOrder, Booleans, Builtins, Datum, FloatToInteger, ListKind, Lowering,
    Properties, Semantics, TextEquality, Typing, Wrapping,
};
use crate::source::syntax::{Library, Operator, Reading, Span, Type};

const PYTHON: Properties = Properties {
    typing: Typing::Dynamic,
    usual_integer: Type::I128,
    has_wider_integers: true,
    has_signed_literals: false,
    wrapping: Wrapping::Never,
    remainder_always_fits: false,
    has_float_remainder: true,
    float_to_integer: FloatToInteger::Overflows,
    keeps_float_width: false,
    min_is_a_comparison: false,
    masks_shift_count: false,
    shift_left_drops_bits: false,

    booleans: Booleans::CastToIntegers,
    promotes_boolean_bits: false,
    not_flips_bits: false,
    choice_depends_on_constants: false,

    operands_are_unsequenced: false,
    assignment_order: AssignmentOrder::ValueFirstUnlessCompound,
    unpacks_lazily: false,
    ignores_extra_values: false,

    arrays: Arrays::Shared,
    checks_bounds: true,
    negative_index_counts_back: true,
    takes_boolean_index: true,
    grows_on_write: false,

    letter: None,
    texts_end_in_zero: false,
    boolean_words: ["True", "False"],
    adds_numbers_to_texts: false,
    text_equality: TextEquality::ContentsUnlessIdentity,
    formats_line_ends: false,

    body_is_value: false,
    missing_return_is_undefined: false,
    overloads_on_finer_types: false,
    safe_call_depth: 900,
    always_checks_assertions: true,
    is_bare: false,
};

#[derive(Debug)]
pub(crate) struct Python;

impl Semantics for Python {
    fn properties(&self) -> &'static Properties {
        &PYTHON
    }

    fn builtins(&self) -> Builtins {
        Builtins {
            function: library::call,
            method: library::call_method,
            stream_method: streams::call_stream,
            intrinsic: library::call_intrinsic,
        }
    }

    fn truth(&self, cx: &mut Lowering, value: &Datum, span: Span) -> Reading<Id> {
        if matches!(value, Datum::List(_) | Datum::Tuple(_)) {
            let length = cx.length(value, Type::I128, span)?;
            return cx.dynamic_truth(&length, span);
        }
        cx.dynamic_truth(value, span)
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

    fn overload(
        &self,
        cx: &mut Lowering,
        operator: Operator,
        [a, b]: [&Datum; 2],
        span: Span,
    ) -> Reading<Option<Datum>> {
        let value = match (operator, a, b) {
            (Operator::Remainder, ..) if cx.is_text(a) || cx.is_text(b) => match b {
                Datum::Tuple(values) => cx.percent_format(a, values, span)?,
                _ => cx.percent_format(a, std::slice::from_ref(b), span)?,
            },
            (Operator::Multiply, list @ Datum::List(_), times)
            | (Operator::Multiply, times, list @ Datum::List(_)) => {
                match &cx.listed(list, span)?[..] {
                    [only] => cx.filled(None, Vec::new(), times, Some(only.clone()), span)?,
                    _ => return span.outside("repeating several items"),
                }
            }
            (Operator::Add, Datum::List(_), Datum::List(_)) => {
                let items = [cx.listed(a, span)?, cx.listed(b, span)?].concat();
                cx.list_of(ListKind::Array, items)
            }
            (_, Datum::Nothing, other) | (_, other, Datum::Nothing)
                if operator.tests_equality() =>
            {
                // It may be `None` on some paths only.
                if *other == Datum::Unknown {
                    cx.scalar(other, span)?;
                }
                Datum::Scalar(cx.build.boolean((a == b) == operator.is_true_of_equals()))
            }
            _ => return Ok(None),
        };
        Ok(Some(value))
    }

    fn arithmetic(
        &self,
        cx: &mut Lowering,
        function: Library,
        _: Span,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        numbers::arithmetic(cx, function, arguments, span)
    }

    fn name(&self, cx: &mut Lowering, path: &str, span: Span) -> Reading<Datum> {
        library::name(cx, path, span)
    }

    fn environment(&self) -> Option<&'static str> {
        Some("os.environ")
    }

    fn has_next(&self, cx: &mut Lowering, source: &Datum, span: Span) -> Reading<Id> {
        streams::has_line(cx, source, span)
    }

    fn next_item(&self, cx: &mut Lowering, _: &Datum, span: Span) -> Reading<Datum> {
        streams::next_line(cx, span)
    }
}
