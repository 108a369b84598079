//! The state of one run of the partial evaluator, and what it asks of a language.

use std::collections::HashMap;
use std::fmt::Debug;
use std::rc::Rc;

use super::markers::{Marker, Markers};
use super::memory::{Changes, Datum, Slots};
use super::properties::Properties;
use crate::ir::{Branch, Builder, Id, LinearForm};
use crate::model::{Budget, Names};
use crate::source::shapes::ListShapes;
use crate::source::syntax::{
    Intrinsic, Library, Module, Operator, Prefix, Reading, Span, Stream, Type,
};

/// What programs in one language mean: its [`Properties`], and code for what no property can say.
///
/// The defaults are those of a language whose variables have types.
pub(crate) trait Semantics: Debug + Sync {
    fn properties(&self) -> &'static Properties;

    fn builtins(&self) -> Builtins;

    /// The types that are not spelled out, by the spans of their expressions.
    fn infer_types(&self, _: &Module) -> HashMap<Span, Type> {
        HashMap::new()
    }

    /// A value as a condition.
    fn truth(&self, cx: &mut Lowering, value: &Datum, span: Span) -> Reading<Id> {
        cx.implicitly(cx.scalar(value, span)?, Type::Bool, span)
    }

    /// A value as the operand of arithmetic.
    fn number(&self, cx: &mut Lowering, value: &Datum, span: Span) -> Reading<Id> {
        cx.scalar(value, span)
    }

    fn prefix(&self, cx: &mut Lowering, prefix: Prefix, operand: Id, span: Span) -> Reading<Id> {
        cx.typed_prefix(prefix, operand, span)
    }

    fn operate(
        &self,
        cx: &mut Lowering,
        operator: Operator,
        a: Id,
        b: Id,
        span: Span,
    ) -> Reading<Id> {
        cx.typed_operator(operator, a, b, span)
    }

    /// An operator on what is not a number, if the language gives it a meaning of its own there.
    fn overload(
        &self,
        _: &mut Lowering,
        _: Operator,
        _: [&Datum; 2],
        _: Span,
    ) -> Reading<Option<Datum>> {
        Ok(None)
    }

    /// `name` is where the function is named.
    fn arithmetic(
        &self,
        cx: &mut Lowering,
        function: Library,
        _name: Span,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        cx.typed_arithmetic(function, arguments, span)
    }

    /// Whether an integer of this type is printed as its digits alone.
    fn prints_digits(&self, _: &Lowering, _: Type) -> bool {
        true
    }

    /// Whether a format's conversion, such as the `d` of `%d`, prints a value of this type plainly.
    fn formats(&self, conversion: &str, ty: Type) -> bool {
        conversion == "s" || (conversion == "d" && ty.is_int())
    }

    /// What a dotted name of the library stands for.
    fn name(&self, _: &mut Lowering, path: &str, _: Span) -> Reading<Datum> {
        Ok(Datum::Library(path.into()))
    }

    /// A member of a value that is read, and not called.
    fn member(&self, _: &mut Lowering, _owner: &Datum, _name: &str, span: Span) -> Reading<Datum> {
        span.outside("this member")
    }

    /// The dotted name of the table of the environment's variables, if there is one.
    fn environment(&self) -> Option<&'static str> {
        None
    }

    /// Whether a loop over something of the library's, such as the input, has another item.
    fn has_next(&self, _: &mut Lowering, _source: &Datum, span: Span) -> Reading<Id> {
        span.outside("a loop over this")
    }

    fn next_item(&self, _: &mut Lowering, _source: &Datum, span: Span) -> Reading<Datum> {
        span.outside("a loop over this")
    }

    /// What runs once a whole program's own code has.
    fn run_event_loop(&self, _: &mut Lowering) -> Reading<()> {
        Ok(())
    }
}

/// The calls that a language's library answers. Each is given the arguments and the call's span.
#[derive(Clone, Copy)]
pub(crate) struct Builtins {
    /// A function, by its dotted name.
    pub function: fn(&mut Lowering, &str, &[Datum], Span) -> Reading<Datum>,
    /// A method of a number, a text or a list.
    pub method: fn(&mut Lowering, &Datum, &str, &[Datum], Span) -> Reading<Datum>,
    /// A method of a stream that the program has opened.
    pub stream_method: fn(&mut Lowering, Stream, &str, &[Datum], Span) -> Reading<Datum>,
    /// An intrinsic that only this language's front end makes.
    pub intrinsic: fn(&mut Lowering, Intrinsic, &[Datum], Span) -> Reading<Datum>,
}

pub(crate) struct Lowering<'a> {
    pub module: &'a Module,
    pub names: &'a Names,
    pub shapes: Option<&'a ListShapes>,
    /// The value of each parameter, or a list's length. It is empty unless facts are kept.
    pub parameters: Vec<Id>,
    /// Where the one case stands for any of a file's.
    pub file: Option<AnyFile>,
    pub markers: Markers,
    pub semantics: &'static dyn Semantics,
    /// Those of `semantics`.
    pub language: &'static Properties,
    /// From [`Semantics::infer_types`].
    pub inferred: &'a HashMap<Span, Type>,
    /// Whether integers fault where they would wrap, to name the cause of a wrong verdict.
    pub is_strict: bool,
    pub build: Builder,
    pub memory: Slots,
    pub streams: ProgramStreams,
    /// The places that can be jumped to, innermost last.
    pub landings: Vec<Landing>,
    pub frames: Vec<CallFrame>,
    /// Once a function is called for a case, the number of lists that outlive the call.
    pub lasting_lists: Option<usize>,
    /// How often a slot was written that is not the running routine's own.
    pub shared_writes: usize,
    /// The nodes of the syntax tree that have been run, and how many may be.
    pub steps: usize,
    pub most_steps: usize,
    pub most_operations: usize,
    pub depth: usize,
    pub budget: &'a Budget,
    /// The number of steps at which the budget is next looked at.
    pub next_look: usize,
    /// The innermost node that is running.
    pub running: Branch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum JumpTarget {
    Label(usize),
    /// The end of this routine.
    Return(usize),
    /// The start of the running routine, for a call of itself that is its last act.
    Again,
    /// The end of a library's loop: once no item is left, and once one is found.
    Exhausted,
    Found,
    /// The end of the program.
    Exit,
}

pub(crate) struct Landing {
    pub target: JumpTarget,
    pub mark: usize,
    pub shared_writes: usize,
    pub lists: usize,
    pub arrivals: Vec<Arrival>,
}

/// One of the paths that meet at some point.
pub(crate) struct Arrival {
    pub when: Id,
    pub changes: Changes,
    pub value: Datum,
}

/// A call that has not returned.
#[derive(Clone, Copy)]
pub(crate) struct CallFrame {
    pub routine: usize,
    /// Tells it from other calls. None is 0.
    pub number: usize,
    /// Where its calls of itself are a loop: the slots that count them, and the `!` before them.
    pub counters: Option<[usize; 2]>,
}

#[derive(Default)]
pub(crate) struct ProgramStreams {
    /// The input file. A function that is called for each case has none.
    pub input: Option<Rc<str>>,
    /// The slots that hold how much was read, what was printed, and whether some of it still
    /// waits in a buffer.
    pub cursor: usize,
    /// The slot that holds how much of the next list was read.
    pub taken: usize,
    pub output: usize,
    pub unflushed: usize,
    /// The one way in which the program reads, and the one in which it prints.
    pub reader: Option<Stream>,
    pub writer: Option<Stream>,
    pub opened: Vec<Stream>,
    /// The lists that have been begun, each with whether by lines.
    pub read_by_lines: Vec<(Marker, bool)>,
    /// Whether a case's first reading passes over blanks.
    pub began_with_a_word: Option<bool>,
    pub listeners: Vec<(InputEvent, Datum)>,
}

/// What is known of the cases around the one that is lowered.
#[derive(Default)]
pub(crate) struct AnyFile {
    /// What the earlier and the later cases add up to: first their numbers, and then each size.
    pub sums: Vec<(Option<Id>, [Id; 2])>,
    /// The place in the input at which the case begins.
    pub case_start: usize,
    /// Whether the loop over the cases is running.
    pub is_in_a_case: bool,
    pub unknowns: usize,
}

impl AnyFile {
    /// The sum of a form over the earlier cases for side 0, and over the later ones for side 1.
    pub fn around(&self, form: &LinearForm, side: usize) -> Option<LinearForm> {
        let multiples = form.multiples.iter().map(|(&term, &multiple)| (Some(term), multiple));
        multiples.chain([(None, form.constant)]).try_fold(
            LinearForm::default(),
            |sum, (term, multiple)| {
                sum.plus(
                    multiple,
                    &LinearForm::of(self.sums.iter().find(|it| it.0 == term)?.1[side]),
                )
            },
        )
    }

    pub fn over_all(&self, form: &LinearForm) -> Option<LinearForm> {
        form.plus(1, &self.around(form, 0)?)?.plus(1, &self.around(form, 1)?)
    }
}

/// What a program may ask to be told of its input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InputEvent {
    Data,
    End,
    Line,
    Close,
}
