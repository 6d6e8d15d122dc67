//! Reading estimates off the landmarks.

use petgraph::graph::NodeIndex;

use super::{Block, LANES, Landmarks};
use crate::LowerBound;

/// Costs are held as `f32`s. Giving way by this share, several times their rounding, keeps the bound a true one.
const MARGIN: f32 = 4.0 * f32::EPSILON;

/// [`Landmarks`] aimed at some goals. The estimate is infinite where they prove that there is no route.
#[derive(Clone, Debug)]
pub struct LandmarkBound<'a> {
    landmarks: &'a Landmarks,
    goals: Vec<Goals>,
    /// The least that is left to pay at any exit. It is kept out of the `f32`s, whose rounding it could swamp.
    beyond: f64,
}

/// What is certain of all the goals, for one block of landmarks.
#[derive(Clone, Copy, Debug)]
struct Goals {
    most_to: Block,
    least_from: Block,
}

impl<'a> LandmarkBound<'a> {
    pub(super) fn new(landmarks: &'a Landmarks) -> Self {
        Self { landmarks, goals: Vec::new(), beyond: 0.0 }
    }

    /// Aims at a goal that lies beyond `exits`, each of which comes with its cost to the goal.
    pub(crate) fn aim_beyond(&mut self, exits: impl Iterator<Item = (NodeIndex, f64)> + Clone) {
        let none = Goals { most_to: Block([f32::NEG_INFINITY; LANES]), least_from: Block([f32::INFINITY; LANES]) };
        self.goals.clear();
        self.goals.resize(self.landmarks.width, none);
        let landmarks = self.landmarks;
        let exits = exits.filter_map(|(exit, rest)| Some((landmarks.costs(exit.index())?, rest)));
        self.beyond = exits.clone().map(|(_, rest)| rest).fold(f64::INFINITY, f64::min);
        for ((to, from), rest) in exits {
            let rest = narrowed(rest - self.beyond) * (1.0 - MARGIN);
            for ((goals, to), from) in self.goals.iter_mut().zip(to).zip(from) {
                for lane in 0..LANES {
                    let (most, least) = (&mut goals.most_to.0[lane], &mut goals.least_from.0[lane]);
                    *most = greater(to.0[lane] * (1.0 + MARGIN) - rest, *most);
                    *least = least.min(from.0[lane] * (1.0 - MARGIN) + rest);
                }
            }
        }
    }
}

impl LowerBound for LandmarkBound<'_> {
    fn aim(&mut self, goals: &[NodeIndex]) {
        self.aim_beyond(goals.iter().map(|&goal| (goal, 0.0)));
    }

    #[inline]
    fn estimate(&mut self, node: NodeIndex) -> f64 {
        let Some((to, from)) = self.landmarks.costs(node.index()) else { return 0.0 };
        let mut best = [0.0; LANES];
        for ((goals, to), from) in self.goals.iter().zip(to).zip(from) {
            for (lane, best) in best.iter_mut().enumerate() {
                *best = greater(to.0[lane] - goals.most_to.0[lane], *best);
                *best = greater(goals.least_from.0[lane] - from.0[lane], *best);
            }
        }
        // Folding by halves compiles to a few vector instructions.
        for half in [8, 4, 2, 1] {
            for lane in 0..half {
                best[lane] = greater(best[lane + half], best[lane]);
            }
        }
        // Below the least normal `f32`, rounding is no longer a share of the value.
        self.beyond + f64::from(greater(best[0] * (1.0 - MARGIN) - f32::MIN_POSITIVE, 0.0))
    }
}

/// A finite cost as an `f32`. Capping all costs at one value leaves their differences lower bounds.
#[inline]
pub(super) fn narrowed(cost: f64) -> f32 {
    (cost as f32).min(1e37)
}

/// One instruction, and `best` if `candidate` is NaN, as it is for a landmark that neither node connects with.
#[inline]
fn greater(candidate: f32, best: f32) -> f32 {
    if candidate > best { candidate } else { best }
}
