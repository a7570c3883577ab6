//! The tree of nodes that places a glTF file's meshes in the world.

use std::collections::{BTreeMap, BTreeSet};

use nalgebra::{Matrix4, Quaternion, UnitQuaternion};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::super::MeshProblem;
use super::accessor::Accessor;
use super::document::{Document, INSTANCING, extension, invalid, item};
use super::views::Views;

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    nodes: Vec<usize>,
}

/// Unlike `json::Node` it holds `f64`, because an `f32` ten million units from the origin has no fraction left.
#[derive(Deserialize)]
pub struct Node {
    #[serde(default)]
    children: Vec<usize>,
    mesh: Option<usize>,
    matrix: Option<[f64; 16]>,
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
    extensions: Option<Map<String, Value>>,
}

/// The accessors that give each copy of a node's mesh a transform of its own.
#[derive(Deserialize, Default)]
struct Instancing {
    attributes: BTreeMap<String, usize>,
}

/// A node that shows a mesh, once or several times.
pub struct Placement {
    pub instances: u64,
    world_from_node: Matrix4<f64>,
    instancing: Instancing,
}

impl Placement {
    /// One `world_from_mesh` for each instance.
    pub fn transforms(
        &self,
        document: &Document,
        views: &Views,
    ) -> Result<impl Iterator<Item = Result<Matrix4<f64>, MeshProblem>>, MeshProblem> {
        let attribute = |name: &str| self.instancing.attributes.get(name);
        let translation = attribute("TRANSLATION").map(|&index| Accessor::new(document, views, index)).transpose()?;
        let rotation = attribute("ROTATION").map(|&index| Accessor::new(document, views, index)).transpose()?;
        let scale = attribute("SCALE").map(|&index| Accessor::new(document, views, index)).transpose()?;
        let transform = move |instance| {
            let translation = translation.as_ref().map(|all| all.get(instance)).transpose()?;
            let rotation = rotation.as_ref().map(|all| all.get(instance)).transpose()?;
            let scale = scale.as_ref().map(|all| all.get(instance)).transpose()?;
            Ok(self.world_from_node * compose(translation, rotation, scale))
        };
        Ok((0..self.instances as usize).map(transform))
    }
}

/// Where each mesh appears, by its index. A file without scenes shows all its nodes, and one without nodes all
/// its meshes.
pub fn place_meshes(document: &Document) -> Result<BTreeMap<usize, Vec<Placement>>, MeshProblem> {
    let mut placements: BTreeMap<usize, Vec<Placement>> = BTreeMap::new();
    if document.nodes.is_empty() {
        let once = || Placement { instances: 1, world_from_node: Matrix4::identity(), instancing: Default::default() };
        placements.extend((0..document.meshes.len()).map(|mesh| (mesh, vec![once()])));
    }
    let mut pending: Vec<_> = roots(document)?.into_iter().map(|root| (root, Matrix4::identity())).collect();
    let mut seen = BTreeSet::new();
    while let Some((index, world_from_parent)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        if !seen.insert(index) {
            return Err(invalid(format!("node {index} contains itself or has two parents")));
        }
        let composed = || compose(node.translation, node.rotation, node.scale);
        let parent_from_node = node.matrix.map_or_else(composed, |columns| Matrix4::from_column_slice(&columns));
        let world_from_node = world_from_parent * parent_from_node;
        pending.extend(node.children.iter().map(|&child| (child, world_from_node)));
        if let Some(mesh) = node.mesh {
            let instancing: Instancing = extension(node.extensions.as_ref(), INSTANCING)?.unwrap_or_default();
            let instances = match instancing.attributes.values().next() {
                Some(&accessor) => item(&document.accessors, accessor, "accessor")?.count.0,
                None => 1,
            };
            placements.entry(mesh).or_default().push(Placement { instances, world_from_node, instancing });
        }
    }
    Ok(placements)
}

fn roots(document: &Document) -> Result<Vec<usize>, MeshProblem> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, document.scene, "scene")?.nodes.clone());
    }
    let children: BTreeSet<&usize> = document.nodes.iter().flat_map(|node| &node.children).collect();
    let roots: Vec<usize> = (0..document.nodes.len()).filter(|node| !children.contains(node)).collect();
    if roots.is_empty() && !children.is_empty() { Err(invalid("its nodes form a cycle")) } else { Ok(roots) }
}

/// Scales, then rotates, then translates.
fn compose(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> Matrix4<f64> {
    let rotation = rotation.and_then(|xyzw| UnitQuaternion::try_new(Quaternion::from(xyzw), 0.0));
    Matrix4::new_translation(&translation.unwrap_or_default().into())
        * rotation.unwrap_or_default().to_homogeneous()
        * Matrix4::new_nonuniform_scaling(&scale.unwrap_or([1.0; 3]).into())
}
