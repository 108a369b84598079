//! What a program says, in any language: names are resolved, types are not yet worked out.
//!
//! What a front end makes up, such as a loop's hidden counter, has an empty span.

pub(crate) use super::intrinsics::{Intrinsic, Opaque, Stream};
pub(crate) use super::operators::{Library, Operator, Prefix};
pub(crate) use super::refusal::{Reading, Refusal};
use super::spelling::Spelling;
pub(crate) use crate::ir::{Span, Type};
use crate::model::Player;

#[derive(Debug, Clone, Default)]
pub(crate) struct Module {
    pub variables: Vec<Variable>,
    pub routines: Vec<Routine>,
    /// What runs first: the global variables' first values, and all of a whole program.
    pub setup: Vec<Ast>,
    /// The function to call for each case. A whole program has none.
    pub entry: Option<Ast>,
    /// Whether an integer that the entry returns stands for a boolean.
    pub returns_a_truth: bool,
    /// Whether a fault may be caught, and so need not be the answer.
    pub catches: bool,
    /// Every place where a type is spelled out.
    pub spelled_types: Vec<(Span, Type)>,
    pub spelling: Spelling,
    /// The names in C++ calls that reach either C's function or its overloads, as headers decide.
    pub unsure_calls: Vec<Span>,
    /// A pragma under which the compiler may work floats out otherwise than the text says.
    pub loose_floats: Option<Span>,
}

/// A function, a method or a closure of the file.
#[derive(Debug, Clone, Default)]
pub(crate) struct Routine {
    pub parameters: Vec<usize>,
    /// Its parameters and its other variables.
    pub locals: Vec<usize>,
    /// The routine that it is written in, and whose variables it sees.
    pub within: Option<usize>,
    /// `None` where each `return` speaks for itself.
    pub returns: Option<Type>,
    /// Whether any way out of it has a value.
    pub has_value: bool,
    /// Whether the library has overloads of its name, which win unless the arguments fit exactly.
    pub is_overloaded: bool,
    /// Whether a parameter is a reference that is read as a copy, and so would miss a change.
    pub has_references: bool,
    pub body: Ast,
}

#[derive(Debug, Clone)]
pub(crate) struct Variable {
    pub name: String,
    pub span: Span,
    /// `None` where it takes the type of its value.
    pub declared: Option<Type>,
    /// `None` for a global variable.
    pub routine: Option<usize>,
    pub items: Option<ListParameter>,
}

/// What a parameter's type says of the list that it takes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ListParameter {
    pub element: Type,
    pub is_copied: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Ast {
    pub span: Span,
    pub form: Form,
}

#[derive(Debug, Clone, Default)]
pub(crate) enum Form {
    /// No value: an empty statement, `None` or `undefined`.
    #[default]
    Nothing,
    /// Without a type it has the language's usual one, which Rust infers.
    Int(u128, Option<Type>),
    /// The digits, since they round differently to each type.
    Float(String, Option<Type>),
    Bool(bool),
    Text(String),
    Winner(Player),
    Variable(usize),
    Routine(usize),
    /// A class that has only methods.
    Class(Vec<(String, usize)>),
    /// A name that the file leaves to its language's library.
    Name(String),
    Member(Box<Ast>, String),
    Intrinsic(Intrinsic),
    /// An intrinsic and its first argument, which like a receiver is worked out before the others.
    IntrinsicMethod(Box<Ast>, Intrinsic),
    Opaque(Opaque),
    /// A list, and a place in it.
    Index(Box<[Ast; 2]>),
    Tuple(Vec<Ast>),
    Array(Box<Array>),
    Unary(Prefix, Box<Ast>),
    /// The span is the operator's.
    Binary(Operator, Span, Box<[Ast; 2]>),
    Cast(Type, Box<Ast>),
    /// The span is the name's. A method's receiver is its first argument.
    Call(Library, Span, Vec<Ast>),
    /// Any other call.
    Apply(Box<Ast>, Vec<Ast>),
    /// The condition and both branches. Also `?:`.
    If(Box<[Ast; 3]>),
    /// Statements, of which the last gives the value.
    Block(Vec<Ast>),
    /// The operator of a compound assignment, then the target and the value.
    Assign(Option<Operator>, Box<[Ast; 2]>),
    /// `x++` or `x--`, which have the old value.
    Postfix(Operator, Box<Ast>),
    /// Reads a word of the input into a target, which must have the type if one is given.
    Scan(Box<Ast>, Option<Type>, Stream),
    /// A declaration without a value.
    Unset(usize),
    /// Stands before a global variable's first value. C++ and Java give some of those ahead of
    /// their turn, so it is refused if an earlier one's code has assigned the variable.
    Unassigned(usize),
    Return(Box<Ast>),
    /// What a `Leave` with the same label jumps out of: the ground of `break` and `continue`.
    Labelled(usize, Box<Ast>),
    Leave(usize, Box<Ast>),
    /// Runs until something leaves it.
    Repeat(Box<Ast>),
    /// A target, a list, and what is run for each of its items.
    Each(Box<[Ast; 3]>),
    /// As the target of `Each`: this variable takes the index of each item, which is not read.
    IndexOf(usize),
    /// Outside the subset, which matters only if it is reached.
    Refused(Refusal),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Array {
    /// What its items are converted to.
    pub element: Option<Type>,
    pub items: Vec<Ast>,
    /// Without one it is as long as `items`.
    pub length: Option<Ast>,
    /// The value of the places after `items`.
    pub fill: Option<Ast>,
}

impl Form {
    pub fn at(self, span: Span) -> Ast {
        Ast { span, form: self }
    }

    pub fn made_up(self) -> Ast {
        self.at(Span::default())
    }

    pub fn set(variable: usize, value: Ast) -> Self {
        Self::assign(Self::Variable(variable).made_up(), value)
    }

    pub fn assign(target: Ast, value: Ast) -> Self {
        Self::Assign(None, Box::new([target, value]))
    }

    pub fn list(items: Vec<Ast>) -> Self {
        Self::Array(Box::new(Array { items, ..Array::default() }))
    }

    pub fn binary(operator: Operator, left: Ast, right: Ast) -> Self {
        Self::Binary(operator, Span::default(), Box::new([left, right]))
    }

    pub fn choice(condition: Ast, then: Ast, otherwise: Ast) -> Self {
        Self::If(Box::new([condition, then, otherwise]))
    }

    /// An `if` statement without an `else`.
    pub fn when(condition: Ast, statements: Vec<Ast>) -> Self {
        Self::choice(condition, Self::Block(statements).made_up(), Ast::default())
    }

    pub fn library(name: &str, arguments: Vec<Ast>) -> Self {
        Self::Apply(Box::new(Self::Name(name.to_owned()).made_up()), arguments)
    }

    pub fn method(receiver: Ast, name: &str, arguments: Vec<Ast>) -> Self {
        Self::Apply(
            Box::new(Self::Member(Box::new(receiver), name.to_owned()).made_up()),
            arguments,
        )
    }

    pub fn intrinsic(intrinsic: Intrinsic, arguments: Vec<Ast>) -> Self {
        Self::Apply(Box::new(Self::Intrinsic(intrinsic).made_up()), arguments)
    }

    pub fn intrinsic_method(receiver: Ast, intrinsic: Intrinsic, arguments: Vec<Ast>) -> Self {
        let callee = Self::IntrinsicMethod(Box::new(receiver), intrinsic);
        Self::Apply(Box::new(callee.made_up()), arguments)
    }

    pub fn leave(label: usize) -> Self {
        Self::Leave(label, Box::default())
    }
}

impl Module {
    /// All of its code.
    pub fn roots(&self) -> impl Iterator<Item = &Ast> {
        self.setup.iter().chain(self.routines.iter().map(|routine| &routine.body))
    }
}

impl Ast {
    pub fn size(&self) -> usize {
        1 + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    /// Whether it, or anything in it, is like this.
    pub fn has(&self, is_like: &dyn Fn(&Form) -> bool) -> bool {
        is_like(&self.form) || self.children().into_iter().any(|child| child.has(is_like))
    }

    /// Whether it gives a list that nothing else refers to.
    pub fn is_a_new_list(&self) -> bool {
        match &self.form {
            Form::Apply(callee, _) => matches!(callee.form, Form::Intrinsic(Intrinsic::CopyOfList)),
            form => matches!(form, Form::Array(_)),
        }
    }

    /// Whether it calls or assigns anything.
    pub fn may_have_effects(&self) -> bool {
        self.has(&|form| matches!(form, Form::Apply(..) | Form::Assign(..) | Form::Postfix(..)))
    }

    pub fn children(&self) -> Vec<&Ast> {
        match &self.form {
            Form::Nothing | Form::Int(..) | Form::Float(..) | Form::Bool(_) => Vec::new(),
            Form::Text(_) | Form::Winner(_) | Form::Variable(_) | Form::Unset(_) => Vec::new(),
            Form::Routine(_) | Form::Class(_) | Form::Name(_) => Vec::new(),
            Form::Intrinsic(_) | Form::Opaque(_) => Vec::new(),
            Form::Unassigned(_) | Form::IndexOf(_) | Form::Refused(_) => Vec::new(),
            Form::IntrinsicMethod(only, _) => vec![only],
            Form::Member(only, _) | Form::Unary(_, only) | Form::Cast(_, only) => vec![only],
            Form::Postfix(_, only) | Form::Scan(only, ..) | Form::Return(only) => vec![only],
            Form::Labelled(_, only) | Form::Leave(_, only) | Form::Repeat(only) => vec![only],
            Form::Index(two) | Form::Binary(_, _, two) | Form::Assign(_, two) => {
                two.iter().collect()
            }
            Form::If(three) | Form::Each(three) => three.iter().collect(),
            Form::Tuple(all) | Form::Call(_, _, all) | Form::Block(all) => all.iter().collect(),
            Form::Apply(callee, arguments) => [&**callee].into_iter().chain(arguments).collect(),
            Form::Array(array) => {
                array.items.iter().chain(&array.length).chain(&array.fill).collect()
            }
        }
    }
}
