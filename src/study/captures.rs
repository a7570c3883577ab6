//! How much recognition loses between a clean render and a frame that has to be segmented.

use super::statistics::{Interval, RESAMPLES, bootstrap};
use crate::geometry::{Object, Viewpoint};
use crate::observation::Scale;
use crate::random::generator;
use crate::recognition::{Recogniser, Settings, Sighting};
use crate::sensor::{Scene, Target, capture_on_floor};
use rand::RngExt;
use serde::Serialize;

/// The ways to see an object that are compared: a name, the number of views, and whether poses are known.
const CONDITIONS: [(&str, usize, bool); 3] =
    [("1 view", 1, true), ("3 views with poses", 3, true), ("3 views without poses", 3, false)];

/// For each condition, whether the clean views and the captures named the object's class.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outcome([[bool; 2]; CONDITIONS.len()]);

impl Outcome {
    /// Sees an object from three random azimuths, at 15° to 55°: rendered, and captured on a floor. It is picked as the
    /// most prominent thing of the first frame, and followed by the poses. The choice of class is forced.
    pub fn new(recogniser: &Recogniser, object: &Object, name: &str, class: usize, seed: u64) -> Self {
        let mut random = generator(seed, name);
        let viewpoints =
            [(); 3].map(|()| Viewpoint::new(random.random_range(0.0..360.0), random.random_range(15.0..55.0)));
        let clean = viewpoints.map(|viewpoint| Some(recogniser.look(object, Scale::METRES, viewpoint)));

        let [first, second, third] = viewpoints.map(|viewpoint| capture_on_floor(object, viewpoint, &mut random));
        let scene = Scene::new(&first, None, 0);
        let mut views = [None, None, None];
        if !scene.things.is_empty() {
            let target = Target::new(&first, &scene, 0);
            let [second, third] = [second, third].map(|exposure| Some(target.view_in(&exposure, 0)?.1));
            views = [Some(target.view(&first, &scene, 0)), second, third];
        }
        let captured = views.map(|view| Some(recogniser.sight_captured(&view?, true)));

        Self(CONDITIONS.map(|(_, count, is_posed)| {
            [&clean, &captured].map(|sightings| {
                let used = sightings[..count].iter().flatten().map(|it| Sighting { is_posed, ..it.clone() });
                let verdict = Settings::default()
                    .suiting(recogniser.profile())
                    .verdict(recogniser.profile(), &used.collect::<Vec<_>>());
                verdict.is_some_and(|verdict| verdict.nearest == class)
            })
        }))
    }
}

/// Accuracy under one condition, in %.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Row {
    /// The views.
    pub condition: &'static str,
    /// From rendered views.
    pub clean: f64,
    /// From captures.
    pub captured: f64,
    /// The difference in points, with its paired 95% interval.
    pub loss: Interval,
}

/// A row for each condition, from at least one outcome.
pub fn summarise(outcomes: &[Outcome], seed: u64) -> Vec<Row> {
    let row = |(place, (condition, ..)): (usize, (&'static str, usize, bool))| {
        let intervals = bootstrap(&vec![0; outcomes.len()], RESAMPLES, seed, |drawn| {
            let [clean, captured] = [0, 1].map(|kind| {
                let right =
                    outcomes.iter().zip(drawn).map(|(outcome, &times)| u32::from(outcome.0[place][kind]) * times);
                100.0 * f64::from(right.sum::<u32>()) / outcomes.len() as f64
            });
            vec![clean, captured, clean - captured]
        });
        Row { condition, clean: intervals[0].value, captured: intervals[1].value, loss: intervals[2] }
    };
    CONDITIONS.into_iter().enumerate().map(row).collect()
}
