//! One object, followed through the frames of a capture.

use super::{Capture, CaptureError, CaptureProblem};
use crate::formats::Files;
use crate::geometry::Mesh;
use crate::sensor::{CapturedView, Exposure, Region, Scene, Target};
use nalgebra::{IsometryMatrix3, Vector3};
use serde::{Deserialize, Serialize};

/// Which object is meant. The default is the most prominent one of the first frame that shows any.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// The place in [`Capture::names`] of the frame in which it is picked.
    pub frame: usize,
    /// The place in [`Scene::levels`] of the plane that it stands on.
    pub level: usize,
    /// Its place in [`Scene::things`].
    pub thing: usize,
    /// The part of the frame that things are cut to.
    pub region: Option<Region>,
}

/// The object in one frame.
#[derive(Debug, Clone, PartialEq)]
pub struct FrameView {
    /// The frame, and which of its things the object is.
    pub pick: Pick,
    /// What it shows of the object.
    pub view: CapturedView,
}

/// An object of a capture.
pub struct Followed {
    /// Where it was picked.
    pub pick: Pick,
    /// That frame.
    pub exposure: Exposure,
    /// What that frame shows.
    pub scene: Scene,
    /// The side of the object that it shows, in metres with Z up.
    pub surface: Mesh,
    /// Every frame that shows the object, in order.
    pub views: Vec<FrameView>,
}

impl Capture {
    /// Segments every frame, and finds the picked object in each.
    pub fn follow(&self, pick: Pick, files: &mut dyn Files) -> Result<Followed, CaptureError> {
        let (pick, exposure, scene) = self.find(pick, files)?;
        let target = Target::new(&exposure, &scene, pick.thing);
        let mut views: Vec<FrameView> = Vec::new();
        for frame in 0..self.frames.len() {
            let found = if frame == pick.frame {
                Some((pick.thing, target.view(&exposure, &scene, pick.thing)))
            } else {
                target.view_in(&self.exposure(frame, files)?, pick.level)
            };
            views.extend(found.map(|(thing, view)| FrameView {
                pick: Pick { frame, thing, region: pick.region.filter(|_| frame == pick.frame), ..pick },
                view,
            }));
        }
        // The page names a view by its viewpoint, so two from one place must differ in the last digit.
        for later in 1..views.len() {
            while views[..later].iter().any(|earlier| earlier.view.viewpoint == views[later].view.viewpoint) {
                views[later].view.viewpoint.elevation = views[later].view.viewpoint.elevation.next_up();
            }
        }
        Ok(Followed { pick, surface: target.surface(&exposure, &scene, pick.thing), exposure, scene, views })
    }

    fn find(&self, mut pick: Pick, files: &mut dyn Files) -> Result<(Pick, Exposure, Scene), CaptureError> {
        let may_move_on = pick == Pick::default();
        let lacking = |what, wanted: usize, count| CaptureProblem::NoSuch { what, number: wanted + 1, count };
        loop {
            let Some(frame) = self.frames.get(pick.frame) else {
                return Err(lacking("frame", pick.frame, self.frames.len()).in_file("The capture"));
            };
            let exposure = self.exposure(pick.frame, files)?;
            let scene = Scene::within(&exposure, self.world_up(&exposure), pick.level, pick.region);
            let problem = match scene.things.len() {
                _ if pick.level >= scene.levels.len().max(1) => lacking("plane", pick.level, scene.levels.len()),
                0 if may_move_on && pick.frame + 1 < self.frames.len() => {
                    pick.frame += 1;
                    continue;
                }
                0 => CaptureProblem::NoObject,
                things if pick.thing >= things => lacking("object", pick.thing, things),
                _ => return Ok((pick, exposure, scene)),
            };
            return Err(problem.in_file(&frame.depth));
        }
    }

    /// Robots and marker boards have Z up. That is believed if every camera then stands upright and none looks up
    /// steeply, which a world that is only the first camera's frame does not pass.
    fn world_up(&self, exposure: &Exposure) -> Option<Vector3<f32>> {
        let up = |pose: IsometryMatrix3<f32>| pose.inverse_transform_vector(&Vector3::z());
        let others = self.frames.iter().filter_map(|frame| frame.world_from_camera).map(up);
        let own = up(exposure.world_from_camera?);
        others.chain([own]).all(|up| up.y < -0.2 && up.z < 0.35).then_some(own)
    }
}
