//! Reads a crate's files, and finds the file that defines each thing that another uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Item, UseTree, Visibility};

/// A module or an item, from the crate's root: `games::brick::minimax`.
type ItemPath = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// What each imported name and each child module stands for.
    scope: BTreeMap<String, ItemPath>,
    /// Its private imports and the paths in its code, as written. A re-export uses nothing.
    paths: Vec<ItemPath>,
    pub types: Vec<String>,
    pub strings: Vec<String>,
    pub has_functions: bool,
}

/// The product's modules: those of tests, which may reach anywhere, are left out.
#[derive(Default)]
pub struct Crate(pub BTreeMap<String, Module>);

impl Crate {
    pub fn read(src: &Path) -> Self {
        let mut whole = Self::default();
        whole.add(src, &[]);
        whole
    }

    fn add(&mut self, src: &Path, path: &[String]) {
        let folder = src.join(path.join("/"));
        let files = [folder.join("lib.rs"), folder.join("mod.rs"), folder.with_extension("rs")];
        let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap();
        let mut module = Module::default();
        for item in syn::parse_file(&text).unwrap().items {
            match &item {
                Item::Mod(child) if is_left_out(&child.attrs) => {}
                Item::Fn(function) if is_left_out(&function.attrs) => {}
                Item::Mod(child) if child.content.is_none() => {
                    let name = child.ident.to_string();
                    module.scope.insert(name.clone(), vec!["self".into(), name.clone()]);
                    self.add(src, &[path, &[name]].concat());
                }
                Item::Use(import) => {
                    module.import(
                        &import.tree,
                        Vec::new(),
                        matches!(import.vis, Visibility::Inherited),
                    );
                }
                // These macros declare a module for each of their lines.
                Item::Macro(listing)
                    if listing.ident.is_none() && path.starts_with(&["games".into()]) =>
                {
                    for name in
                        listing.mac.tokens.clone().into_iter().map(|token| token.to_string())
                    {
                        let file = folder.join(&name);
                        let exists = file.is_dir() || file.with_extension("rs").exists();
                        if exists && name.starts_with(char::is_lowercase) {
                            self.add(src, &[path, &[name]].concat());
                        }
                    }
                }
                _ => module.note(&item),
            }
        }
        self.0.insert(path.join("::"), module);
    }

    /// The other modules that define what this one uses.
    pub fn used_by(&self, name: &str) -> BTreeSet<String> {
        let here = name.split("::").filter(|part| !part.is_empty()).map(str::to_owned).collect();
        let homes = self.0[name].paths.iter().filter_map(|path| self.home(&here, path));
        homes.filter(|home| home != name).collect()
    }

    /// Follows a path through imports and re-exports. `None` if it leads out of the crate.
    fn home(&self, from: &ItemPath, path: &[String]) -> Option<String> {
        let Some((first, rest)) = path.split_first() else { return Some(from.join("::")) };
        let child = [&from[..], &path[..1]].concat();
        match first.as_str() {
            "crate" => self.home(&Vec::new(), rest),
            "self" => self.home(from, rest),
            "super" => self.home(&from[..from.len() - 1].to_vec(), rest),
            "std" => None,
            _ if self.0.contains_key(&child.join("::")) && !rest.is_empty() => {
                self.home(&child, rest)
            }
            _ => match self.0[&from.join("::")].scope.get(first) {
                // Naming a module uses nothing yet.
                Some(meant) if meant[..] == ["self", first] => None,
                Some(meant) if meant[0] == *first => None,
                Some(meant) => self.home(from, &[meant, rest].concat()),
                None => Some(from.join("::")),
            },
        }
    }

    /// Modules that each use the next, and the last the first.
    pub fn circles(&self) -> Vec<Vec<String>> {
        let (mut circles, mut seen) = (Vec::new(), BTreeSet::new());
        for name in self.0.keys() {
            self.walk(name, &mut Vec::new(), &mut seen, &mut circles);
        }
        circles
    }

    fn walk(
        &self,
        name: &str,
        trail: &mut Vec<String>,
        seen: &mut BTreeSet<String>,
        circles: &mut Vec<Vec<String>>,
    ) {
        if let Some(start) = trail.iter().position(|earlier| earlier == name) {
            circles.push(trail[start..].to_vec());
        } else if seen.insert(name.to_owned()) {
            trail.push(name.to_owned());
            self.used_by(name).iter().for_each(|next| self.walk(next, trail, seen, circles));
            trail.pop();
        }
    }
}

/// Tests, and what stands in for a feature that is off.
fn is_left_out(attributes: &[Attribute]) -> bool {
    let mut texts = attributes.iter().map(|it| it.meta.to_token_stream().to_string());
    let openings = ["test", "cfg (test", "cfg (all (test", "cfg (not (feature"];
    texts.any(|text| openings.iter().any(|opening| text.starts_with(opening)))
}

impl Module {
    fn import(&mut self, tree: &UseTree, mut path: ItemPath, is_private: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_private);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.import(it, path.clone(), is_private));
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(name) => (name.ident.to_string(), Some(name.rename.to_string())),
        };
        path.extend((name != "self").then_some(name));
        self.scope.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        self.paths.extend(is_private.then_some(path));
    }

    fn note(&mut self, item: &Item) {
        self.types.extend(match item {
            Item::Struct(it) => Some(it.ident.to_string()),
            Item::Enum(it) => Some(it.ident.to_string()),
            Item::Trait(it) => Some(it.ident.to_string()),
            Item::Type(it) => Some(it.ident.to_string()),
            _ => None,
        });
        self.has_functions |= matches!(item, Item::Fn(_) | Item::Impl(_) | Item::Macro(_));
        self.scan(item.to_token_stream());
    }

    /// Tokens, rather than syntax, so that the insides of macros count too.
    fn scan(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Vec::new(), 0);
        for token in tokens.into_iter().map(Some).chain([None]) {
            if matches!(&token, Some(TokenTree::Punct(mark)) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if colons != 2 || !matches!(token, Some(TokenTree::Ident(_))) {
                let ended = std::mem::take(&mut path);
                let is_a_type = |name: &String| name.starts_with(char::is_uppercase);
                self.paths
                    .extend((ended.len() > 1 || ended.iter().any(is_a_type)).then_some(ended));
            }
            colons = 0;
            match token {
                Some(TokenTree::Ident(name)) => path.push(name.to_string()),
                Some(TokenTree::Group(group)) => self.scan(group.stream()),
                Some(TokenTree::Literal(literal)) => self.strings.push(literal.to_string()),
                _ => {}
            }
        }
    }
}
