//! What C, C++ and bare formulas mean, on a 64-bit Unix.

use super::{containers, library, streams};
use crate::ir::Id;
use crate::source::lower::{
    Arrays, AssignmentOrder, Booleans, Builtins, FloatToInteger, Lowering, Properties, Semantics,
    TextEquality, Typing, Wrapping,
};
use crate::source::syntax::{Library, Reading, Span, Type};

const C: Properties = Properties {
    typing: Typing::Coercing,
    usual_integer: Type::I32,
    has_wider_integers: false,
    has_signed_literals: false,
    wrapping: Wrapping::Unsigned,
    remainder_always_fits: false,
    has_float_remainder: false,
    float_to_integer: FloatToInteger::Overflows,
    keeps_float_width: false,
    min_is_a_comparison: true,
    masks_shift_count: false,
    shift_left_drops_bits: false,

    booleans: Booleans::AreNumbers,
    promotes_boolean_bits: false,
    not_flips_bits: false,
    choice_depends_on_constants: false,

    operands_are_unsequenced: true,
    assignment_order: AssignmentOrder::TargetFirst,
    unpacks_lazily: false,
    ignores_extra_values: false,

    arrays: Arrays::Scoped,
    checks_bounds: false,
    negative_index_counts_back: false,
    takes_boolean_index: true,
    grows_on_write: false,

    letter: Some(Type::ASCII),
    texts_end_in_zero: true,
    boolean_words: ["1", "0"],
    adds_numbers_to_texts: false,
    text_equality: TextEquality::Addresses,
    formats_line_ends: false,

    body_is_value: false,
    missing_return_is_undefined: false,
    overloads_on_finer_types: false,
    safe_call_depth: 10_000,
    always_checks_assertions: true,
    is_bare: false,
};

const CPP: Properties = Properties {
    keeps_float_width: true,
    shift_left_drops_bits: true,
    // By `auto`.
    promotes_boolean_bits: true,
    missing_return_is_undefined: true,
    overloads_on_finer_types: true,
    ..C
};

const BARE: Properties = Properties { is_bare: true, ..C };

#[derive(Debug)]
pub(crate) enum CFamily {
    /// A C expression, or C statements, with no function around them.
    Bare,
    C,
    Cpp,
}

impl Semantics for CFamily {
    fn properties(&self) -> &'static Properties {
        match self {
            Self::Bare => &BARE,
            Self::C => &C,
            Self::Cpp => &CPP,
        }
    }

    fn builtins(&self) -> Builtins {
        Builtins {
            function: library::call,
            method: match self {
                Self::Bare | Self::C => |_, _, _, _, span| span.outside("this call"),
                Self::Cpp => containers::call_method,
            },
            stream_method: streams::call_stream,
            intrinsic: library::call_intrinsic,
        }
    }

    fn arithmetic(
        &self,
        cx: &mut Lowering,
        function: Library,
        name: Span,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        match self {
            Self::Bare | Self::C => cx.typed_arithmetic(function, arguments, span),
            Self::Cpp => library::cpp_arithmetic(cx, function, name, arguments, span),
        }
    }

    /// C++ prints its narrowest integers as characters.
    fn prints_digits(&self, _: &Lowering, ty: Type) -> bool {
        ty.bits() > 8
    }

    fn formats(&self, conversion: &str, ty: Type) -> bool {
        match conversion {
            "s" => ty == Type::Text,
            "d" | "i" => matches!(ty, Type::I32 | Type::Bool),
            "u" => ty == Type::U32,
            "ld" | "lld" => ty == Type::I64,
            "lu" | "llu" => ty == Type::U64,
            _ => false,
        }
    }
}
