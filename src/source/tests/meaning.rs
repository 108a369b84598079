//! Each language's traps, with the value that its standard gives.

use super::{names, outcome, read, source};
use crate::model::{Budget, Domain, Input, Names, Syntax};
use crate::source::Formula;

#[track_caller]
pub(super) fn assert_outcomes(syntax: Syntax, around: &str, cases: &[(&str, u64, &str)]) {
    for &(body, n, expected) in cases {
        let text = around.replace('@', body);
        let formula = read(syntax, &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(outcome(&formula, &[n]), expected, "n = {n} in {text}");
    }
}

#[test]
fn bare_formulas() {
    let cases = [
        ("n % 7 > 1", 8, "2"),
        ("n%7<2 ? Second : first;", 9, "1"),
        ("n ? \"first\" : \"Second\"", 1, "first"),
        ("n > 3 ? 1 : 0", 1, "0"),
        ("(n > 3) & (n > 4)", 1, "2"),
        ("n*n>3", 2, "1"),
        ("(n)-1", 10, "9"),
        ("(n)*3 + (n)&7", 10, "0"),
        ("(isqrt(n))-1", 100, "9"),
        ("(int)-1 * n", 10, "-10"),
        ("n > 0", 1 << 63, "overflow"),
        ("abs(-n)", 1 << 40, "1099511627776"),
        ("n / (n - 1)", 1, "crash"),
        ("n == 1 || n / (n - 1)", 1, "1"),
        ("if (n == 1) return 2; return n > 5; // the rest", 6, "1"),
        ("int k; if (n > 1) k = 7; return k;", 1, "crash"),
        ("int k; if (n > 1) k = 7; return k;", 2, "7"),
        ("if (n > 1) return 7;", 1, "crash"),
        ("int k = 3; { int k = 4; k++; } --k; k <<= n; return k;", 2, "8"),
    ];
    assert_outcomes(Syntax::Bare, "@", &cases);
}

#[test]
fn c() {
    let around = "#include <stdlib.h>\n#define SUM 1 + 2 // unbracketed\n#define each(i) for(;;)\n\
                  typedef unsigned long long u64;\nstatic const int BASE = 10, NEXT = BASE + 1;\n\
                  long long k;\nlong long f(long long n) { @ }\nint main(void) { while (k) {} }";
    let cases = [
        ("return abs(n);", (1 << 32) + 5, "5"),
        ("return llabs(-n);", (1 << 32) + 5, "4294967301"),
        ("return SUM * n;", 5, "11"),
        ("int BASE = 0; return NEXT + BASE;", 0, "11"),
        ("return (u64)(n - 1) % 10;", 0, "5"),
        ("return (u64)-n % 10;", 1, "5"),
        ("return -1 < 1u;", 0, "0"),
        ("return -2147483648 - 1;", 0, "-2147483649"),
        ("return -0x80000000;", 0, "2147483648"),
        ("return 010 + 0b11;", 0, "11"),
        ("int k = n; return k * k;", 46341, "overflow"),
        ("unsigned k = n; return k * k + 7;", 65536, "7"),
        ("unsigned short k = n; return k * k;", 65535, "overflow"),
        ("return 1 << n;", 31, "overflow"),
        ("return 1u >> n;", 32, "overflow"),
        ("return -n / 2 * 10 + -n % 2;", 7, "-31"),
        ("return (int)(n * 1.5);", 1 << 31, "overflow"),
        ("return sqrt((float)n) * 1e9;", 2, "1414213562"),
        ("return llround(n / -2.0);", 5, "-3"),
    ];
    assert_outcomes(Syntax::C, around, &cases);
    let words =
        "const char A[] = \"First\", *const B = \"Second\"; const char *f(int n) { return @; }";
    assert_outcomes(Syntax::C, words, &[("n ? A : B", 1, "1"), ("n ? A : B", 0, "2")]);
}

#[test]
fn cpp() {
    let around = "#include <bits/stdc++.h>\nusing namespace std;\nusing ll = long long;\n\
                  #define int long long\nconstexpr ll TEN = 1'0;\nint f(int n) { @ }\n\
                  signed main() { vector<int> v(3); cout << f((int)v.size()) << endl; }";
    let cases = [
        ("return abs(-n);", (1 << 32) + 5, "4294967301"),
        ("return sqrt((float)n) * 1e9;", 2, "1414213538"),
        ("auto k = static_cast<short>(n); k += TEN; return k;", 32767, "-32759"),
        ("return ll(n / 2.0) + (ll)(n / 4.0) + std::max(n, TEN);", 7, "14"),
        ("ll k = 9; return (n < k || k > (n)) + 4;", 7, "5"),
        ("ll k = 9; return (n < k && k > -n) + 4;", 7, "5"),
        ("return 1 << 31;", 0, "-2147483648"),
        ("return (n xor 3) + pow(n, 3) + __builtin_clz(n) + __builtin_ctzll(n);", 12, "1773"),
        ("vector<int> v(3, 4); v.push_back(9); for (auto x : v) n += x; return n;", 1, "22"),
        ("return (not n or n > 3 and n < 9) * 7;", 5, "7"),
    ];
    assert_outcomes(Syntax::Cpp, around, &cases);
    let class =
        "struct A { int f(int n) { return max(n, 9); } int max(int a, int b) { return a; } };";
    assert_outcomes(Syntax::Cpp, "@", &[(class, 5, "5")]);
    let words = "std::string f(int n) { std::string s = \"Second\"; if (n) s = \"@\"; return s; }";
    assert_outcomes(Syntax::Cpp, words, &[("First", 1, "1"), ("x", 0, "2"), ("x", 1, "x")]);
}

#[test]
fn java() {
    let around = "import static java.lang.Math.*;\nclass A { static final long BIG = 1L << 40;\n\
                  public static long f(final long n) { @ } public static void main(String[] a) {} }";
    let cases = [
        ("return (n)-1 + BIG;", 5, "1099511627780"),
        ("return 1 << n;", 35, "8"),
        ("return -1 >>> n;", 28, "15"),
        ("return 0xFFFFFFFF + n;", 0, "-1"),
        ("return -2147483648 % -1;", 0, "0"),
        ("return (int)(n * 1e30);", 1, "2147483647"),
        ("return (short)(n * 1e30);", 1, "-1"),
        ("return Math.round(n / -2.0);", 5, "-2"),
        ("return round(n);", 16_777_217, "16777216"),
        ("int k = 7; k *= 1.5; return k;", 0, "10"),
        ("var k = (int) n; return k * k;", 46341, "-2147479015"),
        ("return Math.floorMod(-n, 7L) * 10 + Long.bitCount(n);", 5, "22"),
        ("return Math.multiplyExact(n, n);", 1 << 32, "overflow"),
        ("return switch ((int) n) { case 1, 2 -> 7; default -> 9; };", 2, "7"),
        ("out: for (;;) for (int k : new int[] {3, 4}) if (k > n) break out; return 8;", 3, "8"),
    ];
    assert_outcomes(Syntax::Java, around, &cases);
    let two_classes = "import static java.lang.Math.*; class A { int f(int n) { return @; } }\n\
                       class B { static int max(int a, int b) { return a; } }";
    assert_outcomes(Syntax::Java, two_classes, &[("max(n, 9)", 5, "9"), ("B.max(n, 9)", 5, "5")]);
}

#[test]
fn rust() {
    let around = "use std::cmp::min;\nconst TWICE: u64 = ONCE * 2;\nconst ONCE: u64 = 21;\n\
                  /// Doc.\nfn f(n: u64) -> i64 { @ }\nfn main() {}\n#[cfg(test)]\nmod tests {}";
    let cases = [
        ("(n - 1) as i64", 0, "overflow"),
        ("n as i8 as i64", 200, "-56"),
        ("let k = 1 << n; k as i64", 31, "-2147483648"),
        ("let k = 1 << n; k", 31, "2147483648"),
        ("let k = 200; let j = k + k; (k + n as u8) as i64", 0, "overflow"),
        ("3_000_000_000 as i64", 0, "3000000000"),
        ("(n as f64 * -1e30) as u8 as i64", 1, "0"),
        ("let n = n + TWICE; min(n, 50).div_ceil(4) as i64", 0, "11"),
        ("let k; if n > 3 { return 7; } else { k = -9223372036854775808; } k + 8", 4, "7"),
        ("let k = if n > 3 { return 7 } else { 9 }; k", 3, "9"),
        ("let up = |k: u128| k + 1; (up(u128::from(n)) >> 60) as i64", u64::MAX, "16"),
        ("match n.checked_sub(5) { Some(0..=2) => 7, Some(k) => k as i64, None => -4 }", 9, "4"),
        ("let mut k = 0; for _ in 250..=255u8 { k += 1 } k", 0, "6"),
        ("let a = [1, 2]; let mut b = a; b[0] = 9; a[n as usize] + 4", 0, "5"),
        ("let mut k = 4; if n > 1 && { k = 5; true } {} k", 2, "5"),
        ("(n.pow(2).count_ones() + n.saturating_sub(9).leading_zeros()) as i64", 7, "67"),
        ("i64::from(n.is_multiple_of(n)) + !4", 0, "-4"),
    ];
    assert_outcomes(Syntax::Rust, around, &cases);
    let own = "const FIRST: &str = \"Second\"; fn f(n: u8) -> String { FIRST.@() }";
    assert_outcomes(Syntax::Rust, own, &[("to_string", 1, "2"), ("into", 256, "overflow")]);
}

#[test]
fn python() {
    let cases = [
        ("-n // 2 * 10 + -n % 3", 7, "-38"),
        ("n % -3 + (n ** 2).bit_length()", 7, "4"),
        ("int(n / 2) + int(n // 0.3) + (0 or n)", 7, "33"),
        ("(3 < n <= 7) + 4 + math.isqrt(n)", 7, "7"),
        ("n // (n - 7)", 7, "crash"),
        ("[4, 5][n] + [6, 7][-1]", 1, "12"),
        ("[4, 5][n]", 2, "crash"),
        ("n ** 3 > 0", 1 << 60, "unsettled"),
        ("n / 2 > 0", 1 << 60, "unsettled"),
    ];
    assert_outcomes(Syntax::Python, "import math\ndef f(n):\n    return @\n", &cases);
}

#[test]
fn javascript() {
    let cases = [
        ("n | 0", (1 << 32) + 5, "5"),
        ("-n >>> 28", 1, "15"),
        ("1 << n", 35, "8"),
        ("~~(n / 2) * 10 + ~~(-n / 2)", 7, "27"),
        ("~(n + 0.5)", (1 << 32) + 5, "-6"),
        ("Number(~BigInt(n))", 1 << 40, "-1099511627777"),
        ("Math.round(-n / 2) * 10 + -n % 3", 7, "-31"),
        ("Number(BigInt(n) ** 2n / 10n ** 19n)", 1 << 40, "120892"),
        ("n + 1 > n", (1 << 53) - 1, "unsettled"),
        ("1 / (n * -1) < 0", 0, "unsettled"),
    ];
    assert_outcomes(Syntax::JavaScript, "function f(n) { return @; }", &cases);
}

#[test]
fn a_recursion_is_followed_as_deep_as_the_stack_is_sure_to_hold() {
    let parity = "def f(n):\n    if n == 0:\n        return True\n    return @";
    let cases =
        [("not f(n - 1)", 800, "1"), ("not f(n - 1)", 7, "2"), ("f(n - 1)", 990, "unsettled")];
    assert_outcomes(Syntax::Python, parity, &cases);
    let in_c = [
        ("n ? !f(n - 1) : 7", 0, "7"),
        ("n ? !f(n - 1) : 7", 3, "0"),
        ("n ? !f(n - 1) : 7", 4, "1"),
    ];
    assert_outcomes(Syntax::C, "int f(int n) { return @; }", &in_c);
}

#[test]
fn a_wrong_verdict_in_java_names_the_overflow() {
    let formula = read(Syntax::Java, "class A { boolean f(int n) { return n * n > 0; } }").unwrap();
    assert_eq!(
        (outcome(&formula, &[46_341]), formula.diagnose(&crate::model::Input::new(&[9])).detail),
        ("2".to_owned(), None)
    );
    assert!(
        formula
            .diagnose(&crate::model::Input::new(&[46_341]))
            .detail
            .unwrap()
            .contains("`n * n` overflows")
    );
}

#[test]
fn verdict_words_that_are_numbers_are_the_numbers_to_return() {
    let names = Names::new("test", &["n"], ["1", "0"]);
    let formula = Formula::read(&source(Syntax::Bare, "n"), &names).unwrap();
    assert_eq!([0, 1, 3].map(|n| outcome(&formula, &[n])), ["2", "1", "3"]);
}

#[test]
fn a_fault_points_at_its_expression() {
    let text = "int f(int bricks) {\n  int k = 9 + 24 * (bricks - 1);\n  return k > 0;\n}";
    let formula = Formula::read(&source(Syntax::C, text), &names(&["n"])).unwrap();
    let solver = formula.solver("", Domain::new(&[0..=u64::MAX]));
    let detail = |n| solver.diagnose(&Input::new(&[n]), &Budget::unlimited()).detail;
    assert_eq!(detail(89_478_485), None);
    let sum = "file, line 2: `9 + 24 * (bricks - 1)` overflows a signed 32-bit integer";
    assert_eq!(detail(89_478_486).unwrap(), sum);
    assert!(detail(1 << 31).unwrap().contains("line 1: the input does not fit `int bricks`"));
}

#[test]
fn rust_wraps_only_as_judges_build_it() {
    for (value, wrapped) in [
        ("(n - 9) % 1000", "290"),
        ("(n as u8 * 100) as u32", "44"),
        ("(n as u8).pow(6) as u32", "217"),
        ("(5u8 << (n + 6)) as u32", "10"),
        ("(i32::MIN / (2 - n as i32)) as u32", "overflow"),
    ] {
        let text = format!("fn f(n: u32) -> u32 {{ {value} }}");
        let outcomes =
            [Syntax::Rust, Syntax::ReleaseRust].map(|it| outcome(&read(it, &text).unwrap(), &[3]));
        assert_eq!(outcomes, ["overflow", wrapped], "{value}");
    }
}
