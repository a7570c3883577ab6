//! The library's images, coloured for people.

use crate::descriptor::Bands;
use crate::geometry::Rgb;
use crate::sensor::{Frame, Image, Normals};
use colorous::Gradient;

/// RGBA pixels. Background is transparent, so that pictures suit both themes.
pub type Painting = Image<[u8; 4]>;

const CLEAR: [u8; 4] = [0; 4];

fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255]
}

fn shade(map: Gradient, fraction: f32) -> [u8; 4] {
    opaque(map.eval_continuous(f64::from(fraction)).as_array())
}

/// The perceptual map for a value from 0 to 1.
pub fn value(fraction: f32) -> [u8; 4] {
    shade(colorous::VIRIDIS, fraction)
}

/// The map for depth, from 0 at the farthest to 1 at the nearest.
pub fn nearness(fraction: f32) -> [u8; 4] {
    shade(colorous::MAGMA, 0.25 + 0.7 * fraction)
}

/// Paints the pixels that have a depth.
fn masked(depth: &Image<f32>, paint: impl Fn(usize, usize) -> [u8; 4]) -> Painting {
    let pixel = |column, row| if depth.at(column, row) > 0.0 { paint(column, row) } else { CLEAR };
    Image::from_fn(depth.width(), depth.height(), pixel)
}

/// A frame's own colours.
pub fn colour(frame: &Frame) -> Painting {
    masked(&frame.depth, |column, row| frame.colour.as_ref().map_or(CLEAR, |colour| opaque(colour.at(column, row))))
}

/// A picture with no background.
pub fn photograph(image: &Image<Rgb>) -> Painting {
    image.map(opaque)
}

/// Bright where near and dark where far.
pub fn depth(depth: &Image<f32>) -> Painting {
    let seen = depth.pixels().iter().copied().filter(|&z| z > 0.0);
    let (near, far) = seen.fold((f32::MAX, 0.0_f32), |(near, far), z| (near.min(z), far.max(z)));
    masked(depth, |column, row| nearness((far - depth.at(column, row)) / (far - near).max(1e-3)))
}

/// Red for rightwards, green for upwards and blue for towards the camera.
pub fn normals(depth: &Image<f32>, [x, y, z]: &Normals) -> Painting {
    masked(depth, |column, row| {
        opaque([x.at(column, row), -y.at(column, row), -z.at(column, row)].map(|value| (127.5 + 127.5 * value) as u8))
    })
}

/// Blue where hollow and red where bulging.
pub fn curvature(depth: &Image<f32>, curvature: &Image<f32>) -> Painting {
    masked(depth, |column, row| shade(colorous::RED_BLUE, 0.5 - 0.5 * curvature.at(column, row)))
}

/// The pixels that have a depth.
pub fn mask(depth: &Image<f32>) -> Painting {
    masked(depth, |_, _| [235, 238, 244, 255])
}

/// The outline over a faint mask.
pub fn silhouette(depth: &Image<f32>, outline: &Image<f32>) -> Painting {
    let pixel = |column, row| match (outline.at(column, row) > 0.0, depth.at(column, row) > 0.0) {
        (true, _) => [255, 196, 84, 255],
        (false, true) => [235, 238, 244, 28],
        (false, false) => CLEAR,
    };
    Image::from_fn(depth.width(), depth.height(), pixel)
}

/// White, as opaque as the image is bright.
pub fn grey(image: &Image<u8>) -> Painting {
    image.map(|value| [255, 255, 255, value])
}

/// Mallat's layout, with the three channels as red, green and blue: each level's details surround the next level.
pub fn pyramid(pyramids: &[Vec<Bands>; 3]) -> Painting {
    let side = 2 * pyramids[0][0][0].width();
    let mut pixels = Image::blank(side, side);
    for (level, bands) in pyramids[0].iter().enumerate() {
        let size = bands[0].width();
        for (band, (left, top)) in [(0, 0), (0, size), (size, 0), (size, size)].into_iter().enumerate() {
            let gain = if band == 0 { 1.0 } else { 3.0 };
            for (column, row) in (0..size * size).map(|pixel| (pixel % size, pixel / size)) {
                let strength =
                    |pyramid: &Vec<Bands>| ((gain * pyramid[level][band].at(column, row).abs()).sqrt() * 255.0) as u8;
                let on_border = (column == 0 && left > 0) || (row == 0 && top > 0);
                let floor = if on_border { 70 } else { 14 };
                pixels.row_mut(top + row)[left + column] =
                    opaque(pyramids.each_ref().map(|pyramid| strength(pyramid).max(floor)));
            }
        }
    }
    pixels
}
