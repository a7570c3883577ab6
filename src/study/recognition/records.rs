//! The records of all objects, and the means over them that tables and figures show.

use super::examiner::CHOOSERS;
use super::{Guess, Record, Visit};
use crate::planning::Policy;
use crate::recognition::DEFAULT_VIEWS;
use crate::study::statistics::{Interval, mean, mean_interval};

pub(super) const MODELS: [&str; 2] = ["Learned model", "Paper's model"];
/// The numbers of views at which confidence is checked.
pub(super) const CHECKED: [usize; 3] = [1, 3, DEFAULT_VIEWS];
/// Places in [`CHOOSERS`].
pub(super) const RANDOM: usize = 0;
pub(super) const SPREAD: usize = 1;
pub(super) const ACTIVE: usize = 2;
pub(super) const GOODNESS: usize = 3;

/// Accuracy from one to six views.
pub(super) type Curve = [Interval; DEFAULT_VIEWS];

/// Everything that was tried.
pub struct Records {
    /// The labelled objects, of which there is at least one.
    pub objects: Vec<Record>,
    /// Other authors' furniture.
    pub others: Vec<Visit>,
    /// Named sets of objects that are of no class.
    pub strangers: Vec<(String, Vec<Visit>)>,
}

impl Records {
    pub(super) fn over_objects(&self, share: impl Fn(&Record) -> f64) -> Interval {
        percent(self.objects.iter().map(share))
    }

    pub(super) fn curve(&self, model: usize, chooser: usize) -> Curve {
        std::array::from_fn(|earlier| self.over_objects(|record| record.accuracy(model, chooser, earlier + 1)))
    }
}

impl Record {
    pub(super) fn guesses(&self, model: usize, chooser: usize, views: usize) -> impl Iterator<Item = Guess> {
        self.walks[model][chooser].iter().map(move |guesses| guesses[views - 1])
    }

    pub(super) fn accuracy(&self, model: usize, chooser: usize, views: usize) -> f64 {
        mean(&self.guesses(model, chooser, views).map(|guess| f64::from(guess.right)).collect::<Vec<_>>())
    }
}

/// The mean of some shares in percent, with an interval from resampling them.
pub(super) fn percent(shares: impl Iterator<Item = f64>) -> Interval {
    mean_interval(&Vec::from_iter(shares.map(|share| 100.0 * share)))
}

pub(super) fn chooser_label(chooser: usize) -> &'static str {
    CHOOSERS[chooser].map_or("OLIVE's goodness", Policy::label)
}
