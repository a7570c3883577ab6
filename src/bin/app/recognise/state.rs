//! The views that have been asked for and taken, and what they add up to.

use super::models::Models;
use super::watcher::{Seen, Shot, Watcher};
use crate::stage::Orbit;
use crate::subject::Subject;
use crate::theme::prefers_reduced_motion;
use crate::widgets::degrees;
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;
use vantage::geometry::{Ring, Viewpoint};
use vantage::observation::Setup;
use vantage::planning::Policy;
use vantage::protocol::Judge;
use vantage::recognition::{DEFAULT_VIEWS, Settings, Verdict};
use vantage::shapes::Shape;

const PLAY_PERIOD: Duration = Duration::from_millis(450);
/// As soon as each view is in.
const AT_ONCE: Duration = Duration::ZERO;
/// From the side, the desk passes for a dresser; its knee hole gives it away. `tests/integration/recognition.rs` checks it.
const CORRECTION: (Shape, [usize; 2]) = (Shape::Desk, [4, 9]);
const CORRECTION_PERIOD: Duration = Duration::from_millis(2200);

type Guide = dyn Fn(&Seen) -> Option<Viewpoint> + Send + Sync;

/// Views that are being added one by one, each chosen from what the earlier ones showed.
#[derive(Clone)]
struct Walk {
    next: Arc<Guide>,
    period: Duration,
    /// Whether the period since the last view is still running.
    resting: bool,
    /// Whether it leads to the default views, which a link need not list.
    is_default: bool,
}

/// How an object's views are to begin, where a link or a button has said so.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    ListedViews,
    DefaultViews,
    Correction,
}

#[derive(Clone, Copy)]
pub struct Recognise {
    pub models: Models,
    pub settings: RwSignal<Settings>,
    /// The views that are wanted, in order: on the ring, or from wherever the person chose.
    pub viewpoints: RwSignal<Vec<Viewpoint>>,
    /// Those views as the chosen model reads them, and as the one beside it does.
    pub chosen: Watcher,
    pub alongside: Watcher,
    pub verdict: Memo<Option<Verdict>>,
    /// Whether the active policy sees no need for another view.
    pub is_sure: Memo<bool>,
    /// Where the policy would go next.
    pub next_view: Memo<Option<Viewpoint>>,
    /// What a view from each place of the ring is expected to add, relative to the best.
    pub gains: Memo<Option<Vec<f32>>>,
    /// The view whose pipeline is open.
    pub opened: RwSignal<Option<Viewpoint>>,
    /// The class whose trellis is shown, if not the winner.
    pub followed: RwSignal<Option<usize>>,
    walk: RwSignal<Option<Walk>>,
    pub orbit: RwSignal<Orbit>,
    /// The pick and the ring that the views are for.
    pub(super) started: RwSignal<Option<(u32, Ring)>>,
    /// A pick and its opening, until it and its model are here.
    pub(super) opening: RwSignal<Option<(u32, Opening)>>,
    /// Whether the next model to arrive is one that the person has asked for, so that its settings come with it.
    pub(super) is_switching: StoredValue<bool>,
    pub(super) subject: Subject,
}

impl Recognise {
    pub fn new() -> Self {
        let (models, settings, viewpoints) = (Models::new(), RwSignal::new(Settings::default()), RwSignal::default());
        let chosen = Watcher::new(Signal::derive(move || models.chosen()), viewpoints);
        let state = Self {
            models,
            settings,
            viewpoints,
            chosen,
            alongside: Watcher::new(Signal::derive(move || models.alongside()), viewpoints),
            verdict: Memo::new(move |_| chosen.seen.read().as_ref()?.verdict(settings.get())),
            is_sure: Memo::new(move |_| chosen.seen.read().as_ref().is_some_and(|seen| seen.is_sure(settings.get()))),
            next_view: Memo::new(move |_| chosen.seen.read().as_ref()?.next_view(settings.get())),
            gains: Memo::new(move |_| {
                chosen.seen.read().as_ref().filter(|_| settings.get().policy == Policy::Active)?.gains()
            }),
            opened: RwSignal::default(),
            followed: RwSignal::default(),
            walk: RwSignal::default(),
            orbit: RwSignal::new(Orbit::new(186.0, 58.0)),
            started: RwSignal::default(),
            opening: RwSignal::default(),
            is_switching: StoredValue::new(false),
            subject: expect_context(),
        };
        Effect::new(move |_| {
            let model = models.chosen().filter(|_| state.is_switching.get_value())?;
            state.is_switching.set_value(false);
            settings.update(|settings| *settings = settings.suiting(&model.profile));
            Some(())
        });
        // Another model looks at the same views, unless it has another ring.
        Effect::new(move |_| {
            let occasion = (state.subject.pick.get()?, models.chosen()?.profile.ring);
            if state.started.get() != Some(occasion) {
                state.started.set(Some(occasion));
                untrack(|| state.start(occasion.0));
            }
            Some(())
        });
        Effect::new(move |_| state.step());
        state
    }

    /// Asks another model, with the scheme and the policy that suit it.
    pub fn choose(self, judge: Judge) {
        self.is_switching.set_value(true);
        self.followed.set(None);
        self.models.choose(judge);
    }

    /// The same for the model in a file.
    pub fn open_library(self, file: web_sys::File) {
        self.is_switching.set_value(true);
        self.models.open(file);
    }

    /// Reactive.
    pub fn ring(self) -> Ring {
        self.models.chosen().map(|model| model.profile.ring).unwrap_or_default()
    }

    /// A view's azimuth, and its pitch if that is not the ring's; or its frame of a capture. Reactive.
    pub fn bearing(self, viewpoint: Viewpoint) -> String {
        let frame =
            self.subject.capture().and_then(|capture| capture.views.iter().find(|view| view.1 == viewpoint).copied());
        if let Some((pick, _)) = frame {
            return format!("frame {}", pick.frame + 1);
        }
        let pitch =
            (viewpoint.elevation != self.ring().pitch).then(|| format!(", {} up", degrees(viewpoint.elevation)));
        degrees(viewpoint.azimuth.degrees()) + &pitch.unwrap_or_default()
    }

    /// The views that the chosen model has read. Reactive.
    pub fn shots(self) -> Vec<Shot> {
        self.with_seen(|seen| Some(seen.shots.clone())).unwrap_or_default()
    }

    /// Reactive.
    pub fn with_seen<T>(self, read: impl FnOnce(&Seen) -> Option<T>) -> Option<T> {
        self.chosen.seen.read().as_ref().and_then(read)
    }

    /// Reactive.
    pub fn class_name(self, class: usize) -> String {
        self.chosen.class_name(class)
    }

    /// The view that the likelihood map shows: the open one, else the latest. Reactive.
    pub fn focus(self) -> Option<(usize, Shot)> {
        let shots = self.shots();
        let open = shots.iter().position(|shot| Some(shot.viewpoint) == self.opened.get());
        let index = open.or(shots.len().checked_sub(1))?;
        Some((index, shots[index].clone()))
    }

    /// Whether the shots show the object on the stage, with none still to come. Reactive.
    pub fn is_settled(self) -> bool {
        self.chosen.is_current() && self.walk.read().is_none() && !self.subject.is_opening()
    }

    /// Takes the policy's next view, as soon as the earlier ones are in.
    pub fn take_next(self) {
        let count = self.viewpoints.read_untracked().len() + 1;
        self.walk(AT_ONCE, move |seen| (seen.shots.len() < count).then(|| self.next_view.get()).flatten());
    }

    /// Takes a view, or removes it if it has been taken.
    pub fn toggle(self, viewpoint: Viewpoint) {
        self.pause();
        self.viewpoints.update(|wanted| match wanted.iter().position(|&other| other == viewpoint) {
            Some(index) => drop(wanted.remove(index)),
            None => wanted.extend((wanted.len() < Setup::MAX_VIEWPOINTS).then_some(viewpoint)),
        });
    }

    pub fn clear(self) {
        self.pause();
        self.viewpoints.set(Vec::new());
    }

    /// Goes on until the ring is full, or the active policy is sure. After that it begins again.
    pub fn play(self) {
        if untrack(|| self.next_view.get().is_none() || self.is_sure.get()) {
            self.clear();
        }
        self.walk(PLAY_PERIOD, move |_| self.next_view.get().filter(|_| !self.is_sure.get()));
    }

    pub fn show_correction(self) {
        if self.models.judge.get_untracked() != Judge::Learned {
            self.choose(Judge::Learned);
        }
        self.opening.set(Some((self.subject.pick_shape(CORRECTION.0), Opening::Correction)));
    }

    /// Replaces the views with the seed's default ones.
    pub fn take_default_views(self) {
        self.default_walk(AT_ONCE);
    }

    fn default_walk(self, period: Duration) {
        self.clear();
        if let Some(capture) = untrack(|| self.subject.capture()) {
            return self.viewpoints.set(super::frames::spaced(&capture, DEFAULT_VIEWS));
        }
        self.walk(period, move |seen| {
            self.settings.get().next_of(&seen.model.profile, &seen.sightings().collect::<Vec<_>>(), None)
        });
        self.walk.write().iter_mut().for_each(|walk| walk.is_default = true);
    }

    /// Whether the views are the object's own, and not default ones that are still to come. Reactive.
    pub(super) fn has_its_views(self) -> bool {
        let listed = self.opening.get().filter(|opening| opening.1 == Opening::ListedViews);
        let picks = [self.started.get().map(|started| started.0), listed.map(|opening| opening.0)];
        self.subject.pick.get().is_some_and(|pick| picks.contains(&Some(pick)))
            && !self.walk.read().as_ref().is_some_and(|walk| walk.is_default)
    }

    /// A new object or ring gets the default views: one by one for an example, and at once for a person's file.
    fn start(self, pick: u32) {
        for watcher in [self.chosen, self.alongside] {
            if watcher.seen.read().as_ref().map(|seen| seen.object) != self.subject.id.get() {
                watcher.seen.set(None);
            }
        }
        let opening = self.opening.write().take_if(|opening| opening.0 == pick).map(|opening| opening.1);
        if matches!(opening, None | Some(Opening::Correction)) {
            self.followed.set(None);
        }
        match opening {
            Some(Opening::ListedViews) => {}
            Some(Opening::Correction) if self.ring() == Ring::default() => {
                self.clear();
                self.walk(CORRECTION_PERIOD, move |seen| {
                    Some(self.ring().viewpoint(*CORRECTION.1.get(seen.shots.len())?))
                });
            }
            _ => {
                let animated = self.subject.shape().is_some() && !prefers_reduced_motion();
                self.default_walk(if animated { PLAY_PERIOD } else { AT_ONCE });
            }
        }
    }

    /// Adds the views that `next` asks for, `period` apart, until it asks for none.
    fn walk(self, period: Duration, next: impl Fn(&Seen) -> Option<Viewpoint> + Send + Sync + 'static) {
        self.walk.set(Some(Walk { next: Arc::new(next), period, resting: false, is_default: false }));
    }

    pub fn pause(self) {
        self.walk.set(None);
    }

    /// Whether views are being added slowly enough to watch. Reactive.
    pub fn is_playing(self) -> bool {
        self.walk.read().as_ref().is_some_and(|walk| walk.period != AT_ONCE)
    }

    /// Takes the walk's next step once the views so far are in. Reactive.
    fn step(self) -> Option<()> {
        let walk = self.walk.get().filter(|_| self.chosen.is_current())?;
        let Some(viewpoint) = untrack(|| self.with_seen(&*walk.next)) else {
            self.pause();
            return None;
        };
        if walk.resting {
            return None;
        }
        self.viewpoints.write().push(viewpoint);
        if walk.period != AT_ONCE {
            self.walk.set(Some(Walk { resting: true, ..walk.clone() }));
            let wake = move || {
                let mut now = self.walk.write();
                now.iter_mut().filter(|now| Arc::ptr_eq(&now.next, &walk.next)).for_each(|now| now.resting = false);
            };
            set_timeout(wake, walk.period);
        }
        Some(())
    }
}
