//! The kinds of off-by-one that are made.

use super::{SYNTAXES, names, outcome, read, seeded};
use crate::model::Syntax;
use crate::selftest::random_source;
use crate::source::Formula;

fn texts(syntax: Syntax, text: &str) -> Vec<String> {
    let mutants = Vec::from_iter(read(syntax, text).unwrap().mutants());
    mutants.iter().map(|mutant| mutant.formula.source().text.to_string()).collect()
}

#[test]
fn a_small_formula_has_exactly_these_mutants() {
    let expected = [
        "!(n%7>1)",
        "(n + 1)%7>1",
        "(n - 1)%7>1",
        "((int)n)%7>1",
        "n%8>1",
        "n%6>1",
        "n%7>=1",
        "n%7>2",
        "n%7>0",
    ];
    assert_eq!(texts(Syntax::Bare, "n%7>1"), expected);
    let last = read(Syntax::Bare, "n%7>1").unwrap().mutants().last().unwrap();
    assert_eq!(last.change, "line 1: `n%7>1` → `n%7>0`");
    assert_eq!(outcome(&last.formula, &[1]), "1");
}

#[test]
fn every_kind_of_mistake_is_made() {
    let text = "int f(long n) { long k = ceil(n / 2.5); return k < 0 && n / 3 ? 1 : 2; }";
    let made = texts(Syntax::C, text);
    let edits = [
        ("ceil", "floor"),
        ("2.5", "1.5"),
        ("k < 0", "k < (-1)"),
        ("k < 0", "k <= 0"),
        ("k < 0 && n / 3", "(k < 0)"),
        ("k < 0 && n / 3", "!(k < 0 && n / 3)"),
        ("k < 0 && n / 3", "false"),
        ("n / 3", "(n / 3 + (n % 3 > 0 ? 1 : 0))"),
        ("long k", "int k"),
        ("long", "int"),
    ];
    for (old, new) in edits {
        assert!(made.contains(&text.replace(old, new)), "{new}");
    }
}

#[test]
fn edits_that_rust_would_not_compile_are_left_out() {
    let text = "fn f(n: u64) -> bool { (n as i128) < (n as f64).sqrt() as i128 }";
    let made = texts(Syntax::Rust, text);
    assert!(made.contains(&text.replace("i128", "i64")));
    assert!(!made.contains(&text.replacen("i128", "i64", 1)));
    assert!(made.iter().any(|mutant| mutant.contains("sqrt() + 1.0)")));
    assert!(!made.iter().any(|mutant| mutant.contains("sqrt() + 1)")));
}

#[test]
fn text_that_macros_hide_is_edited_whole() {
    let made = texts(Syntax::Bare, "#define TEST n < 7 && n\nTEST > 2 /* é */");
    assert!(made.iter().any(|mutant| mutant.contains("TEST >= 2")));
    for syntax in SYNTAXES {
        let source = seeded(1, |bytes| random_source::source(bytes, syntax, &names(&["n"])));
        assert!(Formula::read(&source, &names(&["n"])).unwrap().mutants().next().is_some());
    }
}

#[test]
fn the_same_words_twice_on_a_line_give_mutants_with_different_names() {
    let formula = read(Syntax::Bare, "n % 7 > 1 && n % 7 < 9").unwrap();
    let mut names = Vec::from_iter(formula.mutants().map(|it| it.change));
    names.retain(|name| name.contains("`n % 8`"));
    let change = "line 1: `n % 7` → `n % 8`";
    assert_eq!(names, [change.to_owned(), format!("{change}, occurrence 2")]);
}
