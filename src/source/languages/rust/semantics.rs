//! What Rust means, with overflow checks and without.

use std::collections::HashMap;

use super::{inference, library};
use crate::ir::{Binary, Id, Overflow};
use crate::source::lower::{
    Arrays, AssignmentOrder, Booleans, Builtins, Datum, FloatToInteger, Lowering, Properties,
    Semantics, TextEquality, Typing, Wrapping,
};
use crate::source::syntax::{Module, Operator, Reading, Span, Type};

const CHECKED: Properties = Properties {
    typing: Typing::Exact,
    usual_integer: Type::I32,
    has_wider_integers: false,
    has_signed_literals: true,
    wrapping: Wrapping::Never,
    remainder_always_fits: false,
    has_float_remainder: true,
    float_to_integer: FloatToInteger::Saturates,
    keeps_float_width: true,
    min_is_a_comparison: false,
    masks_shift_count: false,
    shift_left_drops_bits: true,

    booleans: Booleans::CastToIntegers,
    promotes_boolean_bits: false,
    not_flips_bits: true,
    choice_depends_on_constants: false,

    operands_are_unsequenced: false,
    assignment_order: AssignmentOrder::ValueFirst,
    unpacks_lazily: false,
    ignores_extra_values: false,

    arrays: Arrays::Copied,
    checks_bounds: true,
    negative_index_counts_back: false,
    takes_boolean_index: false,
    grows_on_write: false,

    letter: Some(Type::U8),
    texts_end_in_zero: false,
    boolean_words: ["true", "false"],
    adds_numbers_to_texts: false,
    text_equality: TextEquality::Contents,
    formats_line_ends: false,

    body_is_value: true,
    missing_return_is_undefined: false,
    overloads_on_finer_types: false,
    safe_call_depth: 10_000,
    always_checks_assertions: true,
    is_bare: false,
};

const RELEASE: Properties = Properties { wrapping: Wrapping::Always, ..CHECKED };

#[derive(Debug)]
pub(crate) enum Rust {
    Checked,
    Release,
}

impl Semantics for Rust {
    fn properties(&self) -> &'static Properties {
        match self {
            Self::Checked => &CHECKED,
            Self::Release => &RELEASE,
        }
    }

    fn operate(
        &self,
        cx: &mut Lowering,
        operator: Operator,
        a: Id,
        b: Id,
        span: Span,
    ) -> Reading<Id> {
        let (ty, other) = (cx.build.ty(a), cx.build.ty(b));
        let wraps = ty.is_int() && other.is_int() && cx.overflow_of(a) == Overflow::Wrap;
        match operator {
            // The least integer divided by -1 panics in every build.
            Operator::Divide | Operator::Remainder if wraps && ty == other => {
                let operation =
                    if operator == Operator::Divide { Binary::Div } else { Binary::Rem };
                Ok(cx.build.binary(operation, Overflow::Fault, a, b, span))
            }
            Operator::ShiftLeft | Operator::ShiftRight if wraps => {
                let mask = cx.build.integer(other, i128::from(ty.bits()) - 1);
                let count = cx.build.binary(Binary::And, Overflow::Wrap, b, mask, span);
                cx.typed_operator(operator, a, count, span)
            }
            _ => cx.typed_operator(operator, a, b, span),
        }
    }

    fn builtins(&self) -> Builtins {
        Builtins {
            function: |_, _, _, span| span.outside("this call"),
            method: library::call_method,
            stream_method: library::call_stream,
            intrinsic: library::call_intrinsic,
        }
    }

    fn infer_types(&self, module: &Module) -> HashMap<Span, Type> {
        inference::types(module)
    }

    fn prints_digits(&self, _: &Lowering, ty: Type) -> bool {
        ty != Type::ASCII
    }

    fn has_next(&self, cx: &mut Lowering, source: &Datum, span: Span) -> Reading<Id> {
        library::has_line(cx, source, span)
    }

    fn next_item(&self, cx: &mut Lowering, _: &Datum, span: Span) -> Reading<Datum> {
        library::next_line(cx, span)
    }
}
