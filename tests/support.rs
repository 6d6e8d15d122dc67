//! Running the binary.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_waypath");

/// The top of the repository, where commands run.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What a command did. It prints as a snapshot, with times masked.
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs `waypath` with arguments that hold no spaces.
pub fn waypath(line: &str) -> Run {
    run(line.split_whitespace())
}

pub fn run(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    Run::of(Command::new(BINARY).args(arguments).current_dir(root()))
}

/// Runs `line` on a map with this file name and text.
pub fn on_map(name: &str, text: &str, line: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    Run::of(Command::new(BINARY).args(line.split_whitespace()).args(["-m", name]).current_dir(&folder))
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code().expect("it was killed"), out: text(stdout), err: text(stderr) }
    }

    /// Checks the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self}");
        self
    }

    /// Checks that it refused its input, for this cause.
    #[track_caller]
    pub fn refuses(self, cause: &str) {
        assert!(self.code == 2 && self.out.is_empty() && self.err.contains(cause), "{self}");
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error} in {self}"))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "exit {}\n{}{}", self.code, without_times(&self.out), self.err)
    }
}

/// Times differ from run to run, and so does the padding of their column.
pub fn without_times(text: &str) -> String {
    let times = regex::Regex::new(r#"(?m) +(?:[0-9.]+[nµm]?s|time)( \|)?$|("seconds":)[0-9.e-]+"#).unwrap();
    times.replace_all(text, "$2 [time]$1").into_owned()
}

/// The `field` of each item of a JSON array, joined by spaces.
pub fn each(items: &Value, field: &str) -> String {
    let word = |item: &Value| item[field].as_str().map_or_else(|| item[field].to_string(), str::to_owned);
    items.as_array().unwrap().iter().map(word).collect::<Vec<_>>().join(" ")
}
