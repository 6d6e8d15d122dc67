//! A byte of flags, an edge list, then `%%` and a node file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (options, bytes) = fuzz::options(bytes);
    let (edges, nodes) = fuzz::second_file(bytes);
    fuzz::check(graph_io::read(edges, "a.csv", &graph_io::Options { nodes, ..options }));
});
