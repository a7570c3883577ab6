//! One mesh with its buffers, materials and textures: files that were dropped together, or a zip of them.

use super::path::{extension, is_litter, split};
use super::{FileError, Files, MESH_EXTENSIONS, MeshFile, MeshFileError, MeshProblem};
use super::{check_mesh_name, is_mesh_path, read_mesh};
use std::collections::BTreeMap;

/// Why some files gave no mesh.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum BundleError {
    /// There is more than one object to choose from.
    #[error("{} of these files are meshes ({}, {}{}); open one at a time, unpacked if they are in a zip.",
        .0.len(), .0[0], .0[1], if .0.len() > 2 { ", …" } else { "" })]
    SeveralMeshes(Vec<String>),
    /// There is nothing that looks like a model.
    #[error("none of these files is an OFF, OBJ, STL, PLY, glTF or GLB mesh; add one, and unpack any zip among them.")]
    NoMesh,
    /// The mesh's bytes could not be had.
    #[error(transparent)]
    File(#[from] FileError),
    /// The mesh is at fault.
    #[error(transparent)]
    Mesh(#[from] MeshFileError),
}

impl BundleError {
    /// [`MeshFileError::splatted`], if the mesh is at fault.
    pub fn splatted(self) -> Result<MeshFile, Self> {
        if let Self::Mesh(error) = self { Ok(error.splatted()?) } else { Err(self) }
    }
}

/// Whether `name` ends in `.zip`, in any letter case.
pub fn is_zip_name(name: &str) -> bool {
    extension(name) == "zip"
}

/// Reads the one mesh among `paths`, and returns its path with it.
///
/// A browser gives dropped files without their folders, and Windows ignores letter case. So a companion that is not
/// at the path that the mesh gives is the first of `paths` with its name.
pub fn read_bundle<'a>(paths: &'a [String], files: &mut dyn Files) -> Result<(&'a str, MeshFile), BundleError> {
    let path = choose(paths)?;
    let bytes = files.read(path)?;
    let folder = split(path).0;
    let key = |path: &str| path.replace('\\', "/").to_lowercase();
    let name = |path: &str| key(split(path).1);
    let by_path: BTreeMap<_, _> = paths.iter().map(|path| (key(path), path)).collect();
    let by_name: BTreeMap<_, _> = paths.iter().rev().map(|path| (name(path), path)).collect();
    let mut beside = |relative: &str| {
        let found = by_path.get(&key(&format!("{folder}{relative}"))).or_else(|| by_name.get(&name(relative)));
        files.read(found?).ok()
    };
    Ok((path, read_mesh(path, &bytes, &mut beside)?))
}

/// Downloads often hold one model in several formats. Of those, the one that can say most about colour is taken.
fn choose(paths: &[String]) -> Result<&str, BundleError> {
    if let [only] = paths {
        return Ok(check_mesh_name(only).map(|()| only)?);
    }
    let meshes = paths.iter().filter(|path| is_mesh_path(path));
    let model_and_rank = |path: &str| {
        let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
        (stem.to_lowercase(), MESH_EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known)))
    };
    match meshes.clone().max_by_key(|path| model_and_rank(path).1) {
        Some(best) if meshes.clone().all(|path| model_and_rank(path).0 == model_and_rank(best).0) => Ok(best),
        Some(_) => Err(BundleError::SeveralMeshes(meshes.cloned().collect())),
        None => {
            let mut refusals =
                paths.iter().filter(|path| !is_litter(path)).filter_map(|path| check_mesh_name(path).err());
            Err(refusals
                .find(|error| error.problem != MeshProblem::UnknownFormat)
                .map_or(BundleError::NoMesh, Into::into))
        }
    }
}
