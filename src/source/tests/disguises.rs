//! Names, types and layouts whose meaning is not the one that their spelling suggests.

use super::lookalikes::{assert_bodies_refused, refusal_of_program};
use super::meaning::assert_outcomes;
use super::refusals::assert_refused;
use super::{names, outcome, source};
use crate::model::{CompilerFacts, HeaderMacro, Source, Syntax};
use crate::source::Formula;

/// What the function `f` gives for 5, or else why it is refused.
fn read_knowing(facts: &CompilerFacts, syntax: Syntax, text: &str) -> String {
    let file = source(syntax, text);
    let (text, function) = (file.text.with_facts(facts.clone()), Some("f".to_owned()));
    let read = Formula::read(&Source { text, function, ..file }, &names(&["n"]));
    read.map_or_else(|refusal| refusal.to_string(), |formula| outcome(&formula, &[5]))
}

#[track_caller]
fn assert_read(facts: &CompilerFacts, syntax: Syntax, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let read = read_knowing(facts, syntax, text);
        assert!(
            read == *expected || expected.len() > 4 && read.contains(expected),
            "{text}\n{read}"
        );
    }
}

#[test]
fn a_headers_macro_is_read_only_if_it_is_known_and_unchanged() {
    let all = [
        ("h_errno", false, "h_errno __h_errno_location"),
        ("major", true, "major"),
        ("LLONG_MAX", false, "LLONG_MAX __LONG_LONG_MAX__"),
        ("assert", true, "assert static_cast bool"),
    ];
    let macros = all.map(|(name, takes_arguments, words)| {
        let words = words.split(' ').map(str::to_owned).collect();
        (name.to_owned(), HeaderMacro { is_predefined: false, takes_arguments, words })
    });
    let cases = [
        ("int f(int n) {\n int h_errno = 1; return n; }", "line 2: this macro of a header"),
        (
            "int major(int k) { return 7; } int f(int n) { return major(n); }",
            "this macro of a header",
        ),
        ("int f(int n) { int major = 7; return major; } int g() { return h_errno; }", "7"),
        (
            "#define __LONG_LONG_MAX__ 1\nint f(int n) { return n < LLONG_MAX; }",
            "line 2: a header's macro",
        ),
        ("#define bool short\nint f(int n) { assert(n); return n; }", "a header's macro"),
        ("#define int long long\nint f(int n) { assert(n < LLONG_MAX); return n; }", "5"),
        (
            "#define sqrt cbrt\n#include <cmath>\n#undef sqrt\nint f(int n) { return n; }",
            "line 2: an #include",
        ),
        (
            "#define _USE_MATH_DEFINES\n#define LIMIT 9\n#include <cmath>\nint f(int n) { return n; }",
            "5",
        ),
    ];
    assert_read(
        &CompilerFacts { macros: macros.into(), ..Default::default() },
        Syntax::Cpp,
        &cases,
    );
}

#[test]
fn a_function_of_the_file_may_not_stand_in_for_the_librarys_or_lose_to_it() {
    let (builtins, overloaded) =
        (["ceilf", "putchar", "pow"].map(String::from), ["nice".to_owned()]);
    let facts = CompilerFacts {
        builtins: builtins.into(),
        overloaded: overloaded.into(),
        ..Default::default()
    };
    let cases = [
        ("float ceilf(float x) { return 0; } int f(int n) { return ceilf(n); }", "another use"),
        ("int putchar(int c) { return 0; } void f(int n) { printf(\"First\\n\"); }", "another use"),
        ("int pow(int a, int b) { return 0; } int f(int n) { return n; }", "5"),
        ("int nice(short k) { return 7; } int f(int n) { return nice(n); }", "another use"),
        ("int nice(long long k) { return 7; } int f(long n) { return nice(n); }", "another use"),
        ("int nice(int k) { return 7; } int f(int n) { return nice(n); }", "7"),
        ("struct A { int nice(short k) { return 7; } int f(int n) { return nice(n); } };", "7"),
        (
            "int __gcd(int a, int b) { return 7; } int f(int n) { return __gcd(n, 1); }",
            "another use",
        ),
        (
            "bool operator==(string a, const char *b) { return 0; } int f(int n) { return n; }",
            "operator",
        ),
    ];
    assert_read(&facts, Syntax::Cpp, &cases);
}

#[test]
fn c_may_give_true_and_false_other_values() {
    let around = "@ int f(int n) { return true + n; }";
    let own = ["enum { true, false };", "enum { false = 3, true };", "const int true = 4;"];
    assert_bodies_refused(Syntax::C, around, &own.map(|it| (it, "another use")));
    assert_outcomes(Syntax::C, around, &[("enum { false, true };", 5, "6")]);
}

#[test]
fn a_vector_of_booleans_is_known_by_its_type() {
    let around = "using bit = bool; int f(int n) { @ }";
    let bodies = [
        "vector<bit> v(1); auto was = v[0]; v[0] = true; return was;",
        "std::vector< /* flags */ bit > v(1); for (auto it : v) it = true; return v[0];",
    ];
    assert_bodies_refused(Syntax::Cpp, around, &bodies.map(|it| (it, "a vector of booleans")));
    assert_outcomes(
        Syntax::Cpp,
        around,
        &[("vector<int> v(1, 7); auto was = v[0]; v[0] = n; return was;", 5, "7")],
    );
}

#[test]
fn ending_the_program_is_a_side_effect_and_a_blank_is_no_flag_of_scanf() {
    let around = "int quit(int n) { if (n == 9) { puts(\"Motu\"); exit(0); } return 0; }
        int say() { puts(\"x\"); return 0; }
        int main() { int n, a[1]; scanf(\"%d\", &n); @; puts(\"Motu\"); }";
    let refusal = |body| refusal_of_program(Syntax::C, &around.replace('@', body));
    for body in
        ["n = quit(n) + say()", "n = quit(n) - 1 / (n - 9)", "if (n == 9) a[quit(n)] = say()"]
    {
        assert!(refusal(body).is_some_and(|it| it.contains("whose order C leaves open")), "{body}");
    }
    assert_eq!(refusal("n = quit(n) + 1"), None);
    let blank = refusal_of_program(Syntax::C, &around.replace("%d", "% d").replace('@', ""));
    assert!(blank.is_some_and(|it| it.contains("this format")));
}

#[test]
fn streams_have_no_order_before_cpp17() {
    let text = "void f(int n) { int k = 0; cout << (k++ ? \"\" : \"Fir\") << (k ? \"st\" : \"\") << endl; }";
    assert_read(&CompilerFacts::default(), Syntax::Cpp, &[(text, "1")]);
    let dated = CompilerFacts { has_unordered_streams: true, ..Default::default() };
    let plain = "void f(int n) { cout << (n ? \"First\" : \"Second\") << endl; }";
    assert_read(&dated, Syntax::Cpp, &[(text, "whose order C leaves open"), (plain, "1")]);
}

#[test]
fn python_is_divided_as_python_divides_it() {
    let around = "def f(n):\n    @";
    let cases = [
        (
            "if n < 0:\n        n = 1\n    \\\n  n = 7\n    return n",
            "line 4: a line that holds only",
        ),
        ("(k # one, two\n    ) = (7,)\n    return k", "what is not a number"),
        ("k = [1]\n    k[1 // 0]: int\n    return n", "this assignment"),
    ];
    assert_bodies_refused(Syntax::Python, around, &cases);
    let cases = [
        ("(k # one, two\n    ) = 7\n    return k", 5, "7"),
        ("if n < 0: n = 1; n = 2\n# far left\n    return n + \\\n  2", 5, "7"),
        ("# a comment continues nothing \\\n    n += 2\n    return n", 5, "7"),
    ];
    assert_outcomes(Syntax::Python, around, &cases);
    assert_refused(
        Syntax::Python,
        &[("# coding: utf-7 (not utf-8)\ndef f(n): return n", "another encoding")],
    );
}

#[test]
fn python_code_that_is_never_run_still_binds_its_names() {
    let around = "k = 7\ndef f(n):\n    if False:\n        @\n    return k";
    let bodies =
        ["def g(a, b=(k := 0)): pass", "lambda a=(k := 0): a", "class A((k := object)): pass"];
    assert_bodies_refused(
        Syntax::Python,
        around,
        &bodies.map(|it| (it, "line 4: this named expression")),
    );
    let caught = [("try: pass\n        except OSError as k: pass", "before it has a value")];
    assert_bodies_refused(Syntax::Python, around, &caught);
    assert_refused(
        Syntax::Python,
        &[("__builtins__ = 0\ndef f(n): return abs(n)", "an assignment to this name")],
    );
}

#[test]
fn a_python_annotation_is_read_only_if_no_input_can_make_it_fail() {
    let refusal = |line: &str| {
        let text = format!("from typing import List\nn = int(input())\n{line}\nprint('Motu')");
        refusal_of_program(Syntax::Python, &text)
    };
    for line in [
        "k: 1 % (n - 9) = 1",
        "if n == 9: k: int[int] = 1",
        "a = [int]; k: a[n] = 1",
        "if n == 9: k: List[int, int] = 1",
    ] {
        assert!(refusal(line).is_some_and(|it| it.contains("line 3: this annotation")), "{line}");
    }
    for line in [
        "if n == 9: k: int = 1",
        "if n: k: List[int] = []",
        "def g(a: List[List[int]]) -> int | None: pass",
    ] {
        assert_eq!(refusal(line), None, "{line}");
    }
}

#[test]
fn javascript_names_are_those_that_node_gives() {
    let around = "const K = 7; function f(n) { @ }";
    let cases = [
        ("var arguments; return arguments ? 1 : 2;", "already has a value"),
        ("const Array = () => 1; return new Array(1);", "this new expression"),
    ];
    assert_bodies_refused(Syntax::JavaScript, around, &cases);
    let dead = ["var [a = K] = [];", "var { a = K } = {};", "var { [K]: a } = {};"]
        .map(|it| format!("if (false) {{ {it} }} return K;"));
    assert_outcomes(Syntax::JavaScript, around, &dead.each_ref().map(|it| (&**it, 5, "7")));
    assert_refused(
        Syntax::JavaScript,
        &[("var module; const f = n => module ? 1 : 2;", "already has a value")],
    );
}

#[test]
fn java_has_methods_that_the_file_does_not_show() {
    let cases = [
        (
            "class A { boolean equals(int a, int b) { return true; } boolean f(long n) { return equals(n); } }",
            "every object has",
        ),
        (
            "class A { void wait(short a, short b) {} int f(int n) { wait(n, n); return n; } }",
            "every object has",
        ),
        (
            "enum A { B; static int valueOf(int a, int b) { return a; } static int f(int n) { return n; } }",
            "outside the subset",
        ),
    ];
    assert_refused(Syntax::Java, &cases);
}

#[test]
fn rust_names_and_places_are_those_that_rustc_finds() {
    let around = "fn f(mut n: u8) -> u8 { let mut a = [1]; @ }";
    let cases = [
        ("a[{ a = [7]; 0 }]", "an earlier operand copies"),
        ("format!(\"{}\", n = 7); n", "a named argument"),
        ("match n { _ if { n = 7; false } => 0, k => k }", "a guard that assigns"),
    ];
    assert_bodies_refused(Syntax::Rust, around, &cases);
    let cases = [
        (
            "struct S; impl S { const SECOND: u8 = 1; fn f(n: u8) -> u8 { Self::SECOND } }",
            "or a verdict",
        ),
        (
            "use Side::First; enum Side { First } fn f(n: u8) -> String { format!(\"{}\", First) }",
            "or a verdict",
        ),
        ("#[no_mangle] fn write() {} fn f(n: u8) -> u8 { n }", "this attribute"),
    ];
    assert_refused(Syntax::Rust, &cases);
}
