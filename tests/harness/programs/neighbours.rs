//! Headers, modules and compilers that a program takes from its surroundings.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::desk::{Desk, stones_c};
use crate::common::Run;

#[test]
#[ignore = "slow: builds six times"]
fn a_header_is_found_however_it_is_named_and_an_edit_to_it_counts() {
    for (header, include, flags, variable) in [
        ("src/skew.h", "\"skew.h\"", "", "UNUSED"),
        ("lib/skew.h", "<skew.h>", "--build-flags=-Ilib", "UNUSED"),
        ("lib/skew.h", "<skew.h>", "", "CPATH"),
        ("lib/skew.h", "<skew.h>", "", "C_INCLUDE_PATH"),
    ] {
        let text = stones_c(r#"puts(n == SKEW ? "First" : right);"#);
        let desk = Desk::with("src/a.c", format!("#include {include}\n{text}"));
        for (skew, code) in [(0, 0), (7, 1)] {
            desk.folder.write(header, format!("#define SKEW {skew}\n"));
            let mut command = desk.command(&format!("check stones src/a.c {flags}"));
            Run::from(command.env(variable, "lib").output().unwrap()).exits(code);
        }
    }
}

#[test]
#[ignore = "needs python3, node and javac"]
fn a_module_beside_the_file_is_found_and_an_edit_to_it_counts() {
    for (file, text, module, defines) in [
        ("a.py", "import math, rules\ndef wins(n): return n % rules.P > 1", "rules.py", "P = @"),
        ("a.js", "const wins = (n) => n % require('./rules').P > 1;", "rules.js", "exports.P = @;"),
        (
            "a.rs",
            "mod rules;\nfn wins(n: u64) -> bool { n % rules::P > 1 }",
            "rules.rs",
            "pub const P: u64 = @;",
        ),
        (
            "A.java",
            "class A { static boolean wins(int n) { return n % Rules.P > 1; } }",
            "Rules.java",
            "class Rules { static int P = @; }",
        ),
    ] {
        let desk = Desk::with(&format!("src/{file}"), text);
        desk.folder.write(&format!("src/{module}"), defines.replace('@', "7"));
        desk.check("stones", "").agrees();
        desk.folder.write(&format!("src/{module}"), defines.replace('@', "80"));
        desk.check("stones", "").fails("wrong-verdict", "7");
        assert_eq!(fs::read_dir(desk.folder.path().join("src")).unwrap().count(), 2);
    }
}

#[test]
fn the_compiler_is_the_one_in_cc_and_may_not_fuse_a_multiply_and_an_add() {
    let desk = Desk::with("a.c", stones_c("puts(right);"));
    let compiler =
        desk.folder.write("mycc", "#!/bin/sh\necho \"$@\" >>\"$0.log\"\nexec gcc \"$@\"\n");
    fs::set_permissions(compiler, fs::Permissions::from_mode(0o755)).unwrap();
    let check = |compiler| {
        Run::from(desk.command("check stones a.c --json").env("CC", compiler).output().unwrap())
    };
    check("./mycc -w").exits(0).says("mycc -O2");
    let log = desk.folder.read("mycc.log");
    let compiles: Vec<&str> = log.lines().filter(|line| line.contains("solution.c")).collect();
    assert!(!compiles.is_empty(), "{log}");
    assert!(
        compiles.iter().all(|it| it.starts_with("-w ") && it.contains("-ffp-contract=off")),
        "{log}"
    );
    check("absent-cc").exits(2).says("CC names absent-cc");
}
