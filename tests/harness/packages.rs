//! `whowins tests`: the cases that it chooses, and the folders that it writes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{Folder, ROOT};

fn listed(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn names(folder: &Path) -> Vec<String> {
    listed(folder).iter().map(|path| path.file_name().unwrap().to_string_lossy().into()).collect()
}

/// Builds a C submission, and says whether it prints the answer of every test in `data`.
fn is_accepted(submission: &Path, data: &Path) -> bool {
    let build = Folder::empty();
    let binary = build.path().join("main");
    let gcc = Command::new("gcc").arg(submission).arg("-o").arg(&binary).arg("-lm").status();
    assert!(gcc.unwrap().success());
    listed(data).iter().filter(|path| path.extension().unwrap() == "in").all(|input| {
        let output = Command::new(&binary).stdin(File::open(input).unwrap()).output().unwrap();
        output.stdout == fs::read(input.with_extension("ans")).unwrap()
    })
}

#[test]
#[ignore = "slow: three packages, each audited twice"]
fn a_dozen_cases_kill_every_mutant_and_specimen_and_reach_the_limits() {
    for game in ["brick", "towers", "stones"] {
        let folder = Folder::empty();
        let report = folder.run(&format!("tests {game} --out pkg --json")).exits(0).json();
        assert!(report["tests"]["cases"].as_array().unwrap().len() <= 12, "{report:#}");
        let audit = |data| folder.run(&format!("mutate {game} closed-form --tests {data} --json"));
        audit("pkg/data/secret").exits(0);
        let flaws = &audit("pkg").exits(0).json()["tests"]["flaws"];
        assert!(flaws.as_array().unwrap().is_empty(), "{flaws:#}");
    }
}

#[test]
fn submissions_get_the_verdict_of_their_folder() {
    let folder = Folder::empty();
    let wrong_once = "--formula '(n%2==0 || m==1 || n==777777 && m==4242) ? 2 : 1'";
    folder
        .run(&format!("tests towers {wrong_once} --out pkg"))
        .exits(0)
        .says("n = 777777, m = 4242");
    let (submissions, data) =
        (folder.path().join("pkg/submissions"), folder.path().join("pkg/data/secret"));
    assert!(is_accepted(&submissions.join("accepted/closed-form.c"), &data));
    let wrong = listed(&submissions.join("wrong_answer"));
    assert!(!wrong.is_empty() && !wrong.iter().any(|submission| is_accepted(submission, &data)));
}

#[test]
fn a_game_without_a_formula_gets_a_table_of_its_verdicts() {
    let folder = Folder::empty();
    folder.run("tests stones --moves 2,3,7,9 --out pkg").exits(0);
    folder.write("all/1.in", "5\n5\n6\n7\n10\n15\n");
    folder.write("all/1.ans", "Second\nSecond\nFirst\nFirst\nFirst\n");
    let table = folder.path().join("pkg/submissions/accepted/table.c");
    assert!(is_accepted(&table, &folder.path().join("all")));
}

#[test]
fn a_game_file_gets_cases_against_the_mutants_of_its_formula() {
    let folder = Folder::empty();
    let nim = format!("'{ROOT}/examples/games/nim.toml' --over a=0..7 --over b=0..7 --over c=0..7");
    let right = "--formula '(a^b^c) != 0'";
    folder.run(&format!("tests {nim} {right} --formula 'a+b+c > 0' --out pkg")).exits(0);
    folder.run(&format!("mutate {nim} {right} --tests pkg")).exits(0);
    assert!(folder.read("pkg/kills.md").contains("| a+b+c \\> 0 |"));
}

#[test]
#[ignore = "slow: builds four programs twice"]
fn programs_are_killed_and_filed_by_their_verdict() {
    let folder = Folder::empty();
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ int t, n; scanf(\"%d\", &t);\n\
             while (t--) {{ scanf(\"%d\", &n); {body} puts(n % 7 > 1 ? \"First\" : \"Second\"); }} }}\n"
        )
    };
    folder.write("right.c", program(""));
    folder.write("wrong.c", program("n += n == 57;"));
    folder.write("dies.c", program("if (n == 33) abort();"));
    folder.write(
        "part.c",
        "const char *f(int n) { again: if (n > 6) { n -= 7; goto again; }\n\
         return n > 1 ? \"First\" : \"Second\"; }",
    );
    let run = folder.run("tests stones right.c wrong.c dies.c part.c --out pkg").exits(0);
    run.says("n = 57").says("n = 33").says("part.c is not among the submissions");
    assert_eq!(folder.read("pkg/submissions/accepted/right.c"), program(""));
    assert!(folder.read("pkg/submissions/wrong_answer/wrong.c").contains("57"));
    assert!(folder.read("pkg/submissions/run_time_error/dies.c").contains("33"));
}

#[test]
#[ignore = "slow: three packages"]
fn each_format_has_its_own_files_and_leaves_none_of_the_last() {
    let folder = Folder::empty();
    let package = folder.path().join("pkg");
    folder.run("tests stones --out pkg").exits(0);
    assert!(folder.read("pkg/problem.yaml").contains("validator_flags: case_sensitive"));
    let validator = "INT(1, 100, t) NEWLINE\nREP(t)\n  INT(1, 100) NEWLINE\nEND\nEOF\n";
    assert_eq!(folder.read("pkg/input_validators/validate.ctd"), validator);
    folder.run("tests stones --out pkg --format 2025-09").exits(0);
    assert!(folder.read("pkg/data/secret/test_group.yaml").contains("case_sensitive"));
    assert!(package.join("statement").exists() && !package.join("problem_statement").exists());
    folder.run("tests brick --out pkg --format hackerrank").exits(0);
    assert_eq!(names(&package), ["input", "kills.md", "output", "whowins.json"]);
    assert_eq!(folder.read("pkg/input/input00.txt"), "13\n");
    assert_eq!(folder.read("pkg/output/output00.txt"), "Motu\n");
    assert!(folder.read("pkg/kills.md").contains("| strict-compare | | x |"));
}

#[test]
#[ignore = "slow: six packages"]
fn files_that_it_did_not_write_are_never_touched() {
    let folder = Folder::empty();
    let theirs = folder.write("pkg/data/secret/01.in", "mine");
    folder.run("tests brick --out pkg").exits(2).says("01.in: whowins did not write this");
    assert_eq!(names(&folder.path().join("pkg")), ["data"]);
    fs::rename(&theirs, theirs.with_file_name("own.in")).unwrap();
    folder.run("tests brick --out pkg").exits(0);

    folder.write("pkg/problem.yaml", "name: Mine\n");
    folder.run("tests brick --out pkg").exits(0).says("kept your problem.yaml");
    folder.write("pkg/data/secret/02.ans", "edited");
    folder.run("tests brick --out pkg").exits(2).says("02.ans");
    folder.run("tests brick --out pkg --format hackerrank").exits(0);
    let kept = ["problem.yaml", "data/secret/02.ans", "data/secret/own.in"];
    let kept = kept.map(|path| folder.read(&format!("pkg/{path}")));
    assert_eq!(kept, ["name: Mine\n", "edited", "mine"]);

    folder.write("pkg/whowins.json", r#"{"format": 1, "written": {"../outside": []}}"#);
    folder.run("tests brick --out pkg").exits(2).says("whowins.json: not a record");
}

#[test]
fn a_package_has_a_wrong_submission_even_if_no_case_is_alone_in_killing_one() {
    let folder = Folder::empty();
    folder.run("tests stones --out stones").exits(0);
    assert!(folder.path().join("stones/submissions/wrong_answer").is_dir());
}

/// A whole solution to Stones in C, with these statements before its loop and for each case.
fn stones(before: &str, each_case: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n\
         int main(void) {{ int t = 0, n; FILE *out = stdout;\n{before}\nscanf(\"%d\", &t);\n\
         while (t-- && scanf(\"%d\", &n)) {{ const char *word = n % 7 > 1 ? \"First\" : \"Second\";\n\
         {each_case} fprintf(out, \"%s\\n\", word); }} }}\n"
    )
}

#[test]
#[ignore = "slow: builds seven programs twice"]
fn a_program_is_filed_as_the_verifier_would_judge_it_or_left_out() {
    let folder = Folder::empty();
    let hoard = "char *volatile all = malloc(90 << 20); memset(all, 1, 90 << 20); usleep(99000);";
    let programs = [
        ("file.c", stones(r#"out = fopen(getenv("OUTPUT_PATH"), "w");"#, ""), None),
        (
            "local.c",
            stones("#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n#endif", ""),
            None,
        ),
        ("gaps.c", stones("", "puts(\"\");"), None),
        ("naps.c", stones("", "while (n == 50) sleep(1);"), None),
        (
            "spins.c",
            stones("", "for (volatile int on = n == 50; on;) {}"),
            Some("time_limit_exceeded"),
        ),
        ("hoards.c", stones(hoard, ""), Some("run_time_error")),
        ("right.c", stones("", ""), Some("accepted")),
    ];
    let names = programs.iter().map(|(name, text, _)| (folder.write(name, text), *name).1);
    let names = names.collect::<Vec<_>>().join(" ");
    let run =
        folder.run(&format!("tests stones {names} --memory-limit 64M --time-limit 0.3 --out pkg"));
    let run = run.exits(1).says("survived    gaps.c\n");
    let (stdout, kills) = (run.stdout, folder.read("pkg/kills.md"));
    let filed = listed(&folder.path().join("pkg/submissions"));
    for (name, _, verdict) in programs {
        let found = filed.iter().find(|verdict| verdict.join(name).exists());
        assert_eq!(found.and_then(|it| it.file_name()?.to_str()), verdict, "{name}: {stdout}");
        let is_explained = stdout.contains(&format!("{name} is not among the submissions: it "));
        assert_eq!(is_explained, verdict.is_none(), "{name}: {stdout}");
        assert_eq!(kills.contains(&format!("| {name} | left out |")), verdict.is_none(), "{kills}");
    }
    assert!(folder.read("pkg/problem.yaml").contains("limits:\n  memory: 64\n"));
}

#[test]
#[ignore = "needs javac"]
fn a_java_submission_is_named_after_its_class() {
    let folder = Folder::empty();
    let text = r#"public class Piles { public static void main(String[] words) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        for (int t = in.nextInt(); t-- > 0;) System.out.println(in.nextInt() % 7 < 2 ? "Second" : "First"); } }"#;
    folder.write("mine.java", text);
    folder.write("nested.java", format!("package games;\n{text}"));
    let run = folder.run("tests stones mine.java nested.java --out pkg").exits(0);
    run.says("nested.java is not among the submissions");
    assert_eq!(folder.read("pkg/submissions/accepted/Piles.java"), text);
}

#[test]
fn no_full_file_repeats_another() {
    let folder = Folder::empty();
    folder.run("tests stones --over n=7 --out pkg").exits(0);
    let is_written = |name| folder.path().join(format!("pkg/data/secret/{name}.in")).exists();
    assert_eq!(["largest", "random", "slowest"].map(is_written), [true, false, false]);
}

#[test]
fn a_package_has_full_files_and_says_what_acceptance_rests_on() {
    let folder = Folder::empty();
    folder.run("tests stones --out pkg").exits(0);
    let piles = |name: &str| {
        let text = folder.read(&format!("pkg/data/secret/{name}.in"));
        let piles: Vec<u64> = text.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!((piles[0], piles.len()), (100, 101));
        std::collections::BTreeSet::from_iter(piles[1..].to_vec())
    };
    assert_eq!(piles("largest"), [100].into());
    assert!(piles("random").len() > 40 && piles("slowest").contains(&100));
    assert!(
        folder
            .read("pkg/kills.md")
            .contains("| accepted | proved; translated to C, and never timed |")
    );
}

#[test]
#[ignore = "slow: samples for a second"]
fn a_submission_that_was_only_sampled_is_marked() {
    let folder = Folder::empty();
    let main = r#"int t, n, m; for (scanf("%d", &t); t--; puts(n % 2 && m > 1 ? "1" : "2")) scanf("%d %d", &n, &m);"#;
    folder.write("a.c", format!("#include <stdio.h>\nint main(void) {{ {main} }}"));
    folder.run("tests towers a.c --build-flags -fwrapv --for 1s --out pkg");
    assert!(folder.read("pkg/kills.md").contains("| a.c | accepted | only sampled;"));
}
