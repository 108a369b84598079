//! `whowins explore`: published tables and periods, and the formulas that it proposes.

use crate::common::{Folder, ROOT, outside, whowins};
use serde_json::{Value, json};

/// The time is ample, so that a slow machine changes no result.
fn explore(arguments: &str) -> Value {
    whowins(&format!("explore {arguments} --json --for 10m")).exits(0).json()
}

/// Quoted, as a word of a command line.
fn example(name: &str) -> String {
    format!("'{ROOT}/examples/games/{name}.toml'")
}

fn explore_pile(limits: &str, rules: &str) -> Value {
    let folder = Folder::empty();
    let parameter = format!("[[parameter]]\nname = \"n\"\nlimits = \"{limits}\"");
    explore(
        &folder
            .write("g.toml", format!("format = 1\nname = \"g\"\n{parameter}\n{rules}"))
            .display()
            .to_string(),
    )
}

fn taking(amounts: &str) -> String {
    format!("[[move]]\neach = {{ k = [{amounts}] }}\nwhen = \"k <= n\"\nto = {{ n = \"n - k\" }}")
}

fn column(table: &[Vec<String>], at: usize) -> Vec<Value> {
    table.iter().map(|row| json!(row[at])).collect()
}

fn number(text: &str) -> usize {
    text.parse().unwrap()
}

#[test]
fn stones_gets_a_residue_and_a_proof() {
    let found = explore("stones");
    assert_eq!(found["formula"], r#"n % 7 <= 1 ? "Second" : "First""#);
    let result = &found["results"][0];
    assert_eq!([&result["outcome"], &result["evidence"]], ["agrees", "proved"]);
    assert_eq!(result["over"]["n"], json!(["0", i64::MAX.to_string()]));
    assert_eq!([&found["preperiod"], &found["period"]], ["0", "7"]);
    assert_eq!(found["losing"].as_array().unwrap()[..3], ["1", "7", "8"]);
}

#[test]
fn nim_gets_xor_and_misere_nim_its_twist() {
    let found = explore(&example("nim"));
    assert_eq!(found["formula"], r#"(a ^ b ^ c) == 0 ? "Second" : "First""#);
    let result = &found["results"][0];
    assert_eq!([&result["evidence"], &result["cases"]], ["proved", "132651"]);
    let found = explore(&format!("{} --over a=0..9 --over b=0..9", example("misere-nim")));
    assert!(found["formula"].as_str().unwrap().contains("a ^ b ^ c"), "{found}");
    assert_eq!(
        (&found["results"][0]["outcome"], &found["grundy"]),
        (&json!("agrees"), &Value::Null)
    );
}

#[test]
#[ignore = "slow: fits formulas of two parameters"]
fn towers_gets_a_parity_and_a_proof() {
    let found = explore("towers --over n=1..10^6 --over m=1..100");
    assert_eq!(found["formula"], "m == 1 || n % 2 == 0 ? 2 : 1");
    assert_eq!(found["results"][0]["evidence"], "proved");
}

#[test]
fn a_preperiod_becomes_a_few_exceptions() {
    let found = explore(&example("one-four-ten"));
    assert!(found["formula"].as_str().unwrap().contains("n % 11"), "{found}");
    assert_eq!(found["results"][0]["evidence"], "proved");
}

#[test]
fn a_formula_that_fits_only_small_cases_is_refuted_and_mended() {
    let found = explore_pile("0..9000", "[[move]]\nwhen = \"n % 2 && n != 8191\"\nto = { n = 0 }");
    assert_eq!(found["refuted"][0]["wrong_at"]["n"], "8191");
    assert_eq!(found["formula"], r#"n % 2 == 0 || n == 8191 ? "Second" : "First""#);
    assert_eq!(found["period"], Value::Null);
}

#[test]
fn it_says_when_it_finds_no_formula_and_still_draws_the_game() {
    let folder = Folder::empty();
    let line = format!("explore {} --over n=0..999", example("subtract-a-square"));
    folder
        .run(&line)
        .exits(0)
        .says("none found")
        .says("n = 0, 2, 5, 7, 10, 12, 15")
        .says("■  1  ■  1  2  ■");
    let pages =
        std::fs::read_dir(folder.path().join("reports")).unwrap().map(|it| it.unwrap().path());
    let page = pages.into_iter().find(|path| path.extension().unwrap() == "html").unwrap();
    assert!(std::fs::read_to_string(page).unwrap().contains(r#"title="n = 34: Second">0<"#));
}

#[test]
fn verdicts_and_grundy_values_may_have_different_periods() {
    for found in
        [explore("stones --moves 4,6,11,14"), explore_pile("0..99", &taking("4, 6, 11, 14"))]
    {
        assert_eq!([&found["period"], &found["grundy_period"]], ["17", "34"]);
    }
}

#[test]
#[ignore = "needs the published tables"]
fn every_published_period_is_found_for_stones_and_for_a_file() {
    let tables = ["periods_yao", "periods_althoefer_bueltermann"].map(outside::table);
    for row in tables.concat() {
        let [moves, sequence, preperiod, period] = &row[..] else { panic!("{row:?}") };
        let prefix = if sequence == "nim" { "grundy_" } else { "" };
        for found in
            [explore(&format!("stones --moves {moves}")), explore_pile("0..99", &taking(moves))]
        {
            assert_eq!(&found[format!("{prefix}period")], period, "{moves}");
            assert!(
                preperiod == "-" || &found[format!("{prefix}preperiod")] == preperiod,
                "{moves}"
            );
        }
    }
}

#[test]
#[ignore = "needs the published tables"]
fn subtract_a_square_has_the_published_values() {
    let (cold, nim) = (outside::table("square_cold"), outside::table("square_nim"));
    let last = number(&cold[cold.len() - 1][1]).max(nim.len());
    let found = explore(&format!("{} --over n=0..{last}", example("subtract-a-square")));
    assert_eq!(found["losing"].as_array().unwrap()[..cold.len()], column(&cold, 1));
    assert_eq!(found["grundy"]["values"].as_array().unwrap()[..nim.len()], column(&nim, 1));
}

#[test]
#[ignore = "needs the published tables"]
fn wythoffs_game_has_the_published_values() {
    let (cold, nim) = (outside::table("wythoff_cold"), outside::table("wythoff_nim"));
    let last = &cold[cold.len() - 1][1];
    let found = explore(&format!("{} --over a=0..{last} --over b=0..{last}", example("wythoff")));
    let pairs = found["losing_inputs"].as_array().unwrap().iter();
    let pairs =
        pairs.map(|pair| ["a", "b"].map(|name| pair[name].as_str().unwrap().to_owned()).to_vec());
    assert_eq!(pairs.filter(|pair| number(&pair[0]) < number(&pair[1])).collect::<Vec<_>>(), cold);
    let width = number(found["grundy"]["over"]["b"][1].as_str().unwrap()) + 1;
    for row in nim {
        assert_eq!(found["grundy"]["values"][number(&row[0]) * width + number(&row[1])], row[2]);
    }
}

#[test]
#[ignore = "needs the published tables"]
fn one_tower_as_a_file_counts_prime_factors() {
    let table = outside::table("big_omega");
    let rules = "[[move]]\neach = { d = \"1..n / 2\" }\nwhen = \"n % d == 0\"\nto = { n = \"d\" }";
    let found = explore_pile(&format!("1..{}", table.len()), rules);
    assert_eq!(found["grundy"]["values"], json!(column(&table, 1)));
}

#[test]
fn game_files_of_one_name_keep_their_own_reports() {
    let folder = Folder::empty();
    for (file, take) in [("one.toml", 1), ("two.toml", 2), ("other/two.toml", 3)] {
        let rules = format!("[[move]]\nwhen = 'n >= {take}'\nto = {{ n = 'n - {take}' }}");
        let parameter = "[[parameter]]\nname = 'n'\nlimits = '0..30'";
        folder.write(file, format!("format = 1\nname = 'take'\n{parameter}\n{rules}\n"));
        folder.run(&format!("explore {file}")).exits(0);
    }
    let reports = std::fs::read_dir(folder.path().join("reports")).unwrap().flatten();
    assert_eq!(
        reports.filter(|it| it.path().extension().is_some_and(|it| it == "html")).count(),
        3
    );
}
