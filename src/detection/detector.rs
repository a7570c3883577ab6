//! The part of the detector that learns new objects: kernel ridge regression on the frozen network's regions.
//!
//! Each class's score is a weighted sum of a region's likeness to some landmarks: one for each kept view, and a
//! sample of the negatives (Nyström's method). The weights come from one linear system, so learning takes a moment.

use super::network::EMBEDDING;
use super::{BoundingBox, Examples, Regions, suppress};
use crate::network::{LANES, Matrix, normalise};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// The most negatives that are learnt from, and the most that become landmarks.
const NEGATIVES: usize = 2000;
const NEGATIVE_LANDMARKS: usize = 128;
/// The weight of smoothness against fitting the examples.
const RIDGE: f32 = 2.0;
/// Keeps the system solvable when landmarks coincide.
const JITTER: f64 = 0.05;
/// Less likely detections are not reported.
const LEAST_SCORE: f32 = 0.005;
/// Of two boxes of a class that overlap by more than this, the less likely is dropped. It is Faster R-CNN's value.
const SAME_IOU: f32 = 0.3;

/// A part that a detector believes it sees.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Detection {
    /// Which part.
    pub class: usize,
    /// How sure it is, from 0 to 1.
    pub score: f32,
    /// Where.
    pub bounds: BoundingBox,
}

/// A detector of some parts.
#[derive(Debug, Clone, PartialEq)]
pub struct Detector {
    classes: usize,
    /// A column for each landmark.
    landmarks: Matrix,
    /// A row for each landmark and a column for each class.
    weights: Matrix,
}

impl Detector {
    /// Learns a class from each list of kept views.
    pub fn learn(classes: &[Vec<&Examples>]) -> Self {
        let views = || classes.iter().flatten();
        let negatives: Vec<&[f32]> = views().flat_map(|view| view.negatives.rows()).collect();
        let sample = |most: usize| negatives.iter().step_by(negatives.len().div_ceil(most).max(1)).copied();
        let mut points = Matrix::zeros(0, EMBEDDING);
        for view in views() {
            let mut mean = view.positives.column_sums();
            normalise(&mut mean);
            points.push(&mean);
        }
        sample(NEGATIVE_LANDMARKS).for_each(|negative| points.push(negative));
        let (count, landmarks) = (points.height(), points.transposed());

        // The normal equations. A class's target is 1 on its own positives and 0 on all else.
        let mut system = likeness(&points, &landmarks);
        system.scale(RIDGE);
        system.push(&vec![0.0; (landmarks.width() - count) * landmarks.width()]);
        let mut include = |examples: Vec<f32>| {
            let features = likeness(&Matrix::new(EMBEDDING, examples), &landmarks);
            system.add_transposed_product(&features, &features);
            features.column_sums()
        };
        include(sample(NEGATIVES).flatten().copied().collect());
        let positives =
            |views: &Vec<&Examples>| views.iter().flat_map(|view| view.positives.values()).copied().collect();
        let targets: Vec<Vec<f32>> = classes.iter().map(positives).map(include).collect();

        let entry = |row, column| f64::from(system.row(row)[column]) + if row == column { JITTER } else { 0.0 };
        let factors = DMatrix::from_fn(count, count, entry).cholesky().expect("a ridge makes the system definite");
        let solution =
            factors.solve(&DMatrix::from_fn(count, classes.len(), |row, class| f64::from(targets[class][row])));
        let mut weights = Matrix::zeros(landmarks.width(), classes.len().max(1).next_multiple_of(LANES));
        for (row, solved) in weights.rows_mut().zip(solution.row_iter()) {
            row.iter_mut().zip(&solved).for_each(|(weight, &value)| *weight = value as f32);
        }
        Self { classes: classes.len(), landmarks, weights }
    }

    /// Classifies a scene's regions, and suppresses overlapping boxes class by class. The highest score comes first.
    pub fn detect(&self, regions: &Regions) -> Vec<Detection> {
        let fits = likeness(&regions.embeddings, &self.landmarks).times(&self.weights);
        let of_class = |class: usize| {
            let found = fits.rows().zip(&regions.objectness).zip(&regions.boxes).map(|((fit, objectness), &bounds)| {
                // A regression overshoots 1. This keeps the order of the scores, which a clamp would not.
                let fit = if fit[class] > 0.9 { 1.0 - 0.01 / (fit[class] - 0.8) } else { fit[class] };
                Detection { class, score: objectness * fit, bounds }
            });
            suppress(found.filter(|found| found.score >= LEAST_SCORE).collect(), SAME_IOU, |found| {
                (found.score, found.bounds)
            })
        };
        let mut detections: Vec<Detection> = (0..self.classes).flat_map(of_class).collect();
        detections.sort_by(|a, b| b.score.total_cmp(&a.score));
        detections
    }
}

/// The kernel ((1 + cos) / 2)⁸ between each embedding and each landmark.
fn likeness(embeddings: &Matrix, landmarks: &Matrix) -> Matrix {
    let mut kernel = embeddings.times(landmarks);
    for value in kernel.values_mut() {
        *value = (0..3).fold((1.0 + *value) / 2.0, |power, _| power * power);
    }
    kernel
}
