//! Input that is endless, or claims to be.

use std::io::{Read, Write, repeat};

use flate2::Compression;
use flate2::write::GzEncoder;
use graph_io::{ErrorKind, Options};

use crate::{edges, read};

#[test]
fn a_giant_header_is_refused() {
    for (extension, text) in
        [("gr", "p sp 4000000000 1\n"), ("gr", "p sp 2 9000000000\n"), ("map", "height 100000\nwidth 100000\nmap\n")]
    {
        assert_eq!(read(extension, text, "").unwrap_err().kind(), ErrorKind::TooLarge, "{text}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    for (file, start) in
        [("a.gr", "c "), ("a.map", ""), ("a.csv", "from,to,cost\n"), ("a.toml", "# "), ("a.graphml", "<graphml a=\"")]
    {
        let error = graph_io::read(start.as_bytes().chain(repeat(b'x')), file, &Options::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::TooLarge && error.to_string().len() < 500, "{error}");
    }
}

#[test]
fn deep_nesting_wide_rows_and_entities_are_refused() {
    for (extension, text, part) in [
        ("graphml", format!("<graphml>{}", "<a>".repeat(100_000)), "nested"),
        (
            "graphml",
            "<!DOCTYPE g [<!ENTITY a \"aa\"><!ENTITY b \"&a;&a;\">]><graphml>&b;</graphml>".to_owned(),
            "entities",
        ),
        (
            "graphml",
            format!("<graphml><key id='cost'><default>{}</default></key><graph/>", "0".repeat(5000)),
            "default",
        ),
        ("toml", format!("edges = {}", "[".repeat(100_000)), "recurs"),
        ("toml", format!("{}a = 1", "a.".repeat(100_000)), "recurs"),
        ("csv", format!("from,to,cost\nA,B,1{}", ",".repeat(100_000)), "columns"),
    ] {
        let message = read(extension, text, "").unwrap_err().to_string();
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn gzip_may_have_several_members_but_may_not_be_cut() {
    let pack = |text: &str| {
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(text.as_bytes()).unwrap();
        packed.finish().unwrap()
    };
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: &[u8]| {
        std::fs::write(folder.path().join("a.csv.gz"), bytes).unwrap();
        graph_io::load(folder.path().join("a.csv.gz"))
    };
    let first = pack("from,to,cost\nA,B,12\n");
    assert_eq!(edges(&load(&[first.clone(), pack("B,C,1\n")].concat()).unwrap()), "A-B 12, B-C 1");
    for end in 0..first.len() {
        assert!(load(&first[..end]).unwrap_err().to_string().contains("cut short"), "{end}");
    }
}
