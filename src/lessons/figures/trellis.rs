//! Figures of transitions and the Viterbi algorithm.

use super::controls::Sheet;
use super::drawing::{
    ACCENT, Axis, MUTED, Plot, WARM, bar, bars, between, chart, class_colour, extent, legend, numbers, panel,
};
use crate::fusion::{Observation, Scheme, Transition, Trellis};
use crate::geometry::{Azimuth, Ring};
use crate::lessons::bench::Bench;
use crate::lessons::error::{Result, fault};
use crate::observation::Likelihood;
use crate::paint;
use crate::sensor::Image;
use crate::shapes::Shape;
use crate::study::table::rounded;

/// The viewpoints of the ring that is worked by hand, and its σ in degrees.
pub const SMALL_RING: usize = 4;
const SMALL_SIGMA: f32 = 60.0;

/// Eq. 3 on the small ring.
pub fn quarter_turn() -> Transition {
    Transition::dependent(SMALL_RING, 90.0, SMALL_SIGMA)
}

/// The trellis of views on the small ring, a quarter turn apart.
pub fn small_trellis(views: &[Likelihood]) -> Trellis {
    let mut trellis = Trellis::new(&views[0]);
    views[1..].iter().for_each(|view| trellis.extend(quarter_turn(), view));
    trellis
}

/// Three views of one class, filled in a node at a time.
pub fn by_hand(sheet: &mut Sheet, _: &Bench) -> Result<String> {
    let weights = [[8.0, 2.0, 7.0, 3.0], [3.0, 4.0, 2.0, 11.0], [12.0, 3.0, 3.0, 2.0]];
    let views = weights.map(|weights| Likelihood::from_weights(SMALL_RING, weights));
    let (trellis, moves, nodes) = (small_trellis(&views), quarter_turn(), views.len() * SMALL_RING);
    let step = sheet.stepper(nodes - SMALL_RING + 1);
    let (node, traced) = ((SMALL_RING + step).min(nodes - 1), SMALL_RING + step == nodes);
    let path = trellis.path(0);
    let (view, place) = (node / SMALL_RING, if traced { path[2] } else { node % SMALL_RING });
    let two = |number: f32| rounded(number.into(), 2);

    let at = |view: usize, place: usize| (68 + 116 * view, 52 + 60 * place);
    let edge = |view: usize, from: usize, to: usize, class: &str| {
        let ((x0, y0), (x1, y1)) = (at(view - 1, from), at(view, to));
        format!("<path class=\"edge {class}\" d=\"M{} {y0}L{} {y1}\"/>", x0 + 27, x1 - 27)
    };
    let mut marks: String = (0..SMALL_RING).filter(|_| !traced).map(|from| edge(view, from, place, "tried")).collect();
    let mut boxes = String::new();
    for (at_view, at_place) in (0..nodes).map(|node| (node / SMALL_RING, node % SMALL_RING)) {
        let number = at_view * SMALL_RING + at_place;
        let lit = if traced { path[at_view] == at_place } else { number == node };
        if at_view > 0 && number <= node {
            marks += &edge(at_view, trellis.predecessor(at_view, 0, at_place), at_place, if lit { "lit" } else { "" });
        }
        let ((x, y), score) = (at(at_view, at_place), trellis.scores(at_view, 0)[at_place]);
        boxes += &format!(
            "<g class=\"node{}\" transform=\"translate({x} {y})\" data-set=\"step={}\"><rect x=\"-27\" y=\"-22\" width=\"54\" height=\"44\" rx=\"8\"/>\
             <text y=\"-7\" class=\"score\">{}</text><text y=\"11\">{}</text></g>",
            if lit { " lit" } else { "" },
            number.saturating_sub(SMALL_RING) + 1,
            if number <= node { two(score) } else { "?".to_owned() },
            two(views[at_view].logs()[at_place]),
        );
    }
    marks.extend(
        (0..views.len()).map(|view| format!("<text x=\"{}\" y=\"14\">View {}</text>", at(view, 0).0, view + 1)),
    );
    marks.extend((0..SMALL_RING).map(|place| format!("<text x=\"18\" y=\"{}\">v{}</text>", at(0, place).1, place + 1)));

    let best = trellis.predecessor(view, 0, place);
    let before = trellis.scores(view - 1, 0);
    let arrivals = (0..SMALL_RING).map(|from| {
        let (total, class) =
            (before[from] + moves.log(from, place), if from == best { " class=\"strong\"" } else { "" });
        format!(
            "<tr{class}><th>v{}</th><td>{}</td><td>{}</td><td>{}</td></tr>",
            from + 1,
            two(before[from]),
            two(moves.log(from, place)),
            two(total)
        )
    });
    let table = format!(
        "<table><tr><th>From</th><th>Its score</th><th>The move</th><th>Sum</th></tr>{}</table>",
        arrivals.collect::<String>()
    );
    let named = [
        ("view", view as f32 + 1.0),
        ("place", place as f32 + 1.0),
        ("before", before[best]),
        ("move", moves.log(best, place)),
    ];
    named.into_iter().for_each(|(name, value)| sheet.values.set(name, value));
    sheet.values.set("seen", views[view].logs()[place]);
    sheet.values.set("score", trellis.scores(view, 0)[place]);
    let story = match traced {
        true => format!(
            "The best final score is at v{}. Its kept edges lead back through v{} to v{}.",
            path[2] + 1,
            path[1] + 1,
            path[0] + 1
        ),
        false => format!("The best way into v{} comes from v{}, so only that edge is kept.", place + 1, best + 1),
    };
    let logs = (0..SMALL_RING).map(|place| {
        [format!("v{}", place + 1)].into_iter().chain(views.iter().map(|view| two(view.logs()[place]))).collect()
    });
    let logs = numbers([["ln P", "View 1", "View 2", "View 3"].map(str::to_owned).to_vec()].into_iter().chain(logs));
    let drawing = chart(262.0, &format!("A trellis of three views and four viewpoints. {story}"), &(marks + &boxes));
    sheet.values.set_text("story", story);
    Ok(panel("", "Score D above, the view's own ln P below", &(drawing + &logs))
        + &panel("", &format!("Four ways into v{} at view {}", place + 1, view + 1), &table))
}

/// The engine's trellis for an object that is seen four times.
pub fn real(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    const VIEWS: usize = 4;
    let shape = sheet.shape("shape", "Object", Shape::Chair)?;
    let (first, _) = sheet.place("first", "First view", 198.0);
    let stride = sheet.slider("turn", "Turn between views", [18.0, 90.0, 18.0], 36.0, "°");
    let error = sheet.slider("error", "Odometry's error", [-54.0, 54.0, 18.0], 0.0, "°");
    let sigma = sheet.slider("sigma", "σ", [5.0, 90.0, 5.0], 10.0, "°");
    let (sample, ring) = (bench.sample()?, Ring::default());
    let places: [usize; VIEWS] = std::array::from_fn(|view| (first + view * (stride / 18.0) as usize) % ring.size);
    let matches: Vec<_> = places.iter().map(|&place| bench.matched(shape, place)).collect::<Result<_>>()?;
    let views = matches.iter().zip(0_u8..).map(|(matched, view)| Observation {
        likelihood: &matched.1,
        azimuth: Azimuth::new(f32::from(view) * (stride + error)),
    });
    let fused =
        Scheme::HmmDep.fuse(&views.collect::<Vec<_>>(), sigma).ok_or_else(|| fault("no view sees the object"))?;
    let path = fused.trellis.path(fused.class);
    let angles =
        |places: &[usize]| places.iter().map(|place| format!("{}°", 18 * place)).collect::<Vec<_>>().join(", ");
    sheet.values.set_text("class", sample.class_name(fused.class));
    sheet.values.set_text("path", angles(&path));
    sheet.values.set_text("truth", angles(&places));
    sheet.values.set("score", fused.scores[fused.class]);

    let across = Axis("Viewpoint in degrees", [-9.0, 351.0], &[0.0, 90.0, 180.0, 270.0]);
    let mut plot = Plot::new(190.0, across, Axis("View", [VIEWS as f32 + 0.5, 0.5], &[1.0, 2.0, 3.0, 4.0]));
    let logs: Vec<f32> = matches.iter().flat_map(|matched| matched.1.of_class(fused.class)).copied().collect();
    let ends = extent(logs.iter().copied());
    plot.cells(&Image::new(ring.size, logs.iter().map(|&log| paint::value(between(log, ends))).collect()));
    for view in 0..VIEWS {
        plot.pin([18.0 * path[view] as f32, view as f32 + 1.0], "hollow", "");
        plot.dot([18.0 * places[view] as f32, view as f32 + 1.0], 3.0, "#e5322d");
    }
    let map = plot.finish(&format!(
        "The best path runs through {}, and the camera stood at {}.",
        angles(&path),
        angles(&places)
    ));
    let scale = legend("ln P", ends.map(|end| rounded(end.into(), 1)), paint::value);
    let rows = fused.scores.iter().enumerate().map(|(class, &score)| {
        let share = libm::expf(score - fused.scores[fused.class]);
        bar(&sample.class_name(class), &class_colour(class), share, &rounded(score.into(), 1), class == fused.class)
    });
    let title = format!("The {}'s best path (rings) and the truth (dots)", sample.class_name(fused.class));
    Ok(panel("", &title, &(map + &scale)) + &panel("", "Each class's best score", &bars(rows)))
}

/// Eq. 3 around the paper's ring.
pub fn transition(sheet: &mut Sheet, _: &Bench) -> Result<String> {
    let turn = sheet.slider("turn", "Measured turn", [0.0, 359.0, 1.0], 100.0, "°");
    let sigma = sheet.slider("sigma", "σ", [2.0, 180.0, 1.0], 10.0, "°");
    let ring = Ring::default();
    let moves = Transition::dependent(ring.size, turn, sigma);
    let (best, log) = crate::first_largest(moves.logs().iter().copied());
    let likeliest = ring.viewpoint(best).azimuth;
    sheet.values.set("likeliest", likeliest.degrees());
    sheet.values.set("miss", Azimuth::new(turn).turn_from(likeliest));
    sheet.values.set("probability", libm::expf(log));

    let across = Axis("Turn between the two viewpoints in degrees", [-9.0, 360.0], &[0.0, 90.0, 180.0, 270.0, 360.0]);
    let mut plot = Plot::new(200.0, across, Axis("Probability", [0.0, 1.0], &[0.0, 0.5, 1.0]));
    for (viewpoint, &log) in ring.viewpoints().zip(moves.logs()) {
        plot.column([-7.5, 7.5].map(|side| viewpoint.azimuth.degrees() + side), libm::expf(log), ACCENT);
    }
    plot.line([[-9.0, 0.05], [360.0, 0.05]], MUTED, "line dashed thin");
    plot.line([[turn, 0.0], [turn, 1.0]], WARM, "line dashed");
    plot.pad(["turn", "_"]);
    let label =
        format!("The likeliest move is {}°, with a probability of {:.2}.", likeliest.degrees(), libm::expf(log));
    Ok(panel("", "The twenty possible moves", &plot.finish(&label)))
}
