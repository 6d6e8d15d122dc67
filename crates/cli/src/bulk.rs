//! What `batch` and `matrix` both tell the user.

use std::io::{self, Write};

use graph_io::{Map, Place};
use indicatif::ProgressBar;
use rayon::prelude::*;
use route_index::{Atlas, Router};

use crate::terminal::{self, note};

/// One bar, which shows now what is being built and now how many answers have been written.
pub struct Progress(ProgressBar);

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

    /// Words `count` rows on all cores, and writes them in order with the bar out of their way.
    pub fn write_rows(
        &self,
        out: &mut dyn Write,
        count: usize,
        add_row: impl Fn(&mut String, usize) + Sync,
    ) -> io::Result<()> {
        let with_row = |mut text, at| {
            add_row(&mut text, at);
            text
        };
        let texts: Vec<_> = (0..count).into_par_iter().fold(String::new, with_row).collect();
        self.0.suspend(|| texts.iter().try_for_each(|text| out.write_all(text.as_bytes())).and_then(|()| out.flush()))
    }

    pub fn note(&self, message: String) {
        self.0.suspend(|| note(message));
    }

    pub fn finish(&self) {
        self.0.finish_and_clear();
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
