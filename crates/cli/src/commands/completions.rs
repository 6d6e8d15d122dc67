use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Arguments, Status};

#[derive(clap::Args)]
#[command(
    about = "Print a script that completes commands and flags in your shell",
    after_help = "\
Examples:
  waypath completions bash"
)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<Status> {
        // Gathered first, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "waypath", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}
