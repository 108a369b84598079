//! What the languages' front ends share: scopes, and the walk over a tree-sitter parse.

mod expressions;
pub(super) mod front_end;
pub(super) mod literal;
pub(super) mod nodes;
pub(super) mod rewritten;
pub(super) mod scopes;
mod statements;
pub(super) mod walker;
pub(super) mod wanted;
