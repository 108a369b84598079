//! Python works annotations out, so one may fail or have an effect.

use crate::source::parse::nodes::{Parsed, descendants, parts};
use crate::source::parse::walker::Walker;
use crate::source::syntax::Reading;

const TYPES: [&str; 8] = ["bool", "dict", "float", "int", "list", "set", "str", "tuple"];
/// The kinds of node that types are spelled with.
const SPELLING: &str = "attribute binary_operator ellipsis generic_type identifier list member_type \
    none string string_content string_end string_start subscript tuple type type_parameter union_type";

impl<'a> Walker<'a> {
    pub(super) fn require_inert_annotation(&self, annotation: Parsed<'a>) -> Reading<()> {
        let mut around = std::iter::successors(annotation.parent(), Parsed::parent);
        let is_in_a_class =
            |block: Parsed| block.parent().is_some_and(|it| it.kind() == "class_definition");
        let is_always_run = around.all(|it| it.kind() != "block" || is_in_a_class(it));
        if self.is_a_sure_type(annotation) || is_always_run && self.is_constant_type(annotation) {
            return Ok(());
        }
        self.span(annotation).outside("this annotation")
    }

    /// Whether it cannot fail, as `int`, `"Tree"` and `list[int]` cannot.
    fn is_a_sure_type(&self, node: Parsed<'a>) -> bool {
        match (node.kind(), &parts(node)[..]) {
            ("type", &[only]) => self.is_a_sure_type(only),
            ("identifier", _) => {
                TYPES.contains(&self.text(node)) && self.scopes.find(self.text(node)).is_none()
            }
            ("none", _) => true,
            ("string", _) => self.is_docstring(node),
            ("generic_type", &[container, items]) => {
                let items = parts(items);
                let takes_them = match self.text(container) {
                    "list" | "set" | "dict" | "tuple" => self.is_a_sure_type(container),
                    name @ ("List" | "Optional") => items.len() == 1 && self.is_from_typing(name),
                    _ => false,
                };
                takes_them
                    && items.into_iter().all(|it| {
                        it.kind() == "type"
                            && !self.text(it).contains(['"', '\''])
                            && self.is_a_sure_type(it)
                    })
            }
            _ => false,
        }
    }

    /// Whether its driver imports what LeetCode does.
    pub(super) fn is_leetcode(&self) -> bool {
        let is_solution = |it: &Parsed<'a>| self.field_text(*it, "name") == "Solution";
        self.wanted.function_only() && parts(self.file[0]).iter().any(is_solution)
    }

    fn is_from_typing(&self, name: &str) -> bool {
        let Some(variable) = self.scopes.find(name) else { return self.is_leetcode() };
        let imports_it = |it: &Parsed<'a>| {
            self.field_text(*it, "module_name") == "typing"
                && parts(*it).iter().any(|&it| self.text(it) == name)
        };
        self.scopes.global(name) == Some(variable)
            && !self.is_assigned(name)
            && parts(self.file[0]).iter().any(imports_it)
    }

    /// Whether it has no effect, and fails on every input if it fails on any.
    fn is_constant_type(&self, annotation: Parsed<'a>) -> bool {
        descendants(annotation).into_iter().filter(Parsed::is_named).all(|it| {
            SPELLING.split(' ').any(|kind| kind == it.kind()) && !self.is_assigned(self.text(it))
        })
    }

    fn is_assigned(&self, name: &str) -> bool {
        let targets = self.file.iter().filter(|it| it.kind() != "binary_operator");
        let mut names =
            targets.filter_map(|it| it.child_by_field_name("left")).flat_map(descendants);
        self.scopes.find(name).is_some() && names.any(|it| self.text(it) == name)
    }
}
