//! Resolves names to variables while a front end reads, and gathers the function's parts.

use super::MAX_DEPTH;
use crate::formula::syntax::{Form, Function, Node, Reading, Span, Type, Variable};
use crate::game::{Names, Player};

#[derive(Default)]
pub(super) struct Scopes {
    variables: Vec<Variable>,
    /// The local variables in scope, innermost last.
    visible: Vec<usize>,
    globals: Vec<usize>,
    constants: Vec<Node>,
    spelled_types: Vec<(Span, Type)>,
    pub unsure_calls: Vec<Span>,
    depth: usize,
}

/// The local variables that were in scope at some point.
pub(super) struct Visible(Vec<usize>);

impl Scopes {
    pub fn declare(&mut self, name: &str, span: Span, declared: Option<Type>) -> usize {
        self.variables.push(Variable { name: name.to_owned(), span, declared });
        self.visible.push(self.variables.len() - 1);
        self.variables.len() - 1
    }

    pub fn local(&self, name: &str) -> Option<usize> {
        self.visible.iter().rev().copied().find(|&at| self.variables[at].name == name)
    }

    /// A local variable, or else a global constant that has been read before.
    pub fn find(&self, name: &str) -> Option<usize> {
        let global = || self.globals.iter().copied().find(|&at| self.variables[at].name == name);
        self.local(name).or_else(global)
    }

    pub fn visible(&self) -> Visible {
        Visible(self.visible.clone())
    }

    /// A global constant sees no local variable.
    pub fn hide_locals(&mut self) -> Visible {
        Visible(std::mem::take(&mut self.visible))
    }

    pub fn restore(&mut self, visible: Visible) {
        self.visible = visible.0;
    }

    pub fn define_constant(&mut self, name: &str, declared: Option<Type>, value: Node) -> usize {
        let (at, span) = (self.variables.len(), value.span);
        self.variables.push(Variable { name: name.to_owned(), span, declared });
        self.globals.push(at);
        self.constants.push(Form::Assign(at, None, Box::new(value)).at(span));
        at
    }

    pub fn spelled(&mut self, span: Span, spelled: Type) -> Type {
        self.spelled_types.push((span, spelled));
        spelled
    }

    pub fn descend(&mut self, span: Span) -> Reading<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return span.refuse(format!("nested deeper than the limit of {MAX_DEPTH} levels"));
        }
        Ok(())
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    pub fn finish(self, returns: Option<Type>, body: Node) -> Function {
        let Self { variables, constants, spelled_types, unsure_calls, .. } = self;
        Function { variables, returns, constants, body, spelled_types, unsure_calls }
    }
}

/// The player whose verdict word this name is, in any letter case.
pub(super) fn player_named(name: &str, names: &Names) -> Option<Player> {
    let is = |player| names.word(player).eq_ignore_ascii_case(name);
    (is(Player::First) != is(Player::Second)).then(|| Player::first_if(is(Player::First)))
}
