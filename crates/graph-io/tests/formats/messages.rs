//! What a user reads when a file is wrong.

use crate::{read, read_beside};

fn messages(extension: &str, texts: &[&str]) -> String {
    texts.iter().map(|text| read(extension, text, "").expect_err(text).to_string()).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn toml() {
    insta::assert_snapshot!(messages(
        "toml",
        &[
            "",
            "edges = []",
            "edges = [{ from = A, to = \"B\", cost = 1 }]",
            "edges = [{ from = \"A\", to = \"B\", cots = 1 }]",
            "edges = [{ from = \"A\", to = \"B\" }]",
            "edges = [{ from = \"A\", to = \"B\", cost = \"1\" }]",
            "edges = [{ from = \"A\", to = \"B\", cost = -2 }]",
            "edges = [{ from = \"A\", to = \"B\", cost = nan }]",
            "edges = [{ from = \"Arad\", to = \"arad\", cost = 1 }]",
            "edges = [{ from = \"Arad\", to = \"Arda\", cost = 1 }]\n[nodes]\nArad = {}",
            "[nodes]\nA = {}\nedges = []",
            "edges = []\n[nodes]\nA = { lat = 114.1, lon = 22.3 }",
            "edges = [{ from = \"A\", to = \"B\", cost = 1 }]\n[estimates.\"\\u001b[2J\"]",
        ]
    ));
}

#[test]
fn csv() {
    insta::assert_snapshot!(messages(
        "csv",
        &[
            "",
            "from,to,cost\n",
            "A,B,1\nB,C,2\n",
            "from,to\nA,B\n",
            "from,to,time,distance\n",
            "from,to,cost\nA,B,\n",
            "from,to,cost\nA,B,12 km\n",
            "from,to,cost\nA,B,1,5\n",
            "from;to;cost\nA;B;1,234\n",
            "from,to,cost\n\"A,B,1\n",
            "from,to,cost,oneway\nA,B,1,sometimes\n",
            "from,to,cost\nA,B,1\nB,A,2\n",
            "from,to,cost\nA,B,1\nB,A,1\nB,C,2\n",
            "from,to,cost\nA\0,B,1\n",
        ]
    ));
}

#[test]
fn dimacs_and_grids() {
    let graphs = messages(
        "gr",
        &["a 1 2 3\n", "p sp 2 2\na 1 2 3\n", "p sp 2 1\na 0 1 3\n", "p sp 2 1\na 1 2\n", "p sp 9999999999 1\n"],
    );
    let coords = read_beside("gr", "p sp 2 0\n", "--coords", "p aux sp co 3\n").unwrap_err();
    let grids = messages(
        "map",
        &["..\n", "height 2\nwidth 2\nmap\n..\n", "height 1\nwidth 2\nmap\n...\n", "height 1\nwidth 2\nmap\n.#\n"],
    );
    let usage = [read("xlsx", "", ""), read("gr", "", "--cost time")].map(|result| result.unwrap_err().to_string());
    insta::assert_snapshot!([graphs, coords, grids, usage.join("\n\n")].join("\n\n"));
}

#[test]
fn graphml() {
    let graph = |inside| {
        format!(
            "<graphml><key id=\"w\" attr.name=\"weight\"/>\n<graph edgedefault=\"directed\"><node id=\"A\"/>\n{inside}\n</graph></graphml>"
        )
    };
    insta::assert_snapshot!(messages(
        "graphml",
        &[
            "<html/>",
            "<graphml><graph/></graphml>",
            &graph("<node id=\"A\"/>"),
            &graph("<node id=\"B\"></edge>"),
            &graph("<edge source=\"A\" target=\"A\"/>"),
            &graph("<edge source=\"A\" target=\"B\"><data key=\"w\">1</data></edge>"),
            &graph("<edge source=\"A\" target=\"A\"><data key=\"w\">[1, 2]</data></edge>"),
            &graph("</graph><graph>"),
        ]
    ));
}
