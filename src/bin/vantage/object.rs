//! A mesh that the person names: a file, a zip or a built-in object.

use crate::arguments::one_of;
use crate::disk::{open_archive, read_companion, read_file};
use crate::progress::during;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use strum::VariantArray;
use vantage::formats::{
    BundleError, MeshFile, MeshFileError, MeshProblem, check_mesh_name, is_zip_name, read_bundle, read_mesh,
};
use vantage::geometry::{Object, UpAxis};
use vantage::recognition::stand_up;
use vantage::shapes::Shape;

#[derive(clap::Args)]
pub struct ObjectArguments {
    /// An OFF, OBJ, STL, PLY, glTF or GLB file, a cloud, a zip that holds one, or a built-in object such as builtin:chair. classify and explore also take a depth frame (.png, .npy, .pcd), or a folder or zip of them
    pub file: PathBuf,
    /// The axis that points up in the file [default: y for glTF; else z, unless classify or explore finds another]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, ignore_case = true, value_parser = one_of::<UpAxis>())]
    pub up: Option<UpAxis>,
}

impl ObjectArguments {
    /// The file, with the person's up axis in place of its own.
    pub fn read(&self) -> Result<MeshFile> {
        load_mesh(&self.file).map(|file| MeshFile { up: self.up.or(file.up), ..file })
    }

    pub fn load(&self) -> Result<Object> {
        let file = self.read()?;
        Ok(during("Standing it up", || stand_up(&file)).0)
    }
}

/// A mesh, or a cloud as discs.
pub fn load_mesh(path: &Path) -> Result<MeshFile> {
    match read_faces(path) {
        Err(error)
            if matches!(error.downcast_ref(), Some(MeshFileError { problem: MeshProblem::OnlyPoints(_), .. })) =>
        {
            Ok(warned(
                path,
                during("Fitting discs to the points", || anyhow::Ok(error.downcast::<MeshFileError>()?.splatted()?))?,
            ))
        }
        read => read,
    }
}

fn warned(path: &Path, file: MeshFile) -> MeshFile {
    file.warnings.iter().for_each(|warning| eprintln!("warning: {}: {warning}", path.display()));
    file
}

pub fn read_faces(path: &Path) -> Result<MeshFile> {
    if let Some(name) = path.to_str().and_then(|path| path.strip_prefix("builtin:")) {
        let names: Vec<&str> = Shape::VARIANTS.iter().map(Into::into).collect();
        let shape: Shape =
            name.parse().ok().with_context(|| format!("the built-in objects are {}", names.join(", ")))?;
        return Ok(MeshFile::built_in(shape, &shape.defaults()));
    }
    let load = if is_zip_name(&path.to_string_lossy()) { load_zipped } else { load_plain };
    Ok(warned(path, during("Reading", || load(path))?))
}

fn load_plain(path: &Path) -> Result<MeshFile> {
    let name = path.to_string_lossy();
    check_mesh_name(&name)?;
    let mut beside = |relative: &str| read_companion(path.parent()?, relative);
    Ok(read_mesh(&name, &read_file(path)?, &mut beside)?)
}

fn load_zipped(path: &Path) -> Result<MeshFile> {
    let mut archive = open_archive(path)?;
    let loaded = match read_bundle(&archive.paths(), &mut archive) {
        Ok((_, file)) => Ok(file),
        // Callers that can use a point cloud look for this type.
        Err(BundleError::Mesh(error)) => Err(anyhow::Error::new(error)),
        Err(error) => Err(error.into()),
    };
    loaded.with_context(|| path.display().to_string())
}
