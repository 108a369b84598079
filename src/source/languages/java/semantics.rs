//! What Java means.

use super::{library, streams};
use crate::ir::Id;
use crate::source::lower::{
    Arrays, AssignmentOrder, Booleans, Builtins, Datum, FloatToInteger, Lowering, Properties,
    Semantics, TextEquality, Typing, Wrapping,
};
use crate::source::syntax::{Library, Opaque, Operator, Reading, Span, Type};

pub(super) const CHAR: Type = Type::unsigned(16);

const JAVA: Properties = Properties {
    typing: Typing::Coercing,
    usual_integer: Type::I32,
    has_wider_integers: false,
    has_signed_literals: true,
    wrapping: Wrapping::Always,
    remainder_always_fits: true,
    has_float_remainder: true,
    float_to_integer: FloatToInteger::SaturatesAsInt,
    keeps_float_width: false,
    min_is_a_comparison: false,
    masks_shift_count: true,
    shift_left_drops_bits: true,

    booleans: Booleans::NeverCast,
    promotes_boolean_bits: false,
    not_flips_bits: false,
    choice_depends_on_constants: true,

    operands_are_unsequenced: false,
    assignment_order: AssignmentOrder::TargetFirst,
    unpacks_lazily: false,
    ignores_extra_values: false,

    arrays: Arrays::Shared,
    checks_bounds: true,
    negative_index_counts_back: false,
    takes_boolean_index: false,
    grows_on_write: false,

    letter: Some(CHAR),
    texts_end_in_zero: false,
    boolean_words: ["true", "false"],
    adds_numbers_to_texts: true,
    text_equality: TextEquality::Addresses,
    formats_line_ends: true,

    body_is_value: false,
    missing_return_is_undefined: false,
    overloads_on_finer_types: false,
    safe_call_depth: 3000,
    always_checks_assertions: false,
    is_bare: false,
};

#[derive(Debug)]
pub(crate) struct Java;

impl Semantics for Java {
    fn properties(&self) -> &'static Properties {
        &JAVA
    }

    fn builtins(&self) -> Builtins {
        Builtins {
            function: library::call,
            method: library::call_method,
            stream_method: streams::call_stream,
            intrinsic: library::call_intrinsic,
        }
    }

    fn arithmetic(
        &self,
        cx: &mut Lowering,
        function: Library,
        _: Span,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        match function {
            Library::Round => library::round(cx, arguments[0], span),
            _ => cx.typed_arithmetic(function, arguments, span),
        }
    }

    fn overload(
        &self,
        cx: &mut Lowering,
        operator: Operator,
        sides: [&Datum; 2],
        span: Span,
    ) -> Reading<Option<Datum>> {
        let null = Datum::Opaque(Opaque::NoObject);
        if !operator.tests_equality() || !sides.contains(&&null) {
            return Ok(None);
        }
        if sides.contains(&&Datum::Unknown) {
            cx.scalar(&Datum::Unknown, span)?;
        }
        Ok(Some(Datum::Scalar(
            cx.build.boolean((sides[0] == sides[1]) == operator.is_true_of_equals()),
        )))
    }

    fn prints_digits(&self, _: &Lowering, ty: Type) -> bool {
        ty != CHAR
    }

    fn name(&self, cx: &mut Lowering, path: &str, _: Span) -> Reading<Datum> {
        Ok(library::constant(cx, path).unwrap_or_else(|| Datum::Library(path.into())))
    }

    fn member(&self, cx: &mut Lowering, owner: &Datum, name: &str, span: Span) -> Reading<Datum> {
        match name {
            "nval" => streams::last_number(cx, owner, span),
            "length" => cx.length(owner, Type::I32, span),
            _ => span.outside("this member"),
        }
    }
}
