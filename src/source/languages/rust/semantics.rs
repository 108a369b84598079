//! What Rust means, with overflow checks on.

use std::collections::HashMap;

use super::{inference, library};
use crate::source::lower::{
    Arrays, AssignmentOrder, Booleans, Builtins, Datum, FloatToInteger, Lowering, Properties,
    Semantics, TextEquality, Typing, Wrapping,
};
use crate::source::syntax::{Module, Reading, Span, Type};

const RUST: Properties = Properties {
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

#[derive(Debug)]
pub(crate) struct Rust;

impl Semantics for Rust {
    fn properties(&self) -> &'static Properties {
        &RUST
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

    fn next_item(&self, cx: &mut Lowering, source: &Datum, span: Span) -> Reading<Option<Datum>> {
        library::next_line(cx, source, span)
    }
}
