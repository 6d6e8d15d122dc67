//! Hub labels: costs without any search.

mod hubs;
mod table;

use petgraph::graph::NodeIndex;
use searchers::Error;

pub(crate) use self::table::Table;
use crate::direction::Direction::{Backward, Forward};
use crate::direction::Sides;
use crate::hierarchy::Hierarchy;

/// For each node, its cost to and from a few dozen *hubs*, chosen so that any two nodes share a hub
/// on a cheapest route between them. A query compares two labels, and needs no scratch.
///
/// Labels take several times the memory of the [`Hierarchy`] that they come from, and give no routes.
///
/// ```
/// use petgraph::graph::DiGraph;
/// use route_index::{Hierarchy, Labels};
/// use searchers::Network;
///
/// let graph = DiGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 3)]);
/// let labels = Labels::new(&Hierarchy::new(&Network::from_graph(&graph, |edge| *edge.weight())?))?;
/// assert_eq!(labels.cost(0.into(), 2.into())?, Some(7.0));
/// assert_eq!(labels.cost(2.into(), 0.into())?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Labels(pub(crate) Tables);

#[derive(Debug)]
pub(crate) enum Tables {
    /// Every cost is a whole number that fits, so half the memory holds it exactly.
    Narrow(Sides<Table<u32>>),
    Wide(Sides<Table<f64>>),
}

/// Why a map gets no labels. Its hierarchy still answers every query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LabelsError {
    /// The map lacks the few important nodes that keep labels short.
    #[error(
        "labels would take too much memory on this map: it is too large, or like a dense graph or an open grid \
         it has no few nodes that most routes pass through"
    )]
    TooLarge,
    /// Labels could not tell a sum that overflows from "no route".
    #[error("the costs are so large that their sums may overflow, which labels cannot report; scale them down")]
    HugeCosts,
}

impl Labels {
    /// Derives the labels on rayon's current pool. The result is the same for any number of threads.
    ///
    /// # Errors
    /// If the hierarchy has a [core](Hierarchy::core_size), the labels grow past 500 hubs a node or
    /// 2³² in all, or costs are near the largest float.
    pub fn new(hierarchy: &Hierarchy) -> Result<Self, LabelsError> {
        Self::with_progress(hierarchy, |_| {})
    }

    /// As [`new`](Self::new), and reports now and then how many nodes are done.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn with_progress(hierarchy: &Hierarchy, progress: impl FnMut(usize)) -> Result<Self, LabelsError> {
        if hierarchy.may_overflow() {
            return Err(LabelsError::HugeCosts);
        }
        let labels = hubs::choose(hierarchy, progress).ok_or(LabelsError::TooLarge)?;
        #[allow(clippy::cast_sign_loss, reason = "no cost is negative")]
        let narrow = |cost: f64| cost as u32;
        let fits = labels.iter().flatten().flatten().all(|entry| f64::from(narrow(entry.cost)) == { entry.cost });
        let regions = table::regions(hierarchy);
        Ok(Self(if fits {
            Tables::Narrow(labels.map(|labels| Table::new(&labels, &hierarchy.ranks, &regions, narrow)))
        } else {
            Tables::Wide(labels.map(|labels| Table::new(&labels, &hierarchy.ranks, &regions, |cost| cost)))
        }))
    }

    /// The cost of a cheapest route, or `None` if there is no route.
    ///
    /// # Errors
    /// If a node is not in the map.
    #[inline]
    pub fn cost(&self, from: NodeIndex, to: NodeIndex) -> Result<Option<f64>, Error> {
        match &self.0 {
            Tables::Narrow(tables) => table::cost(&tables[Forward], from, &tables[Backward], to),
            Tables::Wide(tables) => table::cost(&tables[Forward], from, &tables[Backward], to),
        }
    }

    /// The bytes of memory held.
    pub fn bytes(&self) -> usize {
        match &self.0 {
            Tables::Narrow(tables) => tables.iter().map(Table::bytes).sum(),
            Tables::Wide(tables) => tables.iter().map(Table::bytes).sum(),
        }
    }
}
