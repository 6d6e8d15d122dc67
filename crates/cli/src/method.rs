//! The arguments that choose a search and its variant.

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use graph_io::Map;
use searchers::{Algorithm, Cost, Heuristic, Memory, Method, Ties};

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Variants {
    /// Where estimates come from
    #[arg(long, default_value = "auto", value_parser = by_name(&Heuristic::PLAIN, Heuristic::name))]
    heuristic: Heuristic,
    /// Weighted A* or IDA*: f = g + W × h. A route may then cost up to W times the cheapest
    #[arg(long, value_name = "W", value_parser = not_negative)]
    weight: Option<f64>,
    /// What decides between equal f: the lower h and then the map's order, or the name alone
    #[arg(long, default_value = "h", value_parser = ["h", "name"])]
    ties: String,
    /// Whether a cheaper way reopens an expanded node [default: true, but false for greedy]
    #[arg(long, value_name = "BOOL")]
    reopen: Option<bool>,
    /// Tree search: do not recognise nodes that were reached before
    #[arg(long, conflicts_with = "reopen")]
    tree: bool,
    /// greedy-dfs: the most edges that a route may have
    #[arg(long, value_name = "N")]
    depth_limit: Option<usize>,
    /// Stop after this many expansions, with the partial route that came closest
    #[arg(long, value_name = "N")]
    max_expansions: Option<u64>,
}

impl Variants {
    /// Each of `algorithms`, with those of the variants that apply to it.
    pub fn methods(&self, algorithms: &[Algorithm], map: &Map) -> Result<Vec<Method>> {
        self.check(algorithms)?;
        let names = map.nodes().map(|node| map.label(node).map_or_else(|| map.id(node), Into::into));
        let ties = if self.ties == "name" { Ties::by_name(names) } else { Ties::Estimate };
        Ok(algorithms.iter().map(|&algorithm| self.method(algorithm, ties.clone())).collect())
    }

    /// Refuses a flag that none of `algorithms` would heed.
    fn check(&self, algorithms: &[Algorithm]) -> Result<()> {
        let none_is = |kind: fn(Algorithm) -> bool| !algorithms.iter().copied().any(kind);
        if self.weight.is_some() && none_is(Algorithm::adds_g_and_h) {
            bail!("--weight applies only to astar and ida");
        }
        if self.depth_limit.is_some() && none_is(|algorithm| algorithm == Algorithm::GreedyDfs) {
            bail!("--depth-limit applies only to --algorithm greedy-dfs");
        }
        if (self.tree || self.reopen.is_some()) && none_is(|algorithm| !algorithm.is_depth_first()) {
            bail!("--tree and --reopen apply only to astar, greedy and dijkstra");
        }
        Ok(())
    }

    fn method(&self, algorithm: Algorithm, ties: Ties) -> Method {
        let plain = Method::new(algorithm);
        Method {
            heuristic: if algorithm == Algorithm::Dijkstra { Heuristic::Zero } else { self.heuristic },
            weight: self.weight.filter(|_| algorithm.adds_g_and_h()).unwrap_or(plain.weight),
            ties,
            memory: match self.reopen {
                _ if self.tree => Memory::Tree,
                Some(true) => Memory::Reopen,
                Some(false) => Memory::ExpandOnce,
                None => plain.memory,
            },
            depth_limit: self.depth_limit.filter(|_| algorithm == Algorithm::GreedyDfs),
            max_expansions: self.max_expansions,
            algorithm,
        }
    }
}

/// The arguments of a command that runs one search.
#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct OneSearch {
    /// The search: dijkstra is uniform-cost, and ida is IDA*
    #[arg(short, long, default_value = "astar", value_parser = algorithm())]
    algorithm: Algorithm,
    #[command(flatten)]
    variants: Variants,
}

impl OneSearch {
    pub fn method(&self, map: &Map) -> Result<Method> {
        Ok(self.variants.methods(&[self.algorithm], map)?.remove(0))
    }
}

pub fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    by_name(&Algorithm::ALL, Algorithm::name)
}

/// Parses one of `values`, and lists them in the help.
pub fn by_name<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().copied().map(name))
        .try_map(move |given| values.iter().copied().find(|&value| name(value) == given).ok_or("not a possible value"))
}

pub fn not_negative(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_valid()).ok_or("it must be a finite number that is not negative")
}
