use anyhow::Result;
use render::pictures::{Expanded, Panel};
use searchers::Question;

use crate::Status;
use crate::method::OneSearch;
use crate::output::{Format, Output};
use crate::source::{Source, in_names};

const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Markdown, Format::Svg, Format::Dot, Format::GeoJson];

#[derive(clap::Args)]
#[command(
    about = "Find one route",
    allow_negative_numbers = true,
    mut_arg("format", Format::among(FORMATS)),
    after_help = "\
Examples:
  waypath route Arad Bucharest
  waypath route Arad Bucharest --avoid Pitesti --alternatives 3
  waypath route Arad Bucharest -o route.svg"
)]
pub struct Route {
    /// Where to start: a node's name, or @LAT,LON or @X,Y for the node nearest to a point
    from: String,
    /// Where to end; with several, the nearest
    #[arg(required = true)]
    to: Vec<String>,
    /// Stop here on the way (repeatable, in order)
    #[arg(long, value_name = "NODE", allow_negative_numbers = true, conflicts_with = "depth_limit")]
    via: Vec<String>,
    /// Close a node (repeatable)
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    avoid: Vec<String>,
    /// Close every edge that leads from one node to another (repeatable)
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], allow_negative_numbers = true)]
    avoid_edge: Vec<String>,
    /// List the K cheapest routes without loops
    #[arg(long, value_name = "K", conflicts_with = "via", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    alternatives: Option<u32>,
    #[command(flatten)]
    search: OneSearch,
    #[command(flatten)]
    output: Output,
}

impl Route {
    pub fn run(&self, source: &Source) -> Result<Status> {
        let format = self.output.choose(FORMATS, source)?;
        let atlas = source.open()?;
        let (map, mut finder) = (atlas.map(), source.finder(atlas.map()));
        let question = Question {
            start: finder.node(&self.from)?,
            via: finder.nodes(&self.via)?,
            goals: finder.nodes(&self.to)?,
            avoid: finder.nodes(&self.avoid)?,
            avoid_edges: finder.nodes(&self.avoid_edge)?.chunks(2).map(|ends| (ends[0], ends[1])).collect(),
            alternatives: self.alternatives.unwrap_or(0) as usize,
        };
        let method = self.search.method(map)?;
        if format.is_picture() {
            let mut expanded = Expanded::default();
            let answer = atlas.planner().answer(&question, &method, &mut expanded).map_err(in_names(map))?;
            let status = Status::from(&answer.outcome);
            self.output.destination.write_text(&format.draw_map(map, &[Panel { answer, expanded }])?)?;
            return Ok(status);
        }
        let answer = atlas.answer(&question, &method, &mut ()).map_err(in_names(map))?;
        self.output.destination.write(|out| match format {
            Format::Json => Ok(render::json::route(out, map, &answer, &finder.snaps)?),
            _ => Ok(format.write_document(out, &render::text::route(map, &answer, &finder.snaps))?),
        })?;
        Ok(Status::from(&answer.outcome))
    }
}
