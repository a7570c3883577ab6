//! An object cut from its frame by depth, and laid on a scene.

use super::{LARGEST_DIAMETER, SCENE_SIDE};
use crate::detection::BoundingBox;
use crate::geometry::{Camera, Intrinsics, Object, Rgb, Viewpoint};
use crate::sensor::{Frame, Image, UNPAINTED};

/// Samples across a scene's pixel, which smooth the edges.
const SAMPLES: usize = 3;

/// The pixels of a frame that have a depth.
#[derive(Debug, Clone)]
pub struct Cutout {
    /// Colour and a 1 on the object, and zeros around it.
    pixels: Image<[u8; 4]>,
    /// The first and last point of the object in each row, from the middle of the frame.
    rim: Vec<[f32; 2]>,
    /// The mean colour.
    pub(super) material: [f32; 3],
}

/// How a cutout is laid down.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pose {
    /// Its frame's width, as a share of [`LARGEST_DIAMETER`].
    pub size: f32,
    /// Radians clockwise.
    pub roll: f32,
    /// Where the middle of its frame goes.
    pub centre: [f32; 2],
}

impl Cutout {
    /// Segments a square frame that the object's bounding sphere fills.
    pub fn new(frame: &Frame) -> Self {
        let (width, height) = (frame.depth.width(), frame.depth.height());
        let (mut pixels, mut rim, mut total) = (Image::blank(width, height), Vec::new(), [0_u32; 4]);
        for row in 0..height {
            let depths = frame.depth.row(row);
            let Some(first) = depths.iter().position(|&depth| depth > 0.0) else { continue };
            let last = depths.iter().rposition(|&depth| depth > 0.0).unwrap_or(first);
            let down = row as f32 + 0.5 - height as f32 / 2.0;
            rim.extend([first, last + 1].map(|column| [column as f32 - width as f32 / 2.0, down]));
            for column in (first..=last).filter(|&column| depths[column] > 0.0) {
                let [red, green, blue] = frame.colour.as_ref().map_or(UNPAINTED, |colour| colour.at(column, row));
                let pixel = [red, green, blue, 1];
                pixels.row_mut(row)[column] = pixel;
                total = std::array::from_fn(|channel| total[channel] + u32::from(pixel[channel]));
            }
        }
        if rim.is_empty() {
            // A sheet seen edge on shows nothing, and gets the smallest box.
            rim.push([0.0; 2]);
        }
        let material = [0, 1, 2].map(|channel| (total[channel] as f32 / total[3].max(1) as f32).max(1.0));
        Self { pixels, rim, material }
    }

    /// Renders an object into a frame `side` pixels across, and cuts it out.
    pub fn render(object: &Object, viewpoint: Viewpoint, side: usize) -> Self {
        let camera = Camera::orbiting(Intrinsics::around_unit_sphere(side), viewpoint, Camera::DISTANCE);
        Self::new(&Frame::render(object, &camera))
    }

    /// Scene pixels to one of the frame's.
    fn scale(&self, pose: Pose) -> f32 {
        pose.size * LARGEST_DIAMETER / self.pixels.width() as f32
    }

    /// The box around the object in a pose.
    pub(crate) fn bounds(&self, pose: Pose) -> BoundingBox {
        let (sin, cos) = libm::sincosf(pose.roll);
        let (mut min, mut max) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
        for &[x, y] in &self.rim {
            for (axis, value) in [cos * x - sin * y, sin * x + cos * y].into_iter().enumerate() {
                (min[axis], max[axis]) = (min[axis].min(value), max[axis].max(value));
            }
        }
        let centre = [0, 1].map(|axis| pose.centre[axis] + self.scale(pose) * min[axis].midpoint(max[axis]));
        BoundingBox::around(centre, [0, 1].map(|axis| (self.scale(pose) * (max[axis] - min[axis])).max(1.0)))
    }

    /// Draws the object with each channel multiplied by its `tint`.
    pub(crate) fn paste(&self, scene: &mut Image<Rgb>, pose: Pose, tint: [f32; 3]) {
        // Places in the frame are whole numbers of 1/65,536 pixel.
        const ONE: f32 = 65536.0;
        let (sin, cos) = libm::sincosf(pose.roll);
        let in_frame =
            |[x, y]: [f32; 2]| [cos * x + sin * y, cos * y - sin * x].map(|v| (v / self.scale(pose) * ONE) as i32);
        let offset = |index: usize| (index as f32 + 0.5) / SAMPLES as f32;
        let samples: [_; SAMPLES * SAMPLES] =
            std::array::from_fn(|index| in_frame([offset(index % SAMPLES), offset(index / SAMPLES)]));
        let (width, height) = (self.pixels.width(), self.pixels.height());
        let middle = [width, height].map(|side| (side as f32 / 2.0 * ONE) as i32);

        let bounds = self.bounds(pose);
        let span = |start: f32, length: f32| start as usize..((start + length) as usize + 1).min(SCENE_SIDE);
        for row in span(bounds.y, bounds.height) {
            for column in span(bounds.x, bounds.width) {
                let corner = in_frame([column as f32 - pose.centre[0], row as f32 - pose.centre[1]]);
                let mut sum = [0_u16; 4];
                for sample in samples {
                    let [x, y] = [0, 1].map(|axis| ((middle[axis] + corner[axis] + sample[axis]) >> 16) as usize);
                    if x < width && y < height {
                        let pixel = self.pixels.pixels()[y * width + x];
                        sum = std::array::from_fn(|channel| sum[channel] + u16::from(pixel[channel]));
                    }
                }
                let uncovered = samples.len() as f32 - f32::from(sum[3]);
                for (channel, value) in scene.row_mut(row)[column].iter_mut().enumerate() {
                    let mixed = f32::from(sum[channel]) * tint[channel] + f32::from(*value) * uncovered;
                    *value = (mixed / samples.len() as f32 + 0.5) as u8;
                }
            }
        }
    }
}
