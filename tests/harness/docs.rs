//! Runs the commands that the README and docs/ show, and follows their links.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{BINARY, FROZEN, Folder, ROOT, Run, outside};

/// Words of the commands that find a discrepancy.
const SHOWING_A_FAULT: [&str; 6] = [
    "brick zero-remainder",
    "merge reports/shards",
    "n*n % 7",
    "m<=2",
    "misere-nim.toml --formula",
    "check examples/games/misere-piles",
];

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<PathBuf> = docs.filter(|path| path.extension().unwrap() == "md").collect();
    pages.push(Path::new(ROOT).join("README.md"));
    pages
}

/// Each fenced block's first line and text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

/// What a command must print. The counts of a search vary, so of that only the verdict is compared.
fn steady_part(printed: &str) -> &str {
    let has_counts = printed.lines().next().is_some_and(|line| line.contains("   sampled, "));
    if has_counts { printed.split(" on ").next().unwrap() } else { printed.trim_end() }
}

/// A block with a name after its language is a file. A `console` block is a `$ command` and what it prints.
/// In an `sh` block, a `whowins` line must exit with 0, or with 1 if it shows a wrong solution.
fn run_commands(path: &Path) -> usize {
    let folder = Folder::empty();
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path().join("examples"))
        .unwrap();
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let search_path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let shell = |line: &str| -> Run {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", line])
            .env("PATH", &search_path)
            .env(FROZEN, "1")
            .current_dir(folder.path());
        shell.output().unwrap().into()
    };
    let mut ran = 0;
    for (language, text) in blocks(&fs::read_to_string(path).unwrap()) {
        if let Some((_, name)) = language.split_once(' ') {
            folder.write(name, format!("{text}\n"));
        }
        for shown in format!("\n{text}").split("\n$ ").skip(1).filter(|_| language == "console") {
            let (line, printed) = shown.split_once('\n').unwrap_or((shown, ""));
            assert_eq!(
                steady_part(&shell(line).stdout),
                steady_part(printed),
                "{}: {line}",
                path.display()
            );
            ran += 1;
        }
        for line in text.lines().filter(|line| language == "sh" && line.starts_with("whowins")) {
            let code = i32::from(SHOWING_A_FAULT.iter().any(|words| line.contains(words)));
            let run = shell(line);
            assert_eq!(run.code, code, "{}: {line}\n{}{}", path.display(), run.stdout, run.stderr);
            ran += 1;
        }
    }
    ran
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap().to_lowercase().replace(' ', "-");
    text.lines().any(|line| line.starts_with('#') && line.trim_start_matches(['#', '-']) == anchor)
}

#[test]
#[ignore = "needs g++"]
fn the_readmes_commands_do_what_it_says() {
    outside::require("g++");
    assert!(run_commands(&Path::new(ROOT).join("README.md")) > 3);
}

#[test]
#[ignore = "slow: runs every command in the manual"]
fn the_manuals_commands_do_what_it_says() {
    assert!(pages().iter().map(|page| run_commands(page)).sum::<usize>() > 20);
}

#[test]
fn every_link_leads_somewhere_and_the_readme_leads_to_every_page() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    for page in pages().into_iter().chain([Path::new(ROOT).join("CHANGELOG.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("\n```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (heading.is_empty() || has_heading(&target, heading));
            assert!(is_there, "{}: {link}", page.display());
        }
        let name = page.strip_prefix(ROOT).unwrap().to_str().unwrap();
        assert!(
            name == "README.md" || readme.contains(&format!("]({name})")),
            "{name} is not listed"
        );
    }
}
