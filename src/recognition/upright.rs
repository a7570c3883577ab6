//! Finding which way is up in a file that does not say.

use super::LearnedModel;
use crate::formats::MeshFile;
use crate::geometry::{Camera, Object, UpAxis, Viewpoint};
use crate::sensor::Window;

/// Not a multiple of 90° apart, so that an object that is square to the axes shows four different aspects.
const AZIMUTHS: [f32; 4] = [25.0, 130.0, 230.0, 320.0];
/// Each axis with its log prior. Nearly all files have Z or Y up, and where both look right Z is the convention.
const COMMON: [(UpAxis, f32); 2] = [(UpAxis::Z, 0.0), (UpAxis::Y, -0.1)];
const RARE: [(UpAxis, f32); 4] =
    [(UpAxis::X, -1.0), (UpAxis::NegativeX, -1.0), (UpAxis::NegativeY, -1.0), (UpAxis::NegativeZ, -1.0)];

impl LearnedModel {
    /// The axis along which an object, given in its file's own axes, looks most like upright furniture. `None` if it
    /// is unknown along that axis too, so that nothing is turned over merely to resemble furniture.
    pub fn find_up(&self, as_saved: &Object) -> Option<UpAxis> {
        let (mut best, mut best_score) = (None, f32::NEG_INFINITY);
        for (axis, prior) in COMMON.into_iter().chain(RARE) {
            // A log probability is never above zero.
            if best_score >= prior {
                break;
            }
            let readings = AZIMUTHS.map(|azimuth| {
                let mut camera = Camera::kinect(Viewpoint::new(azimuth, 30.0));
                camera.camera_from_world.rotation *= axis.rotation();
                self.classifier.read(&Window::render(as_saved, &camera))
            });
            let seen = || readings.iter().filter(|reading| reading.strangeness.is_some());
            let score = prior + seen().map(|reading| reading.upright).sum::<f32>() / seen().count() as f32;
            if score > best_score {
                let strangeness: Vec<f32> = seen().filter_map(|reading| reading.strangeness).collect();
                (best, best_score) = ((!self.experience.is_unknown(&strangeness)).then_some(axis), score);
            }
        }
        best
    }
}

/// Where an object's up axis came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UpSource {
    /// The person or the file's format.
    Given,
    /// The learned model.
    Found,
    /// Nothing told it, so it is Z.
    Assumed,
}

/// A file's object standing upright, along the file's up axis or else along the one that is found.
pub fn stand_up(file: &MeshFile) -> (Object, UpAxis, UpSource) {
    if let Some(up) = file.up {
        return (Object::new(&file.mesh, up), up, UpSource::Given);
    }
    let as_saved = Object::new(&file.mesh, UpAxis::Z);
    match LearnedModel::shipped().find_up(&as_saved) {
        None => (as_saved, UpAxis::Z, UpSource::Assumed),
        Some(UpAxis::Z) => (as_saved, UpAxis::Z, UpSource::Found),
        Some(up) => {
            drop(as_saved);
            (Object::new(&file.mesh, up), up, UpSource::Found)
        }
    }
}
