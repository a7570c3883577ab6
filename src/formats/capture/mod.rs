//! Frames from real depth sensors, with their intrinsics, units and poses. `docs/captures.md` says what is read.

mod bop;
mod calibration;
mod camera;
mod cloud;
mod content;
mod error;
mod listing;
mod pcd;
mod sequence;

pub use bop::bop_scene;
pub use calibration::{Calibrated, Calibration, GivenLens, Origin, Sensor};
pub use error::{CaptureError, CaptureProblem};
pub use listing::is_frame_name;
pub use sequence::{Followed, FrameView, Pick};

use super::path::{extension, split};
use super::{Files, Points};
use crate::sensor::{Exposure, Image, Lens, median};
use camera::{CameraFile, Shot};
use content::Content;
use listing::Listing;
use nalgebra::IsometryMatrix3;
use strum::VariantArray;

/// The most pixels in a frame.
pub const MAX_PIXELS: u64 = 16_000_000;

/// The most points in a cloud.
pub const MAX_POINTS: u64 = 20_000_000;

/// A longer sequence is thinned out evenly to this many frames.
pub const MAX_FRAMES: usize = 100;

/// No depth camera sees this many metres, nor this few millimetres.
const FAR_IN_METRES: f32 = 50.0;

/// A sequence of one or more frames. It reads them one at a time, so that a long one needs little memory.
pub struct Capture {
    frames: Vec<FrameFiles>,
    /// How many frames there were before they were thinned out.
    pub listed: usize,
    /// The lens and the unit.
    pub calibrated: Calibrated,
    /// Whether every frame has a pose.
    pub is_posed: bool,
    calibration: Calibration,
}

struct FrameFiles {
    depth: String,
    colour: Option<String>,
    pose: Option<String>,
    /// The camera file's path, and what it says.
    shot: Option<(String, Shot)>,
    world_from_camera: Option<IsometryMatrix3<f32>>,
}

impl Capture {
    /// Finds the frames among the files of a folder or archive, or takes `only` one of them. `None` if the files are
    /// no capture but a mesh, or a cloud without a grid.
    pub fn open(
        paths: &[String],
        only: Option<&str>,
        files: &mut dyn Files,
        calibration: Calibration,
    ) -> Result<Option<Self>, CaptureError> {
        let listing = Listing::new(paths);
        let all = only.map_or_else(|| listing.frames(), |frame| Ok(vec![frame]))?;
        let mut camera = None;
        let frames = evenly(&all, MAX_FRAMES).map(|frame| FrameFiles::find(frame, &listing, files, &mut camera));
        let frames = frames.collect::<Result<Vec<_>, _>>()?;
        let Some(first) = frames.first() else { return Ok(None) };
        let (exposure, calibrated) = match first.read(files, calibration, None) {
            Err(CaptureError::In(_, CaptureProblem::NoGrid)) if all.len() == 1 => return Ok(None),
            read => read?,
        };
        let is_posed = exposure.world_from_camera.is_some()
            && frames.iter().all(|frame| frame.world_from_camera.is_some() == first.world_from_camera.is_some());
        Ok(Some(Self { frames, listed: all.len(), calibrated, is_posed, calibration }))
    }

    /// Each frame's file name.
    pub fn names(&self) -> Vec<&str> {
        self.frames.iter().map(|frame| split(&frame.depth).1).collect()
    }

    /// The path of each file that it reads, a depth frame's first.
    pub fn paths(&self) -> Vec<String> {
        let mut paths: Vec<String> = Vec::new();
        for FrameFiles { depth, colour, pose, shot, .. } in &self.frames {
            for path in
                [Some(depth), colour.as_ref(), pose.as_ref(), shot.as_ref().map(|shot| &shot.0)].into_iter().flatten()
            {
                paths.extend((!paths.contains(path)).then(|| path.clone()));
            }
        }
        paths
    }

    /// Reads one frame, by its place in [`Self::names`].
    pub fn exposure(&self, frame: usize, files: &mut dyn Files) -> Result<Exposure, CaptureError> {
        let frame = &self.frames[frame];
        let (mut exposure, _) = frame.read(files, self.calibration, Some(self.calibrated.unit.0))?;
        exposure.world_from_camera = exposure.world_from_camera.filter(|_| self.is_posed);
        if let Some(path) = &frame.colour {
            let colour = content::read_colour(&files.read(path)?).map_err(|problem| problem.in_file(path))?;
            // A photograph of another size comes from another camera, and does not line up with the depth.
            exposure.colour = Some(colour).filter(|colour| size(colour) == size(&exposure.depth)).or(exposure.colour);
        }
        Ok(exposure.tidied())
    }
}

impl FrameFiles {
    /// `camera` remembers the last camera file, which most often serves every frame.
    fn find<'a>(
        frame: &str,
        listing: &Listing<'a>,
        files: &mut dyn Files,
        camera: &mut Option<(&'a str, CameraFile)>,
    ) -> Result<Self, CaptureError> {
        let mut shot = None;
        if let Some(path) = listing.camera(frame)?.filter(|_| extension(frame) != "pcd") {
            let (_, file) = match camera {
                Some(known) if known.0 == path => known,
                _ => camera.insert((path, CameraFile::read(path, &files.read(path)?).map_err(|p| p.in_file(path))?)),
            };
            let missing = || CaptureProblem::Malformed(format!("it has no entry for {frame}")).in_file(path);
            let entry = file.shot(listing::numbers(frame).last().copied()).ok_or_else(missing)?;
            shot = Some((path.to_owned(), entry));
        }
        let pose = listing.pose(frame);
        let world_from_camera = match pose {
            Some(path) => Some(camera::read_pose(&files.read(path)?).map_err(|problem| problem.in_file(path))?),
            None => shot.as_ref().and_then(|(_, shot)| shot.world_from_camera),
        };
        Ok(Self {
            depth: frame.to_owned(),
            colour: listing.colour(frame).map(String::from),
            pose: pose.map(String::from),
            shot,
            world_from_camera,
        })
    }

    /// The frame in metres. `guess` keeps a guessed unit the same throughout a sequence.
    fn read(
        &self,
        files: &mut dyn Files,
        given: Calibration,
        guess: Option<f32>,
    ) -> Result<(Exposure, Calibrated), CaptureError> {
        let fault = |problem: CaptureProblem| problem.in_file(&self.depth);
        let own_file = || Origin::of(&self.depth);
        let (mut exposure, lens_origin, is_whole) =
            match Content::read(&extension(&self.depth), &files.read(&self.depth)?) {
                Ok(Content::Cloud(cloud)) => {
                    (cloud.exposure().ok_or(CaptureProblem::NoGrid).map_err(fault)?, own_file(), false)
                }
                Ok(Content::Depth { depth, is_whole }) => {
                    let (lens, origin) = self.lens(given.lens, size(&depth)).map_err(fault)?;
                    (Exposure { lens, depth, colour: None, world_from_camera: None }, origin, is_whole)
                }
                Err(problem) => return Err(fault(problem)),
            };

        let typical = median(&mut exposure.depth.pixels().iter().copied().filter(|&z| z > 0.0).collect::<Vec<_>>());
        let are_metres = !is_whole && typical < FAR_IN_METRES;
        // A camera file's unit is for the sensor's whole numbers, not for an array that has been converted already.
        let stated = self.shot.as_ref().filter(|_| !are_metres).and_then(|(name, shot)| Some((shot.unit?, name)));
        let unit = match (given.unit, stated) {
            (Some(unit), _) => (unit, Origin::Given),
            (_, Some((unit, name))) => (unit, Origin::of(name)),
            // PCL's unit is the metre.
            _ if are_metres && extension(&self.depth) == "pcd" => (1.0, own_file()),
            _ => (guess.unwrap_or(if are_metres { 1.0 } else { 0.001 }), Origin::Guessed),
        };
        exposure.depth = exposure.depth.map(|depth| depth * unit.0);
        exposure.world_from_camera.iter_mut().for_each(|pose| pose.translation.vector *= unit.0);
        exposure.world_from_camera = self.world_from_camera.or(exposure.world_from_camera);
        let is_cloud = lens_origin == own_file();
        let calibrated = Calibrated { size: size(&exposure.depth), is_cloud, lens: (exposure.lens, lens_origin), unit };
        Ok((exposure, calibrated))
    }

    fn lens(&self, given: Option<GivenLens>, size: [usize; 2]) -> Result<(Lens, Origin), CaptureProblem> {
        let (lens, origin, from) = match (given, &self.shot) {
            (Some(GivenLens::Exact(lens)), _) => (Some(lens), Origin::Given, "your settings"),
            (Some(GivenLens::Preset(sensor)), _) => (sensor.lens(size), Origin::Given, sensor.label()),
            (None, Some((name, shot))) => {
                let lens = calibration::resized(shot.lens, shot.size.unwrap_or(size), size);
                (lens, Origin::of(name), name.as_str())
            }
            (None, None) => {
                let sensor = Sensor::VARIANTS.iter().find(|sensor| sensor.size() == size).unwrap_or(&Sensor::Kinect);
                (Some(sensor.with_its_field_of_view(size)), Origin::Guessed, sensor.label())
            }
        };
        let fits = |lens: &Lens| {
            let [focal, centre] =
                [lens.focal, lens.centre].map(|pair| [0, 1].map(|axis| pair[axis] / size[axis] as f32));
            focal.iter().all(|focal| (0.1..100.0).contains(focal)) && centre.iter().all(|at| (0.2..0.8).contains(at))
        };
        lens.filter(fits)
            .map(|lens| (lens, origin))
            .ok_or_else(|| CaptureProblem::WrongLens { from: from.into(), size })
    }
}

/// The finite points of a `.pcd` file, or of a `.npy` array of points.
pub(super) fn read_points(extension: &str, bytes: &[u8]) -> Result<Points, CaptureProblem> {
    match Content::read(extension, bytes)? {
        Content::Cloud(cloud) => cloud.into_points().ok_or_else(|| CaptureProblem::malformed("it has no finite point")),
        Content::Depth { .. } => Err(CaptureProblem::malformed("it holds a depth image, not a cloud")),
    }
}

/// Up to `most` of some items, evenly spaced from the first on.
pub fn evenly<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |index| &items[index * items.len() / count])
}

fn size<T: Copy + Default>(image: &Image<T>) -> [usize; 2] {
    [image.width(), image.height()]
}
