//! The `active` policy: go where a view is expected to tell most about the class.
//!
//! It knows the belief so far, how far the sensor has turned, and statistics from labelled objects. It never knows
//! where the object's front is, except as far as the belief does.

use crate::fusion::{Calibration, DEFAULT_SIGMA, Observation, Scheme};
use crate::geometry::Azimuth;
use crate::log_sum_exp;
use crate::observation::Likelihood;
use serde::{Deserialize, Serialize};

/// For each class, each rival class and each viewpoint: how well a view of that class from there tells it from the
/// rival, from 0 (no better than a coin) to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Discernment {
    classes: usize,
    #[serde(with = "crate::packed")]
    table: Vec<f32>,
}

impl Discernment {
    /// Averages over objects that the model has not seen, each with its class and its view from every viewpoint.
    pub fn measure<'a>(objects: impl Iterator<Item = (usize, &'a [Likelihood])>, calibration: Calibration) -> Self {
        let (mut table, mut counts) = (Vec::new(), Vec::new());
        for (class, views) in objects {
            let classes = views[0].classes();
            table.resize(classes * classes * views.len(), 0.0);
            counts.resize(classes, 0.0_f32);
            counts[class] += 1.0;
            for (viewpoint, view) in views.iter().enumerate() {
                let view = view.raised(calibration.sharpness);
                let log = |class| log_sum_exp(view.of_class(class));
                for rival in 0..classes {
                    // The chance of preferring the class to its rival, less the chance of the opposite.
                    table[(class * classes + rival) * views.len() + viewpoint] +=
                        libm::tanhf((log(class) - log(rival)) / 2.0);
                }
            }
        }
        let size = table.len() / counts.len();
        for (sums, count) in table.chunks_mut(size).zip(&counts) {
            sums.iter_mut().for_each(|sum| *sum = (*sum / count.max(1.0)).max(0.0));
        }
        Self { classes: counts.len(), table }
    }

    /// Whether it was measured for so many classes and viewpoints.
    pub fn fits(&self, classes: usize, viewpoints: usize) -> bool {
        self.classes == classes && self.table.len() == classes * classes * viewpoints
    }

    /// The same for some of its classes, in their order.
    pub fn among(&self, classes: &[usize]) -> Self {
        let pairs = classes.iter().flat_map(|&class| classes.iter().map(move |&rival| self.row(class, rival)));
        Self { classes: classes.len(), table: pairs.flatten().copied().collect() }
    }

    fn row(&self, class: usize, rival: usize) -> &[f32] {
        let viewpoints = self.table.len() / (self.classes * self.classes);
        &self.table[(class * self.classes + rival) * viewpoints..][..viewpoints]
    }

    /// For a move of 0, 1, 2… places from the latest view: the sum over every state and rival class of the belief in
    /// both, times how well the view after that move would tell them apart.
    fn settled_by_moves(&self, belief: &[f32]) -> Vec<f32> {
        let viewpoints = belief.len() / self.classes;
        let in_class: Vec<f32> = belief.chunks(viewpoints).map(|states| states.iter().sum()).collect();
        let mut gains = vec![0.0; viewpoints];
        for (class, states) in belief.chunks(viewpoints).enumerate() {
            let against = |at: usize| (0..self.classes).map(|rival| in_class[rival] * self.row(class, rival)[at]).sum();
            let worth: Vec<f32> = (0..2 * viewpoints).map(|at| against(at % viewpoints)).collect();
            for (ahead, gain) in gains.iter_mut().enumerate() {
                *gain += states.iter().zip(&worth[ahead..]).map(|(belief, worth)| belief * worth).sum::<f32>();
            }
        }
        gains
    }
}

/// How much of a view another one repeats, for some model.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Redundancy {
    /// Views this many degrees apart still repeat 60% of each other.
    reach: f32,
    /// How much the opposite view repeats.
    opposite: f32,
}

impl Redundancy {
    /// The learned model tells a front from a back, and gains from a near view if it is a telling one.
    pub const NARROW: Self = Self { reach: 30.0, opposite: 0.0 };
    /// Nearest views hardly tell opposite sides of furniture apart, and do best with wide steps.
    pub const WIDE: Self = Self { reach: 60.0, opposite: 0.8 };

    fn new_share(self, one: Azimuth, other: Azimuth) -> f32 {
        let (apart, bell) = (one.turn_from(other).abs(), |x: f32| libm::expf(-x * x / 2.0));
        (1.0 - bell(apart / self.reach)) * (1.0 - self.opposite * bell((180.0 - apart) / 35.0))
    }
}

/// What a view from each candidate azimuth is expected to add: the doubt between classes that such a view settles,
/// times the share of it that no earlier view has shown. Without `discernment` only that share counts.
pub fn expected_gains(
    views: &[Observation],
    candidates: &[Azimuth],
    calibration: Calibration,
    redundancy: Redundancy,
    discernment: Option<&Discernment>,
) -> Vec<f32> {
    let by_move = discernment.and_then(|discernment| {
        let fused = Scheme::Bayes.fuse_calibrated(views, DEFAULT_SIGMA, calibration)?;
        Some(discernment.settled_by_moves(&fused.trellis.belief()))
    });
    let gain = |&candidate: &Azimuth| {
        let settled = by_move.as_ref().zip(views.last()).map_or(1.0, |(by_move, latest)| {
            let turn = Azimuth::new(candidate.turn_from(latest.azimuth)).degrees();
            by_move[(turn / 360.0 * by_move.len() as f32).round() as usize % by_move.len()].max(1e-20)
        });
        settled * views.iter().map(|view| redundancy.new_share(candidate, view.azimuth)).product::<f32>()
    };
    candidates.iter().map(gain).collect()
}
