//! Meshes from OFF, OBJ, STL, PLY and glTF files. `docs/formats.md` says what is read from each.

mod builder;
mod companion;
mod error;
mod gltf;
mod mtl;
mod obj;
mod off;
mod ply;
mod ply_record;
mod points;
mod stl;
mod words;

use super::capture::read_points;
use super::path::extension;
use crate::geometry::{Bounds, Measures, Mesh, UpAxis};
use crate::shapes::Shape;
use companion::Companions;
use error::Fault;
pub use error::{MeshFileError, MeshProblem};
pub use points::Points;

/// The extensions that [`read_mesh`] knows, in lower case and without the dot. Later ones can say more about colour.
pub const MESH_EXTENSIONS: &[&str] = &["stl", "off", "ply", "obj", "gltf", "glb"];

/// The most triangles in a mesh, with polygons split and every instance counted.
pub const MAX_TRIANGLES: usize = 10_000_000;

/// Enough for triangles that share no corner, as in STL.
const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;

/// What a mesh file holds.
#[derive(Debug, Clone, PartialEq)]
pub struct MeshFile {
    /// The surface in the file's own coordinates, with the transforms of its nodes applied.
    pub mesh: Mesh,
    /// The up axis, where it is known. Of the formats only glTF prescribes one.
    pub up: Option<UpAxis>,
    /// Whether its lengths are known to be metres, which only glTF prescribes.
    pub in_metres: bool,
    /// A sentence for each material library or texture that is left out, up to five. The shape is right without them.
    pub warnings: Vec<String>,
    /// The bounds of the file's points, if the mesh only stands in for those.
    pub cloud: Option<Bounds>,
}

impl MeshFile {
    /// A mesh as if from a file that states neither its up axis nor its unit.
    pub fn bare(mesh: Mesh) -> Self {
        Self { mesh, up: None, in_metres: false, warnings: Vec::new(), cloud: None }
    }

    /// A built-in object, as if it had been read from a file.
    pub fn built_in(shape: Shape, values: &[f32]) -> Self {
        Self { up: Some(UpAxis::Z), in_metres: true, ..Self::bare(shape.mesh(values)) }
    }

    /// The triangles, area and bounds that the file itself holds.
    pub fn measures(&self) -> Measures {
        self.cloud.map_or_else(|| self.mesh.measures(), Measures::of_points)
    }
}

/// Whether `name` ends in one of [`MESH_EXTENSIONS`], in any letter case.
pub fn is_mesh_name(name: &str) -> bool {
    MESH_EXTENSIONS.contains(&extension(name).as_str())
}

/// Says from a name alone, before any bytes are read, what to bring instead of a file that is no mesh.
pub fn check_mesh_name(name: &str) -> Result<(), MeshFileError> {
    let problem = match extension(name).as_str() {
        _ if is_mesh_name(name) => return Ok(()),
        "pcd" | "npy" => return Ok(()),
        "step" | "stp" | "iges" | "igs" | "sldprt" | "ipt" | "f3d" | "fcstd" | "3dm" | "dwg" => MeshProblem::CadModel,
        "fbx" | "blend" | "dae" | "3ds" | "3mf" | "max" | "skp" | "usd" | "usdz" => MeshProblem::Scene,
        _ => MeshProblem::UnknownFormat,
    };
    Err(Fault::from(problem).in_file(name))
}

/// Reads the file called `name`, whose extension decides the format.
///
/// `beside` fetches a companion file (a buffer, a material library or a texture) by its path from the mesh's folder, with
/// `/` between the parts. It is never asked for a URL, an absolute path or a path that contains `..`.
///
/// ```
/// let text = "OFF\n4 1 0\n0 0 0\n2 0 0\n2 3 0\n0 3 0\n4 0 1 2 3\n";
/// let file = vantage::formats::read_mesh("sheet.off", text.as_bytes(), &mut |_| None)?;
/// assert_eq!(file.mesh.area(), 6.0);
/// # Ok::<(), vantage::formats::MeshFileError>(())
/// ```
pub fn read_mesh(
    name: &str,
    bytes: &[u8],
    beside: &mut dyn FnMut(&str) -> Option<Vec<u8>>,
) -> Result<MeshFile, MeshFileError> {
    check_mesh_name(name)?;
    read(&extension(name), bytes, Companions::new(beside)).map_err(|fault| fault.in_file(name))
}

fn read(extension: &str, bytes: &[u8], mut companions: Companions) -> Result<MeshFile, Fault> {
    let builder = match extension {
        _ if bytes.trim_ascii().is_empty() => return Err(MeshProblem::Empty.into()),
        "pcd" | "npy" => {
            return Err(read_points(extension, bytes).map_or_else(Into::into, MeshProblem::OnlyPoints).into());
        }
        "off" => off::read(bytes)?,
        "obj" => obj::read(bytes, &mut companions)?,
        "stl" => stl::read(bytes)?,
        "ply" => ply::read(bytes, &mut companions)?,
        _ => gltf::read(bytes, &mut companions)?,
    };
    let is_gltf = matches!(extension, "gltf" | "glb");
    let mesh = builder.finish(companions.textures)?;
    Ok(MeshFile {
        mesh,
        up: is_gltf.then_some(UpAxis::Y),
        in_metres: is_gltf,
        warnings: companions.warnings,
        cloud: None,
    })
}
