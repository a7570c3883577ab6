//! What makes a real view worse than a rendered one. The unit sphere is taken as 1 m in radius.

use super::normals::CentredFrame;
use super::{Frame, Image, Window};
use crate::geometry::{Camera, Object, Viewpoint};
use crate::random::Generator;
use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};
use std::f32::consts::{FRAC_PI_2, TAU};

/// The noise model grows without bound as a surface turns edge-on, so it is held at its value for 80°.
const STEEPEST: f32 = 80.0_f32.to_radians();
/// Lateral noise of strength 1 hardly ever reaches further than this many pixels.
const REACH: f32 = 4.0;

/// How a view departs from the ideal. The default is no departure.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Disturbance {
    /// Depth noise, as a multiple of a Kinect's.
    pub noise: f32,
    /// How much of the object is hidden, in percent of its pixels.
    pub occlusion: f32,
    /// How many degrees higher the camera stands than it should.
    pub tilt: f32,
}

impl Disturbance {
    /// The view from a viewpoint, disturbed in the Kinect's full frame and then cut to its window.
    pub fn window(self, object: &Object, viewpoint: Viewpoint, generator: &mut Generator) -> Window {
        let camera = Camera::kinect(Viewpoint { elevation: viewpoint.elevation + self.tilt, ..viewpoint });
        if self.noise == 0.0 && self.occlusion == 0.0 {
            return Window::render(object, &camera);
        }
        let mut frame = Frame::render_depth(object, &camera);
        if self.occlusion > 0.0 {
            occlude(&mut frame.depth, self.occlusion / 100.0, generator);
        }
        if self.noise > 0.0 {
            frame.depth = kinect_noise(&frame, self.noise, generator);
        }
        Window::crop(&frame)
    }
}

/// A frame's depth with the noise of Nguyen, Izadi and Lovell (2012), times `strength`. Where a surface at depth z
/// turns by θ from facing the camera, a pixel reads a neighbour σ = 0.8 + 0.035 θ/(π/2 − θ) pixels away, and errs
/// along the axis by σ = 0.0012 + 0.0019 (z − 0.4)² + 0.0001/√z · θ²/(π/2 − θ)² metres.
pub fn kinect_noise(frame: &Frame, strength: f32, generator: &mut Generator) -> Image<f32> {
    let depth = &frame.depth;
    let mut noisy = Image::blank(depth.width(), depth.height());
    let centred = CentredFrame::new(depth, frame.intrinsics);
    let mut gaussian = |sigma: f32| strength * sigma * generator.sample::<f32, _>(StandardNormal);
    let reach = (REACH * strength).ceil() as usize;
    let around = |first: usize, last: usize, length: usize| first.saturating_sub(reach)..length.min(last + reach + 1);
    let seen = |&z: &f32| z > 0.0;
    let spans: Vec<_> = (0..depth.height())
        .map(|row| depth.row(row).iter().position(seen).zip(depth.row(row).iter().rposition(seen)))
        .collect();

    for row in 0..depth.height() {
        let near = spans[around(row, row, depth.height())].iter().flatten().copied();
        let Some((first, last)) = near.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { continue };
        for column in around(first, last, depth.width()) {
            let cosine = || centred.normal_at(depth, column, row)[2].abs().min(1.0);
            let angle = if depth.at(column, row) > 0.0 { libm::acosf(cosine()).min(STEEPEST) } else { 0.0 };
            let slant = angle / (FRAC_PI_2 - angle);
            let [from_column, from_row] = [(column, depth.width()), (row, depth.height())]
                .map(|(at, length)| ((at as f32 + 0.5 + gaussian(0.8 + 0.035 * slant)) as usize).min(length - 1));
            let z = depth.at(from_column, from_row);
            if z > 0.0 {
                let axial = 0.0012 + 0.0019 * (z - 0.4) * (z - 0.4) + 0.0001 / z.sqrt() * slant * slant;
                noisy.row_mut(row)[column] = z + gaussian(axial);
            }
        }
    }
    noisy
}

/// Hides `share` of the object's pixels, from 0 to 1, behind a straight edge that comes in from a random side.
/// The thing in front is taken to have been segmented away.
pub fn occlude(depth: &mut Image<f32>, share: f32, generator: &mut Generator) {
    let (sin, cos) = libm::sincosf(TAU * generator.random::<f32>());
    let width = depth.width();
    let seen = depth.pixels().iter().enumerate().filter(|&(_, &z)| z > 0.0);
    let mut pixels: Vec<(f32, usize)> =
        seen.map(|(pixel, _)| (cos * (pixel % width) as f32 + sin * (pixel / width) as f32, pixel)).collect();
    let hidden = ((share * pixels.len() as f32) as usize).min(pixels.len());
    if hidden < pixels.len() {
        pixels.select_nth_unstable_by(hidden, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    }
    pixels[..hidden].iter().for_each(|&(_, pixel)| depth.pixels_mut()[pixel] = 0.0);
}
