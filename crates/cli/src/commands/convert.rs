use anyhow::Result;
use graph_io::OutputFormat;

use crate::method::by_name;
use crate::output::Destination;
use crate::source::Source;
use crate::{Status, terminal};

#[derive(clap::Args)]
#[command(
    about = "Write the map in another format",
    after_help = "\
Examples:
  waypath convert -o romania.csv
  waypath convert -m maps/one-way.toml --format dot"
)]
pub struct Convert {
    /// The format [default: by the extension of --output, else toml]
    #[arg(long, value_parser = by_name(&OutputFormat::ALL, OutputFormat::name), help_heading = "Output")]
    format: Option<OutputFormat>,
    #[command(flatten)]
    destination: Destination,
}

impl Convert {
    pub fn run(&self, source: &Source) -> Result<Status> {
        self.destination.check(source.files())?;
        let path = self.destination.path();
        let format = self.format.map_or_else(|| path.map_or(Ok(OutputFormat::Toml), OutputFormat::of), Ok)?;
        let atlas = source.open()?;
        let notes = match path {
            Some(path) => atlas.map().save(path, Some(format))?,
            None => self.destination.write(|out| Ok(atlas.map().write(format, out)?))?,
        };
        notes.iter().for_each(terminal::note);
        Ok(Status::Done)
    }
}
