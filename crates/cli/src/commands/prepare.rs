use std::path::PathBuf;

use anyhow::{Result, ensure};
use graph_io::printable;

use crate::Status;
use crate::source::{Source, is_index};
use crate::terminal::{note, progress};
use crate::threads::Threads;

#[derive(clap::Args)]
#[command(
    about = "Write an index, which every command accepts as --map and which answers far faster",
    after_help = "\
Examples:
  waypath prepare -o romania.waypath
  waypath prepare --labels -o romania.waypath"
)]
pub struct Prepare {
    /// The index to write, whole or not at all; its name ends in .waypath
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Add hub labels: a much larger file, and the fastest costs for batch
    #[arg(long)]
    labels: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Prepare {
    pub fn run(&self, source: &Source) -> Result<Status> {
        let name = printable(&self.output.to_string_lossy()).into_owned();
        ensure!(is_index(&self.output), "an index is known by its extension, so {name} must end in .waypath");
        // Said now, rather than after minutes of work.
        let folder = self.output.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(std::path::Path::is_dir), "cannot write {name}: there is no such folder");
        graph_io::check_not_input(&self.output, source.files())?;
        graph_io::check_writable(&self.output)?;

        self.threads.run(|| {
            let atlas = source.open()?;
            let follow = |task| {
                let bar = progress(task, atlas.map().node_count() as u64);
                move |done| bar.set_position(done as u64)
            };
            let core_size = atlas.prepare(follow("contracting")).core_size();
            if core_size > 0 {
                note(format!("{core_size} nodes are too tangled to contract, so queries will search among them"));
            }
            if let Some(Err(error)) = self.labels.then(|| atlas.prepare_labels(follow("labelling"))) {
                note(format!("the index has no labels: {error}"));
            }
            atlas.save(&self.output)?;
            let contents = if atlas.labels().is_some() { "its hierarchy and labels" } else { "its hierarchy" };
            note(format!("wrote {name}: the map with {contents}"));
            Ok(Status::Done)
        })
    }
}
