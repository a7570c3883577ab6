//! Matt shading under lamps that move with the camera.

use super::Image;
use super::projection::in_camera;
use super::rasteriser::Raster;
use crate::geometry::{Camera, Object, Rgb, Skin};
use nalgebra::Vector3;

/// The colour of a mesh that has none.
pub const UNPAINTED: Rgb = [205, 205, 200];

const AMBIENT: f32 = 0.3;
/// Each lamp's direction in the camera's frame, times its strength: one at the upper left and one on the lens.
const LAMPS: [Vector3<f32>; 2] = [Vector3::new(-0.2, -0.36, -0.24), Vector3::new(0.0, 0.0, -0.3)];

pub(super) fn shade(object: &Object, camera: &Camera, raster: &Raster) -> Image<Rgb> {
    let mut facet = Facet::new(object, camera, 0);
    Image::from_fn(raster.depth.width(), raster.depth.height(), |column, row| {
        if column == 0 {
            // In a fine mesh each pixel has its own triangle. This fetches a row's from memory all at once.
            let triangles = raster.triangles.row(row).chunk_by(u32::eq).map(|run| run[0] as usize);
            let corners = triangles.flat_map(|triangle| &object.triangles()[triangle]);
            std::hint::black_box(corners.map(|&vertex| object.position(vertex).sum()).sum::<f32>());
        }
        let depth = raster.depth.at(column, row);
        if depth == 0.0 {
            return [0; 3];
        }
        let triangle = raster.triangles.at(column, row) as usize;
        if triangle != facet.triangle {
            facet = Facet::new(object, camera, triangle);
        }
        facet.colour_at(camera.intrinsics.ray(column as f32, row as f32) * depth, object.skin())
    })
}

/// A lit triangle in the camera's frame.
struct Facet {
    triangle: usize,
    corners: [Vector3<f32>; 3],
    colours: [Vector3<f32>; 3],
    /// How many pixels it would cover at a depth of 1, if seen from the same direction.
    pixels: f32,
}

impl Facet {
    fn new(object: &Object, camera: &Camera, triangle: usize) -> Self {
        let corner = |corner: usize| in_camera(camera, object.position(object.triangles()[triangle][corner]));
        let corners @ [a, b, c] = [corner(0), corner(1), corner(2)];
        let across = (b - a).cross(&(c - a));
        let normal = across.try_normalize(0.0).unwrap_or_default();
        let pixels =
            across.dot(&(a + b + c).normalize()).abs() / 2.0 * camera.intrinsics.focal * camera.intrinsics.focal;
        let facing = if normal.dot(&a) > 0.0 { -normal } else { normal };
        let light = AMBIENT + LAMPS.iter().map(|lamp| facing.dot(lamp).max(0.0)).sum::<f32>();
        let paint = object.colours().map_or([UNPAINTED; 3], |colours| colours[triangle]);
        Self { triangle, corners, colours: paint.map(|colour| Vector3::from(colour).cast() * light), pixels }
    }

    fn colour_at(&self, point: Vector3<f32>, skin: Option<&Skin>) -> Rgb {
        let [first, second, third] = self.colours;
        let shares = || {
            let [a, b, c] = self.corners.map(|corner| corner - point);
            Vector3::from([b.cross(&c), c.cross(&a), a.cross(&b)].map(|area| area.norm() + f32::MIN_POSITIVE))
        };
        let mut colour = if first == second && first == third {
            first
        } else {
            let shares = shares();
            (first * shares.x + second * shares.y + third * shares.z) / shares.sum()
        };
        if let Some(filter) = skin.and_then(|skin| skin.filter(self.triangle, self.pixels / (point.z * point.z))) {
            let shares = shares();
            colour.component_mul_assign(&filter(shares / shares.sum()));
        }
        colour.map(|channel| (channel + 0.5) as u8).into()
    }
}
