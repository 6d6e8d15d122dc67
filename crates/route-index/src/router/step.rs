//! The ways to answer a query.

/// A way to answer queries. Each is faster than the one before it, and takes longer to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// A search on the map as it is.
    Plain,
    /// A* on a [packed graph](searchers::Packed).
    Packed,
    /// The same, [with landmarks](searchers::Packed::with_landmarks).
    Landmarks,
    /// A [`Hierarchy`](crate::Hierarchy).
    Hierarchy,
    /// [`Labels`](crate::Labels), which give costs only.
    Labels,
}

impl Step {
    /// Every step, in order.
    pub const ALL: [Self; 5] = [Self::Plain, Self::Packed, Self::Landmarks, Self::Hierarchy, Self::Labels];

    /// What to call it in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain search",
            Self::Packed => "a packed graph",
            Self::Landmarks => "landmarks",
            Self::Hierarchy => "a contraction hierarchy",
            Self::Labels => "hub labels",
        }
    }
}
