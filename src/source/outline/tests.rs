//! Outlines of small files in each language.

use tree_sitter::Tree;

use super::tree::parsed;
use super::{Outline, Signature};
use crate::model::SourceText;
use crate::model::Syntax::{self, C, Cpp, Java, JavaScript, Python, Rust};

fn found(source: &str, syntax: Syntax) -> Vec<String> {
    let show = |it: &Signature| format!("{}:{}/{}", it.owners.join("."), it.name, it.parameters);
    Outline::of(&source.into(), syntax).functions.iter().map(show).collect()
}

#[test]
fn definitions_are_told_from_calls_comments_and_strings() {
    let cpp = r#"// int a(int n) {
        int b(int n); char c = '{'; auto s = "int d() {";
        struct S { int e(map<int, int> m, int k) const { if (k) { return b(k); } } };
        const string &S::g(ll n) { rep(i, n) { x++; } each(v, w) y(v); }
        int main(void) { /* } */ }"#;
    assert_eq!(found(cpp, Cpp), ["S:e/2", "S:g/1", ":main/0"]);
    let old_c =
        "#include <math.h>\nf(int n){return 1;}\ng(n, m) { if (n) { return 2; } }\nint h() {}";
    assert_eq!(found(old_c, C), [":f/1", ":g/2", ":h/0"]);
    let java = "class A { static class B { void f(String[] a) throws E { new T() { }; } } }";
    assert_eq!(found(java, Java), ["A.B:f/1"]);
    let rust =
        "fn f<'a>(s: &'a str, n: u64,) -> char { '}' } impl S { fn g(&self) {} } fn main() {}";
    assert_eq!(found(rust, Rust), [":f/2", "S:g/0", ":main/0"]);
    let script = "const f = (n, m) => 1, g = n => `}`; var h = function (n) {}; x = (1);";
    assert_eq!(found(script, JavaScript), [":f/2", ":g/1", ":h/1"]);
    let python = "'''\ndef a(n):\n'''\nclass S:\n def b(self, n):\n  def c(): 0\ndef d(n, m): 0";
    assert_eq!(found(python, Python), ["S:b/1", ":d/2"]);
}

#[test]
fn text_cut_anywhere_is_outlined_without_a_panic() {
    let source = "public class é { def f(a=1, '\\é') { fn g = (=) => /* \"\"\" ` }}} def";
    for syntax in [C, Cpp, Java, JavaScript, Python, Rust] {
        for (cut, _) in source.char_indices() {
            for part in [&source[..cut], &source[cut..]] {
                let functions = Outline::of(&part.into(), syntax).functions;
                assert!(functions.iter().all(|it| part[it.offset..].starts_with(&it.name)));
            }
        }
    }
}

#[test]
fn a_file_is_stateless_only_if_nothing_in_it_can_outlive_a_call() {
    let stateless = [
        (
            C,
            "#include <math.h>\nconst int M = 7;\nstatic int g(int n) { return n; } int f(int n) { int a[9]; for (int i = 0; i < 9; i++) a[i] = n; return a[3]; }",
        ),
        (
            Cpp,
            "using namespace std; class Solution { public: bool f(int n) { map<int, int> m; return m[n]++; } };",
        ),
        (
            Java,
            "class A { static final int M = 7; public static int f(int n) { int[] a = {n}; return a[0] % M; } }",
        ),
        (
            Python,
            "import numpy as np\nM = 10**9 + 7\ndef f(n, k=1):\n    d = {}\n    for i in range(n): d[i] = k\n    return len(d)\nprint(f(3))",
        ),
        (
            JavaScript,
            "const M = 7; const f = (n) => { let m = new Map(); let i = 0; i++; n -= i; return m.size + n; };",
        ),
        (
            JavaScript,
            "function f(n) { for (var i = 0, k = 1; i < 3; i++) for (let x of [k]) n += ++x; return n; }",
        ),
        (JavaScript, "function f(n) { const won = [false]; won[1] = true; return won[n]; }"),
        (Rust, "const M: u64 = 7; fn f(n: u64) -> &'static str { \"a\" }"),
    ];
    let stateful = [
        (C, "int k; int f(int n) { return k++; }"),
        (C, "const char *p = \"ab\"; int f(int n) { return *p++; }"),
        (C, "int f(int n) { static int k; return k++; }"),
        (C, "#define KEEP static\nint f(int n) { KEEP int k; return k++; }"),
        (C, "#define TABLE(a) int a[9]\nTABLE(t); int f(int n) { return t[0]++; }"),
        (C, "int f(int n) { return rand(); }"),
        (Cpp, "namespace a { vector<int> v; } int f(int n) { a::v.push_back(n); return n; }"),
        (Cpp, "vector<int> v(1); int f(int n) { return v[0]++; }"),
        (Cpp, "struct { int k; } s; int f(int n) { return s.k++; }"),
        (Java, "class A { static final int[] K = {0}; static int f(int n) { return K[0]++; } }"),
        (Java, "class A { static int k; int f(int n) { return k++; } }"),
        (Java, "class A { int f(int n) { class B { static int k; } return B.k++; } }"),
        (Python, "memo = {}\ndef f(n): return memo.setdefault(1, n)"),
        (Python, "k = 0\ndef f(n):\n    global k\n    k += 1"),
        (Python, "def f(n, memo={}): return memo.setdefault(1, n)"),
        (Python, "@cache\ndef f(n): return n and f(n - 1)"),
        (Python, "def f(n):\n    f.k = getattr(f, 'k', n)"),
        (Python, "class Solution:\n    seen = set()\n    def f(self, n): self.seen.add(n)"),
        (Python, "def make():\n    seen = []\n    return lambda n: seen.append(n)\nf = make()"),
        (JavaScript, "const memo = {}; function f(n) { return memo[1] ??= n; }"),
        (JavaScript, "let k = 0; function f(n) { return k++; }"),
        (JavaScript, "function f(n) { if (n == 1) k = 1; return k; }"),
        (JavaScript, "function f(n) { if (n == 9) return i; for (i of [1]); }"),
        (JavaScript, "function g(i) { let k; } function f(n) { if (n == 9) return k; k = 1; }"),
        (JavaScript, "function g(i) {} function f(n) { { let i; } if (n == 9) return i; i = 1; }"),
        (JavaScript, "function f(n) { const memo = f; return memo[0] ??= n; }"),
        (JavaScript, "function put(to, n) { return to[0] ??= n; } function f(n) { put(f, n); }"),
        (JavaScript, "function f(n) { return f['k'] ??= n; }"),
        (JavaScript, "const f = (() => { let k = 0; return (n) => k++; })();"),
        (
            Rust,
            "fn f(n: u64) -> u64 { static K: AtomicU64 = AtomicU64::new(0); K.fetch_add(1, Relaxed) }",
        ),
    ];
    for (files, expected) in [(&stateless[..], true), (&stateful, false)] {
        for &(syntax, text) in files {
            let text = text.into();
            assert_eq!(Outline::of(&text, syntax).is_stateless(&text, syntax), expected, "{text}");
        }
    }
}

#[test]
fn a_text_and_its_clones_are_parsed_once_and_only_for_their_own_language() {
    let text = SourceText::from("class A { int f(int n) { return n; } }");
    // A node's id is an address in the tree that it belongs to.
    let class = |tree: &Tree| tree.root_node().child(0).unwrap().child(0).unwrap().id();
    let (first, again) = (parsed(&text, Java), parsed(&text.clone(), Java));
    assert_eq!(class(&first), class(&again));
    assert_eq!(parsed(&text, Cpp).root_node().kind(), "translation_unit");
}
