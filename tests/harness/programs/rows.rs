//! Languages that are rows of data: those that are built in, and a user's own.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;

use super::desk::Desk;
use crate::common::{ROOT, Run};

const STONES_SH: &str = r#"read cases
while read n; do
    if [ $((n%7 < 2)) = 1 ]; then echo Second; else echo First; fi
done
"#;

const SHELL_ROW: &str = r#"format = 1

[[language]]
name = "Shell"
extensions = ["sh"]
build = ["cp", "{source}", "{program}"]
run = ["sh", "{program}"]
seconds = 60
"#;

/// A few cases are enough, since each takes a process.
const FEW: &str = "--over n=1..3";

fn stones(extension: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tests/fixtures/rows/stones.{extension}")).unwrap()
}

fn off_by_one(text: &str) -> String {
    text.replace("n%7 < 2", "n%7 < 1")
}

fn gets_its_verdicts(extension: &str, only_a_function: &str) {
    let (file, text) = (format!("my stones_test.{extension}"), stones(extension));
    let (desk, flags) = (Desk::with(&file, &text), format!("{FEW} --time-limit 60"));
    desk.check("stones", &flags).agrees().has("evidence", "exhausted");
    desk.folder.write(&file, off_by_one(&text));
    desk.check("stones", &flags).fails("wrong-verdict", "1").has("wrong", "1");
    let check = format!("check stones '{file}' {flags}");
    desk.folder.write(&file, format!("{text}oops ("));
    desk.run(&check).exits(2).says("does not build").says(" says:");
    desk.folder.write(&file, only_a_function);
    desk.run(&check).exits(2);
}

#[test]
#[ignore = "needs go"]
fn go_gets_its_verdicts() {
    gets_its_verdicts("go", "package stones\nfunc Wins(n int) bool { return n%7 > 1 }");
}

#[test]
#[ignore = "needs mcs and mono"]
fn c_sharp_gets_its_verdicts() {
    gets_its_verdicts("cs", "class Stones { static bool Wins(int n) { return n % 7 > 1; } }");
}

#[test]
#[ignore = "needs ruby"]
fn ruby_gets_its_verdicts() {
    gets_its_verdicts("rb", "def wins(n)\n  n % 7 > 1\nend");
}

/// CI has no time for Kotlin. Where it is absent, this says so and checks that whowins does too.
#[test]
#[ignore = "needs kotlinc, or else checks only that it is missed"]
fn kotlin_gets_its_verdicts_where_it_is_installed() {
    if which::which("kotlinc").is_ok() {
        return gets_its_verdicts("kt", "fun wins(n: Int) = n % 7 > 1");
    }
    // Unlike `eprintln!`, this is shown for a test that passes.
    std::io::stderr().write_all(b"no Kotlin program was run: kotlinc is absent\n").unwrap();
    Desk::with("a.kt", stones("kt")).run("check stones a.kt").exits(2).says("needs kotlinc");
}

#[test]
#[ignore = "needs ruby"]
fn an_edit_to_a_file_that_ruby_requires_is_seen() {
    let desk = Desk::with("a.rb", "require_relative 'rest'");
    desk.folder.write("rest.rb", stones("rb"));
    desk.check("stones", "--over n=1 --time-limit 60").agrees();
    desk.folder.write("rest.rb", off_by_one(&stones("rb")));
    desk.check("stones", "--over n=1 --time-limit 60").fails("wrong-verdict", "1");
}

#[test]
#[ignore = "needs go and mcs"]
fn a_package_files_what_its_verifier_can_start() {
    let desk = Desk::with("right.go", stones("go"));
    desk.folder.write("right.cs", stones("cs"));
    let tests = format!("tests stones right.go right.cs {FEW} --time-limit 60 --out pkg");
    desk.run(&format!("{tests} --memory-limit 2G")).exits(0);
    assert_eq!(desk.folder.read("pkg/submissions/accepted/right.go"), stones("go"));
    assert_eq!(desk.folder.read("pkg/submissions/accepted/right.cs"), stones("cs"));
    let run = desk.run(&format!("tests stones right.go {FEW} --out pkg --memory-limit 128M"));
    run.exits(0).says("right.go is not among the submissions: its runtime cannot start");
}

#[test]
fn a_missing_tool_is_named() {
    let desk = Desk::with("a.sh", "");
    for (file, tool) in [("a.go", "go"), ("a.CS", "mcs"), ("a.kt", "kotlinc"), ("a.rb", "ruby")] {
        desk.folder.write(file, "text");
        let mut command = desk.command(&format!("check stones {file}"));
        let run = Run::from(command.env("PATH", desk.folder.path()).output().unwrap());
        run.exits(2).says(&format!("{file}: needs {tool},"));
    }
}

/// Runs whowins with these rows in the usual place, and a cache whose path a shell would misread.
fn with_rows(desk: &Desk, rows: &str, line: &str) -> Run {
    let home = desk.folder.path().join("home");
    desk.folder.write("home/whowins/languages.toml", rows);
    let mut command = desk.command(line);
    command.env("XDG_CONFIG_HOME", &home).env("WHOWINS_CACHE", home.join("it's a \"$cache\""));
    command.env_remove("WHOWINS_LANGUAGES").output().unwrap().into()
}

#[test]
fn a_users_row_is_read_as_people_save_it_and_runs_what_it_cannot_prove() {
    let desk = Desk::with("right.SH", STONES_SH);
    desk.folder.write("wrong.sh", off_by_one(STONES_SH));
    let saved =
        format!("\u{FEFF}\n{SHELL_ROW}").replace('\n', "\r\n\t").replace("[\"sh\"]", "[\".Sh\"]");
    let run = |line: &str| with_rows(&desk, &saved, &format!("{line} {FEW}"));
    assert_eq!(run("check stones right.SH --json").exits(0).result()["evidence"], "exhausted");
    run("check stones wrong.sh").exits(1).says("n = 1: expected Second");
    assert_eq!(run("diff stones wrong.sh right.SH --json").json()["diff"]["fixed"], "1");
    run("check stones right.SH --function f").exits(2).says("leave out --function");
    run("check stones right.SH --build-flags -x").exits(2).says("has no `{flags}`");
    run("mutate stones right.SH").exits(2).says("right.SH is not a formula");
}

#[test]
#[ignore = "slow: writes a package"]
fn a_users_row_may_be_a_games_solution_but_no_verifier_knows_it() {
    let desk = Desk::with("fast.sh", STONES_SH);
    let game = "format = 1\nname = 'piles'\nverdicts = ['First', 'Second']\nsolution = 'fast.sh'\n\
        [[parameter]]\nname = 'n'\nlimits = '1..20'\n\
        [[move]]\neach = { k = [2, 3, 5] }\nwhen = 'k <= n'\nto = { n = 'n - k' }\n";
    desk.folder.write("game.toml", game);
    let run = with_rows(&desk, SHELL_ROW, "tests game.toml --out pkg").exits(0);
    run.says("rest on fast.sh").says("it does not know Shell");
    desk.folder.write("fast.sh", off_by_one(STONES_SH));
    with_rows(&desk, SHELL_ROW, "tests game.toml --out pkg").exits(2).says("fast.sh");
}

#[test]
fn a_row_replaces_a_built_in_one_by_name_or_extension() {
    let desk = Desk::with("a.sh", STONES_SH);
    desk.folder.write("a.kt", STONES_SH);
    let check = format!("check stones a.kt {FEW}");
    with_rows(&desk, &SHELL_ROW.replace("[\"sh\"]", "[\"kt\"]"), &check).exits(0);
    with_rows(&desk, &SHELL_ROW.replace("Shell", "kotlin"), &check).exits(2).says("not a C, C++");
}

#[test]
fn a_build_is_kept_until_its_row_its_compiler_or_its_source_changes() {
    let desk = Desk::with("a.sh", STONES_SH);
    let compiler = desk.folder.write("my cc", "#!/bin/sh\necho >>\"$0.log\"; cp \"$1\" \"$2\"\n");
    fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755)).unwrap();
    let row = SHELL_ROW.replace("\"cp\"", &format!("'{}'", compiler.display()));
    let builds = |row: &str| {
        let code = with_rows(&desk, row, "check stones a.sh --over n=1").code;
        (code, desk.folder.read("my cc.log").len())
    };
    assert_eq!([builds(&row), builds(&row)], [(0, 1), (0, 1)]);
    assert_eq!(builds(&row.replace("\"{source}\", ", "\"{folder}/Main.sh\", ")), (0, 2));
    fs::File::open(&compiler).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(builds(&row), (0, 3));
    desk.folder.write("a.sh", off_by_one(STONES_SH));
    assert_eq!(builds(&row), (1, 4));
}

#[test]
fn what_is_no_whole_program_is_refused() {
    let desk = Desk::with("a.sh", "wins() { [ $(($1 % 7)) -gt 1 ]; }");
    let check = |row: &str| with_rows(&desk, row, "check stones a.sh").exits(2);
    check(SHELL_ROW).says("only a whole program").says("without reading its input");
    // The copy is not executable.
    check(&SHELL_ROW.replace("\"sh\", \"{program}\"", "\"{program}\"")).says("not be started");
    check(&SHELL_ROW.replace("\"cp\"", "\"cp\", \"--absurd\"")).says("cp says:").says("absurd");
}

#[test]
fn a_fault_in_the_users_file_names_its_line() {
    let desk = Desk::with("a.sh", STONES_SH);
    let run = with_rows(&desk, &SHELL_ROW.replace("{source}", "{src}"), "check stones a.sh");
    run.exits(2).says("whowins/languages.toml, line 6: unknown placeholder `{src}`");
}

#[test]
fn rows_in_the_present_folder_count_only_if_they_are_named() {
    let desk = Desk::with("a.sh", STONES_SH);
    for place in ["languages.toml", "whowins/languages.toml", ".config/whowins/languages.toml"] {
        desk.folder.write(place, SHELL_ROW);
    }
    let check = |named: &str| {
        let mut command = desk.command("check stones a.sh --over n=1");
        command.env("HOME", ".").env("XDG_CONFIG_HOME", ".").env("WHOWINS_LANGUAGES", named);
        Run::from(command.output().unwrap())
    };
    check("").exits(2).says("a.sh: not a C, C++");
    check("absent.toml").exits(2).says("absent.toml: No such file");
    check("languages.toml").exits(0);
}
