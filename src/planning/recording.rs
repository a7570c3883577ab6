//! A rig whose frames a real sensor has taken already.

use super::baselines::best_first;
use super::{Action, Analysis, Criterion, Method, Plan, Rig, Step, olive};
use crate::detection::Network;
use crate::geometry::ViewSphere;
use crate::sensor::CapturedView;

/// The views of a capture, as a planner's candidates.
pub struct Recording<'a> {
    /// The object in each frame.
    pub views: Vec<&'a CapturedView>,
    /// Whether their viewpoints are known.
    pub is_posed: bool,
    /// How goodness is made up.
    pub criterion: Criterion,
    /// For s2 and for appearances.
    pub network: Option<&'a Network>,
}

impl Recording<'_> {
    /// What a planner keeps. Without poses none can run, so the views of the highest goodness are kept.
    pub fn plan(&mut self, method: Method, budget: usize, seed: u64) -> Plan {
        if self.is_posed {
            return method.plan(&self.sphere(), std::slice::from_mut(self), budget, seed).remove(0);
        }
        let captures: Vec<usize> = (0..self.views.len()).collect();
        Plan { views: best_first(captures.iter().map(|&view| (view, self.goodness(view))).collect(), budget), captures }
    }

    /// Algorithm 1's steps. Without poses, each step keeps the next view of [`Self::plan`].
    pub fn steps(&mut self, budget: usize, seed: u64) -> Vec<Step> {
        if self.is_posed {
            return olive(&self.sphere(), budget, seed, |view| self.goodness(view));
        }
        let ranked = self.plan(Method::Olive, budget, seed).views.into_iter().map(|view| (view, self.goodness(view)));
        ranked.map(|(view, goodness)| Step { action: Action::Keep, view, goodness, aggregate: goodness }).collect()
    }

    fn sphere(&self) -> ViewSphere {
        ViewSphere::of_frames(&self.views.iter().map(|view| view.viewpoint).collect::<Vec<_>>())
    }
}

impl Rig for Recording<'_> {
    fn goodness(&mut self, view: usize) -> f32 {
        let (view, weights) = (self.views[view], self.criterion.weights);
        let s1 = Analysis::of_captured(view).measures.goodness(weights);
        self.criterion.gov.weigh(s1, || self.network.expect("s2 needs the network").inconsistency(&view.frame))
    }

    fn appearance(&mut self, view: usize) -> Vec<f32> {
        self.network.expect("appearances need the network").appearance(&self.views[view].frame, 1.0)
    }
}
