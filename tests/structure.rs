//! The rules of the layout, checked on the source text.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top down. A layer may use only those after it.
const LAYERS: [&str; 10] = [
    "cli", "fuzzing", "harness", "report", "engine", "judge", "games", "formula", "program", "game",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return Some(path.with_extension("rs")).filter(|file| file.exists()).into_iter().collect();
    };
    let paths = entries.map(|entry| entry.unwrap().path());
    let of_each = paths.map(|path| match path.extension() {
        None => sources(&path),
        Some(extension) => Some(path.clone()).filter(|_| extension == "rs").into_iter().collect(),
    });
    of_each.flatten().collect()
}

/// Without comments and unit tests, which may reach anywhere.
fn product_code(path: &Path) -> String {
    let inside = path.strip_prefix(src()).unwrap();
    let mut stems = inside.iter().map(|part| Path::new(part).file_stem().unwrap());
    if stems.any(|stem| stem == "tests" || stem == "testing") && inside != "cli/tests.rs" {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("\nmod tests {").next().unwrap().lines();
    code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The modules of `forbidden` that the code names in a path or an import.
fn uses<'a>(code: &str, prefix: &str, forbidden: &[&'a str]) -> Vec<&'a str> {
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_';
    let named: Vec<&str> = code
        .split(prefix)
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        })
        .filter_map(|path| path.trim_start().split(|c| !is_in_a_name(c)).next())
        .collect();
    forbidden.iter().copied().filter(|module| named.contains(module)).collect()
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn the_scan_sees_a_planted_import() {
    assert_eq!(uses("use crate::{game::Game, cli};", "crate::", &LAYERS), ["cli", "game"]);
    assert_eq!(uses("let x = crate::games::all();", "crate::", &LAYERS), ["games"]);
}

#[test]
fn imports_point_down() {
    for (at, layer) in LAYERS.iter().enumerate() {
        let files = sources(&src().join(layer));
        assert!(!files.is_empty(), "there is no layer {layer}");
        for file in files {
            let above = uses(&product_code(&file), "crate::", &LAYERS[..at]);
            assert!(above.is_empty(), "{} uses {above:?}", file.display());
        }
    }
}

#[test]
fn engines_know_no_particular_game() {
    for file in ["judge", "engine"].iter().flat_map(|layer| sources(&src().join(layer))) {
        let named = uses(&product_code(&file), "games::", &["brick", "towers", "stones"]);
        assert!(named.is_empty(), "{} uses {named:?}", file.display());
    }
}

#[test]
fn no_implementation_imports_a_sibling() {
    for (game, folder) in whowins::games::all().iter().zip(["brick", "towers", "stones"]) {
        let modules: Vec<String> =
            game.implementations().map(|name| name.replace('-', "_")).collect();
        let modules: Vec<&str> = modules.iter().map(String::as_str).collect();
        for module in modules.iter().chain(&["specimens"]) {
            let files = sources(&src().join("games").join(folder).join(module));
            assert!(!files.is_empty(), "{folder} has no file for {module}");
            for (file, prefix) in files.iter().flat_map(|file| [(file, "super"), (file, folder)]) {
                let siblings = uses(&product_code(file), &format!("{prefix}::"), &modules);
                assert!(siblings.is_empty(), "{} uses {siblings:?}", file.display());
            }
        }
    }
}
