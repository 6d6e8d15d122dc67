use graph_io::{Queries, csv_field};

use crate::read;

/// Each query as `line:from>to`, and then any error.
fn rows(text: &str, file: &str, chunk_rows: usize) -> Vec<String> {
    let (mut queries, mut rows) = (Queries::read(text.as_bytes(), file).unwrap(), Vec::new());
    while let Some(chunk) = queries.next_chunk(chunk_rows).transpose() {
        match chunk {
            Ok(chunk) => rows.extend(chunk.iter().map(|query| format!("{}:{}>{}", query.line, query.from, query.to))),
            Err(error) => rows.push(format!("error on {}", error.line().unwrap())),
        }
    }
    rows
}

#[test]
fn rows_come_in_order_as_spelled_and_before_any_error() {
    let text = "\u{feff}Trips\r\nTo;note;From\r\n b ;;A\r\n;;\r\n\"1,2\";x;'@3,4\r\nB;;\r\nC;;D\r\n";
    for chunk_rows in [1, 2, 100] {
        assert_eq!(rows(text, "trips.csv", chunk_rows), ["3:A>b", "5:@3,4>1,2", "error on 6"]);
    }
    assert!(rows("from,to\n", "trips.csv", 1).is_empty());
    assert_eq!(rows("from,to\n1,2,3,4\n", "trips.csv", 1), ["error on 2"]);
    assert!(Queries::read("A,B\nB,C\n".as_bytes(), "trips.csv").is_err());
}

#[test]
fn a_scenario_gives_cells_and_published_lengths() {
    let text = "version 1\n0\tmy maps/a.map\t9\t9\t1\t2\t3\t4\t2.83\n\n0 a.map 9 9 1 2 3 2.83\n";
    assert_eq!(rows(text, "a.map.SCEN", 9), ["2:1,2>3,4", "error on 4"]);
    assert!(Queries::read(std::io::empty(), "a.scen").unwrap().next_chunk(9).is_err());
    let chunk = Queries::read(text.as_bytes(), "a.scen").unwrap().next_chunk(9).unwrap().unwrap();
    assert_eq!([Some(8_f64.sqrt()), Some(2.84), None].map(|cost| chunk.get(0).contradicts(cost)), [false, true, true]);
}

#[test]
fn an_unknown_name_is_placed_on_its_line() {
    let map = read("csv", "from,to,cost\nArad,Sibiu,1\n", "").unwrap().map;
    let chunk =
        Queries::read("from,to\n\narad,Sibu\n".as_bytes(), "trips.csv").unwrap().next_chunk(9).unwrap().unwrap();
    let message = chunk.get(0).locate(&map, None).unwrap_err().to_string();
    assert_eq!(message, r#"trips.csv, line 3: no node is named "Sibu"; did you mean "Sibiu"?"#);
}

#[test]
fn a_formula_stays_text_and_reads_back() {
    for name in ["=1+1", "+A1", "-A1", "-", "@SUM(A1)", "'=1", "''+1", "'s-Hertogenbosch", "a;=1", "=\"a\",\n"] {
        let (name, field) = (name.trim_end(), csv_field(name.trim_end()));
        assert!(!field.trim_start_matches('"').starts_with(['=', '+', '-', '@']), "{field}");
        assert_eq!(rows(&format!("from,to\n{field},x\n"), "trips.csv", 1), [format!("2:{name}>x")]);
    }
    assert_eq!(csv_field("-12"), "-12");
}

#[test]
fn a_list_of_places_may_come_from_a_spreadsheet() {
    let map = read("csv", "from,to,cost\n\"Washington, DC\",=B,1\nC,D,1\n", "").unwrap().map;
    let places = |text: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let places = map.read_places(&file, None).map_err(|error| error.line())?;
        Ok(places
            .into_iter()
            .map(|(text, place)| format!("{text}:{}", place.node.index()))
            .collect::<Vec<_>>()
            .join(" "))
    };
    assert_eq!(
        places("\u{feff}Node\r\nWashington, DC\r\n\"Washington, DC\",,\r\n,,\r\n'=B\r\n c "),
        Ok("Washington, DC:0 Washington, DC:0 =B:1 c:2".to_owned())
    );
    assert_eq!([places("C\nnode\n"), places("\n")], [Err(Some(2)), Err(None)]);
}
