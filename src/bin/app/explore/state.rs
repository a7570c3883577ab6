//! OLIVE's steps for the object on show, and how far the person has gone through them.

use super::planner::Planner;
use super::robot::RobotSettings;
use crate::lane::Lane;
use crate::sharing::change;
use crate::shell::Route;
use crate::stage::Orbit;
use crate::subject::Subject;
use crate::widgets::Player;
use crate::worker::Worker;
use leptos::prelude::*;
use std::time::Duration;
use vantage::geometry::{ViewSphere, Viewpoint};
use vantage::planning::{Action, Criterion, DEFAULT_BUDGET, Exploration, Step};
use vantage::project::ExploreState;
use vantage::protocol::{Brief, ObjectId, RunOlive, Survey};

const PLAY_PERIOD: Duration = Duration::from_millis(110);
/// Views a call while the sphere is revealed: few enough that other calls get their turn.
const SURVEY_BATCH: usize = 42;

#[derive(Clone, Copy)]
pub struct Explore {
    pub budget: RwSignal<usize>,
    pub criterion: RwSignal<Criterion>,
    pub seed: RwSignal<u32>,
    /// The object, while this page is on show. Nothing is computed for a page that nobody sees.
    pub object: Memo<Option<ObjectId>>,
    pub steps: RwSignal<Vec<Step>>,
    /// What those steps are for. While a newer brief is planned they stay on show, but cannot be stepped through.
    planned: RwSignal<Option<Brief>>,
    /// How many steps have been taken.
    pub position: RwSignal<usize>,
    pub step: Memo<Option<Step>>,
    pub exploration: Memo<Exploration>,
    pub player: Player,
    pub planning: Lane,
    pub revealed: RwSignal<bool>,
    /// The candidates that revealing has measured so far, with their goodness.
    pub survey: RwSignal<Vec<(usize, f32)>>,
    /// Views of the sphere, or the frames of a capture.
    pub candidates: Memo<Vec<usize>>,
    pub planner: Planner,
    pub robot: RobotSettings,
    pub orbit: RwSignal<Orbit>,
    /// Whether a link has placed the stage's camera, which then stays until the person moves on.
    pub holds_camera: StoredValue<bool>,
    /// The pick whose steps a link has chosen, so that they do not start again.
    restored: StoredValue<Option<u32>>,
    subject: Subject,
}

impl Explore {
    pub fn new() -> Self {
        let (subject, route, worker): (Subject, Memo<Route>, Worker) =
            (expect_context(), expect_context(), expect_context());
        let (steps, position) = (RwSignal::new(Vec::<Step>::new()), RwSignal::new(0_usize));
        let grid: Vec<usize> = ViewSphere::default().candidates().collect();
        let state = Self {
            budget: RwSignal::new(DEFAULT_BUDGET),
            criterion: RwSignal::default(),
            seed: RwSignal::default(),
            object: Memo::new(
                move |last| if route.get() == Route::Explore { subject.id.get() } else { last.copied().flatten() },
            ),
            steps,
            planned: RwSignal::default(),
            position,
            step: Memo::new(move |_| steps.read().get(position.get().checked_sub(1)?).copied()),
            exploration: Memo::new(move |_| {
                steps.with(|steps| Exploration::after(&steps[..position.get().min(steps.len())]))
            }),
            player: Player::default(),
            planning: Lane::new(),
            revealed: RwSignal::default(),
            survey: RwSignal::default(),
            candidates: Memo::new(move |_| {
                subject.capture().map_or_else(|| grid.clone(), |capture| (0..capture.views.len()).collect())
            }),
            planner: Planner::new(worker),
            robot: RobotSettings::new(),
            orbit: RwSignal::new(Orbit::new(172.0, -4.0)),
            holds_camera: StoredValue::default(),
            restored: StoredValue::default(),
            subject,
        };
        Effect::new(move || {
            if subject.pick.get() != state.restored.get_value() {
                state.seek(0);
            }
            steps.set(Vec::new());
        });
        Effect::new(move |_| state.plan());
        let surveying = Lane::new();
        Effect::new(move || state.reveal(surveying));
        state
    }

    /// Where a candidate lies. Reactive.
    pub fn viewpoint(self, view: usize) -> Viewpoint {
        match self.subject.capture() {
            Some(capture) => capture.views.get(view).map(|view| view.1).unwrap_or_default(),
            None => ViewSphere::viewpoint(view),
        }
    }

    /// How many views will be kept. Reactive.
    pub fn goal(self) -> usize {
        self.budget.get().min(self.candidates.read().len())
    }

    /// Reactive.
    pub fn brief(self) -> Option<Brief> {
        Some(Brief {
            object: self.object.get()?,
            budget: self.budget.get(),
            criterion: self.criterion.get(),
            seed: self.seed.get(),
        })
    }

    /// Whether the steps are those of the object and the settings on show. Reactive.
    pub fn is_planned(self) -> bool {
        self.brief().is_some_and(|brief| self.planned.get() == Some(brief))
    }

    /// As a link states it, but for the comparison of planners. Reactive.
    pub fn state(self) -> ExploreState {
        ExploreState {
            seed: self.seed.get(),
            budget: self.budget.get(),
            criterion: self.criterion.get(),
            step: self.position.get(),
            revealed: self.revealed.get(),
            robot: self.robot.state(),
            camera: self.orbit.get().eye(),
            ..ExploreState::default()
        }
    }

    /// Takes up a link's settings and camera.
    pub fn restore(self, state: &ExploreState) {
        self.player.pause();
        change(self.seed, state.seed);
        change(self.budget, state.budget);
        change(self.criterion, state.criterion);
        change(self.revealed, state.revealed);
        change(self.orbit, self.orbit.get().seen_from(state.camera));
        self.holds_camera.set_value(state.camera.is_some());
        self.robot.restore(&state.robot);
    }

    /// Goes to its step, for the object on show.
    pub fn resume(self, step: usize) {
        self.restored.set_value(self.subject.pick.get());
        if self.is_planned() && self.object.get() == self.subject.id.get() {
            change(self.position, step.min(self.steps.read().len()));
        } else {
            self.steps.set(Vec::new());
            change(self.position, step);
        }
    }

    pub fn seek(self, position: usize) {
        self.holds_camera.set_value(false);
        self.player.pause();
        self.position.set(position.min(self.steps.read_untracked().len()));
    }

    pub fn skip_to_keep(self) {
        let position = self.position.get();
        let ahead = self.steps.read().iter().skip(position).position(|step| step.action == Action::Keep);
        self.seek(position + ahead.map_or(0, |ahead| ahead + 1));
    }

    pub fn play(self) {
        self.holds_camera.set_value(false);
        let length = move || self.steps.read_untracked().len();
        if self.position.get() >= length() {
            self.seek(0);
        }
        self.player.play(PLAY_PERIOD, move || {
            self.position.set(length().min(self.position.get_untracked() + 1));
            self.position.get_untracked() < length()
        });
    }

    /// Someone who had reached the end sees the new end, so that a setting's effect shows at once.
    pub fn plan(self) -> Option<()> {
        let brief = self.brief()?;
        self.planning.run_as("Planning OLIVE's views", async move {
            let steps = self.planner.ready_for(brief.criterion).await?.call(RunOlive(brief)).await?;
            if !self.planning.is_superseded() && self.subject.id.get_untracked() == Some(brief.object) {
                let position = self.position.get_untracked();
                let finished = position > 0 && position == self.steps.read_untracked().len();
                self.position.set(if finished { steps.len() } else { position.min(steps.len()) });
                self.steps.set(steps);
                self.planned.set(Some(brief));
            }
            Ok(())
        });
        Some(())
    }

    fn reveal(self, lane: Lane) {
        let (object, criterion) = (self.object.get().filter(|_| self.revealed.get()), self.criterion.get());
        let candidates = self.candidates.get();
        lane.run(async move {
            self.survey.set(Vec::new());
            let Some(object) = object else { return Ok(()) };
            let worker = self.planner.ready_for(criterion).await?;
            for views in candidates.chunks(SURVEY_BATCH).take_while(|_| !lane.is_superseded()) {
                let goodness = worker.call(Survey { object, criterion, views: views.to_vec() }).await?;
                self.survey.write().extend(views.iter().copied().zip(goodness));
            }
            Ok(())
        });
    }

    /// The best candidate and its goodness, once the whole sphere is measured. Reactive.
    pub fn best_view(self) -> Option<(usize, f32)> {
        let survey = self.survey.read();
        let (index, _) = vantage::first_largest(survey.iter().map(|&(_, goodness)| goodness));
        (survey.len() == self.candidates.read().len()).then(|| survey[index])
    }
}
