//! The small, fixed part of ModelNet10 that lessons match against and score on.

use super::error::{Result, fault};
use super::memo::Memo;
use crate::formats::NpzWriter;
use crate::fusion::{Observation, Scheme, odometry};
use crate::geometry::{Azimuth, Ring};
use crate::observation::{Index, Library, Likelihood, Nearest, decode};
use crate::random::generator;
use rand::RngExt;
use std::cell::OnceCell;

/// Objects a class. All their views make two thirds of a megabyte.
const MEMBERS: usize = 15;
/// Views of each object that serve as queries: the most that the paper fuses.
pub(super) const QUERY_VIEWS: usize = 6;

/// A view of one of the sample's objects, matched against all the others.
pub(super) struct Query {
    pub place: usize,
    pub likelihood: Likelihood,
}

/// Some of an object's queries, in the order taken.
pub(super) struct Visit<'a> {
    pub class: usize,
    pub views: Vec<&'a Query>,
}

impl Visit<'_> {
    /// Where the camera truly stood.
    pub fn path(&self) -> Vec<Azimuth> {
        self.views.iter().map(|view| Ring::default().viewpoint(view.place).azimuth).collect()
    }
}

/// How a scheme is put to the test.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub views: usize,
    /// σ of Eq. 3.
    pub sigma: f32,
    /// The odometry's true error, in degrees a move.
    pub error: f32,
}

/// A library whose objects are also the queries, each with itself left out, as in the paper.
pub struct Sample {
    pub(super) library: Library,
    index: Index,
    queries: OnceCell<Vec<Vec<Query>>>,
    recalls: Memo<(Scheme, usize, u32, u32), f32>,
}

impl Sample {
    /// Its file under `static/`.
    pub const FILE: &str = "modelnet10-lessons.vlib";

    /// Takes objects at even steps through each class's list, with no regard to how well they are recognised.
    pub fn cut(mut library: Library) -> Library {
        let classes = library.objects.chunk_by(|a, b| a.class == b.class);
        let chosen =
            classes.flat_map(|all| (0..MEMBERS).map(|at| all[(2 * at + 1) * all.len() / (2 * MEMBERS)].clone()));
        library.objects = chosen.collect();
        library.pictures.clear();
        library
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let library = Library::from_bytes(bytes).map_err(|error| fault(error.to_string()).at(Self::FILE))?;
        Ok(Self { index: library.index(), library, queries: OnceCell::new(), recalls: Memo::default() })
    }

    /// A class's name in words.
    pub(super) fn class_name(&self, class: usize) -> String {
        self.library.classes[class].replace('_', " ")
    }

    /// Eq. 2 and Eq. 1 for an encoded view.
    pub(super) fn look(&self, codes: &[u8], left_out: &[u32]) -> (Vec<Nearest>, Likelihood) {
        let nearest = self.index.search(&[codes], left_out).remove(0);
        let likelihood = self.index.likelihood(codes, &nearest);
        (nearest, likelihood)
    }

    /// For each object, its queries from distinct random places.
    pub(super) fn queries(&self) -> &[Vec<Query>] {
        self.queries.get_or_init(|| {
            let (setup, mut random) = (self.library.setup, generator(0, "lesson queries"));
            let of_object = |(object, entry): (u32, &crate::observation::Entry)| {
                let mut views: Vec<_> = entry.codes.chunks(setup.descriptor.length()).enumerate().collect();
                let mut draw = || views.swap_remove(random.random_range(0..views.len() as u32) as usize);
                let query = |(place, codes)| Query { place, likelihood: self.look(codes, &[object]).1 };
                (0..QUERY_VIEWS).map(|_| draw()).map(query).collect()
            };
            (0..).zip(&self.library.objects).map(of_object).collect()
        })
    }

    /// Every object, visited once from each of its queries onwards.
    pub(super) fn visits(&self, views: usize) -> impl Iterator<Item = Visit<'_>> {
        self.library.objects.iter().zip(self.queries()).flat_map(move |(entry, queries)| {
            let from = move |first| queries.iter().cycle().skip(first).take(views).collect();
            (0..QUERY_VIEWS).map(move |first| Visit { class: entry.class, views: from(first) })
        })
    }

    /// A scheme's recall in percent. The classes are equally large, so it is also the macro recall.
    pub(super) fn recall(&self, scheme: Scheme, Conditions { views, sigma, error }: Conditions) -> f32 {
        let mut random = generator(0, "lesson odometry");
        let verdicts = self.visits(views).map(|visit| {
            let reported = visit.views.iter().zip(odometry(&visit.path(), error, &mut random));
            let seen: Vec<_> =
                reported.map(|(view, azimuth)| Observation { likelihood: &view.likelihood, azimuth }).collect();
            scheme.fuse(&seen, sigma).is_some_and(|fused| fused.class == visit.class)
        });
        self.recalls.get((scheme, views, sigma.to_bits(), error.to_bits()), || percentage(verdicts))
    }

    /// Every descriptor's values, by object and viewpoint.
    pub(super) fn values(&self) -> impl Iterator<Item = f32> {
        self.library.objects.iter().flat_map(|entry| &entry.codes).copied().map(decode)
    }

    /// The sample for the Python exercise, with the arrays of `vantage study fusion --descriptors`.
    pub(super) fn to_npz(&self) -> Vec<u8> {
        let Library { setup, classes, objects, credit, .. } = &self.library;
        let names: Vec<_> =
            objects.iter().map(|entry| format!("{}/train/{}", classes[entry.class], entry.name)).collect();
        NpzWriter::default()
            .numbers("format", &[], [1.0])
            .text("provenance", credit.clone())
            .strings("objects", &names)
            .strings("classes", classes)
            .numbers("descriptors", &[objects.len(), setup.ring.size, setup.descriptor.length()], self.values())
            .finish()
    }
}

/// How many of some verdicts are right, in percent.
pub(super) fn percentage(verdicts: impl Iterator<Item = bool>) -> f32 {
    let (right, all) = verdicts.fold((0_u32, 0_u32), |(right, all), verdict| (right + u32::from(verdict), all + 1));
    100.0 * right as f32 / all as f32
}
