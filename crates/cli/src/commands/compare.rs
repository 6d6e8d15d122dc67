use anyhow::{Result, ensure};
use graph_io::Map;
use petgraph::graph::{EdgeIndex, NodeIndex};
use render::pictures::{self, Expanded, Panel};
use route_index::Atlas;
use searchers::{Algorithm, Answer, Comparison, Method, Observer, Question, Round, Summary};

use crate::method::{Variants, algorithm};
use crate::output::{Format, Output};
use crate::source::{Source, in_names};
use crate::{Status, terminal};

const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Markdown, Format::Svg, Format::Html, Format::Dot, Format::GeoJson];
const ALWAYS: [Algorithm; 3] = [Algorithm::Greedy, Algorithm::AStar, Algorithm::Dijkstra];
/// The work of all pairs grows with the cube of the nodes.
const MOST_NODES_FOR_ALL_PAIRS: usize = 4000;

#[derive(clap::Args)]
#[command(
    about = "Run greedy, A* and uniform-cost search beside petgraph's astar, and check their routes",
    allow_negative_numbers = true,
    group = clap::ArgGroup::new("pairs").required(true).args(["from", "all_pairs", "random"]),
    override_usage = "waypath compare [OPTIONS] <FROM TO | --all-pairs | --random N>",
    mut_arg("format", Format::among(FORMATS)),
    after_help = "\
Examples:
  waypath compare Arad Bucharest
  waypath compare --all-pairs --algorithm ida --weight 2
  waypath compare Arad Bucharest -o compare.html"
)]
pub struct Compare {
    /// Where to start: a node's name, or @LAT,LON or @X,Y for the node nearest to a point
    #[arg(requires = "to")]
    from: Option<String>,
    /// Where to end
    to: Option<String>,
    /// Sum up every ordered pair of nodes
    #[arg(long)]
    all_pairs: bool,
    /// Sum up N pairs, drawn at random but the same on every run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    random: Option<u64>,
    /// Add this search (repeatable)
    #[arg(short, long, value_parser = algorithm(), help_heading = "Search")]
    algorithm: Vec<Algorithm>,
    #[command(flatten)]
    variants: Variants,
    #[command(flatten)]
    output: Output,
}

impl Compare {
    pub fn run(&self, source: &Source) -> Result<Status> {
        let format = self.output.choose(FORMATS, source)?;
        ensure!(
            self.from.is_some() || !format.is_picture(),
            "a picture shows one pair of nodes, so it needs FROM and TO"
        );
        let atlas = source.open()?;
        let (map, mut finder) = (atlas.map(), source.finder(atlas.map()));
        let mut comparison = Comparison::new(atlas.planner(), self.methods(map)?);
        if let Some((from, to)) = self.from.as_ref().zip(self.to.as_ref()) {
            let round = comparison.run(finder.node(from)?, finder.node(to)?).map_err(in_names(map))?;
            self.output.destination.write(|out| match format {
                Format::Json => Ok(render::json::round(out, map, &round, &finder.snaps)?),
                _ if format.is_picture() => {
                    Ok(out.write_all(self.draw(format, &atlas, comparison.summary(), &round)?.as_bytes())?)
                }
                _ => Ok(format.write_document(out, &render::text::round(map, &round, &finder.snaps))?),
            })?;
            return Ok(if round.cheapest.is_some() { status(comparison.summary()) } else { Status::Failed });
        }
        let (count, pairs) = self.pairs(map)?;
        for (from, to) in terminal::progress("comparing", count).wrap_iter(pairs) {
            comparison.run(from, to).map_err(in_names(map))?;
        }
        self.output.destination.write(|out| match format {
            Format::Json => Ok(render::json::summary(out, map, comparison.summary())?),
            _ => Ok(format.write_document(out, &render::text::summary(map, comparison.summary()))?),
        })?;
        Ok(status(comparison.summary()))
    }

    /// The page steps greedy and A* together. Uniform-cost search takes far longer, so it joins only on request.
    fn draw(&self, format: Format, atlas: &Atlas, summary: &Summary, round: &Round) -> Result<String> {
        let methods = summary.methods.iter().map(|(method, _)| method);
        let question = Question::new(round.pair.0, round.pair.1);
        if format == Format::Html {
            let is_shown = |algorithm| algorithm != Algorithm::Dijkstra || self.algorithm.contains(&algorithm);
            let traces = watch(atlas, methods.filter(|method| is_shown(method.algorithm)), &question)?;
            return Ok(pictures::player(atlas.map(), &traces)?);
        }
        let panels = watch::<Expanded>(atlas, methods, &question)?
            .into_iter()
            .map(|(answer, expanded)| Panel { answer, expanded });
        format.draw_map(atlas.map(), &panels.collect::<Vec<_>>())
    }

    /// A weighted search stands beside its plain form.
    fn methods(&self, map: &Map) -> Result<Vec<Method>> {
        let mut methods = Vec::new();
        for varied in self.variants.methods(&[&ALWAYS, &self.algorithm[..]].concat(), map)? {
            for method in [Method { weight: 1.0, ..varied.clone() }, varied] {
                if !methods.contains(&method) {
                    methods.push(method);
                }
            }
        }
        Ok(methods)
    }

    /// How many pairs there are, and each of them. A node is paired with itself only if there is no other.
    fn pairs(&self, map: &Map) -> Result<(u64, impl Iterator<Item = (NodeIndex, NodeIndex)>)> {
        let nodes = map.node_count() as u64;
        ensure!(
            !self.all_pairs || map.node_count() <= MOST_NODES_FOR_ALL_PAIRS,
            "--all-pairs is for maps of up to {MOST_NODES_FOR_ALL_PAIRS} nodes, and this has {nodes}; use --random N"
        );
        let (others, mut random) = (nodes.saturating_sub(1).max(1), fastrand::Rng::with_seed(0));
        let count = self.random.unwrap_or(nodes * others);
        let numbers = (0..count).map(move |next| if self.all_pairs { next } else { random.u64(..nodes * others) });
        let node = move |number: u64| NodeIndex::new((number % nodes) as usize);
        Ok((count, numbers.map(move |pair| (node(pair / others), node(pair / others + 1 + pair % others)))))
    }
}

/// Runs each search again, this time with an observer.
fn watch<'a, O: Observer<EdgeIndex, f64> + Default>(
    atlas: &Atlas,
    methods: impl Iterator<Item = &'a Method>,
    question: &Question,
) -> Result<Vec<(Answer, O)>> {
    let mut planner = atlas.planner();
    let run = |method| {
        let mut observer = O::default();
        Ok((planner.answer(question, method, &mut observer).map_err(in_names(atlas.map()))?, observer))
    };
    methods.map(run).collect()
}

fn status(summary: &Summary) -> Status {
    if !summary.mismatches.is_empty() {
        Status::Failed
    } else if summary.methods.iter().any(|(_, totals)| totals.stopped > 0) {
        Status::Limit
    } else {
        Status::Done
    }
}
