//! Frames from a real sensor as the object on show.

use super::collection::Blocks;
use super::objects::Dropped;
use super::outlines::{depth_colours, outlined};
use super::{Attachments, Bytes, Call, Engine, Failure, ObjectId};
use crate::formats::{Archive, ArchiveWriter, Calibrated, Calibration, Capture, Files, Followed, MeshFile, Pick};
use crate::formats::{bop_scene, is_zip_name};
use crate::geometry::{UpAxis, Viewpoint};
use crate::paint::Painting;
use crate::random::generator;
use crate::sensor::{CapturedView, Scene, capture_on_floor};
use serde::{Deserialize, Serialize};

/// What the page shows of a capture.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Captured {
    /// Each frame's file name.
    pub frames: Vec<String>,
    /// How many frames there were before they were thinned out.
    pub listed: usize,
    /// Those of the attached files that it needs.
    pub files: Vec<String>,
    /// The lens and the unit.
    pub calibrated: Calibrated,
    /// Whether every frame has a pose.
    pub is_posed: bool,
    /// Where the object was picked.
    pub pick: Pick,
    /// What that frame shows.
    pub scene: Scene,
    /// Its depth, with the objects outlined.
    pub depth: Painting,
    /// Its photograph, likewise.
    pub colour: Option<Painting>,
    /// The frames that show the object, and from where. Later calls name a view by its place in this list.
    pub views: Vec<(Pick, Viewpoint)>,
}

/// What the worker keeps of a capture.
pub(super) struct Recorded {
    pub views: Vec<CapturedView>,
    pub is_posed: bool,
}

/// A capture that has been read, with the surface of its object.
pub(super) struct OpenedCapture {
    pub name: String,
    pub surface: MeshFile,
    pub captured: Captured,
    pub recorded: Recorded,
}

/// `None` if the attached files are a mesh or a cloud.
pub(super) fn open(
    names: &[String],
    attached: &dyn Attachments,
    calibration: Calibration,
    pick: Pick,
) -> Result<Option<OpenedCapture>, Failure> {
    let (paths, mut files, zip): (_, Box<dyn Files>, _) = match names {
        [name] if is_zip_name(name) => {
            // The reader of meshes says what is wrong with a zip.
            let Ok(archive) = Archive::new(Blocks::new(attached, 0)) else { return Ok(None) };
            (archive.paths(), Box::new(archive), Some(name))
        }
        _ => (names.to_vec(), Box::new(Dropped { names, files: attached, first: 0 }), None),
    };
    let Some(capture) = Capture::open(&paths, None, files.as_mut(), calibration)? else { return Ok(None) };
    let Followed { pick, exposure, scene, surface, views } = capture.follow(pick, files.as_mut())?;
    let captured = Captured {
        frames: capture.names().into_iter().map(String::from).collect(),
        listed: capture.listed,
        files: zip.map_or_else(|| capture.paths(), |zip| vec![zip.clone()]),
        calibrated: capture.calibrated.clone(),
        is_posed: capture.is_posed,
        pick,
        depth: outlined(depth_colours(&exposure.depth, &scene), &scene, pick.thing),
        colour: exposure.colour.map(|colour| outlined(colour, &scene, pick.thing)),
        scene,
        views: views.iter().map(|view| (view.pick, view.view.viewpoint)).collect(),
    };
    let folder = captured.files[0].split_once('/').map(|(folder, _)| folder).filter(|_| captured.frames.len() > 1);
    let name = zip.map(String::as_str).or(folder).unwrap_or(&captured.frames[pick.frame]).to_owned();
    let recorded = Recorded { views: views.into_iter().map(|view| view.view).collect(), is_posed: capture.is_posed };
    let surface = MeshFile { mesh: surface, up: Some(UpAxis::Z), in_metres: true, warnings: Vec::new(), cloud: None };
    Ok(Some(OpenedCapture { name, surface, captured, recorded }))
}

/// Makes a zipped BOP scene of an object on a floor, for someone without a sensor.
#[derive(Serialize, Deserialize)]
pub struct SimulateCapture(pub ObjectId);

impl Call for SimulateCapture {
    type Reply = Bytes;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Bytes, Failure> {
        let (object, mut random) = (engine.simulator(self.0)?.object(), generator(0, "capture"));
        // Once around from the front, rising and falling as a hand does.
        let walk = (0..12).map(|frame| Viewpoint::new(240.0 + 30.0 * frame as f32, [30.0, 42.0, 20.0][frame % 3]));
        let mut archive = ArchiveWriter::default();
        for (path, bytes) in bop_scene(walk.map(|viewpoint| capture_on_floor(object, viewpoint, &mut random))) {
            archive.add(&path, &bytes);
        }
        Ok(archive.finish().into())
    }
}
