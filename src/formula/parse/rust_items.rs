//! A Rust file: its limits, the function to read, and what its other items mean for names.

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Attribute, Item, ItemConst, ItemFn, UseTree};

use super::rust::Reader;
use super::{Defined, MAX_DEPTH, Wanted};
use crate::formula::syntax::{Function, Reading, Refusal, Span};

const MAX_TOKENS: usize = 8192;
/// syn recurses at most once for each token. Pages that it does not reach cost nothing.
const STACK_BYTES: usize = 256 << 20;

pub(super) fn span_of(syntax: &impl Spanned) -> Span {
    let bytes = syntax.span().byte_range();
    Span { start: bytes.start, end: bytes.end }
}

/// The names that a file declares, or takes from somewhere other than the standard library.
#[derive(Default)]
pub(super) struct Items<'a> {
    pub constants: HashMap<String, &'a ItemConst>,
    pub declared: HashSet<String>,
    pub imported: HashSet<String>,
}

pub(super) fn read(text: &str, wanted: Wanted) -> Reading<Function> {
    // A thread of its own also frees the table of spans, which only grows while a thread lives.
    std::thread::scope(|scope| {
        let reader = std::thread::Builder::new().stack_size(STACK_BYTES);
        let reading = reader.spawn_scoped(scope, || read_here(text, wanted));
        let reading = reading.map_err(|error| Refusal::of_all(format!("cannot read: {error}")))?;
        reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn read_here(text: &str, wanted: Wanted) -> Reading<Function> {
    let tokens = match text.parse::<TokenStream>() {
        Ok(tokens) => tokens,
        Err(error) => return span_of(&error.span()).refuse("a syntax error"),
    };
    if flattened(tokens.clone())?.len() > MAX_TOKENS {
        return Err(Refusal::of_all(format!("longer than the limit of {MAX_TOKENS} tokens")));
    }
    let file: syn::File = match syn::parse2(tokens.clone()) {
        Ok(file) => file,
        Err(error) => return span_of(&error.span()).refuse(format!("a syntax error: {error}")),
    };
    let (mut items, mut defined) = (Items::default(), Vec::new());
    for item in &file.items {
        items.note(item)?;
        if let Item::Fn(definition) = item {
            let (name, parameters) =
                (definition.sig.ident.to_string(), definition.sig.inputs.len());
            defined.push(Defined { name, parameters, definition });
        }
    }
    let function = wanted.among(defined)?;
    require_plain(&file.attrs)?;
    require_no_inner_attribute(function, tokens)?;
    Reader::new(text, wanted.names, &items).function(function)
}

fn flattened(tokens: TokenStream) -> Reading<Vec<TokenTree>> {
    let (mut flat, mut open) = (Vec::new(), vec![tokens.into_iter()]);
    while let Some(innermost) = open.last_mut() {
        let Some(token) = innermost.next() else {
            open.pop();
            continue;
        };
        if let TokenTree::Group(group) = &token {
            if open.len() > MAX_DEPTH {
                let cause = format!("nested deeper than the limit of {MAX_DEPTH} levels");
                return span_of(&group.span()).refuse(cause);
            }
            open.push(group.stream().into_iter());
        }
        flat.push(token);
    }
    Ok(flat)
}

/// `#[cfg]` can drop any statement or argument.
fn require_no_inner_attribute(function: &ItemFn, file: TokenStream) -> Reading<()> {
    require_plain(&function.attrs)?;
    let inside = span_of(&function.sig).start..span_of(&function.block).end;
    let marks = flattened(file)?.into_iter().filter_map(|token| match token {
        TokenTree::Punct(mark) if mark.as_char() == '#' => Some(span_of(&mark.span())),
        _ => None,
    });
    let mut marks = marks.filter(|mark| inside.contains(&mark.start));
    marks.next().map_or(Ok(()), |mark| mark.outside("an attribute inside the function"))
}

pub(super) fn require_plain(attributes: &[Attribute]) -> Reading<()> {
    let harmless = ["doc", "allow", "expect", "warn", "deny", "forbid", "inline", "must_use"];
    let is_plain = |one: &&Attribute| harmless.iter().any(|name| one.path().is_ident(name));
    let other = attributes.iter().find(|one| !is_plain(one));
    other.map_or(Ok(()), |other| span_of(other).outside("this attribute"))
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|one| one.meta.require_list().ok());
    lists.into_iter().any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl<'a> Items<'a> {
    fn note(&mut self, item: &'a Item) -> Reading<()> {
        let name = match item {
            Item::Const(constant) => {
                self.constants.insert(constant.ident.to_string(), constant);
                &constant.ident
            }
            Item::Fn(function) => &function.sig.ident,
            Item::Static(variable) => &variable.ident,
            Item::Struct(record) => &record.ident,
            Item::Enum(choices) => &choices.ident,
            Item::Type(alias) => &alias.ident,
            Item::Use(import) => return self.import(&import.tree, None),
            Item::Impl(_) => return Ok(()),
            Item::Mod(module) if is_for_tests(&module.attrs) => return Ok(()),
            Item::Macro(syn::ItemMacro { ident: Some(_), .. }) => return Ok(()),
            // A trait, a module or a macro's items could give any name or method a new meaning.
            other => return span_of(other).outside("this item"),
        };
        if name.to_string().starts_with("r#") {
            return span_of(name).outside("a raw name");
        }
        self.declared.insert(name.to_string());
        Ok(())
    }

    fn import(&mut self, tree: &UseTree, root: Option<&syn::Ident>) -> Reading<()> {
        let is_standard = root.is_some_and(|root| root == "std" || root == "core");
        match tree {
            UseTree::Path(path) => self.import(&path.tree, root.or(Some(&path.ident))),
            UseTree::Group(group) => group.items.iter().try_for_each(|one| self.import(one, root)),
            UseTree::Name(_) | UseTree::Glob(_) if is_standard => Ok(()),
            UseTree::Name(name) => {
                self.imported.insert(name.ident.to_string());
                Ok(())
            }
            UseTree::Rename(renamed) => {
                self.declared.insert(renamed.rename.to_string());
                Ok(())
            }
            UseTree::Glob(_) => span_of(tree).outside("a `*` import from outside `std`"),
        }
    }
}
