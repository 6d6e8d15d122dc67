//! The commands. A new one is a file here and an entry in [`Command`].

mod batch;
mod check;
mod compare;
mod completions;
mod convert;
mod matrix;
mod prepare;
mod route;
mod trace;

use anyhow::Result;

use crate::Status;
use crate::source::Source;

#[derive(clap::Subcommand)]
pub enum Command {
    Route(route::Route),
    Trace(trace::Trace),
    Compare(compare::Compare),
    Check(check::Check),
    Batch(batch::Batch),
    Matrix(matrix::Matrix),
    Prepare(prepare::Prepare),
    Convert(convert::Convert),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, source: &Source) -> Result<Status> {
        match self {
            Self::Route(command) => command.run(source),
            Self::Trace(command) => command.run(source),
            Self::Compare(command) => command.run(source),
            Self::Check(command) => command.run(source),
            Self::Batch(command) => command.run(source),
            Self::Matrix(command) => command.run(source),
            Self::Prepare(command) => command.run(source),
            Self::Convert(command) => command.run(source),
            Self::Completions(command) => command.run(),
        }
    }
}
