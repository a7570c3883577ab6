//! The parts that one detector has to tell apart.

use super::StudyError;
use crate::detection::{Part, Purpose};
use crate::formats::{Files, Skipped, is_mesh_path, load_mesh, stem};
use crate::geometry::{Mesh, Object, UpAxis};
use crate::shapes::{Shape, generated_part};

use strum::VariantArray;

/// The most parts in a set.
pub const MAX_PARTS: usize = 100;
/// Parts smaller than this share of the largest are enlarged to it, since they would be only a few pixels wide.
pub const SMALLEST_SIZE: f32 = 0.25;

/// A set that needs no files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray, serde::Serialize, serde::Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum BuiltinSet {
    /// The six industrial parts.
    Parts,
    /// Ten families of three unpainted look-alikes. Settings are chosen on these, which pre-training never saw.
    Generated,
}

/// Parts at their relative sizes.
#[derive(Debug, Clone, PartialEq)]
pub struct PartSet {
    /// What the set is called in a result's provenance.
    pub name: String,
    /// The parts, in the order of their classes.
    pub parts: Vec<Part>,
    /// The names of those that were enlarged to [`SMALLEST_SIZE`].
    pub enlarged: Vec<String>,
    /// The meshes that could not be read.
    pub skipped: Vec<Skipped>,
    /// The up axis that the files were given, if any.
    pub up: Option<UpAxis>,
}

impl PartSet {
    /// One of the built-in sets.
    pub fn builtin(set: BuiltinSet) -> Self {
        let parts = match set {
            BuiltinSet::Parts => {
                let shapes = Shape::VARIANTS.iter().filter(|shape| !shape.is_furniture());
                shapes.map(|shape| measured(shape.to_string(), &shape.mesh(&[]), UpAxis::Z)).collect()
            }
            BuiltinSet::Generated => {
                let families = (0..).map(|index| Purpose::Validation.family(index));
                let unpainted = families.filter(|&family| generated_part(family, 0).colours().is_none()).take(10);
                let meshes = unpainted.flat_map(|family| (0..3).map(move |member| generated_part(family, member)));
                (1..)
                    .zip(meshes)
                    .map(|(number, mesh)| measured(format!("part_{number:02}"), &mesh, UpAxis::Z))
                    .collect()
            }
        };
        Self::new(format!("builtin:{set}"), parts, Vec::new(), None)
    }

    /// Takes every mesh among `paths` as a part. They must share one unit of length. A part is named after its file,
    /// or after its whole path if another file has that name.
    pub fn load(
        name: &str,
        mut paths: Vec<String>,
        files: &mut dyn Files,
        up: Option<UpAxis>,
    ) -> Result<Self, StudyError> {
        paths.retain(|path| is_mesh_path(path));
        paths.sort();
        if paths.len() > MAX_PARTS {
            return Err(StudyError::TooManyParts(paths.len()));
        }

        let (mut parts, mut skipped) = (Vec::new(), Vec::new());
        for path in &paths {
            let unique = paths.iter().all(|other| other == path || stem(other) != stem(path));
            let name = if unique { stem(path).to_owned() } else { path.replace('\\', "/") };
            match load_mesh(path, files) {
                Ok(file) => parts.push(measured(name, &file.mesh, up.or(file.up).unwrap_or_default())),
                Err(reason) => skipped.push(reason),
            }
        }
        if parts.is_empty() {
            return Err(StudyError::NoParts { first_skipped: skipped.into_iter().next().map(|first| first.reason) });
        }
        Ok(Self::new(name.to_owned(), parts, skipped, up))
    }

    fn new(name: String, measured: Vec<(String, Object, f64)>, skipped: Vec<Skipped>, up: Option<UpAxis>) -> Self {
        let largest = measured.iter().map(|&(.., radius)| radius).fold(0.0, f64::max);
        let size = |radius: f64| (radius / largest) as f32;
        let small = measured.iter().filter(|&&(.., radius)| size(radius) < SMALLEST_SIZE);
        let enlarged = small.map(|(name, ..)| name.clone()).collect();
        let part = |(name, object, radius)| Part { name, object, size: size(radius).max(SMALLEST_SIZE) };
        Self { name, parts: measured.into_iter().map(part).collect(), enlarged, skipped, up }
    }

    /// The parts' names.
    pub fn names(&self) -> Vec<&str> {
        self.parts.iter().map(|part| part.name.as_str()).collect()
    }
}

fn measured(name: String, mesh: &Mesh, up: UpAxis) -> (String, Object, f64) {
    (name, Object::new(mesh, up), mesh.radius())
}
