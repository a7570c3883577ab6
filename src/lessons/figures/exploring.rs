//! Figures of goodness of view and OLIVE, on a flat map of the sphere.

use super::controls::Sheet;
use super::drawing::{ACCENT, Axis, Plot, bar, bars, between, extent, legend, panel, picture};
use crate::geometry::{ViewSphere, Viewpoint};
use crate::lessons::bench::Bench;
use crate::lessons::error::Result;
use crate::paint;
use crate::planning::{Action, Exploration, Measure, Weights, olive};
use crate::sensor::Image;
use crate::shapes::Shape;
use strum::VariantArray;

/// The map has a cell for every row of the sphere, and for every fourth column.
const MAP_SIDE: usize = 18;

/// The view in the middle of each of the map's cells.
pub fn map_views() -> impl Iterator<Item = usize> {
    (2..ViewSphere::SIZE).step_by(ViewSphere::SIZE / MAP_SIDE / MAP_SIDE)
}

/// Sliders for a direction, and the candidate nearest to it.
pub fn direction(sheet: &mut Sheet, suffix: &str, label: &str, [azimuth, elevation]: [f32; 2], bench: &Bench) -> usize {
    let azimuth =
        sheet.slider(&format!("azimuth{suffix}"), &format!("Azimuth{label}"), [0.0, 355.0, 5.0], azimuth, "°");
    let elevation =
        sheet.slider(&format!("elevation{suffix}"), &format!("Elevation{label}"), [-85.0, 85.0, 10.0], elevation, "°");
    bench.sphere.nearest_to(Viewpoint::new(azimuth, elevation).direction()).expect("the grid has candidates")
}

pub fn on_map(view: usize) -> [f32; 2] {
    let viewpoint = ViewSphere::viewpoint(view);
    [viewpoint.azimuth.degrees(), viewpoint.elevation]
}

/// A map of a value for each of [`map_views`], with its legend. A `power` over 1 spends more colours on the high
/// values, and one under 1 on the low.
pub fn map(name: &str, values: &[f32], decimals: usize, power: f32) -> (Plot, String) {
    let shade = |fraction| paint::value(libm::powf(fraction, power));
    let across = Axis("Azimuth in degrees", [0.0, 360.0], &[0.0, 90.0, 180.0, 270.0, 360.0]);
    let mut plot =
        Plot::new(215.0, across, Axis("Elevation in degrees", [-90.0, 90.0], &[-90.0, -45.0, 0.0, 45.0, 90.0]));
    let ends = extent(values.iter().copied());
    plot.cells(&Image::new(MAP_SIDE, values.iter().map(|&value| shade(between(value, ends))).collect()));
    (plot, legend(name, ends.map(|end| format!("{end:.decimals$}")), shade))
}

pub fn goodness_map(shape: Shape, bench: &Bench) -> (Plot, String) {
    map("Goodness", &map_views().map(|view| bench.goodness(shape, view)).collect::<Vec<_>>(), 2, 2.5)
}

pub fn photograph(shape: Shape, view: usize, bench: &Bench) -> String {
    let [azimuth, elevation] = on_map(view);
    let label = format!("{} from azimuth {azimuth}° and elevation {elevation}°", shape.label());
    picture(&paint::colour(&bench.analysis(shape, view).frame), &label, "", "")
}

/// One view's four measures, and where it lies among all the others.
pub fn goodness(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Part", Shape::Bracket)?;
    let view = direction(sheet, "", "", [220.0, 35.0], bench);
    let analysis = bench.analysis(shape, view);
    let (depth, s1) = (&analysis.frame.depth, analysis.measures.goodness(Weights::default()));
    for (name, measure) in ["silhouette", "depth", "curvature", "colour"].into_iter().zip(analysis.measures.0) {
        sheet.values.set(name, measure);
    }
    sheet.values.set("s1", s1);
    let paintings = [
        paint::silhouette(depth, &analysis.outline),
        paint::depth(depth),
        paint::curvature(depth, &analysis.curvature),
        paint::colour(&analysis.frame),
    ];
    let measures = || Measure::VARIANTS.iter().map(|measure| measure.label()).zip(analysis.measures.0);
    let pictures = measures()
        .zip(&paintings)
        .map(|((label, _), painting)| panel("small", label, &picture(painting, label, "", "")));
    let rows = measures().map(|(label, value)| bar(label, ACCENT, value, &format!("{value:.2}"), false));
    let rows = rows.chain([bar("Their average, s₁", "var(--ink)", s1, &format!("{s1:.2}"), true)]);

    let (mut plot, scale) = goodness_map(shape, bench);
    plot.pin(on_map(view), "hollow", "");
    plot.pad(["azimuth", "elevation"]);
    let map = plot.finish(&format!("Goodness from every direction. The chosen view has {s1:.2}."));
    Ok(pictures.collect::<String>()
        + &panel("", "Every direction, on a flat map", &(map + &scale))
        + &panel("", "This view", &bars(rows)))
}

/// Algorithm 1, a step at a time.
pub fn climb(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Part", Shape::Bracket)?;
    let seed = sheet.slider("seed", "Random start", [0.0, 20.0, 1.0], 0.0, "");
    let steps = olive(&bench.sphere, 3, seed as u64, |view| bench.goodness(shape, view));
    let taken = &steps[..=sheet.stepper(steps.len())];
    let next_keep = (taken.len()..steps.len()).find(|&step| steps[step].action == Action::Keep).unwrap_or(0);
    sheet.shortcut("step", next_keep + 1, if next_keep == 0 { "Start again" } else { "To the next top" });
    let (last, so_far) = (taken[taken.len() - 1], Exploration::after(taken));
    let story = match last.action {
        Action::Jump if so_far.kept.is_empty() => "The camera starts at a random view.",
        Action::Jump => "The camera jumps to the view farthest from those that it has kept.",
        Action::Probe => "This neighbour is no better, so the camera tries another.",
        Action::Climb => "This neighbour is better, so the search goes on from here.",
        Action::Keep => "No neighbour is better, so this view is kept.",
    };
    sheet.values.set_text("story", story);
    sheet.values.set("goodness", last.goodness);
    sheet.values.set("aggregate", last.aggregate);
    sheet.values.set("captures", so_far.captures.len() as f32);
    sheet.values.set("kept", so_far.kept.len() as f32);

    let (mut plot, scale) = goodness_map(shape, bench);
    for step in taken {
        let climbed = step.action != Action::Probe;
        plot.dot(on_map(step.view), if climbed { 3.0 } else { 1.7 }, if climbed { "#e5322d" } else { "#15171c" });
    }
    (1..).zip(&so_far.kept).for_each(|(number, step): (u8, _)| plot.pin(on_map(step.view), "", &number.to_string()));
    plot.pin(on_map(last.view), "hollow", "");
    let map = plot.finish(&format!("{} views captured and {} kept. {story}", so_far.captures.len(), so_far.kept.len()));
    Ok(panel("", "Views tried (black), climbed to (red) and kept", &(map + &scale))
        + &panel("small", "What the camera sees", &photograph(shape, last.view, bench)))
}
