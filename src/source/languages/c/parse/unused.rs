//! What a contestant's template may hold without being read, since it cannot bear on a run.

use super::types::innermost;
use crate::source::parse::nodes::{Parsed, descendants, descendants_outside, parts};
use crate::source::parse::walker::{Declared, Walker};

/// Types of the library that no value in the subset has, or converts to by itself.
const OTHER_TYPES: &str = "array bitset complex deque list map multimap multiset pair priority_queue \
                           queue set stack tuple unordered_map unordered_set vector";
/// The library's other types and functions that touch nothing but what they make.
const INERT: &str = "acos acosl atan atan2 chrono cos count greater high_resolution_clock less log log2 \
                     max min mt19937 mt19937_64 now numeric_limits pow random_device sin sqrt std \
                     steady_clock string system_clock time time_since_epoch \
                     uniform_int_distribution";

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|it| it == name)
}

impl<'a> Walker<'a> {
    /// Whether making a global variable can have no effect on any other, or on a stream.
    pub(super) fn is_inert_global(&self, (declaration, declarator): Declared<'a>) -> bool {
        let own = innermost(declarator);
        let parts = declaration.child_by_field_name("type").into_iter().chain([declarator]);
        parts.flat_map(descendants).all(|it| it == own || self.is_inert_part(it, true))
    }

    fn is_inert_part(&self, node: Parsed<'a>, may_be_own: bool) -> bool {
        let name = self.text(node);
        match node.kind() {
            "assignment_expression"
            | "update_expression"
            | "lambda_expression"
            | "new_expression" => false,
            kind if !kind.ends_with("identifier") || node.child_count() > 0 => true,
            _ if self.definitions.contains_key(name) && node.kind() != "field_identifier" => false,
            _ if let Some(&(holder, own)) = self.aliases.get(name) => {
                let mut others = descendants(holder).into_iter().filter(|&it| it != innermost(own));
                own.end_byte() <= node.start_byte()
                    && others.all(|it| self.is_inert_part(it, may_be_own))
            }
            _ if self.taken.contains(name) => may_be_own && self.is_plain_data(name),
            // A method of another global's type is the library's, or that global is read.
            _ if let Some(&other) = self.globals.get(name) => {
                other.1.end_byte() <= node.start_byte() && self.is_inert_global(other)
            }
            _ => {
                is_among(name, INERT)
                    || is_among(name, OTHER_TYPES)
                    || self.facts.macros.contains_key(name) && is_a_limit(name)
            }
        }
    }

    /// Whether a class of the file runs no code when it is made or destroyed.
    fn is_plain_data(&self, name: &str) -> bool {
        let is_it = |it: &&Parsed<'a>| {
            it.kind().ends_with("_specifier") && self.field_text(**it, "name") == name
        };
        let is_plain = |member: Parsed<'a>| match member.kind() {
            "function_definition" | "access_specifier" => {
                member.kind() == "access_specifier" || member.child_by_field_name("type").is_some()
            }
            "field_declaration" => descendants(member)
                .into_iter()
                .all(|it| it.kind() == "field_identifier" || self.is_inert_part(it, false)),
            _ => false,
        };
        self.file.iter().filter(is_it).all(|&class| {
            let members = class.child_by_field_name("body").map(parts);
            parts(class).len() == 2 && members.is_some_and(|all| all.into_iter().all(is_plain))
        })
    }

    /// Whether no operator in the subset can reach this one, which takes a type that it lacks.
    pub(super) fn is_idle_operator(&self, name: Parsed<'a>) -> bool {
        let mut around = std::iter::successors(name.parent(), Parsed::parent);
        let is_a_friend = around.clone().any(|it| it.kind() == "friend_declaration");
        if !is_a_friend && around.any(|it| it.kind() == "field_declaration_list") {
            return true;
        }
        let is_another_type = |parameter: Parsed<'a>| {
            let spelled = self.field_text(parameter, "type").trim_start_matches("std::");
            let head = spelled.split(['<', ' ']).next().unwrap_or_default();
            is_among(head, OTHER_TYPES) && spelled.contains('<') || self.taken.contains(head)
        };
        let parameters = name.parent().and_then(|it| it.child_by_field_name("parameters"));
        let is_a_symbol = !self.text(name)["operator".len()..].contains(char::is_alphabetic);
        is_a_symbol && parameters.map(parts).unwrap_or_default().into_iter().any(is_another_type)
    }

    /// Whether a class or a template has static members that may run code before `main` does.
    pub(super) fn has_static_data(&self, item: Parsed<'a>) -> bool {
        let runs_code = |member: Parsed<'a>| {
            let has = |word| parts(member).into_iter().any(|it| self.text(it) == word);
            (member.kind() == "declaration" || has("static")) && !has("constexpr") && {
                let mut pieces = descendants(member).into_iter();
                !pieces.all(|it| it.kind() == "field_identifier" || self.is_inert_part(it, false))
            }
        };
        // A template makes nothing until it is used, which the subset cannot do.
        let is_a_template =
            item.kind() == "template_declaration" && !parts(parts(item)[0]).is_empty();
        let members = descendants_outside(item, &["function_definition"]);
        !is_a_template
            && members.into_iter().filter(|it| it.kind() != "function_definition").any(runs_code)
    }
}

fn is_a_limit(name: &str) -> bool {
    name.ends_with("_MAX") || name.ends_with("_MIN") || name == "M_PI"
}
