//! Tells from a file's text that no call of its functions can leave anything for the next.
//!
//! In doubt it says that one may.

use tree_sitter::Node;

use super::file::Outline;
use super::tree::{is_among, spelling};
use crate::model::Syntax;

/// These reach what outlives a call, with no variable to show for it.
const LASTING: &str = "extern thread_local rand random strtok errno global globalThis globals \
                       vars setattr __dict__ __class__ exec eval process prototype Object Reflect \
                       System enum setrecursionlimit getcontext environ open fopen asm";
const FUNCTIONS: &str = "function_definition function_declaration function_expression \
                         arrow_function method_declaration method_definition lambda";
const VARIABLES: &str = "declaration field_declaration constant_declaration lexical_declaration \
                         variable_declaration field_definition assignment assignment_expression \
                         named_expression for_statement as_pattern";
const ASSIGNMENTS: &str = "assignment augmented_assignment assignment_expression \
                           augmented_assignment_expression update_expression for_in_statement";

/// Rust has no other way than `static`, and a lifetime of that name is none.
pub(super) fn may_last_in_rust(outline: &Outline) -> bool {
    outline.after("static").count() > outline.after("' static").count()
        || ["extern", "include", "env", "fs", "mod"].iter().any(|word| outline.has(word))
}

pub(super) fn may_last(root: Node, text: &str, syntax: Syntax, outline: &Outline) -> bool {
    let (mut pending, mut harmless_statics) = (vec![(root, false)], 0);
    while let Some((node, is_in_a_call)) = pending.pop() {
        let (kind, written) = (node.kind(), text.get(node.byte_range()).unwrap_or_default());
        let is_a_function = is_among(kind, FUNCTIONS);
        let heading = || written.split('(').next().unwrap_or_default();
        let lasts = match kind {
            "decorator" | "static_initializer" | "class_static_block" => true,
            // Python works a default out once.
            "default_parameter" | "typed_default_parameter" => !is_plain(written, syntax),
            _ if is_among(kind, VARIABLES) && !is_in_a_call => !is_constant(node, written, syntax),
            _ if is_among(kind, ASSIGNMENTS) => assigns_outside(node, text, syntax, outline),
            // A macro may declare anything.
            "expression_statement" => !is_in_a_call && matches!(syntax, Syntax::C | Syntax::Cpp),
            _ => false,
        };
        if lasts {
            return true;
        }
        let is_outermost = !is_in_a_call
            && (is_a_function || is_among(kind, VARIABLES) || kind == "class_declaration");
        harmless_statics += usize::from(
            is_outermost && heading().split_whitespace().take(3).any(|it| it == "static"),
        );
        pending.extend(
            node.children(&mut node.walk()).map(|child| (child, is_in_a_call || is_a_function)),
        );
    }
    root.has_error()
        || outline.after("static").count() > harmless_statics
        || LASTING.split(' ').any(|word| outline.has(word))
}

/// A function under a name, or a number or a text that cannot change.
fn is_constant(node: Node, written: &str, syntax: Syntax) -> bool {
    let value = match node.named_child_count() {
        1 => node.named_child(0).and_then(|it| it.child_by_field_name("value")),
        _ => None,
    };
    let is_fixed = syntax == Syntax::Python && node.kind() == "assignment"
        || written.split_whitespace().any(|word| is_among(word, "const constexpr final"));
    is_fixed
        && (is_plain(written, syntax) || value.is_some_and(|it| is_among(it.kind(), FUNCTIONS)))
}

/// Whether it holds no call, container, pointer or object.
fn is_plain(written: &str, syntax: Syntax) -> bool {
    let is_a_pointer = matches!(syntax, Syntax::C | Syntax::Cpp) && written.contains(['*', '&']);
    !is_a_pointer && !written.contains(['(', '[', '{', '<', '/']) && !written.contains("new ")
}

/// To a member of a function or a class; or in JavaScript to what the call has not made.
fn assigns_outside(node: Node, text: &str, syntax: Syntax, outline: &Outline) -> bool {
    if !matches!(syntax, Syntax::Python | Syntax::JavaScript) {
        return false;
    }
    let Some(target) = node.child_by_field_name("left").or(node.child_by_field_name("argument"))
    else {
        return false;
    };
    let written = spelling(target, text);
    let name = written.split(['.', '[']).next().unwrap_or_default();
    let is_a_function = outline.functions.iter().any(|it| it.name == name);
    let is_the_calls_own = || {
        let mut declared = std::iter::successors(Some(node), Node::parent).flat_map(declared_in);
        declared.find(|&it| spelling(it, text) == name).is_some_and(|variable| {
            written == name
                || written.matches('[').count() == 1 && starts_as_a_new_container(variable)
        })
    };
    written.contains('.') || is_a_function || syntax == Syntax::JavaScript && !is_the_calls_own()
}

/// Any other variable may be a second name for something that lasts.
fn starts_as_a_new_container(variable: Node) -> bool {
    let value = variable.parent().and_then(|declarator| declarator.child_by_field_name("value"));
    value.is_some_and(|it| is_among(it.kind(), "array object new_expression"))
}

/// The names that a JavaScript function, block or loop declares in the plainest ways.
fn declared_in(scope: Node) -> Vec<Node> {
    fn children(node: Node) -> Vec<Node> {
        node.named_children(&mut node.walk()).collect()
    }
    let field = |name| scope.child_by_field_name(name);
    let is_a_declaration =
        |it: &Node| is_among(it.kind(), "lexical_declaration variable_declaration");
    let declarators = children(scope).into_iter().filter(is_a_declaration).flat_map(children);
    let variables = declarators.filter_map(|it| it.child_by_field_name("name"));
    let counter = field("kind").and(field("left"));
    let parameters = field("parameters").into_iter().flat_map(children).chain(field("parameter"));
    variables.chain(counter).chain(parameters).collect()
}
