//! What must hold of a reader's result, whatever it was given.

use std::path::PathBuf;
use std::sync::LazyLock;

use graph_io::{Error, Loaded, Map, Options, OutputFormat};
use tempfile::NamedTempFile;

/// A header of a few bytes may rightly declare a map that takes long to walk.
pub const MOST_NODES: usize = 2000;

/// Takes the loader's flags from the first byte.
pub fn options(bytes: &[u8]) -> (Options, &[u8]) {
    let (flags, rest) = bytes.split_first().unwrap_or((&0, bytes));
    let directed = (flags & 1 != 0).then_some(flags & 2 != 0);
    let cost = (flags & 8 != 0).then(|| "time".to_owned());
    (Options { directed, skip_incomplete: flags & 4 != 0, cost, ..Options::default() }, rest)
}

/// Splits off what follows `%%` as a second file.
pub fn second_file(bytes: &[u8]) -> (&[u8], Option<PathBuf>) {
    match bytes.windows(2).position(|pair| pair == b"%%") {
        Some(at) => (&bytes[..at], Some(file_of(&bytes[at + 2..]))),
        None => (bytes, None),
    }
}

/// A file that holds `bytes` until the next call.
pub fn file_of(bytes: &[u8]) -> PathBuf {
    static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new_in("target").unwrap());
    let mut file = FILE.reopen().unwrap();
    std::io::Write::write_all(&mut file, bytes).unwrap();
    file.set_len(bytes.len() as u64).unwrap();
    FILE.path().to_owned()
}

/// A message is short, and cannot steer a terminal.
pub fn check_message(message: &str) {
    assert!(message.len() < 20_000 && message.lines().all(|line| graph_io::printable(line) == line), "{message:?}");
}

/// A map is valid and survives every round trip; an error is fit to print.
pub fn check(result: Result<Loaded, Error>) {
    let Loaded { map, notes } = match result {
        Ok(loaded) if loaded.map.node_count() > MOST_NODES => return,
        Ok(loaded) => loaded,
        Err(error) => return check_message(&error.to_string()),
    };
    notes.iter().for_each(|note| check_message(note));
    exercise(&map);
    assert!(map.nodes().all(|node| map.find(&map.id(node)) == Ok(node)));

    let mut bytes = Vec::new();
    map.write_binary(&mut bytes).unwrap();
    assert_eq!(edges(&Map::from_binary(&bytes).unwrap()), edges(&map));
    for (format, file) in [(OutputFormat::Toml, "a.toml"), (OutputFormat::Csv, "a.csv")] {
        bytes.clear();
        let notes = map.write(format, &mut bytes).unwrap();
        if map.edge_count() > 0 && !notes.iter().any(|note| note.contains("back")) {
            assert_eq!(edges(&graph_io::read(&bytes[..], file, &Options::default()).unwrap().map), edges(&map));
        }
    }
}

/// Uses a map as the commands do.
pub fn exercise(map: &Map) {
    assert!(map.di_graph().edge_weights().all(|cost| cost.is_finite() && cost.is_sign_positive()));
    for text in ["a", "1,1", "@1,2"] {
        if let Err(error) = map.locate(text, None) {
            check_message(&error.to_string());
        }
    }
    map.write(OutputFormat::Dot, std::io::sink()).unwrap();
}

fn edges(map: &Map) -> Vec<(String, String, f64, bool)> {
    let numbered = (0_u32..).zip(map.edges());
    numbered
        .map(|(number, edge)| {
            (map.id(edge.from).into(), map.id(edge.to).into(), edge.cost, map.is_one_way(number.into()))
        })
        .collect()
}
