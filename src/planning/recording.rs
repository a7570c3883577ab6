//! A rig whose frames a real sensor has taken already.

use super::baselines::best_first;
use super::{Analysis, Criterion, Plan, Rig};
use crate::detection::Network;
use crate::sensor::CapturedView;

/// The views of a capture, for a planner on `ViewSphere::of_frames`.
pub struct Recording<'a> {
    /// The object in each frame.
    pub views: Vec<&'a CapturedView>,
    /// How goodness is made up.
    pub criterion: Criterion,
    /// For s2 and for appearances.
    pub network: &'a Network,
}

impl Recording<'_> {
    /// The `budget` views of the highest goodness, which is all that can be done without poses.
    pub fn ranked(&mut self, budget: usize) -> Plan {
        let captures: Vec<usize> = (0..self.views.len()).collect();
        Plan { views: best_first(captures.iter().map(|&view| (view, self.goodness(view))).collect(), budget), captures }
    }
}

impl Rig for Recording<'_> {
    fn goodness(&mut self, view: usize) -> f32 {
        let CapturedView { frame, distance, .. } = self.views[view];
        let s1 = Analysis::new(frame.clone(), *distance).measures.goodness(self.criterion.weights);
        self.criterion.gov.weigh(s1, || self.network.inconsistency(frame))
    }

    fn appearance(&mut self, view: usize) -> Vec<f32> {
        self.network.appearance(&self.views[view].frame, 1.0)
    }
}
