//! The argument that says how many cores to use.

use std::thread::available_parallelism;

use anyhow::{Result, anyhow};

/// More would only take memory: each thread has a stack, and scratch that can grow as large as the map.
const MOST_A_CORE: usize = 4;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use, up to four a core; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Does `work` on a pool of that many threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let most = MOST_A_CORE * available_parallelism().map_or(1, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from).min(most)).build();
        pool.map_err(|error| anyhow!("cannot start the threads: {error}; ask for fewer with --threads"))?.install(work)
    }
}
