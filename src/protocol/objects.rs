//! Calls that make objects.

use super::{Attachments, Call, Engine, Failure, ObjectId, Trace};
use crate::formats::{MAX_MESH_BYTES, MeshFile, is_mesh_name, read_mesh};
use crate::geometry::{Camera, Intrinsics, Object, Surface, UpAxis, Viewpoint};
use crate::sensor::{Frame, UNPAINTED};
use crate::shapes::Shape;
use serde::{Deserialize, Serialize};

/// Where an object comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// A generator and its sliders' values.
    BuiltIn(Shape, Vec<f32>),
    /// The names of the attached files: one mesh, and any buffers or materials that it refers to.
    Files(Vec<String>),
}

/// Everything that makes an object, so that any worker can make it again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// From what.
    pub source: Source,
    /// The up axis, if the person has chosen one.
    pub up: Option<UpAxis>,
}

impl Recipe {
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
    /// Its radius in its file's unit.
    pub radius: f64,
    /// Whether that unit is known to be metres.
    pub in_metres: bool,
    /// Whether it has colours of its own.
    pub coloured: bool,
    /// What the stage draws.
    pub surface: Surface,
}

impl Call for Open {
    type Reply = Opened;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<Opened, Failure> {
        let (name, MeshFile { mesh, up, in_metres }) = self.recipe.read(files, 0)?;
        let up = up.unwrap_or_default();
        let (object, radius) = (Object::new(&mesh, up), mesh.radius());
        drop(mesh);
        let (coloured, surface) = (object.colours().is_some(), Surface::new(&object, UNPAINTED));
        engine.hold(self.id, object, self.keep);
        Ok(Opened { id: self.id, name: name.to_owned(), up, radius, in_metres, coloured, surface })
    }

    fn trace(&self) -> Trace {
        Trace::Object { id: self.id, keep: self.keep }
    }
}

fn read_attached_mesh<'a>(
    names: &'a [String],
    files: &dyn Attachments,
    first: usize,
) -> Result<(&'a str, MeshFile), Failure> {
    let meshes: Vec<usize> = (0..names.len()).filter(|&file| is_mesh_name(&names[file])).collect();
    if meshes.len() > 1 {
        return Err(Failure::Message(format!("{} of these files are meshes; open one at a time.", meshes.len())));
    }
    let read = |file: usize| {
        let name = &names[file];
        if files.size(first + file) > MAX_MESH_BYTES {
            return Err(Failure::Message(format!(
                "{name} is larger than the limit of {} MB.",
                MAX_MESH_BYTES / 1_000_000
            )));
        }
        files.read_all(first + file).map_err(|error| Failure::Message(format!("{name} cannot be read: {error}")))
    };
    // Without a mesh, the reader explains from the first file's name what to bring instead.
    let file = meshes.first().copied().unwrap_or(0);
    let (name, bytes) = (&names[file], read(file)?);
    // A browser gives dropped files without their folders.
    let mut beside = |path: &str| {
        let wanted = path.rsplit('/').next()?;
        read(names.iter().position(|name| name.eq_ignore_ascii_case(wanted))?).ok()
    };
    Ok((name, read_mesh(name, &bytes, &mut beside)?))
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
