//! A figure's pixels as a PNG file. A browser draws them from the SVG.

use crate::study::Provenance;
use png::{ColorType, Encoder, PixelDimensions, Unit};

/// Pixels for each of the SVG's, which makes 384 to the inch.
pub const PRINT_SCALE: u32 = 4;

/// Encodes rows of RGBA pixels, with their print size and the provenance.
pub fn png(width: u32, pixels: &[u8], provenance: &Provenance) -> Vec<u8> {
    const CSS_PIXELS_A_METRE: u32 = 3780;
    let (mut bytes, density) = (Vec::new(), PRINT_SCALE * CSS_PIXELS_A_METRE);
    let mut encoder = Encoder::new(&mut bytes, width, pixels.len() as u32 / (4 * width));
    encoder.set_color(ColorType::Rgba);
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: density, yppu: density, unit: Unit::Meter }));
    let described = encoder.add_itxt_chunk("Description".to_owned(), provenance.to_string());
    described.and_then(|()| encoder.write_header()?.write_image_data(pixels)).expect("the pixels fill whole rows");
    bytes
}
