//! The names and sentences that every format shares. They hold no control characters, but each format must
//! still escape its own markup.

use graph_io::{Map, printable};
use petgraph::graph::NodeIndex;
use searchers::{
    Algorithm, Answer, Barrier, Branch, Fate, Gap, Heuristic, Limit, Memory, Method, Mismatch, Outcome, Overestimate,
    Ties, Trace,
};

use crate::number::{self, brief, counted};

/// What to call a node: its label, or else its id.
pub fn name(map: &Map, node: NodeIndex) -> String {
    printable(map.label(node).unwrap_or(&map.id(node))).into_owned()
}

/// The names of some nodes. A long list loses its middle.
pub fn names(map: &Map, nodes: &[NodeIndex], separator: &str) -> String {
    const ENDS: usize = 8;
    let list = |nodes: &[NodeIndex]| nodes.iter().map(|&node| name(map, node)).collect::<Vec<_>>().join(separator);
    if nodes.len() <= 3 * ENDS {
        return list(nodes);
    }
    let middle = format!("({} more)", number::grouped((nodes.len() - 2 * ENDS) as u64));
    [list(&nodes[..ENDS]), middle, list(&nodes[nodes.len() - ENDS..])].join(separator)
}

/// A cost with the map's unit.
pub fn amount(map: &Map, cost: f64) -> String {
    map.unit().map_or_else(|| number::cost(cost), |unit| format!("{} {}", number::cost(cost), printable(unit)))
}

/// "Arad to Bucharest", with any stops.
pub fn journey(map: &Map, answer: &Answer) -> String {
    let question = &answer.question;
    let reached = answer.route().and_then(|route| route.nodes.last());
    let to = reached.map_or_else(|| names(map, &question.goals, " or "), |&goal| name(map, goal));
    let via = if question.via.is_empty() { String::new() } else { format!(" via {}", names(map, &question.via, ", ")) };
    format!("{} to {to}{via}", name(map, question.start))
}

/// The name of a search, as it stands in a heading.
pub fn search_name(method: &Method) -> String {
    let name = match method.algorithm {
        Algorithm::AStar => "A*",
        Algorithm::Greedy => "Greedy best-first",
        Algorithm::Dijkstra => "Uniform-cost",
        Algorithm::GreedyDfs => "Greedy depth-first",
        Algorithm::Ida => "IDA*",
    };
    if is_weighted(method) { format!("Weighted {name} (W = {})", number::cost(method.weight)) } else { name.into() }
}

/// Whether h counts more or less than g.
pub fn is_weighted(method: &Method) -> bool {
    method.algorithm.adds_g_and_h() && method.weight != 1.0
}

/// "f = g + h", or whatever the method has instead.
pub fn formula(method: &Method) -> String {
    match method.algorithm {
        Algorithm::Dijkstra => "f = g".into(),
        algorithm if algorithm.is_greedy() => "f = h".into(),
        _ if is_weighted(method) => format!("f = g + {} × h", number::cost(method.weight)),
        _ => "f = g + h".into(),
    }
}

/// The rules in force, a sentence each.
pub fn rules(method: &Method) -> Vec<String> {
    let formula = formula(method);
    let order = match method.algorithm {
        Algorithm::GreedyDfs => format!("Go deeper, to the neighbour with the lowest {formula}; backtrack when stuck."),
        Algorithm::Ida => format!("Go deeper, lowest {formula} first, while f is within the pass's bound."),
        _ => format!("Take the frontier node with the lowest {formula}."),
    };
    let ties = match (&method.ties, method.algorithm.adds_g_and_h()) {
        (Ties::Name(_), _) => "Ties go by name.",
        (Ties::Estimate, true) => "Ties go to the lower h, then to the node that the map lists first.",
        (Ties::Estimate, false) => "Ties go to the node that the map lists first.",
    };
    let memory = match (method.algorithm, method.memory) {
        (Algorithm::GreedyDfs, _) => "Never step onto the current route, or into a known dead end.",
        (Algorithm::Ida, _) => {
            "Never step onto the current route. Each new bound is the lowest f that was over the last."
        }
        (_, Memory::Reopen) => "A cheaper way improves a frontier node, and reopens an expanded one.",
        (_, Memory::ExpandOnce) => "A cheaper way improves a frontier node, but no node is expanded twice.",
        (_, Memory::Tree) => "Tree search: nodes that were reached before are not recognised.",
    };
    let mut rules =
        vec![order, ties.into(), memory.into(), "The goal counts when it is taken, not when it is seen.".into()];
    rules.extend(method.depth_limit.map(|limit| format!("A route may have at most {}.", counted(limit, "edge"))));
    rules.extend(method.max_expansions.map(|most| format!("Stop after {}.", counted(most, "expansion"))));
    rules
}

/// What became of a neighbour, in a few words.
pub fn fate(trace: &Trace, branch: &Branch) -> String {
    let rival = branch.rival.map_or_else(String::new, |rival| brief(trace.branches()[rival].visit.g));
    match branch.fate {
        Fate::Added => "added".into(),
        Fate::Improved => format!("improved from g = {rival}"),
        Fate::Reopened => format!("reopened from g = {rival}"),
        Fate::NoBetter => format!("no better than g = {rival}"),
        Fate::AlreadyExpanded => "already expanded".into(),
        Fate::Overflow => "cost overflows".into(),
        Fate::OnRoute => "on the route".into(),
        Fate::DeadEnd => "dead end".into(),
        Fate::TooDeep => "too deep".into(),
        Fate::OverBound => "over the bound".into(),
    }
}

/// What the answer promises about its cost.
pub fn promise(answer: &Answer) -> String {
    match answer.bound {
        _ if answer.is_optimal() => "the cheapest".into(),
        Some(bound) => format!("at most {} times the cheapest", number::cost(bound)),
        None => "not sure to be the cheapest".into(),
    }
}

/// Why there is no route, or `None` if there is one.
pub fn reason(map: &Map, answer: &Answer) -> Option<String> {
    let expanded = counted(answer.outcome.stats().expanded, "expansion");
    Some(match (&answer.outcome, &answer.gap) {
        (Outcome::Found(_), _) => return None,
        (Outcome::Unreachable(_), None) => "no goal can be reached".into(),
        (Outcome::Unreachable(_), Some(gap)) => gap_reason(map, gap),
        (Outcome::Stopped(Limit::Loop(nodes), _), _) => {
            format!("the tree search would loop for ever: {}", names(map, nodes, " → "))
        }
        (Outcome::Stopped(Limit::Depth(limit), _), _) => {
            format!("every route is longer than the depth limit of {}", counted(*limit, "edge"))
        }
        (Outcome::Stopped(Limit::Expansions, _), _) if answer.method.max_expansions.is_some() => {
            format!("the search reached its limit of {expanded}")
        }
        (Outcome::Stopped(Limit::Expansions, _), _) => {
            format!("the search reached its default limit after {expanded}; --max-expansions sets another")
        }
    })
}

fn gap_reason(map: &Map, Gap { from, to, barrier }: &Gap) -> String {
    let (from, to) = (name(map, *from), names(map, to, " or "));
    match barrier {
        Barrier::Closures => format!("every route from {from} to {to} uses an avoided node or edge"),
        Barrier::OneWay => format!("one-way edges block every way from {from} to {to}"),
        Barrier::SeparateParts => format!("{from} lies in a separate part of the map from {to}"),
    }
}

/// The answer in one line: its cost and promise, or why it has none.
pub fn verdict(map: &Map, answer: &Answer) -> String {
    let reason = reason(map, answer).unwrap_or_default();
    match &answer.outcome {
        Outcome::Found(route) => format!("{}, {}", amount(map, route.cost), promise(answer)),
        Outcome::Unreachable(_) => format!("no route, since {reason}"),
        Outcome::Stopped(..) => format!("stopped, since {reason}"),
    }
}

/// What the user should know about the heuristic: why a table was passed over, or why nothing is promised.
pub fn caveat(map: &Map, answer: &Answer) -> Option<String> {
    let Answer { method, overestimate, bound, .. } = answer;
    let Some(Overestimate { node, goal, estimate, cost }) = *overestimate else {
        let lacks_reopening = answer.route().is_some() && bound.is_none() && !method.algorithm.is_greedy();
        return lacks_reopening.then(|| "The heuristic is inconsistent, and nodes were not reopened.".into());
    };
    let (goal, at) = (name(map, goal), name(map, node));
    let fault = format!("overestimates at {at} ({} against a true cost of {})", brief(estimate), number::cost(cost));
    Some(match method.heuristic {
        Heuristic::Table => format!("The table for {goal} {fault}."),
        Heuristic::Distance => format!("The distance to {goal} {fault}."),
        _ => format!("The table for {goal} was passed over: it {fault}. --heuristic table takes it as written."),
    })
}

/// What the cross-check found, to follow the name of a search.
pub fn mismatch(mismatch: Mismatch) -> String {
    match mismatch {
        Mismatch::WrongEnds => "gave a route with the wrong ends".into(),
        Mismatch::BrokenLeg(leg) => format!("gave a route whose leg {} is not an edge of the map", leg + 1),
        Mismatch::WrongSum(sum) => format!("gave a route whose legs add up to {sum}, which is not its cost"),
        Mismatch::Existence => "disagrees with petgraph on whether there is a route".into(),
        Mismatch::NotCheapest(cost) => format!("gave {cost} as the cheapest cost, and petgraph another"),
    }
}
