//! What is not read, since reading it wrongly could give a false proof.

use super::{SYNTAXES, names, read, source};
use crate::model::Syntax;
use crate::source::Formula;

#[track_caller]
pub(super) fn assert_refused(syntax: Syntax, cases: &[(&str, &str)]) {
    let surprise = |(text, cause): &(&str, &str)| match read(syntax, text) {
        Ok(_) => Some(format!("read: {text}")),
        Err(error) => (!error.to_string().contains(cause)).then(|| format!("{text}\n{error}")),
    };
    assert_eq!(Vec::from_iter(cases.iter().filter_map(surprise)), [""; 0]);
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
        ("log(n) > 1", "this call is outside the subset that formulas may use: `log(n)`"),
        ("sqrt(n)", "not a float"),
        ("sqrt(n) % 2", "expected an integer, found a double"),
        ("min(n)", "expected 2 operands"),
        ("n > 1.0L", "this literal"),
        ("n > 99999999999999999999", "this literal"),
        ("int k = 0;\nint *p = &k;\nreturn k;", "file, line 2: this pointer"),
        ("pow(n, 0.5) > 1", "not a small whole constant"),
        ("int t[9]; t[n] = 1; return 1;", "a place that depends on the input"),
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
        ("#if 1 > 0\n#endif\nint f(int n) { return 1; }", "line 1: this condition"),
        ("#pragma GCC optimize(\"Ofast\")\nint f(int n) { return n / 3.0; }", "line 1"),
        ("#pragma GCC optimize(\"wrapv\")\nint f(int n) { return 1; }", "this directive"),
        ("#include \"mine.h\"\nint f(int n) { return 1; }", "a header of your own"),
        ("#define M_PI 3\n#include <math.h>\nint f(int n) { return n > M_PI; }", "may redefine"),
        ("int f(int n) { int \\u00e9 = 1; return n; }", "an escape in a name"),
        ("int f(int n) { int é = 1; return n; }", "a name that is not ASCII"),
        ("#include <tgmath.h>\nint f(int n) { return 1; }", "this header"),
        ("#define g(x) x##x\nint f(int n) { return g(1); }", "line 2: a macro with `#`"),
        ("#define NDEBUG\n#include <assert.h>\nint f(int n) { assert(n++); return n; }", "NDEBUG"),
        ("int f(int n) { return n++ + n; }", "whose order C leaves open"),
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
        ("int f(int n) { return 1 + f(n - 1); }", "a recursion of this kind"),
        ("double sqrt(double, int); int f(int n) { return sqrt(n); }", "`sqrt(double, int)`"),
        ("int f(int n) { return 1; } int g(int n) { return 2; }", "could be the formula: `f`, `g`"),
        ("int f(int n, int m) { return 1; }", "no function takes the parameters (n)"),
        ("int f(int n) { return 1; }\nint main() { ) }", "line 2: a syntax error"),
        ("typedef a b; typedef b a; int f(a n) { return 1; }", "this type"),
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
        ("struct A { int k; int f(int n) { return 1; } };", "a method"),
        (
            "struct A { int max(int a, int b); }; struct B : A { int f(int n) { return max(n, 1); } };",
            "a method",
        ),
        ("int f(int n) { return max(n, 1); } int max(int a, int b) { return a; }", "not declared"),
        ("int f(int n) { return endl; } const int endl = 1;", "nor a constant"),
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
        ("import b.Math; class A { int f(int n) { return Math.abs(n); } }", "this name"),
        (
            "class A { int f(int n) { return abs(n); } int abs() { return 0; } }",
            "expected 0 arguments",
        ),
        (
            "import static java.lang.Math.*; class A { boolean f(int n) { return n > E; } }\n\
             class B { static final int E = 0; }",
            "another class gives to a field",
        ),
        (
            "class A { int f(int n) { return Math.max(n, 1); } }\n\
             class B { static class Math { static int max(int a, int b) { return a; } } }",
            "this name",
        ),
        (
            "class A { boolean f(Integer n) { Integer k = 1000; return n == k; } }",
            "two boxed numbers",
        ),
        ("class A { int f(int n) { return n ? 1 : 2; } }", "expected a boolean"),
        ("class A { int f(int n) { return 2147483648; } }", "this literal is not"),
        ("class A { boolean f(int n) { return \"a\" == \"a\"; } }", "addresses"),
    ];
    assert_refused(Syntax::Java, &cases);
}

#[test]
fn rust() {
    let cases = [
        ("fn f(n: u64) -> bool {\n unsafe { true } }", "line 2: this expression"),
        ("fn f(n: u64) -> bool { n > 1u32 }", "expected an unsigned 64-bit integer"),
        ("fn f(n: u8) -> bool { n > 256 }", "this literal is not"),
        ("fn f(n: u64) -> bool { #[cfg(any())] return true; false }", "an attribute inside"),
        ("#[cfg(any())] const K: u8 = 1; fn f(n: u8) -> u8 { K }", "this attribute"),
        ("static FIRST: u8 = 2; fn f(n: u64) -> u8 { FIRST }", "not a local variable"),
        ("use a::SECOND as FIRST; fn f(n: u64) -> Player { FIRST }", "not a local variable"),
        ("enum Player { First } fn f(n: u64) -> Player { Player::First }", "this type"),
        ("type u64 = u8; fn f(n: u64) -> bool { true }", "this type"),
        ("use a::min; fn f(n: u8) -> u8 { min(n, 1) }", "this call"),
        ("trait T {} fn f(n: u64) -> bool { true }", "this item"),
        ("fn f(mut n: u64) -> bool { *(&mut n) = 0; true }", "this expression"),
        ("fn f(n: u64) -> bool { n > }", "a syntax error"),
    ];
    assert_refused(Syntax::Rust, &cases);
}

#[test]
fn a_list_may_not_change_under_a_lazy_iterator() {
    let cases = [
        "def f(n):\n    a = [1, 2]\n    m = map(int, a)\n    a[0] = n\n    return sum(m) > 5",
        "def f(n):\n    a = [1, 2]\n    m = map(int, a)\n    a.append(n)\n    return sum(m) > 5",
        "def f(n):\n    a = ['1']\n    m = iter(a)\n    a[0] = '2'\n    return int(next(m)) > n",
    ];
    assert_refused(Syntax::Python, &cases.map(|text| (text, "that an iterator reads")));
}

#[test]
fn a_function_may_leave_nothing_behind_for_the_next_case() {
    let cases = [
        (
            "k = 0\ndef f(n):\n    global k\n    k += 1\n    return k",
            "anything but a local variable",
        ),
        ("seen = []\ndef f(n):\n    seen.append(n)\n    return 1", "outlives the call"),
        ("def f(n, seen=[]):\n    return 1", "no function takes"),
        ("def f(n):\n    return 1\n    yield", "this yield"),
    ];
    assert_refused(Syntax::Python, &cases);
    assert_refused(
        Syntax::JavaScript,
        &[("let k = 0; const f = n => ++k;", "anything but a local")],
    );
}

#[test]
fn a_program_is_read_only_if_it_treats_every_case_of_every_file_alike() {
    let game = crate::games::stones();
    let read = |start: &str, answer: &str| {
        let text = format!(
            "#include <stdio.h>\nint main() {{ int t, n, last = 0; scanf(\"%d\", &t);\n\
             for (int i = {start}; i < t; i++) {{ scanf(\"%d\", &n); {answer}; last = n; }} }}"
        );
        let source =
            crate::model::Source { function: Some("main".to_owned()), ..source(Syntax::C, &text) };
        Formula::read_as(&source, &game, Some(&game.layout)).map(drop).map_err(|it| it.to_string())
    };
    let says = |test: &str| format!("puts({test} ? \"First\" : \"Second\")");
    assert_eq!(read("0", &says("n % 7 > 1")), Ok(()));
    for (start, answer, cause) in [
        ("0", says("n % 7 > 1 || last == 9"), "a file of 2 cases"),
        ("0", says("n % 7 > 1 || (t == 17 && i == 3)"), "a file of 17 cases"),
        ("t > 9", says("n % 7 > 1"), "a file of 10 cases"),
        ("0", says("n % 7 > 1").replace("puts", "printf"), "a file of 2 cases"),
    ] {
        assert!(read(start, &answer).is_err_and(|it| it.contains(cause)), "{answer}");
    }
}

/// Both languages zero every global before any code runs, so `late` stays 1 in these.
#[test]
fn a_global_may_not_be_assigned_before_its_declaration() {
    let game = crate::games::stones();
    let programs = [
        (
            Syntax::Cpp,
            "int start(); int early = start(); int late;\n\
             int start() { return late = 1; } int main() {}",
        ),
        (
            Syntax::Java,
            "class A { static int early = start(); static int late;\n\
             static int start() { return late = 1; } public static void main(String[] a) {} }",
        ),
        (
            Syntax::Java,
            "class A { static int early = start(); static int start() { return B.late = 1; }\n\
             public static void main(String[] a) {} } class B { static int late; }",
        ),
    ];
    for (syntax, text) in programs {
        let source =
            crate::model::Source { function: Some("main".to_owned()), ..source(syntax, text) };
        let error = Formula::read_as(&source, &game, Some(&game.layout)).unwrap_err();
        assert!(error.to_string().contains("assigned before its declaration"), "{text}\n{error}");
    }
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
#[ignore = "slow: parses 40,000 levels of nesting"]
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
