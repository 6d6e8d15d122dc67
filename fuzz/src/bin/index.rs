//! A byte that picks a valid index file, then edits to it. The checksums are made right again, so that the checks
//! behind them are what is tried.
#![no_main]

use std::fmt::Write;
use std::sync::LazyLock;

use graph_io::Options;
use route_index::Atlas;

const HEADER_BYTES: usize = 64;

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let roads = |nodes: usize, one_way: bool, fraction: &str| {
        let mut text = "estimates.0 = { 1 = 2 }\nedges = [".to_owned();
        for (from, step) in (0..nodes).flat_map(|from| [(from, 1), (from, 3)]) {
            let (to, cost, one_way) = ((from + step) % nodes, from * step % 5, one_way && from % 3 == 0);
            writeln!(text, "{{ from = {from}, to = {to}, cost = {cost}{fraction}, one_way = {one_way}, name = 'é' }},")
                .unwrap();
        }
        ("a.toml", text + "]")
    };
    let grid = ("a.map", "height 3\nwidth 3\nmap\n...\n..@\n.@.\n".to_owned());
    let arcs = ("a.gr", "p sp 4 4\na 1 2 1\na 2 3 0\na 3 1 2\na 3 3 1\n".to_owned());
    let maps = [roads(6, false, ""), roads(7, true, ".1"), roads(24, false, ".5"), roads(40, true, ""), grid, arcs];
    let files = maps.map(|(name, text)| {
        let atlas = Atlas::new(graph_io::read(text.as_bytes(), name, &Options::default()).unwrap().map);
        let mut file = Vec::new();
        atlas.prepare_labels(|_| {}).unwrap();
        atlas.write(&mut file).unwrap();
        assert!(Atlas::from_bytes(&sealed(file.clone())).is_ok(), "the header's layout has changed");
        file
    });
    files.into()
});

fn sealed(mut file: Vec<u8>) -> Vec<u8> {
    let (header, mut sections) = file.split_at_mut(HEADER_BYTES);
    for entry in header[16..].chunks_mut(16) {
        let length = u64::from_le_bytes(entry[8..].try_into().unwrap()).min(sections.len() as u64);
        entry[4..8].copy_from_slice(&crc32fast::hash(sections.split_off_mut(..length as usize).unwrap()).to_le_bytes());
    }
    let checksum = crc32fast::hash(&header[16..]);
    header[12..16].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// Any answer will do, since the file may now hold other costs. A panic or a hang will not.
fn ask(atlas: &Atlas) {
    let nodes: Vec<_> = atlas.map().nodes().step_by(atlas.map().node_count().div_ceil(8)).collect();
    let pairs = || nodes.iter().flat_map(|&from| nodes.iter().map(move |&to| (from, to)));
    if let Some(hierarchy) = atlas.hierarchy() {
        let mut query = hierarchy.query();
        for (from, to) in pairs() {
            for route in [query.route(from, to), hierarchy.route(from, to)].into_iter().flatten().flatten() {
                assert!(route.nodes.iter().all(|node| node.index() < atlas.map().node_count()));
                assert!(route.edges.iter().all(|edge| edge.index() < atlas.map().edge_count()));
            }
        }
        hierarchy.matrix(&nodes).iter().for_each(|matrix| matrix.rows(&nodes).for_each(drop));
    }
    if let Some(labels) = atlas.labels() {
        pairs().for_each(|(from, to)| _ = labels.cost(from, to));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, edits)) = bytes.split_first() else { return };
    let mut file = FILES[usize::from(choice) % FILES.len()].clone();
    for &[low, high, byte] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % file.len();
        file[at] = byte;
    }
    match Atlas::from_bytes(&sealed(file)) {
        Ok(atlas) if atlas.map().node_count() <= fuzz::MOST_NODES => {
            fuzz::exercise(atlas.map());
            ask(&atlas);
        }
        Ok(_) => {}
        Err(fault) => fuzz::check_message(&fault.to_string()),
    }
});
