//! Ends the building of a formula: adds its verdict, and drops the nodes that bear on nothing.

use super::build::BRANCHES_FOLLOWED;
use super::ssa::needed;
use super::{Binary, Builder, Compare, Id, Loop, Node, Op, Ssa, Type, Value};

impl Builder {
    /// `verdicts` are the values of `returned` that name the first and the second player.
    /// Any other is a wrong format.
    pub fn finish(mut self, returned: Id, verdicts: [Id; 2]) -> Ssa {
        let verdict = if self.ty(returned) == Type::Bool {
            let truths = [true, false].map(|truth| self.boolean(truth));
            let [then, otherwise] = truths.map(|truth| self.verdict(truth, verdicts, 0));
            self.select(returned, then, otherwise)
        } else {
            self.verdict(returned, verdicts, BRANCHES_FOLLOWED)
        };
        self.without_unused(returned, verdict)
    }

    /// For a value that names no player.
    pub(super) fn finish_without_verdict(mut self, returned: Id) -> Ssa {
        let wrong_format = self.integer(Type::U8, 2);
        self.without_unused(returned, wrong_format)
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

    /// Which nodes bear on the roots, or on a fault. A pass is sure to end, and so is no fault.
    pub(super) fn used(&self, roots: &[Id]) -> Vec<bool> {
        let may_fault = |id: &Id| {
            let node = self.nodes[id.index()];
            node.guard.is_some_and(|id| self.constant_value(id) != Some(Value(0)))
                && !matches!(node.op, Op::Repeat(number) if self.loops[number].pass.is_some())
        };
        let faults = (0..self.nodes.len() as u32).map(Id).filter(may_fault);
        self.needed_by(faults.chain(roots.iter().copied()).collect())
    }

    /// Which nodes bear on these.
    pub(super) fn needed_by(&self, roots: Vec<Id>) -> Vec<bool> {
        needed(&self.nodes, &self.loops, roots, |_| false)
    }

    pub(super) fn without_unused(self, returned: Id, verdict: Id) -> Ssa {
        let used = self.used(&[returned, verdict]);
        let (mut nodes, mut sites, mut loops, mut ids) = (vec![], vec![], vec![], vec![]);
        for ((node, &site), &is_used) in self.nodes.iter().zip(&self.sites).zip(&used) {
            ids.push(Id(nodes.len() as u32));
            if !is_used {
                continue;
            }
            let new = |id: Id| ids[id.index()];
            let mut op = node.op.renumbered(new);
            if let Op::Repeat(number) = op {
                let Loop { entered, carried, body, pass } = &self.loops[number];
                let kept = carried.iter().filter(|(variable, _)| used[variable.index()]);
                let carried = kept.map(|&(variable, next)| (new(variable), new(next))).collect();
                op = Op::Repeat(loops.len());
                let (body, pass) = (ids[*body].index(), pass.map(|it| it.renumbered(new)));
                loops.push(Loop { entered: new(*entered), carried, body, pass });
            }
            nodes.push(Node { op, guard: node.guard.map(new), ty: node.ty });
            sites.push(site);
        }
        let (returned, verdict) = (ids[returned.index()], ids[verdict.index()]);
        let Self { texts, open_faults, marks, .. } = self;
        let mut marks = marks.unwrap_or_default();
        for mark in &mut marks {
            (mark.condition, mark.node) = (ids[mark.condition.index()], ids[mark.node.index()]);
        }
        Ssa { nodes, sites, texts, loops, marks, open_faults, returned, verdict }
    }
}

impl Ssa {
    /// As compiled C mostly behaves: a sum or a product that overflows keeps its low bits.
    pub fn wrapping(&self) -> Self {
        let mut wrapping = self.clone();
        for node in &mut wrapping.nodes {
            if let Op::Binary(Binary::Add | Binary::Sub | Binary::Mul, ..) = node.op {
                (node.op, node.guard) = (node.op.wrapping(), None);
            }
        }
        wrapping
    }

    /// With none of its marks, and no fault left open.
    pub(super) fn reopened(&self) -> Builder {
        let mut build = Builder::default();
        build.truncate(0);
        (build.nodes, build.sites) = (self.nodes.clone(), self.sites.clone());
        (build.texts, build.loops) = (self.texts.clone(), self.loops.clone());
        build
    }
}
