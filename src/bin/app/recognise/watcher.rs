//! One model's reading of the views that are wanted.

use super::models::Model;
use crate::lane::Lane;
use crate::subject::Subject;
use crate::widgets::class_name;
use crate::worker::Worker;
use leptos::prelude::*;
use std::sync::Arc;
use vantage::geometry::Viewpoint;
use vantage::protocol::{Look, ObjectId};
use vantage::recognition::{Settings, Sighting, Verdict};

/// A view that has been taken.
#[derive(Clone)]
pub struct Shot(pub Arc<Sighting>);

impl PartialEq for Shot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::ops::Deref for Shot {
    type Target = Sighting;

    fn deref(&self) -> &Sighting {
        &self.0
    }
}

/// Shots travel with the model that read them, so that no picture mixes one's numbers with another's classes.
#[derive(Clone)]
pub struct Seen {
    pub object: ObjectId,
    pub model: Model,
    pub shots: Vec<Shot>,
}

impl Seen {
    pub fn sightings(&self) -> impl Iterator<Item = &Sighting> {
        self.shots.iter().map(|shot| &**shot)
    }

    pub fn verdict(&self, settings: Settings) -> Option<Verdict> {
        settings.verdict(&self.model.profile, self.sightings())
    }

    pub fn is_sure(&self, settings: Settings) -> bool {
        settings.is_sure(&self.model.profile, self.sightings())
    }

    pub fn next_view(&self, settings: Settings) -> Option<Viewpoint> {
        settings.next_view(&self.model.profile, self.sightings(), self.model.profile.ring.size)
    }

    /// Relative to the best. `None` before the first view.
    pub fn gains(&self) -> Option<Vec<f32>> {
        self.shots.first()?;
        let gains = self.model.profile.gains(&Sighting::as_commanded(self.sightings()));
        let best = gains.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        Some(gains.into_iter().map(|gain| gain / best).collect())
    }
}

#[derive(Clone, Copy)]
pub struct Watcher {
    pub seen: RwSignal<Option<Seen>>,
    model: Signal<Option<Model>>,
    wanted: RwSignal<Vec<Viewpoint>>,
    subject: Subject,
}

impl Watcher {
    pub fn new(model: Signal<Option<Model>>, wanted: RwSignal<Vec<Viewpoint>>) -> Self {
        let watcher = Self { seen: RwSignal::default(), model, wanted, subject: expect_context() };
        let (lane, worker) = (Lane::new(), expect_context());
        Effect::new(move |_| {
            if watcher.catch_up(lane, worker).is_none() {
                watcher.seen.set(None);
            }
        });
        watcher
    }

    /// Whether the shots are the wanted ones, of the object on show and by the model in question. Reactive.
    pub fn is_current(self) -> bool {
        self.seen.read().as_ref().is_some_and(|seen| {
            self.is_fresh(seen) && seen.shots.iter().map(|shot| shot.viewpoint).eq(self.wanted.get())
        })
    }

    fn is_fresh(self, seen: &Seen) -> bool {
        self.subject.id.get() == Some(seen.object) && self.model.get().is_some_and(|now| Arc::ptr_eq(&now, &seen.model))
    }

    /// Reactive.
    pub fn class_name(self, class: usize) -> String {
        let name = |seen: &Seen| seen.model.profile.classes.get(class).map(|name| class_name(name));
        self.seen.read().as_ref().and_then(name).unwrap_or_default()
    }

    /// Asks the worker only for the shots that it lacks.
    fn catch_up(self, lane: Lane, worker: Worker) -> Option<()> {
        let (shown, model, wanted) = (self.subject.shown.get()?, self.model.get()?, self.wanted.get());
        lane.run(async move {
            let object = shown.opened.id;
            let same = |seen: &Seen| seen.object == object && Arc::ptr_eq(&seen.model, &model);
            let mut known = self.seen.get_untracked().filter(same).map_or_else(Vec::new, |seen| seen.shots);
            let mut viewpoints = wanted.clone();
            viewpoints.retain(|&viewpoint| known.iter().all(|shot| shot.viewpoint != viewpoint));
            if !viewpoints.is_empty() {
                let look = Look { object, judge: model.judge, scale: shown.opened.scale(), viewpoints };
                known.extend(worker.call(look).await?.into_iter().map(|sighting| Shot(Arc::new(sighting))));
            }
            // The model or the object may have been replaced meanwhile.
            let model_stands = self.model.get_untracked().is_some_and(|now| Arc::ptr_eq(&now, &model));
            if model_stands && self.subject.pick.get_untracked() == Some(shown.pick) {
                let shot = |&viewpoint: &Viewpoint| known.iter().find(|shot| shot.viewpoint == viewpoint).cloned();
                self.seen.set(Some(Seen { object, model, shots: wanted.iter().filter_map(shot).collect() }));
            }
            Ok(())
        });
        Some(())
    }
}
