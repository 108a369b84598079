//! A formula in static single assignment form.
//!
//! Every node is evaluated, in order, and names only earlier nodes. Branches are selects. A node's
//! fault counts only where its guard holds, and the first fault that counts is the answer.
//! A loop jumps back; after it, each of its nodes keeps the value of the last iteration.

use rustc_hash::FxHashMap;

use super::{Id, Op, Type};
use crate::model::Answer;

/// Bytes of the source text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn of(self, text: &str) -> &str {
        text.get(self.start..self.end).unwrap_or_default()
    }

    /// Counts from 1.
    pub fn line(self, text: &str) -> usize {
        1 + text.bytes().take(self.start).filter(|&byte| byte == b'\n').count()
    }
}

/// The nodes from `body` to a [`Op::Repeat`], which run at least once.
#[derive(Debug, Clone)]
pub(crate) struct Loop {
    /// The condition on which the source reaches it.
    pub entered: Id,
    /// Each [`Op::Carried`], and its value in the next iteration.
    pub carried: Vec<(Id, Id)>,
    /// The place of the first node after the carried ones.
    pub body: usize,
    pub pass: Option<Pass>,
}

/// What is known of a loop that goes round as often as a list's length says, unless it is left early.
///
/// Of its body's values, later nodes read only those of a round that left it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pass {
    /// A carried `i128` that counts from 0.
    pub round: Id,
    pub rounds: Id,
    /// The guard of its body: it was entered, and `round` is below `rounds`.
    pub is_running: Id,
}

impl Pass {
    pub(super) fn renumbered(self, new: impl Fn(Id) -> Id) -> Self {
        Self { round: new(self.round), rounds: new(self.rounds), is_running: new(self.is_running) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub op: Op,
    pub ty: Type,
    /// The condition on which the source reaches this operation, if the operation can fault.
    pub guard: Option<Id>,
}

/// A place in the text at which inputs part ways.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Branch {
    /// Tells it from others with the same span.
    pub key: usize,
    pub span: Span,
}

/// One time that one side of a branch was lowered.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    pub branch: Branch,
    pub truth: bool,
    pub condition: Id,
    /// A [`Fault::Mark`](super::Fault::Mark), guarded by all that leads there.
    pub node: Id,
}

#[derive(Debug, Clone)]
pub(crate) struct Ssa {
    pub(super) nodes: Vec<Node>,
    /// One for each node. Only those of nodes that can fault say anything.
    pub(super) sites: Vec<Span>,
    pub(super) texts: Vec<String>,
    pub(super) loops: Vec<Loop>,
    pub(super) marks: Vec<Mark>,
    /// Faults that are not the program's answer: it may catch them, or have wider integers.
    pub(super) open_faults: &'static [Answer],
    pub(super) returned: Id,
    pub(super) verdict: Id,
}

impl Ssa {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (0..self.nodes.len() as u32).map(Id)
    }

    /// The node at this place, if there is one.
    pub fn id_at(&self, at: usize) -> Option<Id> {
        (at < self.nodes.len()).then_some(Id(at as u32))
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn loops(&self) -> &[Loop] {
        &self.loops
    }

    /// Where a node that can fault stands in the source.
    pub fn site(&self, id: Id) -> Span {
        self.sites[id.index()]
    }

    /// Each loop, with its [`Op::Repeat`].
    pub fn loops_with_ends(&self) -> impl Iterator<Item = (&Loop, Id)> {
        self.loops.iter().zip(loop_ends(&self.nodes))
    }

    /// Which nodes bear on these, as far back as those that are `given`.
    pub fn needed_up_to(&self, roots: Vec<Id>, given: impl FnMut(Id) -> bool) -> Vec<bool> {
        needed(&self.nodes, &self.loops, roots, given)
    }

    /// Where the first loop stands in the source.
    pub fn first_loop(&self) -> Option<Span> {
        let at = self.nodes.iter().position(|node| matches!(node.op, Op::Repeat(_)))?;
        Some(self.sites[at])
    }

    /// Where the first operation stands that depends on such a node, of those whose place is known.
    pub fn first_site_after(&self, is_a_source: impl Fn(&Node) -> bool) -> Option<Span> {
        let mut depends = Vec::new();
        for (node, &site) in self.nodes.iter().zip(&self.sites) {
            let variables = match node.op {
                Op::Repeat(number) => &self.loops[number].carried[..],
                _ => &[],
            };
            let mut read =
                node.op.operands().chain(node.guard).chain(variables.iter().map(|it| it.1));
            let is_after = is_a_source(node) || read.any(|id| depends[id.index()]);
            if is_after && site.start < site.end {
                return Some(site);
            }
            depends.push(is_after);
        }
        None
    }

    /// Where the loop with the most work stands.
    pub fn main_loop(&self) -> Option<Span> {
        let ends = self.loops_with_ends();
        ends.max_by_key(|(looped, end)| end.index() - looped.body).map(|(_, end)| self.site(end))
    }

    /// Where the node stands in the source, or else the nearest one before it whose place is known.
    #[cfg(feature = "selftest")]
    pub fn site_near(&self, id: Id) -> Option<Span> {
        self.sites[..=id.index()].iter().rfind(|site| site.start < site.end).copied()
    }

    /// What a fault of this kind says of the case.
    pub fn meaning(&self, fault: Answer) -> Answer {
        if self.open_faults.contains(&fault) { Answer::Unanswered } else { fault }
    }

    /// A `u8` node: 0 if the first player wins, 1 if the second does, 2 for a wrong format.
    pub fn verdict(&self) -> Id {
        self.verdict
    }
}

fn loop_ends(nodes: &[Node]) -> Vec<Id> {
    let ids = (0..nodes.len() as u32).map(Id);
    ids.filter(|id| matches!(nodes[id.index()].op, Op::Repeat(_))).collect()
}

/// A loop's variable needs its next value, and the loop's end.
pub(super) fn needed(
    nodes: &[Node],
    loops: &[Loop],
    mut pending: Vec<Id>,
    mut given: impl FnMut(Id) -> bool,
) -> Vec<bool> {
    let mut of_a_variable = FxHashMap::default();
    for end in loop_ends(nodes) {
        let Op::Repeat(number) = nodes[end.index()].op else { continue };
        of_a_variable
            .extend(loops[number].carried.iter().map(|&(variable, next)| (variable, [next, end])));
    }
    let mut is_needed = vec![false; nodes.len()];
    while let Some(id) = pending.pop() {
        if std::mem::replace(&mut is_needed[id.index()], true) || given(id) {
            continue;
        }
        let node = &nodes[id.index()];
        pending.extend(node.op.operands().chain(node.guard));
        pending.extend(of_a_variable.get(&id).into_iter().flatten());
        if let Op::Repeat(number) = node.op {
            pending.push(loops[number].entered);
            pending.extend(
                loops[number].pass.iter().flat_map(|it| [it.round, it.rounds, it.is_running]),
            );
        }
    }
    is_needed
}
