//! A researcher's own model, from an `.npz` file. `docs/fusion-study.md` describes the arrays.

use super::StudyError;
use super::score::Evidence;
use crate::formats::{Label, NpzReader};
use crate::observation::encode;
use std::collections::HashMap;

/// The most values that a descriptor may have.
const MAX_LENGTH: usize = 8192;

#[derive(Clone)]
enum Values {
    Codes(Vec<u8>),
    /// With one value a class or one a state, in the order of `classes`.
    Scores {
        scores: Vec<f32>,
        classes: Vec<String>,
    },
}

/// Descriptors or scores for each view of each object.
#[derive(Clone)]
pub struct OwnModel {
    pub(super) name: String,
    rows: HashMap<String, usize>,
    viewpoints: usize,
    /// Values an object.
    size: usize,
    values: Values,
}

fn ensure(holds: bool, problem: impl FnOnce() -> String) -> Result<(), StudyError> {
    if holds { Ok(()) } else { Err(StudyError::OwnModel(problem())) }
}

impl OwnModel {
    /// Reads the file called `name`.
    pub fn from_npz(name: &str, bytes: &[u8]) -> Result<Self, StudyError> {
        let mut file = NpzReader::new(bytes)?;
        let has_scores = file.has("scores");
        ensure(has_scores != file.has("descriptors"), || {
            "it must have an array called `descriptors` or one called `scores`, and not both".to_owned()
        })?;
        let objects = file.strings("objects")?;
        let array = if has_scores { "scores" } else { "descriptors" };
        let (shape, numbers) = file.numbers(array)?;
        let wrong_shape = |wanted: &str| format!("`{array}` has the shape {shape:?}, but must be {wanted}");
        ensure(shape.len() >= 3 && shape[0] == objects.len() && !numbers.is_empty(), || {
            wrong_shape(&format!("({} objects, views, values)", objects.len()))
        })?;
        ensure(numbers.iter().all(|number| number.is_finite()), || format!("`{array}` holds NaN or infinity"))?;
        let (viewpoints, size) = (shape[1], numbers.len() / objects.len());

        let values = if has_scores {
            let classes = file.strings("classes")?;
            ensure(shape[2..] == [classes.len()] || shape[2..] == [classes.len(), viewpoints], || {
                wrong_shape(&format!("(objects, views, {0} classes) or (objects, views, {0}, views)", classes.len()))
            })?;
            ensure(numbers.iter().all(|&score| (0.0..1e30).contains(&score)), || {
                "`scores` must be probabilities or other weights of zero or more; apply softmax to logits".to_owned()
            })?;
            Values::Scores { scores: floored(numbers, size / viewpoints), classes }
        } else {
            ensure(shape.len() == 3 && shape[2] <= MAX_LENGTH, || {
                wrong_shape(&format!("(objects, views, at most {MAX_LENGTH} values)"))
            })?;
            Values::Codes(scaled_codes(&numbers, shape[2]))
        };
        let rows: HashMap<_, _> = objects.into_iter().zip(0..).collect();
        ensure(rows.len() == shape[0], || "`objects` names an object twice".to_owned())?;
        Ok(Self { name: format!("{name} (CRC-32 {:08x})", crc32fast::hash(bytes)), rows, viewpoints, size, values })
    }

    /// Whether it has descriptors, which need a library, rather than scores.
    pub(super) fn has_descriptors(&self) -> bool {
        matches!(self.values, Values::Codes(_))
    }

    /// Whether it has every view of every one of `labels`, and scores for exactly the study's classes.
    pub(super) fn check(&self, labels: &[&Label], classes: &[String], viewpoints: usize) -> Result<(), StudyError> {
        ensure(self.viewpoints == viewpoints, || {
            format!("the .npz file has {} views of each object, but the ring has {viewpoints}", self.viewpoints)
        })?;
        let missing: Vec<_> = labels.iter().filter(|label| !self.rows.contains_key(&label.to_string())).collect();
        ensure(missing.is_empty(), || {
            let (count, first) = (missing.len(), missing[0]);
            format!(
                "`objects` lacks {count} of the protocol's objects, such as {first}; add them, or change the protocol"
            )
        })?;
        let Values::Scores { classes: named, .. } = &self.values else { return Ok(()) };
        ensure(named.len() == classes.len() && classes.iter().all(|class| named.contains(class)), || {
            format!("`classes` must name the study's classes, in any order: {}", classes.join(", "))
        })
    }

    fn row<'a, T>(&self, values: &'a [T], label: &Label) -> &'a [T] {
        &values[self.rows[&label.to_string()] * self.size..][..self.size]
    }

    /// An object's descriptors; nothing if the model has scores.
    pub(super) fn codes(&self, label: &Label) -> &[u8] {
        if let Values::Codes(codes) = &self.values { self.row(codes, label) } else { &[] }
    }

    /// An object's scores in the order of `classes`, if the model has scores. A class's single score stands for all
    /// its viewpoints.
    pub(super) fn scores(&self, label: &Label, classes: &[String]) -> Option<Evidence> {
        let Values::Scores { scores, classes: named } = &self.values else { return None };
        let each = self.size / self.viewpoints / named.len();
        let order: Vec<usize> =
            classes.iter().filter_map(|class| named.iter().position(|name| name == class)).collect();
        let views = self.row(scores, label).chunks(each * named.len());
        let classes = views.flat_map(|view| order.iter().map(move |class| &view[class * each..][..each]));
        Some(Evidence::Scores(
            classes.flat_map(|scores| scores.iter().cycle().take(self.viewpoints)).copied().collect(),
        ))
    }
}

/// Codes reach up to 1, so each of the `length` values is divided by its largest magnitude. That changes no Canberra
/// distance.
fn scaled_codes(descriptors: &[f32], length: usize) -> Vec<u8> {
    let mut largest = vec![f32::MIN_POSITIVE; length];
    for descriptor in descriptors.chunks(length) {
        largest.iter_mut().zip(descriptor).for_each(|(largest, value)| *largest = largest.max(value.abs()));
    }
    descriptors.iter().zip(largest.iter().cycle()).map(|(value, largest)| encode(value / largest)).collect()
}

/// Views that each rule out the others' classes would leave no path at all, so no score of a view counts as less than
/// a tiny share of its largest. Hard decisions then become a vote.
fn floored(mut scores: Vec<f32>, length: usize) -> Vec<f32> {
    const LEAST_SHARE: f32 = 1e-20;
    for view in scores.chunks_mut(length) {
        let floor = LEAST_SHARE * view.iter().copied().fold(0.0, f32::max);
        view.iter_mut().for_each(|score| *score = score.max(floor));
    }
    scores
}
