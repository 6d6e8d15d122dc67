//! A Moving AI grid.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::check(graph_io::read(bytes, "a.map", &graph_io::Options::default())));
