//! The commands that the docs and the help show are true.
//!
//! In a `console` block, each line that starts with `$ ` is run, in a folder that holds a copy of `maps/`. The lines
//! after it must be its output, where `...` stands for any number of lines.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, Run, root, waypath, without_times};

fn sandbox() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    Run::of(Command::new("cp").arg("-R").arg(root().join("maps")).arg(folder.path())).exits(0);
    folder
}

fn shell(folder: &Path, line: &str) -> Run {
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    Run::of(Command::new("sh").args(["-c", line]).env("PATH", path).current_dir(folder))
}

fn matches(shown: &[&str], real: &[&str]) -> bool {
    match shown.split_first() {
        None => real.is_empty(),
        Some((&"...", rest)) => (0..=real.len()).any(|skipped| matches(rest, &real[skipped..])),
        Some((line, rest)) => real.first() == Some(line) && matches(rest, &real[1..]),
    }
}

#[test]
fn console_blocks_show_real_output() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in pages.filter(|page| page.extension() == Some("md".as_ref())).chain([root().join("README.md")]) {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), sandbox());
        let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let run = shell(folder.path(), line);
            let (shown, real) = (without_times(shown), without_times(&(run.out + &run.err)));
            let is_true = matches(&shown.lines().collect::<Vec<_>>(), &real.lines().collect::<Vec<_>>());
            assert!(is_true, "{}: `{line}` prints\n{real}", page.display());
            checked += 1;
        }
    }
    assert!(checked > 10, "only {checked} commands were found");
}

#[test]
fn every_command_has_examples_that_run() {
    let help = waypath("--help").out;
    let listing = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let commands =
        listing.lines().filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name));
    for command in commands.chain([""]) {
        let (help, folder) = (waypath(&format!("{command} --help")).out, sandbox());
        let examples = help.split_once("Examples:\n").unwrap_or_else(|| panic!("{command} has no examples")).1;
        for line in examples.lines().take_while(|line| !line.is_empty()) {
            let run = shell(folder.path(), line);
            assert!([0, 3].contains(&run.code), "`{line}` gave {run}");
        }
    }
}
