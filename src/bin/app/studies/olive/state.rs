//! What the OLIVE study remembers while the person visits other pages, and how a run is carried out.

use crate::download::{blob_of, bytes_of, fetch};
use crate::explore::fetch_network;
use crate::lane::Lane;
use crate::sharing::change;
use crate::storage;
use crate::studies::given::Given;
use crate::studies::job::Job;
use crate::studies::own_runs::OwnRuns;
use crate::studies::pool::Pool;
use crate::worker::{BUILD, Worker};
use leptos::prelude::*;
use std::cell::Cell;
use std::sync::Arc;
use vantage::geometry::UpAxis;
use vantage::project::{FileMark, OliveState, Runs};
use vantage::protocol::{
    AcceptOlive, EquipOlive, Failure, FinishOlive, LoadNetwork, NextOliveStage, OliveTask, Parts, PerformOlive,
    PlanOlive,
};
use vantage::study::olive::{BuiltinSet, CrossCheck, Report, SHIPPED_CROSS_CHECK, SHIPPED_REPORT, Settings};
use web_sys::File;

/// Where this study's keys lie in the checkpoint.
const SHELF: &str = "olive/";

/// What the keys of a run on some parts start with. Another build may compute other outcomes.
fn checkpoint(parts: impl std::fmt::Display) -> String {
    format!("{SHELF}{BUILD}/{parts}/")
}

#[derive(Clone, Copy)]
pub struct OliveStudy {
    pub settings: RwSignal<Settings>,
    pub built_in: RwSignal<BuiltinSet>,
    /// The person's parts, which take the place of a built-in set.
    pub given: RwSignal<Option<Given>, LocalStorage>,
    pub up: RwSignal<Option<UpAxis>>,
    pub own_plan: RwSignal<Option<File>, LocalStorage>,
    pub shipped: RwSignal<Option<(Arc<Report>, CrossCheck)>>,
    pub yours: RwSignal<Option<Arc<Report>>>,
    pub job: Job,
    pub(super) own_runs: OwnRuns,
    /// The person's report and their planner's views, as a link names them.
    report_mark: Memo<Option<FileMark>>,
    plan_mark: RwSignal<Vec<FileMark>>,
    lane: Lane,
    recalling: Lane,
}

impl OliveStudy {
    pub fn new() -> Self {
        let (OliveState { settings, parts, .. }, own_runs) = (OliveState::default(), OwnRuns::new());
        let (yours, own_plan) = (RwSignal::new(None::<Arc<Report>>), RwSignal::new_local(None));
        Self {
            own_runs,
            report_mark: Memo::new(move |_| {
                Some(own_runs.vault.add_bytes("olive.json", yours.get()?.to_json().as_bytes()))
            }),
            plan_mark: own_runs.vault.marks_of(move || Vec::from_iter(own_plan.get())),
            settings: RwSignal::new(settings),
            built_in: RwSignal::new(parts),
            given: RwSignal::new_local(None),
            up: RwSignal::default(),
            own_plan,
            shipped: RwSignal::default(),
            yours,
            job: Job::new(),
            lane: Lane::new(),
            recalling: Lane::new(),
        }
    }

    /// The report on show. Reactive.
    pub fn report(self) -> Option<Arc<Report>> {
        self.yours.get().or_else(|| Some(self.shipped.get()?.0))
    }

    /// As a link states it. Reactive.
    pub fn state(self) -> OliveState {
        let collection = self.given.read().as_ref().map(|given| given.name.clone());
        let reports = Vec::from_iter(self.report_mark.get());
        OliveState {
            settings: self.settings.get(),
            parts: self.built_in.get(),
            plan: self.plan_mark.get().pop(),
            runs: self.own_runs.state(Runs { collection, up: self.up.get(), reports }),
        }
    }

    pub fn restore(self, OliveState { settings, parts, plan, runs }: OliveState) {
        change(self.settings, settings);
        change(self.built_in, parts);
        change(self.up, runs.up);
        let now = self.state();
        if now.runs.collection != runs.collection {
            self.given.set(None);
        }
        if now.runs != runs {
            self.yours.set(None);
            self.own_runs.restore(runs, move |json| {
                self.yours.set(Some(Arc::new(Report::from_json(json)?)));
                Ok(())
            });
        }
        if now.plan != plan {
            self.own_plan.set(None);
            self.recalling.run(async move {
                let Some(mark) = plan else { return Ok(()) };
                let absent = format!(
                    "This link also compares a planner's views from {}. Open that file under the settings.",
                    mark.name
                );
                self.own_plan.set(Some(self.own_runs.vault.recall(&mark).await.ok_or(Failure::Message(absent))?));
                Ok(())
            });
        }
    }

    pub fn load_shipped(self) {
        if self.shipped.read_untracked().is_some() {
            return;
        }
        self.lane.run(async move {
            let load = async |path: &str| bytes_of(&fetch(&format!("static/{path}"), drop).await?).await;
            let report = Report::from_json(&load(SHIPPED_REPORT).await?)?;
            self.shipped.set(Some((Arc::new(report), CrossCheck::from_json(&load(SHIPPED_CROSS_CHECK).await?)?)));
            Ok(())
        });
    }

    /// Takes a planner's JSON, or else parts, on which a run starts at once.
    pub fn give(self, files: impl Future<Output = Result<Vec<(String, File)>, Failure>> + 'static) {
        self.job.start(async move {
            match &files.await?[..] {
                [(name, file)] if name.to_lowercase().ends_with(".json") => {
                    self.study(self.given.get_untracked(), Some(file.clone())).await
                }
                files => {
                    let given = Given::new(files.to_vec())?;
                    self.restore_unfinished(&given).await;
                    self.study(Some(given), self.own_plan.get_untracked()).await
                }
            }
        });
    }

    pub fn run(self) {
        self.job.start(self.study(self.given.get_untracked(), self.own_plan.get_untracked()));
    }

    /// Takes up the settings of a run on these files that did not finish.
    async fn restore_unfinished(self, given: &Given) -> Option<()> {
        let stored = storage::load(&format!("{}unfinished", checkpoint(given.identity))).await?;
        let (settings, up) = postcard::from_bytes(&stored).ok()?;
        self.settings.set(settings);
        self.up.set(up);
        Some(())
    }

    /// The files become the page's only once they have proved usable.
    async fn study(self, given: Option<Given>, own_plan: Option<File>) -> Result<(), Failure> {
        let (settings, up, built_in) =
            (self.settings.get_untracked(), self.up.get_untracked(), self.built_in.get_untracked());
        let (parts, files, prefix) = match given.clone() {
            Some(Given { name, layout, blob, identity }) => {
                (Parts::Given { name, layout, up }, vec![blob], checkpoint(identity))
            }
            None => (Parts::BuiltIn(built_in), Vec::new(), checkpoint(built_in)),
        };
        let own_views = match &own_plan {
            Some(file) => Some(bytes_of(file).await?.into()),
            None => None,
        };
        let (pool, unfinished) = (Pool::start(), postcard::to_stdvec(&(&settings, up))?);
        pool.coordinator.call_with(PlanOlive { parts: parts.clone(), settings, own_plan: own_views }, &files).await?;
        self.given.set(given);
        self.own_plan.set(own_plan);
        storage::keep_only(SHELF, std::slice::from_ref(&prefix)).await;
        storage::store(&format!("{prefix}unfinished"), &unfinished).await;

        let network = [fetch_network().await?];
        pool.on_all(async |worker| {
            worker.call_with(LoadNetwork, &network).await?;
            worker.call_with(EquipOlive(parts.clone()), &files).await
        })
        .await?;

        self.stages(&pool, &format!("{prefix}{up:?}/")).await?;
        self.yours.set(Some(Arc::new(pool.coordinator.call(FinishOlive).await?)));
        self.own_runs.absent.set(Runs::default());
        // These outcomes are too large to keep once the run is over.
        storage::keep_only(SHELF, &[]).await;
        Ok(())
    }

    async fn stages(self, pool: &Pool, prefix: &str) -> Result<(), Failure> {
        let resumed = Cell::new(0);
        let perform = async |worker: Worker, index: usize| {
            let (hash, task) = pool.coordinator.call(OliveTask(index)).await?;
            let key = format!("{prefix}{hash:016x}");
            if let Some(outcome) = storage::load(&key).await {
                self.job.jump(pool.coordinator.call_with(AcceptOlive, &[blob_of(&outcome)]).await?);
                resumed.update(|count| count + 1);
                self.job.resumed(resumed.get());
            } else {
                let outcome = worker.call(PerformOlive(task)).await?;
                self.job.checkpoint(&key, &outcome).await;
                self.job.advance(pool.coordinator.call_with(AcceptOlive, &[blob_of(&outcome)]).await?);
            }
            Ok(())
        };
        while let Some((title, tasks)) = pool.coordinator.call(NextOliveStage).await? {
            self.job.set_title(title);
            pool.share((0..tasks).collect(), &perform).await?;
        }
        Ok(())
    }
}
