//! A DIMACS graph, then `%%` and its coordinates.
#![no_main]

use graph_io::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (graph, coords) = fuzz::second_file(bytes);
    match graph_io::read(graph, "a.gr", &Options::default()) {
        Ok(loaded) if loaded.map.node_count() <= fuzz::MOST_NODES => {
            fuzz::check(graph_io::read(graph, "a.gr", &Options { coords, ..Options::default() }));
        }
        other => fuzz::check(other),
    }
});
