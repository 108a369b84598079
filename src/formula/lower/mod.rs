//! Turns a syntax tree into a typed tree, by following every path through the function at once.

mod conversions;
mod inference;
mod library;
mod operators;
mod returns;

use std::collections::HashMap;

use super::syntax::{Form, Function, Node, Operator, Prefix, Reading, Span, Type};
use super::tree::{Builder, Id, Site, Tree};
use crate::game::text::excerpt;
use crate::game::{Names, Source, Syntax};

const MAX_OPERATIONS: usize = 20_000;

pub(super) fn lower(function: &Function, source: &Source, names: &Names) -> Reading<Tree> {
    let is_rust = source.syntax == Syntax::Rust;
    let mut lowering = Lowering {
        function,
        names,
        text: &source.text,
        syntax: source.syntax,
        literal_types: if is_rust { inference::literal_types(function) } else { HashMap::new() },
        build: Builder::default(),
        held: vec![None; function.variables.len()],
        returned: Vec::new(),
    };
    lowering.take_parameters()?;
    for constant in &function.constants {
        lowering.run(constant)?;
    }
    if let Some(value) = lowering.run(&function.body)? {
        lowering.give_back(value, function.body.span)?;
    }
    lowering.finish()
}

/// A variable's value, and the condition on which it has been given one.
#[derive(Clone, Copy, PartialEq)]
struct Held {
    value: Id,
    is_set: Id,
}

struct Lowering<'a> {
    function: &'a Function,
    names: &'a Names,
    text: &'a str,
    syntax: Syntax,
    literal_types: HashMap<Span, Type>,
    build: Builder,
    held: Vec<Option<Held>>,
    /// The condition on which each `return` is reached, and its value.
    returned: Vec<(Id, Id)>,
}

/// The state at the end of one side of a choice.
struct Branch {
    value: Option<Id>,
    held: Vec<Option<Held>>,
    /// The conditions on which its start and its end are reached.
    entered: Id,
    left: Id,
}

impl Lowering<'_> {
    fn site(&self, span: Span) -> Site {
        let words: Vec<&str> = span.of(self.text).split_whitespace().take(100).collect();
        Site { line: span.line(self.text), text: excerpt(&words.join(" "), 100) }
    }

    fn is_never(&self, condition: Id) -> bool {
        self.build.constant_value(condition).is_some_and(|truth| !truth.is_true())
    }

    /// Works under a further condition.
    fn when<T>(&mut self, condition: Id, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.build.guard();
        let inner = self.build.and(outer, condition);
        self.build.set_guard(inner);
        let result = work(self);
        self.build.set_guard(outer);
        result
    }

    fn take_parameters(&mut self) -> Reading<()> {
        for (at, name) in self.names.parameters.iter().enumerate() {
            let variable = &self.function.variables[at];
            let Some(ty) = variable.declared.filter(|ty| ty.is_int() || ty.is_float()) else {
                return variable.span.outside("a parameter that is not a number");
            };
            let mut site = self.site(variable.span);
            if self.syntax == Syntax::Bare {
                site.text = format!("long long {name}");
            }
            let value = self.build.parameter(at, ty, &site);
            self.store(at, value);
        }
        Ok(())
    }

    fn store(&mut self, variable: usize, value: Id) {
        self.held[variable] = Some(Held { value, is_set: self.build.boolean(true) });
    }

    fn load(&mut self, variable: usize, span: Span) -> Reading<Id> {
        let Some(Held { value, is_set }) = self.held[variable] else {
            return span.refuse("this is read before it has a value");
        };
        let (is_unset, site) = (self.build.not(is_set), self.site(span));
        self.when(is_unset, |this| this.build.fail("is read before it has a value", &site));
        Ok(value)
    }

    fn value(&mut self, node: &Node) -> Reading<Id> {
        self.run(node)?.map_or_else(|| node.span.refuse("this has no value"), Ok)
    }

    fn run(&mut self, node: &Node) -> Reading<Option<Id>> {
        let span = node.span;
        if self.build.size() > MAX_OPERATIONS {
            return span.refuse(format!("past the limit of {MAX_OPERATIONS} operations"));
        }
        Ok(Some(match &node.form {
            Form::Int(magnitude, ty) => self.integer(*magnitude, false, *ty, span)?,
            Form::Float(digits, ty) => self.float(digits, *ty, span)?,
            Form::Bool(truth) => self.build.boolean(*truth),
            Form::Text(text) => self.build.text(text.trim_ascii_end()),
            Form::Winner(winner) => self.build.text(self.names.word(*winner)),
            Form::Variable(variable) => self.load(*variable, span)?,
            Form::Unary(prefix, operand) => match operand.form {
                // The least value of a type can only be written with its sign.
                Form::Int(magnitude, ty) if *prefix == Prefix::Minus && !self.is_c() => {
                    self.integer(magnitude, true, ty, operand.span)?
                }
                _ => {
                    let operand = self.value(operand)?;
                    self.prefix(*prefix, operand, span)?
                }
            },
            Form::Binary(operator @ (Operator::And | Operator::Or), _, operands) => {
                self.short_circuit(*operator, operands)?
            }
            Form::Binary(operator, _, operands) => {
                let (left, right) = (self.value(&operands[0])?, self.value(&operands[1])?);
                self.operate(*operator, left, right, span)?
            }
            Form::Cast(ty, operand) => {
                let operand = self.value(operand)?;
                self.cast(operand, *ty, span)?
            }
            Form::Call(library, name, arguments) => {
                let values = arguments.iter().map(|argument| self.value(argument));
                let values = values.collect::<Reading<Vec<Id>>>()?;
                self.call(*library, *name, &values, span)?
            }
            Form::If(condition, then, otherwise) => {
                return self.choose(condition, then, otherwise.as_deref(), span);
            }
            Form::Block(statements, value) => {
                for statement in statements {
                    self.run(statement)?;
                }
                return value.as_ref().map_or(Ok(None), |value| self.run(value));
            }
            Form::Assign(variable, operator, value) => {
                return self.assign(*variable, *operator, value, span).map(|()| None);
            }
            Form::Return(value) => {
                let value = self.value(value)?;
                return self.give_back(value, span).map(|()| None);
            }
        }))
    }

    fn assign(
        &mut self,
        variable: usize,
        operator: Option<Operator>,
        value: &Node,
        span: Span,
    ) -> Reading<()> {
        let mut value = self.value(value)?;
        if let Some(operator) = operator {
            let old = self.load(variable, span)?;
            value = self.operate(operator, old, value, span)?;
        }
        let inferred = self.held[variable].map(|held| self.build.ty(held.value));
        if let Some(ty) = self.function.variables[variable].declared.or(inferred) {
            value = self.implicitly(value, ty, span)?;
        }
        self.store(variable, value);
        Ok(())
    }

    fn condition(&mut self, node: &Node) -> Reading<Id> {
        let value = self.value(node)?;
        self.implicitly(value, Type::Bool, node.span)
    }

    fn short_circuit(&mut self, operator: Operator, [left, right]: &[Node; 2]) -> Reading<Id> {
        let first = self.condition(left)?;
        let goes_on = if operator == Operator::And { first } else { self.build.not(first) };
        let branch = self.branch(goes_on, Some(right))?;
        if branch.held != self.held || branch.left != branch.entered {
            return right.span.outside("an assignment or a return after `&&` or `||`");
        }
        let second = branch.value.map_or_else(|| right.span.refuse("this has no value"), Ok)?;
        let second = self.implicitly(second, Type::Bool, right.span)?;
        let connect = if operator == Operator::And { Builder::and } else { Builder::or };
        Ok(connect(&mut self.build, first, second))
    }

    fn branch(&mut self, condition: Id, node: Option<&Node>) -> Reading<Branch> {
        let before = self.held.clone();
        self.when(condition, |this| {
            let entered = this.build.guard();
            let value = node.map_or(Ok(None), |node| this.run(node))?;
            let held = std::mem::replace(&mut this.held, before);
            Ok(Branch { value, held, entered, left: this.build.guard() })
        })
    }

    fn choose(
        &mut self,
        condition: &Node,
        then: &Node,
        otherwise: Option<&Node>,
        span: Span,
    ) -> Reading<Option<Id>> {
        let holds = self.condition(condition)?;
        let fails = self.build.not(holds);
        let (yes, no) = (self.branch(holds, Some(then))?, self.branch(fails, otherwise)?);
        if (yes.entered, no.entered) != (yes.left, no.left) {
            let goes_on = self.build.or(yes.left, no.left);
            self.build.set_guard(goes_on);
        }
        // What follows a side that has returned comes from the other side alone.
        let from_yes = match (self.is_never(yes.left), self.is_never(no.left)) {
            (false, false) => holds,
            (yes_returned, _) => self.build.boolean(!yes_returned),
        };
        for (at, (&a, &b)) in yes.held.iter().zip(&no.held).enumerate() {
            self.held[at] = self.merge(from_yes, a, b, span)?;
        }
        Ok(match (yes.value, no.value) {
            (Some(a), Some(b)) => {
                let (a, b) = self.alike(a, b, span)?;
                Some(self.build.select(from_yes, a, b))
            }
            (value, None) if self.is_never(no.left) => value,
            (None, value) if self.is_never(yes.left) => value,
            _ => None,
        })
    }

    fn merge(
        &mut self,
        from_a: Id,
        a: Option<Held>,
        b: Option<Held>,
        span: Span,
    ) -> Reading<Option<Held>> {
        let Some(either) = a.or(b).filter(|_| a != b) else { return Ok(a) };
        let unset = Held { is_set: self.build.boolean(false), ..either };
        let (a, b) = (a.unwrap_or(unset), b.unwrap_or(unset));
        self.require_type(b.value, self.build.ty(a.value), span)?;
        let value = self.build.select(from_a, a.value, b.value);
        Ok(Some(Held { value, is_set: self.build.select(from_a, a.is_set, b.is_set) }))
    }
}
