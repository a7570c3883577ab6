//! What the pre-trained network tells a planner about one frame: s2 (OLIVE, section 2.2), and what it looks like.

use super::scene::{Pose, clutter};
use super::{Cutout, Network, SCENE_SIDE};
use crate::geometry::Rgb;
use crate::random::generator;
use crate::sensor::{Frame, Image};
use serde::{Deserialize, Serialize};

/// A plain background that few parts match.
const BACKDROP: Rgb = [40, 110, 70];

/// The paper's two definitions of a view's goodness.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
pub enum Gov {
    /// Informativeness alone: w1 = 1, w2 = 0.
    #[default]
    #[serde(rename = "s1")]
    #[strum(to_string = "s1")]
    S1,
    /// With the consistency check: w1 = w2 = 0.5.
    #[serde(rename = "s1+s2")]
    #[strum(to_string = "s1+s2")]
    S1AndS2,
}

impl Gov {
    /// Eq. 2, read as w1·s1 + w2·s2. `s2` is called only if it has weight.
    ///
    /// ```
    /// use vantage::detection::Gov;
    /// assert_eq!(Gov::S1AndS2.weigh(0.75, || 0.25), 0.5);
    /// ```
    pub fn weigh(self, s1: f32, s2: impl FnOnce() -> f32) -> f32 {
        match self {
            Self::S1 => s1,
            Self::S1AndS2 => 0.5 * s1 + 0.5 * s2(),
        }
    }
}

impl Network {
    /// s2: 1 - IoU between the box of a segmented frame's depth mask and the best box that the pre-trained network
    /// finds in its colours. Every frame is laid on the same clutter, since on black all boxes would be right.
    pub fn inconsistency(&self, frame: &Frame) -> f32 {
        let (cutout, mut image) = (Cutout::new(frame), clutter(&mut generator(0, "consistency")));
        let pose = centred(1.0);
        cutout.paste(&mut image, pose, [1.0; 3]);
        let shared = self.shared_features(&image);
        1.0 - self.describe(&shared, &self.propose(&shared)[..1]).boxes[0].iou(cutout.bounds(pose))
    }

    /// A vector of length 1 whose dot product with another frame's says how alike the detector finds the two. `size`
    /// is the part's radius over that of the largest in its set.
    pub fn appearance(&self, frame: &Frame, size: f32) -> Vec<f32> {
        let (cutout, mut image) = (Cutout::new(frame), Image::from_fn(SCENE_SIDE, SCENE_SIDE, |_, _| BACKDROP));
        cutout.paste(&mut image, centred(size), [1.0; 3]);
        self.describe(&self.shared_features(&image), &[cutout.bounds(centred(size))]).embeddings.row(0).to_vec()
    }
}

fn centred(size: f32) -> Pose {
    Pose { size, roll: 0.0, centre: [SCENE_SIDE as f32 / 2.0; 2] }
}
