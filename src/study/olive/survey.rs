//! Choosing the views of every arm.

use super::{Arm, Level, Planner};
use crate::detection::Network;
use crate::geometry::ViewSphere;
use crate::planning::{Criterion, Method, Plan, Rig, Simulator, aggregate};
use crate::random::generator;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

/// The views of one part in one arm and run, and what they cost.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Choice {
    pub views: Vec<usize>,
    pub captures: usize,
    pub travel: f32,
    /// G of the views, for Table 1.
    pub goodness: Option<f32>,
}

impl From<Plan> for Choice {
    fn from(plan: Plan) -> Self {
        Self { captures: plan.captures.len(), travel: plan.travel(), views: plan.views, goodness: None }
    }
}

/// An arm's choice for each of some parts. `seed` is the first part's, as [`Method::plan`] counts them.
pub(super) fn choose(
    sphere: &ViewSphere,
    simulators: &mut [Simulator],
    network: &Network,
    arm: Arm,
    seed: u64,
) -> Vec<Choice> {
    let criterion = Criterion { gov: arm.planner.method_and_gov().1.unwrap_or_default(), ..Criterion::default() };
    let mut rigs: Vec<_> = simulators.iter_mut().map(|simulator| simulator.rig(criterion, Some(network))).collect();
    match arm.planner {
        Planner::Method(method, _) => {
            method.plan(sphere, &mut rigs, arm.views, seed).into_iter().map(Choice::from).collect()
        }
        Planner::Level(level) => rigs.iter_mut().map(|rig| at_level(sphere, rig, level, arm.views, seed)).collect(),
        Planner::Own => unreachable!("its views are given"),
    }
}

/// Section 3.2: all views but the last are random, and the last is drawn from the worst or the best 30% by G.
fn at_level(sphere: &ViewSphere, rig: &mut impl Rig, level: Level, budget: usize, seed: u64) -> Choice {
    let given = Method::RandomGrid.plan(sphere, std::slice::from_mut(rig), budget - 1, seed).remove(0).views;
    let kept: Vec<(usize, f32)> = given.iter().map(|&view| (view, rig.goodness(view))).collect();
    let with = |view: usize| (view, aggregate(sphere, &[kept.as_slice(), &[(view, rig.goodness(view))]].concat()));
    let mut ranked: Vec<(usize, f32)> = sphere.candidates().filter(|view| !given.contains(view)).map(with).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    if level == Level::High {
        ranked.reverse();
    }
    let &(last, goodness) = ranked[..ranked.len() * 3 / 10].choose(&mut generator(seed, "level")).expect("30% is some");
    let views = [given, vec![last]].concat();
    let travel = ViewSphere::travel(views.iter().copied());
    Choice { views, captures: sphere.candidates().count(), travel, goodness: Some(goodness) }
}
