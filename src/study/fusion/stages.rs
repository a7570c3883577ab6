//! The tasks of each stage of a run.

use super::learned::{learned_evidence, profile};
use super::run::{Search, Step};
use super::score::{Evidence, Query};
use super::work::Work;
use super::{Capture, Gallery, Protocol, Run, Stage, Task};
use crate::descriptor::Model;

/// Objects in a task of the default study: enough to hide the cost of a message, and few enough to share out evenly.
const BATCH: usize = 24;

/// Deals items out like cards, so that every batch, and so every partial result, is a fair sample of the classes.
fn deal<T>(items: impl ExactSizeIterator<Item = T>, size: usize) -> Vec<Vec<T>> {
    let count = items.len().div_ceil(size.max(1));
    let mut batches: Vec<Vec<T>> = std::iter::repeat_with(Vec::new).take(count).collect();
    items.enumerate().for_each(|(place, item)| batches[place % count].push(item));
    batches
}

impl Capture {
    /// A rough cost of describing one object, where a plain view costs 1.
    fn cost(self) -> f64 {
        let full_frame = self.disturbance.noise > 0.0 || self.disturbance.occlusion > 0.0;
        let slow = full_frame || self.setup.descriptor.model() != Model::Wavelet;
        self.setup.ring.size as f64 * if slow { 8.0 } else { 1.0 }
    }
}

impl Run {
    /// The captures that each object still lacks.
    pub(super) fn undescribed(&self) -> Vec<Vec<Capture>> {
        let mut lacking = vec![Vec::new(); self.roster.subjects.len()];
        let mut need = |object: usize, capture: Capture| {
            if self.roster.subjects[object].codes(capture).is_none() && !lacking[object].contains(&capture) {
                lacking[object].push(capture);
            }
        };
        for search in &self.searches {
            let settings = search.conditions[0];
            // Who is held out for validation can change once the unreadable meshes are known.
            let either =
                search.queries.iter().chain(&search.library).filter(|_| settings.protocol == Protocol::Validation);
            either.clone().chain(&search.queries).for_each(|&object| need(object, settings.query_capture()));
            either.chain(&search.library).for_each(|&object| need(object, settings.library_capture()));
        }
        if self.leaves_out_duplicates() {
            (0..self.roster.subjects.len()).for_each(|object| need(object, Capture::default()));
        }
        lacking
    }

    /// A guess in the units of [`Capture::cost`]. It decides nothing but the progress shown.
    pub(super) fn cost(&self, step: Step) -> f64 {
        const VIEWS_SEARCHED_IN_A_UNIT: f64 = 60_000.0;
        let objects = self.roster.subjects.len() as f64;
        match step {
            Step::Describe => self.undescribed().into_iter().flatten().map(Capture::cost).sum(),
            Step::FindDuplicates => objects * objects * 60.0 / VIEWS_SEARCHED_IN_A_UNIT,
            Step::Score(search) => {
                let Search { conditions, queries, library, .. } = &self.searches[search];
                let ring = conditions[0].setup.ring.size as f64;
                let matching = 0.75 * ring * ring * library.len() as f64 / VIEWS_SEARCHED_IN_A_UNIT;
                queries.len() as f64 * (matching + conditions.len() as f64)
            }
            Step::Summarise => 0.1 * objects * self.summaries.iter().flatten().count() as f64,
        }
    }

    pub(super) fn stage(&self, step: Step) -> Stage {
        let (title, gallery, work) = match step {
            Step::Describe => ("Describing the meshes", Gallery::default(), self.describing()),
            Step::FindDuplicates => {
                let all: Vec<usize> = (0..self.roster.subjects.len()).collect();
                let capture = Capture::default();
                let gallery = self.roster.gallery(&all, capture.setup.ring.size, |object| self.codes(object, capture));
                let work = deal(0..all.len() as u32, 8 * BATCH).into_iter().map(Work::FindDuplicates).collect();
                ("Finding duplicates", gallery, work)
            }
            Step::Score(search) => {
                let (gallery, work) = self.scoring(&self.searches[search], self.keep_likelihoods && search == 0);
                ("Matching and fusing views", gallery, work)
            }
            Step::Summarise => {
                let tallies = self.requests.iter().enumerate().flat_map(|(first, &request)| {
                    let tallies = self.tallies(request).into_iter().enumerate();
                    tallies.map(move |(second, tally)| Work::Summarise { place: [first, second], tally })
                });
                ("Resampling for intervals", Gallery::default(), tallies.collect())
            }
        };
        Stage { title, gallery, tasks: work.into_iter().map(Task).collect() }
    }

    fn codes(&self, object: usize, capture: Capture) -> &[u8] {
        self.roster.subjects[object].codes(capture).expect("describing comes first")
    }

    fn describing(&self) -> Vec<Work> {
        let lacking = self.undescribed().into_iter().enumerate().filter(|(_, captures)| !captures.is_empty());
        let members: Vec<_> =
            lacking.map(|(object, captures)| (object, self.roster.subjects[object].member.clone(), captures)).collect();
        let size = (BATCH * members.len()) as f64 * Capture::default().cost() / self.cost(Step::Describe);
        // Clean views need no seed, so their stored outcomes serve a run with any.
        let clean =
            members.iter().flat_map(|member| &member.2).all(|capture| capture.disturbance == Default::default());
        let (up, seed) = (self.roster.up, if clean { 0 } else { self.requests[0].settings.seed });
        deal(members.into_iter(), size as usize)
            .into_iter()
            .map(|members| Work::Describe { members, up, seed })
            .collect()
    }

    fn scoring(&self, search: &Search, keep_likelihoods: bool) -> (Gallery, Vec<Work>) {
        let settings = search.conditions[0];
        let own = self.own.as_ref().filter(|_| settings.own_model);
        let (labels, (names, classes)) = (self.roster.labels(), self.roster.classes());
        let codes = |object, capture| own.map_or_else(|| self.codes(object, capture), |own| own.codes(labels[object]));
        let has_scores = settings.learned || own.is_some_and(|own| !own.has_descriptors());
        let gallery = if has_scores {
            Gallery::default()
        } else {
            let viewpoints = settings.setup.ring.size;
            self.roster.gallery(&search.library, viewpoints, |object| codes(object, settings.library_capture()))
        };

        let queries = search.queries.iter().enumerate().map(|(place, &object)| {
            let learned = settings.learned.then(|| learned_evidence(codes(object, settings.query_capture()), &names));
            let evidence = learned.or_else(|| own?.scores(labels[object], &names)).unwrap_or_else(|| {
                let duplicates = self.roster.subjects[object].duplicates.iter().map(|&duplicate| duplicate as usize);
                let barred = duplicates.filter(|_| settings.protocol == Protocol::LooDistinct).chain([object]);
                let left_out = barred.filter_map(|barred| Some(search.library.binary_search(&barred).ok()? as u32));
                Evidence::Codes {
                    codes: codes(object, settings.query_capture()).to_vec(),
                    left_out: left_out.collect(),
                }
            });
            Query { object: place as u32, id: labels[object].to_string(), class: classes[object], evidence }
        });
        let profile = profile(settings, names.clone(), has_scores);
        let work = |queries| Work::Score {
            queries,
            conditions: search.conditions.clone(),
            profile: profile.clone(),
            keep_likelihoods,
        };
        (gallery, deal(queries, BATCH).into_iter().map(work).collect())
    }
}
