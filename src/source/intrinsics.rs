//! What a front end puts in the syntax tree that no program can name.

/// An operation that stands for a construct of a language. It is applied like a function.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intrinsic {
    /// Its arguments as they are printed, with nothing between.
    JoinTexts,
    Assert,
    /// Ends the program with an error.
    Throw,

    // C and C++.
    /// Takes what `main` returned.
    EndMain,
    /// `memset`: takes an array and the value of every item.
    FillArray,
    /// Takes a switch's subject and a case's value, and gives the value in the subject's type.
    CaseValue,
    /// Whether a word is left to read.
    HasWord(Stream),
    /// Makes an `ofstream` of a path.
    OpenOutput,
    /// `<<` on a stream.
    Insert,
    /// `==` on a `std::string`.
    TextEquals,

    // Java.
    /// Takes a class of the library, and its constructor's arguments.
    New,
    /// Takes two values, and gives the second.
    Last,
    /// Takes a `Scanner`.
    SkipLineEnd,

    // Python.
    /// `value in list`.
    IsAmong,
    /// `list[start:]`.
    SliceFrom,
    /// `print`, with `sep` and `end` as its first arguments.
    PrintWithEnds,
    /// An argument of `range`, which must be an integer.
    WholeNumber,

    // Rust.
    /// `print!`, of the pieces of its format.
    Print,
    /// An `Ok` whose value may not be used.
    UnknownOk,
    Stdin,
    /// `parse::<T>`: takes a text and any value of `T`.
    ParseAs,
}

/// A value of which only the kind matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opaque {
    Null,
    /// An object of one of the file's classes that have no data.
    PlainObject,
    /// What is imported from a module that is not followed.
    OtherModule,
    /// The pattern `\s+`.
    AnyBlanks,
    /// The pattern `\s+$` or `\s*$`.
    TrailingBlanks,
    /// Options that have Node's `readline` read the standard input.
    StdinOptions,
    /// The file that the judge names in `OUTPUT_PATH`.
    OutputPath,
}

/// A reader or a writer with a buffer of its own. Each language has constants for those it follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stream(pub &'static str);
