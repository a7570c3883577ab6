//! Figures of wavelets and moments.

use super::controls::Sheet;
use super::drawing::{ACCENT, Axis, Plot, WARM, legend, panel, picture};
use crate::descriptor::{Wavelet, WaveletMoments};
use crate::lessons::bench::Bench;
use crate::lessons::error::Result;
use crate::paint;
use crate::sensor::{Image, Window};
use crate::shapes::Shape;
use crate::study::table::rounded;

const BANDS: [&str; 4] = ["average", "horizontal", "vertical", "diagonal"];

/// Four pixels and their four coefficients.
pub fn haar(sheet: &mut Sheet, _: &Bench) -> Result<String> {
    let (names, range) = (["a", "b", "c", "d"], [-1.0, 1.0, 0.1]);
    let pixels: Vec<_> = names
        .iter()
        .zip([0.8, 0.8, -0.4, -0.4])
        .map(|(name, usual)| sheet.slider(name, name, range, usual, ""))
        .collect();
    let bands = Wavelet::Haar.split(&Image::new(2, pixels.clone())).map(|band| band.at(0, 0));
    BANDS.into_iter().zip(bands).for_each(|(name, value)| sheet.values.set(name, value));
    let tile = |name: &str, value: f32| {
        let (colour, share) = (if value < 0.0 { WARM } else { ACCENT }, 50.0 * value.abs());
        let value = rounded(value.into(), 3);
        format!(
            "<div style=\"background:color-mix(in srgb,{colour} {share:.0}%,var(--sunk))\">{name}<b>{value}</b></div>"
        )
    };
    let tiles = |tiles: [String; 4]| format!("<div class=\"tiles\">{}</div>", tiles.concat());
    Ok(panel("small", "Four pixels", &tiles([0, 1, 2, 3].map(|at| tile(names[at], pixels[at]))))
        + &panel("small", "Four coefficients", &tiles([0, 2, 1, 3].map(|at| tile(BANDS[at], bands[at])))))
}

/// A view's wavelet pyramid, one of its bands, and that band's moments.
pub fn pyramid(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Object", Shape::Chair)?;
    let (_, viewpoint) = sheet.place("azimuth", "Camera's azimuth", 306.0);
    let moments = WaveletMoments::default();
    let level = sheet.counter("level", "Level", moments.levels, 1);
    let channel = sheet.choice("channel", "Channel", &[("x", "x", 0), ("y", "y", 1), ("z", "z", 2)])?;
    let bands = [
        ("vertical", "Vertical", 2),
        ("horizontal", "Horizontal", 1),
        ("diagonal", "Diagonal", 3),
        ("average", "Average", 0),
    ];
    let band = sheet.choice("band", "Band", &bands)?;

    let stages = moments.stages(&bench.window(shape, viewpoint));
    let coefficients = &stages.pyramids[channel][level][band];
    let own = &stages.values[3 * (4 * (moments.levels * channel + level) + band)..][..3];
    ["mean", "deviation", "skewness"].into_iter().zip(own).for_each(|(name, &value)| sheet.values.set(name, value));
    sheet.values.set("count", coefficients.pixels().len() as f32);

    let side = Window::SIDE >> (level + 1);
    let (left, top) = (side * (band / 2), side * (band % 2));
    let frame = format!("<rect class=\"probe\" x=\"{left}\" y=\"{top}\" width=\"{side}\" height=\"{side}\"/>");
    let targets = (0..moments.levels).flat_map(|level| (1..4).map(move |band| (level, band))).map(|(level, band)| {
        let side = Window::SIDE >> (level + 1);
        format!(
            "<rect fill=\"transparent\" x=\"{}\" y=\"{}\" width=\"{side}\" height=\"{side}\" data-set=\"level={}&amp;band={}\"/>",
            side * (band / 2), side * (band % 2), level + 1, BANDS[band]
        )
    });
    let overlay = targets.collect::<String>() + &frame;

    const BINS: usize = 20;
    let mut shares = [0.0; BINS];
    for value in coefficients.pixels() {
        shares[((value.abs() * BINS as f32) as usize).min(BINS - 1)] += 100.0 / coefficients.pixels().len() as f32;
    }
    let across = Axis("Size of coefficient", [0.0, 1.0], &[0.0, 0.25, 0.5, 0.75, 1.0]);
    let mut plot = Plot::new(150.0, across, Axis("% of the band", [0.0, 100.0], &[0.0, 50.0, 100.0]));
    for (bin, share) in shares.into_iter().enumerate() {
        plot.column([bin as f32 + 0.05, bin as f32 + 0.95].map(|edge| edge / BINS as f32), share, ACCENT);
    }
    plot.line([[own[0], 0.0], [own[0], 100.0]], WARM, "line dashed");
    let histogram = plot.finish(&format!(
        "A histogram: {:.0}% of the band's coefficients are under 0.05, and their mean is {:.3}.",
        shares[0], own[0]
    ));

    let shade = |size: f32| paint::value(size.sqrt());
    let sizes =
        picture(&coefficients.map(|value| shade(value.abs())), "The sizes of the chosen band's coefficients.", "", "");
    Ok([
        panel(
            "small",
            "Normals",
            &picture(&paint::normals(&stages.filtered, &stages.normals), "The view's normals.", "", ""),
        ),
        panel(
            "small",
            "All six levels",
            &picture(&paint::pyramid(&stages.pyramids), "The wavelet pyramid.", "", &overlay),
        ),
        panel(
            "small",
            &format!("This band, {side} × {side}"),
            &(sizes + &legend("Size", ["0".into(), "1".into()], shade)),
        ),
        panel("wide", "Its histogram, with the mean dashed", &histogram),
    ]
    .concat())
}
