//! A countdown solution to Brick in each language, written as people submit them.

pub struct Solution {
    pub tool: &'static str,
    pub file: &'static str,
    pub text: &'static str,
}

pub const C: Solution = Solution {
    tool: "gcc",
    file: "brick.c",
    text: r#"#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 1;; i++) {
        if (n <= i) { puts("Patlu"); break; }
        n -= i;
        if (n <= 2 * i) { puts("Motu"); break; }
        n -= 2 * i;
    }
    return 0;
}
"#,
};

pub const CPP: Solution = Solution {
    tool: "g++",
    file: "brick.cpp",
    text: r#"#include <iostream>
using namespace std;
int main() {
    int n;
    cin >> n;
    for (int i = 1;; i++) {
        if (n <= i) { cout << "Patlu" << endl; break; }
        n -= i;
        if (n <= 2 * i) { cout << "Motu" << endl; break; }
        n -= 2 * i;
    }
}
"#,
};

pub const JAVA: Solution = Solution {
    tool: "javac",
    file: "Brick.java",
    text: r#"import java.util.*;
public class Brick {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        for (int i = 1;; i++) {
            if (n <= i) { System.out.println("Patlu"); break; }
            n -= i;
            if (n <= 2 * i) { System.out.println("Motu"); break; }
            n -= 2 * i;
        }
        in.close();
    }
}
"#,
};

pub const PYTHON: Solution = Solution {
    tool: "python3",
    file: "brick.py",
    text: r#"import itertools
n = int(input())
for i in itertools.count(1):
    if n <= i:
        print("Patlu")
        break
    n -= i
    if n <= 2 * i:
        print("Motu")
        break
    n -= 2 * i
"#,
};

pub const JAVASCRIPT: Solution = Solution {
    tool: "node",
    file: "brick.js",
    text: r#"let text = "";
process.stdin.setEncoding("utf8");
process.stdin.on("data", (chunk) => { text += chunk; });
process.stdin.on("end", () => {
    let n = parseInt(text);
    for (let i = 1;; i++) {
        if (n <= i) { console.log("Patlu"); break; }
        n -= i;
        if (n <= 2 * i) { console.log("Motu"); break; }
        n -= 2 * i;
    }
});
"#,
};

pub const RUST: Solution = Solution {
    tool: "rustc",
    file: "brick.rs",
    text: r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let mut n: u64 = line.trim().parse().unwrap();
    for i in 1.. {
        if n <= i { return println!("Patlu"); }
        n -= i;
        if n <= 2 * i { return println!("Motu"); }
        n -= 2 * i;
    }
}
"#,
};
