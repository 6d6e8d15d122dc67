//! The `searchers` crate.
