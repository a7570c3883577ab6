//! An object's triangles as a camera sees them, cut at the near plane.

use crate::geometry::{Camera, Object};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use nalgebra::Vector3;

/// Nothing nearer than this many object radii is drawn.
const NEAR: f32 = 0.01;

/// A point as (x/z, y/z, 1/z) in the camera's frame. All three vary linearly across a triangle's image.
pub(super) type Projected = [f32; 3];

pub(super) struct Projection<'a> {
    object: &'a Object,
    camera: &'a Camera,
    vertices: Vec<Projected>,
    crosses_near_plane: bool,
}

impl<'a> Projection<'a> {
    pub fn new(object: &'a Object, camera: &'a Camera) -> Self {
        let mut vertices = vec![[0.0; 3]; object.coordinates()[0].len()];
        let crosses_near_plane = dispatch!(Level::new(), simd => project_all(simd, object, camera, &mut vertices));
        Self { object, camera, vertices, crosses_near_plane }
    }

    /// Calls `visit` with the index and corners of each triangle, or of the one or two pieces that the near plane
    /// leaves of it.
    #[inline(always)]
    pub fn for_each_triangle(&self, mut visit: impl FnMut(u32, [Projected; 3])) {
        for (index, &[a, b, c]) in (0..).zip(self.object.triangles()) {
            if self.crosses_near_plane {
                for piece in self.clip([a, b, c]).into_iter().flatten() {
                    visit(index, piece);
                }
            } else {
                visit(index, [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]);
            }
        }
    }

    /// The least and greatest (x/z, y/z) of what lies beyond the near plane.
    pub fn extent(&self) -> [[f32; 2]; 2] {
        let (mut min, mut max) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
        let mut include = |point: Projected| {
            for axis in 0..2 {
                // `f32::min` is a library call in WebAssembly.
                min[axis] = if point[axis] < min[axis] { point[axis] } else { min[axis] };
                max[axis] = if point[axis] > max[axis] { point[axis] } else { max[axis] };
            }
        };
        if self.crosses_near_plane {
            self.for_each_triangle(|_, corners| corners.into_iter().for_each(&mut include));
        } else {
            self.vertices.iter().copied().for_each(include);
        }
        [min, max]
    }

    /// Sutherland-Hodgman against one plane. A cut always runs from the kept end to the lost one, so the two
    /// triangles on an edge get the same point and stay watertight.
    #[cold]
    fn clip(&self, triangle: [u32; 3]) -> [Option<[Projected; 3]>; 2] {
        let corners = triangle.map(|vertex| in_camera(self.camera, self.object.position(vertex)));
        let mut polygon = Vec::with_capacity(4);
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
            if from.z >= NEAR {
                polygon.push(project(from));
            }
            if (from.z >= NEAR) != (to.z >= NEAR) {
                let (kept, lost) = if from.z >= NEAR { (from, to) } else { (to, from) };
                polygon.push(project(kept.lerp(&lost, (kept.z - NEAR) / (kept.z - lost.z))));
            }
        }
        [2, 3].map(|last| polygon.get(last).map(|&corner| [polygon[0], polygon[last - 1], corner]))
    }
}

#[inline(always)]
pub(super) fn in_camera(camera: &Camera, p: Vector3<f32>) -> Vector3<f32> {
    let (turn, shift) = (camera.camera_from_world.rotation.matrix(), camera.camera_from_world.translation.vector);
    // Written out because nalgebra's general product does not vectorise across points.
    Vector3::new(
        turn.m11 * p.x + turn.m12 * p.y + turn.m13 * p.z + shift.x,
        turn.m21 * p.x + turn.m22 * p.y + turn.m23 * p.z + shift.y,
        turn.m31 * p.x + turn.m32 * p.y + turn.m33 * p.z + shift.z,
    )
}

#[inline(always)]
fn project(point: Vector3<f32>) -> Projected {
    let inverse_depth = 1.0 / point.z;
    [point.x * inverse_depth, point.y * inverse_depth, inverse_depth]
}

/// Returns whether any vertex lies before the near plane.
#[simd]
fn project_all<S: Simd>(_: S, object: &Object, camera: &Camera, vertices: &mut [Projected]) -> bool {
    let [xs, ys, zs] = object.coordinates();
    let camera = *camera;
    let mut too_near = false;
    for (vertex, ((&x, &y), &z)) in vertices.iter_mut().zip(xs.iter().zip(ys).zip(zs)) {
        let point = in_camera(&camera, Vector3::new(x, y, z));
        too_near |= point.z < NEAR;
        *vertex = project(point);
    }
    too_near
}
