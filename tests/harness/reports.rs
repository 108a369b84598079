//! The files that a run leaves.

use std::fs;
use std::path::Path;

use crate::common::{Folder, ROOT};

/// To renew them after a change, run this test with `WHOWINS_RENEW_EXAMPLES=1`.
#[test]
fn the_committed_examples_are_current() {
    let folder = Folder::empty();
    folder.run("check brick strict-compare").exits(1);
    folder.run("check towers flip-per-halving --over n=1..100 --over m=1..100").exits(1);
    folder.run("diff stones --formula 'n % 7 > 2' --formula 'n % 7 > 0'").exits(1);
    let examples = Path::new(ROOT).join("reports/examples");
    let mut compared = 0;
    for entry in fs::read_dir(folder.path().join("reports")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !name.ends_with(".md") && !name.ends_with(".html") {
            continue;
        }
        let fresh = folder.read(&format!("reports/{name}"));
        if std::env::var_os("WHOWINS_RENEW_EXAMPLES").is_some() {
            fs::write(examples.join(&name), &fresh).unwrap();
        }
        assert!(
            fs::read_to_string(examples.join(&name)).unwrap() == fresh,
            "{name} is out of date"
        );
        compared += 1;
    }
    assert_eq!(compared, fs::read_dir(examples).unwrap().count());
}

#[test]
fn the_picture_marks_exactly_the_wrong_inputs() {
    let folder = Folder::empty();
    folder.run("check brick zero-remainder").exits(1);
    let page = folder.read("reports/brick-zero-remainder.html");
    let marked = page.split("<td class=\"square first wrong").skip(1);
    let marked: Vec<&str> =
        marked.filter_map(|rest| rest.split_once("title=\"n = ")?.1.split(':').next()).collect();
    assert_eq!(marked, ["3", "9", "18", "30", "45"]);
    assert!(!page.contains("http://") && !page.contains("https://") && !page.contains("<script"));
    assert_eq!(folder.read("reports/brick-zero-remainder.in"), "3\n");
}

#[test]
fn a_users_text_stays_text() {
    let folder = Folder::empty();
    let formula = "/*<script>\x1b[2J```|[a](b)*/ n<9";
    let run = folder.run(&format!("check stones --formula '{formula}' --junit out.xml")).exits(1);
    assert!(!run.stdout.contains('\x1b'));
    let report = run.stdout.split_whitespace().last().unwrap();
    for markup in [folder.read(&report.replace(".md", ".html")), folder.read("out.xml")] {
        assert!(
            markup.contains("&lt;script&gt;")
                && !markup.contains("<script")
                && !markup.contains('\x1b')
        );
    }
    let markdown = folder.read(report);
    assert!(
        markdown.contains(r"\<script\>")
            && markdown.contains(r"\`\`\`\|\[a\]")
            && markdown.contains("````text")
    );
}

#[test]
fn junit_fails_what_is_wrong_or_undecided() {
    let folder = Folder::empty();
    folder
        .run("check brick closed-form simulation quoted --require proved --junit out.xml")
        .exits(1);
    let xml = folder.read("out.xml");
    assert!(xml.contains(r#"tests="3" failures="1" errors="1""#), "{xml}");
    assert_eq!(
        ["<system-out>", "<error ", "<failure "].map(|tag| xml.matches(tag).count()),
        [1; 3]
    );

    folder.run("check stones --formula 'n%7>' --junit out.xml").exits(2);
    assert!(folder.read("out.xml").contains(r#"tests="1" failures="0" errors="1""#));
}

#[test]
fn a_result_is_printed_even_if_its_report_cannot_be_written() {
    let folder = Folder::empty();
    folder.write("reports", "a file is in the way");
    folder.run("check brick strict-compare").exits(2).says("WRONG on 162").says("cannot write");
}

#[test]
fn a_report_names_the_moves_and_holds_all_of_a_long_formula() {
    let folder = Folder::empty();
    let formula = format!("{}n % 3 > 0", "n >= 0 && ".repeat(9));
    let line = format!("check stones --moves 1,2 --formula '\u{FEFF}// saved\r\n{formula}'");
    let run = folder.run(&line).exits(0).says("stones --moves 1,2 · ");
    let markdown = folder.read(run.stdout.split_whitespace().last().unwrap());
    assert!(markdown.starts_with("# stones --moves 1,2") && markdown.contains(&formula));
    let result = folder.run(&format!("{line} --json")).result();
    assert_eq!(result["game_arguments"], serde_json::json!(["stones", "--moves", "1,2"]));
    folder.run("explain stones --moves 1,2 n=3").says("stones --moves 1,2 · n = 3");
}

#[test]
fn each_function_of_a_file_has_its_own_report_and_a_command_that_shows_it_again() {
    let folder = Folder::empty();
    let functions = "use super::Player;\nfn f(n: u64) -> bool { n % 7 > 2 }\n\
                     fn g(n: u64) -> bool { n % 7 > 1 }";
    folder.write("-two.rs", functions);
    let result = folder.run("check stones --json --function f -- -two.rs").exits(1).result();
    folder.run("check stones --function g -- -two.rs").exits(0);
    assert_eq!(fs::read_dir(folder.path().join("reports")).unwrap().count(), 7);
    folder.run(result["again"].as_str().unwrap().strip_prefix("whowins ").unwrap()).exits(1);
}

#[test]
fn junit_cases_have_names_of_their_own_and_times() {
    let folder = Folder::empty();
    let long = |end: u64| format!("--formula '{}n % 7 > {end}'", "0 + ".repeat(20));
    let short = "--formula 'n % 7 > 1'";
    folder
        .run(&format!("check stones {} {} {short} {short} --junit j.xml", long(1), long(2)))
        .exits(1);
    let xml = folder.read("j.xml");
    let cases: Vec<&str> = xml.split("<testcase ").skip(1).collect();
    let value = |case: &str, key: &str| {
        case.split(key).nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let names: std::collections::BTreeSet<_> =
        cases.iter().map(|it| value(it, " name=\"")).collect();
    assert_eq!((cases.len(), names.len()), (4, 4), "{xml}");
    assert!(cases.iter().all(|it| value(it, " time=\"").parse::<f64>().is_ok()), "{xml}");
}

#[test]
fn residues_that_leave_few_out_are_no_pattern() {
    let pattern = |wrong_where: &str| {
        let line = format!("check stones --formula '(n % 7 > 1) != ({wrong_where})' --json");
        Folder::empty().run(&line).exits(1).result()["pattern"].clone()
    };
    assert!(pattern("n % 5 != 3").is_null());
    assert_eq!(pattern("n % 5 < 2"), "each has n mod 5 = 0 or 1");
}
