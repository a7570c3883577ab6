//! What the fusion study remembers while the person visits other pages.

use super::driver::Order;
use crate::download::{bytes_of, fetch};
use crate::lane::Lane;
use crate::storage;
use crate::studies::given::Given;
use crate::studies::job::Job;
use crate::worker::{BUILD, Worker};
use leptos::prelude::*;
use std::rc::Rc;
use std::sync::Arc;
use strum::VariantArray;
use vantage::formats::Member;
use vantage::geometry::UpAxis;
use vantage::protocol::{Arrays, Failure, List};
use vantage::study::fusion::{Experiment, Protocol, Report, Request, Settings, shipped};
use web_sys::File;

/// A report on show.
pub struct Shown {
    pub report: Report,
    /// Whether it was computed in this tab.
    pub yours: bool,
}

impl Shown {
    /// Table 2 is kept for each protocol, and any other experiment once.
    fn answers(&self, experiment: Experiment, protocol: Protocol) -> bool {
        let request = self.report.request;
        request.experiment == experiment && (experiment != Experiment::Schemes || request.settings.protocol == protocol)
    }
}

/// Reports are large and never change, so they are compared by address.
impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The person's collection.
pub struct Meshes {
    pub given: Given,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy)]
pub struct FusionStudy {
    pub settings: RwSignal<Settings>,
    pub up: RwSignal<Option<UpAxis>>,
    /// Whether a run takes in every experiment that its data allows.
    pub everything: RwSignal<bool>,
    pub meshes: RwSignal<Option<Rc<Meshes>>, LocalStorage>,
    /// Table 2 on the objects that a run has scored so far.
    pub partial: RwSignal<Option<Arc<Shown>>>,
    pub job: Job,
    /// The newest last.
    results: RwSignal<Vec<Arc<Shown>>>,
    loading: Lane,
    worker: Worker,
}

impl FusionStudy {
    pub fn new() -> Self {
        Self {
            settings: RwSignal::default(),
            up: RwSignal::default(),
            everything: RwSignal::default(),
            meshes: RwSignal::new_local(None),
            partial: RwSignal::default(),
            job: Job::new(),
            results: RwSignal::default(),
            loading: Lane::new(),
            worker: expect_context(),
        }
    }

    /// Fetches the shipped results that are not here yet, the page's first one first.
    pub fn load_shipped(self) {
        self.loading.run(async move {
            for request in shipped() {
                if self.results.read_untracked().iter().all(|shown| shown.yours || shown.report.request != request) {
                    let file = fetch(&format!("static/{}?{BUILD}", request.shipped_path()), drop).await?;
                    let report = Report::from_json(&bytes_of(&file).await?)?;
                    self.results.write().insert(0, Arc::new(Shown { report, yours: false }));
                }
            }
            Ok(())
        });
    }

    /// The newest result of an experiment.
    pub fn shown(self, experiment: impl Fn() -> Experiment + Send + Sync + 'static) -> Memo<Option<Arc<Shown>>> {
        Memo::new(move |_| {
            let (experiment, protocol) = (experiment(), self.settings.read().protocol);
            self.results.read().iter().rfind(|shown| shown.answers(experiment, protocol)).cloned()
        })
    }

    pub(super) fn show(self, report: Report) {
        let (Request { experiment, settings }, mut results) = (report.request, self.results.write());
        results.retain(|shown| !(shown.yours && shown.answers(experiment, settings.protocol)));
        results.push(Arc::new(Shown { report, yours: true }));
    }

    /// Reactive.
    pub fn has_meshes(self) -> bool {
        self.meshes.read().is_some()
    }

    /// Whether anything differs from how the page opened. Reactive.
    pub fn is_changed(self) -> bool {
        let settings = Settings { protocol: Protocol::default(), ..self.settings.get() };
        self.has_meshes() || settings != Settings::default() || self.results.read().iter().any(|shown| shown.yours)
    }

    /// Goes back to the shipped results and settings, and forgets the collection and its checkpoint.
    pub fn reset(self) {
        self.meshes.set(None);
        self.up.set(None);
        self.settings.set(Settings::default());
        self.results.write().retain(|shown| !shown.yours);
        self.job.start(async move {
            storage::keep_only(super::driver::SHELF, &[]).await;
            Ok(())
        });
    }

    /// An experiment with the person's settings. A sweep keeps its shipped protocol, if the data has that split.
    fn request(self, experiment: Experiment) -> Request {
        let mut settings = self.settings.get_untracked();
        let is_split = |meshes: &Rc<Meshes>| {
            [true, false].iter().all(|&side| meshes.members.iter().any(|member| member.label.is_training() == side))
        };
        let sweep = shipped().into_iter().find(|it| it.experiment == experiment && !experiment.keeps_mistakes());
        if let Some(sweep) = sweep {
            let has_split = self.meshes.read_untracked().as_ref().is_none_or(is_split);
            settings.protocol = if has_split { sweep.settings.protocol } else { Protocol::Loo };
        }
        Request { experiment, settings }
    }

    /// Table 2, and with [`Self::everything`] all else that can run.
    fn main_requests(self) -> Vec<Request> {
        let (everything, has_meshes) = (self.everything.get_untracked(), self.meshes.read_untracked().is_some());
        let wanted = |request: &Request| match request.experiment {
            Experiment::Schemes => true,
            Experiment::Own => false,
            sweep => everything && (has_meshes || !sweep.needs_meshes(request.settings)),
        };
        Experiment::VARIANTS.iter().map(|&experiment| self.request(experiment)).filter(wanted).collect()
    }

    pub fn run_again(self) {
        self.job.start(self.study(Order::of(self.main_requests())));
    }

    pub fn run_experiment(self, experiment: Experiment) {
        self.job.start(self.study(Order::of(vec![self.request(experiment)])));
    }

    /// Computes and saves arrays for NumPy, from the data and settings in use.
    pub fn export(self, arrays: Arrays) {
        let order = Order::of(vec![self.request(Experiment::Schemes)]);
        self.job.start(self.study(Order { arrays: Some(arrays), ..order }));
    }

    /// Takes what was chosen or dropped: an `.npz` file with a model, or else a collection. Either runs at once.
    pub fn give(self, files: impl Future<Output = Result<Vec<(String, File)>, Failure>> + 'static) {
        self.job.start(async move {
            let files = files.await?;
            if let [(name, file)] = &files[..]
                && name.to_lowercase().ends_with(".npz")
            {
                let order = Order::of(vec![self.request(Experiment::Own)]);
                return self.study(Order { own_model: Some(file.clone()), ..order }).await;
            }
            let given = Given::new(files)?;
            let listed = self.worker.call_with(List(given.layout.clone()), std::slice::from_ref(&given.blob)).await;
            let members = listed.map_err(|failure| match failure {
                Failure::Message(cause) => Failure::Message(format!("A study cannot use {}: {cause}.", given.name)),
                other => other,
            })?;
            self.meshes.set(Some(Rc::new(Meshes { given, members: members.0 })));
            let requests = self.restore_unfinished().await.unwrap_or_else(|| self.main_requests());
            self.study(Order::of(requests)).await
        });
    }
}
