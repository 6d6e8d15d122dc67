//! Results for people to read, as plain text or Markdown.

mod check;
mod compare;
mod document;
mod route;
mod table;
mod trace;

pub use check::check;
pub use compare::{round, summary};
pub use document::Document;
pub use route::{farthest_snap, route};
pub use trace::trace;
