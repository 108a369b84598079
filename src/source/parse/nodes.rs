//! Parsing with tree-sitter, and walking what it gives.

use tree_sitter::Tree;

use super::rewritten::Rewritten;
use crate::model::Source;
use crate::source::outline::tree::parsed;
use crate::source::syntax::{Reading, Refusal};

pub(crate) type Parsed<'a> = tree_sitter::Node<'a>;

/// Each round of repair can uncover the same mistake one level further in.
const MAX_REPAIRS: usize = 16;

/// Parses a text in which `misread` finds nothing.
///
/// Without a table of names, a grammar takes `(n) - 1` for a cast and `a < b || c > (d)` for a
/// template. `misread` gives the part to put in brackets, which leaves one reading.
pub(crate) fn parse(
    code: &mut Rewritten,
    source: &Source,
    misread: impl for<'t> Fn(Parsed<'t>, &str) -> Vec<Parsed<'t>>,
) -> Reading<Tree> {
    for _ in 0..MAX_REPAIRS {
        // Unless a preprocessor or a repair has changed it, the outline has parsed this text already.
        let text =
            if code.text == *source.text { source.text.clone() } else { (&code.text).into() };
        let tree = parsed(&text, source.syntax);
        let parts = misread(tree.root_node(), &code.text);
        let brackets = |part: &Parsed| [(part.start_byte(), "("), (part.end_byte(), ")")];
        let mut insertions: Vec<_> = parts.iter().flat_map(brackets).collect();
        if insertions.is_empty() {
            return require_no_error(&tree, code).map(|()| tree);
        }
        insertions.sort_unstable();
        for (at, bracket) in insertions.into_iter().rev() {
            code.insert(at, bracket);
        }
    }
    Err(Refusal::of_all("too many brackets can be read in two ways"))
}

fn require_no_error(tree: &Tree, code: &Rewritten) -> Reading<()> {
    if !tree.root_node().has_error() {
        return Ok(());
    }
    let nodes = descendants(tree.root_node());
    let faulty = nodes.iter().find(|node| node.is_error() || node.is_missing());
    let faulty = faulty.unwrap_or(&nodes[0]);
    code.span(faulty.byte_range()).refuse(match faulty.kind() {
        _ if !faulty.is_missing() => "a syntax error".to_owned(),
        _ if faulty.is_named() => "a syntax error: an operand is missing".to_owned(),
        symbol => format!("a syntax error: `{symbol}` is missing"),
    })
}

/// A node and all below it, in the order of the text.
pub(crate) fn descendants(root: Parsed<'_>) -> Vec<Parsed<'_>> {
    descendants_outside(root, &[])
}

/// The same, without what lies inside any further node of these kinds.
pub(crate) fn descendants_outside<'t>(root: Parsed<'t>, kinds: &[&str]) -> Vec<Parsed<'t>> {
    let (mut cursor, mut nodes) = (root.walk(), Vec::new());
    loop {
        nodes.push(cursor.node());
        let is_closed = nodes.len() > 1 && kinds.contains(&cursor.node().kind());
        if is_closed || !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return nodes;
                }
            }
        }
    }
}

/// Whether a node stands within the file, class or block that holds a declaration.
pub(crate) fn is_in_scope_of(node: Parsed<'_>, declaration: Parsed<'_>) -> bool {
    declaration.parent().is_some_and(|home| home.byte_range().contains(&node.start_byte()))
}

/// The named children, without comments.
pub(crate) fn parts(node: Parsed<'_>) -> Vec<Parsed<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// Whether a symbol stands among its own children.
pub(crate) fn has_token(node: Parsed<'_>, symbol: &str) -> bool {
    node.children(&mut node.walk()).any(|child| child.kind() == symbol)
}

pub(crate) fn fields<'a>(node: Parsed<'a>, name: &str) -> Vec<Parsed<'a>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}
