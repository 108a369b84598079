//! The types of Rust's plain literals and of `parse`, which come from the way that they are used.

use std::collections::HashMap;

use crate::source::syntax::{Ast, Form, Intrinsic, Module, Operator, Span, Type};

/// Mismatches are left for the lowering to report.
pub(super) fn types(module: &Module) -> HashMap<Span, Type> {
    let mut inference = Inference::default();
    for variable in &module.variables {
        inference.fresh(variable.declared);
    }
    for routine in &module.routines {
        let returned = inference.fresh(routine.returns);
        let signature =
            inference.compound(routine.parameters.iter().copied().chain([returned]).collect());
        inference.routines.push((signature, returned));
    }
    for node in &module.setup {
        inference.visit(node, None);
    }
    for (at, routine) in module.routines.iter().enumerate() {
        inference.returned = inference.routines[at].1;
        inference.operate(None, inference.returned, &routine.body);
    }
    let settled = |&(span, class, fallback): &(Span, usize, Type)| {
        (span, inference.types[inference.root(class)].unwrap_or(fallback))
    };
    inference.open.iter().map(settled).collect()
}

/// Classes of expressions that share a type. The variables' come first.
#[derive(Default)]
struct Inference {
    parents: Vec<usize>,
    types: Vec<Option<Type>>,
    /// What a type is made of: a tuple's fields, a function's parameters and value, or the one
    /// item of an array, an iterator or an option.
    parts: Vec<Vec<usize>>,
    /// Each one's class, and that of its value.
    routines: Vec<(usize, usize)>,
    labels: HashMap<usize, usize>,
    returned: usize,
    /// What has no type of its own: its class, and its type if nothing says otherwise.
    open: Vec<(Span, usize, Type)>,
}

impl Inference {
    fn fresh(&mut self, ty: Option<Type>) -> usize {
        self.parents.push(self.types.len());
        self.types.push(ty);
        self.parts.push(Vec::new());
        self.types.len() - 1
    }

    fn compound(&mut self, parts: Vec<usize>) -> usize {
        let class = self.fresh(None);
        self.parts[class] = parts;
        class
    }

    fn item_of(&mut self, class: usize) -> usize {
        let item = self.fresh(None);
        let holder = self.compound(vec![item]);
        self.unite(class, holder);
        item
    }

    fn root(&self, mut class: usize) -> usize {
        while self.parents[class] != class {
            class = self.parents[class];
        }
        class
    }

    fn unite(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.root(a), self.root(b));
        // The older stays the root, which keeps the way to it short.
        let (a, b) = (a.min(b), a.max(b));
        if a != b {
            self.parents[b] = a;
            self.types[a] = self.types[a].or(self.types[b]);
            let (own, other) = (self.parts[a].clone(), std::mem::take(&mut self.parts[b]));
            if own.is_empty() {
                self.parts[a] = other;
            } else {
                for (a, b) in own.into_iter().zip(other) {
                    self.unite(a, b);
                }
            }
        }
        a
    }

    fn undecided(&mut self, span: Span, known: Option<Type>, fallback: Type) -> usize {
        let class = self.fresh(known);
        self.open.push((span, class, fallback));
        class
    }

    /// A literal that is the whole operand of an `as` takes the type that it is `cast_to`.
    fn visit(&mut self, node: &Ast, cast_to: Option<Type>) -> usize {
        match &node.form {
            Form::Int(_, ty) => {
                self.undecided(node.span, ty.or(cast_to.filter(|ty| ty.is_int())), Type::I32)
            }
            Form::Float(_, ty) => {
                self.undecided(node.span, ty.or(cast_to.filter(|ty| ty.is_float())), Type::F64)
            }
            Form::Bool(_) => self.fresh(Some(Type::Bool)),
            Form::Text(_) | Form::Winner(_) => self.fresh(Some(Type::Text)),
            Form::Variable(variable) => *variable,
            Form::Routine(number) => self.routines[*number].0,
            Form::Unary(_, operand) => self.visit(operand, cast_to),
            Form::Binary(operator, _, operands) => {
                let left = self.visit(&operands[0], None);
                self.operate(Some(*operator), left, &operands[1])
            }
            Form::Cast(ty, operand) => {
                self.visit(operand, Some(*ty));
                self.fresh(Some(*ty))
            }
            Form::Call(library, _, arguments) => {
                let shared = self.common(arguments);
                if library.is_a_test() { self.fresh(Some(Type::Bool)) } else { shared }
            }
            Form::Apply(callee, arguments) => self.call(callee, arguments, node.span),
            Form::Tuple(items) => {
                let parts = items.iter().map(|item| self.visit(item, None)).collect();
                self.compound(parts)
            }
            Form::Array(array) => {
                if let Some(length) = &array.length {
                    self.require(Type::U64, length);
                }
                let (stated, found) =
                    (self.fresh(array.element), self.common(array.items.iter().chain(&array.fill)));
                let item = self.unite(stated, found);
                self.compound(vec![item])
            }
            Form::Index(parts) => {
                self.require(Type::U64, &parts[1]);
                let list = self.visit(&parts[0], None);
                self.item_of(list)
            }
            Form::If(parts) => {
                self.visit(&parts[0], None);
                self.common(&parts[1..])
            }
            Form::Block(statements) => {
                let Some((last, others)) = statements.split_last() else { return self.fresh(None) };
                for statement in others {
                    self.visit(statement, None);
                }
                self.visit(last, cast_to)
            }
            Form::Labelled(label, body) => {
                let value = self.fresh(None);
                self.labels.insert(*label, value);
                self.operate(None, value, body)
            }
            statement => {
                self.statement(statement, node);
                self.fresh(None)
            }
        }
    }

    fn statement(&mut self, form: &Form, node: &Ast) {
        match form {
            Form::Assign(operator, sides) => {
                let target = self.visit(&sides[0], None);
                self.operate(*operator, target, &sides[1]);
            }
            Form::Each(parts) => {
                let list = self.visit(&parts[1], None);
                let item = self.item_of(list);
                self.operate(None, item, &parts[0]);
                self.visit(&parts[2], None);
            }
            Form::Return(value) => _ = self.operate(None, self.returned, value),
            Form::Leave(label, value) => _ = self.operate(None, self.labels[label], value),
            _ => {
                for child in node.children() {
                    self.visit(child, None);
                }
            }
        }
    }

    fn call(&mut self, callee: &Ast, arguments: &[Ast], span: Span) -> usize {
        let mut classes: Vec<usize> = arguments.iter().map(|it| self.visit(it, None)).collect();
        let (value, first) = (self.fresh(None), classes.first().copied());
        let (receiver, name) = match &callee.form {
            Form::Member(receiver, name) => (receiver, name.as_str()),
            Form::IntrinsicMethod(receiver, Intrinsic::ParseAs) => (receiver, "parse"),
            Form::Intrinsic(Intrinsic::Range) => {
                let item = self.unite(classes[0], classes[1]);
                return self.compound(vec![item]);
            }
            _ => {
                classes.push(value);
                let (wanted, found) = (self.compound(classes), self.visit(callee, None));
                self.unite(wanted, found);
                return value;
            }
        };
        let (receiver, argument) = (self.visit(receiver, None), first.unwrap_or(value));
        match name {
            "len" | "count" => self.fresh(Some(Type::U64)),
            "count_ones" | "leading_zeros" | "trailing_zeros" => self.fresh(Some(Type::U32)),
            "is_some" | "is_none" | "is_empty" => self.fresh(Some(Type::Bool)),
            "iter" | "into_iter" | "copied" | "cloned" | "collect" | "next" | "rev" | "max"
            | "min" => receiver,
            "chars" | "bytes" | "as_bytes" => {
                let letter = self.fresh(Some(if name == "chars" { Type::ASCII } else { Type::U8 }));
                self.compound(vec![letter])
            }
            "enumerate" => {
                let pair = vec![self.fresh(Some(Type::U64)), self.item_of(receiver)];
                let pair = self.compound(pair);
                self.compound(vec![pair])
            }
            "filter" | "all" | "any" => {
                let (item, truth) = (self.item_of(receiver), self.fresh(Some(Type::Bool)));
                let closure = self.compound(vec![item, truth]);
                self.unite(closure, argument);
                if name == "filter" { receiver } else { truth }
            }
            "fold" if let [first, step] = classes[..] => {
                let item = self.item_of(receiver);
                let closure = self.compound(vec![first, item, first]);
                self.unite(closure, step);
                first
            }
            "pow" | "skip" | "take" | "step_by" => {
                let wanted = self.fresh(Some(if name == "pow" { Type::U32 } else { Type::U64 }));
                self.unite(wanted, argument);
                receiver
            }
            "unwrap" | "expect" | "sum" => self.item_of(receiver),
            "unwrap_or" | "push" => {
                let item = self.item_of(receiver);
                let item = self.unite(item, argument);
                if name == "push" { value } else { item }
            }
            "map" => {
                let item = self.item_of(receiver);
                let closure = self.compound(vec![item, value]);
                self.unite(closure, argument);
                self.compound(vec![value])
            }
            "parse" => {
                let number = self.undecided(span, None, Type::Text);
                self.unite(number, argument);
                self.compound(vec![number])
            }
            _ if name.starts_with("checked_") => {
                let number = self.unite(receiver, argument);
                self.compound(vec![number])
            }
            _ if name.starts_with("wrapping_")
                || name.starts_with("saturating_")
                || name == "rem_euclid" =>
            {
                self.unite(receiver, argument)
            }
            _ => self.fresh(None),
        }
    }

    fn require(&mut self, ty: Type, node: &Ast) {
        let wanted = self.fresh(Some(ty));
        self.operate(None, wanted, node);
    }

    fn common<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Ast>) -> usize {
        let open = self.fresh(None);
        nodes.into_iter().fold(open, |shared, node| self.operate(None, shared, node))
    }

    fn operate(&mut self, operator: Option<Operator>, left: usize, right: &Ast) -> usize {
        let right = self.visit(right, None);
        if operator.is_some_and(Operator::shifts) {
            return left;
        }
        let shared = self.unite(left, right);
        if operator.is_some_and(Operator::compares) { self.fresh(Some(Type::Bool)) } else { shared }
    }
}
