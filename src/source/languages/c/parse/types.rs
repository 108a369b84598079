//! The types of C and C++ on a 64-bit Unix, and the declarations that spell them.

use std::collections::{HashMap, HashSet};

use crate::model::Syntax;
use crate::source::parse::nodes::{Parsed, fields, has_token, parts};
use crate::source::parse::walker::{Declared, Nature, Walker};
use crate::source::syntax::{Reading, Type};

/// What a declaration says of one name.
#[derive(Default, Clone, Copy)]
pub(super) struct Declaration<'a> {
    /// `None` for `auto`, `void`, an array or an object.
    pub ty: Option<Type>,
    /// Of an array or a vector.
    pub element: Option<Type>,
    pub length: Option<Parsed<'a>>,
    pub nature: Option<Nature>,
    pub is_vector: bool,
    /// Whether it, or each of its items, is a `std::string`.
    pub is_string: bool,
    pub is_reference: bool,
    pub is_constant: bool,
    pub is_static: bool,
    is_constexpr: bool,
}

impl Declaration<'_> {
    pub fn of(ty: Type) -> Self {
        Self { ty: Some(ty), ..Self::default() }
    }
}

/// The name at the heart of a declarator.
pub(super) fn innermost(mut declarator: Parsed<'_>) -> Parsed<'_> {
    while let Some(inner) = inner(&declarator) {
        declarator = inner;
    }
    declarator
}

fn inner<'t>(declarator: &Parsed<'t>) -> Option<Parsed<'t>> {
    match declarator.kind() {
        "reference_declarator" => declarator.named_child(0),
        _ => declarator.child_by_field_name("declarator"),
    }
}

pub(super) fn is_type_name(word: &str) -> bool {
    built_in(word, 64).is_some() || matches!(word, "const" | "char" | "void" | "std")
}

/// The names that a file gives to types, each with the node that holds the type.
pub(super) fn type_aliases<'t, 's>(
    root: Parsed<'t>,
    text: &'s str,
) -> HashMap<&'s str, Declared<'t>> {
    let mut aliases = HashMap::new();
    for item in parts(root) {
        let (holder, names) = match item.kind() {
            "type_definition" => (Some(item), fields(item, "declarator")),
            "alias_declaration" => (item.child_by_field_name("type"), fields(item, "name")),
            _ => continue,
        };
        for (holder, name) in holder.into_iter().cycle().zip(names) {
            aliases.insert(&text[innermost(name).byte_range()], (holder, name));
        }
    }
    aliases
}

fn built_in(spelled: &str, long_bits: u8) -> Option<Type> {
    let mut words: Vec<&str> = spelled.split_whitespace().collect();
    let signed = !words.contains(&"unsigned");
    let states_sign = !signed || words.contains(&"signed");
    words.retain(|word| !matches!(*word, "signed" | "unsigned"));
    words.sort_unstable();
    let bits = match words[..] {
        ["char"] if states_sign => 8,
        ["short"] | ["int", "short"] => 16,
        [] if states_sign => 32,
        ["int"] => 32,
        ["long"] | ["int", "long"] => long_bits,
        ["long", "long"] | ["int", "long", "long"] => 64,
        ["__int128"] => 128,
        [name] if !states_sign => return library_type(name),
        _ => return None,
    };
    Some(Type::Int { bits, signed })
}

fn library_type(name: &str) -> Option<Type> {
    Some(match name {
        "bool" | "_Bool" => Type::Bool,
        "float" => Type::F32,
        "double" => Type::F64,
        "size_t" => Type::unsigned(64),
        "__int128_t" => Type::signed(128),
        "__uint128_t" => Type::unsigned(128),
        _ => {
            let (unsigned, bits) = name.strip_suffix("_t")?.split_once("int")?;
            let bits = bits.parse().ok().filter(|bits| [8, 16, 32, 64].contains(bits))?;
            match unsigned {
                "" => Type::signed(bits),
                "u" => Type::unsigned(bits),
                _ => return None,
            }
        }
    })
}

impl<'a> Walker<'a> {
    pub(super) fn long_bits(&self) -> u8 {
        if self.facts.has_narrow_long { 32 } else { 64 }
    }

    /// Reads a declaration, a parameter, a function's value or a cast.
    pub(super) fn c_declared(
        &mut self,
        holder: Parsed<'a>,
        declarator: Option<Parsed<'a>>,
    ) -> Reading<Declaration<'a>> {
        let specifiers = self.c_specifiers(holder)?;
        self.c_layers(specifiers, holder, declarator)
    }

    pub(super) fn c_specifiers(&self, holder: Parsed<'a>) -> Reading<Declaration<'a>> {
        let own =
            ["type", "declarator", "body", "default_value"].map(|field| fields(holder, field));
        let own: HashSet<Parsed> = own.into_iter().flatten().collect();
        let mut declared = Declaration::default();
        for part in parts(holder).into_iter().filter(|part| !own.contains(part)) {
            match self.text(part) {
                "const" => declared.is_constant = true,
                "constexpr" => declared.is_constexpr = true,
                "static" => declared.is_static = true,
                "inline" | "register" => {}
                _ => return self.span(part).outside("this specifier"),
            }
        }
        Ok(declared)
    }

    /// Adds the type, and what one declarator makes of it.
    pub(super) fn c_layers(
        &mut self,
        mut declared: Declaration<'a>,
        holder: Parsed<'a>,
        declarator: Option<Parsed<'a>>,
    ) -> Reading<Declaration<'a>> {
        let specifier = self.field(holder, "type")?;
        let mut layers: Vec<Parsed> = std::iter::successors(declarator, inner).collect();
        layers.retain(|layer| match layer.kind() {
            "init_declarator" | "identifier" | "field_identifier" | "type_identifier"
            | "primitive_type" => false,
            "function_declarator" => holder.kind() != "function_definition",
            _ => true,
        });
        let (spelled, is_variable) =
            (self.library_name(specifier).unwrap_or(""), holder.kind() == "declaration");
        let is_a_parameter = holder.kind() == "parameter_declaration";
        let takes_lists = is_a_parameter && self.wanted.names.has_lists();
        let array =
            layers.pop_if(|it| (is_variable || takes_lists) && it.kind() == "array_declarator");
        declared.is_reference = layers
            .pop_if(|it| {
                is_a_parameter && it.kind() == "reference_declarator" && !has_token(*it, "&&")
            })
            .is_some();
        let kinds: Vec<&str> = layers.iter().map(Parsed::kind).collect();
        let ty = match (spelled, &kinds[..], array) {
            ("auto", [], None) if self.is_deduced(specifier) => None,
            ("void", [], None) if holder.kind() == "function_definition" => None,
            ("char", [], Some(_)) if takes_lists => {
                return Ok(Declaration { ty: Some(Type::Text), ..declared });
            }
            ("char", [], Some(array))
                if self.wanted.names.has_lists()
                    && declarator.is_some_and(|it| it == array || self.is_blanked(it)) =>
            {
                let (ty, length) = (Some(Type::Text), Some(self.field(array, "size")?));
                return Ok(Declaration { ty, length, nature: Some(Nature::Buffer), ..declared });
            }
            // A local array would be gone by the time that its text is printed.
            ("char", [], Some(array))
                if self.scopes.is_in_routine() || array.child_by_field_name("size").is_some() =>
            {
                return self.unsupported(array);
            }
            ("char", [], Some(_)) => {
                return Ok(Declaration {
                    ty: Some(Type::Text),
                    is_constant: declared.is_constant || declared.is_constexpr,
                    ..declared
                });
            }
            ("char", ["pointer_declarator"], _) => {
                declared.is_constant =
                    parts(layers[0]).iter().any(|&part| self.text(part) == "const");
                Some(Type::Text)
            }
            ("FILE", ["pointer_declarator"], None) if is_variable => None,
            (_, ["pointer_declarator"], None) if takes_lists => {
                return Ok(Declaration { element: Some(self.c_type(specifier)?), ..declared });
            }
            (_, [], None) if self.cpp_variable(specifier, is_variable, &mut declared)? => None,
            (_, [], _) => Some(self.c_type(specifier)?),
            _ => return self.unsupported(layers[0]),
        };
        declared.is_constant |= declared.is_constexpr;
        declared.is_string |= spelled == "string";
        Ok(match array {
            Some(array) => {
                Declaration { element: ty, length: array.child_by_field_name("size"), ..declared }
            }
            None if spelled == "string" => {
                Declaration { ty, nature: Some(Nature::String), ..declared }
            }
            None => Declaration { ty, ..declared },
        })
    }

    /// The type in a cast.
    pub(super) fn c_described(&mut self, descriptor: Parsed<'a>) -> Reading<Type> {
        let declared = self.c_declared(descriptor, descriptor.child_by_field_name("declarator"))?;
        declared.ty.map_or_else(|| self.unsupported(descriptor), Ok)
    }

    pub(super) fn c_type(&mut self, specifier: Parsed<'a>) -> Reading<Type> {
        match self.c_type_named(specifier)? {
            Some(ty) => Ok(ty),
            None => self.span(specifier).outside("this type"),
        }
    }

    pub(super) fn c_type_named(&mut self, specifier: Parsed<'a>) -> Reading<Option<Type>> {
        let (spelled, span) = (self.text(specifier), self.span(specifier));
        if self.scopes.local(spelled).is_some() {
            return Ok(None);
        }
        let ty = match self.aliases.get(spelled) {
            // A method may hide the name, and so may the library above the `typedef`.
            Some(&(_, name))
                if specifier.start_byte() < name.end_byte()
                    || self.definitions.contains_key(spelled) =>
            {
                None
            }
            Some(&(holder, name)) => {
                self.scopes.descend(span)?;
                self.require_known_macros(holder)?;
                let declarator = holder
                    .child_by_field_name("declarator")
                    .map(|other| if holder.kind() == "type_definition" { name } else { other });
                let locals = self.scopes.hide_locals();
                let declared = self.c_declared(holder, declarator)?;
                self.scopes.restore(locals);
                self.scopes.ascend();
                declared.ty
            }
            None if self.library_name(specifier).is_none() => None,
            None => match spelled.strip_prefix("std::").unwrap_or(spelled) {
                "string" if self.syntax == Syntax::Cpp => Some(Type::Text),
                "char" if self.wanted.names.has_lists() => Some(Type::ASCII),
                plain => built_in(plain, self.long_bits()),
            },
        };
        Ok(ty.map(|ty| self.scopes.spelled(span, ty)))
    }
}
