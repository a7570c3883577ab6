//! Average precision at an IoU of 0.5. Matches pycocotools' `COCOeval`.

use super::{BoundingBox, Detection};
use serde::{Deserialize, Serialize};

/// A detection of the right class is correct from this IoU up.
pub const MATCH_IOU: f32 = 0.5;
/// Precision is read at this many steps of recall, and at zero.
const RECALL_STEPS: usize = 100;

/// The one part that a scene holds, apart from distractors.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Truth {
    /// Which part.
    pub class: usize,
    /// Where.
    pub bounds: BoundingBox,
}

impl Truth {
    /// The place of the one correct detection in a list that runs from the highest score down. A second box on the
    /// same part is false, and so is a box with the wrong class.
    pub fn found_by(self, detections: &[Detection]) -> Option<usize> {
        detections.iter().position(|found| found.class == self.class && found.bounds.iou(self.bounds) >= MATCH_IOU)
    }
}

/// Each class's AP over all scenes. A scene's detections run from the highest score down.
pub fn average_precisions(classes: usize, scenes: impl IntoIterator<Item = (Truth, Vec<Detection>)>) -> Vec<f64> {
    let (mut ranked, mut present) = (vec![Vec::new(); classes], vec![0; classes]);
    for (truth, detections) in scenes {
        present[truth.class] += 1;
        let correct = truth.found_by(&detections);
        for (place, found) in detections.iter().enumerate() {
            ranked[found.class].push((found.score, Some(place) == correct));
        }
    }
    ranked.into_iter().zip(present).map(|(ranked, present)| average_precision(ranked, present)).collect()
}

fn average_precision(mut ranked: Vec<(f32, bool)>, present: usize) -> f64 {
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let ranks = (1..).zip(&ranked).filter(|(_, (_, correct))| *correct).map(|(rank, _)| rank);
    let precisions: Vec<f64> = (1..).zip(ranks).map(|(found, rank)| f64::from(found) / f64::from(rank)).collect();
    let best_from = |step: usize| {
        let short =
            |&(found, _): &(u32, _)| f64::from(found) / (present as f64) < step as f64 * (1.0 / RECALL_STEPS as f64);
        (1..).zip(&precisions).skip_while(short).fold(0.0, |best, (_, &precision)| precision.max(best))
    };
    (0..=RECALL_STEPS).map(best_from).sum::<f64>() / (RECALL_STEPS + 1) as f64
}
