//! The rules of the layout, checked on the source text.

mod imports;
mod languages;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use imports::Crate;

use crate::common::{Folder, ROOT};

/// From the top down. A layer may use only those after it.
const LAYERS: [&str; 19] = [
    "api", "cli", "selftest", "task", "report", "check", "games", "gamefile", "catalog", "oracle",
    "engine", "judge", "rules", "program", "problem", "source", "ir", "model", "support",
];

static PRODUCT: LazyLock<Crate> = LazyLock::new(|| Crate::read(&Path::new(ROOT).join("src")));

fn height(module: &str) -> usize {
    let layer = module.split("::").next().unwrap();
    let from_the_bottom = LAYERS.iter().rev().chain(&[""]).position(|known| *known == layer);
    from_the_bottom.unwrap_or_else(|| panic!("{layer} is not a layer"))
}

/// The built-in game in whose folder a module lies.
fn game_of(module: &str) -> Option<&str> {
    module.strip_prefix("games::")?.split("::").next()
}

#[test]
fn planted_imports_are_followed_through_re_exports_groups_and_macros() {
    let folder = Folder::empty();
    folder.write("lib.rs", "mod a; mod b; mod c;");
    folder.write("a/mod.rs", "mod inner; pub use inner::Far;");
    folder.write("a/inner.rs", "pub struct Far; fn f() { vec![crate::c::g()]; }");
    folder.write("b.rs", "use crate::{a::{self, Far}}; pub fn h() {}");
    folder.write("c.rs", "use super::b; pub fn g() { b::h() } #[test] fn t() { crate::a::Far; }");
    assert_eq!(Crate::read(folder.path()).circles(), [["a::inner", "c", "b"]]);
}

#[test]
fn imports_point_down() {
    for module in PRODUCT.0.keys() {
        let above = PRODUCT.used_by(module).into_iter().find(|it| height(it) > height(module));
        assert_eq!(above, None, "{module} uses a layer above its own");
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let circles = Vec::from_iter(PRODUCT.circles().iter().map(|circle| circle.join(" uses ")));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn no_two_types_share_a_name_outside_the_implementations() {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for (name, module) in PRODUCT.0.iter().filter(|(name, _)| game_of(name).is_none()) {
        module.types.iter().for_each(|ty| homes.entry(ty).or_default().push(name));
    }
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}

#[test]
fn the_layers_between_the_games_and_the_command_line_know_no_particular_game() {
    let names = Vec::from_iter(PRODUCT.0.keys().filter_map(|name| game_of(name)));
    let between = height("judge")..=height("task");
    let is_of_a_game = |name: &str| name.starts_with("games") || name.contains("frozen");
    let is_general = |name: &str| between.contains(&height(name)) && !is_of_a_game(name);
    for (name, module) in PRODUCT.0.iter().filter(|(name, _)| is_general(name)) {
        let used = PRODUCT.used_by(name).into_iter().find(|used| game_of(used).is_some());
        let named = module.strings.iter().find(|text| names.contains(&text.trim_matches('"')));
        assert_eq!((used, named), (None, None), "{name}");
    }
}

#[test]
fn every_file_of_a_game_is_listed() {
    let entries = |folder: &Path| std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    for game in entries(&Path::new(ROOT).join("src/games")).filter(|path| path.is_dir()) {
        for file in entries(&game).chain([game.clone()]).filter(|it| !it.ends_with("mod.rs")) {
            let listing = file.with_file_name("mod.rs");
            let name = file.file_stem().unwrap().display();
            let text = std::fs::read_to_string(&listing).unwrap();
            let lines = [format!("mod {name};"), format!("    {name}:"), format!("    {name},")];
            let is_listed = lines.iter().any(|line| text.contains(line));
            assert!(is_listed, "{} needs a line in {}", file.display(), listing.display());
        }
    }
}

/// Shared constants and the `Player` type are no logic.
#[test]
fn a_file_beside_an_implementation_shares_no_code_with_it() {
    let uses = BTreeMap::from_iter(PRODUCT.0.keys().map(|user| (user, PRODUCT.used_by(user))));
    for game in whowins::games::all() {
        for name in game.implementations() {
            let module = format!("games::{}::{name}", game.name()).replace('-', "_");
            assert!(PRODUCT.0.contains_key(&module), "{name} must be the file of {module}");
            for used in PRODUCT.used_by(&module).iter().filter(|&used| used != "model::answer") {
                assert!(!PRODUCT.0[used].has_functions, "{module} uses code of {used}");
            }
            let mut users = uses.iter().filter(|(_, used)| used.contains(&module));
            assert!(users.all(|(user, _)| module.starts_with(*user)), "{module} is shared");
        }
    }
}
