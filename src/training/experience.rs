//! Calibrating a model on objects that it was not trained on.

use crate::fusion::{Calibration, DEFAULT_SIGMA, Observation, Scheme};
use crate::geometry::{Camera, Object, Ring};
use crate::observation::{Classifier, Library, Likelihood};
use crate::planning::{Discernment, Policy};
use crate::random::generator;
use crate::recognition::{DEFAULT_VIEWS, Experience};
use crate::sensor::Window;

/// The share of held-out objects that the limit on strangeness calls unknown. It is half of the 5% that we accept,
/// because other people's furniture is stranger than the training split's.
const WRONGLY_UNKNOWN: f32 = 0.025;
/// How often each object's views are drawn.
const RUNS: usize = 2;

/// An object's view from each viewpoint of the ring.
pub struct HeldOut {
    /// Its class.
    pub class: usize,
    /// What each view says.
    pub likelihoods: Vec<Likelihood>,
    /// Each view's strangeness, if the model gives one.
    pub strangeness: Vec<Option<f32>>,
}

impl HeldOut {
    /// As the learned model sees it.
    pub fn read(classifier: &Classifier, class: usize, object: &Object) -> Self {
        let read = |viewpoint| classifier.read(&Window::render(object, &Camera::kinect(viewpoint)));
        let readings = Classifier::ring().viewpoints().map(read);
        let (likelihoods, strangeness) = readings.map(|reading| (reading.likelihood, reading.strangeness)).unzip();
        Self { class, likelihoods, strangeness }
    }

    /// One of a library's objects, as the rest of the library sees it.
    pub fn left_out(library: &Library, index: &crate::observation::Index, object: usize) -> Self {
        let entry = &library.objects[object];
        let views: Vec<&[u8]> = entry.codes.chunks(library.setup.descriptor.length()).collect();
        let nearest = index.search(&views, &[object as u32]);
        let likelihoods = views.iter().zip(nearest).map(|(view, nearest)| index.likelihood(view, &nearest)).collect();
        Self { class: entry.class, likelihoods, strangeness: vec![None; views.len()] }
    }
}

/// Fits everything on `validation`, starting from a `guess`. `others` add to the statistics of the `active` policy.
pub fn gain_experience(ring: Ring, validation: &[HeldOut], others: &[HeldOut], guess: Calibration) -> Experience {
    let mut random = generator(0, "calibration");
    let objects = validation.iter().flat_map(|object| [object; RUNS]);
    let walks: Vec<Walk> =
        objects.map(|object| (object, Policy::Random.choose(ring.size, DEFAULT_VIEWS, &mut random))).collect();
    let calibration = descend(guess, |calibration| surprise(ring, &walks, calibration));
    let all = validation.iter().chain(others).map(|object| (object.class, object.likelihoods.as_slice()));
    Experience {
        calibration,
        discernment: Discernment::measure(all, calibration),
        unknown_above: (1..=DEFAULT_VIEWS).filter_map(|views| strangeness_limit(&walks, views)).collect(),
    }
}

/// An object, and the places from which it is seen.
type Walk<'a> = (&'a HeldOut, Vec<usize>);

/// The negative log probability of the true class, summed over the walks and over one, two, three and six views.
fn surprise(ring: Ring, walks: &[Walk], calibration: Calibration) -> f32 {
    let of_walk = |(object, places): &Walk| {
        let view = |&place: &usize| Observation {
            likelihood: &object.likelihoods[place],
            azimuth: ring.viewpoint(place).azimuth,
        };
        let views: Vec<_> = places.iter().map(view).collect();
        let fused = [1, 2, 3, DEFAULT_VIEWS]
            .map(|count| Scheme::Bayes.fuse_calibrated(&views[..count], DEFAULT_SIGMA, calibration));
        // A mislabelled object can be wrong beyond all doubt, and should not set the confidence for the others.
        fused.iter().flatten().map(|fused| -libm::logf(fused.shares()[object.class].max(1e-3))).sum::<f32>()
    };
    walks.iter().map(of_walk).sum()
}

/// Pattern search: steps along either setting while that helps, and then halves the step.
fn descend(start: Calibration, cost: impl Fn(Calibration) -> f32) -> Calibration {
    let (mut best, mut least) = (start, cost(start));
    for step in [0.2, 0.1, 0.05] {
        loop {
            let before = best;
            for [sharper, more] in [[step, 0.0], [-step, 0.0], [0.0, step], [0.0, -step]] {
                let correlation = (best.correlation + more).clamp(0.0, 1.0);
                let next = Calibration { sharpness: best.sharpness * libm::expf(sharper), correlation };
                let value = cost(next);
                if value < least {
                    (best, least) = (next, value);
                }
            }
            if best == before {
                break;
            }
        }
    }
    best
}

fn strangeness_limit(walks: &[Walk], views: usize) -> Option<f32> {
    let mean = |(object, places): &Walk| {
        Some(places[..views].iter().map(|&place| object.strangeness[place]).sum::<Option<f32>>()? / views as f32)
    };
    let mut means: Vec<f32> = walks.iter().filter_map(mean).collect();
    means.sort_by(|a, b| b.total_cmp(a));
    means.get((WRONGLY_UNKNOWN * means.len() as f32) as usize).copied()
}
