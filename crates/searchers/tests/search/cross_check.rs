use petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};
use searchers::{Error, Mismatch, Route, cross_check};

/// From 0 to 3: two routes cost 4, and the direct edge 9.
fn check(claim: Option<(u8, &[usize], &[usize])>, is_optimal: bool) -> Option<Mismatch> {
    let graph = UnGraph::<(), u8>::from_edges([(0, 1, 1), (1, 3, 3), (0, 2, 2), (2, 3, 2), (0, 3, 9), (1, 2, 255)]);
    let route = claim.map(|(cost, nodes, edges)| Route {
        cost,
        nodes: nodes.iter().copied().map(NodeIndex::new).collect(),
        edges: edges.iter().copied().map(EdgeIndex::new).collect(),
        ..Route::default()
    });
    let check = cross_check(&graph, NodeIndex::new(0), |n| n.index() == 3, |e| *e.weight(), route.as_ref(), is_optimal)
        .unwrap();
    assert_eq!(check.cheapest, Some(4.0));
    check.mismatch
}

#[test]
fn equally_cheap_routes_agree() {
    assert_eq!(check(Some((4, &[0, 1, 3], &[0, 1])), true), None);
    assert_eq!(check(Some((4, &[0, 2, 3], &[2, 3])), true), None);
}

#[test]
fn a_dearer_route_is_wrong_only_if_it_was_to_be_the_cheapest() {
    assert_eq!(check(Some((9, &[0, 3], &[4])), false), None);
    assert_eq!(check(Some((9, &[0, 3], &[4])), true), Some(Mismatch::NotCheapest(9.0)));
}

#[test]
fn catches_every_kind_of_wrong_answer() {
    assert_eq!(check(None, false), Some(Mismatch::Existence));
    assert_eq!(check(Some((4, &[0, 3], &[4])), true), Some(Mismatch::WrongSum(9.0)));
    assert_eq!(check(Some((4, &[0, 1, 3], &[0, 3])), true), Some(Mismatch::BrokenLeg(1)));
    assert_eq!(check(Some((4, &[0, 77, 3], &[0, 1])), true), Some(Mismatch::BrokenLeg(0)));
    for (nodes, edges) in [(&[0, 1][..], &[0][..]), (&[1, 3], &[1]), (&[0, 1, 3], &[0]), (&[], &[])] {
        assert_eq!(check(Some((4, nodes, edges)), true), Some(Mismatch::WrongEnds));
    }
}

#[test]
fn a_negative_edge_is_an_error_rather_than_an_endless_search() {
    let graph = UnGraph::<(), i32>::from_edges([(0, 1, -1)]);
    let check = cross_check(&graph, NodeIndex::new(0), |_| false, |e| *e.weight(), None, true);
    assert!(matches!(check, Err(Error::BadCost { .. })));
}
