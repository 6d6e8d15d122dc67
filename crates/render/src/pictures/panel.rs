//! What a picture of the map shows of one search.

use foldhash::HashSet;
use graph_io::Map;
use petgraph::graph::{EdgeIndex, NodeIndex};
use searchers::{Answer, Event, Observer, Outcome, Question, Route};

/// An [`Observer`] that keeps only which nodes were expanded, at a byte a node.
#[derive(Clone, Debug, Default)]
pub struct Expanded {
    flags: Vec<bool>,
    /// The node last taken. It may be a goal, which is not expanded.
    taken: Option<NodeIndex>,
}

impl Expanded {
    fn settle(&mut self) {
        if let Some(node) = self.taken.take() {
            self.flags.resize(self.flags.len().max(node.index() + 1), false);
            self.flags[node.index()] = true;
        }
    }
}

impl<E, K> Observer<E, K> for Expanded {
    #[inline]
    fn observe(&mut self, event: Event<E, K>) {
        match event {
            // The goal of one leg is taken again as the start of the next.
            Event::Taken { visit, .. } if self.taken != Some(visit.node) => {
                self.settle();
                self.taken = Some(visit.node);
            }
            Event::Generated { .. } => self.settle(),
            _ => {}
        }
    }
}

/// One search, to be drawn on the map that it ran on.
#[derive(Clone, Debug)]
pub struct Panel {
    /// What it answered.
    pub answer: Answer,
    /// The observer that watched it.
    pub expanded: Expanded,
}

impl Panel {
    /// The expanded nodes, in the map's order.
    pub(super) fn expanded_nodes(&self) -> Vec<NodeIndex> {
        let Expanded { flags, taken } = &self.expanded;
        // The last node taken was the goal, or else had no neighbours to list.
        let last = taken.filter(|_| self.answer.route().is_none()).map(NodeIndex::index);
        let nodes = 0..flags.len().max(last.map_or(0, |last| last + 1));
        nodes.filter(|&node| flags.get(node) == Some(&true) || Some(node) == last).map(NodeIndex::new).collect()
    }
}

/// The part that a node plays in a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
    Stop,
    Closed,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Stop => "stop",
            Self::Closed => "closed",
        }
    }
}

/// Every node that a question names.
pub(super) fn roles(question: &Question) -> impl Iterator<Item = (NodeIndex, Role)> {
    let Question { start, goals, via, avoid, .. } = question;
    [(std::slice::from_ref(start), Role::Start), (goals, Role::Goal), (via, Role::Stop), (avoid, Role::Closed)]
        .into_iter()
        .flat_map(|(nodes, role)| nodes.iter().map(move |&node| (node, role)))
}

/// The edges that a question closes.
pub(super) fn closed_edges(map: &Map, question: &Question) -> Vec<EdgeIndex> {
    if question.avoid_edges.is_empty() {
        return Vec::new();
    }
    let pairs: HashSet<_> = question.avoid_edges.iter().collect();
    let is_closed = |&edge: &EdgeIndex| {
        let graph_io::Edge { from, to, .. } = map.edge(edge);
        pairs.contains(&(from, to)) || !map.is_one_way(edge) && pairs.contains(&(to, from))
    };
    (0..map.edge_count()).map(EdgeIndex::new).filter(is_closed).collect()
}

/// The route that was found or, if the search was stopped, the part that came closest.
pub(super) fn travelled(answer: &Answer) -> Option<&Route> {
    match &answer.outcome {
        Outcome::Found(route) | Outcome::Stopped(_, route) => Some(route),
        Outcome::Unreachable(_) => None,
    }
}

/// The alternatives that differ from the route, each with its rank by cost, from 1.
pub(super) fn other_routes(answer: &Answer) -> impl Iterator<Item = (usize, &Route)> {
    (1..).zip(&answer.alternatives).filter(|(_, other)| answer.route().is_none_or(|route| route.edges != other.edges))
}
