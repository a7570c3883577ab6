//! Frames as PNG files.

use crate::geometry::Rgb;
use crate::sensor::Image;
use png::{BitDepth, ColorType, Encoder};

/// A 16-bit grey PNG in which a depth of 1 is `counts`. Zero means that nothing was measured.
pub fn depth_png(depth: &Image<f32>, counts: f32) -> Vec<u8> {
    encode(&depth.map(|depth| ((depth * counts).round() as u16).to_be_bytes()), ColorType::Grayscale, BitDepth::Sixteen)
}

/// An 8-bit colour PNG.
pub fn colour_png(colour: &Image<Rgb>) -> Vec<u8> {
    encode(colour, ColorType::Rgb, BitDepth::Eight)
}

/// An 8-bit colour PNG with an alpha channel.
pub fn transparent_png(image: &Image<[u8; 4]>) -> Vec<u8> {
    encode(image, ColorType::Rgba, BitDepth::Eight)
}

fn encode<const BYTES: usize>(image: &Image<[u8; BYTES]>, colour: ColorType, depth: BitDepth) -> Vec<u8>
where
    [u8; BYTES]: Default,
{
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let written = encoder.write_header().and_then(|mut png| png.write_image_data(image.pixels().as_flattened()));
    written.expect("an image has the pixels that its size says");
    bytes
}
