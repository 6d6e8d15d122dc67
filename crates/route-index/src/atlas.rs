//! A map, together with what has been derived from it.

use std::sync::OnceLock;

use graph_io::{Edge, Map};
use petgraph::graph::EdgeIndex;
use searchers::{Answer, Coordinates, Heuristic, Link, Method, Network, Observer, Outcome, Planner, Question, Surface};

use crate::{Hierarchy, Labels, LabelsError};

/// A [`Map`] and the structures that searches on it need, each built once and then shared.
///
/// All of them use the map's own node and edge numbers.
///
/// ```
/// let text = r#"edges = [{ from = "A", to = "B", cost = 2 }, { from = "B", to = "C", cost = 3 }]"#;
/// let atlas = route_index::Atlas::new(graph_io::Map::from_toml(text, "roads.toml")?);
/// let (from, to) = (atlas.map().find("A")?, atlas.map().find("C")?);
/// assert_eq!(atlas.prepare(|_| {}).query().cost(from, to)?, Some(5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Atlas {
    map: Map,
    network: OnceLock<Network>,
    coordinates: OnceLock<Coordinates>,
    hierarchy: OnceLock<Hierarchy>,
    labels: OnceLock<Labels>,
    is_outdated: bool,
}

impl Atlas {
    /// An atlas with nothing derived yet.
    pub fn new(map: Map) -> Self {
        Self::with_derived(map, None, None, false)
    }

    pub(crate) fn with_derived(
        map: Map,
        hierarchy: Option<Hierarchy>,
        labels: Option<Labels>,
        is_outdated: bool,
    ) -> Self {
        Self {
            map,
            network: OnceLock::new(),
            coordinates: OnceLock::new(),
            hierarchy: hierarchy.map(OnceLock::from).unwrap_or_default(),
            labels: labels.map(OnceLock::from).unwrap_or_default(),
            is_outdated,
        }
    }

    /// Whether its file held a hierarchy or labels in the form of an earlier release. Those are left out,
    /// and [`prepare`](Self::prepare) and [`prepare_labels`](Self::prepare_labels) build them again.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map as adjacency arrays, built on first use.
    #[allow(clippy::missing_panics_doc, reason = "a map has passed stricter checks than a network makes")]
    pub fn network(&self) -> &Network {
        self.network.get_or_init(|| {
            let links = self.map.edges().iter().enumerate().map(|(index, &Edge { from, to, cost })| Link {
                from,
                to,
                cost,
                one_way: self.map.is_one_way(EdgeIndex::new(index)),
            });
            Network::new(self.map.node_count(), links).expect("a map's edges are valid")
        })
    }

    /// The map's coordinates with their scale, measured on first use. `None` if no node has any.
    pub fn coordinates(&self) -> Option<&Coordinates> {
        let surface = match self.map.surface()? {
            graph_io::Surface::Plane => Surface::Plane,
            graph_io::Surface::Grid => Surface::Grid,
            graph_io::Surface::Sphere => Surface::earth(self.map.unit().unwrap_or_default()),
        };
        let position = |node| self.map.position(node).map(|point| [point.x, point.y]);
        Some(self.coordinates.get_or_init(|| Coordinates::new(self.network(), surface, position)))
    }

    /// A planner with the map's coordinates and tables. Its searches are the plain ones, whatever has been prepared.
    pub fn planner(&self) -> Planner<'_> {
        let planner = Planner::new(self.network()).with_coordinates(self.coordinates());
        self.map.tables().iter().fold(planner, |planner, table| planner.with_table(table.goal, &table.estimates))
    }

    /// Answers one question. With a hierarchy, the default method takes a plain route straight from it, with no
    /// events, unless `observer` [keeps](Observer::KEEPS_EVENTS) them. Otherwise the hierarchy's exact costs are
    /// the heuristic, which leads around closures.
    ///
    /// # Errors
    /// As [`Planner::answer`].
    pub fn answer<O: Observer<EdgeIndex, f64>>(
        &self,
        question: &Question,
        method: &Method,
        observer: &mut O,
    ) -> Result<Answer, searchers::Error> {
        let Some(hierarchy) = self.hierarchy().filter(|_| *method == Method::default()) else {
            return self.planner().answer(question, method, observer);
        };
        // The hierarchy alone needs no network, which takes longer to build than the file does to open.
        if let &[goal] = &*question.goals
            && !O::KEEPS_EVENTS
            && *question == Question::new(question.start, goal)
            && let Some(route) = hierarchy.route(question.start, goal)?
        {
            return Ok(Answer {
                question: question.clone(),
                method: Method { heuristic: Heuristic::Zero, ..Method::default() },
                outcome: Outcome::Found(route),
                gap: None,
                bound: Some(1.0),
                overestimate: None,
                alternatives: Vec::new(),
                by_index: true,
            });
        }
        Planner::new(self.network()).with_hierarchy(hierarchy.potentials()).answer(question, method, observer)
    }

    /// The hierarchy, if it has been prepared or came with the file.
    pub fn hierarchy(&self) -> Option<&Hierarchy> {
        self.hierarchy.get()
    }

    /// The labels, if they have been prepared or came with the file.
    pub fn labels(&self) -> Option<&Labels> {
        self.labels.get()
    }

    /// The hierarchy, which is built unless it is there already. `progress` is told how many nodes are done.
    pub fn prepare(&self, progress: impl FnMut(usize)) -> &Hierarchy {
        self.hierarchy().unwrap_or_else(|| {
            // Built outside the lock: a rayon worker that held it could pick up a job that waits for it.
            let hierarchy = Hierarchy::with_progress(self.network(), progress);
            self.hierarchy.get_or_init(|| hierarchy)
        })
    }

    /// The labels, which are built unless they are there already. `progress` is told how many nodes have theirs.
    ///
    /// They need the hierarchy; [`prepare`](Self::prepare) it first to follow its progress too.
    ///
    /// # Errors
    /// As [`Labels::new`].
    pub fn prepare_labels(&self, progress: impl FnMut(usize)) -> Result<&Labels, LabelsError> {
        if let Some(labels) = self.labels() {
            return Ok(labels);
        }
        let labels = Labels::with_progress(self.prepare(|_| {}), progress)?;
        Ok(self.labels.get_or_init(|| labels))
    }
}
