//! Figures of the Canberra distance and nearest neighbours.

use super::controls::Sheet;
use super::drawing::{
    ACCENT, Axis, MUTED, Plot, WARM, bar, bars, between, class_colour, extent, key, legend, panel, picture,
};
use crate::descriptor::WaveletMoments;
use crate::geometry::Viewpoint;
use crate::lessons::bench::Bench;
use crate::lessons::error::Result;
use crate::observation::canberra;
use crate::paint;
use crate::sensor::Image;
use crate::shapes::Shape;

/// A small panel with an object's depth window.
pub fn view_panel(title: &str, shape: Shape, viewpoint: Viewpoint, bench: &Bench) -> String {
    let label = format!("{} from {}°", shape.label(), viewpoint.azimuth.degrees());
    panel("small", title, &picture(&paint::depth(&bench.window(shape, viewpoint).depth), &label, "", ""))
}

/// Two views, and how far apart each of their descriptors' values are.
pub fn compare(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let (moments, mut html, mut descriptors) = (WaveletMoments::default(), String::new(), Vec::new());
    for (name, title, usual) in [("first", "First", 234.0), ("second", "Second", 306.0)] {
        let shape = sheet.shape(name, &format!("{title} object"), Shape::Chair)?;
        let (_, viewpoint) = sheet.place(&format!("{name}_azimuth"), &format!("{title} azimuth"), usual);
        let stages = moments.stages(&bench.window(shape, viewpoint));
        let image =
            picture(&paint::normals(&stages.filtered, &stages.normals), &format!("Normals of the {name} view"), "", "");
        let code = Image::new(
            stages.values.len() / 9,
            stages.values.iter().map(|value| paint::value(value.abs().sqrt())).collect(),
        );
        html += &panel("small", &format!("{title} view"), &(image + &picture(&code, "216 values as colours", "", "")));
        descriptors.push(stages.values);
    }
    let terms: Vec<_> = descriptors[0].iter().zip(&descriptors[1]).map(|(&a, &b)| canberra(&[a], &[b])).collect();
    let distance = canberra(&descriptors[0], &descriptors[1]);
    sheet.values.set("distance", distance);

    let across = Axis("Place in the descriptor", [0.0, terms.len() as f32], &[0.0, 72.0, 144.0, 216.0]);
    let mut plot = Plot::new(190.0, across, Axis("Relative difference", [0.0, 1.0], &[0.0, 0.5, 1.0]));
    for (place, &term) in terms.iter().enumerate() {
        plot.column([place as f32, place as f32 + 1.0], term, ACCENT);
    }
    let chart = plot.finish(&format!("The Canberra terms of the two descriptors, which add up to {distance:.1}."));
    Ok(html + &panel("wide", "How much each value differs", &chart))
}

/// One term of the distance, as one of its two values changes.
pub fn term(sheet: &mut Sheet, _: &Bench) -> Result<String> {
    let a = sheet.slider("a", "a", [0.01, 1.0, 0.01], 0.5, "");
    let b = sheet.slider("b", "b", [-0.2, 1.0, 0.01], 0.6, "");
    let term = canberra(&[a], &[b]);
    sheet.values.set("term", term);
    let across = Axis("b", [-0.2, 1.0], &[-0.2, 0.0, 0.2, 0.4, 0.6, 0.8, 1.0]);
    let mut plot = Plot::new(200.0, across, Axis("Term", [0.0, 1.2], &[0.0, 0.5, 1.0]));
    let others = || (-40..=200_i16).map(|step| f32::from(step) / 200.0);
    plot.line(others().map(|b| [b, (a - b).abs()]), MUTED, "line dashed");
    plot.line(others().map(|b| [b, canberra(&[a], &[b])]), ACCENT, "line");
    plot.dot([b, term], 5.0, WARM);
    plot.pad(["b", "_"]);
    let chart = plot.finish(&format!(
        "The Canberra term is 0 where b is {a:.2}, and 1 where b is 0 or less. Here it is {term:.3}."
    ));
    Ok(panel(
        "",
        "What one pair of values adds",
        &(chart + &key([("Canberra", ACCENT), ("Plain difference (dashed)", MUTED)])),
    ))
}

/// A view's distance to every state of the sample, and each class's nearest.
pub fn neighbours(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Object", Shape::Chair)?;
    let (place, viewpoint) = sheet.place("azimuth", "Camera's azimuth", 306.0);
    let (sample, matched) = (bench.sample()?, bench.matched(shape, place)?);
    let (nearest, likelihood) = &*matched;
    let (viewpoints, classes, (best, log)) = (likelihood.viewpoints(), likelihood.classes(), likelihood.best());
    let ends = extent(nearest.iter().map(|view| view.distance));
    // Most colours go to the near states, which are the ones that matter.
    let shade = |far: f32| paint::value((1.0 - far).powi(3));
    sheet.values.set("distance", ends[0]);
    sheet.values.set("total", nearest.iter().map(|view| 1.0 / view.distance).sum::<f32>());
    sheet.values.set("share", libm::expf(log));
    sheet.values.set_text("class", sample.class_name(best.class));

    let across = Axis("Viewpoint in degrees", [-9.0, 351.0], &[0.0, 90.0, 180.0, 270.0]);
    let mut plot = Plot::indented(72.0, 205.0, across, Axis("", [classes as f32 - 0.5, -0.5], &[]));
    plot.cells(&Image::new(viewpoints, nearest.iter().map(|view| shade(between(view.distance, ends))).collect()));
    (0..classes).for_each(|class| plot.row_label(class as f32, &sample.class_name(class)));
    plot.pin([18.0 * best.viewpoint as f32, best.class as f32], "hollow", "");
    let map = plot.finish(&format!(
        "Distances to all 200 states. The nearest is a {} from {}°.",
        sample.class_name(best.class),
        18 * best.viewpoint
    ));
    let scale = legend("Distance", ends.map(|end| format!("{end:.0}")), shade);

    let rows = nearest.chunks(viewpoints).enumerate().map(|(class, views)| {
        let distance = extent(views.iter().map(|view| view.distance))[0];
        bar(
            &sample.class_name(class),
            &class_colour(class),
            distance / ends[1],
            &format!("{distance:.1}"),
            class == best.class,
        )
    });
    Ok(view_panel("The query", shape, viewpoint, bench)
        + &panel("", "Distance to each state", &(map + &scale))
        + &panel("", "Each class's nearest view: shorter is nearer", &bars(rows)))
}
