//! The submissions that a package is given, compiled and run.

use std::fs::{self, File};
use std::process::Command;

use crate::check::tests::*;
use crate::model::Budget;
use crate::task::testset::package::{Format, Package, folder};
use crate::task::testset::{Demands, TestSet};

#[test]
fn a_generated_submission_reads_the_parameters_in_the_order_of_the_layout() {
    let text = "format = 1\nname = 'g'\nlayout = ['k', 'n']\n\
        parameter = [{ name = 'n', limits = '1..9' }, { name = 'k', limits = '1..9' }]\n\
        [[move]]\neach = { t = '1..min(n, k)' }\nto = { n = 'n - t' }";
    let (game, out) = (
        crate::gamefile::parse(text, None, &Budget::unlimited()).unwrap(),
        tempfile::tempdir().unwrap(),
    );
    let mut package = Package {
        game: &game,
        folder: out.path(),
        limits: game.judge_limits,
        format: Format::Legacy,
        options: &crate::program::Options::default(),
        time: Duration::from_secs(60),
        set: &TestSet::new(&game, &request(&game, &[], None), &[], Demands::default()).unwrap(),
        suspects: &[],
        programs: &[],
        let_through: Vec::new(),
    };
    let budget = &Budget::unlimited();
    folder::write(out.path(), &package.files(budget).unwrap().0, budget).unwrap();
    let [source, program, input] =
        ["submissions/accepted/table.c", "table", "input"].map(|name| out.path().join(name));
    assert!(Command::new("cc").arg(source).arg("-o").arg(&program).status().unwrap().success());
    // Taking up to k, the player to move loses exactly where k + 1 divides n.
    fs::write(&input, "2\n2\n6\n6\n2\n").unwrap();
    let output = Command::new(program).stdin(File::open(input).unwrap()).output().unwrap();
    assert_eq!(output.stdout, b"Second\nFirst\n");
}
