//! What the fusion study remembers while the person visits other pages.

use super::driver::Order;
use crate::download::{bytes_of, fetch};
use crate::lane::Lane;
use crate::sharing::change;
use crate::storage;
use crate::studies::given::Given;
use crate::studies::job::Job;
use crate::studies::own_runs::OwnRuns;
use crate::worker::Worker;
use leptos::prelude::*;
use std::rc::Rc;
use std::sync::Arc;
use strum::VariantArray;
use vantage::formats::Member;
use vantage::geometry::UpAxis;
use vantage::project::{FileMark, FusionState, MatrixState, Runs};
use vantage::protocol::{Arrays, Failure, List};
use vantage::study::fusion::{Experiment, Measure, Protocol, Report, Request, Settings, shipped};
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
    /// What the figures show.
    pub measure: RwSignal<Measure>,
    /// The experiments that sections show in place of their first.
    pub chosen: RwSignal<Vec<Experiment>>,
    pub matrix: RwSignal<MatrixState>,
    pub(super) own_runs: OwnRuns,
    /// The person's own reports, as a link names them.
    marks: Memo<Vec<FileMark>>,
    /// The newest last.
    results: RwSignal<Vec<Arc<Shown>>>,
    loading: Lane,
    worker: Worker,
}

impl FusionStudy {
    pub fn new() -> Self {
        let (results, own_runs) = (RwSignal::new(Vec::<Arc<Shown>>::new()), OwnRuns::new());
        let yours = Memo::new(move |_| Vec::from_iter(results.get().into_iter().filter(|shown| shown.yours)));
        let mark = move |Shown { report, .. }: &Shown| {
            own_runs.vault.add_bytes(&format!("{}.json", report.request.name()), report.to_json().as_bytes())
        };
        Self {
            measure: RwSignal::new(Measure::Recall),
            chosen: RwSignal::default(),
            matrix: RwSignal::default(),
            own_runs,
            marks: Memo::new(move |_| yours.read().iter().map(|shown| mark(shown)).collect()),
            settings: RwSignal::default(),
            up: RwSignal::default(),
            everything: RwSignal::default(),
            meshes: RwSignal::new_local(None),
            partial: RwSignal::default(),
            job: Job::new(),
            results,
            loading: Lane::new(),
            worker: expect_context(),
        }
    }

    /// Fetches the shipped results that are not here yet, the page's first one first.
    pub fn load_shipped(self) {
        self.loading.run(async move {
            for request in shipped() {
                if self.results.read_untracked().iter().all(|shown| shown.yours || shown.report.request != request) {
                    let file = fetch(&format!("static/{}", request.shipped_path()), drop).await?;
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
        self.own_runs.absent.write().reports.clear();
    }

    /// As a link states it. Reactive.
    pub fn state(self) -> FusionState {
        let collection = self.meshes.get().map(|meshes| meshes.given.name.clone());
        FusionState {
            settings: self.settings.get(),
            everything: self.everything.get(),
            measure: self.measure.get(),
            shown: self.chosen.get(),
            matrix: self.matrix.get(),
            runs: self.own_runs.state(Runs { collection, up: self.up.get(), reports: self.marks.get() }),
        }
    }

    pub fn restore(self, FusionState { settings, everything, measure, shown, matrix, runs }: FusionState) {
        change(self.settings, settings);
        change(self.everything, everything);
        change(self.measure, measure);
        change(self.chosen, shown);
        change(self.matrix, matrix);
        change(self.up, runs.up);
        let now = self.state().runs;
        if now.collection != runs.collection {
            self.meshes.set(None);
        }
        if now != runs {
            self.results.write().retain(|shown| !shown.yours);
            self.own_runs.restore(runs, move |json| {
                self.show(Report::from_json(json)?);
                Ok(())
            });
        }
    }

    /// Computes the reports that a link names. Those of someone's own model need that model.
    pub(super) fn repeat(self, reports: Vec<FileMark>) {
        let is_named =
            |experiment: Experiment| reports.iter().any(|it| it.name.starts_with(&format!("fusion-{experiment}-")));
        let named = Experiment::VARIANTS.iter().filter(|&&it| it != Experiment::Own && is_named(it));
        let requests: Vec<_> = named.map(|&experiment| self.request(experiment)).collect();
        self.job.start(self.study(Order::of(if requests.is_empty() { self.main_requests() } else { requests })));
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
        self.own_runs.absent.set(Runs::default());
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
