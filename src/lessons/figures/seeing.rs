//! Figures of depth and normals.

use super::controls::Sheet;
use super::drawing::{ACCENT, Axis, Plot, WARM, address, extent, legend, pad, panel, picture, probe};
use crate::descriptor::{WaveletMoments, bilateral};
use crate::geometry::{Camera, Ring, Viewpoint};
use crate::lessons::bench::Bench;
use crate::lessons::error::{Result, fault, named};
use crate::paint::{self, Painting};
use crate::planning::Analysis;
use crate::random::generator;
use crate::sensor::{Frame, Image, Window, kinect_noise, median, normals};
use crate::shapes::Shape;

/// A Kinect's frame with a probe, and the probe's row seen from above.
pub fn depth(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Object", Shape::Sofa)?;
    let (_, viewpoint) = sheet.place("azimuth", "Camera's azimuth", 216.0);
    let column = sheet.slider("u", "Column u", [0.0, 639.0, 1.0], 400.0, "");
    let row = sheet.slider("v", "Row v", [0.0, 479.0, 1.0], 250.0, "");
    let Frame { depth, intrinsics, .. } = Frame::render_depth(&bench.object(shape), &Camera::kinect(viewpoint));
    let point = |column: usize| intrinsics.ray(column as f32, row) * depth.at(column, row as usize);
    let probed = point(column as usize);
    for (name, value) in ["x", "y", "z"].into_iter().zip(probed.iter()) {
        sheet.values.set(name, *value);
    }
    let reading = match probed.z > 0.0 {
        true => format!("The probe reads {:.3} m.", probed.z),
        false => "The probe is on the background, where a depth of 0 means that nothing was measured.".to_owned(),
    };

    let overlay = format!("<path class=\"scan\" d=\"M0 {row}h640\"/>{}", probe(column, row, 10.0));
    let pointer = pad(["u", "v"], [0.0, 639.0], [0.0, 479.0]);
    let image = picture(&paint::depth(&depth), &format!("A depth image. {reading}"), &pointer, &overlay);
    let [near, far] = extent(depth.pixels().iter().copied().filter(|&z| z > 0.0));
    let scale = legend("Depth", [format!("{near:.2} m"), format!("{far:.2} m")], |far| paint::nearness(1.0 - far));

    let across = Axis("X in metres", [-1.35, 1.35], &[-1.0, 0.0, 1.0]);
    let mut plot = Plot::new(255.0, across, Axis("Z in metres", [1.5, 3.5], &[1.5, 2.0, 2.5, 3.0, 3.5]));
    for seen in (0..depth.width()).step_by(3).map(point).filter(|point| point.z > 0.0) {
        plot.dot([seen.x, seen.z], 1.6, ACCENT);
    }
    if probed.z > 0.0 {
        plot.line([[probed.x * 1.5 / probed.z, 1.5], [probed.x, probed.z]], WARM, "line dashed");
        plot.dot([probed.x, probed.z], 5.0, WARM);
    }
    let slice = plot.finish(&format!("The points of row {row}, from above. {reading}"));
    sheet.values.set_text("reading", reading);
    Ok(panel("", "What the camera records", &(image + &scale)) + &panel("", "The dashed row, seen from above", &slice))
}

/// A noisy window and its normals, with or without the bilateral filter.
pub fn normal_image(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Object", Shape::Toilet)?;
    let (_, viewpoint) = sheet.place("azimuth", "Camera's azimuth", 306.0);
    let noise = sheet.slider("noise", "Kinect noise", [0.0, 2.0, 0.1], 0.0, "×");
    let filter = sheet.choice("filter", "Bilateral filter", &[("off", "Off", false), ("on", "On", true)])?;
    let last = Window::SIDE as f32 - 1.0;
    let column = sheet.slider("u", "Probe's column", [0.0, last, 1.0], 60.0, "");
    let row = sheet.slider("v", "Probe's row", [0.0, last, 1.0], 100.0, "");

    let clean = Frame::render_depth(&bench.object(shape), &Camera::kinect(viewpoint));
    let mut noisy = kinect_noise(&clean, noise, &mut generator(0, "lesson noise"));
    // With the clean frame's mask both windows are cut alike, and can be compared pixel by pixel.
    for (noisy, &clean) in noisy.pixels_mut().iter_mut().zip(clean.depth.pixels()) {
        *noisy = if clean == 0.0 || *noisy == 0.0 { clean } else { *noisy };
    }
    let (truth, window) = (Window::crop(&clean), Window::crop(&Frame { depth: noisy, ..clean }));
    let depth = if filter { bilateral(&window) } else { window.depth };
    let (found, expected) = (normals(&depth, &window.intrinsics), normals(&truth.depth, &truth.intrinsics));
    let typical = |error: &dyn Fn(usize) -> f32| {
        median(&mut Vec::from_iter((0..depth.pixels().len()).filter(|&at| depth.pixels()[at] > 0.0).map(error)))
    };
    let cosine = |at: usize| found.iter().zip(&expected).map(|(a, b)| a.pixels()[at] * b.pixels()[at]).sum::<f32>();
    sheet.values.set("normal_error", typical(&|at| libm::acosf(cosine(at).min(1.0)).to_degrees()));
    sheet.values.set("depth_error", typical(&|at| 100.0 * (depth.pixels()[at] / truth.depth.pixels()[at] - 1.0).abs()));
    let probed = |channel: &Image<f32>| channel.at(column as usize, row as usize);
    for (name, channel) in ["nx", "ny", "nz"].into_iter().zip(&found) {
        sheet.values.set(name, probed(channel));
    }

    let arrow = format!(
        "<path class=\"probe\" d=\"M{} {}l{} {}\"/>",
        column + 0.5,
        row + 0.5,
        20.0 * probed(&found[0]),
        20.0 * probed(&found[1])
    );
    let (pointer, mark) = (pad(["u", "v"], [0.0, last], [0.0, last]), probe(column, row, 2.0));
    Ok(panel("small", "Depth", &picture(&paint::depth(&depth), "The depth window. Near is bright.", &pointer, &mark))
        + &panel(
            "small",
            "Normals",
            &picture(&paint::normals(&depth, &found), "Its normals as colours.", &pointer, &(mark + &arrow)),
        ))
}

/// A picture for a lesson's card, from a line such as `chair normals 306`.
pub fn cover(line: &str, bench: &Bench) -> Result<String> {
    let misread = || fault("a cover is an object, a look and an azimuth, as in \"chair normals 306\"");
    let [shape, look, azimuth] = line.split_whitespace().collect::<Vec<_>>()[..] else { return Err(misread()) };
    let (shape, azimuth) = shape.parse().ok().zip(azimuth.parse().ok()).ok_or_else(misread)?;
    let viewpoint = Viewpoint::new(azimuth, Ring::default().pitch);
    let analysis = Analysis::of_object(&bench.object(shape), viewpoint);
    let Frame { depth, intrinsics, .. } = &analysis.frame;
    let looks: [(&str, &dyn Fn() -> Painting); 5] = [
        ("colour", &|| paint::colour(&analysis.frame)),
        ("depth", &|| paint::depth(depth)),
        ("normals", &|| paint::normals(depth, &normals(depth, intrinsics))),
        ("curvature", &|| paint::curvature(depth, &analysis.curvature)),
        ("pyramid", &|| paint::pyramid(&WaveletMoments::default().stages(&bench.window(shape, viewpoint)).pyramids)),
    ];
    Ok(format!("<img alt=\"\" src=\"{}\">", address(&named(&looks, look, "look")?())))
}
