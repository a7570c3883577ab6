//! Everything that is tried on one object. Every draw is seeded by its label.

use super::Guess;
use crate::first_largest;
use crate::formats::MeshFile;
use crate::geometry::{Azimuth, Mesh, Object, Ring, UpAxis, ViewSphere, Viewpoint};
use crate::observation::{Scale, Specimen};
use crate::planning::{Analysis, Policy, Weights, aggregate};
use crate::random::{Generator, generator};
use crate::recognition::{DEFAULT_VIEWS, Profile, Recogniser, Settings, Sighting, Verdict, stand_up};
use crate::sensor::Disturbance;
use nalgebra::Vector3;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::sync::LazyLock;
use strum::VariantArray;

/// How many of the seeds also take three noisy views, which are slow.
const NOISY_SEEDS: u64 = 2;

/// The ways to choose views that are compared: a policy, or else OLIVE's goodness.
pub(super) const CHOOSERS: [Option<Policy>; 4] =
    [Some(Policy::Random), Some(Policy::Spread), Some(Policy::Active), None];

/// What the default settings make of a file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Visit {
    /// Whether the likeliest class was the true one.
    pub right: bool,
    /// Whether the object was called unknown.
    pub unknown: bool,
    /// The up axis that was used.
    pub up: UpAxis,
    /// How many views were taken.
    pub views: usize,
}

/// How one labelled object fared.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// For each model, way to choose views and seed: the guesses from one to six views.
    pub(super) walks: Vec<[Vec<[Guess; DEFAULT_VIEWS]>; CHOOSERS.len()]>,
    /// The share of right verdicts from three noisy views at any azimuth and pitch.
    pub(super) noisy: f64,
    /// With the default settings and Z given as up: as saved, and at any heading.
    pub(super) told: [Visit; 2],
    /// The same with no hint: as saved, at any heading, and at any heading with Y up.
    pub(super) untold: [Visit; 3],
    /// On any side and at any heading, against the taught library.
    pub(super) taught: Option<Visit>,
}

/// The models under study.
pub struct Examiner {
    /// The learned model, then the paper's.
    pub models: [Recogniser; 2],
    /// A library of [`Self::specimen`]s, if the collection has training meshes.
    pub taught: Option<Recogniser>,
    /// How many times each object's views are drawn.
    pub seeds: u64,
}

impl Examiner {
    /// A specimen of an upright mesh that has been turned any way.
    pub fn specimen(id: &str, class: &str, mesh: &Mesh) -> Specimen {
        let object = Object::new(&tumbled(mesh, &mut generator(0, id)), UpAxis::Z);
        Specimen::new(id.to_owned(), class.to_owned(), &object, Scale::METRES)
    }

    /// Tries everything on an upright mesh of a class.
    pub fn examine(&self, id: &str, class: &str, mesh: &Mesh) -> Record {
        let (object, random) = (Object::new(mesh, UpAxis::Z), &mut generator(0, id));
        let seeds: Vec<u64> = (0..self.seeds).map(|_| random.random()).collect();
        let ring: Vec<_> = self.models[0].profile().ring.viewpoints().collect();
        let goodness_at = |&viewpoint| Analysis::of_object(&object, viewpoint).measures.goodness(Weights::default());
        let goodness: Vec<f32> = ring.iter().map(goodness_at).collect();
        let walks = self.models.iter().map(|model| {
            let views: Vec<_> = ring.iter().map(|&viewpoint| model.look(&object, Scale::METRES, viewpoint)).collect();
            let all_round = AllRound { profile: model.profile(), views: &views, goodness: &goodness, class };
            CHOOSERS.map(|chooser| seeds.iter().map(|&seed| all_round.walk(chooser, seed)).collect())
        });
        let noisy = (0..NOISY_SEEDS).filter(|_| self.is_right_in_noise(&object, class, random)).count();

        let heading = Azimuth::new(random.random_range(0.0..360.0));
        let [z_up, y_up] = [UpAxis::Z, UpAxis::Y].map(|up| saved(mesh, heading, up));
        let visit = |model, mesh: &Mesh, up| {
            let file = MeshFile { up, ..MeshFile::bare(mesh.clone()) };
            Self::visit(model, Some(class), &file, seeds[0])
        };
        Record {
            walks: walks.collect(),
            noisy: noisy as f64 / NOISY_SEEDS as f64,
            told: [mesh, &z_up].map(|mesh| visit(&self.models[0], mesh, Some(UpAxis::Z))),
            untold: [mesh, &z_up, &y_up].map(|mesh| visit(&self.models[0], mesh, None)),
            taught: self.taught.as_ref().map(|taught| visit(taught, &tumbled(mesh, random), Some(UpAxis::Z))),
        }
    }

    /// What `vantage classify` does with a file and a seed.
    pub fn visit(model: &Recogniser, class: Option<&str>, file: &MeshFile, seed: u64) -> Visit {
        let ((object, up, _), settings) = (stand_up(file), Settings { seed, ..Settings::default() });
        let sightings = settings.observe(model, &object, file.into(), None);
        let verdict = settings.verdict(model.profile(), &sightings);
        Visit {
            right: class.is_some_and(|class| guess(model.profile(), verdict.as_ref(), class).right),
            unknown: verdict.is_none_or(|verdict| verdict.unknown),
            up,
            views: sightings.len(),
        }
    }

    fn is_right_in_noise(&self, object: &Object, class: &str, random: &mut Generator) -> bool {
        let model = &self.models[0];
        let views = [(); 3].map(|()| {
            let viewpoint = Viewpoint::new(random.random_range(0.0..360.0), random.random_range(10.0..60.0));
            let window = Disturbance { noise: 1.0, ..Disturbance::default() }.window(object, viewpoint, random);
            model.sight(window, Scale::METRES, viewpoint)
        });
        guess(model.profile(), Settings::default().verdict(model.profile(), &views).as_ref(), class).right
    }
}

/// The forced choice.
fn guess(profile: &Profile, verdict: Option<&Verdict>, class: &str) -> Guess {
    verdict.map_or_else(Guess::default, |verdict| Guess {
        confidence: verdict.shares[verdict.nearest],
        right: profile.classes[verdict.nearest].eq_ignore_ascii_case(class),
    })
}

/// An upright mesh as a file would hold it, at a heading and with an axis up.
fn saved(mesh: &Mesh, heading: Azimuth, up: UpAxis) -> Mesh {
    let turn = (up.rotation().inverse() * heading.rotation()).cast::<f64>();
    let positions = mesh.positions().iter().map(|&position| (turn * Vector3::from(position)).into());
    Mesh::new(positions.collect(), mesh.triangles().to_vec()).expect("a turn changes nothing that is checked")
}

fn tumbled(mesh: &Mesh, random: &mut Generator) -> Mesh {
    let heading = Azimuth::new(random.random_range(0.0..360.0));
    saved(mesh, heading, *UpAxis::VARIANTS.choose(random).expect("there are axes"))
}

/// An object's views from every place of the ring, so that a walk only has to pick among them.
struct AllRound<'a> {
    profile: &'a Profile,
    views: &'a [Sighting],
    goodness: &'a [f32],
    class: &'a str,
}

impl AllRound<'_> {
    /// The guesses from one to six views. Only evenly spread views depend on how many are to come.
    fn walk(&self, chooser: Option<Policy>, seed: u64) -> [Guess; DEFAULT_VIEWS] {
        // Every walk starts where the random one does, so that their differences are paired.
        let start = Policy::Random.choose(self.views.len(), 1, &mut generator(seed, "views"))[0];
        let mut places = vec![start];
        std::array::from_fn(|earlier| {
            let taken = |places: &[usize]| places.iter().map(|&place| &self.views[place]).collect::<Vec<_>>();
            match chooser {
                _ if earlier == 0 => {}
                Some(Policy::Active) => places.extend(self.profile.best_place(&Sighting::as_commanded(taken(&places)))),
                Some(policy) => {
                    let (ring, plan) =
                        (self.views.len(), policy.choose(self.views.len(), earlier + 1, &mut generator(seed, "views")));
                    places = plan.iter().map(|place| (place + ring - plan[0] + start) % ring).collect();
                }
                None => places.push(self.best_by_goodness(&places)),
            }
            guess(self.profile, Settings::default().verdict(self.profile, taken(&places)).as_ref(), self.class)
        })
    }

    /// The place that raises OLIVE's aggregate most. Unlike the policies, it has already seen every view.
    fn best_by_goodness(&self, kept: &[usize]) -> usize {
        static RING: LazyLock<ViewSphere> =
            LazyLock::new(|| ViewSphere::of_frames(&Vec::from_iter(Ring::default().viewpoints())));
        let with = |place: usize| {
            let views: Vec<_> = kept.iter().chain([&place]).map(|&view| (view, self.goodness[view])).collect();
            if kept.contains(&place) { f32::NEG_INFINITY } else { aggregate(&RING, &views) }
        };
        first_largest((0..self.views.len()).map(with)).0
    }
}
