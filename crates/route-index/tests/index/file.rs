//! The index file: what it keeps, and what it refuses.

use std::fmt::Write;

use fastrand::Rng;
use graph_io::Map;
use route_index::{Atlas, Fault};

use crate::graphs::{COSTS, Costs, Sketch, streets};
use crate::oracle::check_steps;

const HEADER: usize = 64;
const HIERARCHY: usize = 1;
const LABELS: usize = 2;

fn prepared(side: usize, one_way: f64, costs: Costs) -> Atlas {
    let rng = &mut Rng::with_seed(7);
    let mut text = String::new();
    for link in Sketch::new(side * side, streets(side, 0.9, rng), one_way, costs, rng).links {
        let (from, to, cost, one_way) = (link.from.index(), link.to.index(), link.cost, link.one_way);
        writeln!(text, "[[edges]]\nfrom = {from}\nto = {to}\ncost = {cost:?}\none_way = {one_way}").unwrap();
    }
    let atlas = Atlas::new(Map::from_toml(&text, "streets.toml").unwrap());
    atlas.prepare_labels(|_| {}).unwrap();
    atlas
}

fn bytes_of(atlas: &Atlas) -> Vec<u8> {
    let mut bytes = Vec::new();
    atlas.write(&mut bytes).unwrap();
    bytes
}

/// Makes every checksum right again.
fn seal(file: &mut [u8]) {
    let mut start = HEADER;
    for entry in [16, 32, 48] {
        let length = u64::from_le_bytes(file[entry + 8..entry + 16].try_into().unwrap()) as usize;
        let checksum = crc32fast::hash(&file[start..start + length]);
        file[entry + 4..entry + 8].copy_from_slice(&checksum.to_le_bytes());
        start += length;
    }
    let checksum = crc32fast::hash(&file[16..HEADER]);
    file[12..16].copy_from_slice(&checksum.to_le_bytes());
}

fn with_version(file: &[u8], section: usize, version: u8) -> Vec<u8> {
    let mut file = file.to_vec();
    file[16 + 16 * section] = version;
    seal(&mut file);
    file
}

#[test]
fn a_saved_atlas_answers_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("streets.waypath");
    for (index, costs) in COSTS.into_iter().enumerate() {
        let atlas = prepared(24, [0.0, 0.3][index % 2], costs);
        atlas.save(&path).unwrap();
        let opened = Atlas::open(&path).unwrap();
        assert!(!opened.is_outdated());
        assert!(bytes_of(&opened) == bytes_of(&atlas));

        let nodes: Vec<_> = atlas.map().nodes().step_by(61).collect();
        let pairs = (0..nodes.len()).flat_map(|i| (0..nodes.len()).map(move |j| (i, j)));
        let expected = pairs.map(|(i, j)| (i, j, atlas.labels().unwrap().cost(nodes[i], nodes[j]).unwrap()));
        check_steps((opened.network(), opened.hierarchy().unwrap(), opened.labels()), (&nodes, &nodes), expected);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    for (one_way, costs) in [(0.0, COSTS[3]), (0.2, COSTS[1])] {
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| bytes_of(&prepared(50, one_way, costs)))
        });
        assert!(one == two && one == five);
    }
}

#[test]
fn every_cut_and_every_altered_byte_is_refused() {
    let file = bytes_of(&prepared(3, 0.3, COSTS[0]));
    for at in 0..file.len() {
        assert!(matches!(Atlas::from_bytes(&file[..at]), Err(Fault::Cut { .. })), "cut at {at}");
        let mut altered = file.clone();
        altered[at] ^= 1 << (at % 8);
        let message = Atlas::from_bytes(&altered).unwrap_err().to_string();
        let cause = match at {
            ..=7 => "not a waypath index",
            9..=11 => "newer",
            _ => "fails its checksum",
        };
        assert!(message.contains(cause), "byte {at}: {message}");
    }
    assert!(matches!(Atlas::from_bytes(&[&file[..], b"\n"].concat()), Err(Fault::Damaged { .. })));
}

#[test]
fn a_forged_checksum_cannot_crash_a_query() {
    for (one_way, costs) in [(0.0, COSTS[4]), (0.3, COSTS[1])] {
        let file = bytes_of(&prepared(4, one_way, costs));
        let (rng, mut opened) = (&mut Rng::with_seed(3), 0);
        for at in HEADER..file.len() {
            let mut forged = file.clone();
            forged[at] = if rng.bool() { rng.u8(..) } else { forged[at] ^ 1 };
            seal(&mut forged);
            let Ok(atlas) = Atlas::from_bytes(&forged) else { continue };
            opened += 1;
            let (nodes, hierarchy) = (atlas.map().nodes().collect::<Vec<_>>(), atlas.hierarchy().unwrap());
            assert!(hierarchy.matrix(&nodes).unwrap().rows(&nodes).all(|row| row.is_ok()));
            let mut query = hierarchy.query();
            for (&from, &to) in nodes.iter().zip(nodes.iter().rev()) {
                for edge in query.route(from, to).unwrap().unwrap_or_default().edges {
                    assert!(edge.index() < atlas.map().edge_count());
                }
                atlas.labels().unwrap().cost(from, to).unwrap();
            }
        }
        assert!(0 < opened && opened < file.len() - HEADER);
    }
}

#[test]
fn a_newer_section_is_refused() {
    let file = bytes_of(&prepared(3, 0.0, COSTS[0]));
    for section in 0..3 {
        let fault = Atlas::from_bytes(&with_version(&file, section, 200)).unwrap_err();
        assert!(matches!(fault, Fault::Newer { version: 200, .. }), "{fault}");
    }
}

#[test]
fn what_an_earlier_release_derived_is_rebuilt_from_the_map() {
    let file = bytes_of(&prepared(5, 0.2, COSTS[0]));
    let mut old = with_version(&with_version(&file, HIERARCHY, 0), LABELS, 0);
    let end = old.len();
    old[end - 2000..].fill(0xAB);
    assert!(matches!(Atlas::from_bytes(&old), Err(Fault::Damaged { .. })));
    seal(&mut old);

    let atlas = Atlas::from_bytes(&old).unwrap();
    assert!(atlas.is_outdated() && atlas.hierarchy().is_none() && atlas.labels().is_none());
    atlas.prepare_labels(|_| {}).unwrap();
    assert!(bytes_of(&atlas) == file);
}

/// Every release must pass this with the file as it is.
#[test]
fn a_file_of_the_first_version_opens() {
    let atlas = Atlas::from_bytes(include_bytes!("romania-v1.waypath")).unwrap();
    let map = atlas.map();
    let (from, to) = (map.find("Arad").unwrap(), map.find("Bucharest").unwrap());
    let route = atlas.prepare(|_| {}).route(from, to).unwrap().unwrap();
    let names: Vec<_> = route.nodes.iter().map(|&node| map.id(node)).collect();
    assert_eq!(names, ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"]);
    assert_eq!((map.unit(), map.tables().len()), (Some("km"), 1));
    assert_eq!(atlas.prepare_labels(|_| {}).unwrap().cost(from, to), Ok(Some(418.0)));
}

#[test]
fn an_error_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("roads.waypath");
    assert!(matches!(Atlas::open(&path).unwrap_err().fault, Fault::Io(_)));
    std::fs::write(&path, "from,to,cost\n").unwrap();
    assert!(Atlas::open(&path).unwrap_err().to_string().contains("roads.waypath: this is not a waypath index"));
}
