//! The `waypath` command: it parses arguments, and calls the libraries.

mod bulk;
mod commands;
mod memory;
mod method;
mod output;
mod source;
mod terminal;
mod threads;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use searchers::Outcome;

use crate::commands::Command;
use crate::source::Source;

/// Route search that is exact and shows its work.
#[derive(Parser)]
#[command(
    name = "waypath",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  waypath route Arad Bucharest
  waypath trace Arad Bucharest --algorithm greedy
  waypath route -m maps/one-way.toml Museum Station

Exit codes: 0 done; 1 no route, a failed audit or a mismatch; 2 bad input; 3 a search limit was reached."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    source: Source,
}

/// How a command ended: its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// No route, a failed audit or a mismatch.
    Failed = 1,
    BadInput = 2,
    Limit = 3,
}

impl From<&Outcome> for Status {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Found(_) => Self::Done,
            Outcome::Unreachable(_) => Self::Failed,
            Outcome::Stopped(..) => Self::Limit,
        }
    }
}

fn main() -> ExitCode {
    let Arguments { command, source } = Arguments::parse();
    let status = match command.run(&source) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => Status::Done,
        Err(error) => {
            terminal::error(error);
            Status::BadInput
        }
    };
    ExitCode::from(status as u8)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref())
        .any(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe)
}
