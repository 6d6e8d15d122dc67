//! End-to-end tests of the `waypath` binary. Those that need public maps are ignored unless asked for, and
//! find them under `WAYPATH_DATA`.

#[cfg(unix)]
mod browser;
mod cases;
mod data;
#[cfg(unix)]
mod docs;
mod formats;
mod many_queries;
mod pictures;
mod questions;
mod romania;
#[cfg(target_os = "linux")]
mod safety;
mod support;
mod variants;
