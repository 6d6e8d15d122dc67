//! Nothing is lost, and nothing runs away.

use std::fs;
use std::process::Command;

use crate::support::{BINARY, Run};

/// Runs a script in `folder`, with the binary as `$0`.
fn shell(folder: &tempfile::TempDir, script: &str) -> Run {
    Run::of(Command::new("bash").args(["-c", script, BINARY]).current_dir(folder))
}

#[test]
fn the_input_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    shell(&folder, "$0 convert -o map.toml && cp map.toml copy && ln -s map.toml link.toml").exits(0);
    for command in ["convert", "check --format text", "route Arad Sibiu --format json", "prepare"] {
        for output in ["map.toml", "./link.toml"] {
            shell(&folder, &format!("$0 {command} -m map.toml -o {output}")).exits(2);
        }
    }
    shell(&folder, "cmp map.toml copy").exits(0);
}

#[test]
fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    for (command, file) in [("trace Arad Eforie", "old.json"), ("convert", "old.toml"), ("prepare", "old.waypath")] {
        let path = folder.path().join(file);
        fs::write(&path, "earlier").unwrap();
        // A cap on file size fails a write half way, as a full disk does.
        shell(&folder, &format!("trap '' XFSZ; ulimit -f 1; $0 {command} -o {file}")).refuses(file);
        assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
        fs::remove_file(path).unwrap();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
    shell(&folder, "$0 route Arad Sibiu > /dev/full").refuses("No space left");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for command in ["trace Arad Eforie", "trace Arad Eforie --format json", "convert", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(Command::new(BINARY).args(command.split(' ')).stdout(writer)).exits(0).err, "");
    }
}

#[test]
fn hostile_files_are_refused_within_two_gigabytes() {
    let folder = tempfile::tempdir().unwrap();
    for (file, making, cause) in [
        ("nodes.gr", "echo 'p sp 4000000000 1' >", "limit"),
        ("cells.map", r"printf 'type octile\nheight 900000\nwidth 900000\nmap\n' >", "limit"),
        ("endless.gr", "ln -s /dev/zero", "line"),
        ("endless.csv", "ln -s /dev/zero", "line"),
        ("cut.toml.gz", "$0 convert | gzip | head -c 300 >", "cut"),
        ("deep.toml", "(printf 'edges = '; head -c 100000 /dev/zero | tr '\\0' '[') >", "depth"),
        ("entities.graphml", r#"echo '<!DOCTYPE g [<!ENTITY a "b">]><graphml><graph><node id="&a;"/>' >"#, "entit"),
    ] {
        let run = shell(&folder, &format!("{making} {file}; ulimit -v 2000000; $0 check -m {file}")).exits(2);
        assert!(run.err.contains(file) && run.err.replace(file, "").contains(cause), "{run}");
    }
}

#[test]
fn running_out_of_memory_is_an_error() {
    let script =
        "ulimit -v 150000; $0 route Timisoara Neamt --tree -a dijkstra --max-expansions 99000000 --avoid Iasi -o r.txt";
    let folder = tempfile::tempdir().unwrap();
    shell(&folder, script).refuses("this work on this map needs more memory");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let error = |variables: &[(&str, &str)]| {
        Run::of(Command::new(BINARY).args(["route", "a", "b"]).env_clear().envs(variables.iter().copied())).err
    };
    assert!(error(&[("CLICOLOR_FORCE", "1")]).starts_with('\u{1b}'));
    assert!(error(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).starts_with("error:"));
    assert!(error(&[]).starts_with("error:"));
}
