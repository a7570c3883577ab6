//! `vantage inspect`

use crate::input::load_mesh;
use crate::output::Output;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;
use vantage::geometry::Bounds;

/// Print a mesh's triangle count, area and bounds, in the file's own coordinates
#[derive(clap::Args)]
pub struct Inspect {
    /// An OFF, OBJ, STL, PLY, glTF or GLB file, or a built-in object such as builtin:chair
    file: PathBuf,
}

impl Inspect {
    pub fn run(self, output: Output) -> Result<()> {
        let mesh = load_mesh(&self.file)?.mesh;
        let (triangles, area, Bounds { min, max }) = (mesh.triangles().len(), mesh.area(), mesh.bounds());
        output.print(
            &json!({ "triangles": triangles, "area": area, "min": min, "max": max }),
            &format!("triangles  {triangles}\narea       {area}\nmin        {min:?}\nmax        {max:?}"),
        )
    }
}
