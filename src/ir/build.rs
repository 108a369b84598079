//! Puts a formula together. It panics on a type error, which is the front end's to report.

use rustc_hash::FxHashMap;

use super::assumptions::Facts;
use super::ssa::Mark;
use super::{
    Binary, Compare, Fault, Id, Loop, Node, Op, Overflow, Span, Type, Unary, Value, exact,
};
use crate::model::{Answer, Bias};

/// How deep a select of selects is taken apart, so that its constant branches fold.
pub(super) const BRANCHES_FOLLOWED: u32 = 6;

/// Call it in the source's order of evaluation. It folds constants and shares equal nodes.
pub(crate) struct Builder {
    pub(super) nodes: Vec<Node>,
    pub(super) sites: Vec<Span>,
    pub(super) texts: Vec<String>,
    pub(super) loops: Vec<Loop>,
    /// Nothing unless the sides of branches are marked.
    pub(super) marks: Option<Vec<Mark>>,
    pub(super) facts: Option<Facts>,
    pub(super) known: FxHashMap<Node, Id>,
    known_texts: FxHashMap<String, usize>,
    operations: usize,
    guard: Id,
    pub open_faults: &'static [Answer],
}

impl Default for Builder {
    fn default() -> Self {
        let (nodes, sites, texts, loops, known, known_texts, operations, open_faults) =
            Default::default();
        let (guard, marks, facts) = (Id(0), None, None);
        let mut builder = Self {
            nodes,
            sites,
            texts,
            loops,
            marks,
            facts,
            known,
            known_texts,
            operations,
            guard,
            open_faults,
        };
        builder.guard = builder.boolean(true);
        builder
    }
}

impl Builder {
    /// The number of nodes so far.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The number of them that are not constants.
    pub fn operations(&self) -> usize {
        self.operations
    }

    /// Forgets all that was added since it had this size.
    pub fn truncate(&mut self, size: usize) {
        for node in self.nodes.drain(size..) {
            self.known.remove(&node);
            self.operations -= usize::from(!matches!(node.op, Op::Constant(_)));
            if let Op::Repeat(number) = node.op {
                self.loops.truncate(number);
            }
        }
        self.sites.truncate(size);
        if let Some(facts) = &mut self.facts {
            facts.truncate(size);
        }
        if let Some(marks) = &mut self.marks {
            marks.retain(|mark| mark.node.index() < size);
        }
    }

    pub fn ty(&self, id: Id) -> Type {
        self.nodes[id.index()].ty
    }

    pub fn constant_value(&self, id: Id) -> Option<Value> {
        match self.nodes[id.index()].op {
            Op::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The condition on which the source reaches the operations that are added next.
    pub fn guard(&self) -> Id {
        self.guard
    }

    pub fn set_guard(&mut self, condition: Id) {
        assert_eq!(self.ty(condition), Type::Bool);
        self.guard = condition;
    }

    /// Keeps the low bits of a number that does not fit.
    pub fn integer(&mut self, ty: Type, number: i128) -> Id {
        assert!(ty.is_int());
        self.constant(ty, ty.wrap(number))
    }

    pub fn float(&mut self, ty: Type, number: f64) -> Id {
        assert!(ty.is_float());
        self.constant(ty, Value::from_float(ty.round(number)))
    }

    pub fn boolean(&mut self, truth: bool) -> Id {
        self.constant(Type::Bool, Value(truth.into()))
    }

    pub fn text(&mut self, text: &str) -> Id {
        let at = self.known_texts.get(text).copied().unwrap_or_else(|| {
            self.known_texts.insert(text.to_owned(), self.texts.len());
            self.texts.push(text.to_owned());
            self.texts.len() - 1
        });
        self.constant(Type::Text, Value(at as i128))
    }

    pub fn constant_text(&self, id: Id) -> Option<&str> {
        if self.ty(id) != Type::Text {
            return None;
        }
        let value = self.constant_value(id)?;
        Some(&self.texts[value.0 as usize])
    }

    /// A variable of the loop whose body comes next.
    pub fn carried(&mut self, first: Id) -> Id {
        self.push(Node { op: Op::Carried(first), ty: self.ty(first), guard: None }, None)
    }

    /// Ends a loop, which goes round again where the guard holds.
    pub fn repeat(&mut self, looped: Loop, site: Span) -> Id {
        assert!(looped.carried.iter().all(|&(variable, next)| self.ty(variable) == self.ty(next)));
        let op = Op::Repeat(self.loops.len());
        self.loops.push(looped);
        self.push(Node { op, ty: Type::Bool, guard: Some(self.guard) }, Some(site))
    }

    /// How many of the loops are passes.
    pub fn passes(&self) -> usize {
        self.loops.iter().filter(|looped| looped.pass.is_some()).count()
    }

    pub fn item(&mut self, list: usize, index: Id) -> Id {
        assert_eq!(self.ty(index), Type::I128);
        self.add(Op::Item(list, index), Type::I128, None)
    }

    pub fn parameter(&mut self, index: usize, ty: Type, site: Span) -> Id {
        assert!(ty.is_int() || ty.is_float());
        self.add(Op::Parameter(index), ty, ty.is_int().then_some(site))
    }

    /// The value of a held number, whose type must be signed.
    pub fn unbiased(&mut self, held: Id, bias: Bias) -> Id {
        if !bias.is_signed() {
            return held;
        }
        let zero = self.integer(self.ty(held), bias.zero().into());
        self.binary(Binary::Sub, Overflow::Wrap, held, zero, Span::default())
    }

    pub fn unary(&mut self, op: Unary, overflow: Overflow, a: Id, site: Span) -> Id {
        let ty = self.ty(a);
        let (typed, can_fault) = match op {
            Unary::Neg | Unary::Abs => {
                (ty.is_int() || ty.is_float(), ty.is_int() && overflow == Overflow::Fault)
            }
            Unary::Not => (ty.is_int() || ty == Type::Bool, false),
            Unary::Isqrt => (ty.is_int(), ty.is_signed()),
            Unary::Popcount | Unary::Log2 => (ty == Type::I64, true),
            Unary::IsPrime => (ty == Type::I64, false),
            _ => (ty.is_float(), false),
        };
        assert!(typed, "{op:?} of {ty}");
        self.add(Op::Unary(op, overflow, a), ty, can_fault.then_some(site))
    }

    pub fn binary(&mut self, op: Binary, overflow: Overflow, a: Id, b: Id, site: Span) -> Id {
        let (ty, other) = (self.ty(a), self.ty(b));
        let numbers = ty == other && (ty.is_int() || ty.is_float());
        let checked = ty.is_int() && overflow == Overflow::Fault;
        let (typed, can_fault) = match op {
            Binary::Add | Binary::Sub | Binary::Mul => (numbers, checked),
            Binary::Div | Binary::Rem => (numbers, ty.is_int()),
            Binary::Min | Binary::Max => (numbers, false),
            Binary::And | Binary::Or | Binary::Xor => {
                (ty == other && (ty.is_int() || ty == Type::Bool), false)
            }
            Binary::Shl | Binary::Shr => (ty.is_int() && other.is_int(), checked),
            Binary::ShlExact => (checked && other.is_int(), true),
            Binary::MulPow2 | Binary::Gcd => (checked && numbers && ty == Type::I64, true),
        };
        assert!(typed, "{op:?} of {ty} and {other}");
        self.add(Op::Binary(op, overflow, a, b), ty, can_fault.then_some(site))
    }

    pub fn compare(&mut self, op: Compare, a: Id, b: Id) -> Id {
        assert_eq!(self.ty(a), self.ty(b));
        self.add(Op::Compare(op, a, b), Type::Bool, None)
    }

    pub fn cast(&mut self, to: Type, overflow: Overflow, a: Id, site: Span) -> Id {
        let from = self.ty(a);
        if from == to {
            return a;
        }
        assert!(from != Type::Text && to != Type::Text);
        // A double holds such an integer exactly.
        if let (Op::Cast(_, whole), Type::F64) = (self.nodes[a.index()].op, from)
            && self.ty(whole) == Type::SAFE_INTEGER
            && to.is_int()
            && overflow != Overflow::Fault
        {
            return self.cast(to, Overflow::Saturate, whole, site);
        }
        let can_fault = to.is_int() && overflow == Overflow::Fault;
        self.add(Op::Cast(overflow, a), to, can_fault.then_some(site))
    }

    pub fn select(&mut self, condition: Id, then: Id, otherwise: Id) -> Id {
        assert_eq!((self.ty(condition), self.ty(then)), (Type::Bool, self.ty(otherwise)));
        match self.constant_value(condition) {
            Some(truth) if !truth.is_true() => otherwise,
            None if then != otherwise => {
                self.add(Op::Select(condition, then, otherwise), self.ty(then), None)
            }
            _ => then,
        }
    }

    /// Of a boolean.
    pub fn not(&mut self, a: Id) -> Id {
        self.unary(Unary::Not, Overflow::Wrap, a, Span::default())
    }

    /// Of booleans. To short-circuit, build `b` under the guard `and(guard, a)`.
    pub fn and(&mut self, a: Id, b: Id) -> Id {
        self.connective(Binary::And, a, b)
    }

    pub fn or(&mut self, a: Id, b: Id) -> Id {
        self.connective(Binary::Or, a, b)
    }

    /// Faults wherever the guard holds.
    pub fn fail(&mut self, fault: Fault, site: Span) {
        self.add(Op::Fail(fault), Type::Bool, Some(site));
    }

    fn connective(&mut self, op: Binary, a: Id, b: Id) -> Id {
        assert_eq!((self.ty(a), self.ty(b)), (Type::Bool, Type::Bool));
        for (known, other) in [(a, b), (b, a)] {
            if let Some(truth) = self.constant_value(known) {
                return if truth.is_true() == (op == Binary::And) { other } else { known };
            }
        }
        self.binary(op, Overflow::Wrap, a, b, Span::default())
    }

    #[cfg(feature = "selftest")]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn constant(&mut self, ty: Type, value: Value) -> Id {
        self.shared(Node { op: Op::Constant(value), ty, guard: None }, None)
    }

    /// `site` is given for an operation that can fault.
    pub(super) fn add(&mut self, op: Op, ty: Type, site: Option<Span>) -> Id {
        let node = Node { op, ty, guard: site.map(|_| self.guard) };
        let is_constant = !matches!(op, Op::Parameter(_) | Op::Item(..))
            && op.operands().all(|id| self.constant_value(id).is_some());
        let operand = |id| (self.constant_value(id).unwrap_or_default(), self.ty(id));
        if is_constant && let Ok(value) = exact::apply(&node, operand, |_| 0) {
            return self.constant(ty, value);
        }
        if self.keeps_facts() { self.add_knowing(node, site) } else { self.shared(node, site) }
    }

    pub(super) fn shared(&mut self, node: Node, site: Option<Span>) -> Id {
        self.known.get(&node).copied().unwrap_or_else(|| {
            let id = self.push(node, site);
            self.known.insert(node, id);
            id
        })
    }

    fn push(&mut self, node: Node, site: Option<Span>) -> Id {
        self.operations += usize::from(!matches!(node.op, Op::Constant(_)));
        self.nodes.push(node);
        self.sites.push(site.unwrap_or_default());
        Id(self.nodes.len() as u32 - 1)
    }
}
