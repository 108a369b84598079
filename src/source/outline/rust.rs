//! Outlines Rust, as syn parses it.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::{ImplItem, Item, Type};

use super::file::{Outline, Signature};

/// syn recurses at most once for each token. Pages that it does not reach cost nothing.
const MAX_TOKENS: usize = 16_384;
const STACK_BYTES: usize = 512 << 20;

pub(super) fn outline(text: &str) -> Option<Outline> {
    let read = || {
        let tokens: TokenStream = text.parse().ok()?;
        let items = without_bodies(tokens.clone(), true);
        let is_short = words(items.clone()).len() <= MAX_TOKENS;
        let file = if is_short { syn::parse2::<syn::File>(items).ok() } else { None };
        let functions = file.iter().flat_map(|file| &file.items).flat_map(functions).collect();
        Some(Outline { words: words(tokens), functions })
    };
    std::thread::scope(|scope| {
        let reader = std::thread::Builder::new().stack_size(STACK_BYTES);
        reader.spawn_scoped(scope, read).ok()?.join().ok()?
    })
}

/// Empties every pair of braces but an `impl`'s, so that a long file is little to parse.
fn without_bodies(tokens: TokenStream, is_file: bool) -> TokenStream {
    let mut in_impl = false;
    let emptied = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let inside =
                if in_impl { without_bodies(group.stream(), false) } else { TokenStream::new() };
            in_impl = false;
            Group::new(Delimiter::Brace, inside).into()
        }
        other => {
            in_impl |= is_file && matches!(&other, TokenTree::Ident(word) if word == "impl");
            other
        }
    };
    tokens.into_iter().map(emptied).collect()
}

fn words(tokens: TokenStream) -> Vec<String> {
    let (mut words, mut open) = (Vec::new(), vec![tokens.into_iter()]);
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            None => drop(open.pop()),
            Some(TokenTree::Group(group)) => {
                words.push(if group.delimiter() == Delimiter::Brace { "{" } else { "(" }.into());
                open.push(group.stream().into_iter());
            }
            Some(token) => words.push(token.to_string().trim_end_matches('"').to_owned()),
        }
    }
    words
}

fn functions(item: &Item) -> Vec<Signature> {
    let signature = |it: &syn::Signature, owners| Signature {
        name: it.ident.to_string(),
        offset: it.ident.span().byte_range().start,
        owners,
        parameters: it.inputs.len() - usize::from(it.receiver().is_some()),
        ..Signature::default()
    };
    match item {
        Item::Fn(function) => vec![signature(&function.sig, Vec::new())],
        Item::Impl(block) if block.trait_.is_none() => {
            let Type::Path(ty) = &*block.self_ty else { return Vec::new() };
            let owners = || ty.path.segments.iter().map(|it| it.ident.to_string()).collect();
            let method = |item: &ImplItem| match item {
                ImplItem::Fn(method) => Some(signature(&method.sig, owners())),
                _ => None,
            };
            block.items.iter().filter_map(method).collect()
        }
        _ => Vec::new(),
    }
}
