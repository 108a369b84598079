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
    /// Of a list or a string, as an `i128`.
    Length,
    CopyOfList,
    /// Takes an item, and any value of the type that a reference to it is declared with.
    ItemOfType,
    /// Takes a text, and the size of the array of `char` that it was read into.
    FitsBuffer,
    /// Whether `getline` finds a line, and that line.
    HasLine,
    ReadLine,
    /// What HackerRank's helpers do to a line.
    TrimStart,
    TrimEnd,
    SplitAtSpaces,

    // Java.
    /// Takes a class of the library, and its constructor's arguments.
    New,
    /// Takes two values, and gives the second.
    Last,
    /// Takes a `Scanner`.
    SkipLineEnd,
    /// Makes the object of the class with this number, whose fields are held as global variables.
    OnlyObject(usize),

    // Python.
    /// `value in list`.
    IsAmong,
    /// `list[start:end:step]`, with `None` for each that is left out.
    Slice,
    /// `print`, with `sep` and `end` as its first arguments.
    PrintWithEnds,
    /// Takes what must be `functools.reduce`, and its arguments, of which a generator is a list by now.
    ReduceAtOnce,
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
    /// Takes its ends, and whether it holds the second.
    Range,

    // JavaScript.
    /// Takes the name `Math.max` or `Math.min`, and a list to spread.
    Spread,
}

/// A value of which only the kind matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opaque {
    Null,
    /// Java's `null`.
    NoObject,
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
pub(crate) struct Stream(&'static str, usize);

impl Stream {
    pub const fn named(name: &'static str) -> Self {
        Self(name, 0)
    }

    /// Stands for the object of one of the file's classes, which like a stream is made just once.
    pub fn of_a_class(number: usize) -> Self {
        Self("class", number)
    }
}
