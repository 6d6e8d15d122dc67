use anyhow::Result;
use render::pictures;
use searchers::Question;

use crate::Status;
use crate::method::OneSearch;
use crate::output::{Format, Output};
use crate::source::{Source, in_names};

const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Markdown, Format::Svg, Format::Html, Format::Dot];

#[derive(clap::Args)]
#[command(
    about = "Show a search step by step",
    allow_negative_numbers = true,
    mut_arg("format", Format::among(FORMATS)),
    after_help = "\
Examples:
  waypath trace Arad Bucharest
  waypath trace Iasi Fagaras --algorithm greedy --tree
  waypath trace Arad Bucharest -o search.html"
)]
pub struct Trace {
    /// Where to start: a node's name, or @LAT,LON or @X,Y for the node nearest to a point
    from: String,
    /// Where to end; with several, the nearest
    #[arg(required = true)]
    to: Vec<String>,
    #[command(flatten)]
    search: OneSearch,
    #[command(flatten)]
    output: Output,
}

impl Trace {
    pub fn run(&self, source: &Source) -> Result<Status> {
        let format = self.output.choose(FORMATS, source)?;
        let atlas = source.open()?;
        let (map, mut finder) = (atlas.map(), source.finder(atlas.map()));
        let question =
            Question { start: finder.node(&self.from)?, goals: finder.nodes(&self.to)?, ..Question::default() };
        let mut trace = searchers::Trace::new();
        let answer = atlas.planner().answer(&question, &self.search.method(map)?, &mut trace).map_err(in_names(map))?;
        let status = Status::from(&answer.outcome);
        self.output.destination.write(|out| match format {
            Format::Json => Ok(render::json::trace(out, map, &answer, &trace, &finder.snaps)?),
            Format::Svg => Ok(out.write_all(pictures::tree_svg(map, &answer, &trace)?.as_bytes())?),
            Format::Dot => Ok(out.write_all(pictures::tree_dot(map, &answer, &trace).as_bytes())?),
            Format::Html => Ok(out.write_all(pictures::player(map, &[(answer, trace)])?.as_bytes())?),
            _ => Ok(format.write_document(out, &render::text::trace(map, &answer, &trace, &finder.snaps))?),
        })?;
        Ok(status)
    }
}
