//! A rig that renders its frames.

use super::{Analysis, Measures, Rig, Weights, capture};
use crate::detection::{Gov, Network};
use crate::geometry::{Camera, Object, ViewSphere};
use crate::sensor::Frame;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a view's goodness is made up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    /// The weights within s1.
    pub weights: Weights,
    /// Eq. 2's weights of s1 and s2.
    pub gov: Gov,
}

/// A camera around a mesh. It remembers what it has measured, so that another criterion, budget or planner renders
/// only the views that are new.
#[derive(Debug, Clone)]
pub struct Simulator {
    object: Object,
    size: f32,
    distance: f32,
    measures: BTreeMap<usize, Measures>,
    inconsistencies: BTreeMap<usize, f32>,
    appearances: BTreeMap<usize, Vec<f32>>,
}

impl Simulator {
    /// A part on its own, seen from [`Camera::DISTANCE`].
    pub fn alone(object: Object) -> Self {
        Self::new(object, 1.0, Camera::DISTANCE)
    }

    /// `size` is the part's radius over that of the largest in its set. `distance` is in its own radii, and over 1.
    pub fn new(object: Object, size: f32, distance: f32) -> Self {
        let (measures, inconsistencies, appearances) = Default::default();
        Self { object, size, distance, measures, inconsistencies, appearances }
    }

    /// What it looks at.
    pub fn object(&self) -> &Object {
        &self.object
    }

    /// The frame from a view of the sphere, with its measures.
    pub fn analyse(&self, view: usize) -> Analysis {
        Analysis::new(self.frame(view), self.distance)
    }

    /// The simulator as a planner meets it. `network` is needed for s2 and for appearances.
    pub fn rig<'a>(&'a mut self, criterion: Criterion, network: Option<&'a Network>) -> impl Rig + 'a {
        SimulatedRig { simulator: self, criterion, network }
    }

    fn frame(&self, view: usize) -> Frame {
        capture(&self.object, ViewSphere::viewpoint(view), self.distance)
    }
}

struct SimulatedRig<'a> {
    simulator: &'a mut Simulator,
    criterion: Criterion,
    network: Option<&'a Network>,
}

impl Rig for SimulatedRig<'_> {
    fn goodness(&mut self, view: usize) -> f32 {
        let simulator = &mut *self.simulator;
        let measures = simulator.measures.get(&view).copied().unwrap_or_else(|| simulator.analyse(view).measures);
        simulator.measures.insert(view, measures);
        self.criterion.gov.weigh(measures.goodness(self.criterion.weights), || {
            let measure = || self.network.expect("s2 needs the network").inconsistency(&simulator.frame(view));
            let inconsistency = simulator.inconsistencies.get(&view).copied().unwrap_or_else(measure);
            simulator.inconsistencies.insert(view, inconsistency);
            inconsistency
        })
    }

    fn appearance(&mut self, view: usize) -> Vec<f32> {
        let (simulator, network) = (&mut *self.simulator, self.network.expect("appearances need the network"));
        if !simulator.appearances.contains_key(&view) {
            let appearance = network.appearance(&simulator.frame(view), simulator.size);
            simulator.appearances.insert(view, appearance);
        }
        simulator.appearances[&view].clone()
    }
}
