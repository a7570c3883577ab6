//! glTF 2.0 and its binary container GLB: the triangles of the default scene, placed by its nodes.

mod accessor;
mod document;
mod primitive;
mod scene;
mod views;

use std::collections::BTreeMap;

use super::builder::{Builder, check_counts};
use super::companion::Beside;
use super::error::{Fault, MeshProblem};
use document::{Document, item};
use primitive::Part;
use scene::Placement;
use views::Views;

pub fn read(bytes: &[u8], beside: Beside) -> Result<Builder, Fault> {
    let (document, binary_chunk) = Document::read(bytes)?;
    let placements = scene::place_meshes(&document)?;
    check_size(&document, &placements)?;
    let buffers = views::load_buffers(&document, binary_chunk, beside)?;
    let views = Views::new(&document, &buffers)?;

    let mut builder = Builder::default();
    for (&mesh, placements) in &placements {
        for primitive in primitive::surfaces(item(&document.meshes, mesh, "mesh")?) {
            let part = Part::read(&document, &views, primitive)?;
            for placement in placements {
                for world_from_mesh in placement.transforms(&document, &views)? {
                    part.add_to(&mut builder, &world_from_mesh?)?;
                }
            }
        }
    }
    Ok(builder)
}

/// A few kilobytes of instances can describe billions of triangles, so they are counted before any is made.
fn check_size(document: &Document, placements: &BTreeMap<usize, Vec<Placement>>) -> Result<(), MeshProblem> {
    let mut total: u64 = 0;
    for (&mesh, placements) in placements {
        let mut triangles: u64 = 0;
        for primitive in primitive::surfaces(item(&document.meshes, mesh, "mesh")?) {
            triangles = triangles.saturating_add(primitive::triangle_count(document, primitive)?.max(1));
        }
        for placement in placements {
            total = total.saturating_add(triangles.max(1).saturating_mul(placement.instances));
        }
    }
    check_counts(0, total)
}
