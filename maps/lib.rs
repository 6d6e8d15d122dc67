//! The map that is built into `waypath`. This folder is a package so that a packaged binary can embed it.

/// The road map of Romania from Russell and Norvig's *Artificial Intelligence: A Modern Approach*, as TOML.
pub const ROMANIA: &str = include_str!("romania.toml");
