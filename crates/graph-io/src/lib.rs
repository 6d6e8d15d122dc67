//! The `graph-io` crate.
