//! The `route-index` crate.
