//! An object's triangles as a camera sees them, cut at the near plane.

use crate::geometry::{Camera, Object};
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use nalgebra::Vector3;
use std::borrow::Cow;

/// Nothing nearer than this many object radii is drawn.
const NEAR: f32 = 0.01;

/// The widest vector of any instruction set.
pub(super) const MAX_LANES: usize = 16;

/// A point as (x/z, y/z, 1/z) in the camera's frame. All three vary linearly across a triangle's image.
type Projected = [f32; 3];

pub(super) struct Projection<'a> {
    /// Each coordinate of every [`Projected`] vertex. NaN fills up whole vectors, and stands for what is too near.
    pub vertices: [Vec<f32>; 3],
    /// The object's triangles, or the one or two pieces that the near plane leaves of each.
    pub triangles: Cow<'a, [[u32; 3]]>,
    /// The triangle that each piece comes from, if any was cut.
    sources: Option<Vec<u32>>,
}

impl<'a> Projection<'a> {
    pub fn new(object: &'a Object, camera: &Camera) -> Self {
        let length = object.coordinates()[0].len().next_multiple_of(MAX_LANES);
        let mut vertices = [(); 3].map(|()| vec![f32::NAN; length]);
        let too_near = dispatch!(Level::new(), simd => project_all(simd, object, camera, &mut vertices));
        let whole = Self { vertices, triangles: object.triangles().into(), sources: None };
        if too_near { whole.clipped(object, camera) } else { whole }
    }

    /// The object's triangle behind one of [`Self::triangles`].
    #[inline(always)]
    pub fn source(&self, piece: u32) -> u32 {
        self.sources.as_ref().map_or(piece, |sources| sources[piece as usize])
    }

    /// The least and greatest (x/z, y/z) of what lies beyond the near plane.
    pub fn extent(&self) -> [[f32; 2]; 2] {
        let [x, y] = [0, 1].map(|axis| dispatch!(Level::new(), simd => range(simd, &self.vertices[axis])));
        [[x[0], y[0]], [x[1], y[1]]]
    }

    /// Sutherland-Hodgman against one plane. A cut always runs from the kept end to the lost one, so the two
    /// triangles on an edge get the same point and stay watertight.
    #[cold]
    fn clipped(self, object: &Object, camera: &Camera) -> Self {
        let (mut vertices, mut pieces, mut sources) = (self.vertices, Vec::new(), Vec::new());
        let mut polygon = Vec::with_capacity(4);
        for (source, &[a, b, c]) in (0..).zip(object.triangles()) {
            polygon.clear();
            for (start, end) in [(a, b), (b, c), (c, a)] {
                let (from, to) = (in_camera(camera, object.position(start)), in_camera(camera, object.position(end)));
                if from.z >= NEAR {
                    polygon.push(start);
                } else {
                    vertices.iter_mut().for_each(|axis| axis[start as usize] = f32::NAN);
                }
                if (from.z >= NEAR) != (to.z >= NEAR) {
                    let (kept, lost) = if from.z >= NEAR { (from, to) } else { (to, from) };
                    let cut = project(kept.lerp(&lost, (kept.z - NEAR) / (kept.z - lost.z)));
                    polygon.push(vertices[0].len() as u32);
                    vertices.iter_mut().zip(cut).for_each(|(axis, value)| axis.push(value));
                }
            }
            pieces.extend((2..polygon.len()).map(|last| [polygon[0], polygon[last - 1], polygon[last]]));
            sources.resize(pieces.len(), source);
        }
        vertices.iter_mut().for_each(|axis| axis.resize(axis.len().next_multiple_of(MAX_LANES), f32::NAN));
        Self { vertices, triangles: pieces.into(), sources: Some(sources) }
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
fn project_all<S: Simd>(_: S, object: &Object, camera: &Camera, vertices: &mut [Vec<f32>; 3]) -> bool {
    let ([xs, ys, zs], [across, down, inverse]) = (object.coordinates(), vertices);
    let camera = *camera;
    let mut too_near = false;
    let outputs = across.iter_mut().zip(down.iter_mut()).zip(inverse.iter_mut());
    for (((across, down), inverse), ((&x, &y), &z)) in outputs.zip(xs.iter().zip(ys).zip(zs)) {
        let point = in_camera(&camera, Vector3::new(x, y, z));
        too_near |= point.z < NEAR;
        [*across, *down, *inverse] = project(point);
    }
    too_near
}

/// The least and the greatest value, leaving out NaN.
#[simd]
fn range<S: Simd>(simd: S, values: &[f32]) -> [f32; 2] {
    let (mut least, mut most) = (S::f32s::splat(simd, f32::INFINITY), S::f32s::splat(simd, f32::NEG_INFINITY));
    for values in values.chunks_exact(S::f32s::LEN) {
        let values = S::f32s::from_slice(simd, values);
        (least, most) = (values.simd_lt(least).select(values, least), values.simd_gt(most).select(values, most));
    }
    [least.reduce_min(), most.reduce_max()]
}
