//! Planners side by side, and the detectors that their views teach.

use super::photographs::decode_all;
use crate::explore::Explore;
use crate::explore::planner::Planner;
use crate::lane::Lane;
use crate::sharing::{Vault, change};
use crate::subject::Subject;
use crate::worker::Worker;
use leptos::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;
use vantage::detection::Report;
use vantage::geometry::Rgb;
use vantage::planning::{Method, Plan};
use vantage::project::{ExploreState, FileMark, Goal};
use vantage::protocol::{Failure, Kept, RunPlanner, StartTrial, Train};
use vantage::sensor::Image;
use web_sys::File;

pub const METHODS: [Method; 4] = [Method::Random, Method::EvsPi, Method::Olive, Method::Coverage];

#[derive(Clone, Copy)]
pub struct Teaching {
    goal: RwSignal<Goal>,
    /// The goal of a link, until the object and the photographs that it is for are here.
    restored: RwSignal<Option<Goal>>,
    pub photographs: RwSignal<Vec<Image<Rgb>>>,
    photograph_marks: RwSignal<Vec<FileMark>>,
    decoding: Lane,
    vault: Vault,
    pub plans: RwSignal<BTreeMap<Method, Plan>>,
    pub reports: RwSignal<BTreeMap<Method, Arc<Report>>>,
    /// The planner whose detector is shown.
    pub chosen: RwSignal<Method>,
    /// What is under way, and the share that is done.
    pub progress: RwSignal<Option<(String, f32)>>,
    /// Detectors have their own worker, so that stepping through OLIVE goes on while they learn.
    trainer: StoredValue<Option<Planner>>,
    owner: StoredValue<Owner>,
    explore: Explore,
    subject: Subject,
    lane: Lane,
}

impl Teaching {
    pub fn new() -> Self {
        let state = Self {
            goal: RwSignal::default(),
            restored: RwSignal::default(),
            photographs: RwSignal::default(),
            photograph_marks: RwSignal::default(),
            decoding: Lane::new(),
            vault: expect_context(),
            plans: RwSignal::default(),
            reports: RwSignal::default(),
            chosen: RwSignal::new(Method::Coverage),
            progress: RwSignal::default(),
            trainer: StoredValue::default(),
            owner: StoredValue::new(Owner::current().expect("the shell owns this")),
            explore: expect_context(),
            subject: expect_context(),
            lane: Lane::new(),
        };
        // Results belong to one object and one set of settings. Plans are quick and follow them; training waits to be
        // asked for again.
        Effect::new(move || {
            let object = state.explore.brief().map(|brief| brief.object);
            state.photographs.track();
            state.plans.write().clear();
            let is_ready =
                object.is_some() && untrack(|| object == state.subject.id.get() && !state.decoding.is_busy());
            let restored = if is_ready { state.restored.write().take() } else { None };
            state.ask(restored.unwrap_or(state.goal.get_untracked().min(Goal::Plans)));
        });
        state
    }

    /// Adds its share to the page's state. Reactive.
    pub fn state(self, rest: ExploreState) -> ExploreState {
        let goal = self.restored.get().unwrap_or(self.goal.get());
        ExploreState { goal, detector: self.chosen.get(), photographs: self.photograph_marks.get(), ..rest }
    }

    pub fn restore(self, state: &ExploreState, is_new_brief: bool) {
        change(self.chosen, state.detector);
        if change(self.photograph_marks, state.photographs.clone()) | change(self.goal, state.goal) | is_new_brief {
            self.restored.set(Some(state.goal));
            self.use_photographs(self.vault.get_all(&state.photographs));
        }
    }

    /// Without any, the backgrounds are generated.
    pub fn use_photographs(self, files: Vec<File>) {
        self.decoding.run(async move {
            let photographs = decode_all(&files).await?;
            self.photograph_marks.set(self.vault.add_all(&files).await?);
            self.photographs.set(photographs);
            Ok(())
        });
    }

    /// Works towards a goal, and stops whatever was under way.
    pub fn ask(self, goal: Goal) {
        self.goal.set(goal);
        self.reports.write().clear();
        self.lane.run(async move {
            let result = self.work(goal).await;
            self.progress.set(None);
            result
        });
    }

    /// Stops after the step under way, and keeps what is finished.
    pub fn cancel(self) {
        self.lane.run(async { Ok(()) });
    }

    /// The views that a planner kept. Reactive.
    pub fn kept(self, method: Method) -> Option<Kept> {
        Some(Kept { views: self.plans.read().get(&method)?.views.clone(), seed: self.explore.seed.get() })
    }

    pub async fn trainer(self) -> Result<Worker, Failure> {
        let start = || self.owner.read_value().with(|| Planner::new(Worker::start()));
        let trainer = *self.trainer.write_value().get_or_insert_with(start);
        trainer.with_network().await
    }

    /// Reports a step that begins, unless a newer request has taken over.
    fn begin(self, what: String, done: f32) -> Result<(), Failure> {
        if self.lane.is_superseded() {
            return Err(Failure::Superseded);
        }
        self.progress.set(Some((what, done)));
        Ok(())
    }

    async fn work(self, goal: Goal) -> Result<(), Failure> {
        let wanted = untrack(|| self.explore.brief()).zip(self.subject.recipe()).filter(|_| goal >= Goal::Plans);
        let Some((brief, (recipe, files))) = wanted else { return Ok(()) };
        let steps = if goal == Goal::Plans { METHODS.len() } else { 2 * METHODS.len() + 1 };
        let mut done = (0..).map(|step| step as f32 / steps as f32);
        let mut begin = |what: String| self.begin(what, done.next().unwrap_or_default());

        let mut plans = BTreeMap::new();
        for method in METHODS {
            begin(format!("Planning: {}", method.label()))?;
            plans.insert(method, self.explore.planner.with_network().await?.call(RunPlanner(method, brief)).await?);
        }
        if !self.lane.is_superseded() {
            self.plans.set(plans.clone());
        }
        if goal == Goal::Plans {
            return Ok(());
        }

        begin("Making the unseen scenes".to_owned())?;
        let trainer = self.trainer().await?;
        trainer.call_with(StartTrial { recipe, photographs: self.photographs.get_untracked() }, &files).await?;
        let first = self.chosen.get_untracked();
        for method in [first].into_iter().chain(METHODS.into_iter().filter(|&method| method != first)) {
            begin(format!("Training on the views of: {}", method.label()))?;
            let report = trainer.call(Train(Kept { views: plans[&method].views.clone(), seed: brief.seed })).await?;
            if !self.lane.is_superseded() {
                self.reports.write().insert(method, Arc::new(report));
            }
        }
        Ok(())
    }
}
