//! `vantage inspect`

use crate::object::read_faces;
use crate::output::Output;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;
use vantage::formats::{MeshFileError, MeshProblem};
use vantage::geometry::{Bounds, Measures};

/// Print a mesh's triangle count, area and bounds, in the file's own coordinates
#[derive(clap::Args)]
pub struct Inspect {
    /// An OFF, OBJ, STL, PLY, glTF or GLB file, a zip that holds one, or a built-in object such as builtin:chair
    file: PathBuf,
}

impl Inspect {
    pub fn run(self, output: Output) -> Result<()> {
        let Measures { triangles, area, bounds: Bounds { min, max } } = match read_faces(&self.file) {
            Ok(file) => file.mesh.measures(),
            Err(error) => match error.downcast_ref() {
                Some(MeshFileError { problem: MeshProblem::OnlyPoints(points), .. }) => {
                    eprintln!("note: {} has no faces, only {} points", self.file.display(), points.positions.len());
                    Measures::of_points(points.bounds())
                }
                _ => return Err(error),
            },
        };
        output.print(
            &json!({ "triangles": triangles, "area": area, "min": min, "max": max }),
            &format!("triangles  {triangles}\narea       {area}\nmin        {min:?}\nmax        {max:?}"),
        )
    }
}
