//! Puts a tree together. It panics on a type error, which is the front end's to report.

use std::collections::HashMap;

use super::{Binary, Compare, Id, Node, Op, Overflow, Site, Tree, Type, Unary, Value, exact};

const BRANCHES_FOLLOWED: u32 = 6;

/// Call it in the source's order of evaluation. It folds constants and shares equal nodes.
pub(crate) struct Builder {
    nodes: Vec<Node>,
    sites: Vec<Site>,
    texts: Vec<String>,
    known: HashMap<Node, Id>,
    guard: Id,
}

impl Default for Builder {
    fn default() -> Self {
        let (nodes, sites, texts, known) = Default::default();
        let mut builder = Self { nodes, sites, texts, known, guard: Id(0) };
        builder.guard = builder.boolean(true);
        builder
    }
}

impl Builder {
    /// The number of nodes so far.
    pub fn size(&self) -> usize {
        self.nodes.len()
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
        let at = self.texts.iter().position(|known| known == text).unwrap_or_else(|| {
            self.texts.push(text.to_owned());
            self.texts.len() - 1
        });
        self.constant(Type::Text, Value(at as i128))
    }

    pub fn parameter(&mut self, index: usize, ty: Type, site: &Site) -> Id {
        assert!(ty.is_int() || ty.is_float());
        self.add(Op::Parameter(index), ty, ty.is_int().then_some(site))
    }

    pub fn unary(&mut self, op: Unary, overflow: Overflow, a: Id, site: &Site) -> Id {
        let ty = self.ty(a);
        let (typed, can_fault) = match op {
            Unary::Neg | Unary::Abs => {
                (ty.is_int() || ty.is_float(), ty.is_int() && overflow == Overflow::Fault)
            }
            Unary::Not => (ty.is_int() || ty == Type::Bool, false),
            Unary::Isqrt => (ty.is_int(), ty.is_signed()),
            _ => (ty.is_float(), false),
        };
        assert!(typed, "{op:?} of {ty}");
        self.add(Op::Unary(op, overflow, a), ty, can_fault.then_some(site))
    }

    pub fn binary(&mut self, op: Binary, overflow: Overflow, a: Id, b: Id, site: &Site) -> Id {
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
        };
        assert!(typed, "{op:?} of {ty} and {other}");
        self.add(Op::Binary(op, overflow, a, b), ty, can_fault.then_some(site))
    }

    pub fn compare(&mut self, op: Compare, a: Id, b: Id) -> Id {
        assert_eq!(self.ty(a), self.ty(b));
        self.add(Op::Compare(op, a, b), Type::Bool, None)
    }

    pub fn cast(&mut self, to: Type, overflow: Overflow, a: Id, site: &Site) -> Id {
        let from = self.ty(a);
        if from == to {
            return a;
        }
        assert!(from != Type::Text && to != Type::Text);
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
        self.unary(Unary::Not, Overflow::Wrap, a, &Site::default())
    }

    /// Of booleans. To short-circuit, build `b` under the guard `and(guard, a)`.
    pub fn and(&mut self, a: Id, b: Id) -> Id {
        self.connective(Binary::And, a, b)
    }

    pub fn or(&mut self, a: Id, b: Id) -> Id {
        self.connective(Binary::Or, a, b)
    }

    /// Crashes wherever the guard holds. `cause` follows the site's text in a sentence.
    pub fn fail(&mut self, cause: &'static str, site: &Site) {
        self.add(Op::Fail(cause), Type::Bool, Some(site));
    }

    /// `verdicts` are the values of `returned` that name the first and the second player.
    /// Any other is a wrong format.
    pub fn finish(mut self, returned: Id, verdicts: [Id; 2]) -> Tree {
        let verdict = if self.ty(returned) == Type::Bool {
            let truths = [true, false].map(|truth| self.boolean(truth));
            let [then, otherwise] = truths.map(|truth| self.verdict(truth, verdicts, 0));
            self.select(returned, then, otherwise)
        } else {
            self.verdict(returned, verdicts, BRANCHES_FOLLOWED)
        };
        self.without_unused(returned, verdict)
    }

    /// Reads each branch of a select for itself, since most are constants that then fold away.
    fn verdict(&mut self, returned: Id, verdicts: [Id; 2], depth: u32) -> Id {
        if let (Op::Select(condition, a, b), 1..) = (self.nodes[returned.index()].op, depth) {
            let [then, otherwise] = [a, b].map(|branch| self.verdict(branch, verdicts, depth - 1));
            return self.select(condition, then, otherwise);
        }
        let mut verdict = self.integer(Type::U8, 2);
        for player in [1, 0] {
            let named = self.compare(Compare::Eq, returned, verdicts[player]);
            let number = self.integer(Type::U8, player as i128);
            verdict = self.select(named, number, verdict);
        }
        verdict
    }

    fn connective(&mut self, op: Binary, a: Id, b: Id) -> Id {
        assert_eq!((self.ty(a), self.ty(b)), (Type::Bool, Type::Bool));
        for (known, other) in [(a, b), (b, a)] {
            if let Some(truth) = self.constant_value(known) {
                return if truth.is_true() == (op == Binary::And) { other } else { known };
            }
        }
        self.binary(op, Overflow::Wrap, a, b, &Site::default())
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn constant(&mut self, ty: Type, value: Value) -> Id {
        self.shared(Node { op: Op::Constant(value), ty, guard: None }, None)
    }

    /// `site` is given for an operation that can fault.
    fn add(&mut self, op: Op, ty: Type, site: Option<&Site>) -> Id {
        let node = Node { op, ty, guard: site.map(|_| self.guard) };
        let is_constant = !matches!(op, Op::Parameter(_))
            && op.operands().all(|id| self.constant_value(id).is_some());
        let operand = |id| (self.constant_value(id).unwrap_or_default(), self.ty(id));
        match is_constant.then(|| exact::apply(&node, operand, |_| 0)) {
            Some(Ok(value)) => self.constant(ty, value),
            _ => self.shared(node, site),
        }
    }

    fn shared(&mut self, node: Node, site: Option<&Site>) -> Id {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.sites.push(site.cloned().unwrap_or_default());
            Id(self.nodes.len() as u32 - 1)
        })
    }

    fn without_unused(self, returned: Id, verdict: Id) -> Tree {
        let mut used = vec![false; self.nodes.len()];
        (used[returned.index()], used[verdict.index()]) = (true, true);
        for (at, node) in self.nodes.iter().enumerate().rev() {
            used[at] |= node.guard.is_some_and(|id| self.constant_value(id) != Some(Value(0)));
            if used[at] {
                node.op.operands().chain(node.guard).for_each(|id| used[id.index()] = true);
            }
        }
        let (mut nodes, mut sites, mut ids) = (Vec::new(), Vec::new(), Vec::new());
        for ((node, site), used) in self.nodes.into_iter().zip(self.sites).zip(used) {
            ids.push(Id(nodes.len() as u32));
            if used {
                let new = |id: Id| ids[id.index()];
                nodes.push(Node {
                    op: node.op.renumbered(new),
                    guard: node.guard.map(new),
                    ..node
                });
                sites.push(site);
            }
        }
        let (returned, verdict) = (ids[returned.index()], ids[verdict.index()]);
        Tree { nodes, sites, texts: self.texts, returned, verdict }
    }
}
