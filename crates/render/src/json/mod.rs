//! Results for programs, as one line of JSON.
//!
//! Nodes go by their ids, which are always strings, and edges by their numbers. Costs keep every digit. An
//! infinite estimate is `null`.

mod check;
mod compare;
mod route;
mod trace;

use std::io::{self, Write};

use graph_io::Map;
use petgraph::graph::NodeIndex;
use serde::Serialize;
use serde_json::Value;

pub use check::check;
pub use compare::{round, summary};
pub use route::route;
pub use trace::trace;

/// 418 rather than 418.0.
#[allow(clippy::cast_sign_loss, reason = "the range is checked")]
pub(crate) fn number(value: f64) -> Value {
    if value.fract() == 0.0 && (0.0..9e15).contains(&value) { (value as u64).into() } else { value.into() }
}

pub(crate) fn ids(map: &Map, nodes: &[NodeIndex]) -> Value {
    nodes.iter().map(|&node| map.id(node)).collect()
}

fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, TerminalSafe))?;
    writeln!(out)
}

pub(crate) fn to_string(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, value).expect("memory takes any write, and every key is a string");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// JSON may hold the control characters from U+007F up as they are, but a terminal would act on them.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut written = 0;
        for (at, control) in fragment.char_indices().filter(|(_, character)| character.is_control()) {
            write!(out, "{}\\u{:04x}", &fragment[written..at], u32::from(control))?;
            written = at + control.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}
