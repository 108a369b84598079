//! What is particular to a language stays in its folder under `src/source/languages/`.

use std::path::Path;

use super::PRODUCT;
use crate::common::ROOT;

fn modules_under(folder: &str) -> Vec<&'static str> {
    let prefix = format!("{folder}::");
    let modules = PRODUCT.0.keys().map(String::as_str);
    let modules: Vec<&str> = modules.filter(|name| name.starts_with(&prefix)).collect();
    assert!(!modules.is_empty(), "{folder} has no files");
    modules
}

fn text_of(module: &str) -> String {
    let file = format!("src/{}.rs", module.replace("::", "/"));
    std::fs::read_to_string(Path::new(ROOT).join(file)).unwrap()
}

fn language_of(module: &str) -> Option<&str> {
    module.strip_prefix("source::languages::")?.split("::").next()
}

#[test]
fn shared_code_never_tests_which_language_it_serves() {
    for module in modules_under("source::lower") {
        assert!(!text_of(module).contains("Syntax"), "{module} should ask its `Semantics`");
    }
    for module in modules_under("source::parse") {
        assert!(!text_of(module).contains("Syntax::"), "{module} should ask its `Dialect`");
    }
}

#[test]
fn no_file_uses_a_language_other_than_its_own() {
    for module in modules_under("source").into_iter().filter(|&it| it != "source::languages") {
        for used in PRODUCT.used_by(module) {
            let is_allowed = language_of(&used).is_none_or(|it| Some(it) == language_of(module));
            assert!(is_allowed, "{module} uses {used}");
        }
    }
}

#[test]
fn no_language_adds_methods_to_the_lowerer() {
    for module in modules_under("source::languages") {
        let is_a_file = !PRODUCT.0.keys().any(|other| other.starts_with(&format!("{module}::")));
        if is_a_file {
            let text = text_of(module);
            let mut headings = text.lines().filter(|line| line.starts_with("impl"));
            assert!(!headings.any(|line| line.contains("Lowering")), "{module}");
        }
    }
}
