//! Calls that make objects.

use super::capture::{self, Captured, OpenedCapture};
use super::collection::Blocks;
use super::{Attachments, Call, Engine, Failure, ObjectId, Trace};
use crate::formats::{Archive, BundleError, Calibration, FileError, Files, MeshFile, Pick, is_zip_name, read_bundle};
use crate::geometry::{Camera, Intrinsics, Measures, Object, Surface, UpAxis, Viewpoint};
use crate::observation::Scale;
use crate::recognition::{UpSource, stand_up};
use crate::sensor::{Frame, UNPAINTED};
use crate::shapes::Shape;
use serde::{Deserialize, Serialize};

/// Where an object comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// A generator and its sliders' values.
    BuiltIn(Shape, Vec<f32>),
    /// The names of the attached files: one mesh with any files that it refers to, or a zip of them.
    Files(Vec<String>),
}

/// Everything that makes an object, so that any worker can make it again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// From what.
    pub source: Source,
    /// The up axis, if the person has chosen one.
    pub up: Option<UpAxis>,
    /// What the person has said of the sensor, if the files are a capture.
    pub calibration: Calibration,
    /// Which of a capture's objects.
    pub pick: Pick,
}

impl Recipe {
    /// With nothing said of a sensor.
    pub fn new(source: Source, up: Option<UpAxis>) -> Self {
        Self { source, up, calibration: Calibration::default(), pick: Pick::default() }
    }

    /// The object's name and mesh. Its files are attached from place `first_file` on.
    pub(super) fn read(&self, files: &dyn Attachments, first_file: usize) -> Result<(&str, MeshFile), Failure> {
        let (name, file) = match &self.source {
            Source::BuiltIn(shape, values) => (shape.label(), MeshFile::built_in(*shape, values)),
            Source::Files(names) => read_attached_mesh(names, files, first_file)?,
        };
        Ok((name, MeshFile { up: self.up.or(file.up), ..file }))
    }

    pub(super) fn file_count(&self) -> usize {
        match &self.source {
            Source::BuiltIn(..) => 0,
            Source::Files(names) => names.len(),
        }
    }
}

/// Does nothing, but only the program that reads files answers it. So that one is ready when a file comes.
#[derive(Serialize, Deserialize)]
pub struct LoadReaders;

impl Call for LoadReaders {
    type Reply = ();

    fn answer(self, _: &mut Engine, _: &dyn Attachments) -> Result<(), Failure> {
        Ok(())
    }
}

/// Makes an object.
#[derive(Serialize, Deserialize)]
pub struct Open {
    /// Its name in later calls: [`ObjectId::fresh`].
    pub id: ObjectId,
    /// From what.
    pub recipe: Recipe,
    /// The object on show, which stays usable.
    pub keep: Option<ObjectId>,
}

/// An object that the worker now holds.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    /// Its name in later calls.
    pub id: ObjectId,
    /// Its name for the person.
    pub name: String,
    /// The up axis that was used.
    pub up: UpAxis,
    /// Where that came from.
    pub up_source: UpSource,
    /// Its radius in its file's unit.
    pub radius: f64,
    /// Whether that unit is known to be metres.
    pub in_metres: bool,
    /// Whether it has more than one colour.
    pub coloured: bool,
    /// Its triangles, area and bounds, in its file's coordinates.
    pub measures: Measures,
    /// The materials and textures that it lacks.
    pub warnings: Vec<String>,
    /// What the stage draws.
    pub surface: Surface,
    /// The frames, if it is the side of an object that a capture shows.
    pub capture: Option<Captured>,
}

impl Opened {
    /// How large it is.
    pub fn scale(&self) -> Scale {
        Scale { length: self.radius as f32, in_metres: self.in_metres }
    }
}

impl Call for Open {
    type Reply = Opened;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<Opened, Failure> {
        if let Recipe { source: Source::Files(names), calibration, pick, .. } = &self.recipe
            && let Some(opened) = capture::open(names, files, *calibration, *pick)?
        {
            let OpenedCapture { name, surface, captured, recorded } = opened;
            let opened = self.hold(engine, &name, surface)?;
            engine.captures.insert(self.id, recorded);
            return Ok(Opened { capture: Some(captured), ..opened });
        }
        let (name, file) = self.recipe.read(files, 0)?;
        self.hold(engine, name, file)
    }

    fn trace(&self) -> Trace {
        Trace::Object { id: self.id, keep: self.keep }
    }
}

impl Open {
    /// The starter's answer. It must reach no file reader, since those would double the starter's size.
    pub(super) fn answer_built_in(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Opened, Failure> {
        let Source::BuiltIn(shape, values) = &self.recipe.source else { unreachable!("files go to the full worker") };
        let file = MeshFile::built_in(*shape, values);
        self.hold(engine, shape.label(), MeshFile { up: self.recipe.up.or(file.up), ..file })
    }

    fn hold(&self, engine: &mut Engine, name: &str, file: MeshFile) -> Result<Opened, Failure> {
        let (object, up, up_source) = stand_up(&file);
        let (measures, MeshFile { mesh, in_metres, warnings, .. }) = (file.measures(), file);
        let radius = mesh.radius();
        drop(mesh);
        let (coloured, surface) = (object.is_coloured(), Surface::new(&object, UNPAINTED));
        engine.hold(self.id, object, self.keep);
        Ok(Opened {
            id: self.id,
            name: name.to_owned(),
            up,
            up_source,
            radius,
            in_metres,
            coloured,
            measures,
            warnings,
            surface,
            capture: None,
        })
    }
}

fn read_attached_mesh<'a>(
    names: &'a [String],
    files: &dyn Attachments,
    first: usize,
) -> Result<(&'a str, MeshFile), Failure> {
    match names {
        [name] if is_zip_name(name) => {
            let in_zip = |error: &dyn std::fmt::Display| Failure::Message(format!("{name}: {error}"));
            let mut archive = Archive::new(Blocks::new(files, first)).map_err(|error| in_zip(&error))?;
            let read = read_bundle(&archive.paths(), &mut archive).map(|(_, file)| file);
            Ok((name, read.or_else(BundleError::splatted).map_err(|error| in_zip(&error))?))
        }
        _ => match read_bundle(names, &mut Dropped { names, files, first }) {
            Ok(read) => Ok(read),
            Err(error) => Ok((&names[0], error.splatted()?)),
        },
    }
}

/// Attachments by their names.
pub(super) struct Dropped<'a> {
    pub names: &'a [String],
    pub files: &'a dyn Attachments,
    pub first: usize,
}

impl Files for Dropped<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let file = self.names.iter().position(|name| name == path);
        self.files.read_named(self.first + file.ok_or_else(|| FileError::unreadable(path, "it was not chosen"))?, path)
    }
}

/// Renders a built-in object for the gallery.
#[derive(Serialize, Deserialize)]
pub struct Thumbnail(pub Shape);

impl Call for Thumbnail {
    type Reply = Frame;

    fn answer(self, _: &mut Engine, _: &dyn Attachments) -> Result<Frame, Failure> {
        let object = Object::new(&self.0.mesh(&[]), UpAxis::Z);
        let camera =
            Camera::orbiting(Intrinsics::around_unit_sphere(160), Viewpoint::new(220.0, 24.0), Camera::DISTANCE);
        Ok(Frame::render(&object, &camera))
    }
}

/// Renders an object for the stage, in a browser without WebGL2.
#[derive(Serialize, Deserialize)]
pub struct Portrait {
    /// Of what.
    pub object: ObjectId,
    /// The image's size and projection.
    pub intrinsics: Intrinsics,
    /// From where.
    pub viewpoint: Viewpoint,
    /// From how many of its radii.
    pub distance: f32,
}

impl Call for Portrait {
    type Reply = Frame;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Frame, Failure> {
        let camera = Camera::orbiting(self.intrinsics, self.viewpoint, self.distance);
        Ok(Frame::render(engine.simulator(self.object)?.object(), &camera))
    }
}
