//! Figures of single views, their fusion, and how often it is right.

use super::controls::Sheet;
use super::drawing::{ACCENT, Axis, MUTED, Plot, WARM, address, bar, bars, chart, class_colour, numbers, panel};
use super::matching::view_panel;
use crate::fusion::{DEFAULT_SIGMA, Observation, Scheme};
use crate::geometry::Ring;
use crate::lessons::bench::Bench;
use crate::lessons::error::{Result, fault};
use crate::lessons::sample::{Conditions, QUERY_VIEWS};
use crate::paint;
use crate::shapes::Shape;
use crate::study::fusion::paper::table_2;

/// The paper's schemes, each with its key in Markdown and its colour.
const SCHEMES: [(&str, Scheme, &str); 4] = [
    ("hmm-indep", Scheme::HmmIndep, WARM),
    ("hmm-dep", Scheme::HmmDep, ACCENT),
    ("maxs", Scheme::Maxs, "var(--class-7)"),
    ("maxc", Scheme::Maxc, MUTED),
];

/// What each of the ring's views says on its own.
pub fn ring(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Object", Shape::Desk)?;
    let (chosen, viewpoint) = sheet.place("azimuth", "Camera's azimuth", 180.0);
    let (sample, ring) = (bench.sample()?, Ring::default());
    let verdicts: Vec<_> =
        (0..ring.size).map(|place| Ok(bench.matched(shape, place)?.1.best().0.class)).collect::<Result<_>>()?;
    let is_right = |class: usize| sample.library.classes[class] == shape.to_string();
    sheet.values.set_text("class", sample.class_name(verdicts[chosen]));
    sheet.values.set("right", verdicts.iter().filter(|&&class| is_right(class)).count() as f32);

    let mut marks = format!(
        "<circle cx=\"170\" cy=\"150\" r=\"130\" class=\"orbit\"/><circle cx=\"170\" cy=\"150\" r=\"104\" fill=\"var(--film)\"/>\
         <image x=\"92\" y=\"72\" width=\"156\" height=\"156\" href=\"{}\"/>",
        address(&paint::depth(&bench.window(shape, viewpoint).depth))
    );
    for (place, (&class, viewpoint)) in verdicts.iter().zip(ring.viewpoints()).enumerate() {
        let (sin, cos) = libm::sincosf(viewpoint.azimuth.degrees().to_radians());
        marks += &format!(
            "<g class=\"seat{}\" transform=\"translate({:.1} {:.1})\" data-set=\"azimuth={}\"><title>{}</title>\
             <circle r=\"15\" style=\"fill:{}\"/><text>{}</text></g>",
            if place == chosen { " chosen" } else { "" },
            170.0 + 130.0 * cos,
            150.0 - 130.0 * sin,
            viewpoint.azimuth.degrees(),
            sample.class_name(class),
            class_colour(class),
            if is_right(class) { "✓" } else { "✕" },
        );
    }
    let votes = (0..sample.library.classes.len()).map(|class| {
        let count = verdicts.iter().filter(|&&verdict| verdict == class).count();
        bar(
            &sample.class_name(class),
            &class_colour(class),
            count as f32 / ring.size as f32,
            &count.to_string(),
            is_right(class),
        )
    });
    let label =
        "Twenty cameras around the object, each marked right or wrong. The list beside it counts their verdicts.";
    Ok(panel("", "Each camera's own verdict", &chart(300.0, label, &marks))
        + &panel("", "Views that name each class", &bars(votes)))
}

/// Two views, and what a scheme makes of them.
pub fn fusion(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Object", Shape::Desk)?;
    let places = [sheet.place("first", "First view", 0.0), sheet.place("second", "Second view", 216.0)];
    let scheme = sheet.choice("scheme", "Scheme", &SCHEMES.map(|(key, scheme, _)| (key, scheme.label(), scheme)))?;
    let (sample, matches) = (bench.sample()?, [bench.matched(shape, places[0].0)?, bench.matched(shape, places[1].0)?]);
    let views = [0, 1].map(|view| Observation { likelihood: &matches[view].1, azimuth: places[view].1.azimuth });
    let fused = scheme.fuse(&views, DEFAULT_SIGMA).ok_or_else(|| fault("neither view sees the object"))?;
    sheet.values.set_text("class", sample.class_name(fused.class));
    sheet.values.set("right", u8::from(sample.library.classes[fused.class] == shape.to_string()));

    let mut html = String::new();
    for (view, name) in ["First", "Second"].into_iter().enumerate() {
        let likelihood = views[view].likelihood;
        sheet.values.set(
            &format!("p{}", view + 1),
            libm::expf(crate::first_largest(likelihood.of_class(fused.class).iter().copied()).1),
        );
        html += &view_panel(
            &format!("{name} alone: {}", sample.class_name(likelihood.best().0.class)),
            shape,
            places[view].1,
            bench,
        );
    }
    let rows = fused.scores.iter().enumerate().map(|(class, score)| {
        let share = libm::expf(score - fused.scores[fused.class]);
        bar(&sample.class_name(class), &class_colour(class), share, &format!("{share:.2}"), class == fused.class)
    });
    Ok(html + &panel("", "Together, relative to the best class", &bars(rows)))
}

/// Curves of recall, one for each scheme, with their numbers.
fn curves(mut plot: Plot, heading: &str, steps: &[f32], series: &[(Scheme, &str, Vec<f32>)]) -> String {
    for (_, colour, recalls) in series {
        let points = || steps.iter().zip(recalls).map(|(&step, &recall)| [step, recall]);
        plot.line(points(), colour, "line");
        points().for_each(|point| plot.dot(point, 2.8, colour));
    }
    let ends = series.iter().map(|curve| (curve.2[steps.len() - 1], curve.0.label()));
    plot.end_labels(steps[steps.len() - 1], ends.collect());
    let headings = [heading].into_iter().chain(series.iter().map(|curve| curve.0.label())).map(str::to_owned).collect();
    let row = |at: usize| {
        [steps[at].to_string()].into_iter().chain(series.iter().map(|curve| format!("{:.1}", curve.2[at]))).collect()
    };
    plot.finish("Each scheme's recall. The numbers follow in a table.")
        + &numbers([headings].into_iter().chain((0..steps.len()).map(row)))
}

/// Recall by the number of views, on the sample and in the paper.
pub fn recall(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let (sample, steps) = (bench.sample()?, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let chosen = sheet.counter("views", "Views", QUERY_VIEWS, 3);
    let mut side = |title: &str, prefix: &str, recall: &dyn Fn(Scheme, usize) -> f32| {
        let series = SCHEMES.map(|(key, scheme, colour)| {
            let recalls: Vec<_> = (1..=QUERY_VIEWS).map(|views| recall(scheme, views)).collect();
            sheet.values.set(&format!("{prefix}{}", key.trim_start_matches("hmm-")), recalls[chosen]);
            (scheme, colour, recalls)
        });
        let up = Axis("Recall in %", [65.0, 85.0], &[65.0, 70.0, 75.0, 80.0, 85.0]);
        let mut plot = Plot::new(220.0, Axis("Views", [0.8, 7.7], &steps), up);
        plot.line([[steps[chosen], 65.0], [steps[chosen], 85.0]], MUTED, "line dashed thin");
        plot.pad(["views", "_"]);
        panel("", title, &curves(plot, "Views", &steps, &series))
    };
    let ours = |scheme, views| sample.recall(scheme, Conditions { views, sigma: DEFAULT_SIGMA, error: 0.0 });
    let theirs = |scheme, views| table_2(scheme, views).map_or(0.0, |cell| cell[0] as f32);
    Ok(side("Measured here, on 150 objects", "", &ours) + &side("The paper's, on 4,899", "paper_", &theirs))
}

/// The two HMMs as the odometry gets worse.
pub fn odometry(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let (sample, steps) = (bench.sample()?, [0.0, 15.0, 30.0, 45.0, 60.0]);
    let error = sheet.slider("error", "True error of each move", [0.0, 60.0, 15.0], 0.0, "°");
    let sigma = sheet.slider("sigma", "σ that the model assumes", [5.0, 90.0, 5.0], DEFAULT_SIGMA, "°");
    let views = sheet.slider("views", "Views", [2.0, QUERY_VIEWS as f32, 1.0], 3.0, "") as usize;
    let series = [SCHEMES[1], SCHEMES[0]].map(|(key, scheme, colour)| {
        let recall = |error| sample.recall(scheme, Conditions { views, sigma, error });
        sheet.values.set(key.trim_start_matches("hmm-"), recall(error));
        (scheme, colour, steps.map(recall).to_vec())
    });
    let across = Axis("True error of each move in degrees", [-2.0, 80.0], &steps);
    let mut plot = Plot::new(220.0, across, Axis("Recall in %", [70.0, 85.0], &[70.0, 75.0, 80.0, 85.0]));
    plot.line([[error, 70.0], [error, 85.0]], MUTED, "line dashed thin");
    plot.pad(["error", "_"]);
    Ok(panel("", "With odometry and without", &curves(plot, "Error", &steps, &series)))
}
