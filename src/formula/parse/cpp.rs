//! What C++ adds to C: its casts, its overloads and `std`.

use std::collections::HashSet;

use super::walker::{Parsed, Walker, descendants, parts};
use crate::formula::syntax::{Reading, Type};

/// The `a` of an `a < b || c > (d)` that was taken for a template.
pub(super) fn misread_comparison<'t>(node: Parsed<'t>, text: &str) -> Option<Parsed<'t>> {
    let name = node.child_by_field_name("name").filter(|_| node.kind() == "template_function")?;
    let joins_operands = |inner: &Parsed| {
        matches!(inner.kind(), "binary_expression" | "conditional_expression" | "&&" | "&")
    };
    let is_a_cast = text[name.byte_range()].ends_with("_cast");
    let arguments = descendants(node.child_by_field_name("arguments")?);
    (!is_a_cast && arguments.iter().any(joins_operands)).then_some(name)
}

impl<'a> Walker<'a> {
    /// The type that `static_cast<T>(x)`, `T(x)` or `(T)(x)` converts to.
    pub(super) fn conversion_named(&mut self, callee: Parsed<'a>) -> Reading<Option<Type>> {
        if callee.kind() != "template_function" {
            return self.c_type_named(callee);
        }
        if self.text(self.field(callee, "name")?) != "static_cast" {
            return Ok(None);
        }
        let argument = self.only_part(self.field(callee, "arguments")?)?;
        match argument.kind() {
            "type_descriptor" => self.c_described(argument).map(Some),
            _ => self.c_type_named(argument),
        }
    }

    pub(super) fn class_names(&self) -> HashSet<&'a str> {
        let kinds = ["struct_specifier", "class_specifier", "union_specifier", "enum_specifier"];
        let classes = self.file.iter().filter(|node| kinds.contains(&node.kind()));
        classes.filter_map(|class| Some(self.text(class.child_by_field_name("name")?))).collect()
    }

    /// Whether this node is `using std::name;`.
    pub(super) fn imports_from_std(&self, node: Parsed<'a>, name: &str) -> bool {
        self.is_using(node, &format!("usingstd::{name};"))
    }

    fn is_using(&self, node: Parsed<'a>, without_blanks: &str) -> bool {
        node.kind() == "using_declaration" && self.text(node).replace(' ', "") == without_blanks
    }

    /// Whether a call is sure to see the overloads in `std`.
    pub(super) fn reaches_std(&self, callee: Parsed<'a>, name: &str) -> bool {
        let opens_std = |item: Parsed<'a>| {
            item.end_byte() <= callee.start_byte()
                && (self.is_using(item, "usingnamespacestd;") || self.imports_from_std(item, name))
        };
        self.text(callee).starts_with("std::") || parts(self.file[0]).into_iter().any(opens_std)
    }
}
