//! The views that have been asked for and taken, and what they add up to.

use super::library::LoadedLibrary;
use crate::lane::Lane;
use crate::shell::Route;
use crate::subject::Subject;
use crate::theme::prefers_reduced_motion;
use crate::widgets::Player;
use crate::worker::Worker;
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;
use vantage::fusion::Fused;
use vantage::geometry::Ring;
use vantage::protocol::{LibrarySummary, Look, ObjectId};
use vantage::recognition::{DEFAULT_VIEWS, Settings, Sighting};
use vantage::shapes::Shape;

const PLAY_PERIOD: Duration = Duration::from_millis(450);
/// From behind, the desk passes for a dresser; its knee hole gives it away. `tests/integration/shapes.rs` checks it.
const CORRECTION: (Shape, [usize; 2]) = (Shape::Desk, [1, 9]);
const CORRECTION_PERIOD: Duration = Duration::from_millis(2200);

/// A view that has been taken.
#[derive(Clone)]
pub struct Shot {
    pub place: usize,
    pub sighting: Arc<Sighting>,
}

impl PartialEq for Shot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sighting, &other.sighting)
    }
}

/// The object and the library that shots belong to.
type Origin = (ObjectId, Arc<LibrarySummary>);

#[derive(Clone, Copy)]
pub struct Recognise {
    pub library: LoadedLibrary,
    pub settings: RwSignal<Settings>,
    /// The places on the ring that are wanted, in order.
    pub places: RwSignal<Vec<usize>>,
    /// Their views, once the worker has made them.
    pub shots: RwSignal<Vec<Shot>>,
    pub fused: Memo<Option<Fused>>,
    /// The place whose pipeline is open.
    pub opened: RwSignal<Option<usize>>,
    /// The class whose trellis is shown, if not the winner.
    pub followed: RwSignal<Option<usize>>,
    pub player: Player,
    origin: RwSignal<Option<Origin>>,
    /// The pick that is to show [`CORRECTION`].
    correcting: StoredValue<Option<u32>>,
    subject: Subject,
}

impl Recognise {
    pub fn new() -> Self {
        let (settings, shots) = (RwSignal::new(Settings::default()), RwSignal::new(Vec::<Shot>::new()));
        let state = Self {
            library: LoadedLibrary::new(),
            settings,
            places: RwSignal::default(),
            shots,
            fused: Memo::new(move |_| settings.get().fuse(shots.read().iter().map(|shot| &*shot.sighting))),
            opened: RwSignal::default(),
            followed: RwSignal::default(),
            player: Player::default(),
            origin: RwSignal::default(),
            correcting: StoredValue::new(None),
            subject: expect_context(),
        };
        let route: Memo<Route> = expect_context();
        Effect::new(move |asked: Option<bool>| {
            let first_visit = asked != Some(true) && route.get() == Route::Recognise;
            first_visit.then(|| state.library.load_shipped());
            first_visit || asked == Some(true)
        });
        Effect::new(move |_| {
            state.library.summary.get().and(state.subject.pick.get()).map(|pick| untrack(|| state.start(pick)))
        });
        let (lane, worker) = (Lane::new(), expect_context());
        Effect::new(move |_| state.take_shots(lane, worker));
        state
    }

    /// Reactive.
    pub fn ring(self) -> Ring {
        self.library.summary.get().map(|summary| summary.setup.ring).unwrap_or_default()
    }

    /// The view that the likelihood map shows: the open one, else the latest. Reactive.
    pub fn focus(self) -> Option<(usize, Shot)> {
        let shots = self.shots.read();
        let index =
            shots.iter().position(|shot| Some(shot.place) == self.opened.get()).or(shots.len().checked_sub(1))?;
        Some((index, shots[index].clone()))
    }

    /// Whether the shots show the object on the stage, with none still to come. Reactive.
    pub fn is_settled(self) -> bool {
        self.origin.read().as_ref().map(|origin| origin.0) == self.subject.id.get()
            && self.shots.read().iter().map(|shot| shot.place).eq(self.places.get())
            && !self.player.is_playing()
            && !self.subject.is_opening()
    }

    /// The next place in the seed's order that has not been visited. Reactive.
    pub fn next_place(self) -> Option<usize> {
        let ring = self.ring();
        self.settings.get().places(ring, ring.size).into_iter().find(|place| !self.places.read().contains(place))
    }

    pub fn take_random(self) {
        let next = untrack(|| self.next_place());
        self.places.write().extend(next);
    }

    /// Takes a view, or removes it if it has been taken.
    pub fn toggle(self, place: usize) {
        self.player.pause();
        self.places.update(|places| match places.iter().position(|&other| other == place) {
            Some(index) => drop(places.remove(index)),
            None => places.push(place),
        });
    }

    pub fn clear(self) {
        self.player.pause();
        self.places.set(Vec::new());
    }

    /// Goes on until the ring is full.
    pub fn play(self) {
        if untrack(|| self.next_place()).is_none() {
            self.clear();
        }
        let ring = untrack(|| self.ring());
        self.visit(self.settings.get_untracked().places(ring, ring.size), PLAY_PERIOD);
    }

    pub fn show_correction(self) {
        self.correcting.set_value(Some(self.subject.pick_shape(CORRECTION.0)));
    }

    /// Replaces the views with the seed's default ones.
    pub fn take_default_views(self) {
        self.player.pause();
        self.places.set(untrack(|| self.settings.get().places(self.ring(), DEFAULT_VIEWS)));
    }

    /// A new object or library gets the default views: one by one for an example, and at once for a person's file.
    fn start(self, pick: u32) {
        self.clear();
        self.shots.set(Vec::new());
        self.followed.set(None);
        if self.correcting.get_value() == Some(pick) && self.library.own_name.get().is_none() {
            self.visit(CORRECTION.1.to_vec(), CORRECTION_PERIOD);
        } else if self.subject.shape().is_some() && !prefers_reduced_motion() {
            self.visit(self.settings.get().places(self.ring(), DEFAULT_VIEWS), PLAY_PERIOD);
        } else {
            self.take_default_views();
        }
    }

    fn visit(self, route: Vec<usize>, period: Duration) {
        self.player.play(period, move || {
            let mut places = self.places.write();
            let remaining: Vec<usize> = route.iter().copied().filter(|place| !places.contains(place)).collect();
            places.extend(remaining.first());
            remaining.len() > 1
        });
    }

    /// Brings the shots into line with the places, asking the worker only for those that it lacks.
    fn take_shots(self, lane: Lane, worker: Worker) -> Option<()> {
        let (object, library, mut places) = (self.subject.id.get()?, self.library.summary.get()?, self.places.get());
        let pick = self.subject.pick.get_untracked();
        places.retain(|&place| place < library.setup.ring.size);
        lane.run(async move {
            let same = self.origin.get_untracked().is_some_and(|old| old.0 == object && Arc::ptr_eq(&old.1, &library));
            let mut known = if same { self.shots.get_untracked() } else { Vec::new() };
            let missing: Vec<usize> =
                places.iter().copied().filter(|&place| known.iter().all(|shot| shot.place != place)).collect();
            if !missing.is_empty() {
                let sightings = worker.call(Look { object, places: missing.clone() }).await?;
                known.extend(
                    missing
                        .into_iter()
                        .zip(sightings)
                        .map(|(place, sighting)| Shot { place, sighting: Arc::new(sighting) }),
                );
            }
            // The library or the object may have been replaced meanwhile.
            let library_stands = self.library.summary.get_untracked().is_some_and(|now| Arc::ptr_eq(&now, &library));
            if library_stands && self.subject.pick.get_untracked() == pick {
                self.shots.set(
                    places.iter().filter_map(|&place| known.iter().find(|shot| shot.place == place).cloned()).collect(),
                );
                self.origin.set(Some((object, library)));
            }
            Ok(())
        });
        Some(())
    }
}
