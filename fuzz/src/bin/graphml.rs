//! A byte of flags, then GraphML.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (options, bytes) = fuzz::options(bytes);
    fuzz::check(graph_io::read(bytes, "a.graphml", &options));
});
