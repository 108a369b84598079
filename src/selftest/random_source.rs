//! Random formulas that their language's compiler accepts, for tests and fuzzers.

use arbitrary::Unstructured;

use crate::ir::{Type, spelled};
use crate::model::{Names, Source, Syntax};

const DEPTH: u32 = 3;

/// A formula for these parameters that returns a boolean. Any bytes give one.
pub(crate) fn source(bytes: &mut Unstructured<'_>, syntax: Syntax, names: &Names) -> Source {
    let text = function(bytes, syntax, "winner", &names.parameters, Type::Bool);
    in_a_file(syntax, &text)
}

/// Adds what functions need around them.
pub(crate) fn in_a_file(syntax: Syntax, functions: &str) -> Source {
    let text = match syntax {
        Syntax::C => format!("#include <math.h>\n#include <stdlib.h>\n{functions}"),
        Syntax::Cpp => format!("#include <algorithm>\n#include <cmath>\n{functions}"),
        Syntax::Java => format!("class Random {{\n{functions}}}\n"),
        _ => functions.to_owned(),
    };
    Source { syntax, origin: "a random formula".to_owned(), text: text.into(), function: None }
}

pub(crate) fn function(
    bytes: &mut Unstructured<'_>,
    syntax: Syntax,
    name: &str,
    parameters: &[String],
    returns: Type,
) -> String {
    let mut writer = Writer { bytes, syntax, variables: Vec::new(), returns };
    let declare = |parameter: &String| {
        let is_wide = syntax == Syntax::Bare || writer.below(4) > 0;
        let ty = if is_wide { Type::I64 } else { writer.int_type() };
        writer.variables.push((parameter.clone(), ty));
        match syntax {
            Syntax::Rust => format!("mut {parameter}: {}", spelled(ty, syntax)),
            _ => format!("{} {parameter}", spelled(ty, syntax)),
        }
    };
    let parameters = parameters.iter().map(declare).collect::<Vec<_>>().join(", ");
    let body = format!("{}{}\n", writer.statements(2), writer.return_statement());
    let returns = spelled(returns, syntax);
    match syntax {
        Syntax::Bare => body,
        Syntax::Rust => format!("fn {name}({parameters}) -> {returns} {{\n{body}}}\n"),
        _ => format!("static {returns} {name}({parameters}) {{\n{body}}}\n"),
    }
}

struct Writer<'a, 'b> {
    bytes: &'a mut Unstructured<'b>,
    syntax: Syntax,
    variables: Vec<(String, Type)>,
    returns: Type,
}

impl Writer<'_, '_> {
    fn below(&mut self, bound: usize) -> usize {
        self.bytes.choose_index(bound).unwrap_or(0)
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn int_type(&mut self) -> Type {
        let is_java = self.syntax == Syntax::Java;
        let bits = self.pick(&[64, 64, 64, 32, 32, 16, 8, if is_java { 64 } else { 128 }]);
        Type::Int { bits, signed: is_java || self.below(3) < 2 }
    }

    fn number_type(&mut self) -> Type {
        if self.below(4) < 3 {
            self.int_type()
        } else {
            self.pick(&[Type::F64, Type::F64, Type::F32])
        }
    }

    fn statements(&mut self, depth: u32) -> String {
        (0..self.below(4)).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.below(if depth == 0 { 3 } else { 5 }) {
            0 | 1 => self.declaration(),
            2 => {
                let (name, ty) = self.pick(&self.variables.clone());
                let operator = self.pick(&["+", "-", "*", "/"]);
                format!("{name} {operator}= {};", self.number(ty, 1))
            }
            3 => format!("if ({}) {{ {} }}", self.test(1), self.return_statement()),
            _ => format!("if ({}) {} else {}", self.test(1), self.block(depth), self.block(depth)),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let outer = self.variables.len();
        let statements = self.statements(depth - 1);
        self.variables.truncate(outer);
        format!("{{\n{statements}}}")
    }

    fn declaration(&mut self) -> String {
        let (name, ty) = (format!("local{}", self.variables.len()), self.number_type());
        let (value, spelled) = (self.assignable(ty), spelled(ty, self.syntax));
        self.variables.push((name.clone(), ty));
        let is_inferred = self.below(2) == 0;
        match self.syntax {
            Syntax::Rust if is_inferred => format!("let mut {name} = {value};"),
            Syntax::Rust => format!("let mut {name}: {spelled} = {value};"),
            _ => format!("{spelled} {name} = {value};"),
        }
    }

    fn return_statement(&mut self) -> String {
        let ty = self.returns;
        format!("return {};", if ty == Type::Bool { self.test(DEPTH) } else { self.assignable(ty) })
    }

    fn assignable(&mut self, ty: Type) -> String {
        if self.syntax == Syntax::Java { self.exactly(ty, DEPTH) } else { self.number(ty, DEPTH) }
    }

    fn test(&mut self, depth: u32) -> String {
        match self.below(if depth == 0 { 1 } else { 6 }) {
            0..=3 => {
                let (ty, order) =
                    (self.number_type(), self.pick(&["<", "<=", ">", ">=", "==", "!="]));
                format!("({}) {order} ({})", self.number(ty, depth), self.number(ty, depth.min(1)))
            }
            4 => {
                let connective = self.pick(&["&&", "||"]);
                format!("{} {connective} {}", self.test(depth - 1), self.test(depth - 1))
            }
            _ => format!("!({})", self.test(depth - 1)),
        }
    }

    fn cast(&self, ty: Type, value: &str) -> String {
        match (self.syntax, spelled(ty, self.syntax)) {
            (Syntax::Rust, name) => format!("(({value}) as {name})"),
            (_, name) => format!("({name})({value})"),
        }
    }

    fn exactly(&mut self, ty: Type, depth: u32) -> String {
        let number = self.number(ty, depth);
        self.cast(ty, &number)
    }

    /// In Rust it has this type. Elsewhere it is some integer, or some float, as the type is.
    fn number(&mut self, ty: Type, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.leaf(ty) };
        match self.below(12) {
            0 | 1 => self.leaf(ty),
            2..=5 => {
                let operators = ["+", "-", "*", "/", "%", "&", "|", "^"];
                let operator = self.pick(&operators[..if ty.is_int() { 8 } else { 4 }]);
                let (left, right) = (self.number(ty, inner), self.number(ty, inner));
                let right = if self.below(3) == 0 { self.literal(ty) } else { right };
                // Half go without brackets, so that precedence counts.
                self.pick(&[
                    format!("({left}) {operator} ({right})"),
                    format!("{left} {operator} {right}"),
                ])
            }
            6 | 7 => {
                let from = self.number_type();
                let number = self.number(from, inner);
                self.cast(ty, &number)
            }
            8 => self.choice(ty, inner),
            9 if ty.is_int() => self.bit_work(ty, inner),
            _ => self.call(ty, inner),
        }
    }

    fn choice(&mut self, ty: Type, depth: u32) -> String {
        let (test, a, b) = (self.test(depth), self.number(ty, depth), self.number(ty, depth));
        match self.syntax {
            Syntax::Rust => format!("(if {test} {{ {a} }} else {{ {b} }})"),
            Syntax::Java => format!("({test} ? +({a}) : +({b}))"),
            _ => format!("({test} ? {a} : {b})"),
        }
    }

    fn bit_work(&mut self, ty: Type, depth: u32) -> String {
        let number = self.number(ty, depth);
        let count =
            if self.below(4) < 3 { self.below(34).to_string() } else { self.leaf(Type::I32) };
        match (self.pick(&[">>", "<<", "~", "other"]), self.syntax) {
            ("~", Syntax::Rust) => format!("!({number})"),
            ("~", _) => format!("~({number})"),
            ("other", Syntax::Java) => format!("(({number}) >>> {count})"),
            ("other", Syntax::Rust) => {
                let test = self.test(depth);
                self.cast(ty, &test)
            }
            ("other", _) => format!("+({})", self.test(depth)),
            (shift, _) => format!("(({number}) {shift} {count})"),
        }
    }

    fn call(&mut self, ty: Type, depth: u32) -> String {
        let name = match (ty.is_float(), ty.is_signed(), self.syntax) {
            (true, ..) => self.pick(&["sqrt", "sqrt", "floor", "ceil", "round", "-"]),
            (_, true, Syntax::C) => self.pick(&["abs", "llabs", "-"]),
            (_, _, Syntax::C) => self.pick(&["llround", "-"]),
            (_, true, Syntax::Rust | Syntax::Bare) => {
                self.pick(&["isqrt", "abs", "min", "max", "-"])
            }
            (_, _, Syntax::Rust) => self.pick(&["isqrt", "min", "max", "div_ceil"]),
            (_, _, Syntax::Java) => self.pick(&["abs", "min", "max", "round", "-"]),
            _ => self.pick(&["min", "max", "-"]),
        };
        let count = if matches!(name, "min" | "max" | "div_ceil") { 2 } else { 1 };
        let arguments: Vec<String> = (0..count).map(|_| self.exactly(ty, depth)).collect();
        match self.syntax {
            _ if name == "-" => format!("-{}", arguments[0]),
            Syntax::Rust => format!("{}.{name}({})", arguments[0], arguments[1..].concat()),
            Syntax::Java => format!("Math.{name}({})", arguments.join(", ")),
            Syntax::Cpp => format!("std::{name}({})", arguments.join(", ")),
            _ => format!("{name}({})", arguments.join(", ")),
        }
    }

    fn leaf(&mut self, ty: Type) -> String {
        let (name, own) = self.pick(&self.variables.clone());
        let converts_itself = self.syntax != Syntax::Rust && own.is_int() == ty.is_int();
        match self.below(3) {
            2 => self.literal(ty),
            _ if own == ty || converts_itself => name,
            _ => self.cast(ty, &name),
        }
    }

    fn literal(&mut self, ty: Type) -> String {
        let suffix = match self.syntax {
            Syntax::Rust => spelled(ty, Syntax::Rust),
            _ if ty.is_float() => if ty == Type::F32 { "f" } else { "" }.to_owned(),
            Syntax::Java => "L".to_owned(),
            _ => self.pick(&["", "u", "LL", "ull"]).to_owned(),
        };
        if ty.is_float() {
            let digits =
                self.pick(&["0.5", "2.0", "0.1", "24.0", "1e9", "1.618033988749895", "0.0"]);
            return if self.below(2) == 0 {
                digits.to_owned()
            } else {
                format!("{digits}{suffix}")
            };
        }
        let small = self.pick(&[2, 3, 1, 7, 6, 24, 0, 100]);
        let large = (1u64 << self.pick(&[31, 32, 15, 53, 62, 7])) - self.pick(&[0, 1]);
        let large = if self.syntax == Syntax::Rust {
            u128::from(large).min(ty.max())
        } else {
            large.into()
        };
        match self.below(8) {
            0..=4 => small.to_string(),
            5 => format!("{small}{suffix}"),
            6 => format!("{large}{suffix}"),
            _ if self.syntax == Syntax::Java && large >> 32 == 0 => format!("{large:#x} "),
            _ => format!("{large:#x}{suffix} "),
        }
    }
}
