//! From what a user typed to a node.

mod name;
mod snap;

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use petgraph::graph::NodeIndex;

use crate::error::{listed, quoted};
use crate::string_index::StringIndex;
use crate::{Map, Surface};

/// The node that a name or a point stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The node.
    pub node: NodeIndex,
    /// For a point, how far away the node is: in metres on a [`Surface::Sphere`], else in the coordinates' unit.
    pub snapped: Option<f64>,
}

/// Why a name or a point stands for no node. `Display` gives the whole message.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LookupError {
    /// No node has the name.
    Unknown {
        /// What was asked.
        name: String,
        /// The nearest spellings.
        suggestions: Vec<String>,
        /// How this map names its nodes, where it does so by a rule.
        rule: Option<String>,
    },
    /// Several nodes have the name.
    Ambiguous {
        /// What was asked.
        name: String,
        /// The id and the label of each.
        candidates: Vec<(String, Option<String>)>,
    },
    /// The text after `@` is not a point on the map's surface, or the map has no coordinates.
    BadPoint {
        /// What was asked.
        point: String,
        /// What the map's coordinates lie on.
        surface: Option<Surface>,
        /// The point with its two numbers swapped, if that is on the map.
        swapped: Option<String>,
    },
    /// The nearest node is too far from the point.
    TooFar {
        /// What was asked.
        point: String,
        /// What the map's coordinates lie on.
        surface: Surface,
        /// The id of the nearest node.
        nearest: String,
        /// How far away it is, in the unit of [`Place::snapped`].
        distance: f64,
        /// The point with its two numbers swapped, if that is on the map.
        swapped: Option<String>,
    },
}

impl fmt::Display for LookupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suggest_swap = |f: &mut fmt::Formatter<'_>, swapped: &str| {
            write!(f, "; are latitude and longitude swapped? Try {}", quoted(swapped))
        };
        match self {
            Self::Unknown { name, suggestions, rule } => {
                write!(f, "no node is named {}", quoted(name))?;
                if !suggestions.is_empty() {
                    let suggestions: Vec<_> = suggestions.iter().map(|name| quoted(name)).collect();
                    write!(f, "; did you mean {}?", suggestions.join(" or "))?;
                }
                rule.iter().try_for_each(|rule| write!(f, "; {rule}"))
            }
            Self::Ambiguous { name, candidates } => {
                let candidates = listed(candidates.iter().map(|(id, label)| match label {
                    Some(label) => format!("{} ({})", quoted(id), quoted(label)),
                    None => quoted(id),
                }));
                write!(f, "{} could be any of {candidates}; give the exact id", quoted(name))
            }
            Self::BadPoint { point, surface, swapped } => {
                write!(f, "{} is not a point on this map", quoted(point))?;
                match (surface, swapped) {
                    (_, Some(swapped)) => suggest_swap(f, swapped),
                    (Some(Surface::Sphere), _) => f.write_str("; write @LAT,LON in degrees, such as @51.5,-0.12"),
                    (Some(_), _) => f.write_str("; write @X,Y, such as @120,45.5"),
                    (None, _) => f.write_str(", which has no coordinates; name a node instead"),
                }
            }
            Self::TooFar { point, surface, nearest, distance, swapped } => {
                let unit = if *surface == Surface::Sphere { " m" } else { "" };
                write!(f, "{} is {distance:.1}{unit} from the nearest node, {}", quoted(point), quoted(nearest))?;
                match swapped {
                    Some(swapped) => suggest_swap(f, swapped),
                    None => write!(f, "; to go from there anyway, pass --snap-radius {}", distance.ceil()),
                }
            }
        }
    }
}

impl std::error::Error for LookupError {}

impl Map {
    /// Finds a node [by name](Map::find), or the one nearest to `@LAT,LON` (on a plane or a grid, `@X,Y`).
    ///
    /// A point may lie as far from its node as `snap_radius`, in the unit of [`Place::snapped`]. Without one, it may
    /// lie as far as that node's longest edge reaches, or 1 km on a sphere if that is more.
    ///
    /// # Errors
    /// If the text stands for no node, or for several.
    #[inline]
    pub fn locate(&self, text: &str, snap_radius: Option<f64>) -> Result<Place, LookupError> {
        let named = |node| Place { node, snapped: None };
        if let Some(node) = self.with_id(text) {
            return Ok(named(node));
        }
        let Some(point) = text.trim().strip_prefix('@') else {
            return self.find(text).map(named);
        };
        self.snap(point, snap_radius).or_else(|error| match error {
            // A label may start with an @ too.
            LookupError::BadPoint { .. } => self.find(text).map(named).or(Err(error)),
            _ => Err(error),
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Indexes {
    /// `None` if memory ran out.
    pub ids: OnDemand<Option<StringIndex>>,
    folded: OnDemand<name::FoldedIndex>,
    points: OnDemand<snap::PointIndex>,
}

/// An index that is built once enough lookups have gone without it. A few scans cost less than building it.
#[derive(Debug)]
pub(crate) struct OnDemand<T> {
    scans: AtomicU32,
    index: OnceLock<T>,
}

impl<T> OnDemand<T> {
    const SCANS: u32 = 8;

    /// The index, or `None` if the caller should scan.
    #[inline]
    fn get(&self, build: impl FnOnce() -> T) -> Option<&T> {
        self.index.get().or_else(|| {
            (self.scans.fetch_add(1, Ordering::Relaxed) >= Self::SCANS).then(|| self.index.get_or_init(build))
        })
    }
}

impl<T> Default for OnDemand<T> {
    fn default() -> Self {
        Self { scans: AtomicU32::new(0), index: OnceLock::new() }
    }
}

impl<T> From<T> for OnDemand<T> {
    fn from(index: T) -> Self {
        Self { scans: AtomicU32::new(0), index: index.into() }
    }
}
