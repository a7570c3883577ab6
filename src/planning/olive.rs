//! OLIVE's Algorithm 1, as a list of typed steps that the page animates and the command line sums up.

use crate::geometry::ViewSphere;
use crate::random::generator;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// K unless the person says otherwise.
pub const DEFAULT_BUDGET: usize = 5;
/// The largest K on offer. The paper stops at 11.
pub const MAX_BUDGET: usize = 50;

/// What Algorithm 1 does with a view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Goes to the candidate farthest from the kept views, and captures it.
    Jump,
    /// Tries a neighbour that turns out no better.
    Probe,
    /// Tries a neighbour that is better, and goes on from there.
    Climb,
    /// Keeps the view, since no neighbour is better.
    Keep,
}

impl Action {
    /// The lines of the paper's listing that it carries out.
    pub fn lines(self) -> RangeInclusive<usize> {
        match self {
            Self::Jump => 2..=4,
            Self::Probe => 6..=7,
            Self::Climb => 8..=8,
            Self::Keep => 11..=11,
        }
    }
}

/// One step of Algorithm 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// What happens.
    pub action: Action,
    /// To which view of the [`ViewSphere`].
    pub view: usize,
    /// That view's own goodness.
    pub goodness: f32,
    /// G of the views kept before, together with this one.
    pub aggregate: f32,
}

/// G(U), our reconstruction of the Eq. 3 that the paper cites and lacks: each view's goodness, shared with the kept
/// views that look the same way. Under a plain sum the earlier views would cancel out of line 7.
pub fn aggregate(sphere: &ViewSphere, views: &[(usize, f32)]) -> f32 {
    let overlap = |view: usize| views.iter().map(|&(other, _)| sphere.cosine(view, other).max(0.0)).sum::<f32>();
    views.iter().map(|&(view, goodness)| goodness / overlap(view)).sum()
}

/// Runs Algorithm 1 until `budget` views are kept. `capture` takes a view and returns its goodness. It is all that
/// the planner learns of the object, and is called at most once a view.
pub fn olive(sphere: &ViewSphere, budget: usize, seed: u64, mut capture: impl FnMut(usize) -> f32) -> Vec<Step> {
    let mut captured = BTreeMap::new();
    let mut kept: Vec<(usize, f32)> = Vec::new();
    let mut steps = Vec::new();
    while kept.len() < budget {
        let mut visited: Vec<usize> = kept.iter().map(|&(view, _)| view).collect();
        let Some(start) = jump(sphere, &visited, seed) else { break };
        let mut assess = |action: Action, view: usize| {
            let goodness = *captured.entry(view).or_insert_with(|| capture(view));
            let aggregate = aggregate(sphere, &[kept.as_slice(), &[(view, goodness)]].concat());
            Step { action, view, goodness, aggregate }
        };
        let mut best = assess(Action::Jump, start);
        let mut last = best;
        loop {
            steps.push(last);
            visited.push(last.view);
            // The listing leaves the order open. The neighbour nearest the camera keeps the travel short.
            let unvisited = sphere.neighbours(best.view).filter(|view| !visited.contains(view));
            let nearness = |view: &usize| sphere.cosine(last.view, *view);
            let Some(neighbour) = unvisited.max_by(|a, b| nearness(a).total_cmp(&nearness(b))) else { break };
            last = assess(Action::Probe, neighbour);
            if best.aggregate < last.aggregate {
                last.action = Action::Climb;
                best = last;
            }
        }
        steps.push(Step { action: Action::Keep, ..best });
        kept.push((best.view, best.goodness));
    }
    steps
}

/// Line 2: the candidate whose nearest kept view is farthest, or a random one at the start.
fn jump(sphere: &ViewSphere, kept: &[usize], seed: u64) -> Option<usize> {
    if kept.is_empty() {
        sphere.candidates().collect::<Vec<_>>().choose(&mut generator(seed, "olive")).copied()
    } else {
        sphere.farthest_from(kept)
    }
}

/// Where some steps of Algorithm 1 have led.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Exploration {
    /// U, as the steps that kept each view.
    pub kept: Vec<Step>,
    /// The steps that captured a view for the first time, in order.
    pub captures: Vec<Step>,
    /// v(k), the best view of the climb under way.
    pub leader: Option<Step>,
}

impl Exploration {
    /// Replays steps from the start.
    pub fn after(steps: &[Step]) -> Self {
        let mut captured = BTreeSet::new();
        let latest_move = steps.iter().rfind(|step| step.action != Action::Probe);
        Self {
            kept: steps.iter().filter(|step| step.action == Action::Keep).copied().collect(),
            captures: steps.iter().filter(|step| captured.insert(step.view)).copied().collect(),
            leader: latest_move.filter(|step| step.action != Action::Keep).copied(),
        }
    }
}
