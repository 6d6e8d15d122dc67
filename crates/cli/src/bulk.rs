//! What `batch` and `matrix` both tell the user.

use graph_io::{Map, Place};
use indicatif::ProgressBar;
use route_index::{Atlas, Router};

use crate::terminal::{self, note};

/// One bar, which shows now what is being built and now how many answers have been written.
pub struct Progress(pub ProgressBar);

impl Progress {
    pub fn new() -> Self {
        Self(terminal::progress("answering", 1))
    }

    /// A router whose building shows on this bar.
    pub fn router<'a>(&'a self, atlas: &'a Atlas) -> Router<'a> {
        let nodes = atlas.map().node_count();
        Router::new(atlas).with_progress(move |step, done| self.show(format!("building {}", step.name()), done, nodes))
    }

    pub fn answered(&self, done: usize, of: usize) {
        self.show("answering".into(), done, of);
    }

    fn show(&self, task: String, done: usize, of: usize) {
        self.0.update(|state| {
            state.set_len(of as u64);
            state.set_pos(done as u64);
        });
        self.0.set_prefix(task);
    }
}

/// The farthest that any `@` point was moved to its node.
#[derive(Clone, Copy, Default)]
pub struct FarthestSnap(Option<f64>);

impl FarthestSnap {
    #[inline]
    pub fn include(&mut self, place: Place) {
        if place.snapped > self.0 {
            self.0 = place.snapped;
        }
    }

    pub fn report(self, map: &Map) {
        if let Some(distance) = self.0 {
            note(render::text::farthest_snap(map, distance));
        }
    }
}
