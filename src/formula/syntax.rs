//! What a formula says, in any language: names are resolved, types are not yet worked out.

pub(super) use super::tree::Type;
use crate::game::text::quote;
use crate::game::{Error, Player, Source, Syntax};

/// Bytes of the source text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn of(self, text: &str) -> &str {
        text.get(self.start..self.end).unwrap_or_default()
    }

    pub fn line(self, text: &str) -> usize {
        1 + text.bytes().take(self.start).filter(|&byte| byte == b'\n').count()
    }

    pub fn refuse<T>(self, cause: impl Into<String>) -> Reading<T> {
        Err(Refusal { span: Some(self), cause: cause.into() })
    }

    /// Refuses a construct by its name, such as `a loop`.
    pub fn outside<T>(self, construct: &str) -> Reading<T> {
        self.refuse(format!("{construct} is outside the subset that formulas may use"))
    }
}

/// Why a text is not read as a formula.
#[derive(Debug, Clone)]
pub(super) struct Refusal {
    pub span: Option<Span>,
    pub cause: String,
}

pub(super) type Reading<T> = Result<T, Refusal>;

impl Refusal {
    pub fn of_all(cause: impl Into<String>) -> Self {
        Self { span: None, cause: cause.into() }
    }

    pub fn quoting(self, text: &str) -> Error {
        match self.span.and_then(|span| span.of(text).lines().next()).map(str::trim) {
            None | Some("") => Error::new(self.cause),
            Some(line) => Error::new(format!("{}: {}", self.cause, quote(line))),
        }
    }

    pub fn located_in(self, source: &Source) -> Error {
        let line = self.span.map(|span| span.line(&source.text));
        let error = self.quoting(&source.text);
        line.map_or(error.clone(), |line| Error::on_line(line, error)).in_file(&source.origin)
    }
}

/// A language's own name for a number type or the boolean.
pub(super) fn spelled(ty: Type, syntax: Syntax) -> String {
    let sign = if ty.is_int() && !ty.is_signed() { "unsigned " } else { "" };
    let name = match (ty, syntax) {
        (Type::Bool, Syntax::Java) => "boolean",
        (Type::Bool, Syntax::C) => "_Bool",
        (Type::Bool, _) => "bool",
        (_, Syntax::Rust) if ty.is_float() => return format!("f{}", ty.bits()),
        (_, Syntax::Rust) if ty.is_signed() => return format!("i{}", ty.bits()),
        (_, Syntax::Rust) => return format!("u{}", ty.bits()),
        (Type::F32, _) => "float",
        (Type::F64, _) => "double",
        (Type::U8, _) => "char",
        (Type::Int { bits: 8, .. }, Syntax::Java) => "byte",
        (Type::Int { bits: 8, .. }, _) => "signed char",
        (Type::Int { bits: 16, .. }, _) => "short",
        (Type::Int { bits: 64, .. }, Syntax::Java) => "long",
        (Type::Int { bits: 64, .. }, _) => "long long",
        (Type::Int { bits: 128, .. }, _) => "__int128",
        _ => "int",
    };
    format!("{sign}{name}")
}

#[derive(Debug, Clone)]
pub(super) struct Function {
    /// The game's parameters come first.
    pub variables: Vec<Variable>,
    /// `None` where each `return` speaks for itself.
    pub returns: Option<Type>,
    /// Assignments to the global constants that the body uses, each after those that it needs.
    pub constants: Vec<Node>,
    pub body: Node,
    /// Every place where a type is spelled out.
    pub spelled_types: Vec<(Span, Type)>,
    /// The names in C++ calls that reach either C's function or its overloads, as headers decide.
    pub unsure_calls: Vec<Span>,
}

#[derive(Debug, Clone)]
pub(super) struct Variable {
    pub name: String,
    pub span: Span,
    /// `None` where it takes the type of its value.
    pub declared: Option<Type>,
}

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub span: Span,
    pub form: Form,
}

#[derive(Debug, Clone)]
pub(super) enum Form {
    /// Only Rust leaves a literal's type open.
    Int(u128, Option<Type>),
    /// The digits, since they round differently to each type.
    Float(String, Option<Type>),
    Bool(bool),
    Text(String),
    Winner(Player),
    Variable(usize),
    Unary(Prefix, Box<Node>),
    /// The span is the operator's.
    Binary(Operator, Span, Box<[Node; 2]>),
    Cast(Type, Box<Node>),
    /// The span is the name's. A method's receiver is its first argument.
    Call(Library, Span, Vec<Node>),
    /// Also `?:`.
    If(Box<Node>, Box<Node>, Option<Box<Node>>),
    /// Statements, then the block's value if it has one.
    Block(Vec<Node>, Option<Box<Node>>),
    /// The operator is that of a compound assignment.
    Assign(usize, Option<Operator>, Box<Node>),
    Return(Box<Node>),
}

impl Form {
    pub fn at(self, span: Span) -> Node {
        Node { span, form: self }
    }
}

impl Node {
    pub fn size(&self) -> usize {
        1 + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    pub fn children(&self) -> Vec<&Node> {
        match &self.form {
            Form::Int(..) | Form::Float(..) | Form::Bool(_) => Vec::new(),
            Form::Text(_) | Form::Winner(_) | Form::Variable(_) => Vec::new(),
            Form::Unary(_, only) | Form::Cast(_, only) => vec![only],
            Form::Assign(_, _, only) | Form::Return(only) => vec![only],
            Form::Binary(_, _, operands) => operands.iter().collect(),
            Form::Call(_, _, arguments) => arguments.iter().collect(),
            Form::If(condition, then, otherwise) => {
                [&**condition, then].into_iter().chain(otherwise.as_deref()).collect()
            }
            Form::Block(statements, value) => statements.iter().chain(value.as_deref()).collect(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Prefix {
    Plus,
    Minus,
    /// `!`, which on Rust's integers flips the bits.
    Not,
    Complement,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    /// Java's `>>>`.
    ShiftZerosIn,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

impl Operator {
    pub fn spelled(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "&" => Self::BitAnd,
            "|" => Self::BitOr,
            "^" => Self::BitXor,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            ">>>" => Self::ShiftZerosIn,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            "==" => Self::Equal,
            "!=" => Self::Unequal,
            "&&" | "and" => Self::And,
            "||" | "or" => Self::Or,
            _ => return None,
        })
    }

    pub fn compares(self) -> bool {
        use Operator::*;
        matches!(self, Less | AtMost | Greater | AtLeast | Equal | Unequal)
    }

    pub fn shifts(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::ShiftZerosIn)
    }
}

/// The library functions that a formula may call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Library {
    Sqrt,
    Isqrt,
    Floor,
    Ceil,
    /// Halves go away from zero, except in Java.
    Round,
    Abs,
    Fabs,
    Min,
    Max,
    IsMultipleOf,
    DivCeil,
}

impl Library {
    /// The functions that have one name in every language.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "sqrt" => Self::Sqrt,
            "floor" => Self::Floor,
            "ceil" => Self::Ceil,
            "round" => Self::Round,
            "abs" => Self::Abs,
            "min" => Self::Min,
            "max" => Self::Max,
            _ => return None,
        })
    }

    pub fn is_a_test(self) -> bool {
        self == Self::IsMultipleOf
    }

    pub fn call(self, name: Span, arguments: Vec<Node>) -> Reading<Form> {
        let wanted = match self {
            Self::Min | Self::Max | Self::IsMultipleOf | Self::DivCeil => 2,
            _ => 1,
        };
        if arguments.len() != wanted {
            return name.refuse(format!("expected {wanted} operands, found {}", arguments.len()));
        }
        Ok(Form::Call(self, name, arguments))
    }
}
