//! What one file holds: depth as a PNG or `.npy`, or points as `.pcd` or `.npy`.

use super::cloud::Cloud;
use super::{CaptureProblem, MAX_PIXELS, MAX_POINTS, pcd};
use crate::formats::arrays::{in_row_order, open_npy};
use crate::geometry::Rgb;
use crate::sensor::Image;
use image::{ColorType, DynamicImage, ImageDecoder, ImageReader};
use npyz::NpyFile;
use std::io::Cursor;

pub(super) enum Content {
    /// Depth in the file's own unit, and zero where there is none.
    Depth {
        depth: Image<f32>,
        is_whole: bool,
    },
    Cloud(Cloud),
}

impl Content {
    pub fn read(extension: &str, bytes: &[u8]) -> Result<Self, CaptureProblem> {
        match extension {
            "pcd" => pcd::read(bytes).map(Self::Cloud),
            "npy" => read_array(bytes),
            _ => read_png(bytes),
        }
    }

    fn depth(width: usize, values: Vec<f32>, is_whole: bool) -> Self {
        // Sensors mark a missing depth as 0, NaN, infinity, or the largest 16-bit number.
        let is_measured = |depth: f32| (1e-6..1e9).contains(&depth) && depth != f32::from(u16::MAX);
        let depth = Image::new(width, values).map(|depth| if is_measured(depth) { depth } else { 0.0 });
        Self::Depth { depth, is_whole }
    }
}

/// Reads only a picture's header.
fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, CaptureProblem> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(CaptureProblem::malformed)?;
    let decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS { Err(CaptureProblem::TooManyPixels) } else { Ok(decoder) }
}

fn undecodable(error: image::ImageError) -> CaptureProblem {
    match error {
        image::ImageError::Limits(_) => CaptureProblem::TooManyPixels,
        _ => CaptureProblem::Malformed(format!("it is not a whole PNG or JPEG file ({error})")),
    }
}

fn read_png(bytes: &[u8]) -> Result<Content, CaptureProblem> {
    let decoder = decoder(bytes)?;
    if decoder.color_type() != ColorType::L16 {
        return Err(CaptureProblem::Picture);
    }
    let counts = DynamicImage::from_decoder(decoder).map_err(undecodable)?.into_luma16();
    Ok(Content::depth(counts.width() as usize, counts.iter().copied().map(f32::from).collect(), true))
}

pub(super) fn read_colour(bytes: &[u8]) -> Result<Image<Rgb>, CaptureProblem> {
    let picture = DynamicImage::from_decoder(decoder(bytes)?).map_err(undecodable)?.into_rgb8();
    Ok(Image::new(picture.width() as usize, picture.as_chunks().0.to_vec()))
}

fn read_array(bytes: &[u8]) -> Result<Content, CaptureProblem> {
    let file = open_npy(bytes).map_err(|_| CaptureProblem::malformed("it is not a plain array from numpy.save"))?;
    let kind = file.dtype().descr();
    let kind = kind.trim_matches(['\'', '<', '>', '|', '=']);
    if matches!(kind, "u1" | "i1" | "b1") {
        return Err(CaptureProblem::Picture);
    }

    // Frameworks add axes of length 1 for the batch and the channel.
    let shape: Vec<u64> = file.shape().iter().copied().filter(|&length| length != 1).collect();
    let (rows, columns, are_points) = match *shape {
        [count @ (1..), 3] => (1, count, true),
        [rows @ (1..), columns @ (1..), 3] => (rows, columns, true),
        [rows @ (8..), columns @ (8..)] => (rows, columns, false),
        _ => return Err(CaptureProblem::Shape(file.shape().to_vec())),
    };
    match rows.saturating_mul(columns) {
        count if rows == 1 && count > MAX_POINTS => return Err(CaptureProblem::TooManyPoints),
        count if rows > 1 && count > MAX_PIXELS => return Err(CaptureProblem::TooManyPixels),
        _ if file.len() > bytes.len() as u64 => return Err(CaptureProblem::Truncated),
        _ => {}
    }

    fn widened<T: npyz::Deserialize>(file: NpyFile<&[u8]>, widen: fn(T) -> f64) -> Result<Vec<f64>, CaptureProblem> {
        let header = file.header().clone();
        let stored = file.into_vec().map_err(|_| CaptureProblem::Truncated)?;
        Ok(in_row_order(&header, stored.into_iter().map(widen).collect()))
    }
    let values = match kind {
        "u2" => widened::<u16>(file, f64::from),
        "i2" => widened::<i16>(file, f64::from),
        "u4" => widened::<u32>(file, f64::from),
        "i4" => widened::<i32>(file, f64::from),
        "i8" => widened::<i64>(file, |value| value as f64),
        "f4" => widened::<f32>(file, f64::from),
        "f8" => widened::<f64>(file, f64::from),
        _ => Err(CaptureProblem::Malformed(format!(
            "its type is {kind}, not float32, float64 or a 16- to 64-bit integer"
        ))),
    }?;
    Ok(if are_points {
        let positions = values.as_chunks().0.to_vec();
        Content::Cloud(Cloud { width: columns as usize, positions, colours: None, viewpoint: None })
    } else {
        Content::depth(columns as usize, values.into_iter().map(|value| value as f32).collect(), !kind.starts_with('f'))
    })
}
