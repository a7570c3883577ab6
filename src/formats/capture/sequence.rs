//! One object, followed through the frames of a capture.

use super::{Capture, CaptureError, CaptureProblem};
use crate::formats::Files;
use crate::sensor::{CapturedView, Exposure, Scene, Target};
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

/// Which object is meant. The default is the most prominent one of the first frame.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// The place in [`Capture::names`] of the frame in which it is picked.
    pub frame: usize,
    /// The place in [`Scene::levels`] of the plane that it stands on.
    pub level: usize,
    /// Its place in [`Scene::things`].
    pub thing: usize,
}

/// The object in one frame.
#[derive(Debug, Clone, PartialEq)]
pub struct FrameView {
    /// The frame's place in [`Capture::names`].
    pub frame: usize,
    /// What it shows of the object.
    pub view: CapturedView,
}

impl Capture {
    /// Reads and segments the frame in which an object is picked.
    pub fn scene(&self, pick: Pick, files: &mut dyn Files) -> Result<(Exposure, Scene), CaptureError> {
        let exposure = self.exposure(pick.frame, files)?;
        let scene = Scene::new(&exposure, self.world_up(&exposure), pick.level);
        Ok((exposure, scene))
    }

    /// The picked object in every frame that shows it, given the frame that [`Self::scene`] segmented.
    pub fn follow(
        &self,
        pick: Pick,
        (exposure, scene): &(Exposure, Scene),
        files: &mut dyn Files,
    ) -> Result<Vec<FrameView>, CaptureError> {
        if pick.thing >= scene.things.len() {
            return Err(CaptureProblem::NoSuchThing(scene.things.len()).in_file(&self.frames[pick.frame].depth));
        }
        let target = Target::new(exposure, scene, pick.thing);
        let mut views = Vec::new();
        for frame in 0..self.frames.len() {
            let view = if frame == pick.frame {
                Some(target.view(exposure, scene, pick.thing))
            } else {
                target.view_in(&self.exposure(frame, files)?, pick.level)
            };
            views.extend(view.map(|view| FrameView { frame, view }));
        }
        Ok(views)
    }

    /// Robots and marker boards have Z up. That is believed if every camera then stands upright and none looks up
    /// steeply, which a world that is only the first camera's frame does not pass.
    fn world_up(&self, exposure: &Exposure) -> Option<Vector3<f32>> {
        let up = |pose: nalgebra::IsometryMatrix3<f32>| pose.inverse_transform_vector(&Vector3::z());
        let others = self.frames.iter().filter_map(|frame| frame.world_from_camera).map(up);
        let own = up(exposure.world_from_camera?);
        others.chain([own]).all(|up| up.y < -0.2 && up.z < 0.35).then_some(own)
    }
}
