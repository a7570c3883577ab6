//! Planners side by side, and the detectors that their views teach.

use super::photographs::decode_all;
use crate::explore::Explore;
use crate::explore::planner::Planner;
use crate::lane::Lane;
use crate::sharing::{Vault, change};
use crate::subject::Subject;
use crate::worker::Worker;
use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;
use vantage::detection::Report;
use vantage::planning::{Method, Plan};
use vantage::project::{ExploreState, FileMark, Goal};
use vantage::protocol::{Brief, Failure, Kept, RunPlanner, StartTrial, Train};
use web_sys::File;

pub const METHODS: [Method; 4] = [Method::Random, Method::EvsPi, Method::Olive, Method::Coverage];

/// A goal, and what its results belong to.
#[derive(Clone, Default, PartialEq)]
struct Order {
    goal: Goal,
    brief: Option<Brief>,
    photographs: Vec<FileMark>,
}

#[derive(Clone, Copy)]
pub struct Teaching {
    /// What is under way or done.
    order: RwSignal<Order>,
    /// What the person or a link has asked for, until the object and the photographs that it is for are here.
    asked: RwSignal<Option<Goal>>,
    /// The backgrounds. Without any, they are generated.
    pub photographs: RwSignal<Vec<FileMark>>,
    checking: Lane,
    vault: Vault,
    pub plans: RwSignal<BTreeMap<Method, Plan>>,
    pub reports: RwSignal<BTreeMap<Method, Arc<Report>>>,
    /// The planner whose detector is shown.
    pub chosen: RwSignal<Method>,
    /// What is under way, and the share that is done.
    pub progress: RwSignal<Option<(String, f32)>>,
    abort: StoredValue<Option<AbortHandle>>,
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
            order: RwSignal::default(),
            asked: RwSignal::default(),
            photographs: RwSignal::default(),
            checking: Lane::new(),
            vault: expect_context(),
            plans: RwSignal::default(),
            reports: RwSignal::default(),
            chosen: RwSignal::new(Method::Coverage),
            progress: RwSignal::default(),
            abort: StoredValue::default(),
            trainer: StoredValue::default(),
            owner: StoredValue::new(Owner::current().expect("the shell owns this")),
            explore: expect_context(),
            subject: expect_context(),
            lane: Lane::new(),
        };
        Effect::new(move || state.keep_up());
        state
    }

    /// Adds its share to the page's state. Reactive.
    pub fn state(self, rest: ExploreState) -> ExploreState {
        let goal = self.asked.get().unwrap_or(self.order.read().goal);
        ExploreState { goal, detector: self.chosen.get(), photographs: self.photographs.get(), ..rest }
    }

    /// Takes up a link's settings.
    pub fn restore(self, state: &ExploreState) {
        change(self.asked, None);
        change(self.chosen, state.detector);
        change(self.photographs, state.photographs.clone());
    }

    /// Takes up its goal for the object on show, unless the person has asked for one meanwhile.
    pub fn resume(self, goal: Goal) {
        let is_in_hand = self.order.get() == self.order_for(goal) && self.explore.object.get() == self.subject.id.get();
        if !is_in_hand && self.asked.get().is_none() {
            self.ask(goal);
        }
    }

    /// Takes photographs once they have proved readable.
    pub fn use_photographs(self, files: Vec<File>) {
        self.checking.run_as("Reading the photographs", async move {
            decode_all(&files).await?;
            self.photographs.set(self.vault.add_all(&files).await?);
            Ok(())
        });
    }

    /// Works towards a goal, and stops whatever was under way.
    pub fn ask(self, goal: Goal) {
        self.asked.set(Some(goal));
    }

    /// Keeps what is finished.
    pub fn cancel(self) {
        self.abort.read_value().iter().for_each(AbortHandle::abort);
    }

    /// Reactive.
    fn order_for(self, goal: Goal) -> Order {
        Order { goal, brief: self.explore.brief(), photographs: self.photographs.get() }
    }

    /// Plans are quick, and follow the object and the settings. Training waits to be asked for again. Reactive.
    fn keep_up(self) {
        let last = self.order.get_untracked();
        let now = self.order_for(last.goal);
        let is_here = now.brief.is_some_and(|brief| Some(brief.object) == self.subject.id.get());
        let is_ready = is_here && !self.subject.is_opening() && !self.checking.is_busy();
        if now != last {
            self.plans.write().clear();
        }
        match self.asked.get().filter(|_| is_ready) {
            Some(goal) => {
                self.asked.set(None);
                self.start(Order { goal, ..now });
            }
            None if now != last => self.start(Order { goal: last.goal.min(Goal::Plans), ..now }),
            None => {}
        }
    }

    fn start(self, order: Order) {
        self.order.set(order.clone());
        self.reports.write().clear();
        self.lane.run(async move {
            let (work, abort) = abortable(self.work(order));
            self.abort.set_value(Some(abort));
            let result = work.await;
            self.progress.set(None);
            result.unwrap_or(Ok(()))
        });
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

    async fn work(self, Order { goal, brief, photographs }: Order) -> Result<(), Failure> {
        let wanted = brief.zip(self.subject.recipe()).filter(|_| goal >= Goal::Plans);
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
        let photographs = decode_all(&self.vault.require(&photographs).await?).await?;
        trainer.call_with(StartTrial { recipe, photographs }, &files).await?;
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
