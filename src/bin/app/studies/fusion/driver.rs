//! Carries a run's tasks to the pool and their outcomes back, by way of the checkpoint.

use super::state::{FusionStudy, Shown};
use crate::download::{blob_of, fetch, save};
use crate::recognise::fetch_shipped_library;
use crate::storage;
use crate::studies::pool::Pool;
use crate::widgets::grouped;
use crate::worker::BUILD;
use js_sys::Date;
use leptos::prelude::*;
use serde_bytes::ByteBuf;
use std::cell::Cell;
use std::sync::Arc;
use vantage::fusion::Scheme;
use vantage::protocol::{
    Accept, Arrays, Equip, ExportArrays, Failure, Finish, Layout, NextStage, Perform, Plan, StudySource,
};
use vantage::study::fusion::{MAX_VIEWS, Report, Request};
use web_sys::{Blob, File};

/// Where this study's keys lie in the checkpoint.
pub(super) const SHELF: &str = "fusion/";
/// Milliseconds between partial results.
const PARTIAL_PERIOD: f64 = 1000.0;

/// What is to be computed.
pub struct Order {
    pub requests: Vec<Request>,
    pub own_model: Option<File>,
    pub arrays: Option<Arrays>,
}

impl Order {
    pub fn of(requests: Vec<Request>) -> Self {
        Self { requests, own_model: None, arrays: None }
    }
}

/// What a run's stages have in common.
struct Course {
    pool: Pool,
    layout: Layout,
    /// The collection, if there is one.
    attached: Vec<Blob>,
    /// What its keys in the checkpoint start with.
    checkpoint: Option<String>,
    /// Whether it adds to the checkpoint, and shows partial results. A run for arrays does neither.
    for_reports: bool,
    last_partial: Cell<f64>,
}

impl FusionStudy {
    /// Another build may compute other outcomes.
    fn checkpoint(self) -> Option<String> {
        Some(format!("{SHELF}{BUILD}/{:x}/", self.meshes.read_untracked().as_ref()?.given.identity))
    }

    /// The requests of a run on this collection that did not finish. Its settings become the page's.
    pub(super) async fn restore_unfinished(self) -> Option<Vec<Request>> {
        let stored = storage::load(&format!("{}unfinished", self.checkpoint()?)).await?;
        let (requests, settings, up) = postcard::from_bytes(&stored).ok()?;
        self.settings.set(settings);
        self.up.set(up);
        Some(requests)
    }

    pub async fn study(self, Order { requests, own_model, arrays }: Order) -> Result<(), Failure> {
        self.partial.set(None);
        let (meshes, up) = (self.meshes.get_untracked(), self.up.get_untracked());
        let course = Course {
            pool: Pool::start(),
            layout: meshes.as_ref().map(|meshes| meshes.given.layout.clone()).unwrap_or_default(),
            attached: meshes.iter().map(|meshes| meshes.given.blob.clone()).collect(),
            checkpoint: self.checkpoint(),
            for_reports: arrays.is_none(),
            last_partial: Cell::new(0.0),
        };
        let (source, mut files) = match &meshes {
            Some(meshes) => {
                let (name, layout) = (meshes.given.name.clone(), course.layout.clone());
                (StudySource::Meshes { name, layout, up }, course.attached.clone())
            }
            None => (StudySource::Shipped, self.fetch_descriptors().await?),
        };
        let (name, own_name) = (requests[0].name(), own_model.as_ref().map(File::name));
        let unfinished = postcard::to_stdvec(&(&requests, self.settings.get_untracked(), up))?;
        let resumable = course.checkpoint.as_ref().filter(|_| course.for_reports && own_model.is_none());
        files.extend(own_model.map(Into::into));
        let coordinator = course.pool.coordinator;
        coordinator.call_with(Plan { source, requests, own_model: own_name, arrays }, &files).await?;
        if let Some(prefix) = resumable {
            storage::keep_only(SHELF, std::slice::from_ref(prefix)).await;
            storage::store(&format!("{prefix}unfinished"), &unfinished).await;
        }

        let keys = self.stages(&course).await?;
        match arrays {
            Some(arrays) => save(&format!("{name}-{arrays}.npz"), &coordinator.call(ExportArrays(arrays)).await?),
            None => coordinator.call(Finish).await?.into_iter().for_each(|report| self.show(report)),
        }
        // This run's outcomes stay, so that the next one with other settings need not describe the meshes again.
        if course.checkpoint.is_some() && course.for_reports {
            storage::keep_only(SHELF, &keys).await;
        }
        Ok(())
    }

    async fn fetch_descriptors(self) -> Result<Vec<Blob>, Failure> {
        let title = |split: &'static str| {
            move |bytes: usize| self.job.set_title(format!("Loading the {split} split: {:.1} MB", bytes as f64 / 1e6))
        };
        let train = fetch_shipped_library(title("training")).await?;
        Ok(vec![train, fetch("static/modelnet10-test.vlib", title("test")).await?])
    }

    /// Returns the checkpoint's keys for all the tasks.
    async fn stages(self, course: &Course) -> Result<Vec<String>, Failure> {
        let (mut keys, mut resumed) = (Vec::new(), 0);
        while let Some(stage) = course.pool.coordinator.call(NextStage).await? {
            self.job.set_title(stage.title);
            let mut to_do = Vec::new();
            for (hash, task) in stage.tasks {
                let key = course.checkpoint.as_ref().map(|prefix| format!("{prefix}{hash:016x}"));
                keys.extend(key.clone());
                let stored = if let Some(key) = &key { storage::load(key).await } else { None };
                if let Some(outcome) = stored {
                    self.job.jump(self.accept(course, &outcome).await?);
                    resumed += 1;
                    self.job.resumed(resumed);
                } else {
                    to_do.push((key.filter(|_| course.for_reports), task));
                }
            }
            if to_do.is_empty() {
                continue;
            }
            let gallery = [blob_of(&{ stage.gallery })];
            course.pool.on_all(async |worker| worker.call_with(Equip(course.layout.clone()), &gallery).await).await?;
            let perform = async |worker: crate::worker::Worker, (key, task): (Option<String>, ByteBuf)| {
                let outcome = worker.call_with(Perform(task), &course.attached).await?;
                if let Some(key) = key {
                    self.job.checkpoint(&key, &outcome).await;
                }
                self.job.advance(self.accept(course, &outcome).await?);
                Ok(())
            };
            course.pool.share(to_do, perform).await?;
        }
        Ok(keys)
    }

    /// Returns the run's progress.
    async fn accept(self, course: &Course, outcome: &[u8]) -> Result<f64, Failure> {
        let wants_partial = course.for_reports && Date::now() - course.last_partial.get() > PARTIAL_PERIOD;
        if wants_partial {
            course.last_partial.set(Date::now());
        }
        let accepted = course.pool.coordinator.call_with(Accept { wants_partial }, &[blob_of(outcome)]).await?;
        if let Some(report) = accepted.partial {
            self.job.set_note(so_far(&report));
            self.partial.set(Some(Arc::new(Shown { report, yours: true })));
        }
        Ok(accepted.progress)
    }
}

fn so_far(report: &Report) -> String {
    let [one, most] = [1, MAX_VIEWS].map(|views| report.subject().cell(Scheme::HmmDep, views).recall.value);
    format!("So far, on {} objects: {one:.1}% from one view, {most:.1}% from {MAX_VIEWS}.", grouped(report.objects))
}
