//! Numbers for exercises that the engine measures, named by a `generator` line.
//!
//! Whatever a student has to calculate with is rounded first, so that the numbers shown give the answer exactly.

use super::bench::Bench;
use super::error::{Result, fault};
use super::expression::Values;
use super::figures::{SMALL_RING, Score, contest, furniture, quarter_turn, small_trellis};
use crate::descriptor::{Wavelet, WaveletMoments};
use crate::fusion::Transition;
use crate::geometry::{Camera, Ring, ViewSphere};
use crate::observation::{Likelihood, canberra};
use crate::planning::aggregate;
use crate::random::Generator;
use crate::sensor::{Frame, Image};
use crate::shapes::Shape;
use rand::RngExt;

type Generate = fn(&mut Generator, &Bench, &mut Values) -> Result<()>;

pub(super) const GENERATORS: [(&str, Generate); 8] = [
    ("pixel", pixel),
    ("haar", haar),
    ("canberra", canberra_terms),
    ("fooled", fooled),
    ("trellis", trellis),
    ("pair", pair),
    ("rival-goodness", |random, bench, values| rival(Score::Aggregate, 0.02, random, bench, values)),
    ("rival-distance", |random, bench, values| rival(Score::Distance, 0.06, random, bench, values)),
];

fn pick<T: Copy>(items: &[T], random: &mut Generator) -> T {
    items[random.random_range(0..items.len() as u32) as usize]
}

fn to_decimals(number: f32, decimals: i32) -> f64 {
    (f64::from(number) * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

fn name_shape(shape: Shape, values: &mut Values) {
    values.set_text("shape", shape.to_string());
    values.set_text("object", shape.label().to_lowercase());
}

/// A pixel of a Kinect's frame that lies on an object and away from the middle, with the point that it sees.
fn pixel(random: &mut Generator, bench: &Bench, values: &mut Values) -> Result<()> {
    let (shape, azimuth) = (pick(&[Shape::Bed, Shape::Desk, Shape::Sofa], random), random.random_range(0..20_u32));
    let frame = Frame::render_depth(&bench.object(shape), &Camera::kinect(Ring::default().viewpoint(azimuth as usize)));
    let all = (0..frame.depth.height()).flat_map(|row| (0..frame.depth.width()).map(move |column| (column, row)));
    let seen: Vec<_> =
        all.filter(|&(column, row)| frame.depth.at(column, row) > 0.0 && column.abs_diff(320) > 40).collect();
    let (column, row) = pick(&seen, random);
    let depth = to_decimals(frame.depth.at(column, row), 2);
    let point = frame.intrinsics.ray(column as f32, row as f32) * depth as f32;
    name_shape(shape, values);
    for (name, value) in [("u", column as f32), ("v", row as f32), ("x", point.x), ("y", point.y)] {
        values.set(name, value);
    }
    values.set("z", depth);
    Ok(())
}

/// Four pixels, and their Haar coefficients.
fn haar(random: &mut Generator, _: &Bench, values: &mut Values) -> Result<()> {
    let pixels = [1..5, 5..10, -4..1, 3..8_i32].map(|tenths| random.random_range(tenths) as f32 / 10.0);
    let bands = Wavelet::Haar.split(&Image::new(2, pixels.into())).map(|band| band.at(0, 0));
    let names = ["a", "b", "c", "d", "average", "horizontal", "vertical", "diagonal"];
    names
        .into_iter()
        .zip(pixels.into_iter().chain(bands))
        .for_each(|(name, value)| values.set(name, to_decimals(value, 4)));
    Ok(())
}

/// Three values from the descriptors of two views, and their distance.
fn canberra_terms(random: &mut Generator, bench: &Bench, values: &mut Values) -> Result<()> {
    let [first, second] = [Shape::Chair, Shape::Table].map(|shape| {
        let viewpoint = Ring::default().viewpoint(random.random_range(0..20_u32) as usize);
        WaveletMoments::default().stages(&bench.window(shape, viewpoint)).values
    });
    let pairs = first.into_iter().zip(second).map(|(a, b)| [a, b].map(|value| to_decimals(value, 3) as f32));
    let usable: Vec<_> = pairs.filter(|&[a, b]| a > 0.0 && b > 0.0 && a != b).collect();
    let chosen = [0, 1, 2].map(|third| pick(&usable[third * usable.len() / 3..][..usable.len() / 3], random));
    for (number, [a, b]) in (1..).zip(chosen) {
        values.set(&format!("a{number}"), a);
        values.set(&format!("b{number}"), b);
    }
    values.set("distance", canberra(&chosen.map(|pair| pair[0]), &chosen.map(|pair| pair[1])));
    Ok(())
}

/// An object, a view that gets it wrong, and a second view with which HMM-indep gets it right.
fn fooled(random: &mut Generator, bench: &Bench, values: &mut Values) -> Result<()> {
    let mut shapes = furniture();
    let first = random.random_range(0..shapes.len() as u32);
    shapes.rotate_left(first as usize);
    for shape in shapes {
        let class = bench.sample()?.library.classes.iter().position(|name| *name == shape.to_string());
        let views: Vec<_> =
            (0..Ring::default().size).map(|place| bench.matched(shape, place)).collect::<Result<_>>()?;
        let wrong = (0..views.len()).filter(|&place| Some(views[place].1.best().0.class) != class);
        let pairs = wrong.flat_map(|wrong| (0..views.len()).map(move |second| (wrong, second)));
        let mended = |&(wrong, second): &(usize, usize)| {
            let mut trellis = crate::fusion::Trellis::new(&views[wrong].1);
            trellis.extend(Transition::uniform(views.len()), &views[second].1);
            Some(crate::first_largest(trellis.class_scores()).0) == class
        };
        let cases: Vec<_> = pairs.filter(mended).collect();
        if !cases.is_empty() {
            let (wrong, second) = pick(&cases, random);
            name_shape(shape, values);
            values.set_text("mistake", bench.sample()?.class_name(views[wrong].1.best().0.class));
            values.set("wrong", Ring::default().viewpoint(wrong).azimuth.degrees());
            values.set("mending", Ring::default().viewpoint(second).azimuth.degrees());
            return Ok(());
        }
    }
    Err(fault("no built-in object is ever mistaken"))
}

/// One class on a ring of four, seen three times with a quarter turn between views: `l11` to `l34` are Eq. 1's logs
/// by view and viewpoint, `d11` to `d34` the scores, `t0` to `t3` the moves' logs, and `p1` to `p3` the best path.
fn trellis(random: &mut Generator, _: &Bench, values: &mut Values) -> Result<()> {
    loop {
        let views = [(); 3].map(|()| {
            Likelihood::from_weights(SMALL_RING, [(); SMALL_RING].map(|()| random.random_range(1..20_u32) as f32))
        });
        let trellis = small_trellis(&views);
        let mut last = trellis.scores(2, 0).to_vec();
        last.sort_by(f32::total_cmp);
        // Rounding to two decimals must not change which path wins.
        if last[SMALL_RING - 1] - last[SMALL_RING - 2] < 0.1 {
            continue;
        }
        for (view, likelihood) in views.iter().enumerate() {
            for place in 0..SMALL_RING {
                values.set(&format!("l{}{}", view + 1, place + 1), likelihood.logs()[place]);
                values.set(&format!("d{}{}", view + 1, place + 1), trellis.scores(view, 0)[place]);
            }
            values.set(&format!("p{}", view + 1), trellis.path(0)[view] as f32 + 1.0);
        }
        for (ahead, &log) in quarter_turn().logs().iter().enumerate() {
            values.set(&format!("t{ahead}"), log);
        }
        return Ok(());
    }
}

fn any_candidate(random: &mut Generator, bench: &Bench) -> usize {
    pick(&bench.sphere.candidates().collect::<Vec<_>>(), random)
}

/// Two views of the bracket that overlap, with their goodness, the angle between them and G.
fn pair(random: &mut Generator, bench: &Bench, values: &mut Values) -> Result<()> {
    let first = any_candidate(random, bench);
    let overlapping: Vec<_> =
        bench.sphere.candidates().filter(|&view| (0.3..0.9).contains(&bench.sphere.cosine(first, view))).collect();
    let views = [first, pick(&overlapping, random)]
        .map(|view| (view, to_decimals(bench.goodness(Shape::Bracket, view), 2) as f32));
    values.set("g1", views[0].1);
    values.set("g2", views[1].1);
    values.set("angle", to_decimals(ViewSphere::travel(views.map(|view| view.0)), 1));
    values.set("aggregate", aggregate(&bench.sphere, &views));
    Ok(())
}

/// A start from which OLIVE can be beaten on the valve by `margin` of its score, and three views that do so.
fn rival(score: Score, margin: f32, random: &mut Generator, bench: &Bench, values: &mut Values) -> Result<()> {
    let shape = Shape::Valve;
    let best = contest::best_views(shape, score, bench);
    let beaten = |&seed: &u32| {
        let theirs = score.merit(shape, &contest::olive_plan(shape, seed, bench).views, bench);
        score.merit(shape, &best, bench) > theirs + margin * theirs.abs()
    };
    let first = random.random_range(0..contest::SEEDS);
    let seed = (first..contest::SEEDS).chain(0..first).find(beaten);
    values.set("seed", seed.ok_or_else(|| fault("OLIVE cannot be beaten on this part"))?);
    name_shape(shape, values);
    for (letter, view) in contest::LETTERS.into_iter().zip(best) {
        values.set(&format!("best_azimuth_{letter}"), ViewSphere::viewpoint(view).azimuth.degrees());
        values.set(&format!("best_elevation_{letter}"), ViewSphere::viewpoint(view).elevation);
    }
    Ok(())
}
