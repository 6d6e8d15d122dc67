use graph_io::{ErrorKind, Point, Surface};
use petgraph::graph::EdgeIndex;

use crate::{edges, read, read_beside};

#[track_caller]
fn assert_edges(text: impl AsRef<[u8]>, flags: &str, expected: &str) {
    let shown = String::from_utf8_lossy(text.as_ref()).into_owned();
    assert_eq!(
        edges(&read("csv", text, flags).unwrap_or_else(|error| panic!("{shown}\n{error}")).map),
        expected,
        "{shown}"
    );
}

#[track_caller]
fn assert_refused(text: &str, kind: ErrorKind, line: u64) {
    let error = read("csv", text, "").expect_err(text);
    assert_eq!((error.kind(), error.line()), (kind, Some(line)), "{error}");
}

#[test]
fn usual_headers_are_recognised() {
    for header in [
        "from,to,cost",
        "Source,Target,Weight",
        "SRC,DST,length",
        "Origin,Destination,Distance (km)",
        "from_node_id,to_node_id,travel_time",
        ":START_ID(City),:END_ID(City),distance:float",
        "~from,~to,dist:int",
        "u,v,length_m",
        "# fromNode, toNode, Cost [EUR]",
        "From,To,\"Distance\n(km)\"",
    ] {
        assert_edges(format!("{header}\nA,B,2\n"), "", "A-B 2");
    }
    assert_edges(",weight,target,source\n0,2,B,A\n", "", "A-B 2");
    assert_edges("from,to,source,time,speed_km_h\nA,B,survey,2,50\n", "", "A-B 2");
    assert_edges("a,b,c\nA,B,2\n", "--from-column b --to-column A --cost c", "B-A 2");
    assert_refused("from,to,source,target,cost\nA,B,C,D,1\n", ErrorKind::Ambiguous, 1);
}

#[test]
fn the_cost_is_chosen_by_rule_and_named() {
    let loaded = read("csv", "from,to,time,length,weight\nA,B,1,2,3\n", "").unwrap();
    assert_eq!(edges(&loaded.map), "A-B 3");
    assert!(loaded.notes[0].starts_with("the cost is the column \"weight\""));
    assert_edges("from,to,time,length\nA,B,1,2\n", "", "A-B 2");
    assert_edges("from,to,time,length\nA,B,1,2\n", "--cost TIME", "A-B 1");
    assert_refused("from,to,time,distance\nA,B,1,2\n", ErrorKind::Ambiguous, 1);
    assert_refused("from,to,cost,Cost\nA,B,1,2\n", ErrorKind::Ambiguous, 1);
    assert_refused("from,to,id\nA,B,1\n", ErrorKind::Usage, 1);
    assert_eq!(read("csv", "from,to,Distance (km)\nA,B,1\n", "").unwrap().map.unit(), Some("km"));
}

#[test]
fn saved_files_give_the_clean_result() {
    const CLEAN: &str = "from,to,cost\nIași,B,1.5\nB,C,2\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for text in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_edges(text, "", "Iași-B 1.5, B-C 2");
    }
    for text in [
        &CLEAN.replace('\n', "\r\n"),
        &CLEAN.replace('\n', "\r"),
        &CLEAN.replace(',', "\t"),
        &CLEAN.replace(',', " , "),
        &CLEAN.replace('\n', ",,\n,,,\n\n"),
        &CLEAN.replace('ș', "s\u{326}"),
        CLEAN.trim_end(),
        "\u{feff}sep=;\nfrom;to;cost\nIași;B;1,5\nB;C;2\n",
        "Roads, 2024\n\"to scale\",,\n\nfrom,to,cost\n \"Iași\" , \"B\",\"1,5\"\nB\u{a0},C,2e0\n",
    ] {
        assert_edges(text, "", "Iași-B 1.5, B-C 2");
    }
}

#[test]
fn a_placeholder_is_no_node() {
    assert_refused("from,to,cost\nA,#N/A,1\n#N/A,C,1\n", ErrorKind::Invalid, 2);
    assert_edges("from,to,cost\nNULL,A,1\n'NULL,NA,2\n", "--skip-incomplete", "NULL-NA 2");
}

#[test]
fn no_column_about_direction_is_passed_over() {
    assert_edges("from,to,cost,one-way street\nB,A,1,yes\n", "", "B>A 1");
    assert_edges("from,to,cost,direction\nA,B,1,FT\nB,C,1,TF\nC,D,1,B\n", "", "A>B 1, C>B 1, C-D 1");
    assert_eq!(read("csv", "from,to,cost,direction\nA,B,1,north\n", "").unwrap_err().kind(), ErrorKind::Ambiguous);
    assert_edges("from,to,cost,direction\nA,B,1,north\n", "--undirected", "A-B 1");
}

#[test]
fn a_no_break_space_does_not_split_a_node() {
    assert_edges("from,to,cost\nA,New York,1\nNew\u{a0}York,B,2\n", "", "A-New York 1, New York-B 2");
}

#[test]
fn a_long_file_keeps_its_nodes_apart_and_reports_its_first_fault() {
    let id = |node: usize| {
        [format!("{node}"), format!("0{}", node - 1), format!("n{node}"), format!("Junction {node}")][node % 4].clone()
    };
    let rows: Vec<_> = (1..6000).map(|node| format!("{},{},1\n", id(node), id(node / 2 + 1))).collect();
    let text = format!("from,to,cost\n{}", rows.concat());
    let map = read("csv", &text, "").unwrap().map;
    assert_eq!(map.node_count(), rows.len());
    assert!(map.edges().iter().map(|edge| format!("{},{},1\n", map.id(edge.from), map.id(edge.to))).eq(rows));
    assert_refused(&format!("{text}N2,1,1\n"), ErrorKind::Ambiguous, 6001);
    let message = read_beside("csv", &format!("{text}A,B,far\n"), "--nodes", "id\n00\nn2\n").unwrap_err();
    assert!(message.starts_with("map.csv, line 4: the node \"Junction 3\""), "{message}");
}

#[test]
fn no_row_is_garbled_or_dropped_silently() {
    assert_refused("from,to,cost\nA,B,1,5\n", ErrorKind::Ambiguous, 2);
    assert_refused("from,to,cost,,\nA,B,1,5\n", ErrorKind::Ambiguous, 2);
    assert_refused("from,to,cost,name\nA,B,1,\"x\nB,C,1,y\n", ErrorKind::Invalid, 2);
    assert_refused("from,to,cost\n\"A\nA\",B,1\nB,C,NULL\n", ErrorKind::Invalid, 4);
    assert_refused("from,to,cost\nA,B,1\nb,C,1\n", ErrorKind::Ambiguous, 3);
    assert_eq!(read("csv", b"from,to,cost\nA,B,1\nK\xf6ln,B,1\n", "").unwrap_err().line(), Some(3));
    let half_a_pair = "\u{feff}from,to,cost\nA".encode_utf16().chain([0xd800]).chain(",B,1\n".encode_utf16());
    assert_eq!(
        read("csv", half_a_pair.flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "").unwrap_err().line(),
        Some(2)
    );

    let loaded = read("csv", "from,to,cost\nA,B,\n,B,1\nB,C,2\n", "--skip-incomplete").unwrap();
    assert_eq!(
        (edges(&loaded.map).as_str(), loaded.notes.last().unwrap().as_str()),
        ("B-C 2", "skipped 2 incomplete rows")
    );
    assert!(read("csv", "from,to,cost\nA,B,far\nB,C,2\n", "--skip-incomplete").is_err());
}

#[test]
fn a_mark_is_read_only_where_the_file_shows_its_meaning() {
    let costs = |separator: &str, numbers: &[&str]| {
        let rows = numbers.iter().map(|number| ["A", "B", &format!("\"{number}\"\n")].join(separator));
        let text = ["from", "to", "cost\n"].join(separator) + &rows.collect::<String>();
        read("csv", text, "")
            .map(|loaded| loaded.map.edges().iter().map(|edge| edge.cost).collect::<Vec<_>>())
            .map_err(|error| error.kind())
    };
    assert_eq!(costs(";", &["1,234", "2,5"]), Ok(vec![1.234, 2.5]));
    assert_eq!(costs(";", &["0,234", "1234,567", "1,5E3"]), Ok(vec![0.234, 1234.567, 1500.0]));
    assert_eq!(costs(";", &["1.234", "2.5"]), Ok(vec![1.234, 2.5]));
    assert_eq!(costs(",", &["1.234"]), Ok(vec![1.234]));
    assert_eq!(
        costs(",", &["1,234.5", "1,234,567", "1 234", "1'234.5"]),
        Ok(vec![1234.5, 1_234_567.0, 1234.0, 1234.5])
    );
    assert_eq!(costs(";", &["1.001", "1.234,5"]), Ok(vec![1001.0, 1234.5]));
    assert_eq!(costs(",", &["7", "1,200", "1,350.5", "2,003"]), Ok(vec![7.0, 1200.0, 1350.5, 2003.0]));
    for (separator, numbers) in [
        (",", &["1,234"][..]),
        (";", &["1,234", "7"]),
        (";", &["1.234", "7"]),
        ("\t", &["1.234", "2,5"]),
        (",", &["1,234", "2.5"]),
        ("\t", &["1.200", "950"]),
        (",", &["1,234", "1,234.5", "2,5"]),
    ] {
        assert_eq!(costs(separator, numbers), Err(ErrorKind::Ambiguous), "{numbers:?}");
    }
    for bad in ["1,2,3", "1.2.3", "12 km", "1.234.5", "-1", "inf", "1e999", "-", "."] {
        assert_eq!(costs(";", &[bad]), Err(ErrorKind::Invalid), "{bad}");
    }
}

#[test]
fn numbers_are_read_as_the_standard_library_reads_them() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut digits = || (0..rng.usize(1..12)).map(|_| rng.digit(10)).collect::<String>();
    let numbers: Vec<_> = (0..5000).map(|_| format!("{}.{}", digits(), digits())).collect();
    let map = read("csv", format!("from,to,cost\nA,B,{}", numbers.join("\nA,B,")), "").unwrap().map;
    assert!(map.edges().iter().map(|edge| edge.cost).eq(numbers.iter().map(|number| number.parse::<f64>().unwrap())));
}

#[test]
fn fields_are_read_as_the_csv_crate_wrote_them() {
    let mut rng = fastrand::Rng::with_seed(2);
    for separator in *b",;\t" {
        let mut name = || {
            format!(
                "<{}>",
                (0..rng.usize(..6))
                    .map(|_| rng.choice(['a', 'é', ',', ';', '\t', '"', '\n', ' ']).unwrap())
                    .collect::<String>()
            )
        };
        let rows: Vec<_> = (0..500).map(|_| [name(), name(), "1".into(), name()]).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["from", "to", "cost", "name"]).unwrap();
        rows.iter().try_for_each(|row| writer.write_record(row)).unwrap();
        let map = read("csv", writer.into_inner().unwrap(), "--directed").unwrap().map;
        assert_eq!(map.edge_count(), rows.len());
        for (number, (edge, [from, to, _, name])) in map.edges().iter().zip(&rows).enumerate() {
            assert_eq!(
                [&*map.id(edge.from), &map.id(edge.to), map.edge_name(EdgeIndex::new(number)).unwrap()],
                [from, to, name]
            );
        }
    }
}

#[test]
fn a_column_decides_direction_unless_a_flag_does() {
    const ONEWAY: &str = "from,to,cost,oneway\nA,B,1,yes\nB,C,2,-1\nC,D,3,\nD,E,4,FALSE\n";
    assert_edges(ONEWAY, "", "A>B 1, C>B 2, C-D 3, D-E 4");
    assert_edges(ONEWAY, "--undirected", "A-B 1, B-C 2, C-D 3, D-E 4");
    assert_edges(ONEWAY, "--directed", "A>B 1, B>C 2, C>D 3, D>E 4");
    assert_edges("Source,Target,Type,Weight\nA,B,Directed,1\nB,C,Undirected,2\n", "", "A>B 1, B-C 2");
    assert_edges("from,to,type,cost\nA,B,motorway,1\n", "", "A-B 1");
    assert_edges(":START_ID,:END_ID,:TYPE,cost\nA,B,ROAD,1\n", "", "A-B 1");
    assert_refused("from,to,type,cost\nA,B,directd,1\nB,C,directed,1\n", ErrorKind::Invalid, 2);
    assert_refused("source,target,type,cost\nA,B,directd,1\n", ErrorKind::Invalid, 2);
    for value in ["reversible", "2", "T", "F"] {
        assert_refused(&format!("from,to,cost,oneway\nA,B,1,{value}\n"), ErrorKind::Invalid, 2);
    }
    assert_refused("from,to,cost,directed\nA,B,1,\n", ErrorKind::Invalid, 2);
    assert_refused("from,to,cost,directed,oneway\nA,B,1,no,yes\n", ErrorKind::Ambiguous, 2);
}

#[test]
fn a_reverse_cost_never_mixes_units() {
    const ROWS: &str = "source,target,cost,reverse_cost,time,reverse_time,length\nA,B,1,2,10,10,100\nB,C,-1,3,-1,30,200\nC,D,-1,-1,-1,-1,300\n";
    assert_edges(ROWS, "", "A>B 1, B>A 2, C>B 3");
    assert_edges(ROWS, "--cost time", "A-B 10, C>B 30");
    assert_edges(ROWS, "--cost length", "A-B 100, C>B 200");
    assert_edges("from,to,cost,reverse_cost\nA,B,2,1\n", "--undirected", "A-B 2");
    assert_edges("from,to,cost,reverse_cost\nA,B,2,1\n", "--directed", "A>B 2");
    assert_edges("from,to,cost,rcost\nA,B,1,2\n", "", "A>B 1, B>A 2");
    assert_edges("u,v,length,reversed\nA,B,1,True\n", "", "A-B 1");
    assert_refused("from,to,weight,reverse_cost\nA,B,1,2\n", ErrorKind::Ambiguous, 1);
    assert_refused("from,to,cost,reverse_cost\nA,B,1,\n", ErrorKind::Invalid, 2);
    assert_refused("from,to,cost,reverse_cost,oneway\nA,B,1,1,yes\n", ErrorKind::Ambiguous, 2);
}

#[test]
fn a_pair_listed_both_ways_is_refused_exactly_when_the_readings_differ() {
    let (mut rng, mut refusals) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..1000 {
        let rows: Vec<_> = (0..rng.usize(1..6)).map(|_| (rng.usize(..3), rng.usize(..3), rng.u8(1..3))).collect();
        let cheapest = |a, b| rows.iter().filter(|row| (row.0, row.1) == (a, b)).map(|row| row.2).min();
        let both_ways = rows.iter().any(|&(a, b, _)| a != b && cheapest(b, a).is_some());
        let differ = rows.iter().any(|&(a, b, _)| cheapest(a, b) != cheapest(b, a));
        let text = rows.iter().fold("from,to,cost".to_owned(), |text, (a, b, cost)| format!("{text}\n{a},{b},{cost}"));
        assert_eq!(read("csv", &text, "").is_err(), both_ways && differ, "{text}");
        refusals += usize::from(both_ways && differ);
    }
    assert!(refusals > 100);
}

#[test]
fn a_node_file_gives_order_labels_and_coordinates() {
    let with_nodes = |nodes| read_beside("csv", "from,to,cost\na,A,1\n", "--nodes", nodes).map(|loaded| loaded.map);
    let map = with_nodes("Stops\nID;Name;Latitude;Longitude\nA;Bank;51,513;−0,089\na;;;\nZ;Alone;1;2\n").unwrap();
    let bank = map.find("bank").unwrap();
    assert_eq!((map.node_count(), bank.index(), map.surface()), (3, 0, Some(Surface::Sphere)));
    assert_eq!(
        (map.position(bank), map.position(map.find("a").unwrap())),
        (Some(Point { x: -0.089, y: 51.513 }), None)
    );
    assert_eq!(with_nodes("id,x,y\na,1,2\nA,3,4\n").unwrap().surface(), Some(Surface::Plane));
    assert_eq!(
        with_nodes("node_id,x_coord,y_coord\na,-71.1,42.3\nA,-71.2,42.4\n").unwrap().surface(),
        Some(Surface::Sphere)
    );
    assert_eq!(with_nodes("node_id,x_coord,y_coord\na,7100,4200\nA,0,0\n").unwrap().surface(), Some(Surface::Plane));
    assert!(with_nodes("id\na\n").unwrap_err().starts_with("map.csv, line 2: the node \"A\" is not in the node file"));
    assert!(with_nodes("id,x,y\na,1,\n").unwrap_err().starts_with("beside, line 2: this node has only one"));
}

#[test]
fn a_whole_id_with_and_without_a_decimal_point_is_ambiguous() {
    let text = "from,to,cost\n1,2.0,1\n2,3.0,1\n1,3.0,9\n";
    let error = read("csv", text, "").unwrap_err().to_string();
    assert!(error.contains(r#"line 3: "2.0" and "2" are the same number"#), "{error}");
    assert_eq!(read_beside("csv", text, "--nodes", "id\n1\n2\n2.0\n3.0\n").unwrap().map.node_count(), 4);
    assert_eq!(read("csv", "from,to,cost\n1.0,2.0,1\nv1,v1.0,1\n", "").unwrap().map.node_count(), 4);
}

#[test]
fn a_column_that_hints_at_direction_is_not_passed_over() {
    for column in ["Dir", "DIR_TRAVEL", "TrafDir", "cost_back", "backward_cost"] {
        let text = format!("from,to,cost,{column}\nA,B,1,-1\n");
        let error = read("csv", &text, "").unwrap_err().to_string();
        assert!(error.contains(column) && error.contains("--undirected"), "{error}");
        assert_eq!(edges(&read("csv", &text, "--undirected").unwrap().map), "A-B 1");
    }
    assert_eq!(edges(&read("csv", "from,to,cost,dirt,back_road\nA,B,1,1,1\n", "").unwrap().map), "A-B 1");
}
