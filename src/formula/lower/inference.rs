//! The types of Rust's plain literals, which come from the way that they are used.

use std::collections::HashMap;

use crate::formula::syntax::{Form, Function, Node, Operator, Span, Type};

/// Mismatches are left for the lowering to report.
pub(super) fn literal_types(function: &Function) -> HashMap<Span, Type> {
    let mut inference = Inference::default();
    for variable in &function.variables {
        inference.fresh(variable.declared);
    }
    inference.returned = inference.fresh(function.returns);
    for constant in &function.constants {
        inference.visit(constant, None);
    }
    let body = inference.visit(&function.body, None);
    inference.unite(body, inference.returned);
    let settled = |&(span, class, fallback): &(Span, usize, Type)| {
        (span, inference.types[inference.root(class)].unwrap_or(fallback))
    };
    inference.literals.iter().map(settled).collect()
}

/// Classes of expressions that share a type. The variables' come first.
#[derive(Default)]
struct Inference {
    parents: Vec<usize>,
    types: Vec<Option<Type>>,
    returned: usize,
    /// Each literal's class, and its type if nothing says otherwise.
    literals: Vec<(Span, usize, Type)>,
}

impl Inference {
    fn fresh(&mut self, ty: Option<Type>) -> usize {
        self.parents.push(self.types.len());
        self.types.push(ty);
        self.types.len() - 1
    }

    fn root(&self, mut class: usize) -> usize {
        while self.parents[class] != class {
            class = self.parents[class];
        }
        class
    }

    fn unite(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[b] = a;
        self.types[a] = self.types[a].or(self.types[b]);
        a
    }

    fn literal(&mut self, span: Span, known: Option<Type>, fallback: Type) -> usize {
        let class = self.fresh(known);
        self.literals.push((span, class, fallback));
        class
    }

    /// A literal that is the whole operand of an `as` takes the type that it is `cast_to`.
    fn visit(&mut self, node: &Node, cast_to: Option<Type>) -> usize {
        match &node.form {
            Form::Int(_, ty) => {
                self.literal(node.span, ty.or(cast_to.filter(|ty| ty.is_int())), Type::I32)
            }
            Form::Float(_, ty) => {
                self.literal(node.span, ty.or(cast_to.filter(|ty| ty.is_float())), Type::F64)
            }
            Form::Bool(_) => self.fresh(Some(Type::Bool)),
            Form::Text(_) | Form::Winner(_) => self.fresh(Some(Type::Text)),
            Form::Variable(variable) => *variable,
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
            Form::If(condition, then, otherwise) => {
                self.visit(condition, None);
                self.common([&**then].into_iter().chain(otherwise.as_deref()))
            }
            Form::Block(statements, value) => {
                for statement in statements {
                    self.visit(statement, None);
                }
                match value {
                    Some(value) => self.visit(value, cast_to),
                    None => self.fresh(None),
                }
            }
            Form::Assign(variable, operator, value) => {
                self.operate(*operator, *variable, value);
                self.fresh(None)
            }
            Form::Return(value) => {
                self.operate(None, self.returned, value);
                self.fresh(None)
            }
        }
    }

    fn common<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> usize {
        let open = self.fresh(None);
        nodes.into_iter().fold(open, |shared, node| self.operate(None, shared, node))
    }

    fn operate(&mut self, operator: Option<Operator>, left: usize, right: &Node) -> usize {
        let right = self.visit(right, None);
        if operator.is_some_and(Operator::shifts) {
            return left;
        }
        let shared = self.unite(left, right);
        if operator.is_some_and(Operator::compares) { self.fresh(Some(Type::Bool)) } else { shared }
    }
}
