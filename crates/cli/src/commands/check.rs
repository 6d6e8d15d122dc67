use anyhow::Result;
use render::Findings;
use searchers::{Audit, Survey};

use crate::Status;
use crate::output::{Format, Output};
use crate::source::{Source, in_names};

const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Markdown];

#[derive(clap::Args)]
#[command(
    about = "Validate a map and audit its heuristics; exit 1 if a table overestimates",
    mut_arg("format", Format::among(FORMATS)),
    after_help = "\
Examples:
  waypath check
  waypath check -m maps/inconsistent.toml --format json"
)]
pub struct Check {
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(&self, source: &Source) -> Result<Status> {
        let format = self.output.choose(FORMATS, source)?;
        let atlas = source.open()?;
        let (map, network) = (atlas.map(), atlas.network());
        let audits = map.tables().iter().map(|table| Audit::of_table(network, table.goal, &table.estimates));
        let audits = audits.collect::<Result<_, _>>().map_err(in_names(map))?;
        let findings = Findings { survey: Survey::new(network), audits, coordinates: atlas.coordinates() };
        self.output.destination.write(|out| match format {
            Format::Json => Ok(render::json::check(out, map, &findings)?),
            _ => Ok(format.write_document(out, &render::text::check(map, &findings))?),
        })?;
        Ok(if findings.audits.iter().all(Audit::is_admissible) { Status::Done } else { Status::Failed })
    }
}
