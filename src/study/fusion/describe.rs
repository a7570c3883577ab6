//! The first unit of work: from a mesh to its descriptors.

use super::Capture;
use crate::formats::Label;
use crate::geometry::Object;
use crate::random::generator;
use crate::recognition::LearnedModel;
use crate::sensor::Window;
use serde::{Deserialize, Serialize};

/// An object's descriptors from the whole ring.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub capture: Capture,
    #[serde(with = "serde_bytes")]
    pub codes: Vec<u8>,
}

/// Describes an object in several ways. Captures that differ only in their descriptor share their renders.
pub fn describe(object: &Object, label: &Label, captures: &[Capture], seed: u64) -> Vec<Description> {
    let mut descriptions: Vec<_> = captures.iter().map(|&capture| Description { capture, codes: Vec::new() }).collect();
    let views = |capture: Capture| (capture.setup.ring, capture.disturbance);
    for (first, &capture) in captures.iter().enumerate() {
        if captures[..first].iter().any(|&earlier| views(earlier) == views(capture)) {
            continue;
        }
        for window in capture.windows(object, label, seed) {
            for description in descriptions.iter_mut().filter(|other| views(other.capture) == views(capture)) {
                description.codes.extend(description.capture.codes(&window));
            }
        }
    }
    descriptions
}

impl Capture {
    /// A view's descriptor, or the bytes of the learned model's log likelihoods.
    fn codes(self, window: &Window) -> Vec<u8> {
        if !self.learned {
            return self.setup.codes(window);
        }
        bytemuck::cast_slice(LearnedModel::shipped().classifier.read(window).likelihood.logs()).to_vec()
    }

    /// The object's view from each place of the ring. Their noise depends on the label and the seed alone.
    pub fn windows(self, object: &Object, label: &Label, seed: u64) -> impl Iterator<Item = Window> {
        self.setup.ring.viewpoints().enumerate().map(move |(place, viewpoint)| {
            self.disturbance.window(object, viewpoint, &mut generator(seed, &format!("view {place} of {label}")))
        })
    }
}
