//! A sentence for each step that says why its node was taken.

use graph_io::Map;
use searchers::{Algorithm, Answer, Branch, Cost, Rule, Ties, Trace, Visit};

use crate::number::brief;
use crate::pictures::captions::{short_name, sum};

pub fn sentences(map: &Map, answer: &Answer, trace: &Trace) -> Vec<String> {
    // A depth-first search may drop the first of its frontier before it takes one.
    const LOOK_AHEAD: usize = 3;
    let fronts_before =
        [Vec::new()].into_iter().chain(trace.fronts(&answer.method, LOOK_AHEAD).map(|front| front.first));
    let sentence = |((index, step), front): ((usize, &searchers::Step), Vec<usize>)| {
        let taken = &trace.branches()[step.taken];
        let name = short_name(map, taken.visit.node);
        let reason = match (step.new_bound, taken.parent) {
            (Some(bound), _) if index > 0 => {
                format!(
                    "A new pass begins at {name}. Its bound is {}, the lowest f that was over the last.",
                    brief(bound)
                )
            }
            (Some(bound), _) => format!("The first pass begins at {name}, whose f is the bound: {}.", brief(bound)),
            (None, None) => format!("{name} is taken because it is the start."),
            (None, Some((parent, _))) if answer.method.algorithm.is_depth_first() => {
                depth_first(map, answer, taken, &trace.branches()[parent], parent != trace.steps()[index - 1].taken)
            }
            (None, Some(_)) => {
                let runner_up = front.into_iter().find(|&other| other != step.taken);
                best_first(map, answer, taken.visit, runner_up.map(|other| trace.branches()[other].visit))
            }
        };
        let is_goal = index + 1 == trace.steps().len() && answer.route().is_some();
        if is_goal { reason + " It is the goal." } else { reason }
    };
    trace.steps().iter().enumerate().zip(fronts_before).map(sentence).collect()
}

/// "393 = 140 + 253", or just "253".
fn working(answer: &Answer, visit: &Visit) -> String {
    if answer.method.algorithm.adds_g_and_h() { sum(&answer.method, visit) } else { brief(visit.f) }
}

fn letter(answer: &Answer) -> &'static str {
    match answer.method.algorithm {
        Algorithm::Dijkstra => "g",
        algorithm if algorithm.is_greedy() => "h",
        _ => "f",
    }
}

fn best_first(map: &Map, answer: &Answer, taken: Visit, runner_up: Option<Visit>) -> String {
    let (name, letter, working) = (short_name(map, taken.node), letter(answer), working(answer, &taken));
    let Some(other) = runner_up else { return format!("{name} is taken because it is alone on the frontier.") };
    let rival = if taken.node == other.node { "another way to it".into() } else { short_name(map, other.node) };
    let rank = |visit: Visit| Rule::<f64>::rank(&&answer.method, visit.f.key());
    if rank(taken) != rank(other) {
        let margin = match [taken.f, other.f].map(brief) {
            [own, theirs] if own == theirs => format!("just below that of {rival}"),
            [_, theirs] => format!("against {theirs} for {rival}"),
        };
        return format!("{name} is taken because it has the lowest {letter} on the frontier: {working}, {margin}.");
    }
    let tie = match answer.method.ties {
        Ties::Estimate if taken.h != other.h => {
            format!("its h is lower: {} against {}", brief(taken.h), brief(other.h))
        }
        _ if taken.node == other.node => "either will do".into(),
        Ties::Name(_) => "its name comes first".into(),
        Ties::Estimate => "the map lists it first".into(),
    };
    format!("{name} ties with {rival} for the lowest {letter} on the frontier, {working}. It is taken because {tie}.")
}

fn depth_first(map: &Map, answer: &Answer, taken: &Branch, parent: &Branch, has_backtracked: bool) -> String {
    let [name, parent] = [taken, parent].map(|branch| short_name(map, branch.visit.node));
    let back =
        if has_backtracked { format!("The search is stuck, and goes back to {parent}. ") } else { String::new() };
    let (working, letter) = (working(answer, &taken.visit), letter(answer));
    format!("{back}{name} is taken because no untried way on from {parent} has a lower {letter}: {working}.")
}
