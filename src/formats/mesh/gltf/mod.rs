//! glTF 2.0 and its binary container GLB: the triangles of the default scene, placed by its nodes.

mod accessor;
mod document;
mod material;
mod primitive;
mod scene;
mod views;

use gltf::json::mesh::Primitive;

use super::builder::{Builder, check_counts};
use super::companion::Companions;
use super::error::{Fault, MeshProblem, Place};
use document::{Document, item};
use material::Material;
use primitive::{Part, is_surface, primitives, triangle_count};
use scene::Placement;
use views::Views;

/// A primitive, and where its mesh appears.
struct Shown<'a> {
    mesh: usize,
    primitive: &'a Primitive,
    placements: &'a [Placement],
    instances: u64,
}

pub fn read(bytes: &[u8], companions: &mut Companions) -> Result<Builder, Fault> {
    let (document, binary_chunk) = Document::read(bytes)?;
    let placements = scene::place_meshes(&document)?;
    let mut shown = Vec::new();
    for (&mesh, placements) in &placements {
        let instances = placements.iter().map(|placement| placement.instances).fold(0, u64::saturating_add);
        let primitives = primitives(item(&document.meshes, mesh, "mesh")?);
        shown.extend(primitives.map(|primitive| Shown { mesh, primitive, placements, instances }));
    }
    // Points and lines matter only in a file that has nothing else.
    if shown.iter().any(|shown| is_surface(shown.primitive)) {
        shown.retain(|shown| is_surface(shown.primitive));
    }
    check_size(&document, &shown)?;
    let buffers = views::load_buffers(&document, binary_chunk, companions)?;
    let views = Views::new(&document, &buffers)?;

    let mut builder = Builder::default();
    builder.tints_textures = true;
    for shown in shown {
        let material =
            shown.primitive.material.map(|index| Material::read(&document, index.value(), &views, companions));
        let place = Place::Index("mesh", shown.mesh as u64);
        let mut add = || {
            let part =
                Part::read(&document, &views, shown.primitive, material.as_ref().unwrap_or(&Material::default()))?;
            part.check_size(shown.instances)?;
            for placement in shown.placements {
                for world_from_mesh in placement.transforms(&document, &views)? {
                    part.add_to(&mut builder, &world_from_mesh?, place)?;
                }
            }
            Ok(())
        };
        add().map_err(|problem: MeshProblem| problem.at(place))?;
    }
    Ok(builder)
}

/// A few kilobytes of instances can describe billions of triangles, so they are counted before any is made.
fn check_size(document: &Document, shown: &[Shown]) -> Result<(), MeshProblem> {
    let mut total: u64 = 0;
    for shown in shown {
        let instances = shown.instances.max(shown.placements.len() as u64);
        total = total.saturating_add(triangle_count(document, shown.primitive)?.max(1).saturating_mul(instances));
    }
    check_counts(0, total)
}
