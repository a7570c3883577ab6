//! Figures that score three views of a part against a planner's.

use super::controls::Sheet;
use super::drawing::{ACCENT, MUTED, Plot, bar, bars, panel};
use super::exploring::{direction, goodness_map, map, map_views, on_map, photograph};
use crate::first_largest;
use crate::geometry::ViewSphere;
use crate::lessons::bench::Bench;
use crate::lessons::error::Result;
use crate::planning::{Method, Plan, Rig, aggregate};
use crate::shapes::Shape;

/// The names of a student's views.
pub const LETTERS: [&str; 3] = ["a", "b", "c"];
/// How many random starts a planner may be given. Each is run once, however large the class.
pub const SEEDS: u32 = 30;

/// What a set of views is judged by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Score {
    /// G, which OLIVE climbs.
    Aggregate,
    /// The mean distance from a held-out view to the nearest kept one: the paper's d(v, R) with a minimum for its sum.
    Distance,
}

impl Score {
    fn of(self, shape: Shape, views: &[usize], bench: &Bench) -> f32 {
        match self {
            Self::Aggregate => aggregate(
                &bench.sphere,
                &views.iter().map(|&view| (view, bench.goodness(shape, view))).collect::<Vec<_>>(),
            ),
            Self::Distance => {
                let gaps = gaps(shape, views, bench);
                gaps.iter().sum::<f32>() / gaps.len() as f32
            }
        }
    }

    /// The score, with a sign that makes more of it better.
    pub fn merit(self, shape: Shape, views: &[usize], bench: &Bench) -> f32 {
        self.of(shape, views, bench) * if self == Self::Distance { -1.0 } else { 1.0 }
    }

    fn bar(self, label: &str, score: f32, strong: bool) -> String {
        let (most, decimals) = if self == Self::Distance { (50.0, 2) } else { (2.6, 3) };
        bar(label, if strong { ACCENT } else { MUTED }, score / most, &format!("{score:.decimals$}"), strong)
    }

    fn heading(self) -> &'static str {
        if self == Self::Distance {
            "Mean distance: shorter is better"
        } else {
            "Aggregate goodness G: longer is better"
        }
    }

    /// The map that helps to improve this score.
    fn map(self, shape: Shape, views: &[usize], bench: &Bench) -> (Plot, String) {
        if self == Self::Aggregate {
            return goodness_map(shape, bench);
        }
        let (gaps, queries) = (gaps(shape, views, bench), bench.sphere.queries().collect::<Vec<_>>());
        let nearest_gap = |view| gaps[first_largest(queries.iter().map(|&query| bench.sphere.cosine(view, query))).0];
        map("Distance", &map_views().map(nearest_gap).collect::<Vec<_>>(), 0, 0.7)
    }
}

/// Each held-out view's distance to the nearest of some views.
fn gaps(shape: Shape, views: &[usize], bench: &Bench) -> Vec<f32> {
    let rows: Vec<_> = views.iter().map(|&view| bench.distances(shape, view)).collect();
    (0..rows[0].len()).map(|query| rows.iter().map(|row| row[query]).fold(f32::INFINITY, f32::min)).collect()
}

struct BenchRig<'a>(Shape, &'a Bench);

impl Rig for BenchRig<'_> {
    fn goodness(&mut self, view: usize) -> f32 {
        self.1.goodness(self.0, view)
    }

    fn appearance(&mut self, _: usize) -> Vec<f32> {
        unreachable!("only coverage asks, and lessons do not run it")
    }
}

fn plan(method: Method, shape: Shape, seed: u32, bench: &Bench) -> Plan {
    let run = || method.plan(&bench.sphere, &mut [BenchRig(shape, bench)], LETTERS.len(), seed.into()).remove(0);
    bench.plans.get((method, shape, seed), run)
}

pub fn olive_plan(shape: Shape, seed: u32, bench: &Bench) -> Plan {
    plan(Method::Olive, shape, seed, bench)
}

fn map_candidates(bench: &Bench) -> Vec<usize> {
    bench.sphere.candidates().filter(|view| map_views().any(|cell| cell == *view)).collect()
}

pub fn best_views(shape: Shape, score: Score, bench: &Bench) -> [usize; 3] {
    bench.best_views.get((shape, score), || search(shape, score, bench))
}

/// Three good views among the map's: each in turn is replaced by the best one, given the other two.
fn search(shape: Shape, score: Score, bench: &Bench) -> [usize; 3] {
    let pool = map_candidates(bench);
    let mut views = [1, 2, 3].map(|quarter| pool[quarter * pool.len() / 4]);
    for turn in (0..views.len()).cycle().take(3 * views.len()) {
        let merit = |&view: &usize| {
            let mut changed = views;
            changed[turn] = view;
            score.merit(shape, &changed, bench)
        };
        views[turn] = pool[first_largest(pool.iter().map(merit)).0];
    }
    views
}

fn photographs(shape: Shape, views: &[usize], bench: &Bench) -> String {
    let pictures = views.iter().zip(LETTERS).map(|(&view, letter)| {
        panel("third", &format!("View {}", letter.to_uppercase()), &photograph(shape, view, bench))
    });
    format!("<div class=\"strip\">{}</div>", pictures.collect::<String>())
}

fn pin_all(plot: &mut Plot, views: &[usize]) {
    views.iter().zip(LETTERS).for_each(|(&view, letter)| plot.pin(on_map(view), "", &letter.to_uppercase()));
}

/// Four ways to choose three views, judged by how near they leave the held-out views.
pub fn planners(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Part", Shape::Bracket)?;
    let seed = sheet.slider("seed", "Random start", [0.0, 20.0, 1.0], 0.0, "") as u32;
    let options = [
        ("top", "Top three", None),
        ("random", "Random", Some(Method::Random)),
        ("evs-pi", "EVS-PI", Some(Method::EvsPi)),
        ("olive", "OLIVE", Some(Method::Olive)),
    ];
    let chosen = sheet.choice("planner", "Planner", &options)?;
    let choose = |method: Option<Method>| {
        method.map(|method| plan(method, shape, seed, bench)).unwrap_or_else(|| {
            let mut captures = map_candidates(bench);
            captures.sort_by(|&a, &b| bench.goodness(shape, b).total_cmp(&bench.goodness(shape, a)));
            Plan { views: captures[..LETTERS.len()].to_vec(), captures }
        })
    };
    let (Plan { views, captures }, score) = (choose(chosen), Score::Distance);
    sheet.values.set("distance", score.of(shape, &views, bench));
    sheet.values.set("captures", captures.len() as f32);
    let rows = options
        .map(|(_, label, method)| score.bar(label, score.of(shape, &choose(method).views, bench), method == chosen));
    let (mut plot, scale) = score.map(shape, &views, bench);
    pin_all(&mut plot, &views);
    let map = plot.finish("How far each direction's view is from the nearest of the three kept views.");
    Ok(panel("", "Bright directions are poorly served", &(map + &scale))
        + &panel("", score.heading(), &(bars(rows) + &photographs(shape, &views, bench))))
}

/// A student's three views against OLIVE's.
pub fn contest(sheet: &mut Sheet, bench: &Bench) -> Result<String> {
    let shape = sheet.shape("shape", "Part", Shape::Bracket)?;
    let seed = sheet.slider("seed", "OLIVE's start", [0.0, SEEDS as f32, 1.0], 0.0, "") as u32;
    let score = sheet.choice(
        "score",
        "Score",
        &[("goodness", "Goodness", Score::Aggregate), ("distance", "Distance", Score::Distance)],
    )?;
    let moved = sheet.choice("move", "View to move", &[("a", "A", "a"), ("b", "B", "b"), ("c", "C", "c")])?;
    let views: Vec<_> = (LETTERS.into_iter().zip([60.0, 90.0, 120.0]))
        .map(|(letter, azimuth)| {
            sheet.folded = letter != moved;
            direction(sheet, &format!("_{letter}"), &format!(" of {}", letter.to_uppercase()), [azimuth, 5.0], bench)
        })
        .collect();
    let rival = olive_plan(shape, seed, bench);
    let [yours, theirs] = [&views, &rival.views].map(|views| score.of(shape, views, bench));
    sheet.values.set("yours", yours);
    sheet.values.set("olive", theirs);
    sheet.values.set("captures", rival.captures.len() as f32);

    let (mut plot, scale) = score.map(shape, &views, bench);
    rival.views.iter().for_each(|&view| plot.pin(on_map(view), "rival", "O"));
    pin_all(&mut plot, &views);
    plot.pad([&format!("azimuth_{moved}"), &format!("elevation_{moved}")]);
    let places = rival
        .views
        .iter()
        .map(|&view| ViewSphere::viewpoint(view))
        .map(|at| format!("azimuth {}° and elevation {}°", at.azimuth.degrees(), at.elevation));
    let map = plot.finish(&format!("Your views and OLIVE's, which are at {}.", places.collect::<Vec<_>>().join("; ")));
    let rows = [score.bar("You", yours, true), score.bar("OLIVE", theirs, false)];
    Ok(panel("", "Your views A, B and C, and OLIVE's, O", &(map + &scale))
        + &panel("", score.heading(), &(bars(rows) + &photographs(shape, &views, bench))))
}
