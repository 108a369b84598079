//! The points on which languages differ, where a plain value can say how.
//!
//! No field has a default, so a new language has to answer every question.

use crate::source::syntax::Type;

pub(crate) struct Properties {
    // Numbers.
    pub typing: Typing,
    /// The type of a plain literal, unless another is inferred.
    pub usual_integer: Type,
    /// Whether integers go on past the widths that are followed, so that an overflow is no fault.
    pub has_wider_integers: bool,
    /// Whether `-1` is one literal. The least value of a type can only be written so.
    pub has_signed_literals: bool,
    pub wrapping: Wrapping,
    /// Whether the least integer modulo -1 is 0, though the quotient overflows.
    pub remainder_always_fits: bool,
    pub has_float_remainder: bool,
    pub float_to_integer: FloatToInteger,
    /// Whether `sqrt` and its like give a `float` for a `float`, and not a `double`.
    pub keeps_float_width: bool,
    /// Whether `min` and `max` of floats just compare them, with no rule for NaN or `-0.0`.
    pub min_is_a_comparison: bool,
    /// Whether a shift of up to 64 bits uses only the low bits of its count.
    pub masks_shift_count: bool,
    /// Whether `<<` may lose bits of a signed integer, where its count is not masked.
    pub shift_left_drops_bits: bool,

    // Truth.
    pub booleans: Booleans,
    /// Whether a program can tell that `&` of two booleans is an `int`.
    pub promotes_boolean_bits: bool,
    /// Whether `!` of an integer is its complement.
    pub not_flips_bits: bool,
    /// Whether the type of `?:` with a narrow side depends on the other's being a constant.
    pub choice_depends_on_constants: bool,

    // The order of evaluation.
    pub operands_are_unsequenced: bool,
    pub assignment_order: AssignmentOrder,
    /// Whether unpacking reads each item only when its target's turn comes.
    pub unpacks_lazily: bool,
    /// Whether a call or an unpacking may be given more values than it has names for.
    pub ignores_extra_values: bool,

    // Lists.
    pub arrays: Arrays,
    /// Whether an index past the end is sure to end the program.
    pub checks_bounds: bool,
    pub negative_index_counts_back: bool,
    pub takes_boolean_index: bool,
    /// Whether a write past the end makes a list longer.
    pub grows_on_write: bool,

    // Texts.
    /// What a string's letters are. Without a type, each is a string.
    pub letter: Option<Type>,
    /// Whether a 0 follows a string's last letter.
    pub texts_end_in_zero: bool,
    /// How `true` and `false` are printed.
    pub boolean_words: [&'static str; 2],
    /// Whether `+` joins a text to a number.
    pub adds_numbers_to_texts: bool,
    pub text_equality: TextEquality,
    /// Whether `%n` in a format is a line end.
    pub formats_line_ends: bool,

    // Functions.
    /// Whether a function returns the value of its body's last expression.
    pub body_is_value: bool,
    /// Whether to leave a function without its value is undefined even where none is used.
    pub missing_return_is_undefined: bool,
    /// Whether overloads tell `long` from `long long`, and a string from a literal. [`Type`] does not.
    pub overloads_on_finer_types: bool,
    /// How many calls are sure to fit on the stack.
    pub safe_call_depth: i128,
    /// Whether assertions are checked however the program is started.
    pub always_checks_assertions: bool,
    /// Whether the text is a formula by itself: it declares no type to return, and no judge prints
    /// its value.
    pub is_bare: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typing {
    /// Variables have types, and numbers are promoted and converted to suit them.
    Coercing,
    /// Variables have types, and only a cast converts.
    Exact,
    /// Values have types, and variables have none.
    Dynamic,
}

/// Which integers are defined to wrap. The others overflow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wrapping {
    Never,
    Unsigned,
    Always,
}

/// What a cast does with a float that does not fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FloatToInteger {
    Overflows,
    Saturates,
    /// To a type narrower than `int`, it saturates as an `int` and then wraps.
    SaturatesAsInt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Booleans {
    /// They convert to and from every type of number.
    AreNumbers,
    CastToIntegers,
    NeverCast,
}

/// Which side of an assignment is worked out first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AssignmentOrder {
    /// Unless it is a tuple of targets.
    TargetFirst,
    ValueFirst,
    /// The target comes first in `+=` and its like.
    ValueFirstUnlessCompound,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrays {
    /// An array ends with the function that made it, and a loop over it keeps its first ends.
    Scoped,
    /// An array is a value, which an assignment copies.
    Copied,
    /// Any number of variables may refer to one array.
    Shared,
}

/// What the operators of equality compare, of two texts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextEquality {
    Addresses,
    Contents,
    /// `==` compares contents, and `is` addresses.
    ContentsUnlessIdentity,
}
