//! The same bytes as CSV queries, as a scenario and as a list of places.
#![no_main]

use std::sync::LazyLock;

use graph_io::{Error, Map, Queries, csv_field};

static MAP: LazyLock<Map> = LazyLock::new(|| {
    let text = r#"edges = []
        nodes = { A = { lat = 1, lon = 2, label = "é" }, B = { label = "É" }, "1,2" = { lat = 2, lon = 1 } }"#;
    Map::from_toml(text, "a.toml").unwrap()
});

fn read(bytes: &[u8], file: &str) -> Result<(), Error> {
    let mut queries = Queries::read(bytes, file)?;
    while let Some(chunk) = queries.next_chunk(2)? {
        for query in chunk.iter() {
            let written = format!("from,to\n{},{}\n", csv_field(query.from), csv_field(query.to));
            let again = Queries::read(written.as_bytes(), "a.csv").unwrap().next_chunk(1).unwrap().unwrap();
            let is_escaped = [query.from, query.to].concat().contains(char::is_control);
            assert!(is_escaped || (again.get(0).from, again.get(0).to) == (query.from, query.to));
            query.locate(&MAP, None)?;
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let results = [read(bytes, "a.csv"), read(bytes, "a.scen"), MAP.read_places(fuzz::file_of(bytes), None).map(drop)];
    results.into_iter().filter_map(Result::err).for_each(|error| fuzz::check_message(&error.to_string()));
});
