//! What is not read, since reading it wrongly could give a false proof.

use super::{SYNTAXES, names, read, source};
use crate::formula::Formula;
use crate::game::Syntax;

#[track_caller]
fn assert_refused(syntax: Syntax, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        match read(syntax, text) {
            Ok(_) => panic!("read: {text}"),
            Err(error) => assert!(error.to_string().contains(cause), "{text}\n{error}"),
        }
    }
}

#[test]
fn bare_formulas() {
    let cases = [
        (" ", "file: the formula is empty"),
        ("n +", "line 1: a syntax error"),
        ("n > 1)", "a syntax error"),
        ("m > 1", "an unknown name (the known ones are n): `m`"),
        ("n = 1", "an inner assignment"),
        ("n++ > 1", "an inner assignment"),
        ("pow(n, 2) > 1", "this call is outside the subset that formulas may use: `pow(n, 2)`"),
        ("sqrt(n)", "not a float"),
        ("sqrt(n) % 2", "expected an integer, found a double"),
        ("min(n)", "expected 2 operands"),
        ("n > 1.0L", "this literal"),
        ("n > 99999999999999999999", "this literal"),
        ("int k = 0;\nwhile (n) k++;\nreturn k;", "file, line 2: a loop"),
        ("return 1; } int g() { return 2;", "closes nothing"),
        ("int k; return k;", "before it has a value"),
        ("int k = 1; k++;", "returns nothing"),
        ("if (n) return \"First\"; return 2;", "expected a string"),
    ];
    assert_refused(Syntax::Bare, &cases);
}

#[test]
fn c_and_cpp() {
    let cases = [
        ("#if 1\n#endif\nint f(int n) { return 1; }", "line 1: this directive"),
        ("#pragma GCC optimize(\"Ofast\")\nint f(int n) { return 1; }", "this directive"),
        ("#include \"mine.h\"\nint f(int n) { return 1; }", "a header of your own"),
        ("#define M_PI 3\n#include <math.h>\nint f(int n) { return n > M_PI; }", "may redefine"),
        ("int f(int n) { int \\u00e9 = 1; return n; }", "an escape in a name"),
        ("int f(int n) { int é = 1; return n; }", "a name that is not ASCII"),
        ("#include <tgmath.h>\nint f(int n) { return 1; }", "this header"),
        ("#define abs(x) 1\nint f(int n) { return abs(n); }", "line 2: a macro with arguments"),
        ("int f(int n) { // \\\n return 1;\n return 2; }", "a continued line"),
        ("int f(int n) { static int k = 0; k++; return k; }", "a static variable"),
        ("int f(int n) { static const int k = n; return k; }", "a static variable"),
        ("int k = 1; int f(int n) { return k; }", "a global variable that can change"),
        ("const char *k = \"First\"; const char *f(int n) { return k; }", "that can change"),
        ("int k; int f(int n) { k = n; return 1; }", "anything but a local variable"),
        ("int f(int n) { long double k = n; return k; }", "this type"),
        ("int f(int n) { char k = n; return k; }", "this type"),
        ("int f(int n) { volatile int k = n; return k; }", "this specifier"),
        ("char *f(int n) { char word[] = \"First\"; return word; }", "an array"),
        ("[[gnu::optimize(\"Ofast\")]] int f(int); int f(int n) { return 1; }", "this extension"),
        ("#include <../mine.h>\nint f(int n) { return 1; }", "a header of your own"),
        ("int f(int *n) { return 1; }", "pointer"),
        ("int f(int n) { return f(n - 1); }", "this call"),
        ("double sqrt(double, int); int f(int n) { return sqrt(n); }", "another use"),
        ("int f(int n) { return 1; } int g(int n) { return 2; }", "could be the formula: `f`, `g`"),
        ("int f(int n, int m) { return 1; }", "no function takes the parameters (n)"),
        ("int f(int n) { return 1; }\nint main() { ) }", "line 2: a syntax error"),
        ("typedef a b; typedef b a; int f(a n) { return 1; }", "nested deeper"),
        ("const int k = k; int f(int n) { return k; }", "nested deeper"),
    ];
    assert_refused(Syntax::C, &cases);
    assert_refused(Syntax::Cpp, &cases);
    assert_refused(Syntax::C, &[("int f(int n) { return min(n, 1); }", "this call")]);
    let cases = [
        ("int f(long n) { return abs(n); }", "headers decide"),
        ("int f(float n) { return sqrt(n); }", "headers decide"),
        ("int f(long n) { return std::min(n, 1); }", "expected a signed 64-bit integer"),
        ("int f(int n) { return 1; } int f(long n, int k = 0) { return 2; }", "defined twice"),
        ("int f(int n) { int &k = n; k++; return n; }", "reference"),
        ("int f(int n) { int k(n); return k; }", "outside the subset"),
        ("struct A { int f(int n) { return 1; } };", "a method"),
        ("namespace a {} int f(int n) { return 1; }", "namespace"),
        ("struct string {}; string f(int n) { return \"First\"; }", "this type"),
    ];
    assert_refused(Syntax::Cpp, &cases);
}

#[test]
fn java() {
    let cases = [
        ("class A { int f(int n) { // \\u000a return 1;\n return 2; } }", "a Unicode escape"),
        ("class A { static int k = 1; int f(int n) { return k; } }", "that can change"),
        ("class Math {} class A { int f(int n) { return Math.abs(n); } }", "this call"),
        ("import b.Math; class A { int f(int n) { return Math.abs(n); } }", "this call"),
        ("class A { int f(int n) { return abs(n); } int abs() { return 0; } }", "this call"),
        ("class A { int f(Integer n) { return 1; } }", "this type"),
        ("class A { int f(int n) { return n ? 1 : 2; } }", "expected a boolean"),
        ("class A { int f(int n) { return 2147483648; } }", "this literal is not"),
        ("class A { String f(int n) { return \"Fi\" + \"rst\"; } }", "expected a number"),
    ];
    assert_refused(Syntax::Java, &cases);
}

#[test]
fn rust() {
    let cases = [
        ("fn f(n: u64) -> bool {\n loop {} }", "line 2: a loop"),
        ("fn f(n: u64) -> bool { n > 1u32 }", "expected an unsigned 64-bit integer"),
        ("fn f(n: u8) -> bool { n > 256 }", "this literal is not"),
        ("fn f(n: u64) -> bool { #[cfg(any())] return true; false }", "an attribute inside"),
        ("#[cfg(any())] const K: u8 = 1; fn f(n: u8) -> u8 { K }", "this attribute"),
        ("static FIRST: u8 = 2; fn f(n: u64) -> u8 { FIRST }", "not a local variable"),
        ("use a::SECOND as FIRST; fn f(n: u64) -> Player { FIRST }", "not a local variable"),
        ("enum Player { First } fn f(n: u64) -> Player { Player::First }", "this type"),
        ("type u64 = u8; fn f(n: u64) -> bool { true }", "this type"),
        ("fn min(a: u8, b: u8) -> u8 { a } fn f(n: u8) -> u8 { min(n, 1) }", "this call"),
        ("trait T {} fn f(n: u64) -> bool { true }", "this item"),
        ("fn f(mut n: u64) -> bool { n > 1 && { n = 0; true } }", "after `&&`"),
        ("fn f(n: u64) -> bool { n > }", "a syntax error"),
    ];
    assert_refused(Syntax::Rust, &cases);
}

#[test]
fn a_named_function_is_taken_from_among_several() {
    let mut file = source(Syntax::C, "int f(int n) { return 1; } int g(int n) { return 2; }");
    file.function = Some("g".to_owned());
    assert_eq!(super::outcome(&Formula::read(&file, &names(&["n"])).unwrap(), &[0]), "2");
    file.function = Some("h".to_owned());
    let error = Formula::read(&file, &names(&["n"])).unwrap_err();
    assert_eq!(error.to_string(), "file: there is no function `h`");
}

#[test]
fn text_past_a_limit_is_refused_without_overflowing_the_stack() {
    for syntax in SYNTAXES {
        let around = match syntax {
            Syntax::Bare => "@",
            Syntax::Rust => "fn f(n: i64) -> i64 { @ }",
            Syntax::Java => "class A { long f(long n) { return @; } }",
            _ => "long f(long n) { return @; }",
        };
        let nested = |depth: usize| format!("{}n{}", "(".repeat(depth), ")".repeat(depth));
        let signs = |depth: usize| format!("{}n", "- ".repeat(depth));
        let chain = |depth: usize| format!("n{}", "+n".repeat(depth / 2));
        for deep in [&nested as &dyn Fn(usize) -> String, &signs, &chain] {
            assert!(read(syntax, &around.replace('@', &deep(180))).is_ok());
            for depth in [8000, 40_000] {
                let error = read(syntax, &around.replace('@', &deep(depth))).unwrap_err();
                assert!(error.to_string().contains("limit"), "{syntax:?}: {error}");
            }
        }
    }
    let doubling: String = (1..30).map(|at| format!("#define a{at} a{0}+a{0}\n", at - 1)).collect();
    assert_refused(Syntax::Bare, &[(&format!("{doubling}a29"), "expands past the limit")]);
}
