//! Which moments of a search get a drawing.

use std::ops::Range;

use graph_io::Map;
use searchers::{Answer, Trace};

use crate::number::{brief, grouped};
use crate::pictures::Error;
use crate::pictures::captions::short_name;

/// Stages are drawn in order until there are this many, or the tree has this many nodes.
const MOST_STAGES: usize = 25;
const MOST_NODES_IN_ORDER: usize = 120;
/// The last stage is then added, if its tree has at most this many.
const MOST_NODES: usize = 500;

/// The tree at one moment.
pub struct Stage {
    /// How many steps have been made.
    pub done: usize,
    /// The root, and every branch that has grown from it so far.
    pub branches: Range<usize>,
    /// The branch that is taken next, unless this tree is finished.
    pub next: Option<usize>,
    /// Whether `next` is the goal.
    pub is_solved: bool,
}

pub struct Stages {
    /// The first stages, with none left out.
    pub first: Vec<Stage>,
    /// The last stage, if it is not among them but fits.
    pub last: Option<Stage>,
    /// What was left out.
    pub note: Option<String>,
}

impl Stages {
    pub fn choose(answer: &Answer, trace: &Trace) -> Result<Self, Error> {
        let mut first = every_stage(answer, trace);
        let count = first.len();
        if let Some(wide) = first.iter().take(2).find(|stage| stage.branches.len() > MOST_NODES) {
            let (what, instead) = ("nodes in one of its first two stages", "DOT holds a tree of any size");
            let count = wide.branches.len();
            return Err(Error::TooLarge { picture: "an SVG tree", what, count, most: MOST_NODES, instead });
        }
        let small = first.iter().take(MOST_STAGES).take_while(|stage| stage.branches.len() <= MOST_NODES_IN_ORDER);
        let kept = small.count().max(2);
        let last = if kept < count { first.pop().filter(|last| last.branches.len() <= MOST_NODES) } else { None };
        first.truncate(kept);
        let note = (kept + usize::from(last.is_some()) < count).then(|| {
            let and_last = if last.is_some() { ", and the last" } else { "" };
            let count = grouped(count as u64);
            format!("Of {count} stages, the first {kept} are drawn{and_last}. The HTML page shows every step.")
        });
        Ok(Self { first, last, note })
    }
}

/// The start, and the tree after each expansion. For IDA*, the tree at the end of each pass.
fn every_stage(answer: &Answer, trace: &Trace) -> Vec<Stage> {
    let steps = trace.steps();
    let is_root = |branch: usize| trace.branches()[branch].parent.is_none();
    let goal_step = answer.route().and(steps.len().checked_sub(1));
    let by_pass = steps.first().is_some_and(|step| step.new_bound.is_some());
    let (mut stages, mut root) = (Vec::new(), 0);
    for (index, step) in steps.iter().enumerate() {
        if is_root(step.taken) {
            root = step.taken;
            if !by_pass || goal_step == Some(index) {
                let is_solved = goal_step == Some(index);
                stages.push(Stage { done: index, branches: root..root + 1, next: Some(root), is_solved });
            }
        }
        let next = steps.get(index + 1).map(|step| step.taken).filter(|&next| !is_root(next));
        let is_solved = next.is_some() && goal_step == Some(index + 1);
        if goal_step != Some(index) && (!by_pass || is_solved || next.is_none()) {
            stages.push(Stage { done: index + 1, branches: root..step.neighbours.end, next, is_solved });
        }
    }
    stages
}

impl Stage {
    pub fn title(&self, map: &Map, trace: &Trace) -> String {
        let name = |branch: usize| short_name(map, trace.branches()[branch].visit.node);
        let first_step = trace.branches()[self.branches.start].listed;
        let moment = if let Some(bound) = trace.steps()[first_step].new_bound {
            let pass = trace.steps()[..=first_step].iter().filter(|step| step.new_bound.is_some()).count();
            format!("Pass {}, with the bound f ≤ {}", grouped(pass as u64), brief(bound))
        } else if self.done == first_step {
            "The start".into()
        } else {
            format!("After step {}, expanding {}", grouped(self.done as u64), name(trace.steps()[self.done - 1].taken))
        };
        match self.next {
            Some(goal) if self.is_solved => format!("{moment}: {} is taken next, and is the goal", name(goal)),
            _ => moment,
        }
    }
}
